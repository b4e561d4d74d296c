import { baseName, type PgType } from '../types';

export interface PgArray {
  /** In row order. */
  readonly elements: readonly (string | null)[];
  /** The length of each dimension; empty for `{}`. */
  readonly dimensions: readonly number[];
  /** Some subscript starts elsewhere than at 1. */
  readonly shifted: boolean;
}

export function delimiterOf(element: PgType): string {
  const name = baseName(element);
  if (name === 'box') return ';';
  return name === 'geometry' || name === 'geography' ? ':' : ',';
}

/** The index just past the double-quoted, backslash-escaped string that opens at `start`. */
export function quotedEnd(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length + 1;
}

export function unescapeQuoted(inner: string): string {
  return inner.includes('\\') ? inner.replace(/\\(.)/gs, '$1') : inner;
}

/** Reads what `array_out` prints. */
export function parseArray(text: string, delimiter = ','): PgArray {
  const elements: (string | null)[] = [];
  const dimensions: number[] = [];
  const counts: number[] = [];
  const countOne = (): void => {
    if (counts.length) counts.push((counts.pop() ?? 0) + 1);
  };
  let at = Math.max(0, text.indexOf('{'));
  while (at < text.length) {
    const character = text[at];
    let end = at + 1;
    if (character === '{') {
      countOne();
      counts.push(0);
    } else if (character === '}') {
      const length = counts.pop() ?? 0;
      dimensions[counts.length] = length;
    } else if (character === '"') {
      end = quotedEnd(text, at);
      elements.push(unescapeQuoted(text.slice(at + 1, end - 1)));
      countOne();
    } else if (character !== delimiter) {
      while (end < text.length && text[end] !== delimiter && text[end] !== '}') end++;
      const bare = text.slice(at, end);
      elements.push(bare === 'NULL' ? null : bare);
      countOne();
    }
    at = end;
  }
  return { elements, dimensions: elements.length ? dimensions : [], shifted: text.startsWith('[') };
}

/** One dimension, as `array_out` prints it. */
export function printArray(elements: readonly (string | null)[], delimiter = ','): string {
  const print = (element: string | null): string => {
    if (element === null) return 'NULL';
    const plain = !/^$|^null$|[{}"\\ \t\n\r\v\f]/i.test(element) && !element.includes(delimiter);
    return plain ? element : `"${element.replace(/["\\]/g, '\\$&')}"`;
  };
  return `{${elements.map(print).join(delimiter)}}`;
}

/** A compact JSON array of JSON texts, nested to `dimensions` where those are given. */
export function jsonArray(items: readonly string[], dimensions: readonly number[] = []): string {
  let level = items;
  for (const size of dimensions.slice(1).reverse()) {
    const inner = level;
    level = Array.from(
      { length: inner.length / size },
      (_, i) => `[${inner.slice(i * size, (i + 1) * size).join(',')}]`,
    );
  }
  return `[${level.join(',')}]`;
}
