// The page's end of the service worker, which keeps the site for use without a network.

import { compilersRest } from "./compiler.ts";

const HOUR = 3_600_000;

/** The address of this build's folder. It names the build, its cache, and the lock that says it is in use. */
const build = new URL(".", import.meta.url).href;

/** `onUpdate` is called when a reload would bring another build. */
export async function stayOffline(onUpdate: () => void): Promise<void> {
  // Browsers offer neither to a plain HTTP site, and may refuse them in a private window.
  try {
    navigator.locks.request(build, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
    navigator.serviceWorker.addEventListener("message", ({ data: latest }) => latest !== build && onUpdate());
    navigator.serviceWorker.startMessages();
    // The rest of the site must not compete with the first example.
    await compilersRest();
    const registration = await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
    const look = () => void (document.hidden || registration.update().catch(() => {}));
    document.addEventListener("visibilitychange", look);
    addEventListener("online", look);
    setInterval(look, HOUR);
  } catch {
    // The site then works as any other does.
  }
}
