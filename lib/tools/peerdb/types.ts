import { type PgType, underlying } from '../../model/types';
import { flatJson, type Join } from '../../rules/arrays';
import type { DecimalSize } from '../../rules/conditions';
import { applies, type Context } from '../../rules/context';
import { DATES, FLOATS, INTEGERS, JSONS, matchesType, VECTORS } from '../../rules/type-pattern';
import type { TypeRow } from '../mapping';
import { contextOf } from '../mapping/parts';
import type { Settings } from '../tool';
import { FILES } from './evidence';

/** In the order of a row's cells, here and in PeerDB's docs. */
export const DESTINATIONS = ['postgres', 'bigquery', 'snowflake', 'clickhouse', 'elasticsearch'];

export const POSTGRES = ['postgres'];
export const BIGQUERY = ['bigquery'];
export const SNOWFLAKE = ['snowflake'];
export const CLICKHOUSE = ['clickhouse'];
export const ELASTICSEARCH = ['elasticsearch'];
export const WAREHOUSES = [...BIGQUERY, ...SNOWFLAKE];

/** The column types in which PeerDB stores text. */
export const TEXT = /^(?:text|string|lowcardinality\(string\))$/i;

/** The overrides to which PeerDB converts a numeric. With `Nullable` around them it does not. */
export const CONVERTED_OVERRIDES = ['String', 'Int256', 'UInt256'];

/** PeerDB reads the 11 bits of a negative scale as a positive number. */
export function declaredSize({ type }: Pick<Context, 'type'>): DecimalSize | undefined {
  if (type.kind !== 'base' || type.precision === undefined) return undefined;
  const { precision, scale = 0 } = type;
  return { precision, scale: scale < 0 ? 2048 + scale : scale };
}

/** A warehouse's decimal type. Nothing checks that the scale is within the precision. */
function decimal(template: string, usual: DecimalSize, maxScale: number): (context: Context) => string {
  return (context) => {
    const declared = declaredSize(context);
    const { precision, scale } = declared && declared.scale <= maxScale ? declared : usual;
    return template.replace('P,', `${Math.min(precision, usual.precision)},`).replace('S)', `${scale})`);
  };
}

const NUMERIC = [
  decimal('numeric(P,S)', { precision: 1000, scale: 0 }, Infinity),
  decimal('BIGNUMERIC(P,S)', { precision: 38, scale: 20 }, 20),
  decimal('NUMERIC(P,S)', { precision: 38, scale: 20 }, 37),
  decimal('Decimal(P, S)', { precision: 76, scale: 38 }, 76),
  'text',
];

const isPresent = (item: string | null): boolean => item !== null;

function joinElements({ to, phase, kind = '', column }: Context): Join {
  if (kind.startsWith('json')) return flatJson(true);
  const quoted = kind === 'numeric' && (TEXT.test(column) || (to === 'snowflake' && phase === 'cdc'));
  const flat = flatJson(/^(?:bool|int\d|float|numeric)/.test(kind) && !quoted);
  if (to !== 'clickhouse') return flat;
  // The only NULLs left are values that CDC cannot carry, such as NaN. ClickHouse gives them the type's default, and the
  // whole array its own if it can read no element.
  const fill = (item: string | null): string => item ?? (kind === 'date' ? '1970-01-01' : '0');
  return (elements, source) => flat(elements.some(isPresent) ? elements.map(fill) : [], source);
}

const STRING = ['TEXT', 'STRING', 'STRING', 'String', 'text'];
// Any field in Elasticsearch takes a list.
const ARRAY = ['{element}[]', 'ARRAY<{element}>', 'VARIANT', 'Array({element})', '{element}'];
const TYPED_ELEMENTS = `bool ${INTEGERS} ${FLOATS} numeric ${JSONS} uuid ${DATES} interval enum`;

const ARRAYS: readonly TypeRow[] = [
  { types: 'domain[]', column: ARRAY, elements: joinElements },
  { types: 'json[] jsonb[]', to: ['bigquery', 'clickhouse'], column: '{element}', elements: joinElements },
  { types: 'array', column: ARRAY, elements: joinElements },
  { element: true, types: 'domain', kind: 'string', column: STRING },
  { element: true, if: ({ type }) => !matchesType(TYPED_ELEMENTS, type), kind: 'string', column: STRING },
  { element: true, types: 'interval', column: STRING },
  { element: true, types: JSONS, to: BIGQUERY, column: 'STRING' },
  { element: true, types: 'numeric', to: POSTGRES, column: 'NUMERIC' },
  { element: true, types: 'date', to: CLICKHOUSE, column: 'Date' },
  {
    types: VECTORS,
    if: ({ settings }) => settings.PEERDB_FORCE_INTERNAL_VERSION !== '0',
    kind: 'vector',
    column: ['REAL[]', 'ARRAY<FLOAT64>', 'VARIANT', 'Array(Float32)', 'float'],
  },
];

const BY_SETTING: readonly TypeRow[] = [
  {
    types: 'numeric',
    element: false,
    settings: { destination_type: CONVERTED_OVERRIDES },
    column: ({ settings }: Context) => settings.destination_type,
  },
  { types: 'numeric()', settings: { PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING: 'true' }, column: 'String' },
  { types: 'time timetz', settings: { enable_time_time64_type: '0' }, column: 'DateTime64(6)' },
  { types: JSONS, element: false, settings: { PEERDB_CLICKHOUSE_ENABLE_JSON: 'true' }, column: 'JSON' },
];

/** The kinds are PeerDB's own internal types, but for `vector`, which it treats as an array of float32. */
export const TYPES: readonly TypeRow[] = [
  ...ARRAYS,
  ...BY_SETTING.map((row) => ({ ...row, to: CLICKHOUSE })),
  { types: 'numeric(77..)', to: CLICKHOUSE, column: 'String', at: FILES.numeric },
  { types: 'numeric()', to: POSTGRES, column: 'NUMERIC' },
  { types: 'numeric', kind: 'numeric', column: NUMERIC, at: FILES.numeric },
  { types: 'bool', kind: 'bool', column: ['BOOLEAN', 'BOOL', 'BOOLEAN', 'Bool', 'boolean'] },
  { types: 'int2', kind: 'int16', column: ['SMALLINT', 'INT64', 'INTEGER', 'Int16', 'long'] },
  { types: 'int4', kind: 'int32', column: ['INTEGER', 'INT64', 'INTEGER', 'Int32', 'long'] },
  { types: 'int8', kind: 'int64', column: ['BIGINT', 'INT64', 'INTEGER', 'Int64', 'long'] },
  { types: 'float4', kind: 'float32', column: ['REAL', 'FLOAT64', 'FLOAT', 'Float32', 'float'] },
  { types: 'float8', kind: 'float64', column: ['DOUBLE PRECISION', 'FLOAT64', 'FLOAT', 'Float64', 'float'] },
  { types: 'char', kind: 'qchar', column: ['"char"', 'STRING', 'CHAR', 'FixedString(1)', 'long'] },
  { types: 'enum', kind: 'enum', column: ['TEXT', 'STRING', 'STRING', 'LowCardinality(String)', 'text'] },
  { types: 'bytea', kind: 'bytes', column: ['BYTEA', 'BYTES', 'BINARY', 'String', 'text'] },
  { types: 'json', kind: 'json', column: ['JSON', 'JSON', 'VARIANT', 'String', 'object'] },
  { types: 'jsonb', kind: 'jsonb', column: ['JSONB', 'JSON', 'VARIANT', 'String', 'object'] },
  { types: 'uuid', kind: 'uuid', column: ['UUID', 'STRING', 'STRING', 'UUID', 'text'] },
  { types: 'date', kind: 'date', column: ['DATE', 'DATE', 'DATE', 'Date32', 'date'] },
  {
    types: 'timestamp',
    kind: 'timestamp',
    column: ['TIMESTAMP', 'TIMESTAMP', 'TIMESTAMP_NTZ', 'DateTime64(6)', 'date'],
  },
  {
    types: 'timestamptz',
    kind: 'timestamptz',
    column: ['TIMESTAMPTZ', 'TIMESTAMP', 'TIMESTAMP_TZ', 'DateTime64(6)', 'date'],
  },
  { types: 'time', kind: 'time', column: ['TIME', 'TIME', 'TIME', 'Time64(6)', 'long'] },
  { types: 'timetz', kind: 'timetz', column: ['TIMETZ', 'TIME', 'TIME', 'Time64(6)', 'long'] },
  { types: 'interval', kind: 'interval', column: ['TEXT', 'STRING', 'VARIANT', 'String', 'text'] },
  { types: 'inet', kind: 'inet', column: ['INET', 'STRING', 'STRING', 'String', 'text'] },
  { types: 'cidr', kind: 'cidr', column: ['CIDR', 'STRING', 'STRING', 'String', 'text'] },
  { types: 'macaddr', kind: 'macaddr', column: ['MACADDR', 'STRING', 'STRING', 'String', 'text'] },
  { types: 'hstore', kind: 'hstore', column: ['HSTORE', 'JSON', 'VARIANT', 'String', 'text'] },
  { types: 'geometry', kind: 'geometry', column: ['GEOMETRY', 'GEOGRAPHY', 'GEOMETRY', 'String', 'text'] },
  { types: 'geography', kind: 'geography', column: ['GEOGRAPHY', 'GEOGRAPHY', 'GEOGRAPHY', 'String', 'text'] },
  { types: 'point', kind: 'point', column: ['POINT', 'GEOGRAPHY', 'GEOMETRY', 'String', 'text'] },
  { types: '*', kind: 'string', column: STRING },
];

/** PeerDB's own type for a column's values, or for the elements of its array. */
export function kindOf(source: PgType, settings: Settings): { kind: string; array: boolean } {
  const outer = underlying(source);
  const element = outer.kind === 'array';
  const declared = outer.kind === 'array' ? outer.element : source;
  const context = contextOf('clickhouse', declared, { settings, element });
  const kind = TYPES.find((row) => row.kind && applies(row, context))?.kind ?? 'string';
  return { kind, array: isList({ type: outer, kind }) };
}

/** PeerDB treats the column as an array, whatever its type in the destination. */
export function isList({ type, kind }: Pick<Context, 'type' | 'kind'>): boolean {
  return type.kind === 'array' || kind === 'vector';
}
