import { baseName, type PgType, underlying } from '../../model/types';
import { innerType } from '../clickhouse';

export type ScalarKind =
  | 'boolean'
  | 'integer'
  | 'decimal'
  | 'float4'
  | 'float8'
  | 'date'
  | 'timestamp'
  | 'timestamptz'
  | 'time'
  | 'timetz'
  | 'interval'
  | 'bytes'
  | 'json'
  | 'uuid'
  | 'shape'
  | 'text'
  | 'other';

/** What a column holds, whatever its database calls the type. It decides which spellings are the same value. */
export interface ColumnKind {
  /** Of an array, the kind of its elements. */
  readonly scalar: ScalarKind;
  readonly array: boolean;
}

type KindTable = readonly (readonly [type: RegExp, kind: ScalarKind])[];

/** The names on which SQL databases agree. The first match counts. */
const COMMON: KindTable = [
  [/^bool(?:ean)?$/, 'boolean'],
  [/^u?(?:tiny|small|medium|big|huge)?int(?:eger|\d+)?(?:\(\d+\))?(?: unsigned)?$/, 'integer'],
  [/^(?:(?:big)?numeric|decimal\d*|number|bignum)\b/, 'decimal'],
  [/^(?:real|float4|float32)$/, 'float4'],
  [/^(?:double(?: precision)?|float|float8|float64)$/, 'float8'],
  [/^date(?:32)?$/, 'date'],
  [/^(?:timestamp(?:\(\d\))? with time zone|timestamp_?l?tz|datetimeoffset)/, 'timestamptz'],
  [/^(?:timestamp|(?:small)?datetime)/, 'timestamp'],
  [/^(?:time(?:\(\d\))? with time zone|timetz)/, 'timetz'],
  [/^time(?:64|_ns)?\b/, 'time'],
  [/^interval/, 'interval'],
  [/^(?:bytea|bytes|(?:tiny|medium|long)?blob|(?:var)?binary|varbyte)\b/, 'bytes'],
  [/^(?:jsonb?|variant|object|super|struct|map|tuple)\b|^array$/, 'json'],
  [/^(?:uuid|uniqueidentifier)$/, 'uuid'],
  [/^(?:\w+\.)?(?:geometry|geography)\b/, 'shape'],
  [/^(?:(?:tiny|medium|long|n)?text|n?(?:var)?char|character|bpchar|(?:fixed)?string|name|"char")(?!\w)/, 'text'],
];

const FLOAT_IS_SINGLE = [/^float$/, 'float4'] as const;
const TIMESTAMP_IS_INSTANT = [/^timestamp$/, 'timestamptz'] as const;
const DUCKDB: KindTable = [FLOAT_IS_SINGLE];

/** The names that mean something else in one destination. */
const OWN: Readonly<Record<string, KindTable>> = {
  duckdb: DUCKDB,
  motherduck: DUCKDB,
  mysql: [FLOAT_IS_SINGLE, [/^tinyint\(1\)$/, 'boolean']],
  bigquery: [TIMESTAMP_IS_INSTANT],
  databricks: [FLOAT_IS_SINGLE, TIMESTAMP_IS_INSTANT],
  iceberg: [FLOAT_IS_SINGLE],
  sqlserver: [[/^bit$/, 'boolean']],
  // Every value in Kafka is the JSON text that the converter prints.
  kafka: [[/^/, 'json']],
  // So is a field that was sent without a mapping.
  elasticsearch: [[/^unmapped$/, 'json']],
  parquet: [[/^timestamp.*utc|^int96/, 'timestamptz'], [/byte_array$/, 'bytes'], FLOAT_IS_SINGLE],
};

/** The element type of an array type in any destination's spelling. Only one level is taken off. */
export function elementOf(columnType: string): string | undefined {
  return /^(?:array|list)[(<](.*)[)>]$|^(.*)\[\d*\]$/is.exec(columnType)?.slice(1).join('');
}

/** The kind of a column of the destination `to`. The source's type settles whether a ClickHouse time has a zone. */
export function kindOf(to: string, columnType: string, source?: PgType): ColumnKind {
  const type = innerType(columnType.trim());
  // A Postgres destination can have the source's own domain, whose name does not say what it holds.
  if (source?.kind === 'domain' && type.split('.').at(-1) === source.name) return kindOfSource(source);
  const element = elementOf(type);
  if (element !== undefined) return { scalar: kindOf(to, element, source).scalar, array: true };
  const name = type.toLowerCase();
  const scalar = [...(OWN[to] ?? []), ...COMMON].find(([pattern]) => pattern.test(name))?.[1] ?? 'other';
  const zoned =
    to === 'clickhouse' && scalar === 'timestamp' && source && kindOfSource(source).scalar === 'timestamptz';
  return { scalar: zoned ? 'timestamptz' : scalar, array: false };
}

/** The kind of a column in the source database. */
export function kindOfSource(source: PgType): ColumnKind {
  const type = underlying(source);
  if (type.kind === 'array') return { scalar: kindOfSource(type.element).scalar, array: true };
  return kindOf('postgres', baseName(type) ?? '');
}
