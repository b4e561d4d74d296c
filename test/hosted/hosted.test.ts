import { beforeAll, describe, expect, test } from 'vitest';
import { listRoutes, makeRoute } from '../../lib/answers/routes';
import { answerColumn, answerType, leadingFindings } from '../../lib/answers/type-answer';
import { answerValue } from '../../lib/answers/value-answer';
import { destinationDdl, reviewCatalog } from '../../lib/review';
import { loadParser, readSchema } from '../../lib/sources/postgres/ddl';
import { parseSourceType } from '../../lib/sources/registry';

// Expected values are those that the vendors' docs state.

const typeOf = (name) => parseSourceType('postgres', name);
const arrived = (route, type, text) => answerValue(makeRoute(route), typeOf(type), { text }).answers[0];
const column = (route, type) => answerType(makeRoute(route), typeOf(type)).answers[0];
const catalogOf = (text) => readSchema([{ name: 'schema.sql', text }]).catalog;
const causes = (route, text) => reviewCatalog(catalogOf(text), makeRoute(route)).causes.map(({ id }) => id);

beforeAll(() => loadParser());

describe('AWS DMS', () => {
  const dms = { tool: 'dms' };

  test.each(['redshift', 'parquet'])('a numeric without a precision keeps six decimals in %s', (to) => {
    expect(arrived({ ...dms, to }, 'numeric', '0.611111104488373')).toMatchObject({
      value: '0.611111',
      verdict: 'lossy',
    });
    expect(column({ ...dms, to }, 'numeric')).toMatchObject({
      type: expect.stringContaining('(28,6)'),
      verdict: 'lossy',
    });
  });

  test.each([
    ['text', 'a'.repeat(40_000)],
    ['jsonb', `"${'a'.repeat(40_000)}"`],
    ['text[]', `{${'a'.repeat(40_000)}}`],
  ])('a long %s is cut at 32 kB, unless the settings say otherwise', (type, text) => {
    expect(arrived(dms, type, text)).toMatchObject({ value: text.slice(0, 32_768), verdict: 'lossy' });
    expect(arrived({ ...dms, settings: { FailTasksOnLobTruncation: 'true' } }, type, text).refused).toBe(true);
    expect(arrived({ ...dms, to: 'parquet', settings: { LobMaxSize: '1024' } }, type, text).verdict).not.toBe('lossy');
  });

  test('bytea is measured in bytes, not in hex digits', () => {
    const parquet = { ...dms, to: 'parquet' };
    expect(arrived(parquet, 'bytea', `\\x${'00'.repeat(20_000)}`).verdict).toBe('exact');
    expect(arrived(parquet, 'bytea', `\\x${'00'.repeat(40_000)}`).verdict).toBe('lossy');
  });

  test('a boolean and an interval become words', () => {
    expect(arrived(dms, 'boolean', 't').value).toBe('true');
    expect(column({ ...dms, settings: { MapBooleanAsBoolean: 'true' } }, 'boolean').verdict).toBe('exact');
    expect(arrived(dms, 'interval', '1 year 2 mons 3 days 04:05:06').value).toBe(
      '1 YEAR, 2 MONTHS, 3 DAYS, 4 HOURS, 5 MINUTES, 6 SECONDS',
    );
  });

  test.each([
    ['double precision', 'NaN'],
    ['date', 'infinity'],
    ['timestamp', '12024-03-01 00:00:00'],
    ['numeric', '1'.repeat(23)],
    ['daterange', '[2024-01-01,2024-02-01)'],
    ['varchar', 'a'.repeat(8001)],
  ])('what the docs leave open for %s is unknown', (type, text) => {
    expect(arrived(dms, type, text).verdict).toBe('unknown');
  });

  test('tables need a key that is not a large object', () => {
    expect(causes(dms, 'CREATE TABLE t (tags text[])')).toEqual(
      expect.arrayContaining(['dms.no-key', 'dms.array-without-key', 'dms.lob-without-key']),
    );
    expect(causes(dms, 'CREATE TABLE t (n int); ALTER TABLE t REPLICA IDENTITY FULL')).not.toContain('dms.no-key');
    expect(causes(dms, 'CREATE TABLE t (id text PRIMARY KEY)')).toContain('dms.lob-as-key');
  });
});

describe('Datastream', () => {
  const datastream = { tool: 'datastream' };

  test.each([
    ['date', 'infinity', '9999-12-31'],
    ['date', '-infinity', '0001-01-01'],
    ['date', '0044-03-15 BC', '0001-01-01'],
    ['timestamptz', 'infinity', '9999-12-31T23:59:59.999Z'],
    ['numeric(10,2)', 'NaN', null],
    ['point', '(1,2)', null],
    ['hstore', '"a"=>"b"', null],
  ])('%s %s is lost', (type, text, value) => {
    expect(arrived(datastream, type, text)).toMatchObject({ value, verdict: 'lossy' });
  });

  test('decimals go by their size, and an array of dates is ignored', () => {
    const types = ['numeric', 'numeric(10,2)', 'numeric(30,25)', 'numeric(100,2)', 'date[]'];
    expect(types.map((type) => column(datastream, type)).map(({ type, verdict }) => [type, verdict])).toEqual([
      ['STRING', 'reshaped'],
      ['NUMERIC', 'exact'],
      ['BIGNUMERIC', 'exact'],
      [null, 'unknown'],
      [null, 'lossy'],
    ]);
  });

  test.each([
    ['CREATE TABLE t (id float8 PRIMARY KEY)', 'datastream.key-type'],
    ['CREATE TABLE t (id int PRIMARY KEY); ALTER TABLE t REPLICA IDENTITY FULL', 'datastream.identity-not-default'],
    [
      `CREATE TABLE t (${Array.from({ length: 17 }, (_, n) => `c${n} int`)}); ALTER TABLE t REPLICA IDENTITY FULL`,
      'datastream.identity-full',
    ],
    ['CREATE TABLE t (n int)', 'datastream.no-key'],
  ])('%s', (ddl, id) => {
    expect(causes(datastream, ddl)).toContain(id);
  });

  test('a single dataset names tables after their schema', () => {
    const route = makeRoute({ ...datastream, settings: { datasets: 'single' } });
    expect([...destinationDdl(catalogOf('CREATE TABLE "a$b" (id int PRIMARY KEY)'), route)].join('')).toContain(
      '`public_a_b`',
    );
  });
});

describe('ClickPipes', () => {
  const route = makeRoute({ tool: 'clickpipes' });

  test('it loses NULL as PeerDB does, and has no column of its own', () => {
    expect(arrived(route, 'integer', null).value).toBe('0');
    expect(arrived({ ...route, settings: { PEERDB_NULLABLE: 'true' } }, 'integer', null).value).toBe(null);
    expect(listRoutes({ to: 'clickhouse' }).map(({ tool }) => tool)).not.toContain('clickpipes');
  });

  test('it neither takes nor advises a setting that the service lacks', () => {
    expect(() => makeRoute({ ...route, settings: { PEERDB_CLICKHOUSE_ENABLE_JSON: 'true' } })).toThrow('Unknown');
    const fixes = ['numeric', 'jsonb', 'bytea', 'integer'].flatMap((type) =>
      leadingFindings(answerColumn(route, typeOf(type), {}).answers).map(({ fix }) => JSON.stringify(fix)),
    );
    expect(fixes.join()).toContain('PEERDB_NULLABLE');
    expect(fixes.join()).not.toMatch(/destination_type|nullable_enabled|ENABLE_JSON|BINARY_FORMAT/);
  });
});

test.each(['fivetran', 'Fivetran', 'estuary'])('asking for %s leads to measuring', (tool) => {
  expect(() => makeRoute({ tool })).toThrow('Measure your own pipeline');
});
