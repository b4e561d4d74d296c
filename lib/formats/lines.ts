export interface Line {
  /** Without its line end. */
  readonly text: string;
  readonly number: number;
  readonly start: number;
}

/** Without a byte order mark, and with line feeds where lines end in a carriage return alone. */
export function tidy(text: string): string {
  const body = text.startsWith('\ufeff') ? text.slice(1) : text;
  const cr = body.indexOf('\r');
  if (cr < 0 || body[cr + 1] === '\n') return body;
  const lf = body.indexOf('\n');
  return lf >= 0 && lf < cr ? body : body.replace(/\r\n?/g, '\n');
}

export function* linesOf(text: string, from: Omit<Line, 'text'> = { start: 0, number: 1 }): Generator<Line> {
  for (let { start, number } = from; start < text.length; number++) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    yield { text: text.slice(start, end > start && text[end - 1] === '\r' ? end - 1 : end), number, start };
    start = end + 1;
  }
}

/** Goes through lines with the next one in view. Each is undefined past the end. */
export interface LineCursor {
  line: Line | undefined;
  next: Line | undefined;
  advance(): void;
}

export function lineCursor(text: string, from: Line): LineCursor {
  const lines = linesOf(text, from);
  return {
    line: lines.next().value,
    next: lines.next().value,
    advance() {
      this.line = this.next;
      this.next = lines.next().value;
    },
  };
}

/** Gives the line of each offset, for offsets that never go back. */
export function lineCounter(
  text: string,
  from: Omit<Line, 'text'> = { start: 0, number: 1 },
): (offset: number) => number {
  let line = from.number;
  let next = text.indexOf('\n', from.start);
  return (offset) => {
    for (; next >= 0 && next < offset; line++) next = text.indexOf('\n', next + 1);
    return line;
  };
}

/** psql's "(3 rows)", also in other languages. */
export const FOOTER = /^\(\d+ \p{L}+\)\s*$/u;

const PROMPT = /^[\w@:./[\]-]{0,80}[=\-('"][*!?]?[#>](?: |$)/;
const COMMAND_TAG = /^(?:SET|RESET|BEGIN|COMMIT|ROLLBACK|START TRANSACTION|DO|(?:SELECT|COPY|INSERT 0) \d+)\s*$/;
const REMARK = /^(?:Time: [\d.,]+ ms|(?:NOTICE|WARNING): {2}|Timing is o|Expanded display is |Pager usage is |```)/;

/** What psql prints around a result. */
export function isChatter(line: string): boolean {
  return PROMPT.test(line) || COMMAND_TAG.test(line) || REMARK.test(line) || FOOTER.test(line);
}
