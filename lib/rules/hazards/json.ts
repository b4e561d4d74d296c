import { parseHstore } from '../../model/text/hstore';
import { WHEN_BIG_INTEGER, WHEN_HUGE_NUMBER, WHEN_LONE_SURROGATE, WHEN_LONG_FRACTION } from '../go-json';
import { firstCharacter, whenDeeperThan, whenKeyRepeats } from '../json-structure';
import { JSONS } from '../type-pattern';
import { type Hazard, NEW_FORM, PARSE_IN_A_VIEW } from './hazard';

const AS_STRINGS = { text: 'Write such numbers as JSON strings in the source.' };

export const JSON_HAZARDS = {
  'json-big-integer': {
    name: 'large integers in JSON',
    explanation:
      'Postgres keeps every digit of a JSON number. Many parsers use a 64-bit float, which is exact only up to 2^53.',
    types: JSONS,
    values: () => WHEN_BIG_INTEGER,
    title: 'Integers past 2^53 in JSON change',
    message:
      'JSON numbers pass through a 64-bit float, so an integer past 2^53, such as an id, arrives as a nearby one.',
    prominent: true,
    awkward: true,
    fix: AS_STRINGS,
  },
  'json-long-fraction': {
    name: 'long fractions in JSON',
    explanation: 'Postgres keeps every digit of a JSON number. A parser that uses a 64-bit float keeps 15 to 17.',
    types: JSONS,
    values: () => WHEN_LONG_FRACTION,
    title: 'Long fractions in JSON are rounded',
    message: 'JSON numbers pass through a 64-bit float, which keeps 15 to 17 significant digits.',
    awkward: true,
    fix: AS_STRINGS,
  },
  'json-huge-number': {
    name: 'huge numbers in JSON',
    explanation: 'JSON sets no limit on a number, but a 64-bit float ends at about 1.8e308.',
    types: JSONS,
    values: () => WHEN_HUGE_NUMBER,
    title: 'Huge numbers in JSON change',
    awkward: true,
    fix: AS_STRINGS,
  },
  'json-duplicate-key': {
    name: 'repeated JSON keys',
    explanation:
      'The type json keeps its text, so an object can have a key twice. A parser keeps one of the two, or refuses both.',
    types: 'json',
    values: whenKeyRepeats,
    subject: () => 'JSON objects that have a key twice',
    title: 'Repeated JSON keys are dropped',
    message: 'If an object has a key twice, only the last one arrives.',
    awkward: true,
    fix: { text: 'Replicate the column as text if the repeats matter.' },
  },
  'json-lone-surrogate': {
    name: 'half characters in JSON',
    explanation:
      'A string that is cut in the middle of an emoji ends in half of a surrogate pair. The type json accepts that escape.',
    types: 'json',
    values: () => WHEN_LONE_SURROGATE,
    title: 'Half characters in JSON are replaced',
    message: 'Half of a surrogate pair, as in a cut emoji, arrives as the replacement character U+FFFD.',
    fix: { text: 'Cut strings between characters in the application.' },
  },
  'json-depth': {
    name: 'deeply nested JSON documents',
    explanation: 'Postgres nests JSON thousands of levels deep. Other systems stop at 100 or 500.',
    types: JSONS,
    values: (_, { limit }) => whenDeeperThan(limit),
    typical: { limit: 100 },
    subject: ({ limit }) => `JSON documents nested more than ${limit} levels deep`,
    title: 'Deeply nested JSON is lost',
    fix: { text: 'Replicate the document as text.' },
  },
  'json-null': {
    name: 'JSON nulls',
    explanation:
      'A document that is just null is a value, unlike SQL’s NULL. A tool that parses it may lose the difference.',
    types: JSONS,
    values: () => ({
      witness: 'null',
      when: (value) => value.trim() === 'null',
      predicate: (column) => `${firstCharacter(column)} = 'n'`,
    }),
    title: 'A JSON null is lost',
    fix: { text: 'Do not rely on the difference between a JSON null and NULL.' },
  },
  'json-string': {
    name: 'JSON documents that are just a string',
    explanation: 'A document can be a single string. A tool may drop its quotes, and then parse what was inside them.',
    types: JSONS,
    values: () => ({
      witness: '"abc"',
      when: (value) => /^\s*"/.test(value),
      predicate: (column) => `${firstCharacter(column)} = '"'`,
    }),
    title: 'A JSON string loses its quotes',
    message: 'A document that is just a string arrives without its quotes.',
    fix: { text: 'Wrap such strings in an object in the source.' },
  },
  'json-rewritten': {
    ...NEW_FORM,
    name: 'the spacing and key order of JSON',
    explanation: 'The type json keeps its text exactly. A tool that parses the document and prints it again does not.',
    types: 'json',
    title: 'JSON is written again',
    message: 'The JSON is written again, so its spacing, key order and escapes may change.',
    fix: { text: 'Replicate the column as text if its exact bytes matter, as for a signature.' },
  },
  'hstore-null': {
    name: 'hstore keys without a value',
    explanation: 'An hstore key can have NULL as its value. A map of strings cannot hold that.',
    types: 'hstore',
    values: () => ({
      witness: '"a"=>NULL',
      when: (value) => parseHstore(value).some((pair) => pair.value === null),
      predicate: (column) => `num_nulls(VARIADIC avals(${column})) > 0`,
    }),
    title: 'hstore keys without a value are lost',
    fix: { text: 'Store an empty string in place of NULL, or use jsonb.' },
  },
  'hstore-as-json': {
    ...NEW_FORM,
    name: 'hstores as JSON',
    explanation: 'Only Postgres has hstore, so tools often send it as a JSON object.',
    types: 'hstore',
    title: 'An hstore becomes JSON',
    message: 'An hstore arrives as a JSON object whose values are strings or null.',
    fix: PARSE_IN_A_VIEW,
  },
} satisfies Record<string, Hazard>;
