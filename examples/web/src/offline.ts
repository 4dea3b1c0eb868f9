// The service worker, which keeps a hosted copy of the page for use with no signal.

// TypeScript's own types for workers cannot be loaded beside the DOM's.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// Other pages on the same host share the caches.
const prefix = `umpire ${self.registration.scope} `;
const cacheName = prefix + VERSION;
const files = ["./", "index.html", "umpire.html", "manifest.json", "icon.png"];

async function install() {
  const cache = await caches.open(cacheName);
  await cache.addAll(files.map((file) => new Request(file, { cache: "reload" })));
  await self.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  await self.clients.claim();
}

async function answer(request: Request) {
  const kept = await caches.match(request, { cacheName, ignoreSearch: true });
  // Some hosts redirect away from ".html", and a browser will not navigate to such a response.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
