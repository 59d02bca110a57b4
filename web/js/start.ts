// The page's one script. It is a file, and not Trunk's inline loader, so that the policy can forbid inline scripts.

import { applyLook } from "./look.ts";
import { fetchModule } from "./module.ts";

// An embedded example takes the colours of the page around it.
if (window === parent) applyLook();

Promise.all([import(new URL("page.js", import.meta.url).href), fetchModule("page_bg.wasm")])
  .then(([page, module]) => page.default({ module_or_path: module }))
  .catch((error: unknown) => {
    const waiting = document.querySelector("#loading");
    if (!waiting) throw error;
    waiting.textContent = `coroscope could not start. Reload the page to try again. (${String(error)})`;
  });
