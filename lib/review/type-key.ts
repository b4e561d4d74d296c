import type { SourceType } from '../model/types';
import { formatType } from '../sources/postgres/format-type';

const LONGEST_KEY = 4000;
const keys = new WeakMap<SourceType, string>();
const MOST_NUMBERS = 1000;
const numbers = new Map<string, string>();
let serial = 0;

function numbered(text: string): string {
  if (numbers.size > MOST_NUMBERS) numbers.clear();
  const number = numbers.get(text) ?? `#${serial++}`;
  numbers.set(text, number);
  return number;
}

function describeType(type: SourceType): string {
  const own = (fields: object): string => JSON.stringify({ ...type, ...fields });
  switch (type.kind) {
    case 'base':
      return formatType(type);
    case 'array':
      return `[${typeKey(type.element)}]`;
    case 'domain':
      return `${own({ base: 0 })}(${typeKey(type.base)})`;
    case 'range':
    case 'multirange':
      return `${own({ subtype: 0 })}(${typeKey(type.subtype)})`;
    case 'composite':
      return `${own({ fields: type.fields.map(({ name }) => name) })}(${type.fields.map((field) => typeKey(field.type))})`;
    default:
      return JSON.stringify(type);
  }
}

/**
 * Equal only for types that are declared alike, also across catalogs. A very long declaration gets a number of its own
 * instead, since composites that nest each other twice would double the text at each level.
 */
export function typeKey(type: SourceType): string {
  let key = keys.get(type);
  if (key === undefined) {
    key = describeType(type);
    if (key.length > LONGEST_KEY) key = numbered(key);
    keys.set(type, key);
  }
  return key;
}
