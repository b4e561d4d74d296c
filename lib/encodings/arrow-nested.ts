import { compareBytes, parseJson, printJson } from '../model/text/json';
import type { Converted } from '../rules/arrow-values';
import { isNested, type Nested, type Scalar } from '../sources/arrow/types';
import type { Spelling } from './arrow-strings';
import { goString } from './go-json';

// How the converted parts of a list, struct, map or union are put together.

/** A column, or a part of one, that takes one Arrow type. */
export interface Place {
  readonly arrow: Scalar | Nested;
  /** The destination's type. */
  readonly type: string;
  /** Absent where the value keeps a type of the destination's own, and is printed as answers print values. */
  readonly spelling?: Spelling;
  /** It has the destination's text type. */
  readonly isText?: boolean;
}

type Item = Converted<Place>;

/** Whether the value stands without quotes in the JSON around it. */
export function isUnquoted({ arrow, spelling, isText }: Place): boolean {
  if (isText) return false;
  if (isNested(arrow) || /^(?:boolean|int|float|json|interval)$/.test(arrow.kind)) return true;
  return !spelling && (arrow.kind === 'decimal' || arrow.kind === 'duration');
}

function embedded({ node, value }: Item): string {
  if (value === null) return node.spelling === 'page' ? '(null)' : 'null';
  if (isUnquoted(node) && !/^[+-]?(?:NaN|Inf)/.test(value))
    return node.type === 'jsonb' ? printJson(parseJson(value)) : value;
  return node.spelling === 'escaped' ? goString(value) : JSON.stringify(value);
}

/** CloudQuery's docs pad a list that stands alone, and not one inside a struct. */
function joinList({ spelling, isText }: Place, elements: readonly Item[]): string {
  const items = elements.map(embedded);
  if (spelling !== 'page') return `[${items.join(',')}]`;
  return isText && items.length ? `[ ${items.join(', ')} ]` : `[${items.join(', ')}]`;
}

/** Go writes a struct through a map, which sorts its keys. */
function joinFields({ spelling }: Place, fields: readonly Item[]): string {
  const nameOf = ({ part }: Item): string => part?.name ?? '';
  const ordered =
    !spelling || spelling === 'page' ? fields : fields.toSorted((a, b) => compareBytes(nameOf(a), nameOf(b)));
  const key = spelling === 'string' || spelling === 'escaped' ? goString : JSON.stringify;
  const space = spelling === 'page' ? ' ' : '';
  return `{${ordered.map((field) => `${key(nameOf(field))}:${space}${embedded(field)}`).join(`,${space}`)}}`;
}

/** The text of a nested value. A map's items are its keys and values by turns. */
export function joinParts(whole: Place, items: readonly Item[]): string | null {
  const { kind } = whole.arrow;
  const [first] = items;
  if (kind === 'struct') return joinFields(whole, items);
  if (kind === 'list' || !first) return joinList(whole, items);
  if (kind === 'map') {
    const entry = (_: unknown, at: number): string => joinFields(whole, items.slice(2 * at, 2 * at + 2));
    return `[${Array.from({ length: items.length / 2 }, entry).join(',')}]`;
  }
  if (whole.spelling !== 'page') return `[${first.part?.code},${embedded(first)}]`;
  return whole.isText ? first.value : embedded(first);
}
