import { moneyAmount } from '../../model/text/decimal';
import { shortestFloat } from '../../model/text/float';
import { modifiersOf } from '../../model/types';
import { momentOf } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { BASE64, ROUNDED } from '../../rules/hazard-rule';
import type { Entry } from '../../rules/quirks';
import { UNKNOWN } from '../../rules/rule';
import { arraysOf, DATES, FLOATS, GEOMETRIC, INTEGERS, JSONS, TEXTS, TIMESTAMPS } from '../../rules/type-pattern';
import { LEFT_OUT, planFrom, type TypeRow } from '../mapping';
import { FORM_NOT_STATED } from '../silence';
import { PAGES } from './evidence';

const STRINGS = `${TEXTS} uuid xml inet cidr macaddr tsvector tsquery txid_snapshot`;
const INFERRED_STRINGS = 'citext xid xid8';
const ALWAYS_NULL = `${GEOMETRIC} hstore`;

/** The boundary is the one that the docs give for SQL Server, which is the only one that fits BigQuery's limits. */
function decimalColumn({ type }: Context): string | typeof UNKNOWN {
  const { precision = 0, scale = 0 } = modifiersOf(type);
  if (scale < 0 || scale > 38 || precision - scale > 38) return UNKNOWN;
  return scale <= 9 && precision - scale <= 29 ? 'NUMERIC' : 'BIGNUMERIC';
}

const TYPES: readonly TypeRow[] = [
  { types: 'bool', column: 'BOOLEAN' },
  { types: `${INTEGERS} oid`, column: 'INT64' },
  { types: `${FLOATS} money`, column: 'FLOAT64' },
  { types: `numeric() enum ${STRINGS} ${INFERRED_STRINGS}`, column: 'STRING' },
  { types: 'numeric', column: decimalColumn },
  { types: 'bytea bit varbit', column: 'BYTES' },
  { types: 'date', column: 'DATE' },
  { types: 'time timetz', column: 'TIME' },
  { types: TIMESTAMPS, column: 'TIMESTAMP' },
  { types: 'interval', column: 'INTERVAL' },
  { types: JSONS, column: 'JSON' },
  {
    types: arraysOf(`${DATES} enum ltree composite range ${ALWAYS_NULL}`),
    column: LEFT_OUT,
    at: PAGES.source,
    finding: {
      message:
        'Datastream ignores a column that is an array of dates, of timestamps, or of a user-defined or unsupported type.',
    },
  },
  { types: 'array', column: 'JSON', elements: 'nested' },
  { types: ALWAYS_NULL, kind: 'UNSUPPORTED', column: 'STRING', at: PAGES.source },
  {
    types: 'range composite',
    column: UNKNOWN,
    at: PAGES.source,
    finding: {
      id: 'unsupported-type',
      title: 'The type is not supported',
      message: 'The docs call this type unsupported, and do not say what its column holds in BigQuery.',
    },
  },
];

const first = ({ type }: Context): string => momentOf(type, '0001-01-01');
const last = ({ type }: Context): string => momentOf(type, '9999-12-31', '23:59:59.999');

const CLAMPED_TO_RANGE: Entry = {
  at: PAGES.destination,
  quirks: [
    {
      hazard: 'infinite-date',
      message: 'infinity arrives as 9999-12-31, and -infinity as 0001-01-01.',
      becomes: (value, context) => (value === 'infinity' ? last(context) : first(context)),
      ends: true,
    },
    { hazard: 'bc-date', substitute: first, unconfirmed: onlyInfinityStated },
    { hazard: 'year-past-9999', substitute: last, unconfirmed: onlyInfinityStated },
  ],
};

function onlyInfinityStated({ column }: Context): string | undefined {
  return column === 'DATE' ? undefined : 'For timestamps, the docs give only infinity as an example.';
}

const OVER_ROW_LIMIT: Entry = {
  hazard: 'over-long',
  limit: 20 * 1024 * 1024,
  becomes: UNKNOWN,
  also: 'A row can have at most 20 MB.',
  at: PAGES.faq,
};

export const plan = planFrom({
  tool: 'datastream',
  at: PAGES.types,
  destinations: ['bigquery'],
  types: TYPES,
  domains: 'unknown',
  otherValues: 'unknown',
  quirks: [
    {
      hazard: 'other-form',
      kinds: 'UNSUPPORTED',
      id: 'always-null',
      title: 'Every value becomes NULL',
      message: 'Datastream does not support this type, and writes NULL for every value.',
      verdict: 'lossy',
      becomes: null,
      fix: { text: 'Replicate a copy of the column as text.' },
      at: PAGES.source,
      last: true,
    },
    { ...OVER_ROW_LIMIT, element: false },
    { hazard: 'numeric-nan', types: 'numeric(1..)', element: false, becomes: null, at: PAGES.source },
    CLAMPED_TO_RANGE,
    {
      hazard: 'json-depth',
      limit: 500,
      becomes: UNKNOWN,
      also: 'BigQuery allows 500 levels, and above 2,950 Datastream drops the whole row.',
      at: PAGES.source,
    },
    { ...FORM_NOT_STATED, types: 'timetz', values: { witness: '12:00:00+00' }, last: true },
    { hazard: 'money-digits', becomes: ROUNDED },
    { hazard: 'money-as-number', becomes: (value) => shortestFloat(Number(moneyAmount(value)), 64), last: true },
    { hazard: 'bytes-encoded', element: true, becomes: BASE64, last: true },
  ],
  arrayQuirks: [
    { ...FORM_NOT_STATED, types: 'bit[] varbit[] interval[] timetz[]', last: true },
    OVER_ROW_LIMIT,
    { hazard: 'array-as-json' },
  ],
  remarks: [
    {
      types: 'numeric(1..)',
      unconfirmed: 'The docs do not say where NUMERIC ends and BIGNUMERIC begins for Postgres.',
    },
    { types: INFERRED_STRINGS, unconfirmed: 'The docs give this type’s unified type, STRING, but no BigQuery type.' },
    { kinds: 'UNSUPPORTED', note: 'The docs do not give the type of the column.' },
  ],
  more: ({ kind }) => (kind === 'UNSUPPORTED' ? { type: null } : undefined),
});
