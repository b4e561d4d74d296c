import { checkSize } from '../../../lib/limits';
import type { Recording } from '../../../lib/model/recording';
import { type About, readArrivedFiles, readQueryResults, record } from '../../../lib/probe/record';

export interface RecordRequest {
  readonly about: About;
  /** The results of the two queries, or the files that the tool wrote. */
  readonly arrived:
    | { readonly columns: string; readonly values: string }
    | { readonly files: readonly (readonly [string, File])[] };
}

export async function handle({ about, arrived }: RecordRequest): Promise<Recording> {
  if ('columns' in arrived) {
    const columns = { name: 'The first result', text: arrived.columns };
    return record(about, readQueryResults(columns, { name: 'The second result', text: arrived.values }));
  }
  checkSize(
    'inputBytes',
    arrived.files.reduce((sum, [, file]) => sum + file.size, 0),
    'The size of these files',
  );
  const files = await Promise.all(
    arrived.files.map(async ([name, file]) => ({ name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  return record(about, await readArrivedFiles(about.destination.id, files));
}
