import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sqlString } from '../../lib/sources/postgres/quote';
import { openClickHouse } from '../support/clickhouse';
import { openOracle } from '../support/postgres';
import { ARROW_TYPES, arrow, arrowValue, typeOn } from './ask';

// Each engine takes the types that we name, and holds the values that we say arrive.

const columnsOn = (to) => [...new Set(ARROW_TYPES.flatMap((type) => typeOn('arrow', to, type).source.type ?? []))];

const SCALARS = ARROW_TYPES.filter((type) => !/List|Struct|Map|Union/.test(type));

/** The examples of every scalar that arrive in a column of a type other than text. */
function arrivals(to) {
  return SCALARS.flatMap((type) =>
    arrow
      .examples(arrow.parseType(type))
      .map(({ text }) => arrowValue(type, text, to).source)
      .filter(
        ({ value, type: column }) => typeof value === 'string' && !/^(?:text|varchar|Nullable\(String)/.test(column),
      ),
  );
}

/** Leaves out what only spelling can change: zeros that end a fraction, and the marks of ISO. */
function spelled(text, type) {
  if (/float|real|double/i.test(type)) return Math.fround(Number(text.replace(/^(-?)inf$/, '$1Infinity')));
  return text.replace(/(?<=\d)T(?=\d)|Z$/g, (mark) => (mark === 'T' ? ' ' : '')).replace(/\.0+$|(\.\d*[1-9])0+$/, '$1');
}

const FAR_DAYS = [
  -2_440_589, -2_440_588, 106_751_991, 106_751_992, 2_145_042_905, 2_145_042_906, -106_751_991, -106_751_993,
];
const refuses = (to) => FAR_DAYS.map((day) => arrowValue('Date32', String(day), to).source.refused === true);

describe('PostgreSQL', () => {
  let db;
  beforeAll(async () => {
    db = await openOracle();
  });
  afterAll(() => db.close());

  const attempt = (sql) =>
    db.query(sql).then(
      () => false,
      () => true,
    );

  test('takes every type', async () => {
    const columns = columnsOn('postgres').map((type, index) => `c${index} ${type}`);
    await db.exec(`CREATE TABLE t (${columns})`);
    expect((await db.query('SELECT * FROM t')).fields).toHaveLength(columns.length);
  });

  test('holds what arrives', async () => {
    for (const { type, value } of arrivals('postgres')) {
      const sent = type === 'bytea' ? `\\x${value.slice(2)}` : value;
      const { rows } = await db.query(`SELECT concat(${sqlString(sent)}::${type}) AS held`);
      const held = { boolean: String(rows[0].held === 't'), bytea: `0x${rows[0].held.slice(2).toUpperCase()}` }[type];
      expect(spelled(held ?? rows[0].held, type), type).toBe(spelled(value, type));
    }
  });

  test('refuses the days that we say it does', async () => {
    const failed = [];
    for (const day of FAR_DAYS) failed.push(await attempt(`SELECT (date '1970-01-01' + ${day})::text`));
    expect(refuses('postgres')).toEqual(failed);
  });

  test.each([
    ['MAC', '08:00:2b:01:02:03:04:05'],
    ['JSON', '{"a\\u0000":1}'],
  ])('refuses the %s %s', async (type, value) => {
    const { source } = arrowValue(type, value, 'postgres');
    expect([source.refused, await attempt(`SELECT ${sqlString(value)}::${source.type}`)]).toEqual([true, true]);
  });
});

describe('DuckDB', () => {
  let connection;
  beforeAll(async () => {
    connection = await (await DuckDBInstance.create()).connect();
  });
  afterAll(() => connection.closeSync());

  const one = async (sql) => (await connection.runAndReadAll(sql)).getRows()[0][0];

  test('takes every type', async () => {
    for (const type of columnsOn('duckdb')) expect(await one(`SELECT NULL::${type}`)).toBeNull();
  });

  test('holds what arrives', async () => {
    for (const { type, value } of arrivals('duckdb')) {
      const sql = type === 'blob' ? `'0x' || hex(unhex('${value.slice(2)}'))` : `'${value}'::${type}::varchar`;
      expect(spelled(await one(`SELECT ${sql}`), type), type).toBe(spelled(value, type));
    }
  });

  test('refuses the days that we say it does', async () => {
    const failed = [];
    for (const day of FAR_DAYS)
      failed.push(await one(`SELECT TRY_CAST(date '1970-01-01' + ${day} AS timestamp) IS NULL`));
    expect(refuses('duckdb')).toEqual(failed);
  });
});

describe('ClickHouse', () => {
  let clickhouse;
  beforeAll(async () => {
    clickhouse = await openClickHouse();
  });
  afterAll(() => clickhouse.close());

  const create = (type, name) => `CREATE TABLE ${name} (c ${type}) ENGINE = Memory`;

  test('takes every type', async () => {
    const types = columnsOn('clickhouse');
    const results = await clickhouse.runAll(types.map((type, index) => create(type, `t${index}`)));
    expect(results.flatMap(({ error }, index) => (error ? `${types[index]}: ${error}` : []))).toEqual([]);
  });

  test('holds what arrives', async () => {
    const cases = arrivals('clickhouse');
    const select = ({ type, value }) => {
      if (type.includes('FixedString'))
        return `SELECT '0x' || hex(CAST(unhex('${value.slice(2)}'), ${sqlString(type)}))`;
      if (!type.includes('DateTime')) return `SELECT toString(CAST('${value}', ${sqlString(type)}))`;
      return `SELECT toString(CAST(toDateTime64('${value.replace('Z', '')}', ${/\(9/.test(type) ? 9 : 6}, 'UTC'), ${sqlString(type)}), 'UTC')`;
    };
    const results = await clickhouse.runAll(cases.map(select));
    expect(results.map(({ rows, error }, index) => error ?? spelled(rows[0][0], cases[index].type))).toEqual(
      cases.map(({ type, value }) => spelled(value, type)),
    );
  });

  test.each([
    ['Timestamp(ms, +05:30)', "DateTime64(3, '+05:30')"],
    ['FixedSizeBinary(257)', 'FixedString(257)'],
    ['Decimal128(3,5)', 'Decimal(3, 5)'],
  ])('has no column for %s', async (type, column) => {
    const [{ error }] = await clickhouse.runAll([create(column, 'refused')]);
    expect([typeOn('arrow', 'clickhouse', type).verdict, error]).toEqual(['fails', expect.stringContaining('Code:')]);
  });

  test.each([
    ['List(Int32)', '[]'],
    ['Struct(a: Int8, b: List(Int8))', '{"a":null,"b":[]}'],
  ])('makes of a NULL %s what we say', async (type, expected) => {
    const { source } = arrowValue(type, 'null', 'clickhouse');
    const [[held]] = await clickhouse.query(`SELECT toJSONString(defaultValueOfTypeName(${sqlString(source.type)}))`);
    expect([source.value, held]).toEqual([expected, expected]);
  });
});
