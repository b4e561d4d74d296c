import { afterAll, describe, expect, test } from 'vitest';
import { InputError } from '../../lib/errors';
import { arrayOf, base, type DeclaredType } from '../../lib/model/types';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { openPostgres } from '../../lib/sources/postgres/values';

const loads: string[] = [];
const postgres = await openPostgres({ onLoad: (what) => loads.push(what) });
afterAll(() => postgres.close());

const read = (type: string, typed: string | null, options = {}) => postgres.read(parseType(type), typed, options);
const mood = (...labels: string[]): DeclaredType => ({ kind: 'enum', schema: 'public', name: 'mood', labels });

test('loads only what a type needs, when it needs it', async () => {
  expect(loads).toEqual([]);
  await read('integer', '1');
  await Promise.all([read('hstore', 'a=>1'), read('integer', '2'), read('hstore[]', '{}')]);
  expect(loads).toEqual(['Postgres', 'hstore']);
});

test.each([
  ['boolean', 'yes', 't'],
  ['char(3)', 'a', 'a  '],
  ['varchar(3)', 'ab   ', 'ab '],
  ['text', '', ''],
  ['text', 'NULL', 'NULL'],
  ['text', '\ufeffa', '\ufeffa'],
  ['text', `'); drop table x; -- " \\`, `'); drop table x; -- " \\`],
  ['inet', '10.0.0.1', '10.0.0.1'],
  ['numeric(4,2)', '1.005', '1.01'],
  ['float8', '0.1000000000000000055', '0.1'],
  ['money', '1234.5', '$1,234.50'],
  ['bytea', 'a\\000', '\\x6100'],
  ['interval year', '1', '1 year'],
  ['integer[]', '[0:1]={1, NULL}', '[0:1]={1,NULL}'],
  ['box[]', '{(0,0),(1,1);(2,2),(3,3)}', '{(1,1),(0,0);(3,3),(2,2)}'],
  ['int4range', '[1,2]', '[1,3)'],
  ['jsonb', '{"b":1e2,"a":1,"a":2}', '{"a": 2, "b": 100}'],
  ['citext', 'Ab', 'Ab'],
  ['ltree', 'a.b', 'a.b'],
  ['vector(2)', '[1.0, 2]', '[1,2]'],
])('%s reads %j as %j', async (type, typed, text) => {
  expect(await read(type, typed)).toEqual({ text, typed });
});

test.each([
  ['varchar(3)', 'abcd', 'value too long for type character varying(3)'],
  ['varchar(3)[]', '{abcd}', 'value too long'],
  ['bit(3)', '1', 'bit string length 1 does not match type bit(3)'],
  ['numeric(3,1)', '100', 'must round to an absolute value less than 10^2'],
  ['vector(2)', '[1]', 'expected 2 dimensions, not 1'],
  ['regclass', 'orders', 'your own database'],
  ['text', 'a\0', 'NUL'],
  ['text', 'a\ud800', 'surrogate'],
  ['nonesuch[]', '{}', 'nonesuch is neither built in nor declared'],
])('%s refuses %j', async (type, typed, message) => {
  await expect(read(type, typed)).rejects.toThrow(message);
  await expect(read(type, typed)).rejects.toBeInstanceOf(InputError);
});

test('holds values to the limits, and keeps messages short', async () => {
  const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  expect((await read('jsonb', nested(1000))).text).toBe(nested(1000));
  expect((await read('json', `"${'['.repeat(2000)}"`)).text).toHaveLength(2002);
  await expect(read('jsonb', nested(1001))).rejects.toThrow('1,000 levels');
  await expect(read('json[]', `{"${nested(5000)}"}`)).rejects.toThrow('1,000 levels');
  await expect(read('int[]', `ARRAY${nested(5000)}`)).rejects.toThrow('1,000 levels');
  await expect(read('text', 'é'.repeat(2 ** 24 + 1))).rejects.toThrow('32 MB');
  await expect(read('integer', 'x'.repeat(100_000))).rejects.toThrow(/^invalid input syntax.{0,400}$/);
});

test('NULL meets the column and its domains', async () => {
  const code: DeclaredType = {
    kind: 'domain',
    schema: 'app',
    name: 'code',
    base: base('text'),
    notNull: true,
    checked: false,
  };
  expect(await read('text', null)).toEqual({ text: null });
  await expect(read('text', null, { notNull: true })).rejects.toThrow('not-null');
  await expect(postgres.read(code, null)).rejects.toThrow('domain app.code does not allow null values');
  await expect(postgres.read(arrayOf(code), '{NULL}')).rejects.toThrow('domain code does not allow null values');
});

describe('declared types', () => {
  test('two of one name stay apart', async () => {
    expect((await postgres.read(mood('sad'), 'sad')).text).toBe('sad');
    await expect(postgres.read(mood('glad'), 'sad')).rejects.toThrow('invalid input value for enum mood: "sad"');
  });

  test('names and labels are only text', async () => {
    const name = 'a"; drop schema typeatlas; --';
    const label = "it's \\ $$";
    const pair: DeclaredType = {
      kind: 'composite',
      schema: name,
      name,
      fields: [
        { name, type: mood(label) },
        { name: 'n', type: parseType('numeric(2,1)') },
      ],
    };
    expect((await postgres.read(pair, `("it's \\\\ $$",1)`)).text).toBe(`("it's \\\\ $$",1.0)`);
  });

  test('a multirange needs no declared range', async () => {
    const spans: DeclaredType = { kind: 'multirange', schema: 'public', name: 'spans', subtype: base('float8') };
    expect((await postgres.read(spans, '{[1,2],[2,3]}')).text).toBe('{[1,3]}');
  });

  test('one that Postgres refuses is a clear error', async () => {
    await expect(postgres.read(mood('x'.repeat(64)), 'x')).rejects.toThrow('Postgres refuses the type mood');
  });
});

describe('time', () => {
  test('is read and shown in the zone, and kept in UTC', async () => {
    expect(await read('timestamptz[]', '{2020-07-01 12:00}', { timeZone: 'Europe/Berlin' })).toMatchObject({
      text: '{"2020-07-01 10:00:00+00"}',
      shown: '{"2020-07-01 12:00:00+02"}',
    });
    expect((await read('timestamptz', '2020-07-01 12:00')).text).toBe('2020-07-01 12:00:00+00');
  });

  test.each(['Mars/Olympus', 'Berlin1', '+05:30', ''])('%j is no zone', async (timeZone) => {
    await expect(read('date', '2020-01-01', { timeZone })).rejects.toThrow('not the name of a time zone');
  });

  test.each([
    ['timestamptz', 'now'],
    ['date[]', '{Today}'],
    ['tsrange', '[yesterday,tomorrow)'],
    ['timetz', '12:00'],
  ])('%s %s is pinned', async (type, typed) => {
    const options = { timeZone: 'America/New_York' };
    const { text, pinned = '' } = await read(type, typed, options);
    const again = await read(type, pinned, options);
    expect([again.text, again.pinned]).toEqual([text, undefined]);
  });
});

test('many values keep their places among bad ones, NULLs and separators', async () => {
  const typed = Array.from({ length: 20_000 }, (_, i) => (i % 7 === 0 ? null : i > 9000 && i % 3 ? `x${i}` : ` ${i}`));
  const readings = await postgres.readMany(base('int4'), typed);
  expect(readings.map((reading) => ('error' in reading ? reading.error : reading.text))).toEqual(
    typed.map((text) =>
      text?.startsWith('x') ? `invalid input syntax for type integer: "${text}"` : (text?.trim() ?? null),
    ),
  );
  const awkward = ['a\x1fb', ' " ', '', '"}', '\\'];
  expect(await postgres.cast(base('text'), awkward)).toEqual(awkward);
});

test('a value that crashes the engine spoils no other', async () => {
  const [before, crashing, after] = await postgres.cast(base('tsquery'), ['a', `${'a&'.repeat(30_000)}a`, 'b']);
  expect([before, after]).toEqual(["'a'", "'b'"]);
  expect(crashing).toEqual({ error: expect.stringMatching(/crashed|stack depth/) });
});

describe('geometry', () => {
  const [zero, one] = ['0000000000000000', '000000000000F03F'];
  const ring = (...points: string[]) => `0103000000010000000${points.length}000000${points.join('')}`;

  test('is hex EWKB', async () => {
    expect((await read('geometry(Point,4326)', 'POINT(0 1)')).text).toBe(`0101000020E6100000${zero}${one}`);
    await expect(read('geometry(Point)', 'LINESTRING(0 0,1 1)')).rejects.toThrow('does not match column type');
    await expect(read('geometry', 'LINESTRING(1 1)')).rejects.toThrow('geometry requires more points');
  });

  test.each([
    ['geometry', 'POLYGON((0 0,1 0,1 1,0 0))', /^$/],
    ['geometry', 'POINT EMPTY', /^$/],
    ['geometry', 'POLYGON((0 0,1 1,1 0,0 1,0 0))', /^Self-intersection/],
    ['geography', 'SRID=4326;POLYGON((0 0,1 1,1 0,0 1,0 0))', /^Self-intersection/],
    ['geometry[]', '{POINT(1 1):"POLYGON((0 0,1 1,1 0,0 1,0 0))"}', /^Self-intersection/],
    ['geometry', `010200000001000000${one}${one}`, /^Too few points/],
    ['geometry', ring(zero + zero, one + zero, one + one, zero + one), /not closed/],
    ['geometry', ring(zero + zero, zero + zero), /^Too few points/],
  ])('%s %s', async (type, typed, reason) => {
    expect((await read(type, typed)).invalid ?? '').toMatch(reason);
  });
});
