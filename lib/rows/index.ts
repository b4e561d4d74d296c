import { InputError } from '../errors';
import { findHeader } from '../formats/find-header';
import { type GridFormat, locate, prepare } from '../formats/grid';
import { isJson, jsonRecords } from '../formats/json-records';
import { foldName, type RowProblem, type Scan } from '../formats/row-sink';
import type { Table } from '../model/catalog';
import { scanTable } from './from-grid';
import { scanJson } from './from-json';
import { names, scanSql, targetsIn } from './from-sql';
import { isSql } from './sql-statements';
import { createStore, listOf, type RowsColumn, type Store, type StoredRows } from './store';

export { type CastBatch, type CastColumn, type CastOptions, castRows } from './cast';
export type { RowProblem, RowsColumn };

export type RowsFormat = GridFormat | 'json' | 'sql';

export interface Rows extends StoredRows {
  readonly format: RowsFormat;
}

export interface BatchOptions {
  /** The schema's tables. With them, a dump's rows for partitions count as their parent's. */
  readonly tables?: readonly Table[];
  /** Roughly how many characters a batch holds. */
  readonly batchSize?: number;
}

/** Large enough that a table of 1,600 columns still sends Postgres some hundred values in each query. */
const BATCH_SIZE = 6_000_000;
const SAMPLE_RECORDS = 100;

function columnNames(tables: readonly Table[]): string[] {
  return tables.flatMap(({ columns }) => columns.map(({ name }) => name));
}

function holdsJson(text: string, expected: readonly string[]): boolean {
  return isJson(text, false) || (isJson(text, true) && !findHeader(text, expected)?.known);
}

function startScan(text: string, table: Table, tables: readonly Table[], store: Store): [RowsFormat, Scan] {
  if (isSql(text)) return ['sql', scanSql(text, table, tables, store)];
  const expected = columnNames([table]);
  if (holdsJson(text, expected)) return ['json', scanJson(text, store)];
  const start = locate(text, expected);
  return [start.format, scanTable(text, start, table, store)];
}

/**
 * The rows of a file in any of the formats, one batch at a time, so that only the text and one batch are in memory.
 * There is at least one batch, and all have the same columns. Each problem and note comes once, in one batch.
 */
export function* rowBatches(
  input: string,
  table: Table,
  { tables = [], batchSize = BATCH_SIZE }: BatchOptions = {},
): Generator<Rows> {
  const store = createStore(table);
  const [format, scan] = startScan(prepare(input), table, tables, store);
  const take = (): Rows => {
    const rows = store.take();
    if (!rows.columns.length && rows.extra.length)
      throw new InputError(`The table ${table.name} has none of these columns: ${listOf(rows.extra)}.`);
    return { format, ...rows };
  };
  while (!scan.next().done) if (store.size() >= batchSize) yield take();
  yield take();
}

/** All the rows of a file at once. For a large file, use `rowBatches`. */
export function readRows(input: string, table: Table, tables: readonly Table[] = []): Rows {
  const [rows] = rowBatches(input, table, { tables, batchSize: Infinity });
  return rows as Rows;
}

function namesIn(text: string, expected: readonly string[]): readonly string[] {
  if (!holdsJson(text, expected)) return findHeader(text, expected)?.names ?? [];
  const keys: string[][] = [];
  for (const record of jsonRecords(text)) if (keys.push('keys' in record ? record.keys : []) === SAMPLE_RECORDS) break;
  return keys.flat();
}

/**
 * The tables that the text has rows for: those that its SQL names, in its order, or else those whose columns fit its
 * names best. More than one, or none, means that the user must choose.
 */
export function tablesFor(input: string, tables: readonly Table[]): Table[] {
  const text = prepare(input);
  let given: readonly string[];
  if (isSql(text)) {
    const targets = targetsIn(text);
    const named = targets.flatMap((target) => {
      const found = tables.filter((table) => names(target, table));
      return found.length > 1 && found.some(({ schema }) => schema === 'public')
        ? found.filter(({ schema }) => schema === 'public')
        : found;
    });
    if (named.length) return [...new Set(named)];
    given = targets[0]?.columns ?? [];
  } else given = namesIn(text, columnNames(tables));
  const wanted = new Set(given.map(foldName));
  // First by how many of the names a table has, then by how few other columns. A partition yields to its parent.
  const scores = tables.map(({ columns, partitionOf }) => {
    const hits = columns.filter(({ name }) => wanted.has(foldName(name))).length;
    return hits && hits + 1 / (2 + columns.length + (partitionOf ? 0.5 : 0));
  });
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return best ? tables.filter((_, at) => scores[at] === best) : tables.length === 1 ? [...tables] : [];
}
