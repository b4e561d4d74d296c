import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { ArrivedRow, ArrivedTable } from '../../../lib/destinations/read-back/arrived';
import { parseJson, printJson } from '../../../lib/model/text/json';

export interface DocumentSink {
  readonly url: string;
  arrived(): ArrivedTable[];
  close(): Promise<void>;
}

/** PeerDB sends no mapping, so a field has no type but the JSON that it is written in. */
function rowOf(line: string): ArrivedRow {
  const document = parseJson(line);
  const fields = document.kind === 'object' ? document.members : [];
  return new Map(
    fields.map(([name, value]) => [name, { type: 'JSON', text: value.kind === 'null' ? null : printJson(value) }]),
  );
}

/** A server on loopback that accepts every `index` action of Elasticsearch's bulk API, and keeps its document. */
export async function startDocumentSink(): Promise<DocumentSink> {
  const indexes = new Map<string, string[]>();
  const server = createServer(async (request, response) => {
    const index = decodeURIComponent(request.url?.split('/')[1] ?? '');
    // Each document follows the line that names its action.
    const documents = (await text(request)).split('\n').filter((_, at) => at % 2 === 1);
    indexes.set(index, [...(indexes.get(index) ?? []), ...documents]);
    // The client refuses a server without this header.
    response.writeHead(200, { 'Content-Type': 'application/json', 'X-Elastic-Product': 'Elasticsearch' });
    response.end(JSON.stringify({ errors: false, items: documents.map(() => ({ index: { status: 201 } })) }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    arrived: () => [...indexes].map(([name, documents]) => ({ name, rows: documents.map(rowOf) })),
    async close() {
      await once(server.close(), 'close');
    },
  };
}
