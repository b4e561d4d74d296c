import { nullable } from '../../destinations/clickhouse';
import { modifiersOf } from '../../model/types';
import { flatJson, type Join } from '../../rules/arrays';
import type { DecimalSize } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { DATES, FLOATS, INTEGERS, JSONS, matchesType } from '../../rules/type-pattern';
import type { TypeRow } from '../mapping';
import { FILES } from './evidence';

/** In the order of a row's cells, here and in PeerDB's docs. */
export const DESTINATIONS = ['postgres', 'bigquery', 'snowflake', 'clickhouse', 'elasticsearch'];

export const POSTGRES = ['postgres'];
export const BIGQUERY = ['bigquery'];
export const SNOWFLAKE = ['snowflake'];
export const CLICKHOUSE = ['clickhouse'];
export const ELASTICSEARCH = ['elasticsearch'];
export const WAREHOUSES = [...BIGQUERY, ...SNOWFLAKE];
export const NOT_CLICKHOUSE = [...POSTGRES, ...WAREHOUSES, ...ELASTICSEARCH];

/** The column types in which PeerDB stores text. */
export const TEXT = /^(?:text|string|lowcardinality\(string\))$/i;

/** The overrides to which PeerDB converts a numeric. With `Nullable` around them it does not. */
export const CONVERTED_OVERRIDES = ['String', 'Int256', 'UInt256'];

/** A destination's decimal type for the declared size. Nothing checks that the scale is within the precision. */
function decimal(template: string, usual: DecimalSize, maxScale: number): (context: Context) => string {
  return ({ type }) => {
    const { precision, scale = 0 } = modifiersOf(type);
    // PeerDB reads the 11 bits of a negative scale as a positive number.
    const unsigned = scale < 0 ? 2048 + scale : scale;
    const size = precision && unsigned <= maxScale ? { precision, scale: unsigned } : usual;
    return template.replace('P,', `${Math.min(size.precision, usual.precision)},`).replace('S)', `${size.scale})`);
  };
}

export const POSTGRES_NUMERIC = decimal('numeric(P,S)', { precision: 1000, scale: 0 }, Infinity);

const NUMERIC = [
  POSTGRES_NUMERIC,
  decimal('BIGNUMERIC(P,S)', { precision: 38, scale: 20 }, 20),
  decimal('NUMERIC(P,S)', { precision: 38, scale: 20 }, 37),
  decimal('Decimal(P, S)', { precision: 76, scale: 38 }, 76),
  'text',
];

function joinElements({ to, phase, kind = '', column }: Context): Join {
  if (kind.startsWith('json')) return flatJson(true);
  const quoted = kind === 'numeric' && (TEXT.test(column) || (to === 'snowflake' && phase === 'cdc'));
  const flat = flatJson(/^(?:bool|int\d|float|numeric)/.test(kind) && !quoted);
  if (to !== 'clickhouse') return flat;
  // The only NULLs left are values that CDC cannot carry, such as NaN. ClickHouse gives them the type's default, and the
  // whole array its own if it can read no element.
  const fill = (item: string | null): string => item ?? (kind === 'date' ? '1970-01-01' : '0');
  return (elements, source) => flat(elements.some((item) => item !== null) ? elements.map(fill) : [], source);
}

const STRING = ['TEXT', 'STRING', 'STRING', 'String', 'text'];
// Any field in Elasticsearch takes a list.
const ARRAY = ['{element}[]', 'ARRAY<{element}>', 'VARIANT', 'Array({element})', '{element}'];
const TYPED_ELEMENTS = `bool ${INTEGERS} ${FLOATS} numeric ${JSONS} uuid ${DATES} interval enum`;

/** The built-in types that PeerDB converts. Each is a kind of its own. */
const CONVERTED = {
  bool: ['BOOLEAN', 'BOOL', 'BOOLEAN', 'Bool', 'boolean'],
  int2: ['SMALLINT', 'INT64', 'INTEGER', 'Int16', 'long'],
  int4: ['INTEGER', 'INT64', 'INTEGER', 'Int32', 'long'],
  int8: ['BIGINT', 'INT64', 'INTEGER', 'Int64', 'long'],
  float4: ['REAL', 'FLOAT64', 'FLOAT', 'Float32', 'float'],
  float8: ['DOUBLE PRECISION', 'FLOAT64', 'FLOAT', 'Float64', 'float'],
  char: ['"char"', 'STRING', 'CHAR', 'FixedString(1)', 'long'],
  enum: ['TEXT', 'STRING', 'STRING', 'LowCardinality(String)', 'text'],
  bytea: ['BYTEA', 'BYTES', 'BINARY', 'String', 'text'],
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
  point: ['POINT', 'GEOGRAPHY', 'GEOMETRY', 'String', 'text'],
};

/** PeerDB knows an extension's type by its bare name, which a user's type can have too. */
function named(...names: string[]): (context: Context) => boolean {
  return ({ type }) => type.kind !== 'array' && names.includes(type.name);
}

const isVector = named('vector', 'halfvec', 'sparsevec');

const INTO_CLICKHOUSE: readonly TypeRow[] = [
  { types: 'date', element: true, column: 'Date' },
  {
    types: 'numeric',
    element: false,
    settings: { destination_type: CONVERTED_OVERRIDES },
    column: ({ settings }: Context) => settings.destination_type,
  },
  { types: 'numeric()', settings: { PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING: 'true' }, column: 'String' },
  { types: 'numeric(77..)', column: 'String', at: FILES.numeric },
  { types: 'time timetz', settings: { enable_time_time64_type: '0' }, column: 'DateTime64(6)' },
  { types: JSONS, element: false, settings: { PEERDB_CLICKHOUSE_ENABLE_JSON: 'true' }, column: 'JSON' },
];

export const TYPES: readonly TypeRow[] = [
  { types: 'domain[]', column: ARRAY, elements: joinElements },
  { types: 'json[] jsonb[]', to: ['bigquery', 'clickhouse'], column: '{element}', elements: joinElements },
  { types: 'array', column: ARRAY, elements: joinElements },
  { element: true, types: 'domain', kind: 'string', column: STRING },
  { element: true, if: ({ type }) => !matchesType(TYPED_ELEMENTS, type), kind: 'string', column: STRING },
  { element: true, types: 'interval', column: STRING },
  { element: true, types: JSONS, to: BIGQUERY, column: 'STRING' },
  { element: true, types: 'numeric', to: POSTGRES, column: 'NUMERIC' },
  ...INTO_CLICKHOUSE.map((row) => ({ ...row, to: CLICKHOUSE })),
  { types: 'numeric()', to: POSTGRES, column: 'NUMERIC' },
  { types: 'numeric', kind: 'numeric', column: NUMERIC, at: FILES.numeric },
  ...Object.entries(CONVERTED).map(([kind, column]) => ({ types: kind, kind, column })),
  { if: named('hstore'), kind: 'hstore', column: ['HSTORE', 'JSON', 'VARIANT', 'String', 'text'] },
  { if: named('geometry'), kind: 'shape', column: ['GEOMETRY', 'GEOGRAPHY', 'GEOMETRY', 'String', 'text'] },
  { if: named('geography'), kind: 'shape', column: ['GEOGRAPHY', 'GEOGRAPHY', 'GEOGRAPHY', 'String', 'text'] },
  {
    if: (context) => isVector(context) && context.settings.PEERDB_FORCE_INTERNAL_VERSION !== '0',
    kind: 'vector',
    column: ['REAL[]', 'ARRAY<FLOAT64>', 'VARIANT', 'Array(Float32)', 'float'],
  },
  { types: '*', kind: 'string', column: STRING },
];

/** PeerDB treats the column as an array, whatever its type in the destination. */
export const isList = ({ type, kind }: Context): boolean => type.kind === 'array' || kind === 'vector';

/** PeerDB makes a ClickHouse column Nullable if the settings and the source say so. */
export function addsNullable({ to, notNull, settings }: Context): boolean {
  const wanted = settings.PEERDB_NULLABLE === 'true' || settings.nullable_enabled === 'true';
  return to === 'clickhouse' && wanted && !notNull;
}

/** The type in the table's DDL. PeerDB puts Nullable around an override too, whatever the override says. */
export function finalColumn(context: Context): string {
  const override = context.to === 'clickhouse' && context.settings.destination_type;
  // An array is never Nullable, even where it is stored as a String.
  if (isList(context) || !addsNullable(context)) return override || context.column;
  return override ? `Nullable(${override})` : nullable(context.column);
}

/** Whether a NOT NULL column of this type is one in the destination too. A BigQuery array is REPEATED instead. */
export function declaresNotNull(type: string | null, { to, settings }: Pick<Context, 'to' | 'settings'>): boolean {
  const carried = to !== 'clickhouse' && to !== 'elasticsearch' && settings.PEERDB_NULLABLE === 'true';
  return carried && !(to === 'bigquery' && type?.startsWith('ARRAY'));
}
