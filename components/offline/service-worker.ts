// Keeps each file of the site once it has been used. The build fills in the two constants.

/** The files of this release, relative to the site. */
declare const PATHS: readonly string[];
declare const POLICY: string;

interface ExtendableEvent {
  waitUntil(work: Promise<unknown>): void;
}

// TypeScript's own declarations of a service worker cannot be loaded beside those of the DOM.
declare const self: {
  readonly registration: { readonly scope: string };
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate', listener: (event: ExtendableEvent) => void): void;
  addEventListener(
    type: 'fetch',
    listener: (
      event: ExtendableEvent & { readonly request: Request; respondWith(response: Promise<Response>): void },
    ) => void,
  ): void;
};

const { scope } = self.registration;
/** These have their content's hash in their name, so a kept copy is never stale. */
const HASHED = /^(?:_next\/static|worker)\//;

/** There are many of these pages, so they are not in PATHS, and each is kept once it is visited. */
const REFERENCE = 'reference/';
/** How long the host may take before a kept copy is used. */
const PATIENCE_MS = 3000;

/** One cache serves all releases, so that a large file which has not changed is not fetched again. */
const openCache = (): Promise<Cache> => caches.open(scope);

async function dropOtherReleases(): Promise<void> {
  const current = new Set([...PATHS, 'files.json'].map((path) => new URL(path, scope).href));
  const cache = await openCache();
  for (const { url } of await cache.keys()) if (!current.has(url)) await cache.delete(url);
}

/** A plain file server sends no policy with a worker's script, so it is added here. */
function withPolicy(response: Response): Response {
  const headers = new Headers(response.headers);
  headers.set('Content-Security-Policy', POLICY);
  return new Response(response.body, { status: response.status, headers });
}

async function answer(request: Request, path: string, event: ExtendableEvent): Promise<Response> {
  const cache = await openCache();
  const key = scope + path;
  const kept = await cache.match(key);
  if (kept && HASHED.test(path)) return kept;
  const fetching = fetch(request, HASHED.test(path) ? undefined : { cache: 'no-cache' }).catch(() => Response.error());
  const keeping = fetching.then(async (response) => {
    // A full disk or a broken download only means that the file is not kept.
    if (response.status === 200) await cache.put(key, response.clone()).catch(() => undefined);
    return response;
  });
  event.waitUntil(keeping);
  if (!kept) return fetching;
  const fresh = await Promise.race([keeping, new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return fresh?.ok || fresh?.type === 'opaqueredirect' ? fresh : kept;
}

self.addEventListener('install', (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim().then(dropOtherReleases)));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const path = request.url
    .slice(scope.length)
    .replace(/[?#].*/, '')
    .replace(/(?<=^|\/)index\.html$/, '');
  // A newer release's files are kept too: its page can arrive before its service worker does.
  const ours =
    path === '' || path === 'files.json' || HASHED.test(path) || path.startsWith(REFERENCE) || PATHS.includes(path);
  if (request.method !== 'GET' || !request.url.startsWith(scope) || !ours) return;
  const response = answer(request, path, event);
  event.respondWith(
    request.destination === 'worker' ? response.then((own) => (own.ok ? withPolicy(own) : own)) : response,
  );
});

export {};
