import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { answerType } from '../../lib/answers/type-answer';
import { oracle } from '../../lib/sources/oracle';
import { procopy } from '../../lib/tools/procopy';
import { hasShared, needsShared, readShared } from '../support/shared';

const readSchema = await oracle.loadSchemaReader();
const route = makeRoute({ from: 'oracle' });
const EXPORT = readFileSync(new URL('export.sql', import.meta.url), 'utf8');

const read = (text) => readSchema([{ name: 'a.sql', text }]);
const column = ({ name, type, notNull }) => `${name} ${type.text}${notNull ? '!' : ''}`;
const outline = ({ catalog }) =>
  catalog.tables.map(({ name, columns, primaryKey }) => `${name}(${columns.map(column).join(', ')}) [${primaryKey}]`);

test.each([
  ['as it is', EXPORT],
  ['from Windows', `\ufeff${EXPORT.replaceAll('\n', '\r\n')}`],
  ['with old Mac line ends', EXPORT.replaceAll('\n', '\r')],
])('an export from SQL Developer, %s', (_, text) => {
  const { catalog, problems } = read(text);
  expect(problems).toEqual([]);
  expect(catalog.tables.map(({ schema }) => schema)).toEqual(['SHOP', 'public']);
  expect(catalog.tables[0].columns.map(column)).toEqual([
    'ID NUMBER(*,0)!',
    'Note; (x) VARCHAR2(20 CHAR)',
    'TOTAL NUMBER(8,-2)!',
    'PLACED TIMESTAMP(9) WITH TIME ZONE!',
    'WAIT INTERVAL DAY(3) TO SECOND(9)',
    'DOUBLED NUMBER',
    'DOC XMLTYPE',
    'PHONES VARRAY',
    'HOME "ADDRESS_T"',
    'DATE DATE',
    'SCAN BLOB',
  ]);
  expect(catalog.tables[0].columns.filter(({ generated }) => generated).map(({ name }) => name)).toEqual(['DOUBLED']);
  expect(outline({ catalog })[1]).toBe('LINES(ORDER_ID NUMBER(*,0)!, N NUMBER(3)!, KIND CHAR(1)!) [ORDER_ID,N]');
});

test('DBMS_METADATA’s output needs no terminators', () => {
  const reading = read(`SQL> select dbms_metadata.get_ddl('TABLE', table_name) from user_tables;
DBMS_METADATA.GET_DDL('TABLE',TABLE_NAME)
-----------------------------------------
  CREATE TABLE "S"."A" ("X" DATE) TABLESPACE "USERS"
  ALTER TABLE "S"."A" ADD PRIMARY KEY ("X") ENABLE

  CREATE TABLE "S"."B" ("Y" LONG RAW)`);
  expect([outline(reading), reading.problems]).toEqual([['A(X DATE!) [X]', 'B(Y LONG RAW) []'], []]);
});

test.each([
  ['ALTER TABLE t ADD c CLOB', 'T(A DATE!, B CHAR(1)!, C CLOB) [A]'],
  ['ALTER TABLE t ADD (c CLOB, d DATE NOT NULL) MODIFY (b NUMBER NULL)', 'T(A DATE!, B NUMBER, C CLOB, D DATE!) [A]'],
  ['ALTER TABLE t MODIFY b DEFAULT NULL', 'T(A DATE!, B CHAR(1)!) [A]'],
  ['ALTER TABLE t DROP COLUMN b', 'T(A DATE!) [A]'],
  ['ALTER TABLE t DROP (a) CASCADE CONSTRAINTS', 'T(B CHAR(1)!) []'],
  ['ALTER TABLE t SET UNUSED (b)', 'T(A DATE!) [A]'],
  ['ALTER TABLE t DROP CONSTRAINT k DROP INDEX', 'T(A DATE, B CHAR(1)!) []'],
  ['ALTER TABLE t RENAME COLUMN a TO "z"', 'T(z DATE!, B CHAR(1)!) [z]'],
  ['ALTER TABLE t RENAME TO u; RENAME u TO v', 'V(A DATE!, B CHAR(1)!) [A]'],
  ['ALTER TABLE t ADD PARTITION p VALUES LESS THAN (5)', 'T(A DATE!, B CHAR(1)!) [A]'],
  ['DROP TABLE t PURGE; CREATE TABLE t (x AS (1), y BFILE)', 'T(X VIRTUAL, Y BFILE) []'],
  ['CREATE TABLE IF NOT EXISTS t (x DATE)', 'T(A DATE!, B CHAR(1)!) [A]'],
])('%s', (sql, table) => {
  const reading = read(`CREATE TABLE t (a DATE CONSTRAINT k PRIMARY KEY, b CHAR NOT NULL);\n${sql};`);
  expect([outline(reading), reading.problems]).toEqual([[table], []]);
});

test.each([
  ['CREATE TABLE a (\nx NUMBER(99))', 3, 'A.X: In Oracle, the precision'],
  ['CREATE TABLE a (x DATE NOT NULL\ny DATE)', 2, 'comma is missing before the column on line 3'],
  ['CREATE TABLE a (x DATE,\nx DATE)', 3, 'twice'],
  ['CREATE TABLE a (x DATE', 2, 'never closed'],
  ['CREATE TABLE a (x CHAR(1)), y DATE)', 2, 'bracket too many'],
  ['CREATE TABLE a (x bigserial)', 2, 'is a Postgres type'],
  ['CREATE TABLE a AS SELECT * FROM first', 2, 'from a query'],
  ['CREATE TABEL a (x DATE)', 2, 'does not begin an Oracle statement'],
  ['CREATE TABLE first (x DATE)', 2, 'exists already'],
  ['ALTER TABLE nowhere ADD x DATE', 2, 'not created before'],
  ['ALTER TABLE first ADD PRIMARY KEY (nothing)', 2, 'no column NOTHING'],
  ["BEGIN EXECUTE IMMEDIATE 'CREATE TABLE a (x DATE)'; END", 2, 'blocks are not run'],
])('%j is a problem on its line, and the rest is read', (sql, line, message) => {
  const { catalog, problems } = read(`CREATE TABLE first (x DATE);\n${sql};\nCREATE TABLE last (x DATE);`);
  expect(problems).toEqual([{ file: 'a.sql', line, message: expect.stringContaining(message) }]);
  expect(catalog.tables.at(-1).name).toBe('LAST');
});

test('an open quote and an empty script are reported', () => {
  expect(read("CREATE TABLE a (x DATE);\n\nSELECT 'x").problems).toMatchObject([{ line: 3 }]);
  expect(read('-- nothing').problems[0].message).toContain('No tables were found');
});

test('deep brackets and long runs neither overflow nor stall', () => {
  const deep = `CREATE TABLE a (x NUMBER DEFAULT ${'('.repeat(50_000)}1${')'.repeat(50_000)});`;
  const wide = `CREATE TABLE b (${Array.from({ length: 20_000 }, (_, n) => `c${n} DATE`)});`;
  const { catalog } = read(`${deep}${wide}${'/ '.repeat(50_000)}`);
  expect(catalog.tables.map(({ columns }) => columns.length)).toEqual([1, 20_000]);
});

test('a damaged script gives a sound catalog, and problems on lines that it has', () => {
  const pieces = EXPORT.match(/\w+|\s+|./g);
  const place = fc.nat(pieces.length - 1);
  fc.assert(
    fc.property(fc.array(fc.tuple(place, fc.option(place, { freq: 2 })), { minLength: 1, maxLength: 30 }), (edits) => {
      const damaged = [...pieces];
      for (const [at, from] of edits) damaged[at] = from === null ? '' : pieces[from];
      const text = damaged.join('');
      const { catalog, problems } = read(text);
      const lines = text.split('\n').length;
      expect(problems.filter(({ line }) => line < 1 || line > lines)).toEqual([]);
      for (const { columns, primaryKey } of catalog.tables) {
        const names = columns.map(({ name }) => name);
        expect([...new Set([...names, ...primaryKey])]).toEqual(names);
        for (const { type } of columns) expect(answerType(route, type).sourceType).toBe(type.text);
      }
    }),
    { seed: 7, numRuns: 1000 },
  );
});

test('the suggested table has Postgres’s lower-case names, except those in mixed case', () => {
  const [table] = read('CREATE TABLE s.t (id NUMBER PRIMARY KEY, "Note" CLOB)').catalog.tables;
  const { definition } = procopy.table({
    ...route,
    table,
    whole: table,
    partitions: [],
    types: ['numeric', 'text'],
    cdc: false,
  });
  expect(definition).toEqual({
    schema: 's',
    name: 't',
    columns: [
      { name: 'id', type: 'numeric', notNull: true },
      { name: 'Note', type: 'text', notNull: false },
    ],
    primaryKey: ['id'],
  });
});

describe.skipIf(!hasShared)(needsShared('Chinook'), () => {
  test('has the tables and columns of its Postgres edition', () => {
    const { catalog, problems } = read(readShared('corpus/chinook-oracle.sql'));
    const columns = catalog.tables.flatMap((table) => table.columns);
    expect([problems, catalog.tables.length, columns.length]).toEqual([[], 11, 64]);
    expect(catalog.tables.filter(({ primaryKey }) => !primaryKey.length)).toEqual([]);
    expect(new Set(columns.map(({ type }) => answerType(route, type).answers[0].type))).toEqual(
      new Set(['numeric', 'text', 'timestamp']),
    );
  });
});
