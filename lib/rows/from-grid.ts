import { InputError } from '../errors';
import { type GridFormat, type locate, scanGrid } from '../formats/grid';
import { excerpt, mayHaveNullMarker, type RowSink, type Scan } from '../formats/row-sink';
import type { Column, Table } from '../model/catalog';
import { baseName, genericType, underlying } from '../model/types';
import { takesAnyWord } from '../sources/postgres/values/parts';
import { count } from '../text';
import { listOf, type RowsColumn, type Store } from './store';

/** How a file writes NULL. Any row may tell, so this is found before the first row is given out. */
interface NullStyle {
  /** A word such as NULL stands for NULL in the whole file once it appears where it can be nothing else. */
  readonly word?: string;
  /** A file that quotes every cell has no way to write NULL but "". */
  readonly quotesAll: boolean;
}

type Start = ReturnType<typeof locate>;
type OnRow = (cells: (string | null)[], line: number, markers?: number[]) => void;

const BLANK_NOTES: Partial<Record<GridFormat, string>> = {
  psql: 'psql prints NULL and the empty string alike: blank cells were read as NULL, and as empty in NOT NULL text columns.',
  tsv: 'Blank cells were read as NULL: the empty string is written "".',
};

/** Whether the word could be a value of the column, and so proves nothing about how the file writes NULL. */
function canHold(column: Column, word: string): boolean {
  const type = genericType(column.type);
  if (takesAnyWord(type)) return true;
  const inner = underlying(type);
  if (inner.kind === 'enum') return inner.labels.includes(word);
  const name = baseName(inner) ?? '';
  if (name === 'json' || name === 'jsonb') return word === 'null' || word === '[null]';
  return inner.kind === 'unknown' || ['bytea', 'xml', 'tsvector', 'tsquery', 'ltree', 'hstore'].includes(name);
}

function isText({ type }: Column): boolean {
  return type.kind !== 'foreign' && takesAnyWord(type);
}

/** Reads only as far as is needed to be sure, which for most files is not at all. */
function nullStyleOf(
  text: string,
  start: Start,
  targets: readonly (RowsColumn | undefined)[],
  scan: (onRow: OnRow) => Scan,
): NullStyle {
  if (start.format === 'copy') return { quotesAll: false };
  const mayHaveWord = mayHaveNullMarker(text);
  let word: string | undefined;
  let quotesAll = /^".*"$/.test(start.line.text);
  const rows = scan((cells, _, markers = []) => {
    quotesAll &&= !cells.includes(null);
    for (const at of markers) {
      const [target, marker] = [targets[at], cells[at] ?? ''];
      if (target && (marker === '\\N' || !canHold(target.column, marker))) word ??= marker;
    }
  });
  while ((quotesAll || (mayHaveWord && word === undefined)) && !rows.next().done);
  return { word, quotesAll };
}

/** Gives a function that says what a cell of the column means: blanks and words such as NULL depend on its type. */
function cellReader(
  column: Column,
  format: GridFormat,
  { word, quotesAll }: NullStyle,
  store: Store,
): (cell: string | null, line: number, isMarker: boolean) => string | null {
  if (format === 'copy') return (cell) => cell;
  const holdsText = isText(column);
  const blank = holdsText && (word !== undefined || (format === 'psql' && column.notNull)) ? '' : null;
  const blankNote = holdsText && word === undefined ? BLANK_NOTES[format] : undefined;
  const emptyIsNull = quotesAll && !canHold(column, '');
  return (cell, line, isMarker) => {
    if (cell === null) {
      if (blankNote) store.note(line, blankNote);
      return blank;
    }
    if (isMarker && cell === word) {
      store.note(line, `The bare word ${word} was read as NULL, and a blank in a text column as the empty string.`);
      return null;
    }
    if (isMarker && holdsText)
      store.note(line, `The word ${cell} was read as text, since no column of another type writes NULL that way.`);
    if (cell !== '' || !emptyIsNull) return cell;
    store.note(line, 'Every cell is in quotes, so "" was read as NULL in columns that cannot be empty text.');
    return null;
  };
}

function namesByPosition(table: Table, cells: readonly string[], line: number): string[] {
  const stored = table.columns.filter((column) => !column.generated);
  const columns = [table.columns, stored].find(({ length }) => length === cells.length);
  if (columns) return columns.map(({ name }) => name);
  throw new InputError(
    `Line ${line} ("${excerpt(cells.join(', '))}") names no column of ${table.name} and has ${count(cells.length, 'cell')} for its ` +
      `${count(table.columns.length, 'column')}: start with a line of names such as ${listOf(table.columns.map(({ name }) => name))}.`,
  );
}

/** CSV, TSV and psql's output. */
export function scanTable(text: string, start: Start, table: Table, store: Store): Scan {
  const { format, line } = start;
  const byPosition = start.known ? undefined : namesByPosition(table, start.names, line.number);
  if (byPosition)
    store.note(line.number, `No line names the columns of ${table.name}, so cells were taken in the table's order.`);
  if (format === 'copy')
    store.note(line.number, "Backslashes were read as COPY's escapes: \\N is NULL, and \\\\ is one backslash.");
  const names = byPosition ?? start.names.map((name) => name.trim());
  const targets = store.match(names, line.number);
  // Spreadsheets leave rows of separators behind, but such a row is also how CSV writes NULL in every column.
  const skipsEmpty =
    (format === 'csv' || format === 'tsv') && names.length > 1 && table.columns.some(({ notNull }) => notNull);

  const scan = (onRow: OnRow, problem: RowSink['problem'] = () => undefined): Scan => {
    const row: OnRow = (cells, number, markers) => {
      if (!cells[0] && !cells.some(Boolean)) {
        if (skipsEmpty) return store.note(number, 'Rows with nothing in them were skipped.');
        if (cells.length > 1 && cells.every((cell) => cell === null) && format !== 'copy')
          store.note(
            number,
            'Rows with nothing in them were read as NULL in every column: remove them if they are no rows.',
          );
      }
      onRow(cells, number, markers);
    };
    return scanGrid(text, start, { header: () => undefined, problem, row }, byPosition);
  };

  const style = nullStyleOf(text, start, targets, scan);
  const fields = targets.flatMap((target, at) =>
    target ? [{ target, at, read: cellReader(target.column, format, style, store) }] : [],
  );
  return scan((cells, number, markers) => {
    const row = store.addRow(number);
    const marked = markers && new Set(markers);
    for (const { target, at, read } of fields)
      store.set(target, row, read(cells[at] ?? null, number, marked?.has(at) ?? false));
  }, store.problem);
}
