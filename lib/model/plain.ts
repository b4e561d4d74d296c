import { delimiterOf, jsonArray, parseArray } from './text/array';
import { showBytea } from './text/bytes';
import { toIso } from './text/datetime';
import { isSpecial } from './text/decimal';
import { parseGeometry, toEwkt } from './text/geometry';
import { parseJson, printJson } from './text/json';
import { baseName, type PgType, underlying } from './types';

/** Whether values of the type stand unquoted in a JSON array. */
export function isBare(type: PgType): boolean {
  return /^(?:bool|int[248]|float[48]|numeric|jsonb?)$/.test(baseName(type) ?? '');
}

/** A JSON number cannot spell NaN or an infinity, so those are quoted. */
export function jsonElement(element: string | null, bare: boolean): string {
  if (element === null) return 'null';
  return bare && !isSpecial(element) ? element : JSON.stringify(element);
}

const PRINTERS: ReadonlyMap<string, (text: string) => string> = new Map<string, (text: string) => string>([
  ['bool', (text) => String(text === 't')],
  ['bytea', showBytea],
  ['date', (text) => toIso(text)],
  ['timestamp', (text) => toIso(text)],
  ['timestamptz', (text) => toIso(text, 'Z')],
  ['geometry', (text) => toEwkt(parseGeometry(text))],
  ['geography', (text) => toEwkt(parseGeometry(text))],
]);

/**
 * Prints a value that nothing has changed as answers print values: `true`, `0x00FF`, ISO dates, EWKT, and arrays as
 * compact JSON. Undefined where that is Postgres's own text.
 */
export function plainPrinter(type: PgType): ((text: string) => string) | undefined {
  const inner = underlying(type);
  if (inner.kind !== 'array') return PRINTERS.get(baseName(inner) ?? '');
  const isJson = baseName(inner.element)?.startsWith('json') && isBare(inner.element);
  const element = isJson ? (text: string): string => printJson(parseJson(text)) : plainPrinter(inner.element);
  const bare = isBare(inner.element) || underlying(inner.element).kind === 'array';
  return (text) => {
    const { elements, dimensions } = parseArray(text, delimiterOf(inner.element));
    return jsonArray(
      elements.map((item) => jsonElement(item !== null && element ? element(item) : item, bare)),
      dimensions,
    );
  };
}

export function plainValue(type: PgType, text: string): string {
  return plainPrinter(type)?.(text) ?? text;
}
