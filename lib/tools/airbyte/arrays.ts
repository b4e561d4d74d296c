import { integerRange, whenOutside } from '../../destinations/columns/numbers';
import { moneyAmount } from '../../model/text/decimal';
import { arrayOf, modifiersOf } from '../../model/types';
import { flatJson, type Join, postgresArray } from '../../rules/arrays';
import type { Context } from '../../rules/context';
import { BASE64 } from '../../rules/hazard-rule';
import { ofBaseType, whenMatches } from '../../rules/hazards/hazard';
import type { Entry, Quirk } from '../../rules/quirks';
import { UNKNOWN } from '../../rules/rule';
import { arraysOf, DATES, FLOATS, INTEGERS, JSONS, matchesType, TEXTS } from '../../rules/type-pattern';
import { FILES, RECORDED, SILENT, valueCode } from './evidence';
import { BEYOND_DOUBLE_IN_CDC, ROUNDED_IN_CDC } from './numbers';
import { SPELLINGS, UNKNOWN_ENCODING } from './text';
import { jsonForm } from './times';

const TIMES = `${DATES} time timetz`;
const NOT_STRINGS = `bool bit varbit ${INTEGERS} oid numeric money ${FLOATS} ${TIMES}`;
const KNOWN_IN_CDC = `${NOT_STRINGS} ${TEXTS} name citext uuid ${JSONS} bytea enum inet cidr macaddr macaddr8`;

/** An array of several dimensions gets this far only if its elements are strings. Each outer row is then one string. */
export function joinAsJson({ kind, type }: Context): Join {
  const asJson = flatJson(kind === 'boolean' || kind === 'integer' || kind === 'number');
  return (elements, source) => {
    const [rows = 0, ...dimensions] = source.dimensions;
    if (!dimensions.length) return asJson(elements, source);
    const size = elements.length / rows;
    const row = (_: unknown, at: number): string =>
      postgresArray(arrayOf(type), true)(elements.slice(at * size, (at + 1) * size), { ...source, dimensions });
    return flatJson(false)(Array.from({ length: rows }, row), source);
  };
}

const NESTED = {
  hazard: 'array-flattened',
  id: 'nested-array',
  title: 'Arrays of several dimensions are lost',
  unconfirmed: 'It is inferred from how the JDBC driver and Debezium read such arrays.',
} as const;

export const WHOLE_ARRAYS: readonly Entry[] = [
  {
    id: 'array-lost-in-cdc',
    types: 'interval[] varbit[] xml[] point[] bit(2..)[]',
    phase: 'cdc',
    title: 'In CDC, arrays of this type become NULL',
    message: `Debezium does not read arrays of this type, so every change writes NULL. ${SILENT}`,
    becomes: null,
    unconfirmed: 'It rests on another release of Debezium than the one in Airbyte.',
    fix: { text: 'Store the array as jsonb.' },
    at: FILES.cdc,
    last: true,
  },
  { ...UNKNOWN_ENCODING, if: ({ type }) => !matchesType(arraysOf(KNOWN_IN_CDC), type), last: true },
  {
    ...NESTED,
    phase: 'cdc',
    message: `In CDC the contents of an array of several dimensions are lost: it arrives as [null,null] or as labels of Java objects. ${SILENT}`,
    verdict: 'lossy',
    becomes: UNKNOWN,
    at: FILES.cdc,
  },
  { ...NESTED, types: arraysOf(NOT_STRINGS), becomes: null },
  { ...NESTED, message: 'Each outer row of an array of several dimensions arrives as one string, such as "{a,b}".' },
  { hazard: 'array-bounds', also: SILENT },
  {
    hazard: 'over-long',
    to: ['redshift'],
    limit: 65_535,
    becomes: UNKNOWN,
    also: 'The array becomes NULL if one of its strings is that long.',
    at: valueCode,
  },
  { hazard: 'array-as-json' },
];

const FAILS_IN_CDC: Omit<Quirk, 'hazard'> = {
  phase: 'cdc',
  wholeArray: true,
  becomes: null,
  also: SILENT,
  unconfirmed: 'The conversion fails, and that Debezium then writes NULL is inferred.',
  at: FILES.cdc,
};

/** What happens to the elements. The destination neither parses them nor checks their range. */
export const ELEMENTS: readonly Entry[] = [
  { hazard: 'numeric-nan', wholeArray: true, becomes: null },
  { hazard: 'float-nan', wholeArray: true, becomes: null },
  { hazard: 'infinite-date', phase: 'cdc', wholeArray: true, becomes: UNKNOWN, at: FILES.cdc },
  { hazard: 'infinite-date', wholeArray: true, becomes: null, also: RECORDED },
  { ...FAILS_IN_CDC, hazard: 'null-element', types: 'bytea' },
  {
    hazard: 'null-element',
    types: 'money',
    phase: 'cdc',
    wholeArray: true,
    becomes: UNKNOWN,
    verdict: 'lossy',
    id: 'null-amount',
    title: 'In CDC, a money array loses its NULL elements',
    message: 'CDC drops the NULL elements of a money array, so the later ones move up.',
    at: FILES.cdc,
  },
  {
    ...FAILS_IN_CDC,
    hazard: 'seconds-cut',
    types: 'timetz',
    id: 'timetz-array',
    title: 'In CDC, an array of times with short fractions becomes NULL',
    message: 'In CDC the whole array becomes NULL if a time in it has a fraction of 1 to 5 digits.',
    limit: 0,
    values: whenMatches('12:00:00.5+00', '[.][0-9]{1,5}[+-]'),
    if: ({ type }) => modifiersOf(type).precision !== 0,
  },
  {
    ...FAILS_IN_CDC,
    hazard: 'numeric-overflow',
    kinds: 'integer',
    id: 'array-beyond-64-bits',
    title: 'In CDC, an array with a number beyond 64 bits becomes NULL',
    message: 'In CDC the whole array becomes NULL if a number in it does not fit 64 bits.',
    size: { precision: 18, scale: 0 },
    reach: 'ordinary',
    values: ofBaseType((type) => whenOutside(type, integerRange(64))),
  },
  { kinds: 'number', quirks: [BEYOND_DOUBLE_IN_CDC, ROUNDED_IN_CDC] },
  {
    hazard: 'number-as-double',
    types: 'numeric',
    to: ['snowflake', 'bigquery', 'redshift'],
    becomes: UNKNOWN,
    reach: 'edge',
    also: 'They arrive inside JSON, where the destination may keep them as floats.',
    at: valueCode,
  },
  {
    id: 'bits-as-booleans',
    types: 'bit(2..) varbit() varbit(2..)',
    title: 'Bit strings in an array become booleans',
    reach: 'ordinary',
    message: `In an array, the bit string 1 arrives as true and every other as false. ${SILENT}`,
    values: ({ type }) => whenMatches('1'.repeat(modifiersOf(type).length ?? 2), '^(?!.$)'),
    fix: { text: 'Store the elements as text.' },
  },
  { types: 'bit varbit', print: (value) => String(value === '1'), last: true },
  { hazard: 'money-digits', becomes: UNKNOWN },
  {
    hazard: 'negative-money',
    phase: 'cdc',
    id: 'money-sign',
    title: 'In CDC, amounts in an array lose their minus sign',
    message: `CDC drops the minus sign of each amount in a money array. ${SILENT}`,
    becomes: (value) => value.slice(1),
    at: FILES.cdc,
  },
  { types: 'money', print: (value) => String(Number(moneyAmount(value))), last: true },
  {
    hazard: 'bytes-encoded',
    message: 'In an array the bytes arrive as base64, and not as hex.',
    becomes: BASE64,
    last: true,
  },
  { types: TIMES, print: jsonForm, last: true },
  ...SPELLINGS,
  { kinds: 'string', quirks: [], last: true },
];
