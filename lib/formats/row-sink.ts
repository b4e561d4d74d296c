import { count } from '../text';

/** Something in pasted rows that could not be read. Lines count from 1. */
export interface RowProblem {
  readonly line: number;
  readonly message: string;
}

/** Takes what a reader of tabular text finds, in order: the header once, then rows of any width. */
export interface RowSink {
  header(names: string[], line: number): void;
  /** A cell that is blank and not in quotes is null. `markers` are the cells that hold a bare word such as NULL. */
  row(cells: (string | null)[], line: number, markers?: number[]): void;
  problem(line: number, message: string): void;
}

/** A reader that is under way. It yields after each row or small group of rows, so that its caller sets the pace. */
export type Scan = Generator<void, void>;

const NULL_MARKERS = new Set([
  'NULL',
  'null',
  '\\N',
  '(null)',
  '(NULL)',
  '[null]',
  '[NULL]',
  '<null>',
  '<NULL>',
  '∅',
  '¤',
  '␀',
]);

/** What exports and `\pset null` commonly print for NULL. */
export function isNullMarker(cell: string): boolean {
  return cell.length <= 6 && NULL_MARKERS.has(cell);
}

/** A quick test: false means that no cell of the text is such a word. */
export function mayHaveNullMarker(text: string): boolean {
  return /null|NULL|\\N|[∅¤␀]/.test(text);
}

/** Hands on a row of a format that has no quotes. */
export function addBareRow(sink: RowSink, cells: readonly string[], line: number): void {
  const markers = cells.flatMap((cell, at) => (isNullMarker(cell) ? [at] : []));
  sink.row(
    cells.map((cell) => cell || null),
    line,
    markers.length ? markers : undefined,
  );
}

/** The same for names that people would call the same: "First Name", first_name. */
export function foldName(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

/** Users' text, short enough for a message. */
export function excerpt(text: string): string {
  const start = text.slice(0, 200).replace(/\s+/g, ' ').trim();
  return start.length > 60 ? `${start.slice(0, 60)}…` : start;
}

export function widthProblem(cells: number, columns: number): string {
  return `This row has ${count(cells, 'cell')} for ${count(columns, 'column')}.`;
}
