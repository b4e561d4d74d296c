import { GO_JSON } from '../encodings/go-json';
import { type Json, type Member, parseJson, printJson, someJson, sortedMembers } from '../model/text/json';
import type { BaseType } from '../model/types';
import { changedByDouble, numbersIn } from '../rules/go-json';
import { firstCharacter } from '../rules/json-structure';
import type { Entry } from '../rules/quirks';
import { chain, print, REFUSED, rule, type Step, UNKNOWN } from '../rules/rule';
import { INTEGERS_OF_64_BITS, isIntegerUpTo, whenKeyRepeats } from './columns/json';
import type { Destination } from './destination';

/** A member that ClickHouse does not keep: it stores paths to values, and this one leads to none. */
function isHollow(json: Json): boolean {
  return !someJson(json, ({ kind }) => kind !== 'null' && kind !== 'object');
}

const isWideInteger = (text: string): boolean => /^-?\d+$/.test(text) && !INTEGERS_OF_64_BITS.test(text);
const isLongFraction = (text: string): boolean => !/^-?\d+$/.test(text) && changedByDouble(text);

const repeatsKey = (members: readonly Member[]): boolean => new Map(members).size < members.length;

/** Two values on one path. Repeated keys that lead to different paths are not refused. */
function repeatsPath(node: Json): boolean {
  return (
    node.kind === 'object' && repeatsKey(node.members.filter(([, { kind }]) => kind !== 'null' && kind !== 'object'))
  );
}

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)';
/** Generous: ClickHouse tries many spellings. */
const DATE_LIKE = new RegExp(String.raw`\d\W\d\d?\W\d.*\d\d|\d{4}\W\d\d?\W\d|${MONTH}.*\d|\d.*${MONTH}|^\d{8}\D`, 'i');
const PLAIN_DATE = /^(?:19[7-9]\d|20\d\d)-\d\d-\d\d$/;

/** Whether ClickHouse's inference may give the node another type than it has. */
function mayBeRetyped(node: Json): boolean {
  if (node.kind === 'string')
    return node.value.length < 64 && DATE_LIKE.test(node.value) && !PLAIN_DATE.test(node.value);
  if (node.kind === 'number') return !INTEGERS_OF_64_BITS.test(node.text) && changedByDouble(node.text);
  if (node.kind === 'object')
    return repeatsKey(node.members) || node.members.some(([key]) => key.includes('.') || key === '');
  if (node.kind !== 'array') return false;
  const kinds = new Set(node.items.map((item) => item.kind).filter((kind) => kind !== 'null'));
  const numbers = node.items.flatMap((item) => (item.kind === 'number' ? [item.text] : []));
  return kinds.size > 1 || kinds.has('array') || (numbers.length > 1 && numbers.some((text) => text.length > 15));
}

/** At the top, an empty key of a plain value is kept like any other. */
function withNamedKeys(json: Json): Json {
  if (json.kind !== 'object') return json;
  return { ...json, members: json.members.map(([key, value]) => [key || (value.kind === 'object' ? '' : '_'), value]) };
}

/** ClickHouse's native JSON column. */
export function jsonColumn({ evidence }: Destination, source: BaseType): Step {
  const repeats = whenKeyRepeats(source);
  const fix = { text: 'Keep the column a String, and read it with JSONExtract.' };
  const refused = { verdict: 'fails', reach: 'edge', becomes: REFUSED, fix, evidence } as const;
  const kept = (members: readonly Member[]): Member[] => sortedMembers(members).filter(([, value]) => !isHollow(value));
  const dropsMember = (node: Json): boolean =>
    node.kind === 'object' && node.members.some(([, value]) => isHollow(value));
  return chain(
    rule({
      ...refused,
      id: 'clickhouse.json-not-object',
      title: 'JSON that is no object is refused',
      message: 'A JSON column in ClickHouse refuses an array or a scalar at the top.',
      witness: '[1, 2]',
      when: (value) => !/^\s*(?:\{|null)/.test(value),
      predicate: (column) => `${firstCharacter(column)} NOT IN ('{', 'n')`,
    }),
    repeats &&
      rule({
        ...refused,
        witness: repeats.witness,
        when: (value) => someJson(parseJson(value), repeatsPath),
        id: 'clickhouse.json-duplicate-key',
        hazard: 'json-duplicate-key',
        title: 'Repeated JSON keys are refused',
        message: 'A JSON column in ClickHouse refuses an object that has a key twice.',
      }),
    rule({
      ...refused,
      id: 'clickhouse.json-wide-integer',
      title: 'Long integers in JSON are refused',
      message: 'A JSON column in ClickHouse refuses an integer that needs more than 64 bits.',
      witness: '{"n": 100000000000000000000}',
      when: (value) => numbersIn(value).some(isWideInteger),
    }),
    rule({
      id: 'clickhouse.json-retyped',
      title: 'JSON values may change type',
      verdict: 'unknown',
      reach: 'ordinary',
      message:
        'ClickHouse infers a type for each path, so it may rewrite date-like strings in UTC, mixed arrays, long fractions and dotted keys.',
      witness: '{"at": "2024-01-01T10:00:00+02:00"}',
      when: (value) => someJson(withNamedKeys(parseJson(value)), mayBeRetyped),
      becomes: UNKNOWN,
      fix,
      evidence,
    }),
    rule({
      id: 'clickhouse.json-null-dropped',
      title: 'JSON nulls are dropped',
      verdict: 'lossy',
      reach: 'ordinary',
      message: 'A JSON column in ClickHouse drops members that are null or an empty object.',
      witness: '{"a": 1, "b": null}',
      when: (value) => value.trim() === 'null' || someJson(parseJson(value), dropsMember),
      fix,
      evidence,
    }),
    print((value) => (value.trim() === 'null' ? '{}' : printJson(parseJson(value), { members: kept }))),
  );
}

const quotedIfWide = (text: string): string => (isWideInteger(text) ? `"${text}"` : text);
const AS_STRINGS = { text: 'Write such numbers as strings in the source.' };

/** What ClickHouse 26.11 was seen to make of long numbers. A tool that was measured there lists these before `store()`. */
export const NUMBERS_AS_STORED: readonly Entry[] = [
  {
    id: 'json-wide-integer',
    verdict: 'unknown',
    title: 'Long integers in JSON become strings or are refused',
    message: 'ClickHouse 26.11 stores an integer of more than 64 bits as a string, and 26.5 refuses it.',
    values: { witness: '{"n": 100000000000000000000}', when: (value) => numbersIn(value).some(isWideInteger) },
    becomes: (value) => printJson(parseJson(value), { number: quotedIfWide }),
    fix: AS_STRINGS,
  },
  {
    id: 'json-fraction-rounded',
    title: 'Long fractions in JSON are rounded',
    message: 'A JSON column in ClickHouse keeps a fraction as a 64-bit float, which has about 16 digits.',
    values: { witness: '{"rate": 0.12345678901234567891}', when: (value) => numbersIn(value).some(isLongFraction) },
    becomes: (value) =>
      printJson(parseJson(value), { number: (text) => (isLongFraction(text) ? GO_JSON.number(text) : text) }),
    fix: AS_STRINGS,
  },
];

/** The type that ClickHouse 26.11 infers for the elements of a list of numbers. */
function elementType(numbers: readonly string[]): 'Int64' | 'UInt64' | 'Float64' | 'Dynamic' {
  const isSigned = (text: string): boolean => isIntegerUpTo(text, 2n ** 63n - 1n);
  if (numbers.every(isSigned)) return 'Int64';
  if (numbers.every((text) => isSigned(text) || /[.e]/.test(text))) return 'Float64';
  return numbers.every((text) => INTEGERS_OF_64_BITS.test(text) && !text.startsWith('-')) ? 'UInt64' : 'Dynamic';
}

/** An array cannot be NULL, so a null among lists of numbers becomes [], unless the lists have no common type. */
function withoutNullLists(json: Json): Json {
  if (json.kind !== 'array' || !json.items.some(({ kind }) => kind === 'null')) return json;
  const lists = json.items.filter(({ kind }) => kind === 'array');
  const types = new Set(lists.map((list) => elementType(numbersIn(printJson(list)))));
  if (types.size !== 1 && !types.has('Dynamic')) return json;
  return { ...json, items: json.items.map((item) => (item.kind === 'null' ? { kind: 'array', items: [] } : item)) };
}

/** A GeoJSON Feature in a JSON column, which sorts the members and drops the null `properties`. */
export function featureAsStored(feature: string): string {
  const stored = ([key, value]: Member): Member[] => (value.kind === 'null' ? [] : [[key, withoutNullLists(value)]]);
  return printJson(parseJson(feature), {
    members: (members) => sortedMembers(members).flatMap(stored),
    number: quotedIfWide,
  });
}
