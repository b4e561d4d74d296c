// The stages from pasted text to a preview. Each keeps its last result, so that scrolling costs only the cells in view
// and another route does not cast again; a new worker goes through them all.

import { previewRows } from '../../../lib/answers/rows';
import { InputError } from '../../../lib/errors';
import { checkSize } from '../../../lib/limits';
import { type PackedCatalog, unpackCatalog } from '../../../lib/links/catalog';
import type { Table } from '../../../lib/model/catalog';
import { type CastColumn, castRows, type RowsReading, readRows } from '../../../lib/rows';
import { count } from '../../../lib/text';
import type { Route } from '../../../lib/tools/tool';
import type { Sheet } from '../../rows/grid-cells';
import type { Parcel } from '../../rows/parcel';
import { withPostgres } from '../postgres';
import type { Job } from '../protocol';
import { keepLast } from './memo';

export interface PastedRows {
  readonly text: Parcel;
  /** The table, then its partitions. */
  readonly catalog: PackedCatalog;
}

export interface RowsSource extends PastedRows {
  readonly timeZone: string;
  readonly route: Route;
}

interface Read {
  readonly table: Table;
  readonly reading: RowsReading;
}

/** Less than this is over before a progress bar could be read. */
const SLOW_BYTES = 200_000;

const texts = keepLast<string>();
const readings = keepLast<Read>();
const casts = keepLast<CastColumn[]>();
const sheets = keepLast<Sheet & Read>();

function reporter({ blob }: Parcel, job: Job): Job['progress'] {
  return blob.size > SLOW_BYTES ? job.progress : () => undefined;
}

export function textOf(text: Parcel, job: Job): Promise<string> {
  return texts(text, () => {
    checkSize('inputBytes', text.blob.size, 'The text');
    reporter(text, job)({ label: 'Reading the rows…' });
    return text.blob.text();
  });
}

export function readPasted({ text, catalog }: PastedRows, job: Job): Promise<Read> {
  return readings([text, catalog], async () => {
    const { tables } = unpackCatalog(catalog);
    const [table] = tables;
    if (!table) throw new InputError('The schema has no table.');
    reporter(text, job)({ label: 'Reading the rows…' });
    return { table, reading: readRows(await textOf(text, job), table, tables) };
  });
}

export function castPasted(source: RowsSource, job: Job): Promise<CastColumn[]> {
  const { text, catalog, timeZone } = source;
  return casts([text, catalog, timeZone], async () => {
    const { table, reading } = await readPasted(source, job);
    const report = reporter(text, job);
    let shown = -1;
    const onProgress = (done: number, total: number): void => {
      const percent = Math.floor((100 * done) / total);
      if (percent > shown)
        report({ label: `Postgres is reading ${count(total, 'cell')}…`, fraction: (0.8 * done) / total });
      shown = percent;
    };
    return withPostgres((postgres) => castRows(postgres, table, reading, { timeZone, onProgress, signal: job.signal }));
  });
}

export function openRows(source: RowsSource, job: Job): Promise<Sheet & Read> {
  return sheets(source, async () => {
    const { table, reading } = await readPasted(source, job);
    const columns = await castPasted(source, job);
    const report = reporter(source.text, job);
    const preview = await previewRows(source.route, table, columns, {
      signal: job.signal,
      onProgress: (done, total) => report({ label: 'Converting…', fraction: 0.8 + (0.2 * done) / total }),
    });
    const typedAt = (row: number, column: number): string | null | undefined =>
      reading.columns[column]?.unread.has(row) ? undefined : reading.columns[column]?.cells[row];
    return { table, reading, preview, lines: reading.lines, typedAt };
  });
}
