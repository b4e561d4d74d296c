import { isBigQueryDecimal } from '../../destinations/bigquery';
import { upTo } from '../../destinations/columns/numbers';
import { base, modifiersOf, type PgType } from '../../model/types';
import type { DecimalSize } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { EXTENSION_OF } from '../../sources/postgres/builtins';
import { LEFT_OUT, type TypeRow } from '../mapping';
import { contextOf } from '../mapping/parts';
import { type Cell, lookUp, type TypeTable } from '../mapping/type-table';
import type { Settings } from '../tool';
import { FILES } from './evidence';
import { typeEvidence } from './targets';

/** Artie's own types, each with a Postgres type that has it. */
export const KIND_TYPES = {
  bool: 'bool',
  int: 'int8',
  float: 'float8',
  decimal: 'numeric',
  string: 'text',
  bytes: 'bytea',
  struct: 'jsonb',
  array: 'text',
  date: 'date',
  time: 'time',
  timestamp_ntz: 'timestamp',
  timestamp_tz: 'timestamptz',
} as const;

export type Kind = keyof typeof KIND_TYPES;

export function typeOfKind(kind: Kind, size?: DecimalSize): PgType {
  return kind === 'array' ? { kind, element: base('text') } : base(KIND_TYPES[kind], size);
}

/** Reader takes any type that is not built in for text. */
const isUserDefined = ({ type }: Context): boolean =>
  type.kind === 'base' ? EXTENSION_OF.has(type.name) : 'schema' in type && type.schema !== 'pg_catalog';

export const KINDS: readonly (TypeRow & { readonly kind: Kind })[] = [
  { types: 'bool bit(1) bit()', kind: 'bool' },
  { types: 'int2 int4 int8 oid interval', kind: 'int' },
  { types: 'float4 float8', kind: 'float' },
  { types: 'numeric money', kind: 'decimal' },
  { types: 'bytea', settings: { writeRawBinaryValues: 'true' }, kind: 'bytes' },
  { types: 'json jsonb hstore point geometry geography', kind: 'struct' },
  { types: 'array', kind: 'array' },
  { types: 'date', kind: 'date' },
  { types: 'time timetz', kind: 'time' },
  { types: 'timestamp', settings: { forceUTCTimezone: 'false' }, kind: 'timestamp_ntz' },
  { types: 'timestamp timestamptz', kind: 'timestamp_tz' },
  { types: 'text varchar bpchar xml inet cidr macaddr macaddr8 uuid bit varbit bytea range', kind: 'string' },
  { if: isUserDefined, kind: 'string' },
];

/** A decimal type with the source's precision and scale, if `allows` takes them. */
function decimal(
  name: string,
  allows: (size: DecimalSize, column: string) => boolean,
): (context: Context) => string | undefined {
  return ({ type }) => {
    const { precision = 0, scale = 0 } = modifiersOf(type);
    const size = { precision: scale > precision ? scale + 1 : precision, scale };
    const column = `${name}(${size.precision}, ${scale})`;
    return allows(size, column) ? column : undefined;
  };
}

const [NUMERIC_38, DECIMAL_38] = [decimal('NUMERIC', upTo(38)), decimal('DECIMAL', upTo(38))];
const inBigQuery = (name: string): Cell => decimal(name, (_, column) => isBigQueryDecimal(column));

// biome-ignore format: the cells line up under their destinations
const DESTINATIONS = [
  'snowflake',     'bigquery',      'redshift',                    'databricks',    'clickhouse',    'postgres',
  'sqlserver',     'mysql',         'iceberg',                     'motherduck',    'parquet',
];

/** The type of a new column, as Artie spells it. */
// biome-ignore format: the cells line up under their destinations
const COLUMNS: readonly TypeRow[] = [
  { kinds: 'bool', column: [
    'boolean',       'bool',          'BOOLEAN',                     'BOOLEAN',       'Bool',          'boolean',
    'BIT',           'BOOLEAN',       'BOOLEAN',                     'boolean',       'boolean'] },
  { kinds: 'int', column: [
    'int',           'int',           'INT8',                        'BIGINT',        'Int64',         'bigint',
    'bigint',        'BIGINT',        'LONG',                        'bigint',        'int64'] },
  { kinds: 'float', column: [
    'float',         'float64',       'float',                       'DOUBLE',        'Float64',       'double precision',
    'float',         'DOUBLE',        'DOUBLE',                      'double',        'float32'] },
  // These two cannot index text without a length.
  { kinds: 'string', to: ['sqlserver'], if: ({ key }) => key, column: 'VARCHAR(900)' },
  { kinds: 'string', to: ['mysql'], if: ({ key }) => key, column: 'VARCHAR(255)' },
  { kinds: 'string', column: [
    'string',        'string',        'VARCHAR(MAX)',                'STRING',        'String',        'text',
    'VARCHAR(MAX)',  'TEXT',          'STRING',                      'text',          'string'] },
  { kinds: 'struct', column: [
    'variant',       'json',          'SUPER',                       'STRING',        'JSON',          'jsonb',
    'NVARCHAR(MAX)', 'JSON',          'STRING',                      'json',          'string'] },
  { kinds: 'array', column: [
    'array',         'array<string>', 'VARCHAR(MAX)',                'ARRAY<string>', 'Array(String)', 'text[]',
    'NVARCHAR(MAX)', 'JSON',          'STRING',                      'text[]',        'list<string>'] },
  { kinds: 'date', column: [
    'date',          'date',          'DATE',                        'DATE',          'Date',          'date',
    'DATE',          'DATE',          'DATE',                        'date',          'date32'] },
  { kinds: 'time', column: [
    'time',          'time',          'TIME',                        'STRING',        'String',        'time',
    'TIME',          'TIME(6)',       'STRING',                      'time',          'time32(ms)'] },
  { kinds: 'timestamp_ntz', column: [
    'timestamp_ntz', 'datetime',      'TIMESTAMP WITHOUT TIME ZONE', 'TIMESTAMP_NTZ', 'DateTime',      'timestamp without time zone',
    'datetime2',     'DATETIME(6)',   'TIMESTAMP_NTZ',               'timestamp',     'timestamp(ms, UTC)'] },
  { kinds: 'timestamp_tz', column: [
    'timestamp_tz',  'timestamp',     'TIMESTAMP WITH TIME ZONE',    'TIMESTAMP',     'DateTime',      'timestamp with time zone',
    'datetimeoffset', 'DATETIME(6)',  'TIMESTAMP',                   'timestamp with time zone', 'timestamp(ms, UTC)'] },
];

// biome-ignore format: the cells line up under their destinations
const DECIMAL_COLUMNS: readonly TypeRow[] = [
  { types: 'numeric(1..)', to: ['snowflake', 'redshift', 'sqlserver'], column: NUMERIC_38 },
  { types: 'numeric(1..)', to: ['databricks', 'iceberg', 'motherduck'], column: DECIMAL_38 },
  { types: 'numeric(1..)', to: ['bigquery'], column: inBigQuery('NUMERIC') },
  { types: 'numeric(1..)', to: ['bigquery'], column: inBigQuery('BIGNUMERIC') },
  { types: 'numeric(1..)', to: ['clickhouse'], column: decimal('DECIMAL', upTo(76)) },
  { types: 'numeric(1..)', to: ['postgres'], column: decimal('NUMERIC', upTo(Infinity)) },
  { types: 'numeric(1..)', to: ['mysql'], column: decimal('DECIMAL', upTo(65, 30)) },
  { types: 'numeric(1..)', to: ['parquet'], column: decimal('decimal128', upTo(38)) },
  { types: 'numeric(1..)', to: ['parquet'], column: decimal('decimal256', upTo(76)) },
  // Too wide for the rows above.
  { types: 'numeric(1..)', column: [
    'STRING',        'STRING',        'TEXT',                        'STRING',        'String',        'NUMERIC',
    'VARCHAR(MAX)',  'TEXT',          'STRING',                      'TEXT',          'string'] },
  { kinds: 'decimal', to: ['bigquery'], settings: { bigQueryNumericForVariableNumeric: 'true' }, column: 'BIGNUMERIC' },
  { kinds: 'decimal', column: [
    'STRING',        'NUMERIC',       'TEXT',                        'STRING',        'String',        'NUMERIC',
    'VARCHAR(MAX)',  'DECIMAL(65, 5)', 'STRING',                     'DECIMAL',       'string'] },
];

const RAW_BYTES = {
  title: 'Raw bytes have no column type',
  fix: { text: 'Let the bytes arrive as base64 text.', setting: { name: 'writeRawBinaryValues', value: 'false' } },
};

const BYTES_COLUMNS: readonly TypeRow[] = [
  { kinds: 'bytes', to: ['databricks'], column: 'BINARY' },
  { kinds: 'bytes', to: ['postgres'], column: 'bytea' },
  {
    kinds: 'bytes',
    to: ['clickhouse', 'motherduck', 'parquet'],
    column: REFUSED,
    finding: {
      ...RAW_BYTES,
      id: 'raw-bytes-refused',
      message: 'Artie has no type for raw bytes in this destination and stops with an error.',
    },
  },
  {
    kinds: 'bytes',
    column: UNKNOWN,
    finding: {
      ...RAW_BYTES,
      id: 'raw-bytes-untyped',
      message: 'Artie gives the column the type “bytes”, and we don’t know whether the destination accepts that.',
    },
  },
];

const UNMAPPED: readonly TypeRow[] = [
  { types: 'tsvector', column: LEFT_OUT, finding: { id: 'column-skipped' } },
  {
    column: REFUSED,
    finding: {
      title: 'The type stops the table',
      unconfirmed: 'That is the open-source Reader, which takes snapshots. The hosted service may know more types.',
    },
  },
];

const citing = (at: TypeRow['at'], rows: readonly TypeRow[]): TypeRow[] => rows.map((row) => ({ ...row, at }));

export const TYPES: TypeTable = {
  destinations: DESTINATIONS,
  types: [
    ...citing(FILES.sourceTypes, KINDS),
    ...citing(typeEvidence, [...COLUMNS, ...BYTES_COLUMNS]),
    ...citing(({ to }) => (to === 'parquet' ? FILES.parquet : FILES.decimals), DECIMAL_COLUMNS),
    ...citing(FILES.sourceTypes, UNMAPPED),
  ],
};

/** The column that Artie creates for the type. Its `column` is empty where it creates none. */
export function newColumn(type: PgType, to: string, settings: Settings, key = false): Context {
  const context = contextOf(to, type, { settings, key });
  const { kindRow, cell } = lookUp(TYPES, context) ?? {};
  return { ...context, kind: kindRow?.kind, column: typeof cell === 'string' ? cell : '' };
}
