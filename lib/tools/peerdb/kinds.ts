import { type BaseType, base, type PgType, underlying } from '../../model/types';
import type { Settings } from '../tool';

export type Target = 'postgres' | 'bigquery' | 'snowflake' | 'clickhouse' | 'elasticsearch';

/** PeerDB's internal types, each with its column in Postgres, BigQuery, Snowflake, ClickHouse and Elasticsearch. */
const COLUMNS = {
  bool: ['BOOLEAN', 'BOOL', 'BOOLEAN', 'Bool', 'boolean'],
  int16: ['SMALLINT', 'INT64', 'INTEGER', 'Int16', 'long'],
  int32: ['INTEGER', 'INT64', 'INTEGER', 'Int32', 'long'],
  int64: ['BIGINT', 'INT64', 'INTEGER', 'Int64', 'long'],
  float32: ['REAL', 'FLOAT64', 'FLOAT', 'Float32', 'float'],
  float64: ['DOUBLE PRECISION', 'FLOAT64', 'FLOAT', 'Float64', 'float'],
  numeric: ['NUMERIC', 'BIGNUMERIC', 'NUMERIC', 'Decimal', 'text'],
  qchar: ['"char"', 'STRING', 'CHAR', 'FixedString(1)', 'long'],
  string: ['TEXT', 'STRING', 'STRING', 'String', 'text'],
  enum: ['TEXT', 'STRING', 'STRING', 'LowCardinality(String)', 'text'],
  bytes: ['BYTEA', 'BYTES', 'BINARY', 'String', 'text'],
  json: ['JSON', 'JSON', 'VARIANT', 'String', 'object'],
  jsonb: ['JSONB', 'JSON', 'VARIANT', 'String', 'object'],
  uuid: ['UUID', 'STRING', 'STRING', 'UUID', 'text'],
  date: ['DATE', 'DATE', 'DATE', 'Date32', 'date'],
  timestamp: ['TIMESTAMP', 'TIMESTAMP', 'TIMESTAMP_NTZ', 'DateTime64(6)', 'date'],
  timestamptz: ['TIMESTAMPTZ', 'TIMESTAMP', 'TIMESTAMP_TZ', 'DateTime64(6)', 'date'],
  time: ['TIME', 'TIME', 'TIME', 'Time64(6)', 'long'],
  timetz: ['TIMETZ', 'TIME', 'TIME', 'Time64(6)', 'long'],
  interval: ['TEXT', 'STRING', 'VARIANT', 'String', 'text'],
  inet: ['INET', 'STRING', 'STRING', 'String', 'text'],
  cidr: ['CIDR', 'STRING', 'STRING', 'String', 'text'],
  macaddr: ['MACADDR', 'STRING', 'STRING', 'String', 'text'],
  hstore: ['HSTORE', 'JSON', 'VARIANT', 'String', 'text'],
  geometry: ['GEOMETRY', 'GEOGRAPHY', 'GEOMETRY', 'String', 'text'],
  geography: ['GEOGRAPHY', 'GEOGRAPHY', 'GEOGRAPHY', 'String', 'text'],
  point: ['POINT', 'GEOGRAPHY', 'GEOMETRY', 'String', 'text'],
} as const;

export type Kind = keyof typeof COLUMNS;

const POSITION = { postgres: 0, bigquery: 1, snowflake: 2, clickhouse: 3, elasticsearch: 4 } as const;

export function isTarget(id: string): id is Target {
  return id in POSITION;
}

/** The entry for a destination in a row that is in the order of the tables here and on the vendor's page. */
export function cellFor<T>(row: readonly T[], to: Target): T | undefined {
  return row[POSITION[to]];
}

export function columnOf(kind: Kind, to: Target): string {
  return COLUMNS[kind][POSITION[to]];
}

const KIND_OF_BASE: ReadonlyMap<string, Kind> = new Map<string, Kind>([
  ['int2', 'int16'],
  ['int4', 'int32'],
  ['int8', 'int64'],
  ['float4', 'float32'],
  ['float8', 'float64'],
  ['char', 'qchar'],
  ['bytea', 'bytes'],
  ...(
    [
      ...['bool', 'numeric', 'json', 'jsonb', 'uuid', 'date', 'timestamp', 'timestamptz', 'time', 'timetz'],
      ...['interval', 'inet', 'cidr', 'macaddr', 'hstore', 'geometry', 'geography', 'point'],
    ] as Kind[]
  ).map((kind) => [kind, kind] as const),
]);

/** The kinds that have an array kind of their own. Any other element is a string. */
const ELEMENT_KINDS: ReadonlySet<Kind> = new Set<Kind>([
  'bool',
  'int16',
  'int32',
  'int64',
  'float32',
  'float64',
  'numeric',
  'json',
  'jsonb',
  'uuid',
  'date',
  'timestamp',
  'timestamptz',
  'interval',
  'enum',
]);

function scalarKind(type: PgType): Kind {
  if (type.kind === 'enum') return 'enum';
  return (type.kind === 'base' && KIND_OF_BASE.get(type.name)) || 'string';
}

export interface Shape {
  /** Of the value, or of each element. */
  readonly kind: Kind;
  readonly array: boolean;
}

/** The extension's type that a declared one is taken for, since PeerDB goes by the bare name. Enums it tells apart. */
export function namesakeOf(source: PgType): BaseType | undefined {
  const type = underlying(source);
  if (type.kind !== 'composite' && type.kind !== 'range') return undefined;
  return /^(?:hstore|geometry|geography|vector|halfvec|sparsevec)$/.test(type.name) ? base(type.name) : undefined;
}

/** A column of a domain is typed as its base type; an array of one holds strings. */
export function shapeOf(source: PgType, settings: Settings): Shape {
  const type = namesakeOf(source) ?? underlying(source);
  if (type.kind === 'array') {
    const kind = scalarKind(type.element);
    return { kind: ELEMENT_KINDS.has(kind) ? kind : 'string', array: true };
  }
  const vector = type.kind === 'base' && /^(?:vector|halfvec|sparsevec)$/.test(type.name);
  if (vector && settings.PEERDB_FORCE_INTERNAL_VERSION !== '0') return { kind: 'float32', array: true };
  return { kind: scalarKind(type), array: false };
}
