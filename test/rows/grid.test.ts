import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readGrid } from '../../lib/formats/grid';

const PSQL = new URL('psql/', import.meta.url);
const expected = ['id', 'name'];

// The files are what psql 15 prints for these rows under its various settings.
const ROWS = [
  ['1', 'a | b', 'C++'],
  ['200', 'two\nlines +', null],
  [null, '日本語 é 😀|', 'x\n\ny'],
  ['4', '  indented', 'a long sentence that has to be wrapped.'],
];

test.each(readdirSync(PSQL))('reads psql’s %s', (file) => {
  const text = readFileSync(new URL(file, PSQL), 'utf8');
  const grid = { header: ['id', 'name', 'note'], rows: ROWS, problems: [] };
  expect(readGrid(text)).toMatchObject(grid);
  expect(readGrid(`shop=# select id, name\nshop-# from t;\n${text}`, { expected })).toMatchObject(grid);
  if (file !== 'csv.txt') expect(readGrid(text.replaceAll('\n', '\r\n'))).toMatchObject(grid);
});

test.each([
  ['commas', 'id,name\n1,a\n2,'],
  ['a byte order mark and CRLF', '\ufeffid,name\r\n1,"a"\r\n2,\r\n'],
  ['carriage returns', 'id,name\r1,a\r2,\r'],
  ['semicolons', 'id;name\n1;a\n2;\n'],
  ['a declared separator', 'sep=;\nid;name\n1;a\n2;\n'],
  ['tabs', 'id\tname\n1\ta\n2\t\n'],
  ['spaces after commas', 'id, name\n1, a\n2, \n'],
  ['a title and empty rows', 'Export of today\n\nid,name\n\n1,a\n,\n2,\n\n'],
  ['a repeated header', 'id,name\n1,a\nid,name\n2,\n'],
  ['unaligned output', 'BEGIN\nSET\nid|name\n1|a\n2|\n(2 rows)\nCOMMIT\n'],
  ['a Markdown table', '| id | name |\n|---|---|\n| 1 | a |\n| 2 | |\n'],
  ['an indented table', '     id | name\n    ----+------\n      1 | a\n      2 |\n    (2 rows)\n'],
  ['a table whose first space was lost', 'id | name\n----+------\n  1 | a\n  2 |\n'],
])('reads %s', (_, text) => {
  const grid = {
    header: expected,
    rows: [
      ['1', 'a'],
      ['2', null],
    ],
    problems: [],
  };
  expect(readGrid(text, { expected })).toMatchObject(grid);
  expect(readGrid(text)).toMatchObject(grid);
});

test('takes the result that has the expected names', () => {
  const text =
    ' set_config \n------------\n 5s\n(1 row)\n\n id | name \n----+------\n  1 | a\n(1 row)\n\n n \n---\n 7\n(1 row)\n';
  expect(readGrid(text, { expected })).toMatchObject({ rows: [['1', 'a']], lines: [8], problems: [] });
  expect(readGrid(' id | name \n----+------\n(0 rows)\n', { expected })).toMatchObject({ header: expected, rows: [] });
});

test('a bad row costs only itself', () => {
  const grid = readGrid('id,name\n1,"a\nb"\n2\n3,"x"y\n4,a,b\n5,"open\n6,"z"\n');
  expect(grid.rows).toEqual([
    ['1', 'a\nb'],
    ['6', 'z'],
  ]);
  expect(grid.lines).toEqual([2, 8]);
  expect(grid.problems.map(({ line }) => line)).toEqual([4, 5, 6, 7]);
});

test('gives up on a file of stray quotes', () => {
  expect(() => readGrid(`id,name\n${'"a"b,c\n'.repeat(50_000)}`, { expected })).toThrow(
    'stray quote, the first on line 2',
  );
});

test('any cells come back from CSV, with NULL and the empty string apart', () => {
  const cell = fc.option(fc.string({ unit: fc.constantFrom(...'a1 ,;|\t"\n\r\\-é') }));
  const write = (text: string | null) =>
    text !== null && /^$|^ |[",\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : (text ?? '');
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell)), fc.constantFrom('\n', '\r\n'), (pairs, end) => {
      const rows = pairs.map((pair, at) => [...pair, String(at)]);
      const text = ['id,name,n', ...rows.map((row) => row.map(write).join(','))].join(end);
      expect(readGrid(text, { expected }).rows).toEqual(rows);
    }),
    { seed: 3, numRuns: 1000 },
  );
});
