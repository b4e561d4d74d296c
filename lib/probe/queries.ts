import { hash32 } from '../checksum';
import {
  type ArrivedCell,
  type ArrivedRow,
  type ArrivedTable,
  mayMarkDeleted,
} from '../destinations/read-back/arrived';
import { type ReadBackDialect, readBackDialect } from '../destinations/read-back/dialects';
import { destinationOf } from '../destinations/registry';
import { InputError } from '../errors';
import { readGrid } from '../formats/grid';
import type { SourceFile } from '../model/catalog';
import { fromHex } from '../model/text/bytes';
import { count } from '../text';
import { PROBE_SCHEMA, tableIdIn } from './names';
import { TABLE_TESTS } from './table-tests';

export const COLUMNS_HEADER = ['table_schema', 'table_name', 'column_name', 'column_type', 'result_rows'];
const VALUES_HEADER = ['table_key', 'cells', 'result_rows'];
/** The key of the row that counts the columns again, to show that the list of them is still current. */
const RECOUNT = 'recount';

/** A table as the columns query lists it. */
export interface ListedTable {
  readonly schema: string;
  readonly name: string;
  readonly columns: readonly { readonly name: string; readonly type: string }[];
}

/** Whether the two queries have run on the real destination. */
export function queriesHaveRun(to: string): boolean {
  const { tested, ranInLab = false } = readBackDialect(to);
  return tested || ranInLab;
}

function heading(to: string, what: string): string {
  const { name } = destinationOf(to);
  const untested = queriesHaveRun(to) ? '' : `-- This SQL follows the docs of ${name}, and was not run there.\n`;
  return `-- ${what}\n-- Run it in ${name} after the last sync, and save the whole result as CSV with a header.\n${untested}`;
}

/** Every row of a result has the number of rows, so that a cut file is noticed. */
const COUNTED = 'count(*) OVER () AS result_rows';

/**
 * The query that lists the probe's tables and columns. Without `schema`, it finds them wherever the name of the schema
 * or of the table has `typeatlas_probe` in it.
 */
export function columnsQuery(to: string, schema?: string): string {
  const { columns, string } = readBackDialect(to);
  const place = schema
    ? `lower(table_schema) = lower(${string(schema)})`
    : `(lower(table_schema) LIKE '%${PROBE_SCHEMA}%' OR lower(table_name) LIKE '%${PROBE_SCHEMA}%')`;
  return `${heading(to, 'Lists the tables and columns that arrived from the typeatlas probe.')}SELECT table_schema, table_name, column_name, column_type, ${COUNTED}
FROM (
  ${columns(schema ?? PROBE_SCHEMA)}
) AS listed
WHERE lower(table_name) LIKE '%probe%' AND ${place};
`;
}

/** The cells of a query's result under `header`, without the last column. Refuses a result that is not whole. */
export function readResult({ name, text }: SourceFile, header: readonly string[], step: string): string[][] {
  if (!text.trim()) throw new InputError(`${name} is empty. Save the result of the ${step} query in it.`);
  const grid = readGrid(text, { expected: header });
  const places = header.map((wanted) => grid.header.findIndex((given) => given.toLowerCase() === wanted));
  if (places.includes(-1)) {
    throw new InputError(`${name} is not the result of the ${step} query, which has the columns ${header.join(', ')}.`);
  }
  const [problem] = grid.problems;
  if (problem) throw new InputError(`${name}, line ${problem.line}: ${problem.message} Is the file cut short?`);
  const rows = grid.rows
    .map((row) => places.map((place) => row[place]?.trim() ?? ''))
    .filter((row) => row.some(Boolean));
  // A console may print the count with separators or as a decimal.
  const totals = rows.map((row) => Number(row.pop()?.replace(/[.,]0{1,2}$|[.,'\s](?=\d{3}$)/g, '')));
  if (totals.every((total) => total === rows.length)) return rows;
  const [expected = 0] = totals;
  const fault =
    expected === rows.length || !expected
      ? 'has an incomplete row'
      : `has ${count(rows.length, 'row')}, but the query returned ${count(expected, 'row')}`;
  const cause = rows.length > expected ? 'Rows were added to it' : 'It was cut short';
  throw new InputError(`${name} ${fault}. ${cause}: save the whole result again, with no limit on rows.`);
}

const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);

/** Reads the result of `columnsQuery`. Tables and columns are sorted, so the order of its rows does not matter. */
export function readColumns(file: SourceFile): ListedTable[] {
  const tables = new Map<string, { schema: string; name: string; columns: { name: string; type: string }[] }>();
  for (const [schema = '', name = '', column = '', type = ''] of readResult(file, COLUMNS_HEADER, 'columns')) {
    if (tableIdIn(name) === undefined) continue;
    const table = tables.get(`${schema}\0${name}`) ?? { schema, name, columns: [] };
    table.columns.push({ name: column, type });
    tables.set(`${schema}\0${name}`, table);
  }
  const schemas = [...new Set([...tables.values()].map(({ schema }) => schema))];
  if (!schemas.length) {
    throw new InputError(
      `${file.name} lists none of the probe's tables. If the tool has put them in a schema of another name, give that name with --schema.`,
    );
  }
  if (schemas.length > 1) {
    throw new InputError(
      `${file.name} has the probe's tables in several schemas: ${schemas.join(', ')}. Write the columns query again with --schema and the one to measure.`,
    );
  }
  return [...tables.values()].map((table) => ({ ...table, columns: table.columns.sort(byName) })).sort(byName);
}

/** It changes with the table's columns, so values cannot be read against another list of columns. */
function keyOf({ schema, name, columns }: ListedTable): string {
  return `t${tableIdIn(name)}k${hash32(JSON.stringify([schema, name, columns]))}`;
}

/**
 * Leaves out the columns that a tool adds for itself, which would make the query too long for ClickHouse. They are kept
 * where they can matter: in the tests of tables, and where they tie a child table to its parent.
 */
function withoutOwnColumns(tables: readonly ListedTable[]): ListedTable[] {
  const ids = tables.map(({ name }) => tableIdIn(name));
  const repeated = ids.filter((id, at) => ids.indexOf(id) !== at);
  const whole = new Set([...TABLE_TESTS.map(({ id }) => id), ...repeated]);
  const matters = ({ name }: ListedTable['columns'][number]): boolean => !name.startsWith('_') || mayMarkDeleted(name);
  return tables.map((table, at) => (whole.has(ids[at]) ? table : { ...table, columns: table.columns.filter(matters) }));
}

/**
 * Each cell is `x` and then its text in hexadecimal, or `n` for NULL, and `z` ends the row. No console or spreadsheet
 * changes such a text.
 */
function selectCells(table: ListedTable, { asText, hex, concat, quote }: ReadBackDialect): string {
  const cells = table.columns.flatMap(({ name, type }) => [
    "'x'",
    `coalesce(${hex(asText(`t.${quote(name)}`, type))}, 'n')`,
  ]);
  return `SELECT '${keyOf(table)}' AS table_key, ${concat([...cells, "'z'"])} AS cells FROM ${quote(table.schema)}.${quote(table.name)} AS t`;
}

function selectRecount(tables: readonly ListedTable[], { columns, string, asText }: ReadBackDialect): string {
  const schema = tables[0]?.schema ?? '';
  return `SELECT '${RECOUNT}' AS table_key, ${asText('count(*)', 'bigint')} AS cells FROM (${columns(schema)}) AS listed
  WHERE table_schema = ${string(schema)} AND table_name IN (${tables.map(({ name }) => string(name)).join(', ')})`;
}

/** A little under ClickHouse's default limit, which a query cannot raise for itself. */
const CLICKHOUSE_QUERY_SIZE = 260_000;
const RAISE_QUERY_SIZE =
  '-- It is longer than ClickHouse allows by default. Run this first: SET max_query_size = 0, max_ast_elements = 0\n';

/** The query for every value in the listed tables. */
export function valuesQuery(to: string, tables: readonly ListedTable[]): string {
  const dialect = readBackDialect(to);
  const selects = withoutOwnColumns(tables).map((table) => selectCells(table, dialect));
  if (!dialect.separateCatalog) selects.push(selectRecount(tables, dialect));
  const query = `SELECT table_key, cells, ${COUNTED}\nFROM (\n${selects.join('\nUNION ALL ')}\n) AS arrived;\n`;
  const advice = to === 'clickhouse' && query.length > CLICKHOUSE_QUERY_SIZE ? RAISE_QUERY_SIZE : '';
  return heading(to, 'Reads every value that arrived from the typeatlas probe.') + advice + query;
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

function rowOf(cells: string, table: ListedTable, fileName: string): ArrivedRow {
  const parts = /^x.*z$/i.test(cells) ? cells.slice(1, -1).toLowerCase().split('x') : [];
  const isWhole = (part: string): boolean => part === 'n' || (part.length % 2 === 0 && !/[^0-9a-f]/.test(part));
  if (parts.length !== table.columns.length || !parts.every(isWhole)) {
    throw new InputError(
      `${fileName} has a row of ${table.name} that is cut short or changed. Save long cells in full.`,
    );
  }
  return new Map(
    table.columns.map(({ name, type }, at): [string, ArrivedCell] => {
      const hex = parts[at] ?? '';
      return [name, { type, text: hex === 'n' ? null : decoder.decode(fromHex(hex)) }];
    }),
  );
}

/** Reads the result of `valuesQuery`, which must have been written for these tables. */
export function readValues(file: SourceFile, tables: readonly ListedTable[]): ArrivedTable[] {
  const arrived = new Map(
    withoutOwnColumns(tables).map((table) => [keyOf(table), { table, rows: [] as ArrivedRow[] }]),
  );
  const listedColumns = tables.reduce((sum, { columns }) => sum + columns.length, 0);
  const again = 'Run the columns query again, then write and run the values query from its result.';
  const result = readResult(file, VALUES_HEADER, 'values');
  if (!result.length) throw new InputError(`${file.name} has a header but no rows: it was cut short.`);
  for (const [key = '', cells = ''] of result) {
    const found = arrived.get(key.toLowerCase());
    if (found) found.rows.push(rowOf(cells, found.table, file.name));
    else if (key.toLowerCase() !== RECOUNT) {
      throw new InputError(`${file.name} was not made from this list of columns. ${again}`);
    } else if (Number(cells) !== listedColumns) {
      throw new InputError(`The tables have changed since their columns were listed. ${again}`);
    }
  }
  return [...arrived.values()].map(({ table, rows }) => ({ name: table.name, rows }));
}
