import { InputError } from '../../errors';
import { baseName } from '../../model/types';
import type { SideSql } from '../sql';
import type { VerifiedColumn, VerifiedTable } from '../table';

// A key of one integer is split by its length and its first digits, which needs no look at the table and lets an index
// find a range again. Any other key is split by the first digits of its MD5, so that the order of text does not matter.
// A range's id is `low`, `n12x5` (five digits that start with 12), `h3f` or `all`.

export const DEFAULT_RANGE_DIGITS = 2;
const LOW = 1000;
const ID = /^(?:low|all|n([1-9]\d{0,3})x(1?\d)|h([0-9a-f]{1,4}))$/;

export const isRangeId = (id: string): boolean => ID.test(id);

export function checkRangeDigits(digits: number): void {
  if (![1, 2, 3, 4].includes(digits)) throw new InputError(`Ranges can have 1, 2, 3 or 4 digits, not ${digits}.`);
}

const isInteger = ({ kind, arrivedKind, absent }: VerifiedColumn): boolean =>
  !absent && kind.scalar === 'integer' && !kind.array && /^(?:integer|decimal|text)$/.test(arrivedKind.scalar);

/** Both databases print it alike. */
const isText = ({ type, kind, arrivedKind, absent }: VerifiedColumn): boolean =>
  !absent &&
  !kind.array &&
  (type.kind === 'enum' || /^(?:uuid|text|varchar|citext)$/.test(baseName(type) ?? '')) &&
  /^(?:uuid|text|other)$/.test(arrivedKind.scalar);

function hashSql({ key }: VerifiedTable, sql: SideSql, digits: number): string | undefined {
  const parts = key.flatMap((column) => {
    const value = `t.${sql.column(column)}`;
    const text = isInteger(column) ? sql.text(sql.bigint(value)) : isText(column) && sql.text(value);
    return text ? [`coalesce(${text}, '')`, "'|'"] : [];
  });
  return parts.length ? `substring(${sql.md5(sql.concat(parts))}, 1, ${digits})` : undefined;
}

/** An expression for the id of a row's range. The table is called `t`. */
export function rangeSql(table: VerifiedTable, sql: SideSql, digits: number): string {
  const [first, second] = table.key;
  if (first && !second && isInteger(first)) {
    const value = sql.bigint(`t.${sql.column(first)}`);
    const text = sql.text(value);
    const id = sql.concat(["'n'", `substring(${text}, 1, ${digits})`, "'x'", sql.text(`length(${text})`)]);
    return `CASE WHEN ${value} >= ${LOW} THEN ${id} ELSE 'low' END`;
  }
  const hash = hashSql(table, sql, digits);
  return hash ? sql.concat(["'h'", hash]) : "'all'";
}

function boundsOf(id: string): [low: bigint, high: bigint] | undefined {
  const [, start, length] = ID.exec(id) ?? [];
  return start ? [BigInt(start.padEnd(Number(length), '0')), BigInt(start.padEnd(Number(length), '9'))] : undefined;
}

/** "id 12,000 to 12,999" */
export function rangeName({ key }: VerifiedTable, id: string): string {
  const names = key.map(({ name }) => name).join(', ');
  const bounds = boundsOf(id)?.map((bound) => bound.toLocaleString('en-US'));
  if (bounds) return `${names} ${bounds.join(' to ')}`;
  if (id === 'all') return 'all rows';
  return id === 'low' ? `${names} below ${LOW.toLocaleString('en-US')}` : `${names} with hash ${id.slice(1)}`;
}

export function inOrder(ids: Iterable<string>): string[] {
  const rank = (id: string): string => (id === 'low' ? '' : (boundsOf(id)?.[0].toString().padStart(20, '0') ?? id));
  return [...ids].sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

/** A condition for the rows of some ranges; undefined for all rows. */
export function inRangesSql(table: VerifiedTable, sql: SideSql, ids: readonly string[]): string | undefined {
  const [column] = table.key;
  const [first] = ids;
  if (!column || !first || first === 'all') return undefined;
  if (first.startsWith('h'))
    return `${hashSql(table, sql, first.length - 1)} IN (${ids.map((id) => `'${id.slice(1)}'`).join(', ')})`;
  const stored = `t.${sql.column(column)}`;
  const value = sql.side === 'destination' && column.arrivedKind.scalar === 'text' ? sql.bigint(stored) : stored;
  const spans: [bigint, bigint][] = [];
  for (const bounds of inOrder(ids).map(boundsOf)) {
    const last = spans.at(-1);
    if (bounds && last && last[1] + 1n === bounds[0]) last[1] = bounds[1];
    else if (bounds) spans.push(bounds);
  }
  const low = ids.includes('low') ? [`${value} < ${LOW}`] : [];
  return [...low, ...spans.map(([from, to]) => `${value} BETWEEN ${from} AND ${to}`)].join('\n    OR ');
}
