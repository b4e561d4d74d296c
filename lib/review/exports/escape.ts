import { unicodeEscape } from '../../text';

// Users' names and values stay text in whatever they are written into.

/** Control characters, line separators, and the marks that reorder the text around them. */
const INVISIBLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const SHORT = new Map([
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

function spellOut(character: string): string {
  const hex = character.charCodeAt(0).toString(16);
  return SHORT.get(character) ?? (hex.length > 2 ? `\\u${hex}` : `\\x${hex.padStart(2, '0')}`);
}

/** One line in which control characters are escaped, so that a terminal prints them and does not act on them. */
export function terminalText(text: string): string {
  return text.replace(INVISIBLE, spellOut);
}

/** JSON that is safe on a terminal too: `JSON.stringify` leaves DEL, the C1 controls and the reordering marks bare. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g,
    unicodeEscape,
  );
}

/** One line of comment, with its dashes. It cannot close a block comment that someone puts around it either. */
export function sqlComment(text: string): string {
  return `-- ${terminalText(text).replace(/\*(?=\/)|\/(?=\*)/g, '$& ')}`.trimEnd();
}

const ENTITIES = new Map([
  ['<', '&lt;'],
  ['>', '&gt;'],
  ['&', '&amp;'],
]);

/** For a paragraph, a heading or a table's cell. */
export function markdownText(text: string): string {
  return terminalText(text)
    .replace(
      /[\\`*[\]|~$#@<>&]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu,
      (mark) => ENTITIES.get(mark) ?? `\\${mark}`,
    )
    .replace(/^( *)([-+=])/, '$1\\$2')
    .replace(/^( *\d+)([.)])(?= |$)/, '$1\\$2');
}

/** A name or a value in a code span, or as escaped text where renderers differ on what a span can hold. */
export function markdownCode(text: string): string {
  return /[`|<>]|^\s|\s$|^$/.test(text) ? markdownText(text) : `\`${terminalText(text)}\``;
}

export function markdownBlock(code: string, language = ''): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${code.split('\n').map(terminalText).join('\n')}\n${fence}`;
}

export function markdownList(items: readonly string[]): string {
  return items.map((item) => `- ${markdownText(item)}`).join('\n');
}

export type Cell = string | number | boolean | null | undefined;

/** `spell` turns a cell into Markdown; pass `String` for cells that are Markdown already. */
export function* markdownTableLines(
  header: readonly string[],
  rows: Iterable<readonly Cell[]>,
  spell: (text: string) => string = markdownText,
): Generator<string> {
  const line = (cells: readonly Cell[]): string => `| ${cells.map((cell) => spell(String(cell ?? ''))).join(' | ')} |`;
  yield line(header);
  yield `|${' --- |'.repeat(header.length)}`;
  for (const row of rows) yield line(row);
}

export function markdownTable(...table: Parameters<typeof markdownTableLines>): string {
  return [...markdownTableLines(...table)].join('\n');
}

/** An apostrophe goes before whatever a spreadsheet would run. Null is blank, and the empty string is in quotes. */
function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const shown = cell.replace(INVISIBLE, (character) => (SHORT.has(character) ? character : spellOut(character)));
  const runs = /^(?:\s*[=+\-@＝＋－＠]|[\t\r])/.test(shown) && !/^-\d+(?:\.\d+)?(?:e[+-]?\d+)?$/.test(shown);
  const text = runs ? `'${shown}` : shown;
  return /[",;\t\r\n]|^ | $|^$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** With its line end. */
export function csvRow(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join(',')}\n`;
}

/**
 * CSV has no comments, so `notes` about the whole report go into a last column, in the first row. A report with notes
 * and no rows gets one row that is otherwise blank.
 */
export function* csvLines(
  header: readonly string[],
  rows: Iterable<readonly Cell[]>,
  notes: readonly string[] = [],
): Generator<string> {
  let pending = notes.join(' ') || null;
  yield csvRow(pending ? [...header, 'report_notes'] : header);
  for (const row of rows) {
    yield csvRow(notes.length ? [...row, pending] : row);
    pending = null;
  }
  if (pending) yield csvRow([...header.map(() => null), pending]);
}

export function csvTable(header: readonly string[], rows: Iterable<readonly Cell[]>): string {
  return [...csvLines(header, rows)].join('');
}
