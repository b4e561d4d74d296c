import { excerpt, foldName, type RowProblem } from '../formats/row-sink';
import type { Column, Table } from '../model/catalog';
import { baseName, genericType } from '../model/types';
import { count } from '../text';

/** One column of some rows. */
export interface RowsColumn {
  readonly column: Column;
  /** The text that Postgres is to read, for each row; null for NULL. */
  readonly cells: (string | null)[];
  /** By row: why there is no such text. */
  readonly unread: Map<number, string>;
}

/** Rows that were read, column by column, with what was noticed while reading them. */
export interface StoredRows {
  /** The line on which each row starts. */
  readonly lines: readonly number[];
  /** The table's columns that the file has, in the table's order. */
  readonly columns: readonly RowsColumn[];
  readonly missing: readonly string[];
  readonly extra: readonly string[];
  /** What was left out: rows that are ragged or malformed, and columns that the table lacks. */
  readonly problems: readonly RowProblem[];
  /** What the text left open and how it was taken: NULLs, a missing header, missing columns. */
  readonly notes: readonly RowProblem[];
}

/** Collects one batch of rows at a time, whatever order each row names its cells in. */
export interface Store {
  /** The line of each row of this batch. */
  readonly lines: readonly number[];
  /** The column for each name; undefined, and reported once, for a name that has none. */
  match(names: readonly string[], line: number): (RowsColumn | undefined)[];
  /** The columns that some name has matched, in the table's order. */
  columns(): RowsColumn[];
  hasAllColumns(): boolean;
  /** Gives the new row's index in this batch. */
  addRow(line: number): number;
  /** A cell that is never set is NULL. */
  set(target: RowsColumn, row: number, cell: string | null): void;
  problem(line: number, message: string): void;
  /** Only the first note with each key is kept. */
  note(line: number, message: string, key?: string): void;
  /** Roughly the memory that this batch takes, in characters. */
  size(): number;
  /** Gives this batch, and starts the next. */
  take(): StoredRows;
}

/** What a cell counts for in a batch's size, beside its text. */
const CELL_SIZE = 8;
const PROBLEM_SIZE = 200;
const MAX_EXTRA_NAMES = 10_000;
const MAX_NAMED = 10;
const MAX_REPORTED_NAMES = 100;

export function listOf(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? ` and ${count(names.length - MAX_NAMED, 'other')}` : '';
  return names.slice(0, MAX_NAMED).map(excerpt).join(', ') + more;
}

const YEAR_LAST = /^\d\d?[/.-]\d\d?[/.-]\d/;

/** Spreadsheets rewrite dates in the order of their country, which the text does not name. */
function noteDateOrder({ column: { name, type }, cells }: RowsColumn, store: Store): void {
  if (!/^(?:date|timestamp)/.test(baseName(genericType(type)) ?? '')) return;
  const row = cells.findIndex((cell) => cell !== null && YEAR_LAST.test(cell));
  if (row < 0) return;
  const message = `In ${name}, ${excerpt(cells[row] ?? '')} was read month first, as Postgres does: write YYYY-MM-DD to be sure.`;
  store.note(store.lines[row] ?? 1, message, `date order in ${name}`);
}

const byLine = (a: RowProblem, b: RowProblem): number => a.line - b.line;

export function createStore(table: Table): Store {
  const exact = new Map(table.columns.map((column) => [column.name, column]));
  const folded = new Map<string, Column[]>();
  for (const column of table.columns)
    folded.set(foldName(column.name), [...(folded.get(foldName(column.name)) ?? []), column]);
  const used = new Map<Column, RowsColumn>();
  const extra = new Set<string>();
  const said = new Set<string>();
  const lines: number[] = [];
  const problems: RowProblem[] = [];
  const notes: RowProblem[] = [];
  let characters = 0;
  let firstLine: number | undefined;
  // Nearly every JSON object or INSERT names the same columns as the one before it.
  let last: { readonly names: readonly string[]; readonly targets: (RowsColumn | undefined)[] } | undefined;

  function leaveOut(name: string, line: number, why: string): undefined {
    if (!extra.has(name) && extra.size < MAX_REPORTED_NAMES)
      store.problem(line, `The column "${excerpt(name)}" ${why}, so it was left out.`);
    if (extra.size < MAX_EXTRA_NAMES) extra.add(name);
  }

  function match(names: readonly string[], line: number): (RowsColumn | undefined)[] {
    const spelled = new Set(names.map((name) => exact.get(name)));
    const taken = new Set<Column>();
    return names.map((name) => {
      const alike = folded.get(foldName(name)) ?? [];
      const [column, rival] = exact.has(name) ? [exact.get(name)] : alike.filter((each) => !spelled.has(each));
      if (!column && !name) return undefined;
      if (!alike.length) return leaveOut(name, line, `is not in ${table.name}`);
      if (rival) return leaveOut(name, line, `could be any of ${listOf(alike.map((each) => each.name))}`);
      if (!column || taken.has(column)) return leaveOut(name, line, 'comes a second time');
      taken.add(column);
      const target = used.get(column) ?? { column, cells: [], unread: new Map() };
      used.set(column, target);
      return target;
    });
  }

  const store: Store = {
    lines,
    match(names, line) {
      firstLine ??= line;
      if (last?.names.length !== names.length || last.names.some((name, at) => name !== names[at]))
        last = { names, targets: match(names, line) };
      return last.targets;
    },
    columns: () => table.columns.flatMap((column) => used.get(column) ?? []),
    hasAllColumns: () => used.size === table.columns.length,
    addRow: (line) => lines.push(line) - 1,
    set({ cells }, row, cell) {
      while (cells.length < row) cells.push(null);
      cells[row] = cell;
      characters += cell?.length ?? 0;
    },
    problem: (line, message) => void problems.push({ line, message }),
    note(line, message, key = message) {
      if (!said.has(key)) notes.push({ line, message });
      said.add(key);
    },
    size: () => characters + CELL_SIZE * lines.length * Math.max(used.size, 1) + PROBLEM_SIZE * problems.length,
    take() {
      const missing = table.columns.filter((column) => !used.has(column) && !column.generated).map(({ name }) => name);
      if (missing.length && firstLine) store.note(firstLine, `The rows have no values for ${listOf(missing)}.`);
      const columns = store.columns().map((target) => {
        const { column, cells, unread } = target;
        while (cells.length < lines.length) cells.push(null);
        noteDateOrder(target, store);
        const taken = { column, cells: cells.splice(0), unread: new Map(unread) };
        unread.clear();
        return taken;
      });
      characters = 0;
      return {
        lines: lines.splice(0),
        columns,
        missing,
        extra: [...extra],
        problems: problems.splice(0).sort(byLine),
        notes: notes.splice(0).sort(byLine),
      };
    },
  };
  return store;
}
