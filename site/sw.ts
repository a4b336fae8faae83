/// <reference lib="webworker" />
// The service worker. It keeps one whole build, so that the site works offline.
//
// Files under assets/ are named after their content and come from the cache.
// The page and the other files come from the network while there is one, so a
// visitor who is online always gets the newest build. A new build is stored
// completely before it replaces the old one.

declare const self: ServiceWorkerGlobalScope;
/** Stamped in by tools/site. `files` maps each path to its subresource-integrity hash. */
declare const BUILD: { id: string; assets: string[]; files: Record<string, string>; later: string[] };

const scope = self.registration.scope;
/** Several sites may share an origin, each under its own path. */
const family = `tocs ${scope} `;
const cacheName = family + BUILD.id;
/** How long the network may take before a stored copy stands in. */
const patienceMs = 4000;

const isAsset = (path: string): boolean => path.startsWith("assets/");

async function store(): Promise<void> {
  const cache = await caches.open(cacheName);
  // A host may add to the page, so it is known by the assets that it names rather than by a hash.
  const page = await fetch(scope, { cache: "reload" });
  const html = await page.clone().text();
  if (!page.ok || !BUILD.assets.every((asset) => html.includes(asset))) throw new Error("the site changed while it was being stored");
  const requests = Object.entries(BUILD.files).map(
    ([path, integrity]) => new Request(scope + path, { integrity, cache: isAsset(path) ? "default" : "reload" }),
  );
  await cache.addAll(requests);
  await cache.put(scope, page);
  await self.skipWaiting();
}

async function dropOtherBuilds(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** Falls back on the stored copy when the network is gone, failing or slow. */
function fromNetwork(request: Request, stored: Response): Promise<Response> {
  const fetched = fetch(request).then((response) => (response.status < 500 ? response : stored), () => stored);
  return Promise.race([fetched, new Promise<Response>((resolve) => setTimeout(resolve, patienceMs, stored))]);
}

async function answer(request: Request, path: string): Promise<Response> {
  const cache = await caches.open(cacheName);
  const stored = await cache.match(scope + path);
  if (stored) return isAsset(path) ? stored : fromNetwork(request, stored);
  const response = await fetch(request);
  // A full cache costs only the offline copy.
  if (response.ok && BUILD.later.includes(path)) cache.put(scope + path, response.clone()).catch(() => undefined);
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || !(origin + pathname).startsWith(scope)) return;
  const path = (origin + pathname).slice(scope.length).replace(/^index\.html$/, "");
  if (path === "" || Object.hasOwn(BUILD.files, path) || BUILD.later.includes(path)) event.respondWith(answer(event.request, path));
});

export {};
