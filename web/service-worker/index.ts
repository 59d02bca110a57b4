// Keeps the site for use without a network. `scripts/assemble.ts` bundles it, with the list of one build's files.
//
// Only index.html has an address that outlasts its build, and it is asked of the network first. All else is in a folder
// named after its contents, so a page gets its own build's files from whichever cache has them, and never another's.

declare const self: ServiceWorkerGlobalScope;
/** Paths within the site. Clang is not among them: its worker keeps it, once the learner has asked for it. */
declare const BUILD: { folder: string; files: string[] };

const NETWORK_PATIENCE_MILLISECONDS = 4000;

// A cache is named by an address within the site, as other sites on this origin have theirs.
const site = self.registration.scope;
const build = site + BUILD.folder;
const isOfBuild = (address: string) => address.startsWith(`${site}build-`);

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = url.replace(/[?#].*/, "");
  if (method !== "GET") return;
  if (mode === "navigate" && [site, `${site}index.html`].includes(path)) event.respondWith(page(event.request));
  else if (isOfBuild(path)) event.respondWith(file(event.request));
});

/** Fails, to be tried again on the next visit, unless the server has the whole of this build. */
async function install(): Promise<void> {
  const index = await fetch(site, { cache: "no-cache" });
  if (!(await index.clone().text()).includes(BUILD.folder)) throw new Error("the site is being replaced");
  const cache = await caches.open(build);
  await cache.addAll(BUILD.files);
  await cache.put(site, new Response(index.body, index));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  await self.clients.claim();
  const others = (await caches.keys()).filter((name) => isOfBuild(name) && name !== build);
  const inUse = (await navigator.locks.query()).held?.map((lock) => lock.name) ?? [];
  // The newest is spared, since a page that is still loading has not yet locked its build.
  const needless = others.slice(0, -1).filter((name) => !inUse.includes(name));
  await Promise.all(needless.map((name) => caches.delete(name)));
  for (const client of await self.clients.matchAll()) client.postMessage(build);
}

async function page(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((give) => setTimeout(give, NETWORK_PATIENCE_MILLISECONDS));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  if (answer && answer.status < 400) return answer;
  return (await caches.match(site, { cacheName: build, ignoreVary: true })) ?? fresh;
}

async function file(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}
