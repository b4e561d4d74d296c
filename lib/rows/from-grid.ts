import { InputError } from '../errors';
import { type GridFormat, locate, scanGrid } from '../formats/grid';
import { excerpt, type RowSink } from '../formats/row-sink';
import type { Column, Table } from '../model/catalog';
import { baseName, underlying } from '../model/types';
import { takesAnyWord } from '../sources/postgres/values/parts';
import { count } from '../text';
import { listOf, type RowsColumn, type Store } from './store';

interface Marker {
  readonly target: RowsColumn;
  readonly row: number;
  readonly word: string;
}

const BLANK_NOTES: Partial<Record<GridFormat, string>> = {
  psql: 'psql prints NULL and the empty string alike: blank cells were read as NULL, and as empty in NOT NULL text columns.',
  tsv: 'Blank cells were read as NULL: the empty string is written "".',
};

/** Whether the word could be a value of the column, and so proves nothing about how the file writes NULL. */
function canHold({ type }: Column, word: string): boolean {
  if (type.kind === 'foreign' || takesAnyWord(type)) return true;
  const inner = underlying(type);
  if (inner.kind === 'enum') return inner.labels.includes(word);
  const name = baseName(inner) ?? '';
  if (name === 'json' || name === 'jsonb') return word === 'null' || word === '[null]';
  return inner.kind === 'unknown' || ['bytea', 'xml', 'tsvector', 'tsquery', 'ltree', 'hstore'].includes(name);
}

function isText({ type }: Column): boolean {
  return type.kind !== 'foreign' && takesAnyWord(type);
}

/** A word such as NULL stands for NULL in the whole text once it appears where it can be nothing else. */
function settleMarkers(markers: readonly Marker[], store: Store): boolean {
  const proof = markers.find(({ target, word }) => word === '\\N' || !canHold(target.column, word));
  for (const { target, row, word } of markers) {
    const line = store.lines[row] ?? 1;
    if (word === proof?.word) {
      target.cells[row] = null;
      store.note(line, `The bare word ${word} was read as NULL, and a blank in a text column as the empty string.`);
    } else if (isText(target.column)) {
      store.note(line, `The word ${word} was read as text, since no column of another type writes NULL that way.`);
    }
  }
  return proof !== undefined;
}

/** Decides what blank cells and words such as NULL mean, which takes the columns' types. */
function settleNulls(
  format: GridFormat,
  targets: readonly RowsColumn[],
  markers: readonly Marker[],
  store: Store,
): void {
  const texts = targets.filter(({ column }) => isText(column));
  const blanks = texts.map(({ cells }) =>
    markers.length || format === 'psql' ? cells.flatMap((cell, row) => (cell === null ? [row] : [])) : [],
  );
  const marked = settleMarkers(markers, store);
  texts.forEach(({ column, cells }, at) => {
    const row = cells.indexOf(null);
    const note = BLANK_NOTES[format];
    if (row >= 0 && note && !marked) store.note(store.lines[row] ?? 1, note);
    if (marked || (format === 'psql' && column.notNull)) for (const blank of blanks[at] ?? []) cells[blank] = '';
  });
}

/** A file that quotes every cell has no way to write NULL but "". */
function settleQuotedBlanks(targets: readonly RowsColumn[], store: Store): void {
  for (const { column, cells } of targets) {
    if (canHold(column, '')) continue;
    for (let row = cells.indexOf(''); row >= 0; row = cells.indexOf('', row)) {
      cells[row] = null;
      store.note(
        store.lines[row] ?? 1,
        'Every cell is in quotes, so "" was read as NULL in columns that cannot be empty text.',
      );
    }
  }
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
export function storeGrid(text: string, table: Table, store: Store): GridFormat {
  const start = locate(
    text,
    table.columns.map(({ name }) => name),
  );
  const { format, line } = start;
  const byPosition = start.known ? undefined : namesByPosition(table, start.names, line.number);
  if (byPosition)
    store.note(line.number, `No line names the columns of ${table.name}, so cells were taken in the table's order.`);
  let targets: (RowsColumn | undefined)[] = [];
  let skipsEmpty = false;
  let anyBlank = false;
  const markers: Marker[] = [];
  const sink: RowSink = {
    header(names, number) {
      targets = store.match(byPosition ?? names, number);
      // Spreadsheets leave rows of separators behind, but such a row is also how CSV writes NULL in every column.
      skipsEmpty =
        (format === 'csv' || format === 'tsv') && names.length > 1 && table.columns.some(({ notNull }) => notNull);
    },
    problem: (number, message) => store.problems.push({ line: number, message }),
    row(cells, number, marked) {
      if (!cells[0] && !cells.some(Boolean)) {
        if (skipsEmpty) return store.note(number, 'Rows with nothing in them were skipped.');
        if (cells.length > 1 && cells.every((cell) => cell === null) && format !== 'copy')
          store.note(
            number,
            'Rows with nothing in them were read as NULL in every column: remove them if they are no rows.',
          );
      }
      const row = store.addRow(number);
      anyBlank ||= cells.includes(null);
      for (let at = 0; at < targets.length; at++) targets[at]?.cells.push(cells[at] ?? null);
      for (const at of marked ?? []) {
        const target = targets[at];
        if (target) markers.push({ target, row, word: cells[at] ?? '' });
      }
    },
  };
  scanGrid(text, start, sink, byPosition);
  const found = targets.filter((target) => target !== undefined);
  if (format === 'copy')
    store.note(line.number, "Backslashes were read as COPY's escapes: \\N is NULL, and \\\\ is one backslash.");
  else settleNulls(format, found, markers, store);
  const quotesAll = !anyBlank && /^".*"$/.test(line.text) && format !== 'copy';
  if (quotesAll) settleQuotedBlanks(found, store);
  return format;
}
