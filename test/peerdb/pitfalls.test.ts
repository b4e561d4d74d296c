import { describe, expect, test } from 'vitest';
import { notesOn } from '../../lib/answers/routes';
import { destinationDdl } from '../../lib/review';
import { at, catalogOf, causeOf, peerdb, reviewOf, whereIs, whole } from '../review/support';
import { asker } from '../support/ask';

// Expected values come from PeerDB's code, and from running its drivers (pgx 5.10 and hamba/avro 2.31) on these inputs.

const ask = await asker('peerdb');
const FAILS = 'refused';
const phases = ({ snapshot, cdc }) => [snapshot, cdc].map(({ refused, value }) => (refused ? FAILS : value));
const NULLABLE = { PEERDB_NULLABLE: 'true' };
const AS_JSON = { PEERDB_CLICKHOUSE_ENABLE_JSON: 'true' };

describe('NULL into ClickHouse', () => {
  test.each([
    ['numeric', { ...NULLABLE, destination_type: 'String' }, null, ''],
    ['numeric', { nullable_enabled: 'true', destination_type: 'Int256' }, null, '0'],
    ['date', { ...NULLABLE, destination_type: 'Date32' }, null, null],
    ['jsonb', AS_JSON, FAILS, FAILS],
    ['json', { ...AS_JSON, ...NULLABLE }, FAILS, FAILS],
    ['bytea', NULLABLE, null, ''],
    ['bytea', { ...NULLABLE, PEERDB_CLICKHOUSE_BINARY_FORMAT: 'hex' }, null, ''],
    ['bytea', { ...NULLABLE, PEERDB_CLICKHOUSE_BINARY_FORMAT: 'base64' }, null, null],
  ])('%s with %o', async (type, set, ...expected) => {
    expect(phases(await ask.value('clickhouse', type, null, { set }))).toEqual(expected);
  });

  test.each([
    [{ ...NULLABLE, destination_type: 'String' }, 'Nullable(String)', 'reshaped'],
    [{ destination_type: 'Nullable(String)' }, 'Nullable(String)', 'unknown'],
    [{ ...NULLABLE, destination_type: 'Nullable(String)' }, 'Nullable(Nullable(String))', 'fails'],
  ])('a numeric with %o is a %s', (set, type, verdict) => {
    expect(ask.type('clickhouse', 'numeric', { set }).snapshot).toMatchObject({ type, verdict });
  });

  test('a converted numeric is not told to become Nullable(String)', async () => {
    const { cdc } = await ask.value('clickhouse', 'numeric', null, { set: { destination_type: 'String' } });
    expect(cdc.findings[0].fix.override).toBeUndefined();
  });
});

test.each([
  ['clickhouse', 'tstzrange', '[2020-01-01,infinity)', '{2020-01-01 00:00:00 +0000 UTC infinity i e true}'],
  ['clickhouse', 'tstzrange', '[2020-01-01,)', '[2020-01-01 00:00:00Z,)'],
  ['snowflake', 'daterange', '(-infinity,)', '{-infinity <nil> e U true}'],
  ['bigquery', 'daterange[]', '{"(-infinity,)"}', '["{-infinity <nil> e U true}"]'],
  [
    'postgres',
    'tsmultirange',
    '{(,2019-01-01 01:02:03.5),[2020-01-01,infinity)}',
    '[{<nil> 2019-01-01 01:02:03.5 +0000 UTC U e true} {2020-01-01 00:00:00 +0000 UTC infinity i e true}]',
  ],
  ['postgres', 'jsonb[]', '{"\\"abc\\""}', FAILS],
  ['postgres', 'json[]', '{"\\"12\\""}', '[12]'],
  ['clickhouse', 'jsonb[]', '{"\\"12\\""}', '["12"]'],
  ['bigquery', 'geometry', 'POLYGON((0 50,80 50,80 51,40 51,0 51,0 50))', FAILS],
  ['bigquery', 'geography', 'MULTIPOLYGON(((0 50,80 50,80 51,40 51,0 51,0 50)))', FAILS],
  ['bigquery', 'geometry', 'POLYGON((0 50,80 50,80 51,0 51,0 50))', 'POLYGON ((0 50, 80 50, 80 51, 0 51, 0 50))'],
  ['snowflake', 'geography', 'POINT(0.1234567890123456 2)', 'SRID=4326;POINT (0.12345678901235 2)'],
  ['snowflake', 'geometry', 'POINT(1 0.1234567890123456)', 'POINT (1 0.12345678901235)'],
])('%s: %s %s in both phases', async (to, type, typed, expected) => {
  expect(phases(await ask.value(to, type, typed))).toEqual([expected, expected]);
});

test('a timetz stops only the snapshot into Postgres, and not under the type system PG', async () => {
  const arrives = async (set) => phases(await ask.value('postgres', 'timetz', '09:00:00+00', { set }));
  expect(await arrives({})).toEqual([FAILS, '09:00:00+00']);
  expect(await arrives({ system: 'PG' })).toEqual(['09:00:00+00', '09:00:00+00']);
});

test('a numeric(50,10) into Snowflake states the limit and the one outcome', () => {
  const [{ title, message, fix }] = ask.type('snowflake', 'numeric(50,10)').snapshot.findings;
  expect(message).toMatch(/more than 28 digits before the point.* arrive as NULL\. .*Snowflake has at most 38 digits/);
  expect(`${title} ${fix.text}`).not.toMatch(/0 or NULL|at most 20/);
});

describe('tables', () => {
  const found = (id, sql, route, choices) => whereIs(reviewOf(sql, route, choices), `peerdb.${id}`);

  test.each([
    ['snowflake', 2],
    ['bigquery', 2],
    ['clickhouse', 0],
  ])('names that Avro refuses, into %s', (to, columns) => {
    const sql = 'CREATE TABLE "my-t" (id int PRIMARY KEY, "unit cost" int, "1st" int, "_Fine" int)';
    expect(found('avro-name', sql, peerdb(to))).toHaveLength(columns);
    expect(found('avro-table-name', sql, peerdb(to))).toHaveLength(columns / 2);
  });

  test('a key that needs quotes, into Postgres', () => {
    const sql = 'CREATE TABLE "Trips" ("Id" int PRIMARY KEY); CREATE TABLE "Plain" (id int PRIMARY KEY, "Name" text)';
    expect(found('unquoted-key', sql, peerdb('postgres'))).toEqual([expect.stringContaining('Id')]);
    expect(found('unquoted-key', sql, peerdb('postgres'), { snapshotOnly: true })).toEqual([]);
  });

  test.each([
    [4, '', 1],
    [3, '', 0],
    [4, 'ALTER TABLE t REPLICA IDENTITY FULL', 0],
  ])('the MERGE of 60 columns, %i of them jsonb %s', (large, more, tables) => {
    const columns = Array.from({ length: 59 }, (_, n) => `c${n} ${n < large ? 'jsonb' : 'int'}`);
    expect(
      found('merge-targets', `CREATE TABLE t (id int PRIMARY KEY, ${columns}); ${more}`, peerdb('postgres')),
    ).toHaveLength(tables);
  });

  test.each([
    ['FOR TABLE p', 1],
    ['FOR TABLES IN SCHEMA public', 1],
    ['FOR TABLE p WITH (publish_via_partition_root = true)', 0],
    ['FOR ALL TABLES', 0],
  ])('a partitioned table in a publication %s', (clause, tables) => {
    const sql = `CREATE TABLE p (id int PRIMARY KEY) PARTITION BY RANGE (id); CREATE PUBLICATION pub ${clause}`;
    expect(found('publication-partitions', sql)).toHaveLength(tables);
  });

  test('an update of the key leaves the old row, unless the setting is on', () => {
    const sql = 'CREATE TABLE users (email text PRIMARY KEY); CREATE TABLE events (id bigint PRIMARY KEY)';
    const cured = peerdb('clickhouse', { PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE: 'true' });
    const noted = (route) => notesOn(route).some(({ id }) => id === 'peerdb.key-updates');
    expect([found('key-update', sql), noted(peerdb())]).toEqual([['users'], true]);
    expect([found('key-update', sql, cured), noted(cured)]).toEqual([[], false]);
  });

  describe('a custom sorting key', () => {
    const TABLE = 'CREATE TABLE t (id int PRIMARY KEY, day date NOT NULL);';
    const sortedBy = (...columns) => ({
      overrides: columns.map((column, n) => ({
        ...at('t', column),
        settings: { ordering: String(n + 1) },
      })),
    });

    test('goes into the DDL', () => {
      expect(whole(destinationDdl(catalogOf(TABLE), peerdb(), sortedBy('day', 'id')))).toContain(
        'ORDER BY (`day`, `id`)',
      );
    });

    test('lets deleted rows survive unless the replica identity covers it', () => {
      const review = (more) => reviewOf(TABLE + more, peerdb(), sortedBy('day', 'id'));
      expect(causeOf(review(''), 'peerdb.sorting-key-deletes')).toMatchObject({ verdict: 'lossy' });
      expect(causeOf(review('ALTER TABLE t REPLICA IDENTITY FULL'), 'peerdb.sorting-key-deletes')).toBeUndefined();
    });

    test('merges rows unless it includes the key', () => {
      expect(found('sorting-key-not-unique', TABLE, peerdb(), sortedBy('day'))).toEqual(['t']);
      expect(found('sorting-key-not-unique', TABLE, peerdb(), sortedBy('day', 'id'))).toEqual([]);
    });
  });
});

// GEOS 3.14.1's `geosop isValid` fails on the shapes that stop the load here, and passes the others.
describe('only a curve with points stops the load', () => {
  test.each([
    ['MULTISURFACE EMPTY', 'MULTISURFACE EMPTY'],
    ['GEOMETRYCOLLECTION(POINT(1 1),CIRCULARSTRING EMPTY)', 'GEOMETRYCOLLECTION (POINT (1 1), CIRCULARSTRING EMPTY)'],
    ['GEOMETRYCOLLECTION(POINT(1 1),MULTICURVE((0 0,1 1)))', FAILS],
  ])('%s', async (typed, expected) => {
    expect(phases(await ask.value('postgres', 'geometry', typed))).toEqual([expected, expected]);
  });

  test('an invalid polygon beside an empty curve, which GEOS calls invalid, does not pass', async () => {
    const typed = 'GEOMETRYCOLLECTION(POLYGON((0 0,2 2,2 0,0 2,0 0)),CIRCULARSTRING EMPTY)';
    expect((await ask.value('postgres', 'geometry', typed)).cdc.verdict).toBe('unknown');
  });

  test.each(['CircularString', 'CompoundCurveZ', 'CurvePolygon', 'MultiCurve', 'MultiSurface'])(
    'a column of %s',
    (shape) => {
      expect(ask.type('postgres', `geometry(${shape})`).cdc.verdict).toBe('fails');
    },
  );
});
