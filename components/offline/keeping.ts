const PATIENCE_MS = 3000;

let started: Promise<boolean> | undefined;

async function register(): Promise<boolean> {
  // There is none on plain http away from loopback, or while developing.
  const container: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  if (!container || process.env.NODE_ENV !== 'production') return false;
  const wasControlled = container.controller !== null;
  const registration = await container.register('service-worker.js').catch(() => undefined);
  if (wasControlled) return true;
  // An active one that does not control the page was bypassed by a forced reload.
  if (!registration || (registration.active?.state === 'activated' && !container.controller)) return false;
  if (!container.controller) await new Promise((taken) => container.addEventListener('controllerchange', taken));
  return true;
}

/** Starts the service worker, once. Says whether files that are fetched from now on are kept for offline use. */
export function startKeeping(): Promise<boolean> {
  started ??= register();
  return started;
}

/** For work that fetches large files: it waits briefly, so that they are kept on a first visit too. */
export function whenKeeping(): Promise<unknown> {
  return Promise.race([startKeeping(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

export interface SiteFile {
  readonly path: string;
  readonly bytes: number;
  /** It is large, so it is kept only once it is used or asked for. */
  readonly onRequest?: boolean;
}

/** The files of the site that have not been kept yet. */
export async function missingFiles(): Promise<SiteFile[]> {
  const files: SiteFile[] = await (await fetch('files.json')).json();
  const kept = await Promise.all(files.map(({ path }) => caches.match(path)));
  return files.filter((_, index) => !kept[index]);
}

/** Fetches and keeps the files. `onBytes` gets the bytes that have arrived so far. */
export async function keepFiles(files: readonly SiteFile[], onBytes?: (bytes: number) => void): Promise<void> {
  const cache = await caches.open((await navigator.serviceWorker.ready).scope);
  let arrived = 0;
  const counter = (): TransformStream<Uint8Array, Uint8Array> =>
    new TransformStream({
      transform(chunk, controller) {
        arrived += chunk.length;
        onBytes?.(arrived);
        controller.enqueue(chunk);
      },
    });
  const keep = async ({ path }: SiteFile): Promise<void> => {
    const response = await fetch(path);
    if (!response.ok || !response.body) throw new Error(`${path} could not be fetched.`);
    // The service worker keeps it too, but only this says when that is done, and whether there was room.
    await cache.put(path, new Response(response.body.pipeThrough(counter()), response));
  };
  await Promise.all(files.map(keep));
}
