import { parseBytea, showBytea } from '../model/text/bytes';
import type { Condition } from './rule';

// For a bytea whose bytes are taken for text.

// Patterns for hex digits, which JavaScript and Postgres read alike.
const NEXT = '[89ab].';
const CHARACTER = `[0-7].|(?:c[2-9a-f]|d.|e0[ab].|ed[89].|e[1-9abcef]${NEXT}|(?:f0[9ab].|f[123]${NEXT}|f48.)${NEXT})${NEXT}`;
const EACH_CHARACTER_OR_BYTE = new RegExp(`(${CHARACTER})|..`, 'g');

/** The bytea with U+FFFD for each byte that is no part of a UTF-8 character, as Go's JSON writes a string. */
export function withValidUtf8(bytea: string): string {
  return `\\x${bytea.slice(2).replace(EACH_CHARACTER_OR_BYTE, (_, character = 'efbfbd') => character)}`;
}

export const WHEN_NOT_UTF8 = {
  witness: '\\xff61',
  when: (value: string) => withValidUtf8(value) !== value,
  predicate: (column: string) => `encode(${column}, 'hex') !~ '^(?:${CHARACTER})*$'`,
} satisfies Condition;

export const WHEN_ZERO_BYTE = {
  witness: '\\x6100',
  when: (value: string) => parseBytea(value).includes(0),
  predicate: (column: string) => `encode(${column}, 'hex') ~ '^(..)*00'`,
} satisfies Condition;

/** The bytes that a Postgres text cannot hold. */
export const WHEN_NOT_TEXT = {
  witness: '\\x00ff',
  when: (value: string) => WHEN_ZERO_BYTE.when(value) || WHEN_NOT_UTF8.when(value),
  predicate: (column: string) => `(${WHEN_ZERO_BYTE.predicate(column)} OR ${WHEN_NOT_UTF8.predicate(column)})`,
} satisfies Condition;

/** The text that the bytes spell in UTF-8. */
export function utf8Text(bytea: string): string {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(parseBytea(bytea));
}

/** The text that the bytes spell, or the bytes themselves if they spell none. */
export function showAsText(bytea: string): string {
  return WHEN_NOT_TEXT.when(bytea) ? showBytea(bytea) : utf8Text(bytea);
}
