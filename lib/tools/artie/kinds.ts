import { type PgType, underlying } from '../../model/types';
import { EXTENSION_OF } from '../../sources/postgres/builtins';
import type { Settings } from '../tool';

/** Artie's own types. Each destination has one column type for each, bar decimals. */
export type Kind =
  | 'bool'
  | 'int'
  | 'float'
  | 'decimal'
  | 'string'
  | 'bytes'
  | 'struct'
  | 'array'
  | 'date'
  | 'time'
  | 'timestamp_ntz'
  | 'timestamp_tz';

const NAMES: readonly (readonly [Kind, string])[] = [
  ['bool', 'bool'],
  ['int', 'int2 int4 int8 oid interval'],
  ['float', 'float4 float8'],
  ['decimal', 'numeric money'],
  ['string', 'text varchar bpchar xml inet cidr macaddr macaddr8 uuid bit varbit bytea'],
  ['struct', 'json jsonb hstore point geometry geography'],
  ['date', 'date'],
  ['time', 'time timetz'],
  ['timestamp_ntz', 'timestamp'],
  ['timestamp_tz', 'timestamptz'],
];

const BY_NAME = new Map(NAMES.flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind] as const)));

/** Undefined for the built-in types that Reader has no mapping for. */
export function kindOf(source: PgType, settings: Settings): Kind | undefined {
  const type = underlying(source);
  if (type.kind === 'array') return 'array';
  if (type.kind !== 'base') return type.kind === 'multirange' && type.schema === 'pg_catalog' ? undefined : 'string';
  if (type.name === 'bit' && (type.length ?? 1) === 1) return 'bool';
  if (type.name === 'bytea' && settings.writeRawBinaryValues === 'true') return 'bytes';
  if (type.name === 'timestamp' && settings.forceUTCTimezone === 'true') return 'timestamp_tz';
  return BY_NAME.get(type.name) ?? (EXTENSION_OF.has(type.name) ? 'string' : undefined);
}
