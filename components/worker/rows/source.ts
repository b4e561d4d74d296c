// The stages from pasted text to a preview. Each keeps its last result, so that scrolling costs only the cells in view
// and another route does not cast again. Rows are kept packed, so that a large file does not fill the worker's memory.

import { previewBatches, type RowsPreview } from '../../../lib/answers/rows';
import { InputError } from '../../../lib/errors';
import { lineCounter } from '../../../lib/formats/lines';
import { checkSize } from '../../../lib/limits';
import { unpackCatalog } from '../../../lib/links/catalog';
import type { Table } from '../../../lib/model/catalog';
import type { CastBatch } from '../../../lib/rows';
import { castFile, packBatches, type ReadLog } from '../../../lib/rows/cast-file';
import { withPostgres } from '../postgres';
import type { Job } from '../protocol';
import type { SharedBlob } from '../shared-blob';
import type { PastedRows, RowsSource } from './grid-source';
import { keepLast } from './memo';

interface CastRows {
  readonly table: Table;
  readonly batches: readonly CastBatch[];
  readonly log: ReadLog;
}

/** Less than this is over before a progress bar could be read. */
const SLOW_BYTES = 200_000;
/** The part of the progress bar that casting takes. */
const CASTING = 0.8;

const texts = keepLast<string>();
const casts = keepLast<CastRows>();
const previews = keepLast<RowsPreview>();

function reporter({ blob }: SharedBlob, job: Job): Job['progress'] {
  return blob.size > SLOW_BYTES ? job.progress : () => undefined;
}

export function textOf(text: SharedBlob, job: Job): Promise<string> {
  return texts(text, () => {
    checkSize('inputBytes', text.blob.size, 'The text');
    reporter(text, job)({ label: 'Reading the rows…' });
    return text.blob.text();
  });
}

/** The table, then its partitions. */
export function tablesOf({ catalog }: PastedRows): [Table, ...Table[]] {
  const [table, ...partitions] = unpackCatalog(catalog).tables;
  if (!table) throw new InputError('The schema has no table.');
  return [table, ...partitions];
}

export function castPasted(source: RowsSource, job: Job): Promise<CastRows> {
  const { timeZone } = source;
  return casts([source.text, source.catalog, timeZone], async () => {
    const tables = tablesOf(source);
    const [table] = tables;
    const text = await textOf(source.text, job);
    const lineCount = lineCounter(text)(text.length);
    const report = (line = 0): void =>
      reporter(source.text, job)({ label: 'Postgres is reading the rows…', fraction: (CASTING * line) / lineCount });
    report();
    return withPostgres(async (postgres) => {
      const { batches, log } = castFile(postgres, table, text, { tables, timeZone, signal: job.signal });
      return { table, log, batches: await packBatches(batches, ({ lines }) => report(lines?.at(-1))) };
    });
  });
}

export function previewPasted(source: RowsSource, job: Job): Promise<RowsPreview> {
  return previews(source, async () => {
    const { table, batches } = await castPasted(source, job);
    const { snapshotOnly, overrides = [] } = source.choices ?? {};
    const report = reporter(source.text, job);
    return previewBatches(source.route, table, batches, {
      onBatch: (done) => report({ label: 'Converting…', fraction: CASTING + ((1 - CASTING) * done) / batches.length }),
      snapshotOnly,
      overrides: new Map(overrides.map(({ column, settings }) => [column, settings])),
      signal: job.signal,
    });
  });
}
