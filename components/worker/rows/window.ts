import type { CellFilter } from '../../../lib/answers/rows';
import { pacer } from '../../../lib/pace';
import { type GridCell, gridCell } from '../../rows/grid-cells';
import type { Job } from '../protocol';
import type { GridSource } from './grid-source';
import { keepLast } from './memo';
import { openPreview } from './open-preview';

/** From the first to before the second. */
export type Span = readonly [start: number, end: number];

export interface WindowRequest {
  readonly source: GridSource;
  readonly filter?: CellFilter;
  /** Among the rows that pass the filter. */
  readonly rows: Span;
  readonly columns: Span;
}

export interface GridWindow {
  /** How many rows pass the filter. */
  readonly total: number;
  readonly top: number;
  readonly left: number;
  /** `row` is the place among all rows. */
  readonly rows: readonly { readonly row: number; readonly cells: readonly GridCell[] }[];
}

const filtered = keepLast<Uint32Array>();

export async function handle(
  { source, filter, rows: [top, bottom], columns: [left, right] }: WindowRequest,
  job: Job,
): Promise<GridWindow> {
  const preview = await openPreview(source, job);
  const { summary, findRows } = preview;
  const passing = filter && (await filtered([source, filter], () => findRows(filter)));
  const total = passing?.length ?? summary.rows;
  const rows: GridWindow['rows'][number][] = [];
  const pause = pacer(job.signal);
  for (let at = top; at < Math.min(bottom, total); at++) {
    const row = passing?.[at] ?? at;
    rows.push({ row, cells: summary.columns.slice(left, right).map((_, next) => gridCell(preview, row, left + next)) });
    await pause();
  }
  return { total, top, left, rows };
}
