import type { ArrivedRow, ArrivedTable } from '../../../lib/destinations/read-back/arrived';
import { parseJson, printJson } from '../../../lib/model/text/json';
import { UNTYPED } from '../../../lib/probe/sent-fields';
import { type MockServer, serveMock } from '../../mock';

export interface DocumentSink extends MockServer {
  arrived(): ArrivedTable[];
}

/** PeerDB sends no mapping, so a field has no type but the JSON that it is written in. */
function rowOf(line: string): ArrivedRow {
  const document = parseJson(line);
  const fields = document.kind === 'object' ? document.members : [];
  return new Map(
    fields.map(([name, value]) => [name, { type: UNTYPED, text: value.kind === 'null' ? null : printJson(value) }]),
  );
}

/** Accepts every `index` action of Elasticsearch's bulk API, and keeps its document. */
export async function startDocumentSink(): Promise<DocumentSink> {
  const indexes = new Map<string, string[]>();
  const server = await serveMock(({ path, body }) => {
    const [, index = ''] = path.split('/');
    // Each document follows the line that names its action.
    const documents = body.split('\n').filter((_, at) => at % 2 === 1);
    indexes.set(index, [...(indexes.get(index) ?? []), ...documents]);
    return { errors: false, items: documents.map(() => ({ index: { status: 201 } })) };
  });
  return { ...server, arrived: () => [...indexes].map(([name, documents]) => ({ name, rows: documents.map(rowOf) })) };
}
