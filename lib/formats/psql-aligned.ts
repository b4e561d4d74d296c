import { FOOTER, isChatter, type Line, type LineCursor, lineCursor } from './lines';
import { cutAt, displayWidth, type Piece, pieceOf, withoutIndent } from './psql-cells';
import { addBareRow, type RowSink, type Scan } from './row-sink';

const RULE = /^[-+|: \u2500-\u257f]+$/;
const BAR = /[|│║]/;
const CROSSING = /[^-: ─═]/;

interface Layout {
  readonly indent: number;
  /** `\pset border`: 0 has spaces between columns, 1 bars, 2 a frame as well. */
  readonly border: 0 | 1 | 2;
  readonly widths: readonly number[];
  readonly bar: string | RegExp;
}

/** The line of dashes under a header. */
export function isRule(line: string | undefined): boolean {
  return line !== undefined && RULE.test(line) && /[-─═]{2}|- -/.test(line);
}

function layoutOf(ruleLine: string): Layout {
  const rule = ruleLine.trim();
  const indent = ruleLine.indexOf(rule);
  const bar = /^[ -~]+$/.test(rule) ? '|' : /[│║]/;
  const lengths = (parts: string[]): number[] => parts.map((part) => part.length);
  if (!CROSSING.test(rule) && rule.includes(' ')) return { indent, bar, border: 0, widths: lengths(rule.split(' ')) };
  const framed = CROSSING.test(rule.charAt(0));
  return { indent, bar, border: framed ? 2 : 1, widths: lengths((framed ? rule.slice(1, -1) : rule).split(CROSSING)) };
}

function piecesOf(whole: string, { indent, border, widths, bar }: Layout): Piece[] {
  let line = whole.slice(0, indent).trim() ? whole : whole.slice(indent);
  if (border === 0) {
    const { parts, between } = cutAt(line, widths);
    const marks = [...between];
    return widths.map((width, at) => pieceOf(` ${parts[at] ?? ''}${marks[at] ?? ''}`, width + 2));
  }
  if (border === 2) line = line.trim().slice(1, -1);
  let parts = line.split(bar);
  if (parts.length > widths.length) {
    const cut = cutAt(line, widths);
    if (cut.parts.length === widths.length && /^[|│║]*$/.test(cut.between)) parts = cut.parts;
  }
  return parts.map((part, at) => pieceOf(part, widths[at] ?? 0));
}

/** The names in the header line above a rule; undefined where the two do not belong together. */
export function alignedHeader(header: string, rule: string): string[] | undefined {
  const layout = layoutOf(rule);
  const { border, widths } = layout;
  if (isRule(header) || (border === 2 && !BAR.test(header))) return undefined;
  // A title may be underlined too, but psql leaves a margin.
  if (border === 1 && widths.length === 1 && displayWidth(header.trim()) > (widths[0] as number) - 2) return undefined;
  const names = piecesOf(header, layout).map(({ text }) => text.trim());
  return names.length === widths.length && names.some(Boolean) ? names : undefined;
}

/** The table whose header is on the line `from`, and every later one with the same header. */
export function* scanAligned(text: string, from: Line, sink: RowSink): Scan {
  const cursor = lineCursor(text, from);
  let header: string | undefined;
  while (cursor.line && cursor.next) {
    const rule = cursor.next.text;
    const names = isRule(rule) ? alignedHeader(cursor.line.text, rule) : undefined;
    cursor.advance();
    if (!names) continue;
    if (header === undefined) sink.header(names, from.number);
    header ??= names.join('\n');
    if (header !== names.join('\n')) continue;
    cursor.advance();
    yield* scanBody(cursor, layoutOf(rule), sink);
  }
}

/** Leaves the cursor on the first line after the table. */
function* scanBody(cursor: LineCursor, layout: Layout, sink: RowSink): Scan {
  let cells: string[] = [];
  let open: readonly Piece[] | undefined;
  let start = 0;
  let blanks = 0;
  const flush = (): void => addBareRow(sink, cells.map(withoutIndent), start);
  for (; cursor.line; cursor.advance()) {
    const { text, number } = cursor.line;
    const flushLeft = !text.startsWith(' ');
    if (!open && !text.trim() && (flushLeft || layout.widths.length > 1) && (layout.border > 0 || !text)) {
      blanks++;
      continue;
    }
    // An editor strips the one space that is a lone column's NULL.
    if (layout.widths.length === 1 && (!flushLeft || FOOTER.test(text)))
      for (; blanks > 0; blanks--) yield sink.row([null], number - blanks);
    blanks = 0;
    if (FOOTER.test(text.slice(layout.indent)) || (flushLeft && isChatter(text))) break;
    if (layout.border === 2 && isRule(text) && !BAR.test(text)) continue;
    const next = cursor.next?.text ?? '';
    if (layout.border === 1 && !next.startsWith(' ') && isRule(next) && alignedHeader(text, next)) break;
    const pieces = piecesOf(text, layout);
    if (open) {
      open.forEach(({ joint }, index) => {
        const more = pieces[index]?.text ?? '';
        const flushRight =
          joint === '' && more.length === (layout.widths[index] ?? 0) - 2 && /^[-\d.]+$/.test(cells[index] ?? '');
        if (joint !== undefined) cells[index] += joint + (flushRight ? withoutIndent(more) : more);
      });
    } else {
      cells = pieces.map((piece) => piece.text);
      start = number;
    }
    open = pieces.some(({ joint }) => joint !== undefined) ? pieces : undefined;
    if (!open) yield flush();
  }
  if (open) flush();
}
