// The route to Kafka: what form values take in a message.

import { applies, type Context, type Where } from '../../../rules/context';
import type { Entry, Quirk } from '../../../rules/quirks';
import { JSONS } from '../../../rules/type-pattern';
import { DECIMAL_FORMAT, DECIMALS_AS_STRINGS, IN_3_6, setting, TIMES, when } from '../settings';
import { COUNTS, RAW_TEXT, unitOf } from '../types';
import { encode } from '../values';

/** The dates that the connector sends in place of infinity and -infinity. The first row that applies is used. */
const STAND_INS: readonly (Where & { readonly dates: readonly [positive: string, negative: string] })[] = [
  { types: 'date', ...IN_3_6, phase: 'cdc', element: false, dates: ['5877612-06-21 BC', '5877612-06-22 BC'] },
  { types: 'date', ...IN_3_6, dates: ['292278994-08-16', '292269055-12-02'] },
  { types: 'date', dates: ['5877611-06-21', '5877612-06-22 BC'] },
  { ...IN_3_6, dates: ['294247-01-10 04:00:25.2', '290309-12-21 19:59:27.6 BC'] },
  { dates: ['292278994-08-16 23:00:00', '292275056-05-16 23:00:00 BC'] },
];

const standIns = (context: Context): readonly string[] => STAND_INS.find((row) => applies(row, context))?.dates ?? [];

export const INFINITE_DATES: Quirk = {
  hazard: 'infinite-date',
  kinds: `${COUNTS} IsoDate IsoTimestamp`,
  becomes: (value, context) => standIns(context)[value === 'infinity' ? 0 : 1] ?? value,
  message(context) {
    const sent = standIns(context).map((date) => encode(date, context));
    return `The values infinity and -infinity arrive as ${sent.join(' and ')}, which a consumer takes for real dates.`;
  },
  fix: setting(TIMES, 'structured', 'It needs release 3.7, and every date and time then arrives as an object.'),
};

const FORM = { hazard: 'other-form', fix: { text: 'Convert it in the consumer.' } } as const;

function countMessage(context: Context): string {
  const { kind = '' } = context;
  const start = kind === 'MicroDuration' ? '' : kind.endsWith('Time') ? ' since midnight' : ' since 1970-01-01';
  return `The value arrives as a count of ${unitOf(context).name}${start}.`;
}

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
  { hazard: 'bits-as-base64', kinds: 'Bits' },
  { hazard: 'bit-as-boolean', kinds: 'BOOLEAN' },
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
