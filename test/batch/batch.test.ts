import { beforeAll, describe, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { answerValue } from '../../lib/answers/value-answer';
import { destinationDdl, reviewCatalog } from '../../lib/review';
import { loadParser, readSchema } from '../../lib/sources/postgres/ddl';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { DECLARED } from '../support/values';

// The recordings cover the probe. These values are outside it, and what is expected of them is what the real tools did.

const arrived = (route, type, text) => answerValue(makeRoute(route), parseType(type, DECLARED), { text }).answers[0];
const catalogOf = (text) => readSchema([{ name: 'schema.sql', text }]).catalog;
const causes = (route, text) => reviewCatalog(catalogOf(text), makeRoute(route)).causes.map(({ id }) => id);

beforeAll(() => loadParser());

describe('dlt', () => {
  const dlt = { tool: 'dlt', to: 'duckdb' };

  test.each([
    ['date', '-infinity', '0001-01-01'],
    ['timetz', '24:00:00+00', '00:00:00'],
    ['numeric', '12345678901234567890.1234567890123456789012', '12345678901234568227.576610816'],
    ['numeric', '12345678901234567890.123456789012345678', '12345678901234567890.123456789'],
    ['numeric(30,25)', '0.0000001234567890123456789', '0.0000001234567890123457024'],
    ['numeric[]', '{0.0000001,0.00000000,0.000001}', '["1E-7","0E-8","0.000001"]'],
    ['float8[]', '{1e+22,1e+15,1.5e-07,1e-05}', '[1e+22,1000000000000000.0,1.5e-7,0.00001]'],
    ['time[]', '{14:07:09.12}', '["14:07:09.120000"]'],
    ['time[]', '{23:20:41.09499}', '["23:20:41.94990"]'],
    ['citext[]', '{Ab}', '["{","A","b","}"]'],
    ['xml[]', '{<a/>}', '{<a/>}'],
    [
      'json',
      '{"a":18446744073709551615,"c":1e999,"d":1E5,"f":-0}',
      '{"a":18446744073709551615,"c":null,"d":100000.0,"f":0}',
    ],
    ['json', '{"a": 39946944806279897704639987298160, "a": 1}', '{"a":1}'],
    ['jsonb[]', String.raw`{"[[], \"a😀\"]"}`, '[[[],["a","😀"]]]'],
    ['json', '"123"', '123'],
    ['json', '12', null],
  ])('%s %s arrives as %s', (type, text, value) => expect(arrived(dlt, type, text).value).toBe(value));

  test.each([
    ['duckdb', 'numeric(3,5)', '0.00123'],
    ['duckdb', 'timetz[]', '{12:00:00.5+03}'],
    ['duckdb', 'bit(3)[]', '{101}'],
    ['snowflake', 'timetz', '01:02:03+03'],
  ])('into %s, %s stops the load', (to, type, text) => expect(arrived({ ...dlt, to }, type, text).refused).toBe(true));

  test.each([
    ['bytea', '\\x', true],
    ['jsonb', '5', true],
    ['jsonb', '"abc"', true],
    ['jsonb', '"{\\"a\\":1}"', false],
  ])('in a NOT NULL %s column, %s stops the load: %s', (type, text, stops) => {
    const { answers } = answerValue(makeRoute(dlt), parseType(type, DECLARED), { text }, { notNull: true });
    expect(answers[0].refused ?? false).toBe(stops);
  });

  test('a domain loses its base type’s precision', () => {
    expect(arrived(dlt, 'price', '1.50').type).toBe('DECIMAL(38,9)');
  });

  test('names become snake case, and columns that then collide are lost', () => {
    const catalog = catalogOf('CREATE TABLE "Odd Name" ("CamelCase" int, größe int, "1st" int, price$ int);');
    const ddl = [...destinationDdl(catalog, makeRoute(dlt))].join('');
    for (const name of ['odd_name', 'camel_case', 'gr_e', '_1st', 'pricex', '_dlt_id'])
      expect(ddl).toContain(`"${name}"`);
    const found = causes(dlt, 'CREATE TABLE t ("a b" int, a_b int);');
    expect(found).toContain('dlt.names-merge');
    expect(found).not.toContain('table.names-collide');
  });

  test('only a merge needs a key', () => {
    const keyless = 'CREATE TABLE t (a int);';
    expect(causes(dlt, keyless)).toEqual([]);
    expect(causes({ ...dlt, settings: { write_disposition: 'merge' } }, keyless)).toEqual(['dlt.no-key']);
  });
});

describe('Sling', () => {
  const sling = { tool: 'sling', to: 'duckdb' };

  test.each([
    ['duckdb', '0.123457', 'lossy'],
    ['parquet', '0.123457', 'lossy'],
    ['postgres', '0.12345678901234567890123456', 'exact'],
  ])('a numeric with 26 decimals arrives in %s as %s', (to, value, verdict) => {
    expect(arrived({ ...sling, to }, 'numeric', '0.12345678901234567890123456')).toMatchObject({ value, verdict });
  });

  test.each([
    ['numeric(38,30)', `1.5${'0'.repeat(29)}`, 'DECIMAL(38,0)', '2'],
    ['numeric(100,2)', '1.55', 'DECIMAL(24,2)', '1.55'],
    ['text', '\\N', 'VARCHAR', null],
    ['bytea', '\\x5c783431', 'BLOB', '0x41'],
  ])('%s %s arrives in a %s as %s', (source, text, type, value) => {
    expect(arrived(sling, source, text)).toMatchObject({ type, value });
  });

  test('column_typing widens every decimal', () => {
    const settings = { 'column_typing.decimal.min_precision': '30', 'column_typing.decimal.min_scale': '12' };
    const types = ['numeric', 'numeric(38,30)', 'numeric(10,2)'].map(
      (type) => arrived({ ...sling, settings }, type, null).type,
    );
    expect(types).toEqual(['DECIMAL(30,12)', 'DECIMAL(38,12)', 'DECIMAL(30,12)']);
  });

  test('a time’s offset loses its seconds', () => {
    expect(arrived({ ...sling, to: 'postgres' }, 'timetz', '12:00:00+00:19:32').value).toBe(
      '"0000-01-01T12:00:00+00:19"',
    );
  });

  test('names that differ in letter case stop the load', () => {
    const found = causes({ ...sling, to: 'postgres' }, 'CREATE TABLE t ("Name" int, name int);');
    expect(found).toContain('sling.names-differ-in-case');
  });
});
