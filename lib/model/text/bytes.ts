const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0').toUpperCase());

/** Of the code of a hex digit in either case. */
const digit = (code: number): number => (code & 15) + 9 * (code >> 6);

export function fromHex(hex: string): Uint8Array {
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++)
    bytes[i] = 16 * digit(hex.charCodeAt(2 * i)) + digit(hex.charCodeAt(2 * i + 1));
  return bytes;
}

/** In upper case. */
export function toHex(bytes: Uint8Array): string {
  return inPieces(bytes, (piece) => Array.from(piece, (byte) => HEX[byte]).join(''));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(inPieces(bytes, (piece) => String.fromCharCode(...piece)));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

function inPieces(bytes: Uint8Array, print: (piece: Uint8Array) => string): string {
  const size = 8192;
  let text = '';
  for (let at = 0; at < bytes.length; at += size) text += print(bytes.subarray(at, at + size));
  return text;
}

/** Of a bytea as Postgres prints it: `\x00ff`. */
export function parseBytea(text: string): Uint8Array {
  return fromHex(text.slice(2));
}

/** A bytea in the form that answers use for raw bytes: `0x00FF`. */
export function showBytea(text: string): string {
  return `0x${text.slice(2).toUpperCase()}`;
}
