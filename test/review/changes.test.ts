import { describe, expect, it } from 'vitest';
import { listRoutes, routeName } from '../../lib/answers/routes';
import { reviewChanges, reviewRetype } from '../../lib/review';
import { readSchemaPair } from '../../lib/sources/postgres/ddl';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { toolOf } from '../../lib/tools/registry';
import { at, changesAfter, peerdb } from './support';

const TABLE = 'CREATE TABLE t (id int PRIMARY KEY, a int NOT NULL, n int);';
const pairOf = (after, before = TABLE) =>
  readSchemaPair([{ name: 'old', text: before }], [{ name: 'new', text: after }]);
const changesOf = (after, route = peerdb(), choices) => reviewChanges(pairOf(after), route, choices).changes;

describe('PeerDB', () => {
  // What Postgres does with the text of such a value, as in '1.5'::integer.
  it.each([
    ['int', 'bigint', 'fails'],
    ['int', 'numeric(10,2)', 'fails'],
    ['date', 'text', 'fails'],
    ['numeric(10,2)', 'numeric(20,4)', 'fails'],
    ['numeric(10,2)', 'numeric(12,4)', 'lossy'],
    ['real', 'double precision', 'lossy'],
    ['date', 'timestamp', 'lossy'],
  ])('into Postgres, a column of %s that becomes %s: %s', (before, after, verdict) => {
    const route = peerdb('postgres');
    const [change] = changesAfter(
      `CREATE TABLE t (id int PRIMARY KEY, v ${before});`,
      `ALTER TABLE t ALTER v TYPE ${after};`,
      route,
    );
    expect(change.ownVerdict).toBe(verdict);
  });

  it('keeps both columns after a rename', () => {
    const [change, ...rest] = changesOf('ALTER TABLE t RENAME COLUMN a TO b');
    expect(change).toMatchObject({ kind: 'rename', verdict: 'lossy', columns: [{ name: 'a' }, { name: 'b' }] });
    expect(change.oldRows).toContain('keep their data in a');
    expect(rest).toEqual([]);
  });

  it('gives old rows a constant default in ClickHouse alone', () => {
    const add = 'ALTER TABLE t ADD c int NOT NULL DEFAULT 5';
    expect(changesOf(add)[0].verdict).toBe('exact');
    expect(changesOf(add, peerdb('bigquery'))[0].verdict).toBe('lossy');
    expect(changesOf('ALTER TABLE t ADD c float8 NOT NULL DEFAULT random()')[0].verdict).toBe('lossy');
  });

  // The recordings' test of a key update shows the old row left behind, in ClickHouse and in Postgres.
  it.each([
    'UPDATE t SET id = id + 1000',
    'UPDATE t SET (n, id) = (1, -id) WHERE a = 1',
    'INSERT INTO t VALUES (1, 1, 1) ON CONFLICT (a) DO UPDATE SET id = excluded.id',
    'MERGE INTO t USING t AS s ON s.a = t.a WHEN MATCHED THEN UPDATE SET id = s.n',
    'DO $$ BEGIN FOR i IN 1..9 LOOP UPDATE t SET n = 0, id = -id WHERE a = i; END LOOP; END $$',
    "CREATE PROCEDURE renumber() LANGUAGE sql AS 'UPDATE t SET id = -id'; CALL renumber()",
    'PREPARE q AS UPDATE t SET id = -id; EXECUTE q',
  ])('leaves rows under their old keys after %s', (sql) => {
    expect(changesOf(sql)).toMatchObject([{ kind: 'update-key', verdict: 'lossy', change: 'key (id) updated' }]);
    const moving = peerdb('clickhouse', { PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE: 'true' });
    expect(changesOf(sql, moving)).toMatchObject([{ kind: 'update-key', verdict: 'exact' }]);
  });

  it.each([
    'UPDATE t SET n = id',
    'INSERT INTO t VALUES (1, 1, 1) ON CONFLICT (id) DO UPDATE SET id = excluded.id, n = excluded.n',
    'DO $$ BEGIN FOR i IN 1..9 LOOP UPDATE t SET n = id WHERE id = i; END LOOP; END $$',
  ])('has nothing to follow where the key stays: %s', (sql) => {
    expect(changesOf(sql)).toEqual([]);
  });

  it('upper-cases any added name in Snowflake', () => {
    expect(changesOf('ALTER TABLE t ADD "userId" int', peerdb('snowflake'))[0].columns[0].name).toBe('USERID');
  });

  it('keeps a dropped column, which stops new rows where it is NOT NULL', () => {
    const drop = 'ALTER TABLE t DROP a';
    expect(changesOf(drop, peerdb('postgres'))[0].verdict).toBe('reshaped');
    expect(changesOf(drop, peerdb('postgres', { PEERDB_NULLABLE: 'true' }))[0].verdict).toBe('fails');
  });

  // The only change of a table that its code passes on is an added column.
  it.each([
    ['clickhouse', 'lossy'],
    ['postgres', 'fails'],
  ])('does not make a column nullable afterwards in %s', (to, verdict) => {
    const [change] = changesOf('ALTER TABLE t ALTER a DROP NOT NULL', peerdb(to, { PEERDB_NULLABLE: 'true' }));
    expect(change.ownVerdict).toBe(verdict);
  });

  it('does not follow a new type', () => {
    expect(changesOf('ALTER TABLE t ALTER a TYPE bigint')[0].columns).toEqual([{ name: 'a', type: 'Int32' }]);
    expect(reviewRetype(peerdb(), parseType('int'), parseType('bigint')).verdict).toBe('lossy');
    expect(reviewRetype(peerdb(), parseType('varchar(5)'), parseType('varchar(9)')).verdict).toBe('exact');
  });

  it.each([
    ['ALTER TABLE t ALTER a DROP NOT NULL', 'nullability', 'lossy'],
    ['ALTER TABLE t ALTER n SET NOT NULL', 'nullability', 'exact'],
    ['ALTER TABLE t DROP CONSTRAINT t_pkey', 'table', 'fails'],
    ['ALTER TABLE t DROP CONSTRAINT t_pkey, ADD PRIMARY KEY (id, a)', 'table', 'lossy'],
    ['ALTER TABLE t SET UNLOGGED', 'table', 'fails'],
    ['ALTER TABLE t RENAME TO u', 'rename-table', 'reshaped'],
    ['DROP TABLE t', 'drop-table', 'reshaped'],
    ['CREATE TABLE u (n int)', 'add-table', 'fails'],
    ['ALTER TABLE t ADD _peerdb_version int', 'add', 'fails'],
  ])('%s is one %s change: %s', (migration, kind, verdict) => {
    expect(changesOf(migration)).toMatchObject([{ kind, verdict }]);
  });
});

it('does not pass a TRUNCATE … CASCADE of a table that is left out, which can empty one that is not', () => {
  const schema = 'CREATE TABLE users (id int PRIMARY KEY); CREATE TABLE t (id int PRIMARY KEY REFERENCES users);';
  const changes = (migration) => reviewChanges(pairOf(migration, schema), peerdb(), { only: [at('t')] }).changes;
  expect(changes('TRUNCATE users CASCADE')).toMatchObject([{ table: 'users', kind: 'truncate', verdict: 'unknown' }]);
  expect(changes('TRUNCATE users')).toEqual([]);
});

it('suspects a rename in two schemas, and not in a migration', () => {
  const notes = (after) => changesOf(after).map(({ note }) => note);
  const suspicion = expect.stringContaining('rename of a to b');
  expect(notes(TABLE.replace(' a ', ' b '))).toEqual([suspicion, suspicion]);
  expect(notes('ALTER TABLE t DROP a, ADD b int')).toEqual([undefined, undefined]);
});

it('judges a column with the type and the place of a dropped one as that column renamed', () => {
  const nullable = peerdb('clickhouse', { PEERDB_NULLABLE: 'true' });
  const added = (after, route = nullable) => changesOf(after, route).find(({ kind }) => kind === 'add').ownVerdict;
  expect(added(TABLE.replace(' a ', ' b '))).toBe('lossy');
  expect(added(TABLE.replace(' n ', ' m '))).toBe('lossy');
  expect(added('CREATE TABLE t (id int PRIMARY KEY, n int, b int);')).toBe('exact');
  expect(added(TABLE.replace(' n int', ' m date'))).toBe('exact');
  expect(added(TABLE.replace(' n ', ' m '), listRoutes({ tool: 'cloudquery', to: 'postgres' })[0])).toBe('exact');
});

it('tells a new column from the renamed one whose name it takes', () => {
  const changes = changesOf('ALTER TABLE t RENAME a TO b; ALTER TABLE t ADD a text');
  expect(changes.map(({ kind, column }) => `${kind} ${column}`).sort()).toEqual(['rename b', 'replace a']);
});

it('says nothing of what is left out, under either name', () => {
  expect(changesOf('ALTER TABLE t RENAME a TO b', peerdb(), { leftOut: [at('t', 'a')] })).toEqual([]);
});

it.each(listRoutes().map((route) => [routeName(route), route]))('%s answers for each change', (_, route) => {
  const changes = changesOf('ALTER TABLE t RENAME a TO b; ALTER TABLE t ALTER n TYPE text, ADD c date', route);
  expect(changes.map(({ kind }) => kind).sort()).toEqual(['add', 'rename', 'retype']);
  const isUndocumented = route.to === 'string' || (route.tool === 'dms' && route.to === 'parquet');
  expect(changes.every(({ id }) => id === 'change.unknown')).toBe(!toolOf(route.tool).changes || isUndocumented);
  expect(changesOf(TABLE, route)).toEqual([]);
});
