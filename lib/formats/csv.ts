import Papa from 'papaparse';
import { InputError } from '../errors';
import { type Line, lineCounter } from './lines';
import { addBareRow, isNullMarker, type RowSink, type Scan } from './row-sink';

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

const CHUNK_CHARACTERS = 65_536;

/** Just past the line end at or after `offset`. */
const lineEnd = (text: string, offset: number): number => text.indexOf('\n', offset) + 1 || text.length;

interface ChunkEnd {
  /** Where the first record that was not read starts. */
  readonly next: number;
  /** Set if that record has a misplaced quote. `unclosed` means that its quote was still open at the chunk's end. */
  readonly fault?: { readonly unclosed: boolean; readonly cost: number };
}

/** Reads the records from `base` to `end`, and stops before the first that has a misplaced quote. */
function scanChunk(
  text: string,
  [base, end]: readonly [number, number],
  delimiter: string,
  onRecord: (cells: string[], start: number) => void,
): ChunkEnd {
  let next = base;
  let fault: ChunkEnd['fault'];
  Papa.parse<string[]>(text.slice(base, end), {
    delimiter,
    newline: '\n',
    fastMode: false,
    step({ data, errors, meta }, parser) {
      if (errors.length) {
        const unclosed = errors.every(({ code }) => code === 'MissingQuotes');
        fault = { unclosed, cost: base + meta.cursor - next + 50 * errors.length };
        return parser.abort();
      }
      if (next < end) onRecord(data, next);
      next = base + meta.cursor;
    },
  });
  return { next: fault ? next : end, fault };
}

/** Every record from a line on. A stray quote costs its own line only: reading starts again on the next. */
export function* scanCsv(text: string, from: Line, delimiter: string, sink: RowSink): Scan {
  const lineAt = lineCounter(text, from);
  const onRecord = (cells: string[], start: number): void =>
    addRecord(sink, text, start, cells, delimiter, lineAt(start));
  // Text after a stray quote is read twice. This budget keeps the total work linear.
  let budget = 20 * text.length + 1_000_000;
  let firstStray: number | undefined;
  let size = CHUNK_CHARACTERS;
  for (let start = from.start; start < text.length; yield) {
    while (text[start] === '\ufeff') start++;
    const end = lineEnd(text, start + size);
    const { next, fault } = scanChunk(text, [start, end], delimiter, onRecord);
    // A quoted cell may go on past the chunk. If it fills the whole chunk, the next one is larger.
    const continues = fault?.unclosed && end < text.length;
    size = continues && next === start ? 2 * (end - start) : CHUNK_CHARACTERS;
    start = next;
    if (!fault || continues) continue;
    const line = lineAt(next);
    start = lineEnd(text, next);
    // Tabs and bars often separate cells that are never quoted, such as "a"=>"1".
    if (delimiter === '\t' || delimiter === '|') {
      const row = text.slice(next, start).replace(/\r?\n$/, '');
      addBareRow(sink, row.split(delimiter), line);
    } else sink.problem(line, STRAY_QUOTE);
    firstStray ??= line;
    budget -= fault.cost;
    if (budget < 0) {
      throw new InputError(
        `Too many rows have a stray quote, the first on line ${firstStray}: put such cells in quotes and double the quotes inside.`,
      );
    }
  }
}
