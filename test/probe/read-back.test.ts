import { readFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { isMarkedDeleted } from '../../lib/destinations/read-back/arrived';
import { readKafkaJson } from '../../lib/destinations/read-back/kafka-json';
import { read, sameValue } from '../../lib/destinations/read-back/read';
import { probeTables, probeType } from '../../lib/probe/probe';
import { columnsQuery, readColumns, readValues, valuesQuery } from '../../lib/probe/queries';
import { readArrivedFiles } from '../../lib/probe/record';
import { scratchFolder } from '../support/cli';
import { openClickHouse } from '../support/clickhouse';

const tableName = (at) => `probe_${String(at).padStart(9, '0')}_x`;
const firstValues = (to, tables) =>
  tables.map(({ rows }) => rows[0].get('v')).map(({ type, text }) => text && read(to, type, text));

/** Runs both queries. `rowsOf` gives a result without its header. */
async function readBack(to, rowsOf) {
  const result = async (header, sql) => ({
    name: 'result',
    text: Papa.unparse([header.split(' '), ...(await rowsOf(sql))]),
  });
  const tables = readColumns(
    await result('table_schema table_name column_name column_type result_rows', columnsQuery(to)),
  );
  return firstValues(to, readValues(await result('table_key cells result_rows', valuesQuery(to, tables)), tables));
}

/** A literal, and the same value as answers print it. */
const DUCKDB = [
  ['NULL::INTEGER', null],
  [`''`, ''],
  [`'né😀, "a"'`, 'né😀, "a"'],
  ['true', 'true'],
  ['9223372036854775807', '9223372036854775807'],
  [`'-12345678901234567890123456789.123456789'::DECIMAL(38,9)`, '-12345678901234567890123456789.123456789'],
  ['1.1::FLOAT', '1.1'],
  [`'-inf'::DOUBLE`, '-Infinity'],
  ['1000000::DOUBLE', '1000000'],
  [`'0044-03-15 (BC)'::DATE`, '-0043-03-15'],
  [`'1965-03-01 05:30:45.123456'::TIMESTAMP`, '1965-03-01T05:30:45.123456'],
  [`'2024-03-05 23:07:09.5-05'::TIMESTAMPTZ`, '2024-03-06T04:07:09.5Z'],
  [`'2024-03-05 14:07:09.123456789'::TIMESTAMP_NS`, '2024-03-05T14:07:09.123456789'],
  [`'14:07:09.12'::TIME`, '14:07:09.12'],
  [`'\\x00\\xFFab'::BLOB`, '0x00FF6162'],
  [`'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::UUID`, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'],
  [`['9007199254740993.5'::DECIMAL(20,1), NULL]`, '[9007199254740993.5,null]'],
  [`[['a,b'], ['NULL']]`, '[["a,b"],["NULL"]]'],
  [`['2024-03-05'::DATE]`, '["2024-03-05"]'],
];

describe('DuckDB', () => {
  let connection;
  beforeAll(async () => {
    connection = await (await DuckDBInstance.create()).connect();
    await connection.run(`CREATE SCHEMA typeatlas_probe; SET TimeZone = 'Asia/Kolkata'`);
    for (const [at, [literal]] of DUCKDB.entries()) {
      await connection.run(`CREATE TABLE typeatlas_probe.${tableName(at)} AS SELECT ${literal} AS v`);
    }
  });
  const expected = DUCKDB.map(([, value]) => value);

  test('the two queries bring back every digit, in any time zone', async () => {
    expect(await readBack('duckdb', async (sql) => (await connection.runAndReadAll(sql)).getRowsJson())).toEqual(
      expected,
    );
  });

  const { file } = scratchFolder();
  test.each(['snappy', 'zstd', 'gzip'])('so do its Parquet files, compressed with %s', async (codec) => {
    const files = [];
    for (const at of DUCKDB.keys()) {
      const name = file(`${tableName(at)}.parquet`);
      await connection.run(`COPY typeatlas_probe.${tableName(at)} TO '${name}' (COMPRESSION ${codec})`);
      files.push({ name, bytes: readFileSync(name) });
    }
    const tables = await readArrivedFiles('parquet', files);
    expect(firstValues('parquet', tables)).toEqual(expected);
    const types = tables.map(({ rows }) => rows[0].get('v').type);
    expect(types).toEqual(
      expect.arrayContaining(['INT64', 'STRING', 'DECIMAL(38,9)', 'TIMESTAMP(MICROS, UTC)', 'LIST<DATE>']),
    );
    const cut = { name: files[0].name, bytes: files[0].bytes.subarray(0, -9) };
    await expect(readArrivedFiles('parquet', [cut])).rejects.toThrow(/cut short/);
  });
});

test('ClickHouse: the two queries bring back every digit and byte', async () => {
  const cases = [
    ['Nullable(Int32)', 'NULL', null],
    ['String', `''`, ''],
    ['LowCardinality(Nullable(String))', `'né😀'`, 'né😀'],
    ['String', `unhex('00FF6162')`, '0x00FF6162'],
    ['Bool', 'true', 'true'],
    ['Decimal(76, 38)', `'0.12345678901234567890123456789012345678'`, '0.12345678901234567890123456789012345678'],
    ['Float64', 'nan', 'NaN'],
    ['Date32', `'1965-03-01'`, '1965-03-01'],
    [`DateTime64(6, 'Asia/Tokyo')`, `'2024-03-05 14:07:09.120000'`, '2024-03-05T05:07:09.12'],
    ['Array(Nullable(Int64))', '[9007199254740993, NULL]', '[9007199254740993,null]'],
    ['Array(Array(String))', `[['a"b'], [unhex('FF')]]`, '[["a\\"b"],["0xFF"]]'],
    ['JSON', `'{"a":1}'`, '{"a":1}'],
  ];
  const clickhouse = await openClickHouse();
  try {
    for (const [at, [type, literal]] of cases.entries()) {
      await clickhouse.query(`CREATE TABLE typeatlas_probe_${tableName(at)} (v ${type}) ENGINE = Memory`);
      await clickhouse.query(`INSERT INTO typeatlas_probe_${tableName(at)} VALUES (${literal})`);
    }
    expect(await readBack('clickhouse', clickhouse.query)).toEqual(cases.map(([, , value]) => value));
  } finally {
    await clickhouse.close();
  }
});

test.each([
  ['postgres', 'numeric(10,2)', '10.50', '10.5', true],
  ['postgres', 'numeric', '9007199254740993', '9007199254740992', false],
  ['postgres', 'text', '10.50', '10.5', false],
  ['postgres', 'text', '', null, false],
  ['postgres', 'boolean', 't', 'true', true],
  ['postgres', 'double precision', '-0', '0', false],
  ['postgres', 'jsonb', '{"a": 1.0, "b": 2}', '{"b":2,"a":1}', true],
  ['postgres', 'jsonb', '{"a": 1}', '{"a": "1"}', false],
  ['duckdb', 'INTERVAL', '1 year 2 months', '1 year 2 mons', true],
  ['duckdb', 'INTERVAL', '30 days', '1 mon', false],
  ['snowflake', 'TIMESTAMP_TZ', '2024-03-05 09:00:00.000000000-05:00', '2024-03-05T14:00:00Z', true],
  ['bigquery', 'ARRAY<NUMERIC>', '["1.50"]', '[1.5]', true],
  ['clickhouse', 'String', '0x616263', 'abc', true, 'bytea'],
  ['clickhouse', 'String', '0x616263', 'abc', false, 'text'],
])('in %s %s, %j and %j are the same: %s', (to, column, a, b, same, source = 'text') => {
  expect(sameValue(to, column, a, b, probeType(source))).toBe(same);
});

describe('Kafka JSON', () => {
  const fields = '[{"type":"int32","field":"id"},{"type":"int64","name":"io.debezium.time.NanoTimestamp","field":"v"}]';
  const schema = `{"type":"struct","fields":[{"type":"struct","fields":${fields},"field":"after"}]}`;
  const event = (op, before, after) =>
    `{"schema":${schema},"payload":{"before":${before},"after":${after},"source":{"table":"t"},"op":"${op}"}}`;
  const text = [event('c', null, '{"id":1,"v":1709647629123456789}'), event('d', '{"id":1}', null), 'null', ''].join(
    '\n',
  );

  test('change events give rows with their exact JSON, and deletes are marked', () => {
    const [{ name, rows }] = readKafkaJson(text, 'topic.jsonl');
    expect([name, rows.map(isMarkedDeleted), rows[0].get('id').type]).toEqual(['t', [false, true], 'INT32']);
    expect(rows[0].get('v')).toEqual({ type: 'io.debezium.time.NanoTimestamp', text: '1709647629123456789' });
  });

  test('a cut message, or one without its schema, is refused', () => {
    expect(() => readKafkaJson(text.slice(0, -20), 'topic.jsonl')).toThrow(/line 2, is not a whole JSON message/);
    expect(() => readKafkaJson('{"id":1}', 'topic.jsonl')).toThrow(/schemas.enable/);
  });
});

test('the values query for the whole probe fits ClickHouse’s 256 kB, though a tool adds seven columns to each table', () => {
  const own = ['raw_id', 'extracted_at', 'meta', 'generation_id', 'cdc_lsn', 'cdc_updated_at', 'cdc_deleted_at'];
  const columns = ['id', 'v', ...own.map((name) => `_tool_${name}`)].map((name) => ({ name, type: 'String' }));
  const queryFor = (schema) =>
    valuesQuery(
      'clickhouse',
      probeTables({ risky: true }).map(({ name }) => ({ schema, name, columns })),
    );
  expect(queryFor('typeatlas_probe').length).toBeLessThan(262_144);
  // Long names can still take it past the limit, and it then says how to raise that.
  const advises = (schema) => queryFor(schema).includes('SET max_query_size');
  expect([advises('typeatlas_probe'), advises('typeatlas_probe'.repeat(9))]).toEqual([false, true]);
});
