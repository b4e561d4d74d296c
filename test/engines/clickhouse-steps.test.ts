import { afterAll, describe, expect, test } from 'vitest';
import { nullIntoClickHouse } from '../../lib/destinations/clickhouse';
import { convert } from '../../lib/rules/rule';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { arrowValue, typeOn } from '../cloudquery/ask';
import { asker } from '../support/ask';
import { openClickHouse } from '../support/clickhouse';
import { clickHouseString, fromClickHouseHex, isSameValue, clickHouseHex as readBack } from './engines';

// The steps that a tool runs inside ClickHouse, and that store() therefore does not cover.

const [clickhouse, ask] = [await openClickHouse(), await asker('peerdb')];
afterAll(() => clickhouse.close());

const holds = (column, value, hex) => isSameValue(column, value, fromClickHouseHex(column, hex));

let tables = 0;
async function newTable(column) {
  await clickhouse.query(`CREATE TABLE t${++tables} (n UInt32, v ${column}) ENGINE = Memory`);
  return `t${tables}`;
}

describe('NULL in a column that is not Nullable', () => {
  const columns = [
    'Int32',
    'Float64',
    'Decimal(10, 2)',
    'Bool',
    'UUID',
    'Date',
    'Date32',
    'DateTime64(6)',
    'Time64(6)',
  ];
  test.each([
    ...columns,
    'String',
    'FixedString(1)',
    'LowCardinality(String)',
    'JSON',
    'Array(Int32)',
    'Nullable(Int32)',
  ])('%s', async (column) => {
    const table = await newTable(column);
    await clickhouse.query(`INSERT INTO ${table} VALUES (0, NULL)`);
    await clickhouse.query(`INSERT INTO ${table} SELECT 1, ${column.startsWith('Array') ? '[]' : 'NULL'}`);
    const rows = await clickhouse.query(`SELECT ${readBack(column)} FROM ${table} ORDER BY n`);
    const said = [true, false].map(
      (loaded) => convert(nullIntoClickHouse(column, parseType('text'), { text: '' }, loaded), { text: null }).result,
    );
    expect(said.map((value, n) => holds(column, value, rows[n][0]) || `${value} is not ${rows[n][0]}`)).toEqual([
      true,
      true,
    ]);
  });
});

describe('a snapshot, which is loaded from Avro', () => {
  async function throughAvro(column, expression) {
    const table = await newTable(column);
    const file = `file('/tmp/${table}.avro', 'Avro')`;
    await clickhouse.query(`INSERT INTO FUNCTION ${file} SELECT ${expression} AS v`);
    await clickhouse.query(`INSERT INTO ${table} (v) SELECT v FROM ${file}`);
    return (await clickhouse.query(`SELECT ${readBack(column)} FROM ${table}`))[0][0];
  }

  test('a NULL date is day 0, unlike in CDC', async () => {
    const { snapshot, cdc } = await ask.value('clickhouse', 'date', null);
    expect(holds('Date32', snapshot.value, await throughAvro('Date32', 'CAST(NULL AS Nullable(Date32))'))).toBe(true);
    expect(cdc.value).toBe('1900-01-01');
  });
});

test('CDC’s JSONExtract gives 0 for a null element and clamps dates in an array', async () => {
  const floats = await ask.value('clickhouse', 'float8[]', '{NaN,1}');
  const dates = await ask.value('clickhouse', 'date[]', '{1965-03-01,2200-01-01}');
  const [row] = await clickhouse.query(
    `SELECT JSONExtract('[null,1]', 'Array(Float64)'), JSONExtract('["1965-03-01","2200-01-01"]', 'Array(Date)')`,
  );
  expect([floats.cdc.value, dates.cdc.value].map((value) => JSON.parse(value))).toEqual(row);
});

test.each([
  ['float8', '-0', '-0', {}],
  ['numeric', '-12.9', '"-12.9"', { destination_type: 'Int256' }],
  ['numeric', '12.9', '"12.9"', { destination_type: 'UInt256' }],
])('CDC’s JSONExtract reads the %s %s as we say', async (type, typed, staged, set) => {
  const { cdc } = await ask.value('clickhouse', type, typed, { set });
  expect(await clickhouse.query(`SELECT toString(JSONExtract('${staged}', '${cdc.type}'))`)).toEqual([[cdc.value]]);
});

test.each([
  ['int[]', 'Nullable(Array(Int32))'],
  ['text', 'Nullable(LowCardinality(String))'],
  ['text', 'LowCardinality(Nullable(String))'],
])('%s overridden to %s fails if the table is refused', async (type, column) => {
  const [{ error }] = await clickhouse.runAll([`CREATE TABLE t${++tables} (v ${column}) ENGINE = Memory`]);
  expect(ask.type('clickhouse', type, { set: { destination_type: column } }).verdict === 'fails').toBe(Boolean(error));
});

test.each([
  ['Timestamp(ms, +05:30)', "DateTime64(3, '+05:30')"],
  ['FixedSizeBinary(257)', 'FixedString(257)'],
  ['Decimal128(3,5)', 'Decimal(3, 5)'],
])('CloudQuery’s column for %s is refused', async (type, column) => {
  await expect(newTable(column)).rejects.toThrow('Code:');
  expect(typeOn('arrow', 'clickhouse', type).verdict).toBe('fails');
});

test('Artie’s spelling STRING is refused', () => expect(newTable('STRING')).rejects.toThrow(/Unknown data type/));

test.each(['List(Int32)', 'Struct(a: Int8, b: List(Int8))'])(
  'a NULL %s arrives as the type’s default',
  async (type) => {
    const { source } = arrowValue(type, 'null', 'clickhouse');
    const sql = `SELECT toJSONString(defaultValueOfTypeName(${clickHouseString(source.type)}))`;
    expect(await clickhouse.query(sql)).toEqual([[source.value]]);
  },
);
