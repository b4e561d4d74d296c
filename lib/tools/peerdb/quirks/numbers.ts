import { decimalSize, widenedReal } from '../../../destinations/columns/numbers';
import { floatField } from '../../../destinations/elasticsearch';
import { cutToScale, isSpecial, largestDecimal, toUnscaled, trimZeros } from '../../../model/text/decimal';
import { shortestFloat } from '../../../model/text/float';
import type { Fix } from '../../../rules/cause';
import type { Context } from '../../../rules/context';
import { CUT, ROUNDED } from '../../../rules/hazard-rule';
import type { Affected } from '../../../rules/hazards/hazard';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { FLOATS } from '../../../rules/type-pattern';
import { FILES } from '../evidence';
import { BIGQUERY, CLICKHOUSE, ELASTICSEARCH, POSTGRES, SNOWFLAKE, TEXT } from '../types';
import { isRequired, nullOr, REFUSAL_INFERRED, stored } from './shared';

const FLOAT_QUIRKS: readonly Entry[] = [
  {
    to: ELASTICSEARCH,
    at: FILES.elasticsearch,
    last: true,
    quirks: [
      { hazard: 'float-nan', id: 'float-nan-unencodable', becomes: REFUSED, also: 'JSON has no way to write them.' },
      { step: ({ type }) => type.kind === 'base' && floatField(type) },
      { print: (value) => shortestFloat(Number(value), 64) },
    ],
  },
  {
    // CDC stages rows as JSON, in which PeerDB writes NaN and the infinities as null.
    phase: 'cdc',
    at: FILES.staging,
    quirks: [
      {
        hazard: 'float-nan',
        element: true,
        to: CLICKHOUSE,
        becomes: null,
        message: 'NaN and infinite floats arrive as 0, and an array that holds nothing else arrives empty.',
      },
      {
        hazard: 'float-nan',
        element: true,
        to: BIGQUERY,
        becomes: null,
        message: 'NaN and infinite floats are dropped from the array.',
      },
      { hazard: 'float-nan', becomes: null },
      { hazard: 'negative-zero', to: ['clickhouse', 'postgres'], becomes: '0' },
    ],
  },
  { types: 'float4', phase: 'snapshot', to: BIGQUERY, step: widenedReal(FILES.avro) },
];

const OVERRIDE_TO_STRING: Fix = {
  text: 'Set the column’s destination_type to String.',
  override: { name: 'destination_type', value: 'String' },
};

function keepDigits({ to, element, type }: Context): Fix {
  if (to === 'clickhouse' && type.kind === 'base' && type.precision === undefined) {
    const name = 'PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING';
    const cost = 'The column is a String, which queries must cast.';
    return { text: `Set ${name}=true, which keeps every digit as text.`, setting: { name, value: 'true' }, cost };
  }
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
const ROUNDED_THERE = 'PeerDB sends every digit. The rounding is as {destination} documents it.';

const DECIMAL_QUIRKS: readonly Entry[] = [
  {
    phase: 'cdc',
    to: BIGQUERY,
    at: FILES.bigqueryMerge,
    quirks: [
      { ...TOO_LARGE, id: 'numeric-overflow-merge', rounded: true, becomes: REFUSED, unconfirmed: REFUSAL_INFERRED },
      { ...TOO_FINE, becomes: ROUNDED, unconfirmed: ROUNDED_THERE },
    ],
  },
  {
    phase: 'cdc',
    to: SNOWFLAKE,
    at: FILES.snowflakeMerge,
    quirks: [
      { ...TOO_LARGE, rounded: true, becomes: null },
      { ...TOO_FINE, becomes: ROUNDED, unconfirmed: ROUNDED_THERE },
    ],
  },
  { ...TOO_LARGE, phase: 'cdc', becomes: '0' },
  { ...TOO_LARGE, to: BIGQUERY, element: false, substitute: (context) => (isRequired(context) ? '0' : null) },
  { ...TOO_LARGE, ...nullOr('0') },
  { ...TOO_FINE, becomes: CUT },
];

function outside256Bits({ column, type }: Context): Affected {
  const [min, max] = column === 'Int256' ? [-(2n ** 255n), 2n ** 255n - 1n] : [0n, 2n ** 256n - 1n];
  const { precision = Infinity, scale = 0 } = type.kind === 'base' ? type : {};
  const room = precision - scale;
  const wholeNumbers = [
    ...(room > 78 ? [`1${'0'.repeat(78)}`] : []),
    ...(room > 0 ? [`-1${'0'.repeat(Math.max(0, -scale))}`] : []),
    ...(room >= 77 ? ['9'.repeat(Math.min(room, 78))] : []),
  ];
  return {
    reach: 'edge',
    witness: wholeNumbers.map((whole) => (scale > 0 ? `${whole}.${'0'.repeat(scale)}` : whole)),
    when: (value) => !isSpecial(value) && (toUnscaled(value, 0) < min || toUnscaled(value, 0) > max),
    predicate: (source) => `trunc(${source}) NOT BETWEEN ${min} AND ${max}`,
  };
}

const IN_256_BITS = { size: { precision: 76, scale: 0 }, fix: OVERRIDE_TO_STRING };
const OUTSIDE: Quirk = { ...IN_256_BITS, hazard: 'numeric-overflow', values: outside256Bits };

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

const NUMERIC_QUIRKS: readonly Entry[] = [
  { hazard: 'numeric-nan', ...nullOr('0') },
  { into: TEXT, quirks: [{ step: stored }, { print: trimZeros }], last: true },
  { into: /^U?Int256$/, at: FILES.clickhouseOverride, quirks: INT256_QUIRKS, last: true },
  // Where the destination declares no scale, a number keeps the spelling in which CDC staged it.
  { phase: 'cdc', into: /^NUMERIC$/, print: trimZeros },
  { phase: 'cdc', to: SNOWFLAKE, element: true, print: trimZeros, last: true },
  { to: POSTGRES, quirks: [], last: true },
  { at: FILES.avro, quirks: DECIMAL_QUIRKS },
];

export const NUMBERS: readonly Entry[] = [
  { types: FLOATS, quirks: FLOAT_QUIRKS, last: true },
  { types: 'numeric', quirks: NUMERIC_QUIRKS, last: true },
];
