import type { RowProblem } from '../formats/row-sink';
import type { Table } from '../model/catalog';
import type { Postgres } from '../sources/postgres/values';
import { type CastBatch, type CastOptions, castRows } from './cast';
import { type BatchOptions, type RowsFormat, rowBatches } from './index';
import { packColumn } from './packed';

/** Problems past this many are counted and not listed, because every row of a file may have one. */
export const MOST_PROBLEMS = 100_000;

/** What was noticed while a file was read. */
export interface ReadLog {
  format?: RowsFormat;
  readonly notes: RowProblem[];
  /** The first of `problemCount`. */
  readonly problems: RowProblem[];
  problemCount: number;
}

export interface CastFileOptions extends BatchOptions, Omit<CastOptions, 'onProgress'> {
  /** The names of the columns to cast. Default: all that the file has. */
  readonly only?: ReadonlySet<string>;
}

export interface CastFile {
  /** Can be gone through once. */
  readonly batches: AsyncGenerator<CastBatch>;
  /** Complete once `batches` has ended. */
  readonly log: ReadLog;
}

/** The rows of a file as Postgres reads them, one batch at a time. */
export function castFile(postgres: Postgres, table: Table, text: string, options: CastFileOptions = {}): CastFile {
  const log: ReadLog = { notes: [], problems: [], problemCount: 0 };
  const wanted = { ...table, columns: table.columns.filter(({ name }) => options.only?.has(name) ?? true) };
  async function* batches(): AsyncGenerator<CastBatch> {
    for (const rows of rowBatches(text, table, options)) {
      log.format = rows.format;
      log.problemCount += rows.problems.length;
      for (const note of rows.notes) log.notes.push(note);
      for (const problem of rows.problems) if (log.problems.length < MOST_PROBLEMS) log.problems.push(problem);
      yield { lines: Uint32Array.from(rows.lines), columns: await castRows(postgres, wanted, rows, options) };
    }
  }
  return { batches: batches(), log };
}

/** All the batches, packed, for work that reads them more than once. */
export async function packBatches(
  batches: AsyncIterable<CastBatch>,
  onBatch?: (batch: CastBatch) => void,
): Promise<CastBatch[]> {
  const packed: CastBatch[] = [];
  for await (const batch of batches) {
    packed.push({ lines: batch.lines, columns: batch.columns.map(packColumn) });
    onBatch?.(batch);
  }
  return packed;
}
