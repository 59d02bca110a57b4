// Runs one program. It has a worker to itself, so that stopping it loses nothing else.

import { serve } from "./job.ts";

serve(globalThis);
