import { InputError } from '../errors';
import type { Column, Table } from '../model/catalog';
import type { Reading } from '../model/reading';
import { base, genericType } from '../model/types';
import { pacer } from '../pace';
import { type Postgres, type Refusal, readingOf } from '../sources/postgres/values';
import { sourceOfType } from '../sources/registry';
import { canonicalTest } from './canonical';
import type { RowsColumn } from './store';

/** A cell as its column reads it. A refusal has the file's text too, where there is one. */
export type CastCell = Reading | (Refusal & { readonly typed?: string });

/** The cell of a row is `values[index[row]]`. Equal cells mostly share an entry, so work on one serves them all. */
export interface CastColumn {
  readonly column: Column;
  readonly values: readonly CastCell[];
  readonly index: Uint32Array;
}

/** One batch of a file's rows, after casting. */
export interface CastBatch {
  readonly columns: readonly CastColumn[];
  /** The line on which each row starts, if the rows came from text. */
  readonly lines?: Uint32Array;
}

export interface CastOptions {
  readonly timeZone?: string;
  /** In cells. */
  readonly onProgress?: (done: number, total: number) => void;
  readonly signal?: AbortSignal;
}

const CELLS_A_QUERY = 8192;
const SAMPLE_ROWS = 2048;

/** Looking up every cell costs more than it saves in a column whose first rows nearly all differ. */
function distinctCells({ cells, unread }: RowsColumn): { distinct: (string | null)[]; index: Uint32Array } {
  const distinct: (string | null)[] = [];
  const index = new Uint32Array(cells.length);
  const seen = new Map<string | null, number>();
  let sharing = true;
  for (let row = 0, filled = 0; row < cells.length; row++) {
    if (unread.size && unread.has(row)) continue;
    const cell = cells[row] ?? null;
    if (cell !== null && ++filled === SAMPLE_ROWS) sharing = seen.size < SAMPLE_ROWS * 0.98;
    const shared = sharing || cell === null;
    let at = shared ? seen.get(cell) : undefined;
    if (at === undefined) {
      at = distinct.push(cell) - 1;
      if (shared) seen.set(cell, at);
    }
    index[row] = at;
  }
  return { distinct, index };
}

async function castCells(
  postgres: Postgres,
  column: Column,
  cells: (string | null)[],
  timeZone: string,
): Promise<CastCell[]> {
  // Such a source reads the cells itself, when they are answered.
  if (sourceOfType(column.type).readValue) return cells.map((text) => ({ text, typed: text ?? undefined }));
  const { notNull } = column;
  const type = genericType(column.type);
  const isCanonical = canonicalTest(type, timeZone);
  const known = cells.map((text) => (text !== null && isCanonical?.(text) ? { text, typed: text } : undefined));
  const open = cells.filter((_, at) => !known[at]);
  const casts = await postgres.cast(type, open, { timeZone, notNull }).catch((error: unknown) => {
    if (error instanceof InputError)
      return open.map((text) => (text === null && !notNull ? { text } : { error: error.message }));
    throw error;
  });
  let next = 0;
  return known.map((reading, at) => {
    if (reading) return reading;
    const [cast, typed] = [casts[next++] as (typeof casts)[number], cells[at] ?? null];
    return typeof cast === 'string' || typed === null ? readingOf(cast, typed) : { ...cast, typed };
  });
}

/** Each cell as Postgres reads it, for the columns of `table` that the rows have. Rejects with the signal's reason. */
export async function castRows(
  postgres: Postgres,
  table: Table,
  rows: { readonly columns: readonly RowsColumn[]; readonly lines: readonly number[] },
  { timeZone = 'UTC', onProgress, signal }: CastOptions = {},
): Promise<CastColumn[]> {
  // A wrong zone is the whole job's error, where a wrong type is only its column's.
  await postgres.cast(base('text'), [], { timeZone });
  const sources = new Map(rows.columns.map((source) => [source.column.name, source]));
  const height = rows.lines.length;
  const columns: CastColumn[] = [];
  const pause = pacer(signal);
  for (const column of table.columns) {
    const source = sources.get(column.name);
    if (!source) continue;
    const { distinct, index } = distinctCells(source);
    const values: CastCell[] = [];
    for (let at = 0; at < distinct.length; at += CELLS_A_QUERY) {
      await pause();
      values.push(...(await castCells(postgres, column, distinct.slice(at, at + CELLS_A_QUERY), timeZone)));
      onProgress?.(Math.round((columns.length + values.length / distinct.length) * height), sources.size * height);
    }
    for (const [row, error] of source.unread) index[row] = values.push({ error }) - 1;
    columns.push({ column, values, index });
  }
  return columns;
}
