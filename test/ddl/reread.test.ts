import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { generateSchema } from '../../bench/generate';
import { createParseCache, loadParser, readSchema } from '../../lib/sources/postgres/ddl';
import { formatType } from '../../lib/sources/postgres/format-type';
import { PRELUDE, statements } from './random-ddl';

beforeAll(() => loadParser());

const NEXT_FILE = '\f';
const read = (text, cache?) =>
  readSchema(
    text.split(NEXT_FILE).map((part, at) => ({ name: `${at}.sql`, text: part })),
    { cache },
  );
const carried = (before, after) => after.catalog.tables.filter((table) => before.catalog.tables.includes(table)).length;

/** Statements that meet through a name that neither spells out, or through what all tables share. */
const MEETINGS = [
  'CREATE TABLE t1_pkey (a int)',
  'CREATE TABLE t2_id_seq (a int)',
  'CREATE SEQUENCE t2_id_seq',
  'CREATE VIEW t3 AS SELECT 1',
  'CREATE TABLE t2 AS SELECT 1',
  'CREATE TABLE u1 (a t1)',
  'CREATE TABLE u2 (a t2[], b nowhere)',
  'CREATE TABLE u3 (a nowhere, b old.nowhere)',
  'CREATE TABLE nowhere (a int)',
  'CREATE TABLE old.u4 (a int)',
  'CREATE TABLE old.mood (a int)',
  'CREATE TABLE u5 (a mood, b wrap)',
  'CREATE TABLE u6 (a number(3))',
  'CREATE TABLE u7 (a number)',
  'CREATE DOMAIN wrap AS t1',
  'CREATE DOMAIN wrap AS pair',
  'ALTER TABLE pair ADD d int',
  'SET search_path = old, public',
  "SELECT AddGeometryColumn('t1', 'shape', 4326, 'POINT', 2)",
  'CREATE TABLE broken (a int',
  'CREATE TABLE `other` (a int)',
  'CREATE TABLE u8 (a int) CREATE TABLE u9 (a int)',
  '\\connect one\n',
  '\\connect two\n',
  'BEGIN',
  'ROLLBACK',
  'COMMIT',
  'SAVEPOINT s',
  'ROLLBACK TO s',
  'DISCARD TEMP',
  'SET LOCAL search_path = app',
  'ALTER DATABASE d SET search_path = app, public',
  'CREATE TEMP TABLE apart (z int) ON COMMIT DROP',
  "CREATE FUNCTION f() RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 1'",
  "CREATE FUNCTION f() RETURNS int LANGUAGE sql AS 'CREATE TABLE x ()'",
  'CREATE TABLE v1 (a int DEFAULT f())',
  'DROP SCHEMA old',
  'DROP SCHEMA old CASCADE',
  NEXT_FILE,
  NEXT_FILE,
  `${NEXT_FILE}m mood\n${NEXT_FILE}`,
  `${NEXT_FILE}-- PostgreSQL database dump\nDROP TABLE absent`,
];
/** Types that come, change and go under tables that use them. */
const TYPES = [
  "CREATE TYPE nowhere AS ENUM ('x')",
  "CREATE TYPE nowhere AS ENUM ('x', 'y')",
  "CREATE TYPE mood AS ENUM ('w')",
  'CREATE DOMAIN nowhere AS mood',
  'CREATE DOMAIN pos AS date',
  'CREATE DOMAIN wrap AS mood[]',
  'CREATE DOMAIN wrap AS nowhere NOT NULL',
  'CREATE TYPE wrap AS RANGE (subtype = pos)',
  "ALTER TYPE mood ADD VALUE 'w'",
  'ALTER DOMAIN pos SET NOT NULL',
  'ALTER TYPE mood RENAME TO former',
  'ALTER TYPE former RENAME TO mood',
  'ALTER TYPE former RENAME TO nowhere',
  'DROP TYPE former CASCADE',
  'DROP TYPE nowhere, wrap',
  'DROP DOMAIN pos CASCADE',
  'CREATE TABLE w1 (a wrap[], b former)',
  'CREATE TABLE w2 (a nowhere, b _mood)',
  'CREATE TABLE w3 (a wrap_multirange, b hstore)',
  'DO $$ BEGIN DROP TYPE nowhere; CREATE TABLE w4 (); EXCEPTION WHEN others THEN NULL; END $$',
  "DO $$ BEGIN IF EXISTS (SELECT FROM pg_enum WHERE enumtypid = 'mood'::regtype AND enumlabel = 'w') THEN CREATE TABLE w5 (); END IF; END $$",
  "DO $$ BEGIN IF to_regclass('w2') IS NULL THEN CREATE TYPE nowhere AS ENUM ('q'); END IF; END $$",
  "DO $$ BEGIN IF to_regclass('w1') IS NULL THEN ALTER TYPE mood ADD VALUE 'q'; END IF; END $$",
];
/** Schemas, functions, extensions, the search path and transactions, with statements that depend on them. */
const FACTS = [
  'CREATE SCHEMA old',
  'CREATE SCHEMA app CREATE TABLE inner1 (a mood)',
  'CREATE SCHEMA old CREATE TABLE inner2 (a hstore)',
  'ALTER SCHEMA old RENAME TO app',
  'ALTER SCHEMA public RENAME TO old',
  'DROP SCHEMA public CASCADE',
  'DROP SCHEMA app, old CASCADE',
  'CREATE TABLE app.x1 (a hstore, b citext)',
  'CREATE TABLE x2 (a citext, b int DEFAULT g())',
  'CREATE TABLE public.x3 (a app.mood, b public.alone)',
  'CREATE TABLE x4 (LIKE x3)',
  'CREATE TYPE holder AS (a alone, b x2[])',
  'CREATE TABLE x5 (a holder)',
  'ALTER TABLE alone ADD z date',
  'ALTER TABLE alone RENAME TO nowhere',
  'DROP TABLE alone CASCADE',
  'CREATE EXTENSION citext SCHEMA old',
  'CREATE EXTENSION IF NOT EXISTS citext',
  'CREATE EXTENSION pgcrypto',
  'DROP EXTENSION citext CASCADE',
  'ALTER TYPE old.citext SET SCHEMA app',
  "CREATE FUNCTION g() RETURNS int STABLE LANGUAGE sql AS 'SELECT 1'",
  "CREATE FUNCTION g() RETURNS int LANGUAGE sql AS 'SELECT 1'",
  "CREATE FUNCTION g() RETURNS int LANGUAGE sql AS 'DROP TABLE x'",
  'SELECT g()',
  'DO $$ BEGIN PERFORM g(); END $$',
  'CREATE TABLE public.d1 (\n    a integer DEFAULT public.g() NOT NULL\n)',
  'CREATE TABLE public.d2 (\n    a integer DEFAULT public.g() NOT NULL\n)',
  "SELECT pg_catalog.set_config('search_path', '', false)",
  'SET search_path = old',
  'SET LOCAL search_path = old, app',
  'ALTER DATABASE d RESET search_path',
  'BEGIN',
  'COMMIT AND CHAIN',
  'RELEASE s',
  "DO $$ BEGIN IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'old') THEN CREATE TABLE y1 (); END IF; END $$",
  "DO $$ BEGIN IF EXISTS (SELECT FROM pg_extension WHERE extname = 'pgcrypto') THEN CREATE TABLE y2 (); END IF; END $$",
  "DO $$ BEGIN IF NOT EXISTS (SELECT FROM pg_constraint WHERE conname = 'k9') THEN CREATE TABLE app.y3 (); END IF; END $$",
];
const statement = fc.oneof(
  { weight: 3, arbitrary: statements },
  { weight: 2, arbitrary: fc.constantFrom(...MEETINGS) },
  { weight: 2, arbitrary: fc.constantFrom(...TYPES) },
  { weight: 3, arbitrary: fc.constantFrom(...FACTS) },
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(1), fc.option(statement, { freq: 4 })), { minLength: 8 });

test('after any edit, a reading with a cache is the fresh one', () => {
  let spared = 0;
  fc.assert(
    fc.property(fc.array(statement, { maxLength: 20, size: 'max' }), edits, (first, changes) => {
      const script = [
        ...PRELUDE,
        'CREATE TABLE apart (a mood, b pos[], c int)',
        'CREATE TABLE alone (a int)',
        ...first,
      ];
      const cache = createParseCache();
      let before = read(script.join(';\n'), cache);
      for (const [at, removed, added] of changes) {
        script.splice(at % (script.length + 1), removed, ...(added ? [added] : []));
        const text = script.join(';\n');
        const after = read(text, cache);
        expect(after).toEqual(read(text));
        if (carried(before, after)) spared++;
        before = after;
      }
    }),
    { seed: 6, numRuns: 400 },
  );
  expect(spared).toBeGreaterThan(200);
});

test('so it is after characters are typed and deleted anywhere in a dump', () => {
  const typing = fc.tuple(
    fc.noBias(fc.nat()),
    fc.nat(30),
    fc.constantFrom('', 'x', ' ', ';', "'", '(', ', z date', '--'),
  );
  fc.assert(
    fc.property(fc.array(typing, { minLength: 5, maxLength: 5 }), (changes) => {
      const cache = createParseCache();
      let text = generateSchema(400);
      read(text, cache);
      for (const [place, removed, added] of changes) {
        const at = place % text.length;
        text = text.slice(0, at) + added + text.slice(at + removed);
        expect(read(text, cache)).toEqual(read(text));
      }
    }),
    { seed: 6, numRuns: 20 },
  );
});

test('an edit to one table of a dump carries the others over, and each type stays one object', () => {
  const cache = createParseCache();
  const text = generateSchema(1000);
  const before = read(text, cache);
  const after = read(text.replace('records_7 (\n', '$&    added public.status,\n    cost numeric(12,2),\n'), cache);
  expect(carried(before, after)).toBe(before.catalog.tables.length - 1);
  const types = new Set([
    ...after.catalog.types,
    ...after.catalog.tables.flatMap(({ columns }) => columns.map(({ type }) => type)),
  ]);
  expect(new Set([...types].map((type) => formatType(type))).size).toBe(types.size);
});

const MIGRATION = `${NEXT_FILE}
  ALTER TABLE public.code_records_2 RENAME TO codes;
  DROP TABLE public.created_records_3;
  DO $$ BEGIN CREATE TYPE public.size AS ENUM ('s'); EXCEPTION WHEN duplicate_object THEN NULL; END $$;
  DO $$ BEGIN ALTER TABLE codes ADD size size; EXCEPTION WHEN duplicate_column THEN NULL; END $$;
`;
const uses = (table, name) => table.columns.some(({ type }) => type.name === name);

test.each([
  ['a renamed table', 'code_records_2 (\n', '$&    added date,\n', ({ name }) => name === 'codes'],
  ['a DROP', 'DROP TABLE', 'DROP TABLE IF EXISTS', () => false],
  ['a DO block', 'ADD size', 'ADD fit', ({ name }) => name === 'codes'],
  ['an enum', "'closed'", "'closed', 'lost'", (table) => uses(table, 'status')],
  ['a domain', 'email AS text', 'email AS date', (table) => uses(table, 'email')],
  ['the search path', "'search_path', ''", "'search_path', 'public, app'", () => false],
])('an edit to %s among migrations changes only the tables that it reaches', (_, from, to, isReached) => {
  const cache = createParseCache();
  const text = generateSchema(400) + MIGRATION;
  const edited = text.replace(from, to);
  const before = read(text, cache);
  const after = read(edited, cache);
  expect(edited).not.toBe(text);
  expect(after).toEqual({ ...read(edited), problems: [] });
  const { tables } = after.catalog;
  expect(tables.filter((table) => !before.catalog.tables.includes(table))).toEqual(tables.filter(isReached));
});

test.each([
  ['the search path', "'search_path', ''", "'search_path', 'public, app'"],
  ['a function’s volatility', 'LANGUAGE plpgsql', '$& STABLE'],
  ['a new schema', /^/, 'CREATE SCHEMA app;'],
  ['a new extension', /^/, 'CREATE EXTENSION citext;'],
  ['a new transaction', /^/, 'BEGIN;'],
  ['a column that holds a table’s row', 'records_7 (\n', '$&    added public.code_records_2,\n'],
])('an edit to %s spares the statements that do not depend on it', (_, from, to) => {
  const cache = createParseCache();
  const text = generateSchema(2000);
  read(text, cache);
  const before = new Set(cache.last.footprints);
  expect(read(text.replace(from, to), cache)).toEqual({ ...read(text.replace(from, to)), problems: [] });
  const rerun = cache.last.footprints.filter((footprint) => !before.has(footprint));
  expect(rerun.length).toBeLessThan(before.size / 10);
});

const STABLE = "CREATE FUNCTION g() RETURNS int STABLE LANGUAGE sql AS 'SELECT 1'";
const callers = (...names) =>
  names.map((name) => `CREATE TABLE public.${name} (\n    a integer DEFAULT public.g() NOT NULL\n);\n`).join('');

test('a default is volatile once its function is, also in a column that earlier tables repeat', () => {
  const replaced = STABLE.replace('CREATE', 'CREATE OR REPLACE').replace('STABLE', 'VOLATILE');
  const { tables } = read(`${STABLE};\n${callers('d1', 'd2', 'd3')}${replaced};\n${callers('d4')}`).catalog;
  expect(tables.at(-1).columns[0].default).toBe('volatile');
});

test.each([
  [
    'a table that hides a type',
    'CREATE TYPE mood AS ENUM (); CREATE SCHEMA s; SET search_path = s, public; CREATE TABLE s.x (); CREATE TABLE a (m mood)',
    's.x',
    's.mood',
  ],
  ['another system’s type', 'CREATE TABLE a (n number); CREATE TABLE b (n int)', 'n int', 'n number(3)'],
  [
    'a DROP that another table stops',
    'CREATE DOMAIN d int; CREATE TABLE a (n d); CREATE TABLE b (n int); DROP TYPE d; CREATE TABLE c (n d)',
    'n int',
    'n date',
  ],
  [
    'a schema that only a table implies',
    'CREATE TABLE s.a (); SET search_path = s, public; CREATE TABLE b (n int)',
    's.a',
    'a',
  ],
  [
    'a type that a table’s name takes',
    'CREATE TABLE a (n foo); CREATE TABLE b (n foo); CREATE TABLE c ()',
    'TABLE c',
    'TABLE foo',
  ],
  ['a schema that a table keeps', 'CREATE SCHEMA s; CREATE TABLE s.a (); DROP SCHEMA s', 's.a', 'a'],
  [
    'a move that had nothing to do',
    'CREATE EXTENSION hstore; SELECT 1; ALTER EXTENSION hstore SET SCHEMA public; CREATE TABLE a (h hstore)',
    'SELECT 1',
    'ALTER EXTENSION hstore SET SCHEMA s',
  ],
  [
    'a type that is dropped and made again',
    "CREATE TYPE a AS ENUM ('x'); CREATE TABLE t (c a); ALTER TYPE a RENAME TO b",
    'ALTER TYPE a RENAME TO b',
    "DROP TYPE a CASCADE; CREATE TYPE b AS ENUM ('x')",
  ],
  ['a function that columns of a dump call alike', `${STABLE};\n${callers('d1', 'd2', 'd3')}`, 'STABLE', 'VOLATILE'],
  [
    'an emptied path that had nothing to do',
    "SELECT 1; SET search_path = ''; CREATE TABLE a ()",
    'SELECT 1',
    'SET search_path = s',
  ],
  [
    'a database’s emptied path that had nothing to do',
    `SELECT 1; ALTER DATABASE d SET search_path = '';${NEXT_FILE}CREATE TABLE a ()`,
    'SELECT 1',
    'ALTER DATABASE d SET search_path = s',
  ],
  [
    'a ROLLBACK that had nothing to undo',
    'SELECT 1; CREATE TABLE a (); ROLLBACK; CREATE TABLE b ()',
    'SELECT 1',
    'BEGIN',
  ],
  [
    'a table that lasts until the commit',
    'CREATE TABLE a (); SELECT 1; CREATE TEMP TABLE a () ON COMMIT DROP; ALTER TABLE a ADD n int',
    'SELECT 1',
    'BEGIN',
  ],
  [
    'an extension’s type in a renamed schema',
    'CREATE SCHEMA s; CREATE EXTENSION hstore SCHEMA s; CREATE TABLE a (h hstore); SELECT 1',
    'SELECT 1',
    'ALTER SCHEMA s RENAME TO t',
  ],
  ['a table’s row as a type', 'CREATE TABLE a (n int); CREATE TABLE b (r a); CREATE TABLE c (n date)', 'date', 'text'],
  [
    'a row used before its table',
    'CREATE TABLE b (r a); CREATE TABLE a (n int); CREATE TABLE c (n date)',
    'date',
    'text',
  ],
  [
    'a guard that asks for a schema',
    "SELECT 1; DO $$ BEGIN IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 's') THEN CREATE TABLE a (); END IF; END $$; CREATE TABLE b ()",
    'SELECT 1',
    'CREATE SCHEMA s',
  ],
  ['a table without a schema', 'SELECT 1; CREATE TABLE a ()', 'SELECT 1', 'SET search_path = s'],
])('an edit is read as afresh beside %s', (_, text, from, to) => {
  const cache = createParseCache();
  read(text, cache);
  expect(read(text.replace(from, to), cache)).toEqual(read(text.replace(from, to)));
});
