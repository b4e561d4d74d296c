import { innerType } from '../../../destinations/clickhouse';
import { BEST_EFFORT_DATES } from '../../../destinations/clickhouse-loading';
import { decimalSize } from '../../../destinations/columns/numbers';
import type { Context } from '../../../rules/context';
import type { Entry, OwnQuirk } from '../../../rules/quirks';
import { REFUSED, type Step, UNKNOWN } from '../../../rules/rule';
import { DATES, FLOATS, INTEGERS, JSONS } from '../../../rules/type-pattern';
import { formatType } from '../../../sources/postgres/format-type';
import { unlessChangedFirst } from '../../silence';
import { FILES } from '../evidence';
import { CLICKHOUSE, ELASTICSEARCH, finalColumn, isList, POSTGRES, TEXT } from '../types';
import { overLong, RAW_OR_HEX, stored } from './shared';

// What decides a whole column by its declaration, before any value is looked at.

function isRefusedDecimal({ to, column }: Context): boolean {
  const size = /(?:numeric|number|decimal)\(/i.test(column) ? decimalSize(column) : undefined;
  return size !== undefined && (to === 'postgres' ? size.scale > 1000 : size.scale > size.precision || size.scale < 0);
}

export const REFUSED_DECIMAL: OwnQuirk = {
  types: 'numeric numeric[]',
  if: isRefusedDecimal,
  id: 'numeric-type-refused',
  title: 'The numeric type is refused',
  message: 'PeerDB asks for {column}, which {destination} refuses, so the table is not created.',
  becomes: REFUSED,
  wholeColumn: true,
  fix: { text: 'Declare a scale from 0 to the precision in the source, or leave the column out.' },
  unconfirmed: ({ to }) =>
    /snowflake|bigquery/.test(to) ? 'The refusal is inferred from the limits that {destination} documents.' : undefined,
};

const valueType = (column: string): string => innerType(column).replaceAll(' ', '');

const OVERRIDES: readonly Entry[] = [
  {
    if: (context) => /Nullable\((?:Array|Map|LowCardinality|Nullable)\(/.test(finalColumn(context)),
    id: 'override-refused',
    title: 'The overridden type is refused',
    message: (context) => `ClickHouse refuses the type ${finalColumn(context)}, so the table is not created.`,
    becomes: REFUSED,
    wholeColumn: true,
    fix: {
      text: 'Leave Nullable out of destination_type. PeerDB adds it if PEERDB_NULLABLE or nullable_enabled is on.',
    },
    at: FILES.clickhouseTable,
  },
  {
    if: (context) => valueType(finalColumn(context)) !== valueType(context.column),
    id: 'override-unconverted',
    title: 'The overridden type has no conversion',
    message: (context) =>
      `PeerDB creates the column as ${finalColumn(context)} but does not convert the values, so what arrives is up to ClickHouse.`,
    becomes: UNKNOWN,
    wholeColumn: true,
    fix: {
      text: 'Remove the override, or try it on a small table first. Only a numeric is converted, to a plain String, Int256 or UInt256.',
    },
    at: FILES.clickhouseOverride,
  },
];

const AS_TEXT = 'In CDC a domain’s value is sent as Postgres’s text';

const USE_BASE_TYPE = { text: 'Give the column the domain’s base type in the source.' };

function everyValue(id: string, title: string, rest: string, becomes: OwnQuirk['becomes']): OwnQuirk {
  return { id, title, message: AS_TEXT + rest, becomes, fix: USE_BASE_TYPE, onLoad: true, last: true };
}

const NOT_KNOWN = everyValue(
  'domain-as-text',
  'A domain’s values are sent as text in CDC',
  '. We don’t know what the {destination} column does with that.',
  UNKNOWN,
);
const STOPS = everyValue(
  'domain-stops',
  'This domain stops CDC',
  ', on which the merge into {destination} fails.',
  REFUSED,
);
const LOST = everyValue(
  'domain-lost',
  'This domain’s values are lost in CDC',
  ', which ClickHouse cannot read as {column}. Every value arrives as {arrives}.',
  null,
);

/** What ClickHouse cannot read from the text is NULL. */
const DOMAINS_INTO_CLICKHOUSE: readonly Entry[] = [
  { ...LOST, types: 'bool' },
  { ...LOST, types: 'timetz', into: /^Time64/ },
  { hazard: 'infinite-date', becomes: null },
  { hazard: 'bc-date', becomes: null },
  ...BEST_EFFORT_DATES,
  { hazard: 'numeric-nan', into: /^Decimal/, becomes: null },
  { hazard: 'numeric-overflow', into: /^Decimal/, becomes: null },
];

const AS_STRING: OwnQuirk = {
  id: 'domain-as-string',
  title: 'A domain’s values are strings in CDC',
  message: `${AS_TEXT}, so the document holds a string where the snapshot wrote a number.`,
  verdict: 'reshaped',
  becomes: (value) => JSON.stringify(value),
  fix: USE_BASE_TYPE,
};

/** The document holds the text as a string, which is shown in quotes where the field is not one for strings. */
const DOMAINS_INTO_ELASTICSEARCH: readonly Entry[] = [
  { into: TEXT, if: (context) => !isList(context), quirks: [], last: true },
  { ...AS_STRING, types: INTEGERS, last: true },
  { into: /^(?:boolean|long|float|object)$/, print: (value) => JSON.stringify(value) },
  NOT_KNOWN,
];

const castByMerge = (context: Context): Step =>
  unlessChangedFirst(stored(context), `${AS_TEXT}. We don’t know whether the merge refuses it or makes it NULL.`);

/** The change stream names the domain and not its base type, so the value travels as Postgres's text. */
const DOMAINS_IN_CDC: readonly Entry[] = [
  { ...STOPS, types: 'array bytea', to: POSTGRES },
  { ...LOST, types: 'array', to: CLICKHOUSE, into: /^Array/, becomes: '[]' },
  { to: ELASTICSEARCH, quirks: DOMAINS_INTO_ELASTICSEARCH, last: true },
  { ...NOT_KNOWN, types: 'array' },
  { ...NOT_KNOWN, kinds: 'vector' },
  // Each merge decodes a bytea column from base64, which this text is not.
  { ...STOPS, types: 'bytea', to: CLICKHOUSE, settings: RAW_OR_HEX },
  { ...NOT_KNOWN, types: 'bytea' },
  { into: TEXT, quirks: [overLong(''), { step: stored }], last: true },
  { to: POSTGRES, step: stored, last: true },
  { to: CLICKHOUSE, at: FILES.clickhouseMerge, quirks: DOMAINS_INTO_CLICKHOUSE },
  { types: `${INTEGERS} ${FLOATS} numeric uuid ${DATES} ${JSONS}`, step: castByMerge, last: true },
  { types: 'time', into: /^time/i, step: castByMerge, last: true },
  NOT_KNOWN,
];

export const WHOLE_COLUMNS: readonly Entry[] = [
  {
    types: 'composite range multirange',
    kinds: 'hstore shape vector',
    id: 'mistaken-type',
    title: 'A type is taken for an extension’s',
    message: ({ type }) =>
      `PeerDB knows extension types by name alone, so it takes ${formatType(type)} for one. We don’t know what arrives.`,
    becomes: UNKNOWN,
    wholeColumn: true,
    fix: { text: 'Rename the type in the source.' },
    at: FILES.kinds,
  },
  { to: CLICKHOUSE, if: ({ settings }) => settings.destination_type !== '', quirks: OVERRIDES },
  { ...REFUSED_DECIMAL, at: FILES.numeric },
  { types: 'domain', phase: 'cdc', at: FILES.stream, quirks: DOMAINS_IN_CDC },
];
