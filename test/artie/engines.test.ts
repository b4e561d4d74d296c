import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { variantsOf } from '../../lib/answers/plans';
import { allSettings } from '../../lib/answers/routes';
import { sameNumber } from '../../lib/model/text/decimal';
import { parseJson, printJson, sortedMembers } from '../../lib/model/text/json';
import { formatType } from '../../lib/sources/postgres/format-type';
import { sqlString } from '../../lib/sources/postgres/quote';
import { sampleOf } from '../../lib/sources/postgres/samples';
import { openPostgres } from '../../lib/sources/postgres/values';
import { artie } from '../../lib/tools/artie';
import { hasOwnJsonForm } from '../../lib/tools/artie/values/arrays';
import { toJson } from '../../lib/tools/artie/values/to-json';
import { openClickHouse } from '../support/clickhouse';
import { openOracle } from '../support/postgres';
import { generateValues, TEST_TYPES } from '../support/values';
import { askValue, route, typeNamed } from './ask';

const columnTypes = (to) =>
  [...new Set(TEST_TYPES.map((type) => variantsOf(route(to), type)[0].plan.type))].filter(Boolean);
const FEATURE = '{"type":"Feature","geometry":{"type":"Point","coordinates":[1.5,2]}}';

/** Our answer for the source value against what the engine makes of what Artie sends. `store` throws on a refusal. */
function holdsTo(to, store, cases) {
  test.each(cases)('%s %s', async (type, text, sent = text) => {
    const answer = askValue(type, text, to);
    const stored = await store(answer.type, sent).catch(() => undefined);
    const numeric = /^-?[\d.]+$/.test(stored) && typeof answer.value === 'string' && sameNumber(stored, answer.value);
    expect(numeric ? stored : answer.value?.replace(/(?<=\d)T/, ' ')).toBe(stored);
  });
}

describe('Postgres', () => {
  let db;
  beforeAll(async () => {
    db = await openOracle();
  });
  afterAll(() => db.close());
  const one = async (sql, values) => Object.values((await db.query(sql, values)).rows[0])[0];

  test('takes every column type', async () => {
    const types = columnTypes('postgres');
    await db.exec(`CREATE TABLE every (${types.map((type, at) => `c${at} ${type}`)})`);
    expect(await one("SELECT count(*)::int FROM information_schema.columns WHERE table_name = 'every'")).toBe(
      types.length,
    );
  });

  holdsTo('postgres', (type, sent) => one(`SELECT $1::text::${type}::text`, [sent]), [
    ['json', '{"bb": 1e2, "c": 1.50}', '{"bb":1e2,"c":1.50}'],
    ['json', '{"a": "\\u0000"}'],
    ['hstore', '"bb"=>"1", "c"=>"<"', '{"bb":"1","c":"\\u003c"}'],
    ['point', '(1.5,2)', FEATURE],
    ['numeric(3,5)', '0.00123'],
    ['money', '$1,234.50', '1234.50'],
    ['time', '12:34:56.789123', '12:34:56.789'],
    ['timestamp', '0001-01-01 00:00:00.000001'],
  ]);

  test('prints arrays as JSON the way that we say Reader gets them', async () => {
    const postgres = await openPostgres();
    const compact = (json) => printJson(parseJson(json), { members: sortedMembers });
    for (const type of TEST_TYPES.filter((each) => each.kind === 'array' && !hasOwnJsonForm(each))) {
      const read = await postgres.readMany(type, [sampleOf(type), ...generateValues(type, 15)]);
      const texts = read.flatMap(({ text }) => text ?? []);
      const sql = `SELECT array_to_json(v::${formatType(type)})::text AS json FROM json_array_elements_text($1) AS v`;
      const { rows } = await db.query(sql, [texts]);
      expect(
        texts.map((text) => compact(toJson(type, text))),
        formatType(type),
      ).toEqual(rows.map(({ json }) => compact(json)));
    }
    await postgres.close();
  });

  test.each([
    'LINESTRING(1 2, 3.5 4)',
    'MULTIPOINT(1 2, 3 4)',
    'GEOMETRYCOLLECTION(POINT(1 2), MULTIPOLYGON(((0 0, 0 1, 1 1, 0 0))))',
  ])('writes the same GeoJSON for %s', async (wkt) => {
    const { value } = askValue('geometry', await one('SELECT $1::text::geometry::text', [wkt]), 'bigquery');
    expect(JSON.parse(value).geometry).toEqual(JSON.parse(await one('SELECT ST_AsGeoJSON($1::text::geometry)', [wkt])));
  });
});

describe('DuckDB, for MotherDuck', () => {
  let connection;
  beforeAll(async () => {
    connection = await (await DuckDBInstance.create(':memory:')).connect();
  });
  afterAll(() => connection.closeSync());
  const one = async (sql) => (await connection.runAndReadAll(sql)).getRowsJson()[0][0];

  test('takes every column type', async () => {
    for (const type of columnTypes('motherduck')) expect(await one(`SELECT NULL::${type}`), type).toBeNull();
  });

  holdsTo('motherduck', (type, sent) => one(`SELECT ${sqlString(sent)}::${type}::text`), [
    ['numeric', '1.2345'],
    ['numeric', '-1.2345'],
    ['numeric', '999999999999999.999'],
    ['numeric', '999999999999999.9995'],
    ['numeric', '1000000000000000'],
    ['numeric(38,10)', '1234567890123456789012345678.0123456789'],
    ['money', '$1,000,000,000,000,000.00', '1000000000000000.00'],
    ['bigint', '-9223372036854775808'],
    ['jsonb', '{"b": 1, "aa": 1.50}', '{"aa":1.50,"b":1}'],
    ['timestamp', '9999-12-31 23:59:59.999999'],
  ]);
});

describe('ClickHouse', () => {
  let clickhouse;
  beforeAll(async () => {
    clickhouse = await openClickHouse();
  });
  afterAll(() => clickhouse.close());
  let tables = 0;
  const create = (columns, engine = 'ENGINE = Memory') => `CREATE TABLE t${++tables} (${columns}) ${engine}`;

  test('takes every column type, but not Artie’s STRING', async () => {
    const types = [...columnTypes('clickhouse'), 'STRING'];
    const results = await clickhouse.runAll(types.map((type) => create(`c ${type}`)));
    expect(types.filter((_, at) => results[at].error)).toEqual(['STRING']);
  });

  test.each([
    ['replication', ['id']],
    ['replication', []],
    ['history', ['id']],
  ])('creates the table of mode %s with the key %j', async (mode, primaryKey) => {
    const columns = [{ name: 'id', type: typeNamed('int'), notNull: true }];
    const table = {
      schema: 'public',
      name: 't',
      columns,
      primaryKey,
      replicaIdentity: { kind: 'default' },
      uniqueKeys: [],
    };
    const settings = allSettings(route('clickhouse', { mode }));
    const { definition } = artie.table({
      table,
      whole: table,
      partitions: [],
      types: ['Int64'],
      to: 'clickhouse',
      settings,
    });
    const sql = create(
      definition.columns.map(({ name, type }) => `${name} ${type}`),
      definition.clauses.join(' '),
    );
    expect(await clickhouse.query(sql)).toEqual([]);
  });

  const store = async (type, sent) => {
    await clickhouse.query(create(`c ${type}`));
    await clickhouse.query(`INSERT INTO t${tables} VALUES (${sent === null ? 'NULL' : sqlString(sent)})`);
    return (await clickhouse.query(`SELECT ${type === 'JSON' ? 'toJSONString' : 'toString'}(c) FROM t${tables}`))[0][0];
  };
  holdsTo('clickhouse', store, [
    ['integer', null],
    ['text', null],
    ['date', null],
    ['jsonb', null, '{}'],
    ['float8', 'NaN', null],
    ['timestamp', '12024-03-01 00:00:00', null],
    ['timestamp', '2024-03-05 14:07:09.123456'],
    ['date', '1965-03-01'],
    ['date', '9999-12-31'],
    ['numeric(76,2)', `${'9'.repeat(74)}.25`],
    ['jsonb', '{"a": null, "b": 1}'],
    ['jsonb', '[1, 2]'],
    ['hstore', '"b"=>"1", "aa"=>"x"', '{"aa":"x","b":"1"}'],
    ['point', '(1.5,2)', FEATURE],
  ]);
});
