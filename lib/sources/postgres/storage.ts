import type { Column } from '../../model/catalog';
import { genericType, type PgType, type SourceType, underlying } from '../../model/types';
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

const TEXT_TYPES = ['text', 'varchar', 'bpchar', 'citext'];
/** The types that most often hold large values, in that order. `[]` stands for any array. */
const OFTEN_LARGE = ['json jsonb', 'bytea', 'xml', '[]', 'vector halfvec sparsevec', 'geometry geography'];
const TEXT_RANK = OFTEN_LARGE.length + 1;

function rankOf(source: SourceType): number {
  const type = underlying(genericType(source));
  const name = type.kind === 'array' ? '[]' : type.kind === 'base' ? type.name : '';
  if (TEXT_TYPES.includes(name)) return TEXT_RANK;
  const rank = OFTEN_LARGE.findIndex((names) => names.split(' ').includes(name));
  return rank < 0 ? OFTEN_LARGE.length : rank;
}

const storageOf = remember((type: SourceType) => ({
  mostBytes: movableBytes(type, 4),
  fillsRow: movableBytes(type, 1) >= TOAST_THRESHOLD - ROW_HEADER - 8,
  rank: rankOf(type),
}));

export interface ToastableColumn {
  readonly name: string;
  /** One value can fill a row. The others are moved out only from wide rows, or with multi-byte text. */
  readonly fillsRow: boolean;
  readonly isText: boolean;
}

/**
 * The columns whose values Postgres may store outside the row (TOAST), the likely ones first and text last. An update
 * that leaves such a value unchanged omits it from the change stream.
 */
export function toastableColumns(columns: readonly Column[]): ToastableColumn[] {
  const rowBytes = columns.reduce((sum, { type }) => sum + (storageOf(type).mostBytes || 8), ROW_HEADER);
  if (rowBytes <= TOAST_THRESHOLD) return [];
  return columns
    .filter(({ type }) => storageOf(type).mostBytes > POINTER)
    .sort((a, b) => storageOf(a.type).rank - storageOf(b.type).rank)
    .map(({ name, type }) => ({
      name,
      fillsRow: storageOf(type).fillsRow,
      isText: storageOf(type).rank === TEXT_RANK,
    }));
}
