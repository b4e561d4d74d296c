import { base } from '../../model/types';
import type { Context } from '../../rules/context';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { twinOf } from '../../sources/arrow/twin';
import { type ArrowType, isNested } from '../../sources/arrow/types';
import type { TypeRow } from '../mapping';
import { contextOf } from '../mapping/parts';
import { type Found, lookUp } from '../mapping/type-table';
import type { Target } from './evidence';

const DESTINATIONS = ['postgres', 'bigquery', 'snowflake', 'clickhouse', 'elasticsearch', 'duckdb'];

export const TEXT_TYPES: Readonly<Record<Target, string>> = {
  postgres: 'text',
  bigquery: 'STRING',
  snowflake: 'text',
  clickhouse: 'String',
  elasticsearch: 'text',
  duckdb: 'varchar',
  string: 'string',
};

/** For a cell: the destination's text type, which holds a string form of the value. So does a type without a row. */
const TEXT = 'the text type';

const LISTS = 'List FixedSizeList LargeList ListView LargeListView';

const refused = (message: string): TypeRow => ({ column: REFUSED, finding: { message } });
const unsettled = (why: string): TypeRow => ({
  column: UNKNOWN,
  finding: { message: `${why} in BigQuery, and what the plugin does then is not known.` },
});

const hasOddScale = ({ type }: Context): boolean =>
  type.kind === 'base' && ((type.scale ?? 0) < 0 || (type.scale ?? 0) > (type.precision ?? 0));

const NO_COLUMN: readonly TypeRow[] = [
  {
    to: ['clickhouse'],
    types: 'numeric',
    if: hasOddScale,
    ...refused('The ClickHouse plugin refuses a decimal whose scale is negative or above its precision.'),
  },
  {
    to: ['clickhouse'],
    kinds: 'OffsetTimestamp',
    ...refused('The zone becomes part of the column’s type, and ClickHouse takes a named zone there but no offset.'),
  },
  {
    to: ['clickhouse'],
    types: 'bytea(257..)',
    ...refused('ClickHouse refuses a FixedString of over 256 bytes unless allow_suspicious_fixed_string_types is on.'),
  },
  {
    to: ['bigquery'],
    kinds: 'FixedSizeBinary SparseUnion DenseUnion Dictionary RunEndEncoded Null',
    ...refused('The BigQuery plugin has no type for {name}, and crashes on it.'),
  },
  { to: ['bigquery'], kinds: 'EmptyStruct', ...unsettled('A struct needs a field') },
  { to: ['bigquery'], kinds: LISTS, element: true, ...unsettled('An array cannot hold an array') },
];

/** `kinds` are Arrow's names, and `types` are their twins. `{parts}` stands for the types inside a nested one. */
// biome-ignore format: the cells line up under their destinations
const TYPES: readonly TypeRow[] = [
  ...NO_COLUMN,
  { kinds: 'UtcTimestamp', types: 'timestamptz(9)', to: ['elasticsearch'], column: 'date_nanos' },
  { kinds: 'UtcTimestamp', to: ['elasticsearch'], column: 'date' },
  // The plugin has the type array for these, but makes a variant of it before it creates the table.
  { kinds: 'List FixedSizeList', to: ['snowflake'], column: 'variant' },
  { kinds: LISTS, to: ['duckdb'], if: ({ key }) => key, column: TEXT },
  { kinds: 'Boolean',               column: ['boolean',                      'BOOL',            'boolean',      'Bool',                          'boolean',       'boolean'] },
  { kinds: 'Int8',                  column: ['smallint',                     'INT64',           'number',       'Int8',                          'byte',          'tinyint'] },
  { kinds: 'Int16',                 column: ['smallint',                     'INT64',           'number',       'Int16',                         'short',         'smallint'] },
  { kinds: 'Int32',                 column: ['int',                          'INT64',           'number',       'Int32',                         'integer',       'integer'] },
  { kinds: 'Int64',                 column: ['bigint',                       'INT64',           'number',       'Int64',                         'long',          'bigint'] },
  { kinds: 'Uint8',                 column: ['smallint',                     'INT64',           'number',       'UInt8',                         'unsigned_long', 'uinteger'] },
  { kinds: 'Uint16',                column: ['int',                          'INT64',           'number',       'UInt16',                        'unsigned_long', 'uinteger'] },
  { kinds: 'Uint32',                column: ['bigint',                       'INT64',           'number',       'UInt32',                        'unsigned_long', 'uinteger'] },
  { kinds: 'Uint64',                column: ['numeric(20,0)',                'NUMERIC',         'number',       'UInt64',                        'unsigned_long', 'ubigint'] },
  { kinds: 'Float16',               column: [TEXT,                           'FLOAT64',         TEXT,           'Float32',                       'half_float',    TEXT] },
  { kinds: 'Float32',               column: ['real',                         'FLOAT64',         'float',        'Float32',                       'float',         'float'] },
  { kinds: 'Float64',               column: ['double precision',             'FLOAT64',         'float',        'Float64',                       'double',        'double'] },
  { types: 'numeric',               column: ['numeric({precision},{scale})', 'BIGNUMERIC',      TEXT,           'Decimal({precision}, {scale})', TEXT,            TEXT] },
  { kinds: 'Binary LargeBinary',    column: ['bytea',                        'BYTES',           'binary',       'String',                        'binary',        'blob'] },
  { kinds: 'BinaryView',            column: [TEXT,                           'BYTES',           TEXT,           'String',                        TEXT,            TEXT] },
  { kinds: 'FixedSizeBinary',       column: [TEXT,                           TEXT,              TEXT,           'FixedString({length})',         TEXT,            TEXT] },
  { kinds: 'Date32',                column: ['date',                         'DATE',            TEXT,           'Date32',                        'date',          'timestamp'] },
  { kinds: 'Date64',                column: ['date',                         'DATE',            TEXT,           'DateTime',                      'date',          'timestamp'] },
  { kinds: 'Time32',                column: ['time without time zone',       'TIME',            TEXT,           'DateTime64({precision})',       'date',          TEXT] },
  { kinds: 'Time64',                column: ['time without time zone',       'TIME',            TEXT,           'DateTime64({precision})',       TEXT,            TEXT] },
  { types: 'timestamp timestamptz', column: ['timestamp without time zone',  'TIMESTAMP',       'timestamp_tz', 'DateTime64({precision}{zone})', TEXT,            'timestamp'] },
  { kinds: 'Duration',              column: [TEXT,                           'INT64',           TEXT,           TEXT,                            TEXT,            TEXT] },
  { kinds: 'Interval',              column: [TEXT,                           'STRUCT<{parts}>', TEXT,           TEXT,                            'object',        TEXT] },
  { kinds: 'UUID',                  column: ['uuid',                         TEXT,              TEXT,           'UUID',                          TEXT,            'uuid'] },
  { kinds: 'JSON',                  column: ['jsonb',                        'JSON',            'variant',      TEXT,                            TEXT,            'json'] },
  { kinds: 'Inet',                  column: ['inet',                         TEXT,              TEXT,           TEXT,                            TEXT,            TEXT] },
  { kinds: 'MAC',                   column: ['macaddr',                      TEXT,              TEXT,           TEXT,                            TEXT,            TEXT] },
  { kinds: LISTS,                   column: ['{parts}[]',                    'ARRAY<{parts}>',  TEXT,           'Array({parts})',                '{parts}',       '{parts}[]'] },
  { kinds: 'Struct EmptyStruct',    column: [TEXT,                           'STRUCT<{parts}>', 'variant',      'Tuple({parts})',                'object',        'json'] },
  { kinds: 'Map',                   column: [TEXT,                           'JSON',            TEXT,           'Map({parts})',                  'object',        'json'] },
];

/** Arrow's name for the type, or one of ours for a case that the plugins treat apart. */
function kindOf(type: ArrowType): string {
  if (type.kind === 'interval') return 'Interval';
  if (type.kind === 'struct' && !type.parts.length) return 'EmptyStruct';
  if (type.kind !== 'timestamp' || !type.zone) return type.name;
  return type.zone === 'UTC' ? 'UtcTimestamp' : /^[+-]/.test(type.zone) ? 'OffsetTimestamp' : type.name;
}

/** What the conditions of rows and quirks see of an Arrow type. */
export function arrowContext(to: Target, type: ArrowType, more?: Partial<Context>): Context {
  const twin = isNested(type) || type.kind === 'encoded' ? base('record') : twinOf(type);
  return contextOf(to, type.kind === 'binary' ? { ...twin, length: type.size } : twin, { kind: kindOf(type), ...more });
}

/** Undefined where the destination stores text. */
export function findColumnType(to: Target, type: ArrowType, where: Partial<Context>): Found | undefined {
  const table = { destinations: DESTINATIONS, types: [{ kind: kindOf(type) }, ...TYPES] };
  const found = lookUp(table, arrowContext(to, type, where));
  return found?.cell === TEXT ? undefined : found;
}
