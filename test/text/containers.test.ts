import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { jsonArray, parseArray, printArray } from '../../lib/model/text/array';
import { parseHstore } from '../../lib/model/text/hstore';
import { compareBytes, parseJson, printJson, someJson } from '../../lib/model/text/json';
import { jsonbText } from '../../lib/model/text/jsonb';
import { base } from '../../lib/model/types';
import { generateValues } from '../support/values';
import { evaluator, sample } from './oracle';

const evaluate = await evaluator(['hstore']);
const awkward = fc.oneof(
  fc.string({ unit: fc.constantFrom(...'ab "\\\\,;{}[]=>\n\t\u00a0é😀～'), maxLength: 6 }),
  fc.constantFrom('NULL', 'null', ''),
);
const element = fc.option(awkward, { freq: 6 });

describe('arrays', () => {
  test('one dimension is printed and read as Postgres does', async () => {
    const lists = sample(fc.array(element, { maxLength: 5 }));
    const rows = await evaluate(
      lists.map((list) => JSON.stringify(list)),
      { text: 'ARRAY(SELECT json_array_elements_text(v::json))::text' },
    );
    expect(lists.map((list) => printArray(list))).toEqual(rows.map(({ text }) => text));
    expect(rows.map(({ text }) => parseArray(text).elements)).toEqual(lists);
  });

  test('several dimensions and other lower bounds', async () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 4 });
    const nest = ([size, ...rest]) =>
      rest.length
        ? fc.array(nest(rest), { minLength: size, maxLength: size }).map((rows) => `{${rows}}`)
        : fc.array(element, { minLength: size, maxLength: size }).map((row) => printArray(row));
    const bounded = (shape) =>
      fc
        .tuple(fc.integer({ min: -1, max: 1 }), nest(shape))
        .map(([low, body]) => `${shape.map((size) => `[${low}:${low + size - 1}]`).join('')}=${body}`);
    const rows = await evaluate(sample(sizes.chain(bounded)), {
      text: 'v::text[]::text',
      nested: 'v::text[]',
      shifted: 'array_lower(v::text[], 1) <> 1',
    });
    for (const { text, nested, shifted } of rows) {
      const array = parseArray(text);
      const items = array.elements.map((item) => JSON.stringify(item));
      expect([JSON.parse(jsonArray(items, array.dimensions)), array.shifted], text).toEqual([nested, shifted]);
    }
  });

  test('boxes are parted by semicolons', async () => {
    const [{ text, boxes }] = await evaluate(['{(1,2),(3,4);NULL;(0,0),(1,1)}'], {
      text: 'v::box[]::text',
      boxes: 'v::box[]',
    });
    expect([parseArray(text, ';').elements, printArray(boxes, ';')]).toEqual([boxes, text]);
  });
});

test('an hstore, as typed and as printed', async () => {
  const space = fc.constantFrom('', '', ' ', '\n\t');
  const word = fc.oneof(
    awkward.map((text) => `"${text.replace(/["\\]/g, '\\$&')}"`),
    awkward.filter(Boolean).map((text) => text.replace(/[ \n\t"\\,=]/g, '\\$&')),
  );
  const pair = fc.tuple(space, word, space, fc.constant('=>'), space, word, space).map((parts) => parts.join(''));
  const typed = sample(fc.array(pair, { maxLength: 4 }).map((pairs) => pairs.join(',')));
  const rows = await evaluate([...typed, 'a=>b=c, d>=>e"f,', 'a=>1, a=>2'], {
    text: 'v::hstore::text',
    pairs: 'hstore_to_matrix(v::hstore)',
  });
  for (const { v, text, pairs } of rows) {
    expect(parseHstore(text).map(({ key, value }) => [key, value])).toEqual(pairs);
    // Postgres keeps any one of a repeated key's values.
    const read = parseHstore(v);
    expect(new Set(read.map(({ key }) => key)), v).toEqual(new Set(pairs.map(([key]) => key)));
    for (const [key, value] of pairs) expect(read, v).toContainEqual({ key, value });
  }
});

describe('JSON', () => {
  const documents = generateValues(base('json'), 300);
  const isRead = (text) => {
    try {
      return Boolean(parseJson(text));
    } catch {
      return false;
    }
  };

  test('what Postgres refuses is refused, and no more', async () => {
    const damage = fc.tuple(fc.constantFrom(...documents), fc.nat(40), fc.constantFrom('', ...'0-.e,:"\\]} \n'));
    const texts = sample(damage, 1000).map(([text, at, put]) => [...text].toSpliced(at, 1, put).join(''));
    const rows = await evaluate(texts, { valid: `pg_input_is_valid(v, 'json')` });
    expect(rows.filter(({ v, valid }) => isRead(v) !== valid)).toEqual([]);
    expect(new Set(rows.map(({ valid }) => valid)).size).toBe(2);
  });

  test('printed again, it is the same jsonb, and we print that as Postgres does', async () => {
    const asJsonb = { jsonb: `CASE WHEN pg_input_is_valid(v, 'jsonb') THEN v::jsonb::text END` };
    const before = (await evaluate(documents, asJsonb)).filter(({ jsonb }) => jsonb !== null);
    const after = await evaluate(
      before.map(({ v }) => printJson(parseJson(v))),
      asJsonb,
    );
    expect(after.map(({ jsonb }) => jsonb)).toEqual(before.map(({ jsonb }) => jsonb));
    expect(before.map(({ v }) => jsonbText(v))).toEqual(before.map(({ jsonb }) => jsonb));
  });

  test('keys sort by their bytes', async () => {
    const words = sample(awkward);
    const [{ sorted }] = await evaluate([JSON.stringify(words)], {
      sorted: `ARRAY(SELECT w FROM json_array_elements_text(v::json) AS w ORDER BY convert_to(w, 'UTF8'))`,
    });
    expect(words.toSorted(compareBytes)).toEqual(sorted);
  });

  test('1,000 levels are read, printed and searched, and one more is refused', () => {
    const deep = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;
    const json = parseJson(deep(1000));
    expect(printJson(json)).toBe(deep(1000));
    expect(jsonbText(deep(1000))).toBe(deep(1000).replaceAll(':', ': '));
    expect(someJson(json, ({ kind }, depth) => kind === 'number' && depth === 1000)).toBe(true);
    expect(() => parseJson(deep(1001))).toThrow(/1,000 levels/);
  });
});
