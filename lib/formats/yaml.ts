import { unicodeEscape } from '../text';

export type Data = string | number | boolean | null | undefined | readonly Data[] | { readonly [key: string]: Data };

/** Characters that YAML refuses or takes for a line end, or that hide or reorder the text around them. */
const UNPRINTABLE = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;

/** A string in double quotes, on one line. YAML, JSON and Python all read it as the same text. */
export function quotedText(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, unicodeEscape);
}

export function jsonFile(data: Data): string {
  return `${JSON.stringify(data, null, 2).replace(UNPRINTABLE, unicodeEscape)}\n`;
}

const isPlainKey = (key: string): boolean =>
  /^[a-z]\w+$/i.test(key) && !/^(?:yes|no|on|off|true|false|null)$/i.test(key);

/** The lines of a list or a mapping. There are none if it is empty or a scalar. */
function blockOf(data: Data): string[] {
  if (typeof data !== 'object' || data === null) return [];
  if (Array.isArray(data)) {
    return data.flatMap((item) => {
      const [first = inline(item), ...rest] = blockOf(item);
      return [`- ${first}`, ...rest.map((line) => `  ${line}`)];
    });
  }
  return Object.entries(data).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const name = isPlainKey(key) ? key : quotedText(key);
    const block = blockOf(value);
    return block.length ? [`${name}:`, ...block.map((line) => `  ${line}`)] : [`${name}: ${inline(value)}`];
  });
}

function inline(data: Data): string {
  return typeof data === 'string' ? quotedText(data) : JSON.stringify(data ?? null);
}

/** A mapping as YAML. Every string is quoted, and an undefined value is left out. */
export function yamlText(data: { readonly [key: string]: Data }): string {
  return `${blockOf(data).join('\n')}\n`;
}
