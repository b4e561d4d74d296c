import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../lib/errors';
import { base } from '../../lib/model/types';
import { readRows, tablesFor } from '../../lib/rows';
import { tableOf } from './tables';

const users = tableOf('users', { id: 'bigint', name: 'text' });

function cellsOf(text: string, table = users, tables = [table]) {
  const { lines, columns } = readRows(text, table, tables);
  return lines.map((_, row) =>
    columns.map(({ cells, unread }) => (unread.has(row) ? { error: unread.get(row) } : cells[row])),
  );
}

const DUMP = `--
-- PostgreSQL database dump
--
\\restrict it's
SET client_encoding = 'UTF8';
CREATE FUNCTION f() RETURNS void AS $$ INSERT INTO users VALUES (7, 'no'); $$ LANGUAGE sql;
CREATE RULE r AS ON INSERT TO other DO INSTEAD
INSERT INTO users VALUES (new.id, 'no');
COPY public.other (id) FROM stdin;
it's
\\.
COPY public.users (id, name) FROM stdin;
9007199254740993\t
2\t\\N
\\.
`;

test.each([
  ['CSV', 'NAME,Id\n"",9007199254740993\n,2\n'],
  ['CSV with NULL as \\N', 'id,name\n9007199254740993,\n2,\\N\n'],
  ['CSV without a header', '9007199254740993,""\n2,\n'],
  ['TSV from COPY', 'id\tname\n9007199254740993\t\n2\t\\N\n'],
  ['psql with a NULL mark', ' id | name\n----+-----\n 9007199254740993 |\n 2 | \\N\n(2 rows)\n'],
  ['JSON Lines', '{"ID": 9007199254740993, "name": ""}\r\n\r\n{"id":2}\r\n'],
  ['a JSON array', '[{"id":9007199254740993,"name":""}, \n {"id":2,"name":null}]'],
  ['indented JSON', '{\n  "id": 9007199254740993,\n  "name": ""\n}\n{\n  "id": 2\n}\n'],
  ['a dump', DUMP],
  ['a dump with CRLF', DUMP.replaceAll('\n', '\r\n')],
  ['a COPY in CSV', 'COPY users FROM stdin WITH (FORMAT csv, HEADER);\nid,name\n9007199254740993,""\n2,\n\\.\n'],
  ['one INSERT', "insert into users values (9007199254740993, ''), -- a\n (2, NULL) on conflict do nothing;"],
  [
    'INSERTs',
    `INSERT INTO public."users" (name, id) OVERRIDING SYSTEM VALUE VALUES (E'', '9007199254740993'::bigint)\nINSERT INTO users (id) VALUES (2);`,
  ],
])('%s keeps digits, NULL and the empty string', (_, text) => {
  expect(cellsOf(text)).toEqual([
    ['9007199254740993', ''],
    ['2', null],
  ]);
  expect(readRows(text, users).problems).toEqual([]);
});

describe('what a format leaves open is noted', () => {
  const notes = (text: string, table = users) =>
    readRows(text, table)
      .notes.map(({ line, message }) => `${line}: ${message}`)
      .join('\n');

  test('blanks in psql', () => {
    const text = ' id | name\n----+-----\n  1 |\n';
    expect(cellsOf(text)).toEqual([['1', null]]);
    expect(cellsOf(text, tableOf('users', { id: 'int', name: 'text!' }))).toEqual([['1', '']]);
    expect(notes(text)).toMatch(/^3: psql prints NULL and the empty string alike/);
  });

  test('the word NULL', () => {
    expect(cellsOf('id,name\n1,NULL')).toEqual([['1', 'NULL']]);
    expect(notes('id,name\n1,NULL')).toContain('read as text');
    expect(cellsOf('id,name\nNULL,NULL\n2,"NULL"')).toEqual([
      [null, null],
      ['2', 'NULL'],
    ]);
  });

  test('quotes around every cell', () => {
    expect(cellsOf('"id","name"\n"",""')).toEqual([[null, '']]);
    expect(cellsOf('id,name\n"",""')).toEqual([['', '']]);
  });

  test('the order of day and month', () => {
    expect(notes('at\n2024-01-02\n01/02/2024', tableOf('t', { at: 'date' }))).toMatch(
      /^3: In at, 01\/02\/2024 was read month first/,
    );
  });

  test('a missing header', () => {
    expect(cellsOf('1,name\n2,id')).toEqual([
      ['1', 'name'],
      ['2', 'id'],
    ]);
    expect(notes('1,a')).toMatch(/^1: No line names the columns/);
    expect(() => readRows('1,a,b', users)).toThrow('Line 1 ("1, a, b") names no column of users');
  });
});

test('missing, extra and repeated columns are reported and spoil nothing', () => {
  const rows = readRows('Report\nid,constructor,ID\n1,x,2\n', users);
  expect(rows).toMatchObject({ missing: ['name'], extra: ['constructor', 'ID'], columns: [{ cells: ['1'] }] });
  expect([...rows.problems, ...rows.notes].map(({ line }) => line)).toEqual([2, 2, 2]);
  expect(cellsOf('a,A\n1,2', tableOf('t', { A: 'int', a: 'int' }))).toEqual([['2', '1']]);
});

test('a lone column keeps its NULL rows', () => {
  const table = tableOf('t', { name: 'text' });
  expect(cellsOf('name\na\n\n""\n', table)).toEqual([['a'], [null], ['']]);
  expect(cellsOf(' name \n------\n a\n \n b\n(3 rows)\n\n', table)).toEqual([['a'], [null], ['b']]);
  expect(cellsOf('name\n{"a": 1}\n', table)).toEqual([['{"a": 1}']]);
});

test('backslashes are escapes only in COPY’s format', () => {
  expect(cellsOf('id\tname\n1\tC:\\new\\table')).toEqual([['1', 'C:\\new\\table']]);
  expect(cellsOf('id\tname\n\\N\ta\\tb\\\\')).toEqual([[null, 'a\tb\\']]);
  expect(cellsOf('id\tname\n1\t"a"=>"1"\n2\tb')).toEqual([
    ['1', '"a"=>"1"'],
    ['2', 'b'],
  ]);
  expect(cellsOf('COPY users FROM stdin;\n1\t\\303\\251\\x41\n\\.')).toEqual([['1', 'éA']]);
});

test('JSON values take the form of their column', () => {
  const table = tableOf('t', {
    doc: 'json',
    word: 'jsonb',
    grid: 'text[]',
    docs: 'jsonb[]',
    map: 'hstore',
    point: 'vector',
    pair: {
      kind: 'composite',
      schema: 'public',
      name: 'pair',
      fields: [
        { name: 'n', type: base('numeric') },
        { name: 's', type: base('text') },
      ],
    },
  });
  const line = String.raw`{"doc": {"a": 1.0,  "a":"\u00e9}"}, "word":"x", "grid":[["a,b",null],["","NULL"]], "docs":[[1],"s"], "map":{"k":null,"n":1}, "point":[1, 2], "pair":{"s":"a b","n":1.10}}`;
  expect(cellsOf(line, table)).toEqual([
    [
      String.raw`{"a": 1.0,  "a":"\u00e9}"}`,
      '"x"',
      '{{"a,b",NULL},{"","NULL"}}',
      String.raw`{[1],"\"s\""}`,
      '"k"=>NULL, "n"=>"1"',
      '[1, 2]',
      '(1.10,"a b")',
    ],
  ]);
  expect(cellsOf(`{"grid":${'['.repeat(1001)}${']'.repeat(1001)}}`, table)).toEqual([
    [{ error: expect.stringContaining('1,000 levels') }],
  ]);
});

test('a bad JSON line costs only itself', () => {
  const rows = readRows('{"id":1,\n{"id":2}\n[3]\n{"id":4}', users);
  expect(rows.columns[0]?.cells).toEqual(['2', '4']);
  expect(rows.problems.map(({ line }) => line)).toEqual([1, 3]);
});

test('an expression in an INSERT is one bad cell', () => {
  const text =
    "INSERT INTO users VALUES\n(1 + 1, 'a'),\n(2, concat('a', ')')),\n(3),\n(4.5, DEFAULT);\nINSERT INTO users SELECT 1;";
  expect(cellsOf(text)).toEqual([
    [{ error: '1 + 1 is not a literal, and SQL is never run.' }, 'a'],
    ['2', { error: expect.stringContaining('concat') }],
    ['5', null],
  ]);
  expect(readRows(text, users).problems.map(({ line }) => line)).toEqual([4, 6]);
});

test('no INSERT is passed over in silence', () => {
  const text = 'INSERT\u00a0INTO users VALUES (1);\nINSERT users VALUES (2);\nGRANT INSERT ON users TO app;';
  expect(readRows(text, users)).toMatchObject({ lines: [1], problems: [{ line: 2 }] });
});

test('a default that an INSERT leaves to Postgres is not taken for NULL', () => {
  const table = { ...users, columns: users.columns.map((column) => ({ ...column, default: 'constant' as const })) };
  const unknown = { error: expect.stringContaining('default') };
  expect(cellsOf("insert into users values (DEFAULT, 'a'); insert into users (id) values (2);", table)).toEqual([
    [unknown, 'a'],
    ['2', unknown],
  ]);
});

test('a CSV cell that holds SQL is still a cell', () => {
  expect(cellsOf('id,name\n1,"a\nINSERT INTO users VALUES (2);"')).toEqual([['1', 'a\nINSERT INTO users VALUES (2);']]);
});

describe('which table', () => {
  const parent = tableOf('events', { id: 'int', at: 'date' }, { partitionKey: ['at'] });
  const child = tableOf('events_1', { at: 'date', id: 'int' }, { partitionOf: parent });
  const wide = tableOf('people', { id: 'int', name: 'text', born: 'date' });
  const tables = [child, parent, wide, users];

  test.each([
    [DUMP, ['users']],
    ['Name,ID\na,1', ['users']],
    ['{"id":1}\n{"born":null}', ['people']],
    ['id,at\n1,', ['events']],
    ['x,y\n1,2', []],
  ])('%#', (text, names) => {
    expect(tablesFor(text, tables).map(({ name }) => name)).toEqual(names);
  });

  test('a partition’s rows are its parent’s', () => {
    expect(
      cellsOf("insert into events_1 values ('2020-01-01', 1); insert into users values (2);", parent, tables),
    ).toEqual([['1', '2020-01-01']]);
  });

  test('a dump without the table says what it has', () => {
    expect(() => readRows(DUMP, wide)).toThrow('no rows for people, only for public.other, public.users');
  });
});

test('damaged input gives even columns or a clear error', () => {
  const psql = new URL('psql/', import.meta.url);
  const samples = [
    ...readdirSync(psql).map((file) => readFileSync(new URL(file, psql), 'utf8')),
    DUMP,
    "INSERT INTO users (id, name, note) VALUES (1, E'a\\n', ARRAY['b']::text[]), (2, $$b$$, NULL);",
    '[{"id":1,"name":"a\\"","note":["b"]},\n{"id":2}]',
    '{"id":1,"note":[[1]]}\n{"name":{}}',
    'sep=;\nid;name\n1;"a""b"',
  ];
  const table = tableOf('users', { id: 'int', name: 'text', note: 'text[]' });
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(6),
    fc.constantFrom('', ...'"\'\\\n\r\t,;|+-()[]{}$:\0\ufeff\ud800', '/*', '\\.', 'NULL'),
  );
  fc.assert(
    fc.property(fc.constantFrom(...samples), fc.array(edit, { maxLength: 6 }), (sample, edits) => {
      const text = edits.reduce(
        (all, [at, cut, put]) => all.slice(0, at % (all.length + 1)) + put + all.slice((at % (all.length + 1)) + cut),
        sample,
      );
      try {
        tablesFor(text, [table]);
        const { columns, lines } = readRows(text, table);
        return columns.every(({ cells }) => cells.length === lines.length && !cells.includes(undefined as never));
      } catch (error) {
        if (error instanceof InputError) return true;
        throw error;
      }
    }),
    { seed: 4, numRuns: 10_000 },
  );
});

describe('what a file leaves open is said', () => {
  const pairs = tableOf('pairs', { a: 'text', b: 'text' });

  test('a row of separators, where every column may be NULL', () => {
    const { lines, notes } = readRows('a,b\nx,y\n,\n', pairs);
    expect(lines).toEqual([2, 3]);
    expect(notes).toContainEqual({ line: 3, message: expect.stringContaining('read as NULL in every column') });
  });

  test('a space after only some commas', () => {
    const { lines, problems } = readRows('a, b\nx, y\nx,"Lee, Ann"\n', pairs);
    expect(lines).toEqual([2]);
    expect(problems).toEqual([{ line: 3, message: expect.stringContaining('a space after each comma') }]);
  });
});
