import { decimalSize, moneyOverflow } from '../../../destinations/columns/numbers';
import { destinationOf } from '../../../destinations/registry';
import { moneyAmount } from '../../../model/text/decimal';
import { toFloat32 } from '../../../model/text/float';
import { modifiersOf } from '../../../model/types';
import type { Fix } from '../../../rules/cause';
import { CUT } from '../../../rules/hazard-rule';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED } from '../../../rules/rule';
import { FILES } from '../evidence';
import { intoText, LONG_VALUES, STORED_AS_TEXT } from './text-columns';

const FLOATS: readonly Entry[] = [
  { hazard: 'float-infinity', id: 'infinite-float', becomes: REFUSED },
  {
    hazard: 'float-nan',
    becomes: REFUSED,
    also: 'Reader’s snapshot cannot write one as JSON. In a change from Debezium, NaN arrives as NULL.',
    at: FILES.readerMessages,
  },
  {
    to: ['parquet'],
    at: FILES.parquet,
    quirks: [
      { hazard: 'float32-overflow', id: 'float32-overflow', becomes: REFUSED },
      { hazard: 'largest-real', id: 'largest-real', becomes: REFUSED },
      { hazard: 'double-narrowed', id: 'float32', becomes: toFloat32 },
    ],
  },
];

/** The numerics for which Artie declares a column that cannot be relied on. */
const UNSOUND_COLUMNS: readonly Entry[] = [
  {
    id: 'negative-scale',
    if: ({ type }) => (modifiersOf(type).scale ?? 0) < 0,
    wholeColumn: true,
    verdict: 'unknown',
    title: 'Artie has no rule for a negative scale',
    message: 'Artie has no rule for a negative scale, so we are sure of neither the column’s type nor its values.',
    fix: { text: 'Declare the column with a scale of 0.' },
  },
  {
    id: 'clickhouse-type-name',
    to: ['clickhouse'],
    if: intoText,
    wholeColumn: true,
    verdict: 'fails',
    title: 'ClickHouse refuses Artie’s spelling STRING',
    message: 'Artie spells this column’s type STRING, which ClickHouse 26.5 refuses: it knows only String.',
    fix: { text: 'Create the column as String beforehand, or declare a numeric of at most 76 digits in the source.' },
  },
  {
    id: 'scale-38',
    to: ['snowflake', 'redshift'],
    into: /, 38\)$/,
    wholeColumn: true,
    verdict: 'fails',
    title: 'A scale of 38 is refused',
    message: 'Artie declares the column with a scale of 38, and the destination allows at most 37.',
  },
];

export const MONEY_AS_NUMBER = { hazard: 'money-as-number', id: 'money', becomes: moneyAmount } as const;

const MONEY: readonly Entry[] = [
  // Reader trims the currency sign only from the ends of the text.
  { hazard: 'negative-money', id: 'negative-money', becomes: REFUSED },
  MONEY_AS_NUMBER,
  STORED_AS_TEXT,
  // Of all the columns for money, only MotherDuck's bare DECIMAL is too narrow for the largest amounts.
  { to: ['motherduck'], onLoad: true, step: ({ to }) => moneyOverflow(destinationOf(to), { precision: 18, scale: 3 }) },
];

export const USE_BIGNUMERIC: Fix = {
  text: 'Have Artie create the column as BIGNUMERIC, which holds 38 digits on each side of the point.',
  setting: { name: 'bigQueryNumericForVariableNumeric', value: 'true' },
};

const LONG_FRACTION: Quirk = {
  hazard: 'numeric-fraction',
  to: ['bigquery'],
  into: /NUMERIC/,
  size: ({ column }) =>
    decimalSize(column) ?? (column === 'NUMERIC' ? { precision: 38, scale: 9 } : { precision: 76, scale: 38 }),
  at: FILES.bigquery,
};

export const NUMBERS: readonly Entry[] = [
  ...FLOATS,
  { kinds: 'decimal', at: FILES.decimals, quirks: UNSOUND_COLUMNS },
  { types: 'money', at: FILES.readerMoney, quirks: MONEY, last: true },
  { hazard: 'numeric-infinity', id: 'infinite-numeric', becomes: '0', at: FILES.readerDecimal },
  {
    hazard: 'numeric-nan',
    id: 'nan',
    title: 'NaN becomes NULL',
    becomes: null,
    message: 'NaN arrives as {arrives}.',
    fix: { text: 'If NaN and NULL mean different things, keep that in a boolean column too.' },
    at: FILES.readerDecimal,
  },
  { ...LONG_FRACTION, settings: { truncateExceededValues: 'true' }, id: 'fraction-cut', becomes: CUT },
  {
    ...LONG_FRACTION,
    onLoad: true,
    becomes: REFUSED,
    fix: ({ column }) =>
      column === 'NUMERIC'
        ? USE_BIGNUMERIC
        : { text: 'Have Artie cut long fractions.', setting: { name: 'truncateExceededValues', value: 'true' } },
    unconfirmed:
      'Artie sends every digit, and added truncateExceededValues for such values. The refusal was not run in BigQuery.',
  },
  { types: 'numeric', if: intoText, quirks: [LONG_VALUES] },
];
