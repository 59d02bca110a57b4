// Each of the workers of `run`, in a browser or in Node.

import { serve } from "../../web/js/job.ts";
import { builtin } from "./node.ts";
import { spawner } from "./spawn.ts";

serve(builtin("node:worker_threads")?.parentPort ?? globalThis, spawner(new URL(import.meta.url)));
