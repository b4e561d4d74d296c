import { underlying } from '../../model/types';
import { flatJson } from '../../rules/arrays';
import type { Context } from '../../rules/context';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { TEXTS } from '../../rules/type-pattern';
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
  TIMES,
  UNKNOWN_TYPES,
  UPGRADE,
  when,
} from './settings';

export const DESTINATIONS = [...KAFKA, ...JDBC];

/** Where the connector has no mapping, it can send the bytes of Postgres's text. */
export const RAW_TEXT = 'RawText';

/** The kinds that are a count of days or of parts of a second. */
export const COUNTS =
  'Date ConnectDate Time ConnectTime MicroTime NanoTime Timestamp ConnectTimestamp MicroTimestamp NanoTimestamp MicroDuration';

export function declaredPrecision({ type }: Context): number {
  return (type.kind === 'base' ? type.precision : undefined) ?? 6;
}

/** The scale of a Decimal. The connector misreads a negative one. */
export function scaleOf({ type, settings }: Context): number {
  if (type.kind !== 'base' || type.name === 'money') return Number(settings[MONEY_DIGITS]);
  const { scale = 0 } = type;
  return scale < 0 ? 2048 + scale : scale;
}

const inMode = (modes: string[], kinds: Readonly<Record<string, string>>): TypeRow[] =>
  Object.entries(kinds).map(([types, kind]) => ({ types, kind, ...when(TIMES, ...modes) }));

const AS_STRINGS = `${TEXTS} char name citext inet cidr macaddr macaddr8 int4range int8range numrange daterange tsrange tstzrange`;

/** A kind is a Kafka Connect type, or the last part of a semantic name. */
const KINDS: readonly TypeRow[] = [
  { types: 'domain', element: true, kind: RAW_TEXT },
  { types: 'bool bit(1) varbit(1) bit(1)[]', kind: 'BOOLEAN' },
  { types: 'bit varbit bit[]', kind: 'Bits' },
  { types: 'int2', kind: 'INT16' },
  { types: 'int4', kind: 'INT32' },
  { types: 'int8 oid', kind: 'INT64' },
  { types: 'float4', kind: 'FLOAT32' },
  { types: 'float8', kind: 'FLOAT64' },
  { types: 'numeric money', ...when(DECIMALS, 'double'), kind: 'FLOAT64' },
  { types: 'numeric money', ...when(DECIMALS, 'string'), kind: 'STRING' },
  { types: 'numeric()', kind: 'VariableScaleDecimal' },
  { types: 'numeric money', kind: 'Decimal' },
  { types: AS_STRINGS, kind: 'STRING' },
  { types: 'bytea', kind: 'BYTES' },
  { types: 'hstore', ...when(HSTORE, 'map'), kind: 'MAP' },
  { types: 'json jsonb hstore', kind: 'Json' },
  { types: 'xml', kind: 'Xml' },
  { types: 'uuid', kind: 'Uuid' },
  { types: 'ltree', kind: 'Ltree' },
  { types: 'tsvector', kind: 'Tsvector' },
  { types: 'enum', kind: 'Enum' },
  ...inMode(['structured'], {
    date: 'StructuredDate',
    time: 'StructuredTime',
    timetz: 'StructuredZonedTime',
    timestamp: 'StructuredTimestamp',
    timestamptz: 'StructuredZonedTimestamp',
    interval: 'StructuredDuration',
  }),
  ...inMode(['connect'], { date: 'ConnectDate', time: 'ConnectTime', timestamp: 'ConnectTimestamp' }),
  ...inMode(['isostring'], { date: 'IsoDate', time: 'IsoTime', timestamp: 'IsoTimestamp' }),
  ...inMode(['nanoseconds'], { time: 'NanoTime', timestamp: 'NanoTimestamp' }),
  ...inMode(['adaptive'], { 'time(0..3)': 'Time' }),
  ...inMode(['adaptive', 'adaptive_time_microseconds'], { 'timestamp(0..3)': 'Timestamp' }),
  { types: 'date', kind: 'Date' },
  { types: 'time', kind: 'MicroTime' },
  { types: 'timestamp', kind: 'MicroTimestamp' },
  { types: 'timetz', kind: 'ZonedTime' },
  { types: 'timestamptz', kind: 'ZonedTimestamp' },
  { types: 'interval', ...when(INTERVALS, 'string'), kind: 'Interval' },
  { types: 'interval', kind: 'MicroDuration' },
  { types: 'point', kind: 'Point' },
  { types: 'geometry', kind: 'Geometry' },
  { types: 'geography', kind: 'Geography' },
  { types: 'box lseg path polygon', ...IN_3_7, kind: 'Geometry' },
  { types: 'circle', ...IN_3_7, kind: 'Circle' },
  { types: 'line', ...IN_3_7, kind: 'Line' },
  { types: 'vector', kind: 'DoubleVector' },
  { types: 'halfvec', kind: 'FloatVector' },
  { types: 'sparsevec', kind: 'SparseDoubleVector' },
  { types: 'int2vector oidvector', kind: 'ARRAY' },
  { types: '*', kind: RAW_TEXT },
];

/** The name that a field's schema has, or else its Connect type. */
export function schemaName({ kind = '', settings }: Context): string {
  if (kind === 'BYTES' || kind === RAW_TEXT) return settings[BINARY] === 'bytes' ? 'BYTES' : 'STRING';
  if (kind === kind.toUpperCase()) return kind;
  if (/^(?:Connect|Decimal)/.test(kind)) return `org.apache.kafka.connect.data.${kind.replace('Connect', '')}`;
  if (/Date|Time|Duration|Interval/.test(kind)) return `io.debezium.time.${kind}`;
  return `io.debezium.data.${/Point|Geo|Circle|Line/.test(kind) ? 'geometry.' : ''}${kind}`;
}

/** The sink cuts the precision to 38, and keeps the scale. */
function decimalColumn(context: Context): string {
  const { type } = context;
  const precision = Math.min((type.kind === 'base' ? type.precision : undefined) ?? 38, 38);
  return `numeric(${precision},${scaleOf(context)})`;
}

const SINK_COLUMNS: readonly TypeRow[] = [
  { types: 'int2vector', column: 'smallint[]' },
  { types: 'oidvector', column: 'bigint[]' },
  { kinds: 'BOOLEAN', column: 'boolean' },
  { kinds: 'Bits', types: 'varbit()', column: 'bit varying' },
  { kinds: 'Bits', column: 'bit({length})' },
  { kinds: 'INT16', column: 'smallint' },
  { kinds: 'INT32', column: 'integer' },
  { kinds: 'INT64', column: 'bigint' },
  { kinds: 'FLOAT32', column: 'real' },
  { kinds: 'VariableScaleDecimal', element: true, ...IN_3_7, column: 'numeric' },
  { kinds: 'FLOAT64 VariableScaleDecimal', column: 'double precision' },
  {
    kinds: 'Decimal',
    if: (context) => scaleOf(context) > 1000,
    column: REFUSED,
    finding: {
      id: 'negative-scale',
      title: 'A negative scale stops the sink',
      message: 'The connector misreads a negative scale as one of about 2,000, which Postgres refuses.',
    },
  },
  { kinds: 'Decimal', column: decimalColumn },
  { kinds: `BYTES ${RAW_TEXT}`, ...when(BINARY, 'bytes'), column: 'bytea' },
  { kinds: `STRING BYTES ${RAW_TEXT} Enum Interval IsoDate IsoTime IsoTimestamp`, column: 'text' },
  { kinds: 'Json', column: 'json' },
  { kinds: 'MAP', column: 'hstore' },
  { kinds: 'Date ConnectDate', column: 'date' },
  { kinds: 'Time ConnectTime MicroTime NanoTime', column: 'time(6)' },
  { kinds: 'Timestamp ConnectTimestamp MicroTimestamp NanoTimestamp', column: 'timestamp(6)' },
  { kinds: 'ZonedTime', column: 'timetz(6)' },
  { kinds: 'ZonedTimestamp', column: 'timestamptz(6)' },
  { kinds: 'MicroDuration', column: 'interval' },
  { kinds: 'Xml Uuid Ltree Tsvector Point Geometry Geography Circle Line', column: ({ kind }) => kind?.toLowerCase() },
  { kinds: 'DoubleVector', column: 'vector' },
  { kinds: 'FloatVector', column: 'halfvec' },
  { kinds: 'SparseDoubleVector', column: 'sparsevec' },
  { column: UNKNOWN },
];

export const TYPES: readonly TypeRow[] = [
  ...KINDS,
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
  { types: 'money[] name[] interval[] varbit[] xml[] point[] refcursor[]', column: LEFT_OUT },
  {
    kinds: RAW_TEXT,
    ...when(UNKNOWN_TYPES, 'false'),
    column: LEFT_OUT,
    finding: {
      fix: {
        text: `Set ${UNKNOWN_TYPES}=true, which sends Postgres’s text as bytes.`,
        setting: { name: UNKNOWN_TYPES, value: 'true' },
      },
    },
  },
  { types: 'bit(1)[]', column: ['BOOLEAN', 'boolean'] },
  { types: 'bit[]', column: [schemaName, ({ declared }) => formatType(underlying(declared)).replace('[]', '')] },
  { types: 'array', to: KAFKA, column: 'ARRAY', elements: () => flatJson(true) },
  { types: 'hstore[]', to: JDBC, ...when(HSTORE, 'json'), column: 'json[]', elements: () => flatJson(true) },
  { types: 'array', to: JDBC, column: '{element}[]', elements: 'flat' },
  { to: KAFKA, column: schemaName },
  ...SINK_COLUMNS,
];
