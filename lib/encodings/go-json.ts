import { shortestFloat } from '../model/text/float';
import { type Json, type JsonStyle, parseJson, printJson, sortedMembers } from '../model/text/json';
import type { Context } from '../rules/context';
import type { Entry } from '../rules/quirks';
import { unicodeEscape } from '../text';

// Go's JSON decoder reads every number as a 64-bit float and every object as a map.

/** Go's decoder replaces half of a surrogate pair. */
export const wellFormed = (value: string): string => value.replace(/\p{Surrogate}/gu, '\ufffd');

/** As Go's encoder quotes a string: `<`, `>`, `&` and the line separators are escaped; a lone surrogate is replaced. */
export function goString(value: string): string {
  return JSON.stringify(wellFormed(value)).replace(/[<>&\u2028\u2029]/g, unicodeEscape);
}

/** A string as a column shows it once it has parsed Go's JSON, so that the escapes are gone. */
export const parsedGoString = (value: string): string => JSON.stringify(wellFormed(value));

/** As Go writes a document that it has decoded without touching the numbers. `escaped` keeps Go's escapes visible. */
export function writeGoMap(json: Json, escaped: boolean): string {
  return printJson(json, { members: sortedMembers, string: escaped ? goString : parsedGoString });
}

const GO_ESCAPES: Readonly<Record<string, string>> = { '\x07': '\\a', '\v': '\\v' };

function goEscape(character: string): string {
  if ('"\\\b\f\n\r\t'.includes(character)) return JSON.stringify(character).slice(1, -1);
  const code = character.codePointAt(0) ?? 0;
  const [letter, digits] = code < 0x80 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
  return GO_ESCAPES[character] ?? `\\${letter}${code.toString(16).padStart(digits, '0')}`;
}

/** As Go's `%q` quotes a string. It looks like JSON, but has escapes that JSON lacks, such as `\x01`. */
export function goQuote(value: string): string {
  return `"${wellFormed(value).replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, goEscape)}"`;
}

/** Decoded and encoded again. A number too large for a float is left to the caller's own `number`. */
export const GO_JSON = {
  members: sortedMembers,
  number: (text: string): string => shortestFloat(Number(text), 64),
  string: goString,
} satisfies JsonStyle;

/**
 * A json or jsonb value that is decoded and encoded again. `style` is `GO_JSON` with the tool's own changes. A quirk
 * for `json-huge-number` must come first, since Go itself refuses such numbers.
 */
export function throughGoJson(style: (context: Context) => JsonStyle): readonly Entry[] {
  const rewrite = (value: string, context: Context): string => printJson(parseJson(value), style(context));
  return [
    { hazard: 'json-big-integer' },
    { hazard: 'json-long-fraction' },
    { hazard: 'json-duplicate-key' },
    { hazard: 'json-lone-surrogate', unconfirmed: 'It is inferred from how Go decodes JSON.' },
    {
      hazard: 'json-rewritten',
      values: (context) => ({ when: (value) => rewrite(value, context) !== value }),
      message: 'The JSON is written again: spaces are removed, keys are sorted, and numbers and escapes are respelled.',
    },
    { print: rewrite },
  ];
}
