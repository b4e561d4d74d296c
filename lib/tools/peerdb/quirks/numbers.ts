import { decimalSize, integerRange, whenOutside, widenedReal } from '../../../destinations/columns/numbers';
import { cutToScale, largestDecimal, trimZeros } from '../../../model/text/decimal';
import { shortestFloat } from '../../../model/text/float';
import type { Fix } from '../../../rules/cause';
import type { Context } from '../../../rules/context';
import { CUT, ROUNDED } from '../../../rules/hazard-rule';
import { ofBaseType } from '../../../rules/hazards/hazard';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { FILES } from '../evidence';
import { NUMERIC_AS_STRING, turnOn } from '../settings';
import { BIGQUERY, CLICKHOUSE, ELASTICSEARCH, POSTGRES, SNOWFLAKE, TEXT } from '../types';
import { isRequired, nullOr, REFUSAL_INFERRED, stored } from './shared';

const FLOATS_IN_DOCUMENTS: readonly Entry[] = [
  { hazard: 'float-nan', id: 'float-nan-unencodable', becomes: REFUSED, also: 'JSON has no way to write them.' },
  { step: stored },
  { print: (value) => shortestFloat(Number(value), 64) },
];

const NAN_ELEMENT: Quirk = { hazard: 'float-nan', element: true, becomes: null };

/** CDC stages rows as JSON, in which PeerDB writes NaN and the infinities as null. */
const FLOATS_IN_CDC: readonly Entry[] = [
  {
    ...NAN_ELEMENT,
    to: CLICKHOUSE,
    message: 'NaN and infinite floats arrive as 0, and an array that holds nothing else arrives empty.',
  },
  { ...NAN_ELEMENT, to: BIGQUERY, message: 'NaN and infinite floats are dropped from the array.' },
  { hazard: 'float-nan', becomes: null },
  { hazard: 'negative-zero', to: ['clickhouse', 'postgres'], becomes: '0' },
];

export const FLOAT_QUIRKS: readonly Entry[] = [
  { to: ELASTICSEARCH, at: FILES.elasticsearch, quirks: FLOATS_IN_DOCUMENTS, last: true },
  { phase: 'cdc', at: FILES.staging, quirks: FLOATS_IN_CDC },
  { types: 'float4', phase: 'snapshot', to: BIGQUERY, step: widenedReal(FILES.avro) },
];

const OVERRIDE_TO_STRING: Fix = {
  text: 'Set the column’s destination_type to String.',
  override: { name: 'destination_type', value: 'String' },
};

function keepDigits({ to, element, type }: Context): Fix {
  if (to === 'clickhouse' && type.kind === 'base' && type.precision === undefined)
    return turnOn(
      NUMERIC_AS_STRING,
      'which keeps every digit as text',
      'The column is a String, which queries must cast.',
    );
  if (to === 'clickhouse' && !element) return OVERRIDE_TO_STRING;
  const [digits, places] = to === 'clickhouse' ? [76, 76] : [38, to === 'bigquery' ? 20 : 37];
  return {
    text: `Replicate a text copy of the column. If the data fits in ${digits} digits with at most ${places} after the point, you can declare that in the source instead.`,
    cost: 'Changing a column’s type rewrites the table under an exclusive lock.',
  };
}

/** Only on the way to ClickHouse does PeerDB warn of a number that it changes. */
const WARNS = 'PeerDB logs a warning.';

function sizeLimit({ to, column }: Context): string {
  if (to === 'snowflake') return 'A number in Snowflake has at most 38 digits.';
  if (to === 'bigquery') return 'PeerDB gives a BigQuery column at most 38 digits.';
  const { precision = 76, scale = 38 } = decimalSize(column) ?? {};
  return `${WARNS} The largest number that fits is ${largestDecimal(precision, scale)}.`;
}

const TOO_LARGE: Quirk = { hazard: 'numeric-overflow', fix: keepDigits, also: sizeLimit };
const TOO_FINE: Quirk = {
  hazard: 'numeric-fraction',
  fix: keepDigits,
  also: ({ to }) => (to === 'clickhouse' ? WARNS : undefined),
};

/** CDC sends every digit to a warehouse, whose merge casts the number. */
const CAST_BY_MERGE: readonly Entry[] = [
  { ...TOO_LARGE, to: SNOWFLAKE, rounded: true, becomes: null },
  { ...TOO_LARGE, id: 'numeric-overflow-merge', rounded: true, becomes: REFUSED, unconfirmed: REFUSAL_INFERRED },
  {
    ...TOO_FINE,
    becomes: ROUNDED,
    unconfirmed: 'PeerDB sends every digit. The rounding is as {destination} documents it.',
  },
];

const DECIMALS: readonly Entry[] = [
  { phase: 'cdc', to: SNOWFLAKE, at: FILES.snowflakeMerge, onLoad: true, quirks: CAST_BY_MERGE },
  { phase: 'cdc', to: BIGQUERY, at: FILES.bigqueryMerge, onLoad: true, quirks: CAST_BY_MERGE },
  { ...TOO_LARGE, phase: 'cdc', becomes: '0' },
  { ...TOO_LARGE, to: BIGQUERY, element: false, substitute: (context) => (isRequired(context) ? '0' : null) },
  { ...TOO_LARGE, ...nullOr('0') },
  { ...TOO_FINE, becomes: CUT },
];

const IN_256_BITS = { size: { precision: 76, scale: 0 }, fix: OVERRIDE_TO_STRING };
const OUTSIDE: Quirk = {
  ...IN_256_BITS,
  hazard: 'numeric-overflow',
  values: ofBaseType((type, { column }) => whenOutside(type, integerRange(256, column === 'Int256'))),
  reach: 'edge',
};

const INT256_QUIRKS: readonly Entry[] = [
  {
    ...OUTSIDE,
    phase: 'cdc',
    id: 'int256-range-cdc',
    becomes: UNKNOWN,
    message: 'We don’t know what CDC does with a number outside the range of {column}.',
  },
  {
    ...OUTSIDE,
    id: 'int256-range',
    ...nullOr('0'),
    message: 'A number outside the range of {column} arrives as {arrives}.',
  },
  {
    ...IN_256_BITS,
    hazard: 'numeric-fraction',
    id: 'int256-fraction',
    message: '{column} holds whole numbers, so the fraction is dropped.',
    unconfirmed: ({ phase }) =>
      phase === 'cdc'
        ? 'A real ClickHouse reads JSON in this way. We infer that CDC leaves the step to it.'
        : undefined,
  },
  { print: (value) => cutToScale(value, 0) },
];

export const NUMERIC_QUIRKS: readonly Entry[] = [
  { hazard: 'numeric-nan', ...nullOr('0') },
  { into: TEXT, quirks: [{ step: stored }, { print: trimZeros }], last: true },
  { into: /^U?Int256$/, at: FILES.clickhouseOverride, quirks: INT256_QUIRKS, last: true },
  // Where the destination declares no scale, a number keeps the spelling in which CDC staged it.
  { phase: 'cdc', into: /^NUMERIC$/, print: trimZeros },
  { phase: 'cdc', to: SNOWFLAKE, element: true, print: trimZeros, last: true },
  { to: POSTGRES, quirks: [], last: true },
  { at: FILES.avro, quirks: DECIMALS },
];
