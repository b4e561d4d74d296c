import { delimiterOf, printArray } from '../../../model/text/array';
import { baseName, type PgType, underlying } from '../../../model/types';
import { formatType } from '../format-type';
import type { Constant } from './constant';

const VECTORS = new Set(['vector', 'halfvec']);

/** The text of a composite value. */
export function printRecord(fields: readonly (string | null)[]): string {
  const print = (field: string | null): string =>
    field !== null && /^$|[\s"\\(),]/.test(field) ? `"${field.replace(/["\\]/g, '$&$&')}"` : (field ?? '');
  return `(${fields.map(print).join(',')})`;
}

function bitsText(text: string, type: PgType): string | undefined {
  const digits = text.slice(1);
  if (text.startsWith('b')) return /^[01]*$/.test(digits) ? digits : undefined;
  if (!/^[\da-f]*$/i.test(digits)) return undefined;
  if (baseName(type) === 'bytea') return `\\x${digits}`;
  return digits.replace(/./g, (digit) => Number.parseInt(digit, 16).toString(2).padStart(4, '0'));
}

function allText(texts: readonly (string | null | undefined)[]): texts is readonly (string | null)[] {
  return !texts.includes(undefined);
}

function arrayText(items: readonly Constant[], element: PgType): string | undefined {
  const holdsLists = underlying(element).kind === 'array' || VECTORS.has(baseName(element) ?? '');
  if (holdsLists || !items.some((item) => item.kind === 'array')) {
    const texts = items.map((item) => constantText(item, element));
    return allText(texts) ? printArray(texts, delimiterOf(element)) : undefined;
  }
  const inner = items.map((item) => (item.kind === 'array' ? arrayText(item.items, element) : undefined));
  return allText(inner) ? `{${inner.join(delimiterOf(element))}}` : undefined;
}

/** What the type's input function must be given for the literal; undefined where it is not one of such a type. */
export function constantText(constant: Constant, type: PgType): string | null | undefined {
  const inner = underlying(type);
  switch (constant.kind) {
    case 'null':
      return null;
    case 'bits':
      return bitsText(constant.text, type);
    case 'array': {
      if (inner.kind === 'array') return arrayText(constant.items, inner.element);
      if (!VECTORS.has(baseName(inner) ?? '')) return undefined;
      const numbers = constant.items.map((item) => (item.kind === 'number' ? item.text : undefined));
      return allText(numbers) ? `[${numbers.join(',')}]` : undefined;
    }
    case 'row': {
      if (inner.kind !== 'composite') return undefined;
      // Postgres gives the best message for too many fields, so that is left to it.
      const spare: PgType = { kind: 'base', name: 'text' };
      const fields = constant.items.map((item, at) => constantText(item, inner.fields[at]?.type ?? spare));
      return allText(fields) ? printRecord(fields) : undefined;
    }
    default:
      return constant.text;
  }
}

/** Whether casting to `cast` first leaves a value as the column would read it anyway. */
function isIdle(cast: PgType, type: PgType): boolean {
  if (formatType(cast) === formatType(type) || (cast.kind === 'unknown' && 'name' in type && cast.name === type.name))
    return true;
  if (type.kind === 'domain') return isIdle(cast, type.base);
  if (cast.kind === 'array') return type.kind === 'array' && isIdle(cast.element, type.element);
  if (cast.kind !== 'base' || formatType(cast).includes('(') || cast.fields) return false;
  return cast.name === 'text' || cast.name === 'varchar' || cast.name === baseName(type);
}

/** The first cast in the literal that could have changed its value. None is ever applied. */
export function skippedCast(constant: Constant, type: PgType): string | undefined {
  const cast = constant.kind === 'null' ? undefined : constant.casts?.find((each) => !isIdle(each, type));
  if (cast) return formatType(cast);
  if (!('items' in constant)) return undefined;
  const inner = underlying(type);
  for (const [at, item] of constant.items.entries()) {
    const element = inner.kind === 'array' && item.kind !== 'array' ? inner.element : type;
    const found = skippedCast(item, inner.kind === 'composite' ? (inner.fields[at]?.type ?? type) : element);
    if (found) return found;
  }
  return undefined;
}
