import { utf8 } from '../../text';

/** Of an identifier or an enum's label. */
export const MAX_BYTES = 63;
const NOT_ASCII = /[\u0080-\uffff]/;

export function byteLength(text: string): number {
  return NOT_ASCII.test(text) ? utf8(text).length : text.length;
}

/** Cuts a name as Postgres does: to whole characters. */
export function clip(name: string, bytes = MAX_BYTES): string {
  if (!NOT_ASCII.test(name)) return name.slice(0, bytes);
  return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(bytes)).read);
}

/** The name that an identifier stands for. */
export function unquote(identifier: string): string {
  // A piece cut from a script would keep the whole script in memory; joining makes a copy.
  const own = ` ${identifier}`.slice(1);
  if (own.startsWith('"')) return clip(own.slice(1, -1).replaceAll('""', '"'));
  if (!NOT_ASCII.test(own)) return own.toLowerCase().slice(0, MAX_BYTES);
  return clip(own.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()));
}
