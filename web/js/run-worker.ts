// Each of the workers of a run. They serve one program alone, so that stopping it loses nothing else.

import { serve } from "./job.ts";
import { inBrowser } from "./thread.ts";

serve(globalThis, inBrowser(location.href));
