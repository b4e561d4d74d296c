import type { Context } from '../../../rules/context';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { DATES, FLOATS, INTEGERS, JSONS } from '../../../rules/type-pattern';
import { unlessChangedFirst } from '../../silence';
import { FILES } from '../evidence';
import { CLICKHOUSE, ELASTICSEARCH, POSTGRES, TEXT } from '../types';
import { UNREADABLE_YEAR } from './clickhouse-dates';
import { overLong, stored } from './shared';

const AS_TEXT = 'In CDC a domain’s value is sent as Postgres’s text';
const USE_BASE_TYPE = { text: 'Give the column the domain’s base type in the source.' };
const EVERY_VALUE = { hazard: 'other-form', fix: USE_BASE_TYPE, last: true } as const;

const NOT_KNOWN: Quirk = {
  ...EVERY_VALUE,
  id: 'domain-as-text',
  title: 'A domain’s values are sent as text in CDC',
  message: `${AS_TEXT}. We don’t know what the {destination} column does with that.`,
  becomes: UNKNOWN,
};

const STOPS: Quirk = {
  ...EVERY_VALUE,
  id: 'domain-stops',
  title: 'This domain stops CDC',
  message: `${AS_TEXT}, on which the merge into {destination} fails.`,
  becomes: REFUSED,
};

const LOST: Quirk = {
  ...EVERY_VALUE,
  id: 'domain-lost',
  title: 'This domain’s values are lost in CDC',
  verdict: 'lossy',
  message: `${AS_TEXT}, which ClickHouse cannot read as {column}. Every value arrives as {arrives}.`,
  becomes: null,
};

/** What ClickHouse cannot read from the text is NULL. */
const INTO_CLICKHOUSE: readonly Entry[] = [
  { ...LOST, types: 'bool' },
  { ...LOST, types: 'timetz', into: /^Time64/ },
  { hazard: 'infinite-date', becomes: null },
  { hazard: 'bc-date', becomes: null },
  UNREADABLE_YEAR,
  { hazard: 'numeric-nan', into: /^Decimal/, becomes: null },
  { hazard: 'numeric-overflow', into: /^Decimal/, becomes: null },
];

const CAST = {
  step: (context: Context) =>
    unlessChangedFirst(stored(context), `${AS_TEXT}. We don’t know whether the merge refuses it or makes it NULL.`),
  last: true,
};

/** The change stream names the domain and not its base type, so the value travels as Postgres's text. */
export const DOMAINS_IN_CDC: Entry = {
  types: 'domain',
  phase: 'cdc',
  at: FILES.stream,
  quirks: [
    { ...STOPS, types: 'array bytea', to: POSTGRES },
    { ...LOST, types: 'array', to: CLICKHOUSE, into: /^Array/, becomes: '[]' },
    { ...NOT_KNOWN, types: 'array' },
    { ...NOT_KNOWN, kinds: 'vector' },
    // Each merge decodes a bytea column from base64, which this text is not.
    { ...STOPS, types: 'bytea', to: CLICKHOUSE, settings: { PEERDB_CLICKHOUSE_BINARY_FORMAT: ['raw', 'hex'] } },
    { ...NOT_KNOWN, types: 'bytea', if: ({ to }) => to !== 'elasticsearch' },
    { into: TEXT, quirks: [overLong(''), { step: stored }], last: true },
    { to: POSTGRES, step: stored, last: true },
    { to: ELASTICSEARCH, types: INTEGERS, quirks: [], last: true },
    { ...NOT_KNOWN, to: ELASTICSEARCH },
    { to: CLICKHOUSE, at: FILES.clickhouseMerge, quirks: INTO_CLICKHOUSE },
    { ...CAST, types: `${INTEGERS} ${FLOATS} numeric uuid ${DATES} ${JSONS}` },
    { ...CAST, types: 'time', into: /^time/i },
    NOT_KNOWN,
  ],
};
