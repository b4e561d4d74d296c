const LETTERS = new Map(Object.entries({ b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }));
const BYTE = String.raw`\\(?:[0-7]{1,3}|x[0-9A-Fa-f]{1,2})`;
// A run of bytes is cut only before the first byte of a character, which keeps each match short.
const BYTES = String.raw`(${BYTE}(?:\\(?:2[0-7]{2}|x[89ABab][0-9A-Fa-f])){0,3})`;
const IN_COPY = new RegExp(String.raw`${BYTES}|\\(.)`, 'gs');
const IN_STRING = new RegExp(String.raw`${BYTES}|\\(u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)|''`, 'gs');
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function decode(text: string, pattern: RegExp): string | undefined {
  try {
    return text.replace(pattern, (_, bytes?: string, other = "'") => {
      if (bytes) {
        const codes = bytes.split('\\').slice(1);
        return decoder.decode(
          Uint8Array.from(codes, (code) => Number(code.startsWith('x') ? `0${code}` : `0o${code}`)),
        );
      }
      if (other.length > 1) return String.fromCodePoint(Number.parseInt(other.slice(1), 16));
      if (pattern === IN_STRING && other.toLowerCase() === 'u') throw new RangeError('Too few digits');
      return LETTERS.get(other) ?? other;
    });
  } catch {
    return undefined;
  }
}

/** The content of an `E'…'` string; undefined where its escapes do not spell Unicode text. */
export function unescapeString(body: string): string | undefined {
  return decode(body, IN_STRING);
}

/** The same for a cell of COPY's text format. */
export function unescapeCopy(cell: string): string | undefined {
  return cell.includes('\\') ? decode(cell, IN_COPY) : cell;
}
