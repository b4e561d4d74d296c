import { afterEach, expect, test, vi } from 'vitest';
import { withRetriableDownloads } from '../../lib/sources/postgres/values/downloads';

afterEach(() => vi.unstubAllGlobals());

test('a download whose promise is kept is made again after it failed', async () => {
  const server = vi
    .fn()
    .mockRejectedValueOnce(new Error('offline'))
    .mockResolvedValueOnce(new Response('', { status: 503 }));
  server.mockResolvedValueOnce(new Response('engine'));
  vi.stubGlobal('fetch', server);
  let kept: Promise<Response> | undefined;
  const start = async () => {
    kept ??= fetch('/media/pglite.1a2b.wasm');
    return (await kept).text();
  };
  await expect(withRetriableDownloads(start)).rejects.toThrow('offline');
  await expect(withRetriableDownloads(start)).rejects.toThrow('503');
  expect(await withRetriableDownloads(start)).toBe('engine');
  expect(globalThis.fetch).toBe(server);
});
