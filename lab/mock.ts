import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface MockRequest {
  /** Decoded, and without the query. */
  readonly path: string;
  readonly body: string;
}

export interface MockServer {
  readonly url: string;
  close(): Promise<void>;
}

/** Elasticsearch's clients refuse a server without the second header. */
const HEADERS = { 'Content-Type': 'application/json', 'X-Elastic-Product': 'Elasticsearch' };

/** A JSON API on a free port of loopback. Where `answer` gives nothing, the status is 404. If it throws, the lab ends. */
export async function serveMock(answer: (request: MockRequest) => object | undefined): Promise<MockServer> {
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(request.url?.split('?')[0] ?? '');
    const answered = answer({ path, body: await text(request) });
    response.writeHead(answered ? 200 : 404, HEADERS).end(JSON.stringify(answered ?? {}));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      await once(server.close(), 'close');
    },
  };
}
