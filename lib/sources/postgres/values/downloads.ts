// In a browser, PGlite keeps the promise of each of its own files for good, also a failed one, and waits forever when
// its WebAssembly does not arrive. So while it starts, `fetch` hands it promises that ask again after a failure.

const ENGINE_FILE = /(?:pglite|initdb)[^/]*\.(?:wasm|data)(?:\?|$)/;

let onFailure: (error: unknown) => void = () => undefined;

function persistent(request: () => Promise<Response>): PromiseLike<Response> {
  let failedStart: typeof onFailure | undefined;
  const download = async (): Promise<Response> => {
    failedStart = undefined;
    try {
      const response = await request();
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return new Response(await response.arrayBuffer(), { headers: { 'content-type': 'application/wasm' } });
    } catch (error) {
      failedStart = onFailure;
      onFailure(error);
      return new Promise(() => undefined);
    }
  };
  let pending = download();
  return {
    // biome-ignore lint/suspicious/noThenProperty: each await must be able to start the download again
    then(resolve, reject) {
      if (failedStart && failedStart !== onFailure) pending = download();
      return pending.then(resolve, reject);
    },
  };
}

/** Runs PGlite's start so that a failed download rejects, and is tried again by the next start. */
export async function withRetriableDownloads<T>(start: () => Promise<T>): Promise<T> {
  const original = globalThis.fetch;
  const wrapped = (...request: Parameters<typeof fetch>): PromiseLike<Response> =>
    ENGINE_FILE.test(String(request[0])) ? persistent(() => original(...request)) : original(...request);
  globalThis.fetch = wrapped as typeof fetch;
  try {
    return await new Promise<T>((resolve, reject) => {
      onFailure = reject;
      start().then(resolve, reject);
    });
  } finally {
    if (globalThis.fetch === wrapped) globalThis.fetch = original;
  }
}
