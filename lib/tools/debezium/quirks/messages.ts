// The route to Kafka: what form values take in a message.

import { isInfinite } from '../../../model/text/datetime';
import { applies, type Context, type Where } from '../../../rules/context';
import type { Entry, Quirk } from '../../../rules/quirks';
import { JSONS } from '../../../rules/type-pattern';
import { DECIMAL_FORMAT, DECIMALS_AS_STRINGS, IN_3_6, setting, TIMES, when } from '../settings';
import { COUNTS, RAW_TEXT } from '../types';
import { encode, INT64_MAX } from '../values';

/** The JSON for infinity and for -infinity. */
interface Infinities extends Where {
  readonly ends: readonly [positive: string, negative: string];
}

export const DRIVER_ENDS = ['9223372036825200000', '-9223372036832400000'] as const;

const OLD_JAVA_INFINITIES: readonly Infinities[] = [
  { kinds: 'Date ConnectDate', ends: ['-622191234', '-625821272'] },
  { kinds: 'IsoDate', ends: ['"+292278994-08-16Z"', '"+292269055-12-02Z"'] },
];

/** The first that applies is used. A kind that is not here keeps them. */
const INFINITIES: readonly Infinities[] = [
  ...OLD_JAVA_INFINITIES.flatMap((row): Infinities[] => [
    { ...row, ...IN_3_6, phase: 'snapshot' },
    { ...row, ...IN_3_6, element: true },
  ]),
  { ...IN_3_6, kinds: 'Date ConnectDate', ends: ['-2147472692', '-2147472691'] },
  { ...IN_3_6, kinds: 'IsoDate', ends: ['"-5877611-06-21Z"', '"-5877611-06-22Z"'] },
  { ...IN_3_6, kinds: 'Timestamp ConnectTimestamp', ends: ['9223372036825200', '-9223372036832400'] },
  { ...IN_3_6, kinds: 'IsoTimestamp', ends: ['"+294247-01-10T04:00:25.2Z"', '"-290308-12-21T19:59:27.6Z"'] },
  { ...IN_3_6, kinds: 'MicroTimestamp', ends: DRIVER_ENDS },
  { kinds: 'Date ConnectDate', ends: ['2146033979', '-2147472691'] },
  { kinds: 'IsoDate', ends: ['"+5877611-06-21Z"', '"-5877611-06-22Z"'] },
  { kinds: 'Timestamp ConnectTimestamp', ends: DRIVER_ENDS },
  { kinds: 'MicroTimestamp NanoTimestamp', ends: [`${INT64_MAX}`, `${-INT64_MAX - 1n}`] },
  { kinds: 'IsoTimestamp', ends: ['"+292278994-08-16T23:00:00Z"', '"-292275055-05-16T23:00:00Z"'] },
];

const endsOf = (context: Context) => INFINITIES.find((row) => applies(row, context))?.ends;

export const INFINITE_DATES: Quirk = {
  hazard: 'infinite-date',
  if: (context) => endsOf(context) !== undefined,
  message: (context) =>
    `The values infinity and -infinity arrive as ${endsOf(context)?.join(' and ')}, which a consumer takes for real dates.`,
  fix: setting(TIMES, 'structured', 'It needs release 3.7, and every date and time then arrives as an object.'),
};

export function messageJson(value: string, context: Context): string {
  const ends = isInfinite(value) ? endsOf(context) : undefined;
  return ends?.[value.startsWith('-') ? 1 : 0] ?? encode(value, context);
}

const FORM = { hazard: 'other-form', fix: { text: 'Convert it in the consumer.' } } as const;

const UNITS: Readonly<Record<string, string>> = { Micro: 'microseconds', Nano: 'nanoseconds' };

function countMessage({ kind = '' }: Context): string {
  const unit = kind.endsWith('Date') ? 'days' : (UNITS[kind.replace(/Time.*|Duration/, '')] ?? 'milliseconds');
  const start = kind === 'MicroDuration' ? '' : kind.endsWith('Time') ? ' since midnight' : ' since 1970-01-01';
  return `The value arrives as a count of ${unit}${start}.`;
}

export const BIT_AS_BOOLEAN: Quirk = {
  ...FORM,
  types: 'bit varbit',
  id: 'bit-as-boolean',
  title: 'A single bit becomes a boolean',
  message: 'A single bit arrives as true or false.',
};

export const TEXT_AS_BYTES: Quirk = {
  ...FORM,
  kinds: RAW_TEXT,
  id: 'text-as-bytes',
  title: 'A type without a mapping becomes bytes',
  message: 'Postgres’s text for the value arrives as encoded bytes.',
};

export const FORMS: readonly Entry[] = [
  {
    ...FORM,
    kinds: 'Decimal',
    ...when(DECIMAL_FORMAT, 'BASE64'),
    id: 'decimal-as-base64',
    title: 'A decimal becomes base64',
    message:
      'The number arrives as the bytes of its unscaled value in base64, so 1234.50 is "AeI6". Its scale is only in the schema.',
    fix: setting(DECIMAL_FORMAT, 'NUMERIC'),
  },
  {
    ...FORM,
    kinds: 'VariableScaleDecimal',
    id: 'decimal-as-struct',
    title: 'A numeric becomes a scale and base64',
    message:
      'A numeric without a precision arrives as an object with its scale and its unscaled value in base64. Trailing zeros are dropped.',
    fix: DECIMALS_AS_STRINGS,
  },
  { hazard: 'time-as-number', kinds: COUNTS, message: countMessage },
  { hazard: 'bytes-encoded' },
  { hazard: 'hstore-as-json' },
  { hazard: 'vector-as-array', types: 'vector halfvec' },
  {
    ...FORM,
    types: JSONS,
    id: 'json-as-string',
    title: 'JSON arrives as a string',
    message: 'The document arrives unchanged inside a string, so a consumer parses it a second time.',
  },
  {
    ...FORM,
    kinds: 'Bits',
    id: 'bits-as-base64',
    title: 'Bits become base64',
    message: 'The bits arrive as one number in base64, with its lowest byte first and without zero bytes at the end.',
  },
  BIT_AS_BOOLEAN,
  TEXT_AS_BYTES,
  {
    ...FORM,
    if: ({ kind = '' }) => /^(?:Structured|Sparse|Circle|Line|Point)/.test(kind),
    id: 'as-struct',
    title: 'The value becomes an object',
    message: 'The value arrives as an object of its parts.',
  },
  {
    ...FORM,
    kinds: 'Geometry Geography',
    id: 'shape-as-wkb',
    title: 'A shape becomes base64',
    message: 'The shape arrives as an object with its SRID and its WKB in base64. For PostGIS that is EWKB.',
  },
  {
    ...FORM,
    kinds: 'Interval IsoDate IsoTime IsoTimestamp ZonedTime ZonedTimestamp',
    id: 'as-iso-text',
    title: 'The value becomes ISO text',
    message: 'The value arrives as a string in ISO 8601 form.',
  },
  {
    ...FORM,
    kinds: 'STRING',
    types: 'numeric citext inet cidr macaddr macaddr8 range',
    id: 'as-string',
    title: 'The value becomes a plain string',
    message: 'The value arrives as a string, and the schema does not name its type.',
  },
];

export const MESSAGE_QUIRKS: readonly Entry[] = [INFINITE_DATES, ...FORMS, { print: messageJson, last: true }];
