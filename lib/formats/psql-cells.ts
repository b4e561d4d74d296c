const NARROW = /^[ -\u02ff\u2500-\u257f]*$/;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;
const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]|(?!\p{Regional_Indicator})\p{Emoji_Presentation}/u;

function widthOf(character: string): number {
  if (ZERO_WIDTH.test(character)) return 0;
  return WIDE.test(character) ? 2 : 1;
}

/** How many terminal columns the text takes, which is what psql aligns by. */
export function displayWidth(text: string): number {
  if (NARROW.test(text)) return text.length;
  let width = 0;
  for (const character of text) width += widthOf(character);
  return width;
}

/** Cuts a line into parts of these widths with one character between them; the last part takes the rest. */
export function cutAt(line: string, widths: readonly number[]): { parts: string[]; between: string } {
  const parts = [''];
  let between = '';
  let used = 0;
  for (const character of line) {
    const index = parts.length - 1;
    const width = widthOf(character);
    if (index < widths.length - 1 && width && used >= (widths[index] as number)) {
      between += character;
      parts.push('');
      used = 0;
    } else {
      parts[index] += character;
      used += width;
    }
  }
  return { parts, between };
}

/** One line of a cell. `joint` joins it to the cell's next line, if it has one. */
export interface Piece {
  readonly text: string;
  readonly joint?: string;
}

const JOINTS = new Map(Object.entries({ '+': '\n', '↵': '\n', '.': '', '…': '' }));

export function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ') end--;
  return text.slice(0, end);
}

/** `part` is a margin, the padded text and a margin. A `+` counts as a mark only in the right margin. */
export function pieceOf(part: string, width: number): Piece {
  const joint = JOINTS.get(part.slice(-1));
  if (joint === undefined || displayWidth(part) !== width) return { text: withoutPadding(part.replace(/^[ .…]/, '')) };
  const text = part.slice(1, -1);
  return { text: joint ? withoutPadding(text) : text, joint };
}

/** Numbers are aligned to the right. Other text keeps the spaces that it starts with. */
export function withoutIndent(cell: string): string {
  return /^ +(?:[-+$\d][-+$\d.,e]*|NaN|-?Infinity)$/.test(cell) ? cell.trimStart() : cell;
}
