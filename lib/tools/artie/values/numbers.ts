import { decimalSize } from '../../../destinations/columns/numbers';
import { isTextColumn, textColumn } from '../../../destinations/columns/text';
import { destinationOf } from '../../../destinations/registry';
import { amountOf } from '../../../encodings/debezium';
import { toFloat32 } from '../../../model/text/float';
import { base } from '../../../model/types';
import type { Cause, Fix } from '../../../rules/cause';
import type { Context } from '../../../rules/context';
import { CUT, hazardRule } from '../../../rules/hazard-rule';
import { REPLICATE_AS_TEXT } from '../../../rules/hazards/hazard';
import type { Entry, Quirk } from '../../../rules/quirks';
import { columnRule, REFUSED, rule, type Step } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { LONG_VALUES } from './long';

const NAN_TO_NULL = {
  id: 'nan',
  title: 'NaN becomes NULL',
  becomes: null,
  message: 'NaN arrives as {arrives}.',
  fix: { text: 'If NaN and NULL mean different things, keep that in a boolean column too.' },
} as const;

export const USE_BIGNUMERIC: Fix = {
  text: 'Have Artie create the column as BIGNUMERIC, which holds 38 digits on each side of the point.',
  setting: { name: 'bigQueryNumericForVariableNumeric', value: 'true' },
};

/** An entry that settles the whole column, before any value is looked at. */
export function wholeColumn(cause: Omit<Cause, 'reach'>): Entry {
  return { step: ({ type }) => columnRule({ ...cause, reach: 'ordinary' }, sampleOf(type)), last: true };
}

const STRING_REFUSED = wholeColumn({
  id: 'artie.clickhouse-type-name',
  title: 'ClickHouse refuses Artie’s spelling STRING',
  verdict: 'fails',
  message: 'Artie spells this column’s type STRING, which ClickHouse 26.5 refuses: it knows only String.',
  fix: { text: 'Create the column as String beforehand, or declare a numeric of at most 76 digits in the source.' },
  evidence: FILES.decimals,
});

const NEGATIVE_SCALE = wholeColumn({
  id: 'artie.negative-scale',
  title: 'Artie has no rule for a negative scale',
  verdict: 'unknown',
  message: 'Artie has no rule for a negative scale, so we are sure of neither the column’s type nor its values.',
  fix: { text: 'Declare the column with a scale of 0.' },
  evidence: FILES.decimals,
});

const SCALE_38 = wholeColumn({
  id: 'artie.scale-38',
  title: 'A scale of 38 is refused',
  verdict: 'fails',
  message: 'Artie declares the column with a scale of 38, and the destination allows at most 37.',
  fix: REPLICATE_AS_TEXT,
  evidence: FILES.decimals,
});

/** Reader trims the currency sign only from the ends of the text, and Postgres prints `-$1.50`. */
const NEGATIVE_MONEY = rule({
  id: 'artie.negative-money',
  title: 'Negative amounts of money stop the load',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'Artie’s Reader cannot parse a negative amount, which Postgres prints as -$1.50, and stops with an error.',
  witness: '-$1.50',
  when: (value) => value.startsWith('-'),
  predicate: (column) => `${column}::numeric < 0`,
  becomes: REFUSED,
  fix: { text: 'Change the column to numeric in the source.' },
  evidence: FILES.readerMoney,
});

const LARGEST_REAL = rule({
  id: 'artie.largest-real',
  title: 'The largest real stops the load',
  verdict: 'fails',
  reach: 'edge',
  message: 'Artie reads ±3.4028235e+38 as a double, which is just too large for Parquet’s 32-bit float.',
  witness: '3.4028235e+38',
  when: (value) => value.endsWith('3.4028235e+38'),
  predicate: (column) => `abs(${column}) = '3.4028235e+38'::real`,
  becomes: REFUSED,
  fix: { text: 'Store NULL or a smaller number in its place.' },
  evidence: FILES.parquet,
});

export const MONEY_AS_NUMBER = { hazard: 'money-as-number', id: 'money', becomes: amountOf } as const;

/** Of all the columns for money, only MotherDuck's bare DECIMAL is too narrow for the largest amounts. */
function moneyOverflow({ to }: Context): Step {
  return hazardRule({
    hazard: 'numeric-overflow',
    owner: to,
    id: 'decimal-overflow',
    title: 'Large numbers are refused',
    type: base('numeric'),
    size: { precision: 18, scale: 3 },
    reach: 'edge',
    values: { witness: '$1,000,000,000,000,000.00', predicate: (column) => `abs(${column}::numeric) >= 1e15` },
    becomes: REFUSED,
    at: destinationOf(to).evidence,
  });
}

export const intoText = ({ column }: Context): boolean => isTextColumn(column);

/** Reports that a value of another type ends up in a text column. */
export const STORED_AS_TEXT: Entry = { if: intoText, step: ({ to, type }) => textColumn(destinationOf(to), type) };

const LONG_FRACTION: Quirk = {
  hazard: 'numeric-fraction',
  to: ['bigquery'],
  into: /NUMERIC/,
  size: ({ column }) =>
    decimalSize(column) ?? (column === 'NUMERIC' ? { precision: 38, scale: 9 } : { precision: 76, scale: 38 }),
  at: FILES.bigquery,
};

export const NUMBERS: readonly Entry[] = [
  { hazard: 'float-infinity', id: 'infinite-float', becomes: REFUSED },
  {
    hazard: 'float-nan',
    becomes: REFUSED,
    also: 'Reader’s snapshot cannot write one as JSON. In a change from Debezium, NaN arrives as NULL.',
    at: FILES.readerMessages,
  },
  { hazard: 'float32-overflow', id: 'float32-overflow', to: ['parquet'], becomes: REFUSED, at: FILES.parquet },
  { types: 'float4', to: ['parquet'], step: LARGEST_REAL },
  { hazard: 'double-narrowed', id: 'float32', to: ['parquet'], becomes: toFloat32, at: FILES.parquet },

  { ...NEGATIVE_SCALE, if: ({ type }) => type.kind === 'base' && (type.scale ?? 0) < 0 },
  { ...STRING_REFUSED, kinds: 'decimal', to: ['clickhouse'], if: intoText },
  { ...SCALE_38, to: ['snowflake', 'redshift'], into: /, 38\)$/ },
  {
    types: 'money',
    at: FILES.readerMoney,
    quirks: [{ step: NEGATIVE_MONEY }, MONEY_AS_NUMBER, STORED_AS_TEXT, { to: ['motherduck'], step: moneyOverflow }],
    last: true,
  },
  { hazard: 'numeric-infinity', id: 'infinite-numeric', becomes: '0', at: FILES.readerDecimal },
  { hazard: 'numeric-nan', ...NAN_TO_NULL, at: FILES.readerDecimal },
  { ...LONG_FRACTION, settings: { truncateExceededValues: 'true' }, id: 'fraction-cut', becomes: CUT },
  {
    ...LONG_FRACTION,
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
