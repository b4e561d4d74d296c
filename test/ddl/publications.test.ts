import { afterAll, beforeAll, expect, test } from 'vitest';
import { PACKED_CATALOG, packCatalog, unpackCatalog } from '../../lib/links/catalog';
import { loadParser } from '../../lib/sources/postgres/ddl';
import { read, startServer } from './server';

let db;
beforeAll(async () => {
  [db] = await Promise.all([startServer(), loadParser()]);
});
afterAll(() => db.close());

const PUBLICATIONS = `SELECT pubname AS name, puballtables AS "allTables", pubviaroot AS "viaPartitionRoot",
  array_remove(ARRAY[CASE WHEN pubinsert THEN 'insert' END, CASE WHEN pubupdate THEN 'update' END,
    CASE WHEN pubdelete THEN 'delete' END, CASE WHEN pubtruncate THEN 'truncate' END], NULL) AS operations,
  ARRAY(SELECT pnnspid::regnamespace::text FROM pg_publication_namespace WHERE pnpubid = p.oid ORDER BY oid) AS schemas,
  ARRAY(SELECT json_strip_nulls(json_build_object('schema', relnamespace::regnamespace, 'name', relname,
      'hasRowFilter', nullif(prqual IS NOT NULL, false), 'columns', (SELECT array_agg(attname ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = prrelid AND attnum = ANY (prattrs::int2[]))))
    FROM pg_publication_rel r JOIN pg_class c ON c.oid = prrelid WHERE prpubid = p.oid ORDER BY r.oid) AS tables
  FROM pg_publication p ORDER BY pubname`;

const STATEMENTS = `CREATE SCHEMA s; CREATE SCHEMA gone; CREATE TABLE a (x int, y int, z int); CREATE TABLE s.b (x int)
  CREATE TABLE parent (x int); CREATE TABLE child () INHERITS (parent); CREATE TABLE p (x int) PARTITION BY LIST (x)
  CREATE TABLE p1 PARTITION OF p DEFAULT; CREATE PUBLICATION everything FOR ALL TABLES
  CREATE PUBLICATION listed FOR TABLE a (z, x) WHERE (x > 0), s.b, parent, p WITH (publish_via_partition_root)
  CREATE PUBLICATION spaces FOR TABLES IN SCHEMA s, gone, CURRENT_SCHEMA, TABLE ONLY parent WITH (publish = 'insert, delete')
  CREATE PUBLICATION bare WITH (publish_via_partition_root = true); ALTER PUBLICATION bare ADD TABLE a (y), s.b
  ALTER PUBLICATION bare SET (publish_via_partition_root = off); ALTER PUBLICATION everything SET (publish_via_partition_root = 1)
  ALTER PUBLICATION listed SET (publish_via_partition_root = false); ALTER PUBLICATION listed SET (publish_via_partition_root = 'on')
  ALTER TABLE a RENAME TO c; ALTER TABLE c RENAME z TO w; ALTER TABLE c SET SCHEMA s; ALTER SCHEMA s RENAME TO t
  ALTER TABLE t.c DROP y CASCADE; DROP SCHEMA gone; DROP TABLE t.b; CREATE TABLE t.b (x int)
  ALTER PUBLICATION listed DROP TABLE ONLY parent; ALTER PUBLICATION spaces DROP TABLES IN SCHEMA public
  ALTER PUBLICATION bare SET TABLE p1; ALTER PUBLICATION bare RENAME TO renamed
  BEGIN; DROP PUBLICATION listed; ROLLBACK; DROP PUBLICATION IF EXISTS spaces, nothing`.split(/;|\n/);

test('after each statement, the publications are those that Postgres holds', async () => {
  for (const [at, statement] of STATEMENTS.entries()) {
    await db.exec(statement);
    const { catalog, problems } = read(`CREATE TABLE first (); ${STATEMENTS.slice(0, at + 1).join(';')}`);
    expect([catalog.publications ?? [], problems], statement).toEqual([(await db.query(PUBLICATIONS)).rows, []]);
  }
});

test('publications and hypertables travel in links and saved reviews', () => {
  const { catalog } = read(`${STATEMENTS.join(';')}; SELECT create_hypertable('t.b', 'x')`);
  expect([catalog.publications.length, catalog.tables.filter(({ hypertable }) => hypertable).length]).toEqual([3, 1]);
  expect(unpackCatalog(PACKED_CATALOG.parse(JSON.parse(JSON.stringify(packCatalog(catalog)))))).toEqual(catalog);
});

test.each([
  'ALTER PUBLICATION p ADD TABLE t',
  'CREATE PUBLICATION p FOR TABLE t, auth.users',
  'CREATE PUBLICATION p FOR TABLE t; DO $$ BEGIN IF random() > 0.5 THEN ALTER PUBLICATION p DROP TABLE t; END IF; END $$',
])('a publication that we know only in part says so: %s', (sql) => {
  const { catalog, problems } = read(`CREATE TABLE t (a int); ${sql}`);
  expect([catalog.publications, problems]).toMatchObject([
    [{ name: 'p', tables: [{ name: 't' }], incomplete: true }],
    [],
  ]);
});
