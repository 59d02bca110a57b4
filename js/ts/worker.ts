// The worker of `run`, in a browser or in Node.

import { serve } from "../../web/js/job.ts";
import { builtin } from "./node.ts";

serve(builtin("node:worker_threads")?.parentPort ?? globalThis);
