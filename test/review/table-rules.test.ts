import { PGlite } from '@electric-sql/pglite';
import { afterAll, describe, expect, it } from 'vitest';
import { destinationDdl } from '../../lib/review';
import { at, catalogOf, causeOf, peerdb, reviewOf, whereIs, whole } from './support';

const TOAST = 'peerdb.unchanged-toast';
const ids = (review) => review.tables.flatMap(({ findings }) => findings.map(({ id }) => id));
const wide = (n, type) =>
  `CREATE TABLE t (id int PRIMARY KEY, ${Array.from({ length: n - 1 }, (_, i) => `c${i} ${type}`)})`;

describe('unchanged large values', () => {
  const TABLE = 'CREATE TABLE t (id int PRIMARY KEY, body text NOT NULL, j json, b bytea, a int[], code varchar(20));';

  it('are lost in ClickHouse and Elasticsearch, and count in the column’s verdict', () => {
    for (const to of ['clickhouse', 'elasticsearch']) {
      const review = reviewOf(TABLE, peerdb(to));
      expect(whereIs(review, TOAST)).toEqual(['t.body', 't.j', 't.b', 't.a']);
      const { verdict, answers } = review.tables[0].columns[1].answer;
      expect(verdict).toBe('lossy');
      expect(answers.find(({ leads, phase }) => leads && phase !== 'snapshot').findings[0].id).toBe(TOAST);
      expect(
        answers.filter(({ phase }) => phase === 'snapshot').flatMap(({ findings }) => findings.map(({ id }) => id)),
      ).not.toContain(TOAST);
    }
  });

  it.each(['bigquery', 'snowflake', 'postgres'])('are kept in %s', (to) => {
    expect(ids(reviewOf(TABLE, peerdb(to)))).toEqual([]);
  });

  it('raise nothing where a row cannot reach 2 kB', () => {
    expect(ids(reviewOf('CREATE TABLE t (id int PRIMARY KEY, code varchar(100))'))).toEqual([]);
  });
});

describe('the SQL of a fix', () => {
  const db = new PGlite();
  afterAll(() => db.close());

  it.each([
    [TOAST, 'CREATE TABLE t (id int PRIMARY KEY, body text);'],
    [
      TOAST,
      'CREATE TABLE t (id int PRIMARY KEY, body text) PARTITION BY HASH (id); CREATE TABLE p PARTITION OF t FOR VALUES WITH (MODULUS 1, REMAINDER 0);',
    ],
    ['peerdb.no-key', 'CREATE TABLE t (note text);'],
    ['peerdb.no-key', 'CREATE TABLE "a b" (id text, code int NOT NULL UNIQUE);'],
    ['peerdb.no-key', 'CREATE TABLE t (id int, day date) PARTITION BY RANGE (day);'],
    ['peerdb.identity-nothing', 'CREATE TABLE t (id int PRIMARY KEY); ALTER TABLE t REPLICA IDENTITY NOTHING;'],
    ['peerdb.every-column-key', 'CREATE TABLE t (n int); ALTER TABLE t REPLICA IDENTITY FULL;'],
    ['table.unlogged', 'CREATE UNLOGGED TABLE t (id int PRIMARY KEY);'],
  ])('runs in Postgres and cures %s in %s', async (id, ddl) => {
    const { statements } = causeOf(reviewOf(ddl), id);
    expect(statements).toEqual([...new Set(statements)]);
    const cured = ddl + statements.join('\n');
    await db.exec(`BEGIN; ${cured} ROLLBACK;`);
    expect(causeOf(reviewOf(cured), id)).toBeUndefined();
  });
});

describe('keys', () => {
  const KEYLESS = 'CREATE TABLE t (note int NOT NULL);';

  it.each(['clickhouse', 'snowflake', 'bigquery', 'postgres', 'elasticsearch'])('are needed for CDC into %s', (to) => {
    expect(reviewOf(KEYLESS, peerdb(to)).tables[0]).toMatchObject({ refused: true, verdict: 'fails' });
  });

  it('are not needed for a snapshot, except to sort by', () => {
    const snapshot = (...route) => ids(reviewOf(KEYLESS, peerdb(...route), { snapshotOnly: true }));
    expect(snapshot('snowflake')).toEqual([]);
    expect(snapshot('clickhouse')).toEqual(['peerdb.no-sorting-key']);
    expect(snapshot('clickhouse', { engine: 'MergeTree' })).toEqual([]);
  });

  it('come from the replica identity index before the primary key', () => {
    const text = `CREATE TABLE t (id int PRIMARY KEY, a int NOT NULL, b int NOT NULL);
      CREATE UNIQUE INDEX i ON t (b, a); ALTER TABLE t REPLICA IDENTITY USING INDEX i;`;
    expect(whole(destinationDdl(catalogOf(text), peerdb()))).toContain('ORDER BY (`b`, `a`)');
  });

  it('cannot be left out', () => {
    const review = reviewOf('CREATE TABLE t (id int PRIMARY KEY, a int)', peerdb(), { leftOut: [at('t', 'id')] });
    expect(causeOf(review, 'table.key-left-out').verdict).toBe('fails');
  });

  it('can merge rows where their values change', () => {
    const merges = (type) => causeOf(reviewOf(`CREATE TABLE t (id ${type} PRIMARY KEY)`), 'table.key-merges');
    expect(merges('timetz')).toMatchObject({ verdict: 'lossy', reach: 'ordinary' });
    expect(merges('timestamp')).toMatchObject({ reach: 'edge' });
    expect(merges('bigint')).toBeUndefined();
  });
});

describe('names and limits', () => {
  it('has BigQuery refuse one name, and two collide', () => {
    const review = reviewOf('CREATE TABLE t (id int PRIMARY KEY, "price ($)" int, "ID" int)', peerdb('bigquery'));
    expect(whereIs(review, 'table.name-refused')).toEqual(['t.price ($)']);
    expect(whereIs(review, 'table.names-collide')).toEqual(['t.id', 't.ID']);
    expect(review.summary.verdicts.fails).toBe(3);
  });

  it('sees a collision with an added column, and one that upper-casing makes', () => {
    const collisions = (name, to) =>
      whereIs(reviewOf(`CREATE TABLE t (id int PRIMARY KEY, ${name} int)`, peerdb(to)), 'table.names-collide');
    expect(collisions('_peerdb_version', 'clickhouse')).toEqual(['t._peerdb_version']);
    expect(collisions('"ID"', 'snowflake')).toEqual(['t.id', 't.ID']);
    expect(collisions('"Id"', 'snowflake')).toEqual([]);
  });

  it('sees tables of two schemas arrive under one name', () => {
    const review = reviewOf('CREATE TABLE a.b (id int PRIMARY KEY); CREATE TABLE a_b (id int PRIMARY KEY);');
    expect(whereIs(review, 'table.tables-collide').sort()).toEqual(['a.b', 'a_b']);
  });

  it('refuses a dot in a table’s name', () => {
    expect(ids(reviewOf('CREATE TABLE "a.b" (id int PRIMARY KEY)'))).toEqual(['peerdb.dotted-table-name']);
  });

  it('counts fields and key types as the destination does', () => {
    expect(ids(reviewOf(wide(1001, 'int'), peerdb('elasticsearch')))).toEqual(['table.refused']);
    expect(ids(reviewOf(wide(1000, 'int'), peerdb('elasticsearch')))).toEqual([]);
  });

  it('counts the added columns towards the limit', () => {
    const [table] = catalogOf(wide(2, 'int')).tables;
    const columns = Array.from({ length: 9999 }, (_, i) => ({ ...table.columns[1], name: i ? `c${i}` : 'id' }));
    const catalog = { from: 'postgres', types: [], tables: [{ ...table, columns }] };
    expect(whole(destinationDdl(catalog, peerdb('bigquery')))).toContain('has 10,001 columns');
  });
});

it('finds generated columns and unlogged tables under CDC alone', () => {
  const text = 'CREATE UNLOGGED TABLE t (id int PRIMARY KEY, twice int NOT NULL GENERATED ALWAYS AS (id * 2) STORED)';
  expect(ids(reviewOf(text))).toEqual(['peerdb.generated-column', 'table.unlogged']);
  expect(ids(reviewOf(text, peerdb(), { snapshotOnly: true }))).toEqual([]);
});

it.each([
  [
    'clickhouse',
    [
      '`_peerdb_synced_at` DateTime64(9) DEFAULT now64()',
      '`_peerdb_is_deleted` UInt8',
      '`_peerdb_version` UInt64',
      'ENGINE = ReplacingMergeTree(_peerdb_version)',
    ],
  ],
  ['snowflake', ['"USER_ID" ', '"userName" ', '"_PEERDB_IS_DELETED" BOOLEAN DEFAULT FALSE', 'PRIMARY KEY ("USER_ID")']],
  ['bigquery', ['`_PEERDB_SYNCED_AT` TIMESTAMP', 'CLUSTER BY `user_id`']],
  ['postgres', ['PRIMARY KEY (user_id)']],
  ['elasticsearch', ['has no DDL', 'user_id: long']],
])('gives PeerDB’s table in %s its added columns and key', (to, parts) => {
  const sql = whole(destinationDdl(catalogOf('CREATE TABLE t (user_id int PRIMARY KEY, "userName" text)'), peerdb(to)));
  for (const part of parts) expect(sql).toContain(part);
});

it.each([
  ['url text PRIMARY KEY', true],
  ['code varchar(128) PRIMARY KEY', false],
  ['url text, n int, PRIMARY KEY (url, n)', false],
])('the key in %s can be too long for an Elasticsearch _id: %s', (columns, expected) => {
  expect(
    ids(reviewOf(`CREATE TABLE t (${columns});`, peerdb('elasticsearch'))).includes('peerdb.long-document-id'),
  ).toBe(expected);
});
