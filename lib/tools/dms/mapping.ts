import { parseInterval } from '../../model/text/datetime';
import { moneyAmount } from '../../model/text/decimal';
import type { Context } from '../../rules/context';
import { CUT } from '../../rules/hazard-rule';
import { describeBytes, whenMoreBytesThan } from '../../rules/long-values';
import type { Entry } from '../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { POSTGIS } from '../../rules/type-pattern';
import { cutToBytes } from '../../text';
import { planFrom, type TypeRow } from '../mapping';
import { FORM_NOT_STATED } from '../silence';
import { PAGES } from './evidence';

const REDSHIFT_BYTES = 65_535;
const LOB_KINDS = 'NCLOB CLOB BLOB';

/** The types that DMS moves as large objects. */
export const LOB_TYPES = {
  NCLOB: 'text citext json jsonb hstore array composite',
  CLOB: 'xml tsvector tsquery path polygon',
  BLOB: 'bytea',
};

function lobBytes({ to, settings }: Context): number {
  return Math.min(Number(settings.LobMaxSize), to === 'redshift' ? 63 : Number.POSITIVE_INFINITY) * 1024;
}

const lobColumn =
  (name: string, factor = 1) =>
  (context: Context): string =>
    `${name}(${Math.min(factor * lobBytes(context), REDSHIFT_BYTES)})`;

const hasScale =
  (test: (scale: number, precision: number) => boolean) =>
  ({ type }: Context): boolean =>
    type.kind === 'base' && test(type.scale ?? 0, type.precision ?? 0);

const TYPES: readonly TypeRow[] = [
  { types: 'int2', kind: 'INT2', column: ['INT2', 'INT16'] },
  { types: 'int4', kind: 'INT4', column: ['INT4', 'INT32'] },
  { types: 'int8', kind: 'INT8', column: ['INT8', 'INT64'] },
  { types: 'float4', kind: 'REAL4', column: ['FLOAT4', 'FLOAT'] },
  { types: 'float8', kind: 'REAL8', column: ['FLOAT8', 'DOUBLE'] },
  { types: 'numeric()', kind: 'NUMERIC(28,6)', column: ['NUMERIC(28,6)', 'DECIMAL(28,6)'] },
  { types: 'numeric(39..)', kind: 'STRING', column: ['VARCHAR', 'STRING'] },
  { types: 'numeric', if: hasScale((scale, precision) => scale < 0 || scale > precision), column: UNKNOWN },
  { types: 'numeric', to: ['redshift'], if: hasScale((scale) => scale >= 38), column: 'VARCHAR' },
  { types: 'numeric', kind: 'NUMERIC', column: ['NUMERIC({precision},{scale})', 'DECIMAL({precision},{scale})'] },
  { types: 'money', kind: 'NUMERIC(38,4)', column: ['NUMERIC(38,4)', 'DECIMAL(38,4)'] },
  { types: 'bool', to: ['redshift'], settings: { MapBooleanAsBoolean: 'true' }, kind: 'BOOLEAN', column: 'BOOL' },
  { types: 'bool', kind: 'CHAR(5)', column: ['VARCHAR(5)', 'STRING'] },
  { types: 'bpchar varchar', kind: 'WSTRING', column: ['NVARCHAR', 'STRING'] },
  { types: LOB_TYPES.NCLOB, kind: 'NCLOB', column: [lobColumn('NVARCHAR'), 'STRING'] },
  { types: LOB_TYPES.CLOB, kind: 'CLOB', column: [lobColumn('VARCHAR'), 'STRING'] },
  { types: LOB_TYPES.BLOB, kind: 'BLOB', column: [lobColumn('VARCHAR', 2), 'BINARY'] },
  { types: 'date', kind: 'DATE', column: ['DATE', 'DATE32'] },
  { types: 'time timetz', kind: 'TIME', column: ['VARCHAR(20)', 'TIME32'] },
  {
    kinds: 'DATETIME',
    to: ['parquet'],
    settings: { ParquetTimestampInMillisecond: 'true' },
    column: 'TIMESTAMP(MILLIS)',
  },
  { types: 'timestamp timestamptz', kind: 'DATETIME', column: ['TIMESTAMP', 'TIMESTAMP(MICROS)'] },
  {
    types: 'interval enum inet cidr macaddr bit varbit uuid point line lseg box circle int4range int8range numrange',
    kind: 'STRING',
    column: ['VARCHAR', 'STRING'],
  },
  {
    types: POSTGIS,
    column: UNKNOWN,
    finding: {
      id: 'postgis-unsupported',
      title: 'PostGIS types are not supported',
      message: 'DMS moves PostGIS types only into Postgres. Its docs do not say what happens to such a column here.',
    },
  },
  {
    types: 'oid',
    column: UNKNOWN,
    finding: {
      id: 'large-objects',
      title: 'Large objects are not migrated',
      message:
        'DMS does not migrate the large objects that an oid refers to. Its docs give no type for the number itself.',
    },
  },
];

/** In the form of the guide's one example: `1 YEAR, 2 MONTHS, 3 DAYS, 4 HOURS, 5 MINUTES, 6 SECONDS`. */
function spelledOut(interval: string): string {
  const { months, days, micros } = parseInterval(interval);
  const seconds = Number(micros / 1_000_000n);
  const parts = {
    YEAR: Math.trunc(months / 12),
    MONTH: months % 12,
    DAY: days,
    HOUR: Math.trunc(seconds / 3600),
    MINUTE: Math.trunc(seconds / 60) % 60,
    SECOND: seconds % 60,
  };
  return Object.entries(parts)
    .map(([unit, amount]) => `${amount} ${unit}${amount === 1 ? '' : 'S'}`)
    .join(', ');
}

function cutAtLobLimit(value: string, context: Context): string {
  const limit = lobBytes(context);
  return context.kind === 'BLOB' ? value.slice(0, '\\x'.length + 2 * limit) : cutToBytes(value, limit);
}

const OVER_LOB_LIMIT = {
  hazard: 'over-long',
  limit: lobBytes,
  values: (context: Context) => (context.kind === 'BLOB' ? whenMoreBytesThan(lobBytes(context)) : {}),
  prominent: true,
  fix: { text: 'Raise LobMaxSize above the longest value. The audit counts the values that are too long.' },
} as const;

const LENGTHS: readonly Entry[] = [
  {
    kinds: LOB_KINDS,
    at: PAGES.lobs,
    quirks: [
      { ...OVER_LOB_LIMIT, settings: { FailTasksOnLobTruncation: 'true' }, becomes: REFUSED },
      {
        ...OVER_LOB_LIMIT,
        title: 'Long values are cut at the LOB limit',
        message: (context) =>
          `A value of more than ${describeBytes(lobBytes(context))} is cut to that length. DMS only logs a warning.`,
        becomes: cutAtLobLimit,
        ends: true,
        verbatim: true,
        unconfirmed: 'The docs state the cut, but not the exact character at which it falls.',
      },
      {
        hazard: 'over-long',
        narrow: true,
        id: 'lob-perhaps-cut',
        kinds: 'NCLOB',
        limit: (context) => lobBytes(context) / 2,
        becomes: UNKNOWN,
        title: 'Text of over half the LOB limit may be cut',
        also: 'DMS counts two bytes for each character of such a column, so it may cut them.',
        fix: { text: 'Set LobMaxSize to at least twice the length of the longest value.' },
        at: PAGES.source,
      },
    ],
  },
  {
    hazard: 'over-long',
    types: 'varchar()',
    limit: ({ settings }) => Number(settings.unboundedVarcharMaxSize),
    becomes: UNKNOWN,
    also: 'DMS gives a varchar without a length that size, and does not say whether it cuts a longer value or fails.',
    fix: { text: 'Raise unboundedVarcharMaxSize above the longest value.' },
  },
  { hazard: 'over-long', types: 'numrange', limit: 255, becomes: UNKNOWN },
  { hazard: 'over-long', kinds: 'WSTRING STRING', to: ['redshift'], limit: REDSHIFT_BYTES, becomes: UNKNOWN },
];

export const plan = planFrom({
  tool: 'dms',
  at: PAGES.source,
  kindLabel: 'DMS type',
  destinations: ['redshift', 'parquet'],
  types: TYPES,
  domains: 'unknown',
  otherValues: 'unknown',
  sent: { handled: ['length', 'zone'] },
  quirks: [
    ...LENGTHS,
    { ...FORM_NOT_STATED, types: 'timetz', values: { witness: '12:00:00+00' }, last: true },
    { ...FORM_NOT_STATED, types: 'hstore' },
    { ...FORM_NOT_STATED, types: 'bytea', to: ['redshift'] },
    { hazard: 'empty-string', to: ['redshift'], settings: { Emptyasnull: 'true' }, becomes: null, at: PAGES.redshift },
    { hazard: 'numeric-overflow', types: 'numeric()', becomes: UNKNOWN },
    {
      hazard: 'numeric-fraction',
      types: 'numeric()',
      becomes: CUT,
      reach: 'ordinary',
      also: 'DMS reads a numeric without a precision as NUMERIC(28,6).',
      unconfirmed: 'The docs’ one example does not show whether DMS cuts or rounds.',
      fix: {
        text: 'Declare a precision and scale in the source. From a precision of 39, DMS sends the number as text.',
      },
    },
    { hazard: 'money-as-number', becomes: moneyAmount, last: true },
    { types: 'bool', kinds: 'CHAR(5)', print: (value) => String(value === 't') },
    { hazard: 'seconds-cut', into: /MILLIS/, limit: 3, becomes: CUT, at: PAGES.s3 },
    { hazard: 'interval-fraction', becomes: UNKNOWN, also: 'The docs’ one example of an interval has whole seconds.' },
    {
      hazard: 'other-form',
      types: 'interval',
      title: 'An interval is spelled out in words',
      message: 'An interval arrives as text such as 1 YEAR, 2 MONTHS, 3 DAYS, 4 HOURS, 5 MINUTES, 6 SECONDS.',
      values: { witness: '1 year 2 mons 3 days 04:05:06' },
      becomes: spelledOut,
      last: true,
      unconfirmed: 'The docs give one example. They do not show zero or negative parts.',
    },
  ],
  arrayQuirks: [...LENGTHS, FORM_NOT_STATED],
  remarks: [
    { kinds: 'CHAR(5)', to: ['redshift'], unconfirmed: 'One page says varchar(5), and another varchar(1).' },
    { kinds: 'CHAR(5)', to: ['parquet'], unconfirmed: 'The page on S3 has no row for CHAR, so STRING is inferred.' },
    {
      kinds: 'DATETIME',
      to: ['redshift'],
      unconfirmed: 'The docs allow TIMESTAMP or TIMESTAMPTZ, and do not say which DMS creates.',
    },
    { types: 'timestamptz', note: 'The time is moved to UTC.' },
    { into: /^N?VARCHAR$/, note: 'The docs do not say which length DMS gives the column.' },
  ],
});
