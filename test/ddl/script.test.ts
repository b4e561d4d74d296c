import { beforeAll, describe, expect, test } from 'vitest';
import { generateDump, generateSchema } from '../../bench/generate';
import { loadParser, readSchema, readSchemaPair } from '../../lib/sources/postgres/ddl';
import { lineFinder, splitStatements } from '../../lib/sources/postgres/ddl/script/split';
import { read } from './server';

beforeAll(() => loadParser());

const names = ({ catalog }) => catalog.tables.map(({ name }) => name);
const problems = (reading) => reading.problems.map(({ line, message }) => `${line}: ${message}`);
const files = (...texts) => texts.map((text, i) => ({ name: `${i}.sql`, text }));

test('the splitter finds statements and their lines among hidden semicolons', () => {
  const expected = [
    [2, `SELECT ';', E'\\';', 'a\\', ";", $a$ $$; $a$, a$b$ /* /* ; */ ; */ -- ;\n`],
    [4, '\\set a 1'],
    [5, 'COPY t FROM stdin'],
    [9, 'CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; END'],
    [10, "INSERT INTO t VALUES (1, 'a'');', -2)"],
    [11, 'SELECT $1'],
  ];
  const [select, command, copy, atomic, insert, last] = expected.map(([, text]) => text);
  const text = `-- it's;\n${select};\n${command}\n${copy};\nit's;\n\\.x\n\\.\r\n${atomic};;\n${insert};\n${last}`;
  const lineAt = lineFinder(text);
  expect([...splitStatements(text)].map(({ start, text }) => [lineAt(start), text])).toEqual(expected);
  expect([lineAt(0), lineAt(text.indexOf('\\set'))]).toEqual([1, 4]);
});

describe('a bad statement gets its line, and the rest is read', () => {
  test.each([
    ['CREAT TABLE a (x int);', ['z'], '1: syntax error at or near "CREAT"'],
    ["CREATE TABLE a (\n x text DEFAULT '😀😀😀😀',\n,y int);", ['z'], '3: syntax error at or near ","'],
    ['CREATE TABLE a (x int;', ['z'], '1: syntax error at end of input'],
    [
      'CREATE TABLE a (x int)',
      ['a', 'z'],
      '2: syntax error at or near "CREATE": the statement before it lacks its semicolon.',
    ],
    ["COMMENT ON TABLE a IS 'x'", ['z'], '2: syntax error at or near "CREATE"'],
    ['INSERT INTO a VALUES (1)', ['z'], '2: syntax error at or near "CREATE"'],
    ["INSERT INTO a VALUES ('it's');", ['z'], '1: syntax error at or near "s"'],
    ["CREATE TABLE a (x text DEFAULT 'open);", ['z'], '1: unterminated quoted string at or near "\'open);…"'],
    ['CREATE FUNCTION f() RETURNS int AS $$ SELECT 1;', ['z'], '1: unterminated dollar-quoted string'],
    ['SELECT * FORM a;', ['z'], '1: syntax error at or near "FORM"'],
    ['CREATE TABLE public.a (\n    x int,\n    y int int\n);', ['z'], '3: syntax error at or near "int"'],
    ['CREATE TABLE a AS SELECT 1 AS x; ALTER TABLE a ADD PRIMARY KEY (x);', ['z'], '1: The table "a" was not read'],
    ['SELECT 1 INTO a UNION SELECT 2;', ['z'], '1: The table "a" was not read'],
    ['CREATE VIEW v AS SELECT 1; CREATE TABLE a (LIKE v);', ['z'], '1: This statement was not read'],
    ["DO $$ BEGIN EXECUTE format('CREATE TABLE %I ()', 'a'); END $$;", ['z'], '1: This DO block was not read'],
    ["DO $$ DECLARE s text := 'CREATE TABLE a ()'; BEGIN EXECUTE s; END $$;", ['z'], '1: This DO block was not read'],
    ["DO $$ BEGIN EXECUTE 'CREATE ' || 'TABLE a ()'; END $$;", ['z'], '1: This DO block was not read'],
    ['DO $$ BEGIN IF random() > 0.5 THEN CREATE TABLE a (); END IF; END $$;', ['z'], '1: This DO block was not read'],
    ['DO $$ BEGIN FOR i IN 1..2 LOOP CREATE TABLE a (); END LOOP; END $$;', ['z'], '1: This DO block was not read'],
    ['DO $$ BEGIN CREATE TABLE a AS SELECT 1; END $$;', ['z'], '1: The table "a" was not read'],
    ["CREATE FUNCTION f() RETURNS void AS 'CREATE TABLE a ()' LANGUAGE sql;\nSELECT f();", ['z'], '2: This call of f'],
    ['\\i more.sql', ['z'], '1: The file that \\i more.sql includes was not read'],
    ['COPY a FROM stdin;\n1', [], '1: The rows of this COPY do not end'],
    [
      `CREATE TABLE a (x int DEFAULT ${'('.repeat(1e5)}1${')'.repeat(1e5)});`,
      ['z'],
      '1: This statement is over the limit of 1,000 levels',
    ],
  ])('case %#', (sql, tables, problem) => {
    const reading = read(`${sql}\nCREATE TABLE z (y int);`);
    expect(problems(reading).map((text) => text.slice(0, problem.length))).toEqual([problem]);
    expect(names(reading)).toEqual(tables);
  });
});

test.each([
  ['PGDMP\u0001\u000e\0', 'pg_restore'],
  [`toc.dat${'\0'.repeat(250)}ustar`, 'pg_restore'],
  ['C\0R\0E\0A\0T\0E\0', 'UTF-16'],
  ['DROP TABLE IF EXISTS `a`;\nCREATE TABLE `a` (`id` int(11) AUTO_INCREMENT) ENGINE=InnoDB;\nUNLOCK TABLES;', 'MySQL'],
  ['CREATE TABLE a (body longtext)', 'MySQL'],
  ['SET ANSI_NULLS ON\nGO\nCREATE TABLE [dbo].[a] ([id] [int] IDENTITY(1,1))\nGO', 'SQL Server'],
  ['CREATE TABLE a (id INTEGER PRIMARY KEY AUTOINCREMENT);', 'SQLite'],
  ['CREATE TABLE a (id NUMBER(10), name VARCHAR2(20));', '--from oracle'],
  ['CREATE TABLE "HR"."A" ("ID" NUMBER(*,0) NOT NULL ENABLE, "N" VARCHAR2(9 BYTE));', '--from oracle'],
  ['', 'No tables were found'],
  ['-- nothing\nSELECT 1;', 'No tables were found'],
])('input that is not Postgres DDL gets one message: %j', (text, message) => {
  expect(problems(read(text))).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['-- migrate:up', '-- migrate:down'],
  ['-- +goose Up', '-- +goose Down'],
  ['-- +migrate Up', '-- +migrate Down'],
  ['-- Up Migration', '-- Down Migration'],
  ['# --- !Ups', '# --- !Downs'],
])('the half after %s is read, and not the one after %s', (up, down) => {
  const migration = (name, end) => `${up}\r\nCREATE TABLE ${name} (x int)${end}\r\n${down}\r\nDROP TABLE ${name};\r\n`;
  const reading = read(migration('a', ';') + migration('b', ''));
  expect([names(reading), reading.problems]).toEqual([['a', 'b'], []]);
});

test('files that undo a migration are passed over, and each file has its own search path', () => {
  const reading = readSchema([
    { name: '1.down.sql', text: 'DROP TABLE a' },
    { name: '1.up.sql', text: 'CREATE SCHEMA s; SET search_path = s; CREATE TABLE a (m public.mood)' },
    { name: '2.up.sql', text: "\ufeffCREATE TABLE b ();\r-- later\rCREATE TYPE mood AS ENUM ('x')" },
  ]);
  expect(reading.problems).toEqual([]);
  expect(reading.catalog.tables.map(({ schema, name }) => `${schema}.${name}`)).toEqual(['public.b', 's.a']);
  expect(reading.catalog.tables[1].columns[0].type).toMatchObject({ kind: 'enum', labels: ['x'] });
});

test.each([
  "UPDATE a\nSET name = 'x';",
  "SET TIME ZONE 'UTC';",
  'ALTER TABLE a ADD system_user text; ALTER TABLE a DROP system_user',
  '```sql\nALTER TABLE a ALTER name SET DEFAULT NULL\n```',
])('a later file of %j changes nothing', (text) => {
  expect(readSchema(files('CREATE TABLE a (name text)', text))).toEqual(read('CREATE TABLE a (name text)'));
});

test("a cluster's databases are read apart", () => {
  const reading = read(`\\connect one\nCREATE TABLE a (x int);\n\\connect -reuse-previous=on "dbname='t wo'"
    CREATE TABLE a (y int); CREATE TABLE b ();\n\\c one\nALTER TABLE a ADD z int;`);
  expect(reading.catalog.tables.map(({ columns }) => columns.map(({ name }) => name))).toEqual([['x', 'z'], []]);
  expect(problems(reading)).toEqual([expect.stringMatching(/^3: .*"t wo".*\(a\)/)]);
});

test('no-break spaces from a web page are spaces, except in quotes', () => {
  const { catalog } = read('CREATE\u00a0TABLE t (\n\u00a0\u00a0a\u00a0int, "b\u00a0c" int)');
  expect(catalog.tables[0].columns.map(({ name }) => name)).toEqual(['a', 'b\u00a0c']);
});

test.each([
  ['a;'.repeat(5000), 'only the first 1,000'],
  [Array.from({ length: 5000 }, (_, i) => `CREATE TABLE t${i} (a int)\n`).join(''), 'The rest was not read'],
  [`CREATE TABLE t (a int DEFAULT ${'1+'.repeat(200_000)}1)`, '1,000 levels'],
])('hopeless input %# ends with a problem that says so', (text, message) => {
  expect(problems(read(text)).at(-1)).toContain(message);
});

test('columns of one type share one object', () => {
  const [a, b] = read('CREATE TABLE a (x numeric(5), y int[]); CREATE TABLE b (x decimal(5,0), y _int4)').catalog
    .tables;
  expect(a.columns.map(({ type }, i) => type === b.columns[i].type)).toEqual([true, true]);
});

test('types nested past the limit are refused', () => {
  const domains = Array.from({ length: 5000 }, (_, i) => `CREATE DOMAIN d${i + 1} AS ${i ? `d${i}` : 'int'};`).join('');
  expect(problems(read(`${domains} CREATE TABLE t (a d5000)`))).toEqual([expect.stringContaining('1,000 levels')]);
});

test.each(['copy', 'insert'])('rows as %s change nothing, and progress rises to 1', (form) => {
  const fractions = [];
  const reading = readSchema(files(generateDump(500_000, form, 200)), { onProgress: (done) => fractions.push(done) });
  expect(reading).toEqual(readSchema(files(generateSchema(200))));
  expect(fractions.length).toBeGreaterThan(5);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);
});

test('a default is volatile once its function is, also in a column that earlier tables repeat', () => {
  const define = (kind) => `CREATE OR REPLACE FUNCTION public.g() RETURNS int ${kind} LANGUAGE sql AS 'SELECT 1';\n`;
  const table = (name) => `CREATE TABLE public.${name} (\n    a integer DEFAULT public.g() NOT NULL\n);\n`;
  const text = [define('STABLE'), ...['d1', 'd2', 'd3'].map(table), define('VOLATILE'), table('d4')].join('');
  expect(readSchema(files(text)).catalog.tables.at(-1).columns[0].default).toBe('volatile');
});

describe('a schema and what follows it', () => {
  const BEFORE = 'CREATE TABLE a (x int, y int); CREATE TABLE b (z int);';
  const pair = (after, options) => readSchemaPair(files(BEFORE), files(after), options);
  const table = (name, schema = 'public') => ({ schema, name });

  test.each([
    ['ALTER TABLE a ADD w int', true, 'a,b'],
    ['ALTER TABLE IF EXISTS a ADD w int', true, 'a,b'],
    ['CREATE TABLE c (LIKE a)', true, 'a,b,c'],
    ['DROP TABLE IF EXISTS b', true, 'a'],
    ['DROP TABLE a; CREATE TABLE a (x text)', true, 'a,b'],
    ['ALTER TABLE a RENAME TO old; CREATE TABLE a (x text)', true, 'a,b,old'],
    ['CREATE TABLE a (x bigint); ALTER TABLE a ADD PRIMARY KEY (x)', false, 'a'],
    ['DROP TABLE IF EXISTS a; CREATE TABLE a (x bigint)', true, 'a,b'],
    [
      '--\n-- PostgreSQL database dump\n--\nCREATE TABLE public.c ();\n-- PostgreSQL database dump complete',
      false,
      'c',
    ],
  ])('%j', (after, isMigration, tables) => {
    const reading = pair(after);
    expect([reading.isMigration, names({ catalog: reading.after }).join(), reading.problems]).toEqual([
      isMigration,
      tables,
      [],
    ]);
    expect(reading.before).toEqual(read(BEFORE).catalog);
  });

  test('the choice can be made by hand', () => {
    expect(names({ catalog: pair('CREATE TABLE c ()', { after: 'schema' }).after })).toEqual(['c']);
    expect(pair('CREATE TABLE a ()', { after: 'migration' }).problems).toHaveLength(1);
  });

  test.each(['', BEFORE])('net renames are recorded, after %j', (history) => {
    const { renames } =
      pair(`${history} ALTER TABLE a RENAME TO c; ALTER TABLE c RENAME x TO t; ALTER TABLE c RENAME t TO u;
      ALTER TABLE c SET SCHEMA s; BEGIN; ALTER TABLE b RENAME z TO undone; ROLLBACK; ALTER TABLE b ADD n int; ALTER TABLE b RENAME n TO m`);
    expect(renames).toEqual([
      { table: table('a'), column: 'x', to: 'u' },
      { table: table('a'), to: table('c', 's') },
    ]);
  });
});

test.each(['CREATE EXTENSION citext', "SELECT AddGeometryColumn('a', 'g', 4326, 'POINT', 2)"])(
  'a call of a function that runs %s is a problem',
  (body) => {
    const reading = readSchema(
      files(`CREATE TABLE a (); CREATE FUNCTION f() RETURNS void LANGUAGE sql AS $$${body}$$; SELECT f()`),
    );
    expect(problems(reading)).toEqual([expect.stringContaining('1: This call of f was not read')]);
  },
);
