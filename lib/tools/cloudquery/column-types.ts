import { base } from '../../model/types';
import { type ArrowType, digitsOf, intervalParts, type Scalar } from '../../sources/arrow/types';
import type { TypeRow } from '../mapping';
import { contextOf } from '../mapping/parts';
import { lookUp } from '../mapping/type-table';
import type { Database } from './evidence';

const ORDER: readonly Database[] = ['postgres', 'bigquery', 'snowflake', 'clickhouse', 'elasticsearch', 'duckdb'];

export const TEXT_TYPES = {
  postgres: 'text',
  bigquery: 'STRING',
  snowflake: 'text',
  clickhouse: 'String',
  elasticsearch: 'text',
  duckdb: 'varchar',
  string: 'string',
} as const;

/** For a cell: the destination's text type, which holds a string form of the value. */
const TEXT = undefined;

/** The kinds are the names of Arrow's types, or of their families. */
// biome-ignore format: the cells line up under their destinations
const ROWS: readonly TypeRow[] = [
  { kinds: 'boolean',         column: ['boolean',                     'BOOL',       'boolean',      'Bool',        'boolean',       'boolean'] },
  { kinds: 'Int8',            column: ['smallint',                    'INT64',      'number',       'Int8',        'byte',          'tinyint'] },
  { kinds: 'Int16',           column: ['smallint',                    'INT64',      'number',       'Int16',       'short',         'smallint'] },
  { kinds: 'Int32',           column: ['int',                         'INT64',      'number',       'Int32',       'integer',       'integer'] },
  { kinds: 'Int64',           column: ['bigint',                      'INT64',      'number',       'Int64',       'long',          'bigint'] },
  { kinds: 'Uint8',           column: ['smallint',                    'INT64',      'number',       'UInt8',       'unsigned_long', 'uinteger'] },
  { kinds: 'Uint16',          column: ['int',                         'INT64',      'number',       'UInt16',      'unsigned_long', 'uinteger'] },
  { kinds: 'Uint32',          column: ['bigint',                      'INT64',      'number',       'UInt32',      'unsigned_long', 'uinteger'] },
  { kinds: 'Uint64',          column: ['numeric(20,0)',               'NUMERIC',    'number',       'UInt64',      'unsigned_long', 'ubigint'] },
  { kinds: 'Float16',         column: [TEXT,                          'FLOAT64',    TEXT,           'Float32',     'half_float',    TEXT] },
  { kinds: 'Float32',         column: ['real',                        'FLOAT64',    'float',        'Float32',     'float',         'float'] },
  { kinds: 'Float64',         column: ['double precision',            'FLOAT64',    'float',        'Float64',     'double',        'double'] },
  { kinds: 'decimal',         column: ['numeric',                     'BIGNUMERIC', TEXT,           'Decimal',     TEXT,            TEXT] },
  { kinds: 'binary',          column: ['bytea',                       'BYTES',      'binary',       'String',      'binary',        'blob'] },
  { kinds: 'BinaryView',      column: [TEXT,                          'BYTES',      TEXT,           'String',      TEXT,            TEXT] },
  { kinds: 'FixedSizeBinary', column: [TEXT,                          TEXT,         TEXT,           'FixedString', TEXT,            TEXT] },
  { kinds: 'Date32',          column: ['date',                        'DATE',       TEXT,           'Date32',      'date',          'timestamp'] },
  { kinds: 'Date64',          column: ['date',                        'DATE',       TEXT,           'DateTime',    'date',          'timestamp'] },
  { kinds: 'Time32',          column: ['time without time zone',      'TIME',       TEXT,           'DateTime64',  'date',          TEXT] },
  { kinds: 'Time64',          column: ['time without time zone',      'TIME',       TEXT,           'DateTime64',  TEXT,            TEXT] },
  { kinds: 'timestamp',       column: ['timestamp without time zone', 'TIMESTAMP',  'timestamp_tz', 'DateTime64',  'date',          'timestamp'] },
  { kinds: 'duration',        column: [TEXT,                          'INT64',      TEXT,           TEXT,          TEXT,            TEXT] },
  { kinds: 'interval',        column: [TEXT,                          'STRUCT',     TEXT,           TEXT,          'object',        TEXT] },
  { kinds: 'uuid',            column: ['uuid',                        TEXT,         TEXT,           'UUID',        TEXT,            'uuid'] },
  { kinds: 'json',            column: ['jsonb',                       'JSON',       'variant',      TEXT,          TEXT,            'json'] },
  { kinds: 'inet',            column: ['inet',                        TEXT,         TEXT,           TEXT,          TEXT,            TEXT] },
  { kinds: 'mac',             column: ['macaddr',                     TEXT,         TEXT,           TEXT,          TEXT,            TEXT] },
  { kinds: 'struct',          column: [TEXT,                          'STRUCT',     'variant',      'Tuple',       'object',        'json'] },
  { kinds: 'map',             column: [TEXT,                          'JSON',       TEXT,           'Map',         'object',        'json'] },
];

/** The destination's own type for an Arrow type, without parameters. Undefined where it stores text. */
export function ownType(to: Database, { name, kind }: ArrowType): string | undefined {
  const types = [{ kind: ROWS.some(({ kinds }) => kinds === name) ? name : kind }, ...ROWS];
  const cell = lookUp({ destinations: ORDER, types }, contextOf(to, base('record')))?.cell;
  return typeof cell === 'string' ? cell : undefined;
}

/** The same for a scalar, with its parameters. */
export function scalarType(to: Database, type: Scalar): string | undefined {
  const own = ownType(to, type);
  if (type.kind === 'decimal' && own === 'numeric') return `numeric(${type.precision},${type.scale})`;
  if (type.kind === 'decimal' && own === 'Decimal') return `Decimal(${type.precision}, ${type.scale})`;
  if (type.kind === 'binary' && own === 'FixedString') return `FixedString(${type.size})`;
  if (own === 'STRUCT')
    return `STRUCT<${intervalParts(type)
      .map(([name]) => `${name} INT64`)
      .join(', ')}>`;
  if (!('unit' in type)) return own;
  const { kind, unit, zone } = type;
  if (own === 'DateTime64') return `DateTime64(${digitsOf(unit)}${zone && zone !== 'UTC' ? `, '${zone}'` : ''})`;
  if (to !== 'elasticsearch' || kind !== 'timestamp') return own;
  return zone !== 'UTC' ? undefined : unit === 'ns' ? 'date_nanos' : own;
}
