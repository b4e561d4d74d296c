import { type BaseType, type PgType, underlying } from '../../model/types';
import type { DecimalSize } from '../../rules/conditions';
import type { PlanRequest, Settings } from '../tool';
import { columnOf, type Shape, type Target } from './kinds';

const WAREHOUSES = {
  bigquery: { fallback: { precision: 38, scale: 20 }, maxScale: 20 },
  snowflake: { fallback: { precision: 38, scale: 20 }, maxScale: 37 },
  clickhouse: { fallback: { precision: 76, scale: 38 }, maxScale: 76 },
} as const;

export type Warehouse = keyof typeof WAREHOUSES;

export function fallbackSize(to: Warehouse): DecimalSize {
  return WAREHOUSES[to].fallback;
}

/** The declared figures as PeerDB reads them: it takes the 11 bits of a negative scale for a positive number. */
function declaredSize({ precision, scale = 0 }: BaseType): DecimalSize | undefined {
  return precision === undefined ? undefined : { precision, scale: scale < 0 ? 2048 + scale : scale };
}

/** Nothing checks that the scale is within the precision. */
function warehouseSize(type: BaseType, to: Warehouse): DecimalSize {
  const { fallback, maxScale } = WAREHOUSES[to];
  const size = declaredSize(type);
  if (!size || size.scale > maxScale) return fallback;
  return { precision: Math.min(size.precision, fallback.precision), scale: size.scale };
}

export function spellDecimal(name: string, { precision, scale }: DecimalSize): string {
  return `${name}(${precision},${name === 'Decimal' ? ' ' : ''}${scale})`;
}

export function postgresNumeric(type: BaseType): string {
  const size = declaredSize(type);
  return size ? spellDecimal('numeric', size) : 'NUMERIC';
}

function numericColumn(type: BaseType, array: boolean, to: Target, settings: Settings): string {
  if (to === 'elasticsearch') return 'text';
  if (to === 'postgres') return array ? 'NUMERIC' : postgresNumeric(type);
  const asString =
    type.precision === undefined
      ? settings.PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING === 'true'
      : type.precision > 76;
  return to === 'clickhouse' && asString ? 'String' : spellDecimal(columnOf('numeric', to), warehouseSize(type, to));
}

/** The type of a scalar column or, for an array, of its elements. */
export function valueColumn(source: PgType, { kind, array }: Shape, to: Target, settings: Settings): string {
  const outer = underlying(source);
  const type = outer.kind === 'array' ? outer.element : outer;
  if (kind === 'numeric' && type.kind === 'base') return numericColumn(type, array, to, settings);
  if (to === 'clickhouse') {
    if (kind === 'date' && array) return 'Date';
    if ((kind === 'time' || kind === 'timetz') && settings.enable_time_time64_type === '0') return 'DateTime64(6)';
    if (kind.startsWith('json') && !array && settings.PEERDB_CLICKHOUSE_ENABLE_JSON === 'true') return 'JSON';
  }
  return columnOf(array && kind === 'interval' ? 'string' : kind, to);
}

export function arrayColumn(element: string, to: Target): string {
  const spellings = {
    postgres: `${element}[]`,
    bigquery: `ARRAY<${element}>`,
    snowflake: 'VARIANT',
    clickhouse: `Array(${element})`,
    // Any field there takes a list.
    elasticsearch: element,
  };
  return spellings[to];
}

export function nullable(column: string): string {
  return column === 'LowCardinality(String)' ? 'LowCardinality(Nullable(String))' : `Nullable(${column})`;
}

/** A scalar ClickHouse column, Nullable if the settings and the source say so. */
export function withNullability(column: string, { to, settings, notNull }: PlanRequest): string {
  if (to !== 'clickhouse' || notNull) return column;
  return settings.PEERDB_NULLABLE === 'true' || settings.nullable_enabled === 'true' ? nullable(column) : column;
}

export function wholeColumn(value: string, { kind, array }: Shape, to: Target, request: PlanRequest): string {
  if (!array) return withNullability(value, request);
  const oneText = kind.startsWith('json') && (to === 'bigquery' || to === 'clickhouse');
  return oneText ? columnOf('string', to) : arrayColumn(value, to);
}
