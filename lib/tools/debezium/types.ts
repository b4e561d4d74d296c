import { MICROS_PER_DAY } from '../../model/text/datetime';
import { modifiersOf, underlying } from '../../model/types';
import { flatJson } from '../../rules/arrays';
import type { Context } from '../../rules/context';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { matchesType, RANGES, TEXTS } from '../../rules/type-pattern';
import { formatType } from '../../sources/postgres/format-type';
import { LEFT_OUT, type TypeRow } from '../mapping';
import {
  BINARY,
  DECIMALS,
  HSTORE,
  IN_3_6,
  IN_3_7,
  INTERVALS,
  JDBC,
  KAFKA,
  MONEY_DIGITS,
  setting,
  TIMES,
  UNKNOWN_TYPES,
  UPGRADE,
  when,
} from './settings';

export const DESTINATIONS = [...KAFKA, ...JDBC];

/** Where the connector has no mapping, it can send the bytes of Postgres's text. */
export const RAW_TEXT = 'RawText';

/** The kinds that are a count of days or of parts of a second. */
export const COUNTS = 'Date Time MicroTime NanoTime Timestamp MicroTimestamp NanoTimestamp MicroDuration';

export function unitOf({ kind = '' }: Context): { readonly name: string; readonly nanos: bigint } {
  if (kind === 'Date') return { name: 'days', nanos: MICROS_PER_DAY * 1000n };
  if (kind.startsWith('Nano')) return { name: 'nanoseconds', nanos: 1n };
  if (kind.startsWith('Micro')) return { name: 'microseconds', nanos: 1000n };
  return { name: 'milliseconds', nanos: 1_000_000n };
}

/** The scale of a Decimal. The connector misreads a negative one. */
export function scaleOf({ type, settings }: Context): number {
  if (type.kind !== 'base' || type.name === 'money') return Number(settings[MONEY_DIGITS]);
  const { scale = 0 } = type;
  return scale < 0 ? 2048 + scale : scale;
}

/** The sink cuts the precision to 38, and keeps the scale. */
function decimalColumn(context: Context): string {
  const { precision = 38 } = modifiersOf(context.type);
  return `numeric(${Math.min(precision, 38)},${scaleOf(context)})`;
}

const bytesColumn = ({ settings }: Context): string => (settings[BINARY] === 'bytes' ? 'bytea' : 'text');

const STRUCTURED = { ...when(TIMES, 'structured'), column: UNKNOWN } as const;
const ISO_TEXT = { ...when(TIMES, 'isostring'), column: 'text' };
const ADAPTIVE = ['adaptive', 'adaptive_time_microseconds'];
const AS_STRINGS = `${TEXTS} char name citext inet cidr macaddr macaddr8 ${RANGES}`;

/**
 * A kind is the Kafka Connect type of the message's field, or the last part of its semantic name. The column is the one
 * that the JDBC sink creates for it.
 */
const FIELDS: readonly TypeRow[] = [
  { types: 'domain', element: true, kind: RAW_TEXT, column: bytesColumn },
  { types: 'bool bit(1) varbit(1) bit(1)[]', kind: 'BOOLEAN', column: 'boolean' },
  { types: 'varbit()', kind: 'Bits', column: 'bit varying' },
  { types: 'bit varbit bit[]', kind: 'Bits', column: 'bit({length})' },
  { types: 'int2', kind: 'INT16', column: 'smallint' },
  { types: 'int4', kind: 'INT32', column: 'integer' },
  { types: 'int8 oid', kind: 'INT64', column: 'bigint' },
  { types: 'float4', kind: 'FLOAT32', column: 'real' },
  { types: 'float8', kind: 'FLOAT64', column: 'double precision' },
  { types: 'numeric money', ...when(DECIMALS, 'double'), kind: 'FLOAT64', column: 'double precision' },
  { types: 'numeric money', ...when(DECIMALS, 'string'), kind: 'STRING', column: 'text' },
  { types: 'numeric()', element: true, ...IN_3_7, kind: 'VariableScaleDecimal', column: 'numeric' },
  { types: 'numeric()', kind: 'VariableScaleDecimal', column: 'double precision' },
  { types: 'numeric money', kind: 'Decimal', column: decimalColumn },
  { types: AS_STRINGS, kind: 'STRING', column: 'text' },
  { types: 'bytea', kind: 'BYTES', column: bytesColumn },
  { types: 'hstore', ...when(HSTORE, 'map'), kind: 'MAP', column: 'hstore' },
  { types: 'json jsonb hstore', kind: 'Json', column: 'json' },
  { types: 'xml', kind: 'Xml', column: 'xml' },
  { types: 'uuid', kind: 'Uuid', column: 'uuid' },
  { types: 'ltree', kind: 'Ltree', column: 'ltree' },
  { types: 'tsvector', kind: 'Tsvector', column: 'tsvector' },
  { types: 'enum', kind: 'Enum', column: 'text' },

  { types: 'date', ...STRUCTURED, kind: 'StructuredDate' },
  { types: 'date', ...ISO_TEXT, kind: 'IsoDate' },
  { types: 'date', kind: 'Date', column: 'date' },
  { types: 'time', ...STRUCTURED, kind: 'StructuredTime' },
  { types: 'time', ...ISO_TEXT, kind: 'IsoTime' },
  { types: 'time', ...when(TIMES, 'nanoseconds'), kind: 'NanoTime', column: 'time(6)' },
  { types: 'time', ...when(TIMES, 'connect'), kind: 'Time', column: 'time(6)' },
  { types: 'time(0..3)', ...when(TIMES, 'adaptive'), kind: 'Time', column: 'time(6)' },
  { types: 'time', kind: 'MicroTime', column: 'time(6)' },
  { types: 'timetz', ...STRUCTURED, kind: 'StructuredZonedTime' },
  { types: 'timetz', kind: 'ZonedTime', column: 'timetz(6)' },
  { types: 'timestamp', ...STRUCTURED, kind: 'StructuredTimestamp' },
  { types: 'timestamp', ...ISO_TEXT, kind: 'IsoTimestamp' },
  { types: 'timestamp', ...when(TIMES, 'nanoseconds'), kind: 'NanoTimestamp', column: 'timestamp(6)' },
  { types: 'timestamp', ...when(TIMES, 'connect'), kind: 'Timestamp', column: 'timestamp(6)' },
  { types: 'timestamp(0..3)', ...when(TIMES, ...ADAPTIVE), kind: 'Timestamp', column: 'timestamp(6)' },
  { types: 'timestamp', kind: 'MicroTimestamp', column: 'timestamp(6)' },
  { types: 'timestamptz', ...STRUCTURED, kind: 'StructuredZonedTimestamp' },
  { types: 'timestamptz', kind: 'ZonedTimestamp', column: 'timestamptz(6)' },
  { types: 'interval', ...STRUCTURED, kind: 'StructuredDuration' },
  { types: 'interval', ...when(INTERVALS, 'string'), kind: 'Interval', column: 'text' },
  { types: 'interval', kind: 'MicroDuration', column: 'interval' },

  { types: 'point', kind: 'Point', column: 'point' },
  { types: 'geometry', kind: 'Geometry', column: 'geometry' },
  { types: 'geography', kind: 'Geography', column: 'geography' },
  { types: 'box lseg path polygon', ...IN_3_7, kind: 'Geometry', column: 'geometry' },
  { types: 'circle', ...IN_3_7, kind: 'Circle', column: 'circle' },
  { types: 'line', ...IN_3_7, kind: 'Line', column: 'line' },
  { types: 'vector', kind: 'DoubleVector', column: 'vector' },
  { types: 'halfvec', kind: 'FloatVector', column: 'halfvec' },
  { types: 'sparsevec', kind: 'SparseDoubleVector', column: 'sparsevec' },
  { types: 'int2vector', kind: 'ARRAY', column: 'smallint[]' },
  { types: 'oidvector', kind: 'ARRAY', column: 'bigint[]' },
  { types: '*', kind: RAW_TEXT, column: bytesColumn },
];

/** The semantic name that a field's schema has, or else its Connect type. */
export function schemaName({ type, kind = '', settings }: Context): string {
  if (kind === 'BYTES' || kind === RAW_TEXT) return settings[BINARY] === 'bytes' ? 'BYTES' : 'STRING';
  if (kind === kind.toUpperCase()) return kind;
  const isConnects = kind === 'Decimal' || (settings[TIMES] === 'connect' && matchesType('date time timestamp', type));
  if (isConnects) return `org.apache.kafka.connect.data.${kind}`;
  if (/Date|Time|Duration|Interval/.test(kind)) return `io.debezium.time.${kind}`;
  return `io.debezium.data.${/Point|Geo|Circle|Line/.test(kind) ? 'geometry.' : ''}${kind}`;
}

export const TYPES: readonly TypeRow[] = [
  {
    ...IN_3_6,
    types: 'domain',
    if: ({ type }) => type.kind === 'enum',
    column: REFUSED,
    finding: {
      id: 'domain-over-enum',
      title: 'A domain over an enum stops the connector',
      message: 'Release 3.6 does not start while the database has a domain over an enum, even if no table uses it.',
      fix: UPGRADE,
    },
  },
  {
    settings: { release: '3.6', [TIMES]: 'structured' },
    column: REFUSED,
    finding: {
      id: 'no-structured-mode',
      title: 'Release 3.6 has no structured mode',
      message: `Release 3.6 does not start with ${TIMES}=structured.`,
      fix: UPGRADE,
    },
  },
  {
    types: 'bit()',
    column: UNKNOWN,
    finding: { message: 'The connector chooses a boolean or bits by the declared length, and this column has none.' },
  },
  { types: 'money[] name[] interval[] varbit[] xml[] point[] refcursor[]', column: LEFT_OUT },
  {
    kinds: RAW_TEXT,
    ...when(UNKNOWN_TYPES, 'false'),
    column: LEFT_OUT,
    finding: {
      fix: {
        ...setting(UNKNOWN_TYPES, 'true'),
        text: `Set ${UNKNOWN_TYPES}=true, which sends Postgres’s text as bytes.`,
      },
    },
  },
  {
    to: JDBC,
    kinds: 'Decimal',
    if: (context) => scaleOf(context) > 1000,
    column: REFUSED,
    finding: {
      id: 'negative-scale',
      title: 'A negative scale stops the sink',
      message: 'The connector misreads a negative scale as one of about 2,000, which Postgres refuses.',
    },
  },
  { types: 'bit(1)[]', column: ['BOOLEAN', 'boolean'] },
  { types: 'bit[]', column: [schemaName, ({ declared }) => formatType(underlying(declared)).replace('[]', '')] },
  { types: 'array', to: KAFKA, column: 'ARRAY', elements: () => flatJson(true) },
  { types: 'hstore[]', to: JDBC, ...when(HSTORE, 'json'), column: 'json[]', elements: () => flatJson(true) },
  { types: 'array', to: JDBC, column: '{element}[]', elements: 'flat' },
  { to: KAFKA, column: schemaName },
  ...FIELDS,
];
