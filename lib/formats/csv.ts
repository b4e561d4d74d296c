import Papa from 'papaparse';
import { InputError } from '../errors';
import { type Line, lineCounter } from './lines';
import { addBareRow, isNullMarker, type RowSink } from './row-sink';

const STRAY_QUOTE = 'A quoted cell in this row is not closed, or has a quote inside that is not doubled.';

const UNSPACED_QUOTE = 'The header has a space after each comma, but a quoted cell in this row has none before it.';

/** The cells of one line. */
export function splitLine(line: string, delimiter: string): string[] {
  return Papa.parse<string[]>(line, { delimiter, newline: '\n', preview: 1 }).data[0] ?? [];
}

/** The parser does not say which cells were in quotes, and only that tells NULL from the empty string. */
function addRecord(sink: RowSink, text: string, start: number, cells: string[], delimiter: string, line: number): void {
  const row: (string | null)[] = cells;
  let markers: number[] | undefined;
  for (let index = 0, at = start; index < cells.length; index++) {
    let cell = cells[index] as string;
    if (text[at] === '"') {
      at += cell.length + 2;
      for (let quote = cell.indexOf('"'); quote >= 0; quote = cell.indexOf('"', quote + 1)) at++;
      if (index < cells.length - 1) at = text.indexOf(delimiter, at);
    } else {
      if (delimiter === ', ' && cell.includes(',"')) {
        sink.problem(line, UNSPACED_QUOTE);
        return;
      }
      at += cell.length;
      if (index === cells.length - 1 && cell.endsWith('\r')) cell = cell.slice(0, -1);
      row[index] = cell || null;
      if (isNullMarker(cell)) {
        markers ??= [];
        markers.push(index);
      }
    }
    at += delimiter.length;
  }
  sink.row(row, line, markers);
}

/** Every record from a line on. A stray quote costs its own line only: reading starts again on the next. */
export function scanCsv(text: string, from: Line, delimiter: string, sink: RowSink): void {
  const lineAt = lineCounter(text, from);
  let spare = 20 * text.length + 1_000_000;
  let firstStray: number | undefined;
  for (let start = from.start; start < text.length; ) {
    while (text[start] === '\ufeff') start++;
    const base = start;
    let stray = false;
    Papa.parse<string[]>(text.slice(base), {
      delimiter,
      newline: '\n',
      fastMode: false,
      step({ data, errors, meta }, parser) {
        stray = errors.length > 0;
        if (stray) {
          spare -= base + meta.cursor - start + 50 * errors.length;
          return parser.abort();
        }
        if (start < text.length) addRecord(sink, text, start, data, delimiter, lineAt(start));
        start = base + meta.cursor;
      },
    });
    if (!stray) return;
    const line = lineAt(start);
    const end = text.indexOf('\n', start) + 1 || text.length;
    // Tabs and bars often separate cells that are never quoted, such as "a"=>"1".
    if (delimiter === '\t' || delimiter === '|') {
      addBareRow(
        sink,
        text
          .slice(start, end)
          .replace(/\r?\n$/, '')
          .split(delimiter),
        line,
      );
    } else sink.problem(line, STRAY_QUOTE);
    firstStray ??= line;
    if (spare < 0) {
      throw new InputError(
        `Too many rows have a stray quote, the first on line ${firstStray}: put such cells in quotes and double the quotes inside.`,
      );
    }
    start = end;
  }
}
