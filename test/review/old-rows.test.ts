import { describe, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { packPair, unpackPair } from '../../lib/links/changes-state';
import { changesCsv, changesMarkdown, reviewChanges } from '../../lib/review';
import { readSchemaPair } from '../../lib/sources/postgres/ddl';
import { changesAfter, peerdb, sqlFile } from './support';

const SCHEMA = `
CREATE TYPE size AS ENUM ('s', 'm');
CREATE DOMAIN seven AS int DEFAULT 7;
CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL, m int NOT NULL, price numeric(10,2) NOT NULL, at timestamp NOT NULL,
  code varchar(20) NOT NULL, size size NOT NULL);
CREATE TABLE p (id int PRIMARY KEY, n int NOT NULL) PARTITION BY RANGE (id);
CREATE TABLE p1 PARTITION OF p FOR VALUES FROM (0) TO (10);
CREATE TABLE p2 PARTITION OF p FOR VALUES FROM (10) TO (20);
CREATE TABLE parent (id int PRIMARY KEY, n int NOT NULL);
CREATE TABLE child (PRIMARY KEY (id)) INHERITS (parent);`;

/** `@` stands for the start of a statement on the table t. */
const sql = (migration) => migration.replaceAll('@', 'ALTER TABLE t ');
const summary = (migration, route) =>
  changesAfter(SCHEMA, sql(migration), route)
    .map(({ kind, table, column, verdict }) => `${kind} ${table}${column ? `.${column}` : ''} ${verdict}`)
    .sort()
    .join('; ');
const NEW_KEY = '@DROP CONSTRAINT t_pkey, ADD PRIMARY KEY (id, n)';
const route = (tool, to, settings) => makeRoute({ tool, to, settings });

describe.each([
  [
    'PeerDB into ClickHouse',
    peerdb(),
    [
      ['@ADD a boolean DEFAULT true NOT NULL; @ALTER a DROP DEFAULT', 'add t.a exact'],
      ['@ADD a int NOT NULL DEFAULT 5, ALTER n TYPE smallint', 'add t.a lossy; retype t.n exact'],
      ['@ADD a int NOT NULL DEFAULT 5; VACUUM FULL t', 'add t.a lossy'],
      ['@ADD x int; UPDATE t SET x = 1; @ALTER x SET NOT NULL', 'add t.x exact'],
      ['@ADD x int; UPDATE t SET x = 1 WHERE id > 0; @ALTER x SET NOT NULL', 'add t.x exact'],
      ['@ADD x int; UPDATE t SET x = 1; @ALTER x TYPE bigint, ALTER x SET NOT NULL', 'add t.x unknown'],
      ['@DROP n; @ADD n int NOT NULL DEFAULT 7', 'replace t.n lossy'],
      ['@DROP n; @ADD n int NOT NULL DEFAULT 7; UPDATE t SET n = 8', 'replace t.n exact'],
      [
        '@ADD x int; UPDATE t SET x = n * 2; @DROP n; @RENAME x TO n; @ALTER n SET NOT NULL',
        'drop t.x reshaped; replace t.n lossy',
      ],
      ['@ALTER n TYPE int USING n * 100', 'retype t.n lossy'],
      ['@ALTER n TYPE int USING n * 100; UPDATE t SET n = n', 'retype t.n exact'],
      ['@ALTER n TYPE int USING n * 100; UPDATE t SET n = n WHERE id = 1', 'retype t.n lossy'],
      ['UPDATE t SET n = n; @ALTER n TYPE int USING m', 'retype t.n lossy'],
      ['@ALTER id TYPE int USING id + 100; UPDATE t SET n = n', 'retype t.id lossy'],
      ['@ALTER n TYPE int USING n::int', ''],
      ['@ALTER price TYPE numeric(10,0)', 'retype t.price lossy'],
      ['@ALTER price TYPE numeric(10,0); @ALTER price TYPE numeric(10,2)', 'retype t.price lossy'],
      [`@ALTER at TYPE timestamptz USING at AT TIME ZONE 'Europe/Oslo'`, 'retype t.at lossy'],
      [`@ALTER at TYPE timestamptz USING at AT TIME ZONE 'UTC'`, 'retype t.at exact'],
      ['@ALTER at TYPE timestamptz', 'retype t.at unknown'],
      ['@ALTER at TYPE timestamp(0)', 'retype t.at lossy'],
      ['@ALTER code TYPE varchar(5) USING code::varchar(5)', 'retype t.code lossy'],
      ['@ALTER code TYPE varchar(50) USING code::varchar(50)', 'retype t.code exact'],
      ['@RENAME n TO old; @ADD n text NOT NULL DEFAULT 1', 'rename t.old lossy; replace t.n lossy'],
      ['@RENAME n TO k; @ALTER k TYPE bigint', 'rename t.k lossy'],
      ['@RENAME n TO x; @RENAME m TO n; @RENAME x TO m', 'rename t.m lossy; rename t.n lossy'],
      ['@RENAME n TO x; @RENAME x TO n', ''],
      ['@SET UNLOGGED; UPDATE t SET n = 0; @SET LOGGED', 'retype t.n lossy; table t lossy'],
      ['@SET UNLOGGED; DELETE FROM t; @SET LOGGED', 'table t lossy'],
      ['ALTER TABLE p ALTER n TYPE int USING n * 100; UPDATE ONLY p SET n = n', 'retype p.n lossy'],
      // Postgres does not send a large value that an expression hands back as it is.
      ["@ALTER code TYPE varchar(20) USING upper(code); UPDATE t SET code = coalesce(code, '')", 'retype t.code lossy'],
      [
        "@ALTER code TYPE varchar(20) USING upper(code); UPDATE t SET code = CASE n WHEN 1 THEN '' ELSE t.code END",
        'retype t.code lossy',
      ],
      ["@ALTER code TYPE varchar(20) USING upper(code); UPDATE t SET code = code || ''", ''],
      // ClickHouse's dates reach from 1900 to 2299.
      ["@ADD x timestamptz NOT NULL DEFAULT '9999-12-31T23:59:59Z'", 'add t.x lossy'],
      ["@ADD x date NOT NULL DEFAULT 'infinity'", 'add t.x lossy'],
      ["@ADD x timestamp NOT NULL DEFAULT '0001-01-01'", 'add t.x lossy'],
      ["@ADD x timestamp NOT NULL DEFAULT '1950-01-01'", 'add t.x exact'],
      ["@ADD x numeric(5,2) NOT NULL DEFAULT 'NaN'", 'add t.x lossy'],
      ['UPDATE t SET n = 0; DELETE FROM t', ''],
      ['TRUNCATE t', 'truncate t lossy'],
      ['BEGIN; TRUNCATE t; @ALTER n TYPE int USING 0; ROLLBACK', ''],
      ['BEGIN; SAVEPOINT s; TRUNCATE t; ROLLBACK TO s; @ALTER n TYPE int USING 0; COMMIT', 'retype t.n lossy'],
      ['DROP TABLE child; CREATE TABLE child (PRIMARY KEY (id)) INHERITS (parent)', 'replace-table child lossy'],
      [
        'CREATE TABLE u (LIKE t INCLUDING ALL); @RENAME TO old; ALTER TABLE u RENAME TO t',
        'rename-table old reshaped; replace-table t lossy',
      ],
      [`ALTER TYPE size ADD VALUE 'xl'`, 'retype t.size exact'],
      [`ALTER TYPE size RENAME VALUE 's' TO 'small'`, 'retype t.size lossy'],
      ['TRUNCATE p1', 'truncate p lossy'],
      ['DROP TABLE p1', 'partition p lossy'],
      ['CREATE TABLE p3 PARTITION OF p DEFAULT', ''],
      ['CREATE TABLE p3 (LIKE p); ALTER TABLE p ATTACH PARTITION p3 DEFAULT', ''],
      [
        'CREATE TABLE p3 (LIKE p); INSERT INTO p3 SELECT id, n FROM t; ALTER TABLE p ATTACH PARTITION p3 DEFAULT',
        'partition p lossy',
      ],
      ['ALTER TABLE p ALTER n TYPE int USING -n; UPDATE p1 SET n = n', 'retype p.n lossy'],
      [
        'ALTER TABLE parent ALTER n TYPE int USING -n; UPDATE ONLY parent SET n = n',
        'retype child.n lossy; retype parent.n exact',
      ],
      ['TRUNCATE parent', 'truncate child lossy; truncate parent lossy'],
      ['TRUNCATE ONLY parent', 'truncate parent lossy'],
    ],
  ],
  [
    'PeerDB into BigQuery',
    peerdb('bigquery'),
    [
      ['@ADD a boolean DEFAULT true NOT NULL; @ALTER a DROP DEFAULT', 'add t.a lossy'],
      ['@ADD a int; @ALTER a SET DEFAULT 5', 'add t.a exact'],
      ['@ADD a seven', 'add t.a lossy'],
    ],
  ],
  [
    'PeerDB with Postgres’s own types',
    peerdb('postgres', { system: 'PG' }),
    [[`ALTER TYPE size ADD VALUE 'xl'`, 'retype t.size fails']],
  ],
  [
    'Artie into ClickHouse',
    route('artie', 'clickhouse'),
    [
      ['@ADD gift boolean NOT NULL DEFAULT false', 'add t.gift exact'],
      [`@ADD gift boolean NOT NULL DEFAULT 't'`, 'add t.gift lossy'],
      ['@ADD k int NOT NULL DEFAULT 0; @ALTER k SET DEFAULT 3', 'add t.k exact'],
    ],
  ],
  [
    'Artie into Snowflake, which backfills the default that it sees',
    route('artie', 'snowflake'),
    [
      ['@ADD a int NOT NULL DEFAULT 5', 'add t.a exact'],
      ['@ADD a int NOT NULL DEFAULT 5; @ALTER a DROP DEFAULT', 'add t.a lossy'],
      ['@ADD a int NOT NULL DEFAULT 5; @ALTER a SET DEFAULT 6', 'add t.a lossy'],
      ['@ADD a int; @ALTER a SET DEFAULT 5', 'add t.a lossy'],
    ],
  ],
  [
    'CloudQuery into Postgres',
    route('cloudquery', 'postgres'),
    [
      ['@ADD a int DEFAULT 5', 'add t.a exact'],
      ['@ADD a int NOT NULL DEFAULT 5', 'add t.a fails'],
      ['@DROP n', 'drop t.n fails'],
      ['@ALTER n TYPE bigint', 'retype t.n fails'],
      ['@ALTER n TYPE int USING n * 100', 'retype t.n exact'],
      ['TRUNCATE t', 'truncate t exact'],
    ],
  ],
  [
    'Artie into Snowflake, which enforces no key',
    route('artie', 'snowflake'),
    [
      ['TRUNCATE t', 'truncate t lossy'],
      ['@RENAME TO u', 'rename-table u lossy'],
      [NEW_KEY, 'table t reshaped'],
    ],
  ],
  ['Artie into ClickHouse, which merges by its own key', route('artie', 'clickhouse'), [[NEW_KEY, 'table t lossy']]],
  ['Artie into Postgres, which enforces the old key', route('artie', 'postgres'), [[NEW_KEY, 'table t fails']]],
  [
    'CloudQuery with forced migration',
    route('cloudquery', 'postgres', { migrate_mode: 'forced' }),
    [['@ALTER n TYPE bigint', 'retype t.n reshaped']],
  ],
  [
    'CloudQuery into BigQuery',
    route('cloudquery', 'bigquery'),
    [
      ['@ADD a int NOT NULL DEFAULT 5', 'add t.a exact'],
      ['@ALTER n TYPE text', 'retype t.n fails'],
    ],
  ],
])('%s', (_, onRoute, cases) => {
  test.each(cases)('%s', (migration, expected) => {
    expect(summary(migration, onRoute)).toBe(expected);
  });

  test('a link gives the same verdicts', () => {
    const verdicts = (pair) => reviewChanges(pair, onRoute).changes.map(({ verdict, change }) => [verdict, change]);
    for (const [migration] of cases) {
      const pair = { ...readSchemaPair(sqlFile(SCHEMA), sqlFile(sql(migration))), unread: 0 };
      expect(verdicts(unpackPair(JSON.parse(JSON.stringify(packPair(pair)))))).toEqual(verdicts(pair));
    }
  });
});

test.each([
  ['@ADD a boolean DEFAULT true NOT NULL; @ALTER a DROP DEFAULT', 'Old rows show true, as in Postgres.'],
  [`@ADD a int[] NOT NULL DEFAULT '{}'`, 'Old rows show an empty array, as in Postgres.'],
  ['@ADD p int; @ALTER p SET DEFAULT 5', 'Old rows show 0, where Postgres has NULL.'],
  ['@ADD x int; UPDATE t SET x = 1; @ALTER x SET NOT NULL', 'replicated as an ordinary update'],
  [
    '@ADD x int; DO $$ BEGIN LOOP UPDATE t SET x = 1 WHERE id < 9; EXIT; END LOOP; END $$',
    'in the rows that no UPDATE set',
  ],
  ['@DROP n; @ADD n int NOT NULL DEFAULT 7', 'where Postgres has 7'],
])('%s says of old rows: %s', (migration, words) => {
  expect(changesAfter(SCHEMA, sql(migration))[0].oldRows).toContain(words);
});

test.each(['DROP TABLE t', 'DROP TABLE IF EXISTS t', 'ALTER TABLE t RENAME TO old'])(
  '%s and the same CREATE replace the table',
  (first) => {
    const create = 'CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL);';
    expect(changesAfter(create, `${first}; ${create}`)[0]).toMatchObject({ kind: 'replace-table', verdict: 'lossy' });
  },
);

test('a link does not hold the text of a default or the name of a file', () => {
  const pair = readSchemaPair(sqlFile(SCHEMA), sqlFile(sql(`@ADD a text DEFAULT 'secret'`), 'secret.sql'));
  expect(JSON.stringify(packPair({ ...pair, unread: 0 }))).not.toContain('secret');
});

test('a report with a statement that was not read says that it is incomplete', () => {
  const report = reviewChanges(readSchemaPair(sqlFile(SCHEMA), sqlFile('ALTER TABEL t DROP n')), peerdb());
  expect(report).toMatchObject({ verdict: 'unknown', unread: 1, changes: [] });
  expect(changesMarkdown([report])).not.toContain('Nothing that is replicated changes');
  for (const text of [changesMarkdown([report]), changesCsv([report])]) expect(text).toContain('report is incomplete');
});

test('two schemas do not show how a NOT NULL column was filled', () => {
  const pair = readSchemaPair(sqlFile(SCHEMA), sqlFile(SCHEMA.replace('m int', 'a int NOT NULL, m int')));
  const report = reviewChanges(pair, peerdb('bigquery'));
  expect(report).toMatchObject({ rewritesChecked: false, changes: [{ column: 'a', verdict: 'unknown' }] });
  expect(changesMarkdown([report])).toContain('rewrites could not be checked');
});
