import { excerpt, foldName, type RowProblem } from '../formats/row-sink';
import type { Column, Table } from '../model/catalog';
import { count } from '../text';

/** One column of the pasted rows. */
export interface RowsColumn {
  readonly column: Column;
  /** The text that Postgres is to read, for each row; null for NULL. */
  readonly cells: (string | null)[];
  /** By row: why there is no such text. */
  readonly unread: Map<number, string>;
}

/** Collects rows column by column, whatever order each row names its cells in. */
export interface Store {
  readonly lines: number[];
  readonly problems: RowProblem[];
  readonly notes: RowProblem[];
  /** The column for each name; undefined, and reported once, for a name that has none. */
  match(names: readonly string[], line: number): (RowsColumn | undefined)[];
  /** Gives the new row's index. */
  addRow(line: number): number;
  /** Each message is kept once, with its first line. */
  note(line: number, message: string): void;
  /** The columns that the text has, in the table's order, and the names that only one side has. */
  finish(): { columns: RowsColumn[]; missing: string[]; extra: string[] };
}

const MAX_NAMED = 10;
const MAX_REPORTED_NAMES = 100;

export function listOf(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? ` and ${count(names.length - MAX_NAMED, 'other')}` : '';
  return names.slice(0, MAX_NAMED).map(excerpt).join(', ') + more;
}

/** Rows that do not name the column are NULL there. */
export function setCell({ cells }: RowsColumn, row: number, cell: string | null): void {
  while (cells.length < row) cells.push(null);
  cells[row] = cell;
}

export function createStore(table: Table): Store {
  const exact = new Map(table.columns.map((column) => [column.name, column]));
  const folded = new Map<string, Column[]>();
  for (const column of table.columns)
    folded.set(foldName(column.name), [...(folded.get(foldName(column.name)) ?? []), column]);
  const used = new Map<Column, RowsColumn>();
  const extra = new Set<string>();
  const said = new Set<string>();
  let firstLine: number | undefined;

  function leaveOut(name: string, line: number, why: string): undefined {
    if (!extra.has(name) && extra.size < MAX_REPORTED_NAMES) {
      store.problems.push({ line, message: `The column "${excerpt(name)}" ${why}, so it was left out.` });
    }
    extra.add(name);
  }

  const store: Store = {
    lines: [],
    problems: [],
    notes: [],
    match(names, line) {
      firstLine ??= line;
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
    },
    addRow: (line) => store.lines.push(line) - 1,
    note(line, message) {
      if (!said.has(message)) store.notes.push({ line, message });
      said.add(message);
    },
    finish() {
      const columns = table.columns.flatMap((column) => used.get(column) ?? []);
      for (const { cells } of columns) while (cells.length < store.lines.length) cells.push(null);
      const missing = table.columns.filter((column) => !used.has(column) && !column.generated).map(({ name }) => name);
      if (missing.length && firstLine) store.note(firstLine, `The rows have no values for ${listOf(missing)}.`);
      return { columns, missing, extra: [...extra] };
    },
  };
  return store;
}
