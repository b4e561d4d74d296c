import { type ArrowType, digitsOf, intervalParts, type Scalar } from '../../sources/arrow/types';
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

// A dash is the destination's text type, holding a string form. Keys are type names, else kinds.
const TABLE = `
  boolean     | boolean                     | BOOL       | boolean      | Bool    | boolean       | boolean
  Int8        | smallint                    | INT64      | number       | Int8    | byte          | tinyint
  Int16       | smallint                    | INT64      | number       | Int16   | short         | smallint
  Int32       | int                         | INT64      | number       | Int32   | integer       | integer
  Int64       | bigint                      | INT64      | number       | Int64   | long          | bigint
  Uint8       | smallint                    | INT64      | number       | UInt8   | unsigned_long | uinteger
  Uint16      | int                         | INT64      | number       | UInt16  | unsigned_long | uinteger
  Uint32      | bigint                      | INT64      | number       | UInt32  | unsigned_long | uinteger
  Uint64      | numeric(20,0)               | NUMERIC    | number       | UInt64  | unsigned_long | ubigint
  Float16     | -                           | FLOAT64    | -            | Float32 | half_float    | -
  Float32     | real                        | FLOAT64    | float        | Float32 | float         | float
  Float64     | double precision            | FLOAT64    | float        | Float64 | double        | double
  decimal     | numeric                     | BIGNUMERIC | -            | Decimal | -             | -
  binary      | bytea                       | BYTES      | binary       | String  | binary        | blob
  BinaryView  | -                           | BYTES      | -            | String  | -             | -
  FixedSizeBinary | -                       | -          | -            | FixedString | -         | -
  Date32      | date                        | DATE       | -            | Date32  | date          | timestamp
  Date64      | date                        | DATE       | -            | DateTime | date         | timestamp
  Time32      | time without time zone      | TIME       | -            | DateTime64 | date       | -
  Time64      | time without time zone      | TIME       | -            | DateTime64 | -          | -
  timestamp   | timestamp without time zone | TIMESTAMP  | timestamp_tz | DateTime64 | date       | timestamp
  duration    | -                           | INT64      | -            | -       | -             | -
  interval    | -                           | STRUCT     | -            | -       | object        | -
  uuid        | uuid                        | -          | -            | UUID    | -             | uuid
  json        | jsonb                       | JSON       | variant      | -       | -             | json
  inet        | inet                        | -          | -            | -       | -             | -
  mac         | macaddr                     | -          | -            | -       | -             | -
  struct      | -                           | STRUCT     | variant      | Tuple   | object        | json
  map         | -                           | JSON       | -            | Map     | object        | json`;

const ROWS = new Map(
  TABLE.trim()
    .split('\n')
    .map((line) => {
      const [key, ...cells] = line.trim().split(/ +\| /);
      return [key, cells];
    }),
);

/** The destination's own type for an Arrow type, without parameters. Undefined where it stores text. */
export function ownType(to: Database, { name, kind }: ArrowType): string | undefined {
  const cell = (ROWS.get(name) ?? ROWS.get(kind))?.[ORDER.indexOf(to)];
  return cell === '-' ? undefined : cell;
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
