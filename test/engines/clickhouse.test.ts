import { afterAll, describe, expect, test } from 'vitest';
import { innerType, nullIntoClickHouse, storeInClickHouse } from '../../lib/destinations/clickhouse';
import { sameNumber } from '../../lib/model/text/decimal';
import { parseJson, printJson, sortedMembers } from '../../lib/model/text/json';
import { convert, REFUSED, UNKNOWN } from '../../lib/rules/rule';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { openPostgres } from '../../lib/sources/postgres/values';
import { asker } from '../support/ask';
import { openClickHouse } from '../support/clickhouse';
import { generateValues } from '../support/values';
import { arrivals, emittedTypes } from './predictions';

const [clickhouse, postgres, ask] = [await openClickHouse(), await openPostgres(), await asker('peerdb')];
afterAll(() => Promise.all([clickhouse.close(), postgres.close()]));

const quote = (text) => `'${text.replace(/['\\]/g, '\\$&')}'`;
const elementOf = (column) => /^Array\((.*)\)$/.exec(column)?.[1];
const itemsOf = (value) => parseJson(value).items.map((item) => item.value ?? item.text ?? null);
const isBytes = (column, value) => /String/.test(column) && /^0x(?:[0-9A-F]{2})*$/.test(value);

/** One of our values as a literal for the column. */
function literal(column, value) {
  if (value === null) return 'NULL';
  if (elementOf(column)) return `[${itemsOf(value).map((item) => literal(elementOf(column), item))}]`;
  if (isBytes(column, value)) return `unhex('${value.slice(2)}')`;
  if (/Float/.test(column)) return `toFloat64(${value.replace('Infinity', 'inf').replace(/^-?\d+$/, '$&.0')})`;
  return quote(/Date/.test(column) ? value.replace('T', ' ').replace('Z', '') : value);
}

const readBack = (column, name = 'v') =>
  elementOf(column)
    ? `arrayMap(x -> ${readBack(elementOf(column), 'x')}, ${name})`
    : `hex(${/String|Float/.test(column) ? name : `toString(${name})`})`;

/** Whether what `readBack` returned is our value. */
function holds(column, value, hex) {
  if (value === null || hex === null) return value === hex;
  if (elementOf(column)) {
    const items = itemsOf(value);
    return items.length === hex.length && items.every((item, at) => holds(elementOf(column), item, hex[at]));
  }
  if (isBytes(column, value)) return value.slice(2) === hex;
  const stored = Buffer.from(hex, 'hex').toString();
  const type = innerType(column);
  if (/^Decimal/.test(type)) return sameNumber(value, stored);
  if (/^Float/.test(type)) {
    const bytes = Buffer.from(hex, 'hex');
    return type === 'Float32'
      ? Object.is(Math.fround(Number(value)), bytes.readFloatLE())
      : Object.is(Number(value), bytes.readDoubleLE());
  }
  if (type === 'JSON') {
    const normal = (text) =>
      printJson(parseJson(text), {
        members: sortedMembers,
        number: (n) => (/^-?\d+$/.test(n) ? `${BigInt(n)}` : `${Number(n)}`),
      });
    return normal(value) === normal(stored);
  }
  if (/^(?:Date|Time)/.test(type))
    return value.replace('T', ' ').replace('Z', '') === stored.replace(/\.0+$|(\.\d*?)0+$/, '$1');
  return value === stored;
}

let tables = 0;
async function newTable(column) {
  await clickhouse.query(`CREATE TABLE t${++tables} (n UInt32, v ${column}) ENGINE = Memory`);
  return `t${tables}`;
}

test('it accepts every type that a tool asks for, unless we say that it fails', async () => {
  const types = [...emittedTypes('clickhouse')];
  const results = await clickhouse.runAll(
    types.map(([type], at) => `CREATE TABLE accepts${at} (v ${type}) ENGINE = Memory`),
  );
  expect(types.length).toBeGreaterThan(50);
  expect(types.filter(([, fails], at) => results[at].error && !fails)).toEqual([]);
  expect(results[types.findIndex(([type]) => type === 'Decimal(3, 5)')].error).toMatch(/scale/i);
});

test('each value that we say arrives is stored as that value', async () => {
  const faults = [];
  let checked = 0;
  for (const [column, set] of await arrivals(postgres, 'clickhouse')) {
    const values = [...set].filter((value) => !/JSON/.test(column) || !/e[+-]\d{3}|\\u0000/.test(value));
    const table = await newTable(column);
    await clickhouse.query(
      `INSERT INTO ${table} VALUES ${values.map((value, n) => `(${n}, ${literal(column, value)})`)}`,
    );
    const rows = await clickhouse.query(`SELECT ${readBack(column)} FROM ${table} ORDER BY n`);
    faults.push(
      ...values.flatMap((value, n) =>
        holds(column, value, rows[n][0]) ? [] : [`${column}: ${value} is stored as ${rows[n][0]}`],
      ),
    );
    checked += values.length;
  }
  expect(faults.slice(0, 10)).toEqual([]);
  expect(checked).toBeGreaterThan(1500);
});

describe('what a column does with a value that is sent unchanged', () => {
  test.each([
    ['Date', 'date'],
    ['Date32', 'date'],
    ['DateTime', 'timestamp'],
    ['DateTime64(3)', 'timestamp'],
    ['DateTime64(6)', 'timestamptz'],
    ['Decimal(76, 38)', 'numeric'],
    ['Decimal(18, 2)', 'numeric(30,10)'],
    ['JSON', 'json'],
  ])('%s from %s', async (column, declaration) => {
    const type = parseType(declaration);
    const step = storeInClickHouse(column, type);
    const cases = (await postgres.readMany(type, generateValues(type, 120)))
      // Text has no agreed spelling for BC, and this build of ClickHouse misprints exponents of three digits.
      .filter(({ text }) => text && !/ BC$|\\u(?:0000|d800)|e-?\d{3}/.test(text))
      .map((reading) => ({ text: reading.text, said: convert(step, reading).result }))
      .filter(({ said }) => said !== UNKNOWN);
    const table = await newTable(column);
    const inserts = await clickhouse.runAll(
      cases.map(({ text }, n) => `INSERT INTO ${table} VALUES (${n}, ${quote(text.replace(/\+00$/, ''))})`),
    );
    const stored = new Map(await clickhouse.query(`SELECT n, ${readBack(column)} FROM ${table}`));
    const wrong = cases.filter(({ said }, n) =>
      said === REFUSED ? !inserts[n].error : inserts[n].error || !holds(column, said, stored.get(n)),
    );
    expect(wrong.slice(0, 8)).toEqual([]);
    expect(cases.length).toBeGreaterThan(30);
  });
});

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
    await clickhouse.query(`INSERT INTO ${table} SELECT 1, ${elementOf(column) ? '[]' : 'NULL'}`);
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

  test('dates in an array wrap around', async () => {
    const days = ['1965-03-01', '1900-01-01', '2024-03-05', '2149-06-07', '2299-12-31'];
    const { snapshot } = await ask.value('clickhouse', 'date[]', `{${days}}`);
    const stored = await throughAvro('Array(Date)', `[${days.map((day) => `toDate32('${day}')`)}]`);
    expect(stored.map((hex) => Buffer.from(hex, 'hex').toString())).toEqual(JSON.parse(snapshot.value));
  });

  test('timestamps in an array read as clamped', async () => {
    const times = [
      '1850-06-15 05:30:45',
      '1899-12-31 23:59:59.250',
      '0001-01-01 00:00:00',
      '2300-01-01 04:05:06.500',
      '9999-12-31 23:59:59',
    ];
    const { snapshot } = await ask.value('clickhouse', 'timestamp[]', `{"${times.join('","')}"}`);
    const micros = times
      .map((time) => Date.parse(`${time.replace(' ', 'T')}Z`))
      .map((ms) => `fromUnixTimestamp64Micro(toInt64(${ms}000), 'UTC')`);
    expect(holds(snapshot.type, snapshot.value, await throughAvro(snapshot.type, `[${micros}]`))).toBe(true);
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
