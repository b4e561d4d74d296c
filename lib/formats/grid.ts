import { InputError } from '../errors';
import { checkSize, LIMITS } from '../limits';
import { exceedsBytes } from '../text';
import { addCopyRow, isCopyText } from './copy-text';
import { scanCsv } from './csv';
import { findHeader, type Start } from './find-header';
import { FOOTER, isChatter, linesOf, tidy } from './lines';
import { scanAligned } from './psql-aligned';
import { scanExpanded } from './psql-expanded';
import { addBareRow, type RowProblem, type RowSink, type Scan, widthProblem } from './row-sink';

/** `copy` is COPY's own text format. `psql` cannot tell NULL from the empty string. */
export type GridFormat = 'csv' | 'tsv' | 'copy' | 'psql';

export interface Grid {
  readonly format: GridFormat;
  /** The line that has the most of the expected names, or else the table's first. */
  readonly header: string[];
  readonly headerLine: number;
  /** Each as wide as the header. A blank cell is null unless it is in quotes. */
  readonly rows: (string | null)[][];
  /** Where each row starts. */
  readonly lines: number[];
  /** The rows that were left out. */
  readonly problems: RowProblem[];
}

/** Checks the size of pasted rows, and tidies their start and line ends. */
export function prepare(text: string): string {
  if (exceedsBytes(text, LIMITS.inputBytes)) checkSize('inputBytes', Number.POSITIVE_INFINITY, 'The text');
  return tidy(text);
}

export function locate(text: string, expected: readonly string[]): Start & { known: boolean; format: GridFormat } {
  const start = findHeader(text, expected);
  if (!start) throw new InputError('There are no rows here: paste them under a line of column names.');
  const { layout, delimiter, line, names } = start;
  const unaligned =
    delimiter === '|' &&
    text
      .slice(-2000)
      .split('\n')
      .some((last) => FOOTER.test(last));
  if (layout !== 'delimited' || unaligned) return { ...start, format: 'psql' };
  if ((delimiter === '\t' || names.length === 1) && isCopyText(text.slice(line.start)))
    return { ...start, format: 'copy' };
  return { ...start, format: delimiter === '\t' ? 'tsv' : 'csv' };
}

/** Passes on the rows that are as wide as the header, reports the others, and drops what is no row at all. */
function evenRows(sink: RowSink): RowSink {
  let header: readonly string[] = [];
  return {
    problem: sink.problem,
    header(names, line) {
      header = names;
      sink.header(names, line);
    },
    row(cells, line, markers) {
      const width = header.length;
      if (cells.length === 1 && width > 1 && (!cells[0]?.trim() || isChatter(cells[0]))) return;
      if (width > 1 && cells[0] === header[0] && header.every((name, at) => (cells[at] ?? '') === name)) return;
      if (cells.length !== width) {
        const fits = cells.slice(width).every((cell) => cell === null) && !header.slice(cells.length).some(Boolean);
        if (!fits) return sink.problem(line, widthProblem(cells.length, width));
        return sink.row(
          header.map((_, at) => cells[at] ?? null),
          line,
          markers,
        );
      }
      sink.row(cells, line, markers);
    },
  };
}

/** Reads the table at `start`. With `names`, its first line is a row and they are the header. */
export function scanGrid(text: string, start: Start & { format: GridFormat }, target: RowSink, names?: string[]): Scan {
  const sink = evenRows(target);
  if (start.layout === 'aligned') return scanAligned(text, start.line, sink);
  if (start.layout === 'expanded') return scanExpanded(text, start.line, sink);
  return scanDelimited(text, start, sink, names);
}

function* scanDelimited(text: string, start: Start & { format: GridFormat }, sink: RowSink, names?: string[]): Scan {
  const { format, line, delimiter } = start;
  sink.header(names ?? start.names.map((name) => name.trim()), line.number);
  const single = (names ?? start.names).length === 1;
  const body: RowSink = {
    ...sink,
    row(cells, number, markers) {
      if ((names || number > line.number) && !(single && FOOTER.test(cells[0] ?? ''))) sink.row(cells, number, markers);
    },
  };
  if (format === 'csv' || format === 'tsv') return yield* scanCsv(text, line, delimiter, body);
  for (const { text: row, number } of linesOf(text, line)) {
    if (format === 'psql') addBareRow(body, row.split(delimiter), number);
    else if (row !== '\\.') addCopyRow(body, row, number);
    yield;
  }
}

/** CSV, TSV or psql's output as a table of text. `expected` names help to find the header below a title. */
export function readGrid(input: string, options: { readonly expected?: readonly string[] } = {}): Grid {
  const text = prepare(input);
  const start = locate(text, options.expected ?? []);
  const grid: Grid = {
    format: start.format,
    header: [],
    headerLine: start.line.number,
    rows: [],
    lines: [],
    problems: [],
  };
  const scan = scanGrid(text, start, {
    header: (names) => Object.assign(grid.header, names),
    problem: (line, message) => grid.problems.push({ line, message }),
    row(cells, line) {
      if (start.format !== 'psql' && cells.every((cell) => cell === null)) return;
      grid.rows.push(cells);
      grid.lines.push(line);
    },
  });
  while (!scan.next().done);
  return grid;
}
