import type { Column } from '../../model/catalog';
import { type PgType, type SourceType, underlying } from '../../model/types';
import { remember } from '../../remember';

/** Postgres moves values out of a row that is longer than this. */
const TOAST_THRESHOLD = 2032;
const ROW_HEADER = 24;
/** A value no longer than the pointer that would replace it stays in the row. */
const POINTER = 24;

const UNBOUNDED = new Set(
  `text varchar bpchar citext bytea varbit json jsonb jsonpath xml tsvector hstore ltree lquery ltxtquery path polygon
  vector halfvec sparsevec geometry geography pg_snapshot txid_snapshot`.split(/\s+/),
);
const BYTES_PER_UNIT: Readonly<Record<string, number>> = {
  varchar: 1,
  bpchar: 1,
  bit: 1 / 8,
  varbit: 1 / 8,
  vector: 4,
  halfvec: 2,
  sparsevec: 8,
};

/** The most bytes of a value that can be moved out of its row, at `perCharacter` bytes a character. 0 if none can. */
export function movableBytes(source: SourceType, perCharacter: number): number {
  if (source.kind === 'foreign') return 0;
  const type: PgType = underlying(source);
  if (type.kind === 'array' || type.kind === 'multirange') return Infinity;
  if (type.kind === 'composite') {
    // Past the threshold the exact figure no longer matters, and nested composites can have billions of fields.
    const add = (sum: number, field: (typeof type.fields)[number]): number =>
      sum > TOAST_THRESHOLD ? sum : sum + (movableBytes(field.type, perCharacter) || 8);
    return type.fields.reduce(add, 0);
  }
  if (type.kind !== 'base' || type.shape?.startsWith('Point')) return 0;
  if (type.length === undefined) return UNBOUNDED.has(type.name) ? Infinity : 0;
  return type.length * (BYTES_PER_UNIT[type.name] ?? 0) * (type.name.endsWith('char') ? perCharacter : 1);
}

const sizeOf = remember((type: SourceType) => ({
  most: movableBytes(type, 4),
  fills: movableBytes(type, 1) >= TOAST_THRESHOLD - ROW_HEADER - 8,
}));

/**
 * The columns whose values Postgres may store outside the row (TOAST). An update that leaves such a value alone omits
 * it from the change stream. `likely` ones can fill a row by themselves; `possible` ones only together, or with
 * multi-byte text.
 */
export function toastable(columns: readonly Column[]): Record<'likely' | 'possible', readonly string[]> {
  const likely: string[] = [];
  const possible: string[] = [];
  let row = ROW_HEADER;
  for (const { name, type } of columns) {
    const { most, fills } = sizeOf(type);
    row += most || 8;
    if (most > POINTER) (fills ? likely : possible).push(name);
  }
  return row > TOAST_THRESHOLD ? { likely, possible } : { likely: [], possible: [] };
}
