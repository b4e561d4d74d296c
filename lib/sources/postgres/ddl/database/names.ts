import { byteLength, clip, MAX_BYTES, unquote } from '../../identifiers';
import type { Name } from '../script/ast';

/** `table_columns_label`, the longer part shortened until it fits, as Postgres names what the user left unnamed. */
export function defaultName(table: string, columns: string, label: string): string {
  const room = MAX_BYTES - label.length - (columns ? 2 : 1);
  let first = byteLength(table);
  let second = byteLength(columns);
  while (first + second > room) {
    if (first > second) first--;
    else second--;
  }
  return `${clip(table, first)}_${columns ? `${clip(columns, second)}_` : ''}${label}`;
}

export function freeName(table: string, columns: string, label: string, taken: (name: string) => boolean): string {
  let name = defaultName(table, columns, label);
  for (let n = 1; taken(name); n++) name = defaultName(table, columns, label + n);
  return name;
}

/** The pattern of an identifier, quoted or not. */
export const IDENTIFIER = String.raw`(?:"(?:[^"]|""){1,200}"|[A-Za-z_\u0080-\uffff][\w$\u0080-\uffff]{0,200})`;
export const NAME = String.raw`${IDENTIFIER}(?:\.${IDENTIFIER})?`;
const IDENTIFIERS = new RegExp(IDENTIFIER, 'g');

export function identifiersIn(text: string): string[] {
  return text.match(IDENTIFIERS)?.map(unquote) ?? [];
}

/** Reads `app."Users"`. */
export function parseName(text: string): Name {
  const parts = identifiersIn(text);
  return { schema: parts.at(-2), name: parts.at(-1) ?? '' };
}
