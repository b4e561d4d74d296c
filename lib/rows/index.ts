import { InputError } from '../errors';
import { findHeader } from '../formats/find-header';
import { type GridFormat, prepare } from '../formats/grid';
import { isJson, jsonRecords } from '../formats/json-records';
import { excerpt, foldName, type RowProblem } from '../formats/row-sink';
import type { Table } from '../model/catalog';
import { baseName } from '../model/types';
import { storeGrid } from './from-grid';
import { storeJson } from './from-json';
import { names, storeSql, targetsIn } from './from-sql';
import { isSql } from './sql-statements';
import { createStore, listOf, type RowsColumn, type Store } from './store';

export { type CastColumn, type CastOptions, castRows } from './cast';
export type { RowProblem, RowsColumn };

export type RowsFormat = GridFormat | 'json' | 'sql';

export interface RowsReading {
  readonly format: RowsFormat;
  /** Where each row starts; as long as there are rows. */
  readonly lines: readonly number[];
  /** The table's columns that the text has, in the table's order. */
  readonly columns: readonly RowsColumn[];
  readonly missing: readonly string[];
  readonly extra: readonly string[];
  /** What was left out: rows that are ragged or malformed, and columns that the table lacks. */
  readonly problems: readonly RowProblem[];
  /** What the text left open and how it was taken: NULLs, a missing header, missing columns. */
  readonly notes: readonly RowProblem[];
}

const SAMPLE_RECORDS = 100;
const YEAR_LAST = /^\d\d?[/.-]\d\d?[/.-]\d/;

function columnNames(tables: readonly Table[]): string[] {
  return tables.flatMap(({ columns }) => columns.map(({ name }) => name));
}

function holdsJson(text: string, expected: readonly string[]): boolean {
  return isJson(text, false) || (isJson(text, true) && !findHeader(text, expected)?.known);
}

/** Spreadsheets rewrite dates in the order of their country, which the text does not name. */
function noteDateOrder({ column: { name, type }, cells }: RowsColumn, store: Store): void {
  if (type.kind === 'foreign' || !/^(?:date|timestamp)/.test(baseName(type) ?? '')) return;
  const row = cells.findIndex((cell) => cell !== null && YEAR_LAST.test(cell));
  if (row < 0) return;
  store.note(
    store.lines[row] ?? 1,
    `In ${name}, ${excerpt(cells[row] ?? '')} was read month first, as Postgres does: write YYYY-MM-DD to be sure.`,
  );
}

/** Rows in any of the formats. With the schema's `tables`, a dump's rows for partitions count as their parent's. */
export function readRows(input: string, table: Table, tables: readonly Table[] = []): RowsReading {
  const text = prepare(input);
  const store = createStore(table);
  let format: RowsFormat = 'sql';
  if (isSql(text)) storeSql(text, table, tables, store);
  else if (holdsJson(text, columnNames([table]))) {
    format = 'json';
    storeJson(text, store);
  } else format = storeGrid(text, table, store);
  const found = store.finish();
  if (!found.columns.length && found.extra.length) {
    throw new InputError(`The table ${table.name} has none of these columns: ${listOf(found.extra)}.`);
  }
  for (const column of found.columns) noteDateOrder(column, store);
  const byLine = (a: RowProblem, b: RowProblem): number => a.line - b.line;
  return {
    format,
    lines: store.lines,
    ...found,
    problems: store.problems.sort(byLine),
    notes: store.notes.sort(byLine),
  };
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
