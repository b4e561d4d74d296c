import { GO_COORDINATES } from '../../encodings/pgx';
import { arrowTypeOf } from '../../encodings/postgres-to-arrow';
import { formatClock, padSeconds, parseInterval } from '../../model/text/datetime';
import { baseName, type PgType } from '../../model/types';
import { eachElement } from '../../rules/arrays';
import type { Context } from '../../rules/context';
import { stringsReadAsJson } from '../../rules/json-strings';
import type { Entry } from '../../rules/quirks';
import { chain, nullRule, print, REFUSED, rule, type Step, UNKNOWN } from '../../rules/rule';
import { GEOMETRIC, JSONS, matchesType, TIMESTAMPS } from '../../rules/type-pattern';
import { isNested } from '../../sources/arrow/types';
import { formatType } from '../../sources/postgres/format-type';
import { sampleOf } from '../../sources/postgres/samples';
import { contextOf, quirksStep } from '../mapping/parts';
import { CAST_AT_SOURCE, storedAsText } from './causes';
import { joinList, nullInside, nullInto } from './containers';
import { FILES, WRITE_FILES } from './evidence';
import { reencodedJson } from './json-values';
import { scalarStep } from './scalar-values';
import type { Slot } from './slots';

// What the source plugin does to a value. It reads Postgres's text with pgx 5.3.1 and hands the result to the scalars of
// its SDK, 4.17.1.

const BUILT_IN_RANGES = 'int4range int8range numrange daterange tsrange tstzrange';
const BUILT_IN_MULTIRANGES = BUILT_IN_RANGES.replaceAll('range', 'multirange');

/** The types that pgx decodes into a Go value which the SDK cannot turn into text. */
const NEVER_TEXT = `${BUILT_IN_RANGES} ${BUILT_IN_MULTIRANGES} oid xid cid char`;

/** The plugin turns these into text, but not inside an array. */
const NEVER_ELEMENTS = `numeric interval time bit varbit tid ${GEOMETRIC}`;

/** The types whose arrays pgx can decode. */
const KNOWN_ELEMENTS = `${NEVER_ELEMENTS} ${BUILT_IN_RANGES} oid xid cid bool int2 int4 int8 float4 float8 text varchar bpchar
  name bytea uuid json jsonb jsonpath aclitem inet cidr macaddr date timestamp timestamptz`;

const STOPS = { hazard: 'other-form', becomes: REFUSED, fix: CAST_AT_SOURCE, last: true } as const;

const UNCONVERTED = {
  ...STOPS,
  id: 'unconverted-type',
  title: 'The type stops the sync',
  message: 'The source plugin cannot convert such a value to its Arrow type, and stops with an error.',
  at: FILES.scalars,
};

const isDomain = ({ declared }: Context): boolean => declared.kind === 'domain';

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
  {
    ...STOPS,
    id: 'time-in-name',
    if: ({ kind, type }) =>
      kind === 'time' ? baseName(type) !== 'time' : kind === 'timestamp' && !matchesType(TIMESTAMPS, type),
    title: 'A type is mistaken by its name',
    message: ({ declared, kind }) =>
      `${formatType(declared)} has “${kind}” in its name, so it is taken for one and its values should be refused.`,
    fix: { text: 'Rename the type, so that its name does not contain “time”.' },
    unconfirmed: 'This is inferred from the plugin’s code of 2023, and was not run.',
    at: FILES.toArrow,
  },
  {
    ...UNCONVERTED,
    id: 'numeric-as-uint64',
    types: 'numeric',
    kinds: 'int',
    title: 'numeric(20,0) stops the sync',
    message: 'A numeric(20,0) becomes a Uint64, and the source plugin cannot convert any value to that.',
    fix: { text: 'Declare it numeric(21,0), which travels as text.' },
  },
  { ...UNCONVERTED, types: NEVER_TEXT },
  { ...UNCONVERTED, types: NEVER_ELEMENTS, element: true },
  { ...UNCONVERTED, types: 'bool int2 int4 int8 float4 float8 uuid', if: isDomain },
  {
    ...STOPS,
    id: 'domain-as-string',
    kinds: 'string',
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

/** Each row is a record of its own. One without any bytes has no buffer, and the Postgres plugin gets Go's nil for it. */
const NO_BYTES = {
  id: 'cloudquery.empty-bytes',
  title: 'An empty bytea becomes NULL',
  verdict: 'lossy',
  reach: 'edge',
  fix: { text: 'Do not rely on the difference between an empty bytea and NULL.' },
  evidence: WRITE_FILES.postgres,
} as const;

const EMPTY_BYTES = rule({
  ...NO_BYTES,
  message: 'An empty bytea arrives as NULL, which a NOT NULL column refuses.',
  witness: '\\x',
  when: (value) => value === '\\x',
  predicate: (column) => `octet_length(${column}) = 0`,
  becomes: null,
});

const ONLY_EMPTY_BYTES = rule({
  ...NO_BYTES,
  message: 'In an array that has no bytes at all, each empty element arrives as NULL.',
  witness: '{"\\\\x"}',
  when: (value) => value.includes('x"') && !/x[0-9a-f]/.test(value),
  predicate: (column) => `(${column}::text ~ 'x"' AND ${column}::text !~ 'x[0-9a-f]')`,
  becomes: (value) => value.replaceAll('"\\\\x"', 'NULL'),
});

const QUIRKS: readonly Entry[] = [
  ...MISMATCHES,
  { hazard: 'float-infinity', types: 'float4', becomes: REFUSED, at: FILES.scalars },
  { hazard: 'infinite-interval', id: 'infinite-interval', becomes: UNKNOWN },
  { types: 'interval', print: pgxInterval },
  { hazard: 'null-element', types: JSONS, becomes: REFUSED, at: FILES.scalars },
  { hazard: 'json-null', becomes: null },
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
  { types: 'bytea', to: ['postgres'], if: (context) => !context.element && !isDomain(context), step: EMPTY_BYTES },
  { hazard: 'infinite-date', id: 'infinity', becomes: REFUSED, at: FILES.scalars },
  {
    hazard: 'year-past-9999',
    types: TIMESTAMPS,
    becomes: REFUSED,
    also: 'The source plugin’s driver reads only years of four digits.',
    at: FILES.scalars,
  },
  {
    hazard: 'other-form',
    id: 'clock-taken-for-utc',
    types: 'timestamp',
    to: ['snowflake', 'bigquery', 'elasticsearch', 'string'],
    title: 'A timestamp is taken to be in UTC',
    message: 'A timestamp without a zone arrives as that time in UTC.',
    fix: { text: 'Read it in UTC to get the source’s date and time.' },
    at: FILES.toArrow,
  },
];

const ARRAY_QUIRKS: readonly Entry[] = [
  { hazard: 'array-flattened' },
  { hazard: 'array-bounds' },
  { types: 'bytea[]', to: ['postgres'], step: ONLY_EMPTY_BYTES },
];

const NULL_TIME = nullRule({
  id: 'cloudquery.null-time',
  title: 'A NULL time stops the sync',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'The source plugin of 2023 crashes on a NULL in a time column.',
  becomes: REFUSED,
  fix: { text: 'Make the column NOT NULL, or try it first with today’s plugin, which may have fixed this.' },
  evidence: FILES.transform,
});

function valueStep(type: PgType, slot: Slot, element = false): Step {
  const { arrow, to } = slot;
  if (isNested(arrow)) throw new Error('A Postgres array has one level in Arrow.');
  const context = contextOf(to, type, { kind: arrow.kind, element });
  return quirksStep('cloudquery', QUIRKS, context, FILES.transform, scalarStep(slot, arrow, type));
}

/** pgx gives an array that it does not know as one string, in which the SDK finds no elements. */
function emptiedArray(type: PgType, empty: string): Step {
  // The text of an empty int2vector or oidvector is an empty string, which the SDK takes for NULL.
  const isVector = type.kind !== 'array';
  const hasElements = {
    when: (value: string) => value !== '{}',
    predicate: (column: string) => `cardinality(${column}) > 0`,
  };
  return chain(
    rule({
      id: 'cloudquery.array-emptied',
      title: 'Arrays of this type arrive empty',
      verdict: 'lossy',
      reach: 'ordinary',
      message: 'The source plugin’s driver does not know this array type, so every array arrives empty, with no error.',
      witness: sampleOf(type),
      ...(isVector ? { becomes: (value) => value || null } : hasElements),
      fix: { text: 'Sync a view that casts the column to text[].' },
      evidence: FILES.scalars,
    }),
    print(() => empty),
  );
}

function arrayStep(type: PgType, slot: Slot, element: Slot): Step {
  const asText = slot.place === 'text' && storedAsText(slot.to, type);
  if (type.kind !== 'array' || type.element.kind === 'domain' || !matchesType(KNOWN_ELEMENTS, type.element))
    return chain(asText, emptiedArray(type, joinList(slot, element, [])));
  const each = chain(
    element.arrow.kind !== 'json' && nullInside(slot, element),
    valueStep(type.element, element, true),
  );
  const joined = eachElement(type, each, (values) => joinList(slot, element, values));
  return chain(asText, quirksStep('cloudquery', ARRAY_QUIRKS, contextOf(slot.to, type), FILES.transform, joined));
}

/** From a Postgres value's text, through Arrow, to what its column holds. */
export function postgresStep(type: PgType, slot: Slot): Step {
  const [element] = slot.parts;
  const value = element ? arrayStep(type, slot, element) : valueStep(type, slot);
  return chain(value, slot.arrow.kind === 'time' ? NULL_TIME : nullInto(slot));
}
