import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { castRows } from '../../lib/rows';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { openPostgres } from '../../lib/sources/postgres/values';
import { writeParquet } from '../../lib/tools/procopy/parquet-file';

const folder = mkdtempSync(join(tmpdir(), 'typeatlas-'));
let postgres;
let duck;
let files = 0;

beforeAll(async () => {
  postgres = await openPostgres();
  duck = await (await DuckDBInstance.create()).connect();
  await duck.run("SET TimeZone = 'UTC'");
});
afterAll(async () => {
  duck.closeSync();
  rmSync(folder, { recursive: true });
  await postgres.close();
});

/** Each column is `[name, type, ...cells]`. In a query, FILE stands for the file's path. */
async function write(...given) {
  const columns = given.map(([name, type, ...cells]) => ({
    column: { name, type: parseType(type), notNull: false },
    cells,
    unread: new Map(),
  }));
  const table = { columns: columns.map(({ column }) => column) };
  const file = writeParquet([{ columns: await castRows(postgres, table, { columns, lines: columns[0].cells }) }]);
  const path = join(folder, `${files++}.parquet`);
  writeFileSync(path, file.bytes);
  return { ...file, query: async (sql) => (await duck.runAndReadAll(sql.replace('FILE', `'${path}'`))).getRowsJson() };
}

test.each([
  ['smallint', '-5', 'INT32', 'INTEGER', '-5'],
  ['bigint', '9007199254740993', 'INT64', 'BIGINT', '9007199254740993'],
  ['numeric', '-1.258', 'FIXED_LEN_BYTE_ARRAY', 'DECIMAL(38,9)', '-1.258000000'],
  ['numeric', `${'9'.repeat(29)}.999999999`, 'FIXED_LEN_BYTE_ARRAY', 'DECIMAL(38,9)', `${'9'.repeat(29)}.999999999`],
  ['real', '129.153', 'FLOAT', 'FLOAT', '129.153'],
  ['real', 'Infinity', 'FLOAT', 'FLOAT', 'inf'],
  ['float8', 'NaN', 'DOUBLE', 'DOUBLE', 'nan'],
  ['float8', '-0', 'DOUBLE', 'DOUBLE', '-0.0'],
  ['money', '$1.25', 'BYTE_ARRAY', 'VARCHAR', '1.25'],
  ['char(10)', 'tést', 'BYTE_ARRAY', 'VARCHAR', 'tést      '],
  ['text', '', 'BYTE_ARRAY', 'VARCHAR', ''],
  ['timestamp', '1965-01-02 15:04:05.000001', 'INT64', 'TIMESTAMP', '1965-01-02 15:04:05.000001'],
  ['timestamptz', '02 Jan 06 15:04 EST', 'INT64', 'TIMESTAMP WITH TIME ZONE', '2006-01-02 20:04:00+00'],
  ['date', '2006-01-02', 'BYTE_ARRAY', 'VARCHAR', '2006-01-02'],
  ['time', '15:04:05', 'INT64', 'TIME', '15:04:05'],
  ['interval', '1 year 2 days 3:20', 'FIXED_LEN_BYTE_ARRAY', 'INTERVAL', '1 year 2 days 03:20:00'],
  ['boolean', 'f', 'BOOLEAN', 'BOOLEAN', 'false'],
  ['bytea', '\\x00ff61', 'BYTE_ARRAY', 'BLOB', '\\x00\\xFFa'],
])('DuckDB reads back %s %s', async (type, cell, physical, logical, text) => {
  const { query, cells } = await write(['c', type, cell, null, cell]);
  expect(await query('SELECT typeof(c), c::text FROM read_parquet(FILE)')).toEqual([
    [logical, text],
    [logical, null],
    [logical, text],
  ]);
  expect(await query("SELECT type FROM parquet_schema(FILE) WHERE name = 'c'")).toEqual([[physical]]);
  expect(cells).toEqual([]);
});

test('only the interval has no statistics, so parquet_metadata works', async () => {
  const { query } = await write(['span', 'interval', '1 day', '2 days'], ['n', 'numeric', '2', '-1.5']);
  expect(await query('SELECT path_in_schema, stats_min_value, stats_max_value FROM parquet_metadata(FILE)')).toEqual([
    ['span', null, null],
    ['n', '-1.500000000', '2.000000000'],
  ]);
});

test('every column and cell that is not written as it was is accounted for', async () => {
  const { query, omitted, cells, rows } = await write(
    ['id', 'uuid', null, null, null, null],
    ['doc', 'xml', '<a/>', null, null, null],
    ['n', 'numeric', 'NaN', 'abc', '0.1234567891', 'NaN'],
    ['span', 'interval', '1 day', '-1 day', null, '00:00:01.2341'],
  );
  expect(omitted.map(({ name, reason }) => [name, reason])).toEqual([
    ['id', expect.stringContaining('no Parquet type')],
    ['doc', expect.stringContaining('does not write xml')],
  ]);
  expect(cells.map(({ column, written, count, rows: at }) => [column, written, count, at])).toEqual([
    ['n', 'null', 2, [0, 3]],
    ['n', 'null', 1, [1]],
    ['n', 'changed', 1, [2]],
    ['span', 'null', 1, [1]],
    ['span', 'changed', 1, [3]],
  ]);
  expect(rows).toBe(4);
  expect(await query('SELECT n::text, span::text FROM read_parquet(FILE)')).toEqual([
    [null, '1 day'],
    [null, null],
    ['0.123456789', null],
    [null, '00:00:01.234'],
  ]);
  const [[kept]] = await query('SELECT decode(value) FROM parquet_kv_metadata(FILE)');
  expect(JSON.parse(kept)).toMatchObject({ omitted, cells });
});

test('thousands of values come back as DuckDB itself reads their text', async () => {
  const draw = (arbitrary) => fc.sample(arbitrary, { seed: 4, numRuns: 2500 });
  const numbers = draw(fc.tuple(fc.bigInt(-(10n ** 28n), 10n ** 28n), fc.nat(999_999_999))).map((n) => n.join('.'));
  const spans = draw(fc.tuple(fc.nat(500), fc.nat(9000), fc.nat(2 ** 31 - 1))).map(
    ([months, days, millis]) => `${months} months ${days} days ${millis} milliseconds`,
  );
  const { query } = await write(
    ['n', 'numeric', ...numbers],
    ['nt', 'text', ...numbers],
    ['s', 'interval', ...spans],
    ['st', 'text', ...spans],
  );
  const same = 'n = nt::decimal(38,9) AND s::text = st::interval::text';
  expect(await query(`SELECT count(*)::int FROM read_parquet(FILE) WHERE ${same}`)).toEqual([[2500]]);
});

test('odd names and no rows still make a file; no mapped column does not', async () => {
  const { query } = await write(['a.b "c"', 'integer', '1'], ['__proto__', 'text', 'x']);
  expect(await query('SELECT "a.b ""c""", __proto__ FROM read_parquet(FILE)')).toEqual([[1, 'x']]);
  expect(await (await write(['a', 'integer'])).query('SELECT a FROM read_parquet(FILE)')).toEqual([]);
  await expect(write(['id', 'uuid', null])).rejects.toThrow('None of these columns');
});
