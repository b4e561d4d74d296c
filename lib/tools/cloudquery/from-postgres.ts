import { textColumn } from '../../destinations/columns/text';
import { destinationOf } from '../../destinations/registry';
import { GO_COORDINATES } from '../../encodings/pgx';
import { arrowTypeOf } from '../../encodings/postgres-to-arrow';
import { formatClock, padSeconds, parseInterval } from '../../model/text/datetime';
import { type ArrayType, baseName, type PgType, underlying } from '../../model/types';
import { eachElement } from '../../rules/arrays';
import type { Context } from '../../rules/context';
import { HAZARDS } from '../../rules/hazards';
import { stringsReadAsJson } from '../../rules/json-strings';
import type { Entry, OwnQuirk } from '../../rules/quirks';
import { type Condition, chain, REFUSED, type Step, UNKNOWN } from '../../rules/rule';
import { GEOMETRIC, JSONS, matchesType, RANGES, TIMESTAMPS } from '../../rules/type-pattern';
import { isNested } from '../../sources/arrow/types';
import { formatType } from '../../sources/postgres/format-type';
import { FILES, ONLY_LOGGED, SENDS_JSON, targetOf, WRITE_FILES } from './evidence';
import { reencodedJson } from './json-quirks';
import { joined, nullStep } from './nulls';
import { contextIn, type Slot, stepFrom } from './slots';
import { CAST_AT_SOURCE, TIME_WRAPS, writeQuirks } from './write-quirks';

// What the source plugin does to a value. It reads Postgres's text with pgx 5.3.1 and hands the result to the scalars of
// its SDK, 4.17.1.

/** The types that pgx decodes into a Go value which the SDK cannot turn into text. */
const NEVER_TEXT = `${RANGES} ${RANGES.replaceAll('range', 'multirange')} oid xid cid char`;

/** The plugin turns these into text, but not inside an array. */
const NEVER_ELEMENTS = `numeric interval time bit varbit tid ${GEOMETRIC}`;

/** The types whose arrays pgx can decode. */
const KNOWN_ELEMENTS = `${NEVER_ELEMENTS} ${RANGES} oid xid cid bool int2 int4 int8 float4 float8 text varchar bpchar
  name bytea uuid json jsonb jsonpath aclitem inet cidr macaddr date timestamp timestamptz`;

function isKnownArray(type: PgType): type is ArrayType {
  return type.kind === 'array' && type.element.kind !== 'domain' && matchesType(KNOWN_ELEMENTS, type.element);
}

const STOPS = { becomes: REFUSED, fix: CAST_AT_SOURCE, last: true } as const;

const UNCONVERTED = {
  ...STOPS,
  id: 'unconverted-type',
  title: 'The type stops the sync',
  message: 'The source plugin cannot convert such a value to its Arrow type, and stops with an error.',
  at: FILES.scalars,
};

const isDomain = ({ declared }: Context): boolean => declared.kind === 'domain';

const mistakenFor = (word: string, kinds: string, rightTypes: string): OwnQuirk => ({
  ...STOPS,
  id: 'time-in-name',
  kinds,
  if: ({ type }) => !matchesType(rightTypes, type),
  title: 'A type is mistaken by its name',
  message: ({ declared }) =>
    `${formatType(declared)} has “${word}” in its name, so it is taken for one and its values should be refused.`,
  fix: { text: 'Rename the type, so that its name does not contain “time”.' },
  unconfirmed: 'This is inferred from the plugin’s code of 2023, and was not run.',
  at: FILES.toArrow,
});

/** The values that the plugin reads as one thing and takes for another. */
const MISMATCHES: readonly Entry[] = [
  {
    ...STOPS,
    id: 'timetz',
    types: 'timetz',
    if: (context) => !isDomain(context),
    title: 'A timetz stops the sync',
    message: 'A time with a zone is taken for a plain time, which crashes the sync.',
  },
  mistakenFor('time', 'Time32 Time64', 'time'),
  mistakenFor('timestamp', 'UtcTimestamp', TIMESTAMPS),
  {
    ...UNCONVERTED,
    id: 'numeric-as-uint64',
    kinds: 'Uint64',
    title: 'numeric(20,0) stops the sync',
    message: 'A numeric(20,0) becomes a Uint64, and the source plugin cannot convert any value to that.',
    fix: { text: 'Declare it numeric(21,0), which travels as text.' },
  },
  { ...UNCONVERTED, types: NEVER_TEXT },
  { ...UNCONVERTED, types: NEVER_ELEMENTS, element: true },
  { ...UNCONVERTED, types: 'bool int2 int4 int8 float4 float8 uuid', if: isDomain },
  { ...UNCONVERTED, kinds: 'String', if: ({ type }) => isKnownArray(type) },
  {
    ...STOPS,
    id: 'domain-as-string',
    kinds: 'String',
    // The driver gives the other base types as text.
    if: (context) =>
      isDomain(context) && arrowTypeOf(context.type).kind !== 'string' && baseName(context.type) !== 'numeric',
    becomes: UNKNOWN,
    title: 'A domain is taken for text',
    message: 'The column is text while the driver reads the domain’s base type, so a value is respelled or refused.',
    fix: { text: 'Sync a view that casts the column to the domain’s base type.' },
  },
];

function pgxInterval(value: string): string {
  const { months, days, micros } = parseInterval(value);
  return `${months ? `${months} mon ` : ''}${days ? `${days} day ` : ''}${padSeconds(formatClock(micros), 6)}`;
}

/** Each row is a record of its own. One without any bytes has no buffer, so these plugins get Go's nil for it. */
const NO_BYTES = {
  id: 'empty-bytes',
  to: ['postgres', ...SENDS_JSON],
  title: 'An empty bytea becomes NULL',
  fix: HAZARDS['empty-bytes'].fix,
  at: ({ to }: Context) => WRITE_FILES[targetOf(to)],
};

const WHEN_NO_BYTES: Condition = {
  witness: '{"\\\\x"}',
  when: (_, { text }) => /x"/.test(text ?? '') && !/x[0-9a-f]/.test(text ?? ''),
  predicate: (column) => `(${column}::text ~ 'x"' AND ${column}::text !~ 'x[0-9a-f]')`,
};

const QUIRKS: readonly Entry[] = [
  {
    hazard: 'null-value',
    id: 'null-time',
    kinds: 'Time32 Time64',
    title: 'A NULL time stops the sync',
    message: 'The source plugin of 2023 crashes on a NULL in a time column.',
    becomes: REFUSED,
    fix: { text: 'Make the column NOT NULL, or try it first with today’s plugin, which may have fixed this.' },
  },
  ...MISMATCHES,
  { hazard: 'float-infinity', types: 'float4', becomes: REFUSED, at: FILES.scalars },
  { hazard: 'infinite-interval', id: 'infinite-interval', becomes: REFUSED },
  { types: 'interval', print: pgxInterval },
  { hazard: 'null-element', types: JSONS, becomes: REFUSED, at: FILES.scalars },
  { hazard: 'json-null', becomes: null, message: 'A document that is just null is taken for SQL’s NULL.' },
  { types: JSONS, quirks: reencodedJson('go') },
  { types: JSONS, quirks: stringsReadAsJson({ owner: 'cloudquery', at: FILES.scalars, emptyIsNull: true }) },
  GO_COORDINATES,
  {
    hazard: 'negative-zero',
    to: ['duckdb'],
    element: true,
    becomes: '0',
    unconfirmed: 'It was measured in arrays only. We did not find the cause, so it may depend on the other values.',
    at: WRITE_FILES.duckdb,
  },
  {
    ...NO_BYTES,
    hazard: 'empty-bytes',
    kinds: 'Binary',
    element: false,
    message: 'An empty bytea arrives as NULL, which a NOT NULL column refuses.',
    becomes: null,
  },
  { ...TIME_WRAPS, at: FILES.transform },
  { hazard: 'infinite-date', id: 'infinity', becomes: REFUSED, at: FILES.scalars },
  {
    hazard: 'year-past-9999',
    types: TIMESTAMPS,
    becomes: REFUSED,
    also: 'The source plugin’s driver reads only years of four digits.',
    at: FILES.scalars,
  },
  { hazard: 'timestamp-as-utc', id: 'clock-taken-for-utc', to: [...SENDS_JSON, 'string'], at: FILES.toArrow },
];

/** pgx gives an array that it does not know as one string, in which the SDK finds no elements. */
const EMPTIED: OwnQuirk = {
  id: 'array-emptied',
  title: 'Arrays of this type arrive empty',
  reach: 'ordinary',
  message: 'The source plugin’s driver does not know this array type, so every array arrives empty, with no error.',
  fix: { text: 'Sync a view that casts the column to text[].' },
  at: FILES.scalars,
};

const UNKNOWN_ARRAYS: readonly Entry[] = [
  // The text of an empty one is an empty string, which the SDK takes for NULL.
  { ...EMPTIED, types: 'int2vector oidvector', becomes: (value) => value || null },
  { ...EMPTIED, values: { when: (value) => value !== '{}', predicate: (column) => `cardinality(${column}) > 0` } },
  { print: () => '[]' },
];

const knownArrays = (elements: Step): Entry[] => [
  { at: FILES.transform, quirks: [{ hazard: 'array-flattened' }, { hazard: 'array-bounds' }] },
  { step: elements },
  {
    ...NO_BYTES,
    id: 'empty-bytes-refused',
    types: 'bytea[]',
    to: ['bigquery'],
    title: 'An array of empty byteas is refused',
    message: `In an array that has no bytes at all, each element is sent as NULL, which BigQuery refuses. ${ONLY_LOGGED}`,
    values: WHEN_NO_BYTES,
    becomes: REFUSED,
    onLoad: true,
  },
  {
    ...NO_BYTES,
    types: 'bytea[]',
    message: 'In an array that has no bytes at all, each empty element arrives as NULL.',
    values: WHEN_NO_BYTES,
    becomes: (value) => value.replace(/"(?:0x)?"/g, 'null'),
  },
];

function stepIn(slot: Slot, declared: PgType, quirks: readonly Entry[], element = false): Step {
  return stepFrom(quirks, contextIn(slot, { declared, type: underlying(declared), element }));
}

function valueStep(type: PgType, slot: Slot, element = false): Step {
  const { arrow } = slot;
  if (isNested(arrow)) throw new Error('A Postgres array has one level in Arrow.');
  return stepIn(slot, type, [{ at: FILES.transform, quirks: QUIRKS }, ...writeQuirks(slot, arrow)], element);
}

function arrayStep(type: PgType, slot: Slot, node: Slot): Step {
  if (!isKnownArray(type)) return stepIn(slot, type, UNKNOWN_ARRAYS);
  const each = chain(valueStep(type.element, node, true), nullStep(node, slot));
  const join = (values: readonly (string | null)[]): string =>
    joined(
      slot,
      values.map((value) => ({ node, value })),
    ) ?? '';
  return stepIn(slot, type, knownArrays(eachElement(type, each, join)));
}

/** From a Postgres value's text, through Arrow, to what its column holds. */
export function postgresStep(type: PgType, slot: Slot): Step {
  const [element] = slot.parts;
  if (!element) return chain(valueStep(type, slot), nullStep(slot));
  return chain(slot.isText && textColumn(destinationOf(slot.to), type), arrayStep(type, slot, element), nullStep(slot));
}
