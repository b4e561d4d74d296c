import { PGlite } from '@electric-sql/pglite';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { base, type DeclaredType } from '../../lib/model/types';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { sqlString } from '../../lib/sources/postgres/quote';
import { readLiteral } from '../../lib/sources/postgres/values/literal';

const DECLARED: DeclaredType[] = [
  {
    kind: 'composite',
    schema: 'public',
    name: 'pair',
    fields: [
      { name: 'n', type: base('int4') },
      { name: 's', type: base('text') },
    ],
  },
  { kind: 'enum', schema: 'public', name: 'state', labels: ['NULL', "'on'", 'off'] },
];
const read = (type: string, input: string) => readLiteral(input, parseType(type, DECLARED));

const db = await PGlite.create();
await db.exec(`create type pair as (n int, s text); create type state as enum ('off')`);
afterAll(() => db.close());

test.each([
  ['text', "'abc'"],
  ['text', " 'it''s' "],
  ['text', "''"],
  ['text', "'NULL'"],
  ['text', "'a\\n'"],
  ['text', String.raw`E'a\n\\\'''\x41\303\251\u00e9\U0001F600\ud83d\ude00\q'`],
  ['text', "$$it's$$"],
  ['text', '$a$ $$ $a$'],
  ['text', String.raw`U&'d\0061t\+000061\\'`],
  ['text', "u&'d!0061!!' UESCAPE '!'"],
  ['text', 'NULL'],
  ['varbit', "B'101'"],
  ['varbit', "X'1F'"],
  ['numeric', "'1.5'::numeric"],
  ['numeric', '-1.50::numeric'],
  ['numeric', "('1.5'::text)::pg_catalog.numeric"],
  ['int', "CAST('1' AS int)"],
  ['int', 'null::int'],
  ['date', "DATE '2020-01-01'"],
  ['timestamptz(3)', "timestamp(3) with time zone '2020-01-01 10:00+02'"],
  ['interval', "INTERVAL '3' DAY"],
  ['int[]', 'ARRAY[1,NULL]'],
  ['int[]', 'ARRAY[[1,2],[3,-4]]'],
  ['int[]', 'array[ARRAY[1],ARRAY[2]]'],
  ['int[]', 'ARRAY[]::int[]'],
  ['text[]', `ARRAY['a,b', 'NULL', '', '"\\', NULL]::text[]`],
  ['box[]', "ARRAY['(1,1),(0,0)'::box, '(2,2),(0,0)']"],
  ['pair', `ROW(1,'a "b"')`],
  ['pair', "(NULL,'')"],
  ['pair[]', "ARRAY[ROW(1,'a,b')::pair]"],
  ['state', "'off'::public.state"],
  ['tsvector', "'a:1 b:2'"],
  ['jsonb', `'{"a": null}'::jsonb`],
])('%s %s means what it means to Postgres', async (type, input) => {
  const { text, how } = read(type, input);
  const { rows } = await db.query<{ ours: string; theirs: string }>(
    `select $1::text::${type}::text as ours, (${input})::${type}::text as theirs`,
    [text],
  );
  expect(rows[0]?.ours).toBe(rows[0]?.theirs);
  expect(how).toMatch(/^Read as/);
  expect(how).not.toContain('not applied');
});

test.each([
  ['text', "'tis the season"],
  ['text', "'a' || 'b'"],
  ['text', "'a'; drop table t"],
  ['text', "'a' -- b"],
  ['text', "say 'hi'"],
  ['text', ' 007 '],
  ['text', 'TRUE'],
  ['text', '(1)'],
  ['text', 'ARRAY[1]'],
  ['text', "E'\\xff'"],
  ['text', "E'\\u12'"],
  ['text', "U&'\\12'"],
  ['text', ''],
  ['inet', '1::a'],
  ['int[]', '{1,NULL}'],
  ['int[]', 'ARRAY[1+1]'],
  ['point', '(1,2)'],
  ['pair', '(1,a)'],
  ['money', '$1,234.50'],
  ['tsvector', "'a' 'b'"],
  ['tsvector', "'a'"],
  ['tsquery', "'a' & 'b'"],
  ['jsonb', '"abc"'],
  ['timestamptz', 'now()'],
  ['state', 'NULL'],
  ['state', "'on'"],
])('%s %j stays as typed', (type, input) => {
  expect(read(type, input)).toEqual({ text: input });
});

test('says how the doubtful ones were read', () => {
  expect(read('jsonb', 'null')).toEqual({ text: 'null', how: expect.stringContaining("JSON's null") });
  expect(read('jsonb', 'NULL').text).toBeNull();
  expect(read('text', 'NULL').how).toContain("'NULL' in quotes");
  expect(read('numeric', "'1.55'::numeric(2,1)")).toEqual({
    text: '1.55',
    how: expect.stringContaining('numeric(2,1) was not applied'),
  });
});

test('any string comes back from its quoted form', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => read('text', sqlString(text)).text === text),
    { seed: 1 },
  );
});

test('any input gives a result, and says so if it was changed', () => {
  const piece = fc.constantFrom(
    ..."' '' E' U&' X' B' $$ $a$ \\ \\u \\x9 \\+ ARRAY[ [ ] ROW( ( ) , :: int text[] CAST( AS NULL 1 - . \" /* DATE interval day to UESCAPE ;".split(
      ' ',
    ),
    ' ',
    '\0',
  );
  const type = fc.constantFrom('text', 'int[]', 'pair', 'pair[]', 'bytea', 'vector', 'tsvector');
  fc.assert(
    fc.property(type, fc.array(piece, { maxLength: 12 }), (name, pieces) => {
      const { text, how } = read(name, pieces.join(''));
      return text === pieces.join('') || how !== undefined;
    }),
    { seed: 2, numRuns: 20_000 },
  );
});

test.each(['(', 'ARRAY[', 'CAST(', "'", '::int', '$', '\\'])('a long run of %s stays as typed', (piece) => {
  const input = `${piece.repeat(200_001)}x`;
  expect(read('int[]', input).text).toBe(input);
});
