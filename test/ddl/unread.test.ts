import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { scopeOf } from '../../lib/review/scope';
import { loadParser } from '../../lib/sources/postgres/ddl';
import { read } from './server';

beforeAll(() => loadParser());

const T = 'CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL);\n';
const messages = ({ problems }) => problems.map(({ message }) => message);
const routine = (head, body) => `CREATE OR REPLACE ${head} LANGUAGE plpgsql AS $f$ BEGIN ${body}; END $f$;\n`;
const block = (body) => `DO $$ DECLARE v text := 't'; BEGIN ${body}; END $$;`;
const guarded = (condition) => block(`IF ${condition} THEN ALTER TABLE t DROP CONSTRAINT t_pkey; END IF`);
const RETRY = routine('PROCEDURE retry(q text)', "EXECUTE 'SET lock_timeout = 1'; EXECUTE q");
const ADD = routine('FUNCTION add() RETURNS void', 'ALTER TABLE t ADD d date');
const OUTER = routine('FUNCTION wrap() RETURNS void', 'PERFORM public.add()');

test.each([
  `${RETRY}CALL retry('ALTER TABLE t ADD d date')`,
  `${RETRY}SELECT 1; ${block('CALL retry(v)')}`,
  `${OUTER}${ADD}SELECT wrap()`,
  `${ADD}${OUTER}${block('CREATE TABLE u (); v := wrap()')}`,
  `${ADD}${routine('FUNCTION add(a int) RETURNS void', 'NULL')}SELECT add()`,
  `${ADD}CREATE FUNCTION f() RETURNS void BEGIN ATOMIC SELECT add(); END; SELECT * FROM f()`,
  `${routine('FUNCTION f(a text) RETURNS void', "EXECUTE format('ALTER TABLE t %s', a)")}SELECT f('ADD d date')`,
  `${routine('FUNCTION f() RETURNS void', 'TRUNCATE t')}SELECT f()`,
  "SELECT pglogical.replicate_ddl_command('ALTER TABLE t ADD d date')",
  'CALL declared_elsewhere()',
  '\\if :pro\nALTER TABLE t ADD a int;\n\\if :x\n\\endif\n\\else\nALTER TABLE t DROP n;\n\\endif\n',
  '\\quit\nDROP TABLE t;',
  guarded("EXISTS (SELECT FROM pg_available_extensions WHERE name = 'timescaledb')"),
  guarded("NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'x')"),
  guarded("EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')"),
  guarded("EXISTS (SELECT FROM pg_policies WHERE tablename = 't')"),
  guarded("EXISTS (SELECT FROM pg_tables WHERE tablename = 't' AND current_setting('a.b') <> 'c')"),
  guarded("EXISTS (SELECT FROM information_schema.columns WHERE table_name = 't' AND column_name = v)"),
  block("IF NOT EXISTS (SELECT FROM pg_settings WHERE name = 'x') THEN ALTER TABLE t ADD d date; END IF"),
  block('CREATE EXTENSION x; ALTER TABLE t DROP CONSTRAINT t_pkey; EXCEPTION WHEN others THEN NULL'),
  block('PERFORM d FROM t; EXCEPTION WHEN undefined_column THEN ALTER TABLE t ADD d date'),
  "UPDATE pg_enum SET enumlabel = 'b' WHERE enumlabel = 'a'",
  "update pg_catalog.pg_attribute set atttypmod = 24 where attname = 'n'",
  "INSERT INTO pg_enum (enumtypid, enumlabel, enumsortorder) VALUES (1, 'b', 2);",
  'insert into "pg_enum" values (1, 1, 2, \'b\')',
  'WITH gone AS (DELETE FROM pg_enum RETURNING oid) SELECT count(*) FROM gone',
  block("UPDATE pg_attribute SET attnotnull = false WHERE attname = 'n'"),
  `${routine('FUNCTION f() RETURNS void', 'DELETE FROM pg_catalog.pg_enum')}SELECT f()`,
  `${ADD}UPDATE t SET n = length(add()::text)`,
  `${ADD}EXPLAIN ANALYZE SELECT add()`,
  `${ADD}PREPARE q AS SELECT add(); EXECUTE q`,
  "SELECT dblink_exec('dbname=app', 'TRUNCATE t')",
  "SELECT UpdateGeometrySRID('t', 'shape', 4326)",
  block("PERFORM drop_chunks('t', interval '1 year')"),
  `${routine('FUNCTION f() RETURNS void', "PERFORM pg_drop_replication_slot('s')")}SELECT f()`,
  'DROP OWNED BY app',
  block('DROP OWNED BY app'),
])('is listed as not read, and changes nothing: %s', (sql) => {
  const reading = read(T + sql);
  expect(messages(reading)).toEqual([expect.stringMatching(/not read/)]);
  expect(reading.catalog).toEqual(read(T).catalog);
});

test.each([
  `${routine('FUNCTION f(a regclass) RETURNS void', "EXECUTE format('CREATE TRIGGER x BEFORE UPDATE OR TRUNCATE ON %s EXECUTE PROCEDURE g()', a)")}SELECT f('t')`,
  `${routine('FUNCTION f(a text) RETURNS void', "EXECUTE 'ALTER TABLE ' || a || ' ENABLE ROW LEVEL SECURITY'")}SELECT f('t')`,
  `${ADD}${routine('FUNCTION add() RETURNS void', 'PERFORM add()')}SELECT add()`,
  `${ADD}${block('CREATE TRIGGER x AFTER INSERT ON t EXECUTE FUNCTION public.add(); GRANT EXECUTE ON FUNCTION add() TO u')}`,
  block("IF EXISTS (SELECT FROM pg_constraint WHERE conname = 'fk') THEN ALTER TABLE t DROP CONSTRAINT fk; END IF"),
  block("IF NOT EXISTS (SELECT FROM pg_extension WHERE extname = 'citext') THEN CREATE EXTENSION citext; END IF"),
  block('CREATE EXTENSION pg_trgm; EXCEPTION WHEN others THEN NULL'),
  '\\q\n',
  `${ADD}EXPLAIN SELECT add()`,
  "UPDATE pg_catalog.pg_class SET relfrozenxid = '7', relminmxid = '1' WHERE oid = 't'::regclass",
  "UPDATE app.pg_type SET typname = 'x'; INSERT INTO pg_types VALUES (1)",
  block("WHILE v = '' LOOP /* drop table t; truncate t; */ RAISE NOTICE 'truncate the name'; END LOOP"),
])('is harmless: %s', (sql) => {
  expect(read(T + sql)).toEqual(read(T));
});

test('a dump that is cut between any two statements says so', () => {
  const dump = readFileSync(new URL('../fixtures/ddl/shop-dump.sql', import.meta.url), 'utf8');
  const cuts = [...dump.matchAll(/;\n\n\n/g)].map(({ index }) => index + 1);
  expect(cuts.length).toBeGreaterThan(20);
  for (const cut of cuts) expect(messages(read(dump.slice(0, cut)))).toEqual([expect.stringContaining('ends early')]);
  expect(messages(read(`${dump}\nCREATE TABLE more ();`))).toEqual([]);
});

test.each([
  ['// users\nmodel User {\n  id Int @id\n  name String?\n}\n', /Prisma.*prisma migrate diff/],
  [
    '# generated\nActiveRecord::Schema[7.1].define(version: 1) do\n  create_table "a" do |t|\n  end\nend',
    /schema\.rb.*pg_dump/,
  ],
  ['from django.db import models\nclass A(models.Model):\n  id = 1', /Django.*pg_dump/],
  ['import { pgTable } from "drizzle-orm/pg-core";', /Drizzle.*drizzle-kit/],
  ['CREATE TABLE a (`id` Int32, `b` Nullable(String)) ENGINE = MergeTree ORDER BY id;', /ClickHouse.*pg_dump/],
  ['CREATE TABLE a (`id` Date) ENGINE = ReplacingMergeTree(v) ORDER BY id;', /ClickHouse/],
  ['create or replace TABLE A (ID NUMBER(38,0), AT TIMESTAMP_NTZ(9));', /Snowflake/],
  ['CREATE TABLE `p.d.a` (id INT64);', /BigQuery/],
  ['CREATE TABLE a (id int ENCODE az64) DISTSTYLE AUTO;', /Redshift/],
  ['{\n  "route": {},\n  "verdict": "lossy",\n  "fix": "`a` text"\n}', /report from typeatlas.*--save-review/],
  ['[{"id": 1}]', /JSON/],
  ['Column,Type,Collation,Nullable,Default\nid,integer,,not null,\n', /\\d output as CSV.*catalog-query/],
  ['table_name,column_name,data_type\nt,id,integer\n', /information_schema.*catalog-query/],
])('a file of another kind is named, with what to give instead: %j', (text, message) => {
  const reading = read(text);
  expect([messages(reading), reading.catalog.tables]).toEqual([[expect.stringMatching(message)], []]);
});

test('chunks fold into their hypertable, and extensions’ tables start out of scope', () => {
  const { catalog, problems } = read(`CREATE TABLE public.m (at timestamptz, v int);
    SELECT create_hypertable('m', by_range('at'));
    CREATE TABLE _timescaledb_internal._hyper_1_1_chunk (CONSTRAINT constraint_1 CHECK (v > 0)) INHERITS (public.m);
    CREATE TABLE _timescaledb_internal.compress_hyper_2_4_chunk (_ts_meta_count integer);
    CREATE TABLE archive._hyper_1_2_chunk () INHERITS (public.m);
    CREATE TABLE _timescaledb_internal._compressed_hypertable_2 (v _timescaledb_internal.compressed_data);
    CREATE TABLE cron.job (jobid bigint); CREATE TABLE cron.mine (a int);`);
  const inScope = (choices) => scopeOf(catalog, choices).map(({ table }) => table.name);
  expect([problems, inScope({}), inScope({ leftOut: [{ schema: 'cron', table: 'mine' }] })]).toEqual([
    [],
    ['mine', 'm'],
    ['m'],
  ]);
  expect(inScope({ only: [{ schema: 'cron', table: 'job' }] })).toEqual(['job']);
  expect(catalog.tables.filter(({ name }) => name.endsWith('_chunk'))).toEqual([]);
  expect(catalog.tables.at(-1).columns[0].notNull).toBe(true);
});
