import { InputError } from './errors';
import { checkSize } from './limits';

function encodingAdvice(name: string): string {
  if (/\.(?:csv|tsv|txt|xlsx?)$/i.test(name)) return 'Save as CSV UTF-8 in Excel, or as UTF-8 in any other program.';
  if (/\.(?:json|jsonl|ndjson)$/i.test(name)) return "Save it as UTF-8: PowerShell's > writes UTF-16.";
  return (
    'Save it as UTF-8. For a dump, run pg_dump --format=plain --encoding=UTF8 --file=schema.sql: ' +
    "PowerShell's > writes UTF-16, and a binary dump needs pg_restore --schema-only --file=schema.sql first."
  );
}

/** The one way that a file's bytes become text. A UTF-8 byte order mark is dropped. */
export function decodeFile(bytes: Uint8Array, name: string): string {
  checkSize('inputBytes', bytes.length, name);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${name} is not UTF-8 text. ${encodingAdvice(name)}`);
  }
}

const encoder = new TextEncoder();

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Whether the text takes more than `bytes` in UTF-8. It is encoded only when its length leaves that open. */
export function exceedsBytes(text: string, bytes: number): boolean {
  if (text.length > bytes) return true;
  return text.length * 3 > bytes && utf8(text).length > bytes;
}

/** One UTF-16 unit in four hexadecimal digits. */
export function hex4(character: string): string {
  return character.charCodeAt(0).toString(16).padStart(4, '0');
}

/** As JSON, a regular expression and Postgres's `E''` all take it. */
export function unicodeEscape(character: string): string {
  return `\\u${hex4(character)}`;
}

/** "1 column", "1,204 columns". */
export function count(n: number, one: string, many = `${one}s`): string {
  return `${n.toLocaleString('en-US')} ${n === 1 ? one : many}`;
}

/** The longest start of the text that fits in so many bytes of UTF-8, without splitting a character. */
export function cutToBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}
