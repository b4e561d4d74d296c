import type { Table } from '../../model/catalog';
import { pacer } from '../../pace';
import type { CastBatch, CastCell, CastColumn } from '../../rows/cast';
import type { Refusal } from '../../sources/postgres/values';
import type { Route, Settings } from '../../tools/tool';
import {
  type CauseName,
  type CellAnswer,
  type CellResult,
  type CellState,
  type ColumnChecker,
  columnChecker,
  sameCause,
} from './column-checker';
import { type RowsSummary, summarize } from './summary';

export { type RowsCause, reinterpretedText } from './summary';
export { type CellAnswer, type CellState, type RowsSummary, sameCause };

/** Cells that are not known to arrive recoverably. */
export const DAMAGED: readonly CellState[] = ['unknown', 'lossy', 'fails', 'invalid'];

/** The cells in one of some states, or those that a cause hits. */
export type CellFilter = { readonly states: readonly CellState[] } | CauseName;

/** Rows and columns count from 0. */
export interface RowsPreview {
  readonly summary: RowsSummary;
  readonly stateAt: (row: number, column: number) => CellState;
  /** The rows that have such a cell, in order. */
  readonly rowsWith: (filter: CellFilter) => number[];
  /** The same in less memory, for files with millions of rows. */
  readonly findRows: (filter: CellFilter) => Uint32Array;
  /** Worked out on demand, so that only the cells that are shown cost memory. */
  readonly cellAt: (row: number, column: number) => CellAnswer | Refusal;
  /** The file's own text of a cell, where it has one. */
  readonly writtenAt: (row: number, column: number) => string | undefined;
  /** The line on which a row starts, if the rows came from text. */
  readonly lineAt: (row: number) => number | undefined;
}

export interface RowsOptions {
  readonly snapshotOnly?: boolean;
  /** By column name. */
  readonly overrides?: ReadonlyMap<string, Settings>;
  /** In columns of the present batch. */
  readonly onProgress?: (done: number, total: number) => void;
  /** Called before each batch, with how many are done. */
  readonly onBatch?: (done: number) => void;
  readonly signal?: AbortSignal;
  /**
   * What to keep of one column of one batch, given how many of its cells are in each state. `cellAt` can answer only
   * for what is kept. By default, that is all of it.
   */
  readonly keep?: (cast: CastColumn, counts: ReadonlyMap<CellState, number>) => CastColumn | undefined;
}

interface CheckedBatch {
  readonly firstRow: number;
  readonly height: number;
  readonly lines?: Uint32Array;
  /** The code of each cell's result, column after column. */
  readonly codes: Uint16Array;
  readonly kept: readonly (CastColumn | undefined)[];
}

const codesOf = ({ codes, height }: CheckedBatch, column: number): Uint16Array =>
  codes.subarray(column * height, (column + 1) * height);

/** How many cells of each state the results have gained since they had the counts in `before`. */
function gainedCells(results: readonly CellResult[], before: readonly number[]): Map<CellState, number> {
  const counts = new Map<CellState, number>();
  for (const { code, state, cells } of results) {
    const gained = cells - (before[code] ?? 0);
    if (gained) counts.set(state, (counts.get(state) ?? 0) + gained);
  }
  return counts;
}

function previewOf(checkers: readonly ColumnChecker[], batches: readonly CheckedBatch[], rows: number): RowsPreview {
  // Cells are mostly asked for in order, so the last batch is tried first.
  let last: CheckedBatch | undefined;
  const batchAt = (row: number): CheckedBatch | undefined => {
    const holdsRow = ({ firstRow, height }: CheckedBatch): boolean => row >= firstRow && row < firstRow + height;
    if (!last || !holdsRow(last)) last = batches.find(holdsRow);
    return last;
  };
  const resultAt = (row: number, column: number): CellResult | undefined => {
    const batch = batchAt(row);
    return batch && checkers[column]?.results[batch.codes[column * batch.height + row - batch.firstRow] ?? -1];
  };
  const castAt = (row: number, column: number): CastCell | undefined => {
    const batch = batchAt(row);
    const cast = batch?.kept[column];
    return batch && cast?.values[cast.index[row - batch.firstRow] ?? -1];
  };
  const findRows = (filter: CellFilter): Uint32Array => {
    const matches = ({ state, causes }: CellResult): boolean =>
      'states' in filter ? filter.states.includes(state) : causes.some((own) => sameCause(own, filter));
    const isHit = new Uint8Array(rows);
    checkers.forEach(({ results }, column) => {
      const wanted = results.map((result) => result.cells > 0 && matches(result));
      if (!wanted.includes(true)) return;
      for (const batch of batches) {
        codesOf(batch, column).forEach((code, row) => {
          if (wanted[code]) isHit[batch.firstRow + row] = 1;
        });
      }
    });
    const found = new Uint32Array(isHit.reduce((sum, hit) => sum + hit, 0));
    for (let row = 0, at = 0; row < rows; row++) if (isHit[row]) found[at++] = row;
    return found;
  };
  return {
    summary: summarize(checkers, rows),
    stateAt: (row, column) => resultAt(row, column)?.state ?? 'invalid',
    findRows,
    rowsWith: (filter) => Array.from(findRows(filter)),
    cellAt(row, column) {
      const [checker, cell, result] = [checkers[column], castAt(row, column), resultAt(row, column)];
      if (!checker || !cell || !result) throw new RangeError(`There is no cell at row ${row}, column ${column}.`);
      return checker.answer(cell, result);
    },
    writtenAt: (row, column) => castAt(row, column)?.typed,
    lineAt(row) {
      const batch = batchAt(row);
      return batch?.lines?.[row - batch.firstRow];
    },
  };
}

/** What a route makes of rows that come in batches with the same columns. Rejects with the signal's reason. */
export async function previewBatches(
  route: Route,
  table: Table,
  batches: AsyncIterable<CastBatch> | Iterable<CastBatch>,
  { snapshotOnly, overrides, onProgress, onBatch, signal, keep = (cast) => cast }: RowsOptions = {},
): Promise<RowsPreview> {
  const checkers: ColumnChecker[] = [];
  const checked: CheckedBatch[] = [];
  const pause = pacer(signal);
  let firstRow = 0;
  for await (const { columns, lines } of batches) {
    onBatch?.(checked.length);
    const height = columns[0]?.index.length ?? 0;
    const kept: (CastColumn | undefined)[] = [];
    const batch = { firstRow, height, lines, kept, codes: new Uint16Array(height * columns.length) };
    for (const [at, cast] of columns.entries()) {
      const { name, notNull } = cast.column;
      const hasDefault = cast.column.default !== undefined;
      const facts = {
        notNull,
        key: table.primaryKey.includes(name),
        hasDefault,
        overrides: overrides?.get(name),
        snapshotOnly,
      };
      const checker = checkers[at] ?? columnChecker(route, cast.column, facts);
      checkers[at] = checker;
      const before = checker.results.map(({ cells }) => cells);
      await checker.check(cast, firstRow, codesOf(batch, at), pause);
      kept.push(keep(cast, gainedCells(checker.results, before)));
      onProgress?.(at + 1, columns.length);
    }
    checked.push(batch);
    firstRow += height;
  }
  return previewOf(checkers, checked, firstRow);
}

/** The same for rows that Postgres has read all at once. */
export function previewRows(
  route: Route,
  table: Table,
  columns: readonly CastColumn[],
  options?: RowsOptions,
): Promise<RowsPreview> {
  return previewBatches(route, table, [{ columns }], options);
}
