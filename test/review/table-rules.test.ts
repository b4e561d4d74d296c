import { PGlite } from '@electric-sql/pglite';
import { afterAll, describe, expect, it } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { accept, destinationDdl, placesOf, placesText, withdraw } from '../../lib/review';
import { at, catalogOf, causeOf, peerdb, reviewOf, whereIs, whole } from './support';

const TOAST = 'peerdb.unchanged-toast';
const ids = (review) => review.tables.flatMap(({ findings }) => findings.map(({ id }) => id));
const wide = (n, type) =>
  `CREATE TABLE t (id int PRIMARY KEY, ${Array.from({ length: n - 1 }, (_, i) => `c${i} ${type}`)})`;

describe('unchanged large values', () => {
  const TABLE = 'CREATE TABLE t (id int PRIMARY KEY, body text NOT NULL, j json, b bytea, a int[], code varchar(20));';

  const raised = (text, choices) => placesOf(causeOf(reviewOf(text, peerdb(), choices), TOAST));
  const isOpen = (text, choices) => raised(text, choices)[0].accepted === undefined;

  it.each(['clickhouse', 'elasticsearch'])('are a finding about the table in %s, and change no column', (to) => {
    const review = reviewOf(TABLE, peerdb(to));
    expect(placesOf(causeOf(review, TOAST))).toMatchObject([{ table: 't', atRisk: ['j', 'b', 'a', 'body'] }]);
    expect(placesText(causeOf(review, TOAST))).toBe('1 table');
    expect(review.tables[0].verdict).toBe('lossy');
    expect(review.tables[0].columns[1].answer.verdict).toBe('exact');
  });

  it('list tables with likely columns before tables of text', () => {
    const places = raised(`CREATE TABLE people (id int PRIMARY KEY, first_name text); ${TABLE}`);
    expect(places.map(({ table }) => table)).toEqual(['t', 'people']);
  });

  it.each([
    ['now', () => accept({}, causeOf(reviewOf(TABLE), TOAST), 'small')],
    [
      'by column, as format 1 saved them',
      () => ({ accepted: [{ cause: TOAST, reason: 'small', places: ['body', 'j', 'b', 'a'].map((c) => at('t', c)) }] }),
    ],
  ])('stay accepted for new text, but not for a new jsonb, when accepted %s', (_, accepted) => {
    const choices = accepted();
    expect(isOpen(TABLE, choices)).toBe(false);
    expect(isOpen(`${TABLE} ALTER TABLE t ADD po_ref varchar;`, choices)).toBe(false);
    const [reopened] = raised(`${TABLE} ALTER TABLE t ADD doc jsonb;`, choices);
    expect([reopened.accepted, reopened.atRisk[0]]).toEqual([undefined, 'doc']);
    expect(withdraw(choices, causeOf(reviewOf(TABLE, peerdb(), choices), TOAST)).accepted).toEqual([]);
  });

  it('get REPLICA IDENTITY FULL only where they are not accepted', () => {
    const choices = accept({}, causeOf(reviewOf(TABLE), TOAST), 'small');
    const review = reviewOf(`${TABLE} CREATE TABLE u (id int PRIMARY KEY, s text);`, peerdb(), choices);
    expect(causeOf(review, TOAST).statements).toEqual(['ALTER TABLE public.u REPLICA IDENTITY FULL;']);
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

  const UNIQUE = 'CREATE TABLE u (code int NOT NULL UNIQUE, b text NOT NULL);';
  const CASES = [
    UNIQUE,
    `${UNIQUE} ALTER TABLE u REPLICA IDENTITY NOTHING;`,
    `${UNIQUE} ALTER TABLE u REPLICA IDENTITY FULL;`,
    `${UNIQUE} ALTER TABLE u ADD v varchar(40), REPLICA IDENTITY USING INDEX u_code_key;`,
    'CREATE TABLE u (code int PRIMARY KEY, b text); ALTER TABLE u REPLICA IDENTITY NOTHING;',
    'CREATE TABLE u (code int NOT NULL UNIQUE, b int); ALTER TABLE u REPLICA IDENTITY NOTHING;',
    'CREATE UNLOGGED TABLE u (code int, b text);',
    `CREATE TABLE u (code int NOT NULL UNIQUE, b text) PARTITION BY HASH (code);
     CREATE TABLE p PARTITION OF u FOR VALUES WITH (MODULUS 1, REMAINDER 0); ALTER TABLE p REPLICA IDENTITY NOTHING;`,
  ];

  it.each(['peerdb', 'artie'].flatMap((tool) => CASES.map((ddl) => [tool, ddl])))(
    'works with the other fixes in either order, for %s and %s',
    async (tool, ddl) => {
      const route = makeRoute({ tool, to: 'clickhouse' });
      const fixes = reviewOf(ddl, route).causes.flatMap(({ statements }) => statements);
      for (const order of [fixes, fixes.toReversed()]) {
        const cured = ddl + order.join('\n');
        const results = await db.exec(`BEGIN; ${cured} CREATE PUBLICATION everything FOR ALL TABLES;
          INSERT INTO u (code, b) VALUES (1, '1'); UPDATE u SET b = '2'; DELETE FROM u;
          SELECT relreplident, EXISTS (SELECT FROM pg_index WHERE indrelid = 'u'::regclass AND (indisprimary OR indisreplident)) AS keyed
          FROM pg_class WHERE relname = 'u'; ROLLBACK;`);
        const [{ relreplident, keyed }] = results.at(-2).rows;
        expect([keyed, relreplident === 'f']).toEqual([true, ddl.includes('b text')]);
        expect(ids(reviewOf(cured, route))).toEqual([]);
      }
    },
  );

  it.each([
    ['code int NOT NULL UNIQUE', { sets: 'index-identity', key: ['code'] }],
    ['code int NOT NULL UNIQUE, b text', { sets: 'primary-key', key: ['code'], buildsIndex: true }],
    ['code int UNIQUE', { sets: 'primary-key', key: ['id'], buildsIndex: true, rewritesTable: true }],
  ])('is the cheapest that works for (%s)', (columns, step) => {
    const [{ steps }] = reviewOf(`CREATE TABLE u (${columns})`).tables[0].findings;
    expect(steps).toEqual([
      { ...step, table: { schema: 'public', name: 'u' }, sql: expect.stringContaining('ALTER TABLE public.u') },
    ]);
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

it('a hypertable has a finding of its own under CDC, and its chunks have none', () => {
  const text = 'CREATE TABLE t (id int PRIMARY KEY); CREATE TABLE _timescaledb_internal.c () INHERITS (t);';
  expect(ids(reviewOf(text))).toEqual(['table.hypertable']);
  expect(ids(reviewOf(text, undefined, { snapshotOnly: true }))).toEqual([]);
});
