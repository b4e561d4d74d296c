import { InputError } from '../errors';
import { addCopyRow } from '../formats/copy-text';
import { scanCsv } from '../formats/csv';
import { linesOf } from '../formats/lines';
import { excerpt, type RowSink, widthProblem } from '../formats/row-sink';
import type { Table } from '../model/catalog';
import { roundToScale } from '../model/text/decimal';
import { base, baseName, type QualifiedName } from '../model/types';
import { constantText, skippedCast } from '../sources/postgres/values/constant-text';
import { type SqlCell, scanSql, type Target } from './sql-statements';
import { listOf, type RowsColumn, type Store, setCell } from './store';

const DEFAULTED = "This row takes the column's default, which is not known here.";

export function names(target: Pick<Target, 'schema' | 'name'>, table: QualifiedName): boolean {
  return target.name === table.name && (target.schema ?? table.schema) === table.schema;
}

function titleOf({ schema, name }: Target): string {
  return schema === undefined ? name : `${schema}.${name}`;
}

/** The tables that the text has rows for, those with an empty COPY block last. */
export function targetsIn(text: string): Target[] {
  const filled = new Map<string, Target>();
  const empty = new Map<string, Target>();
  scanSql(text, {
    copy: (target, data) => (data ? filled : empty).set(titleOf(target), target),
    insert: (target) => void filled.set(titleOf(target), target),
    problem: () => undefined,
  });
  return [...new Map([...filled, ...empty]).values()];
}

function addCell(target: RowsColumn, row: number, cell: SqlCell, store: Store): void {
  const { column, unread } = target;
  const type = column.type.kind === 'foreign' ? base('text') : column.type;
  if (cell.kind === 'expression') {
    if (cell.sql.toLowerCase() !== 'default')
      unread.set(row, `${cell.sql || 'An empty cell'} is not a literal, and SQL is never run.`);
    else if (column.default || column.generated) unread.set(row, DEFAULTED);
    return;
  }
  // An INSERT rounds a number with a fraction where the same text in quotes would be refused.
  const rounds =
    cell.kind === 'number' && /^-?\d{1,30}\.\d{1,30}$/.test(cell.text) && /^int[248]$/.test(baseName(type) ?? '');
  const text = rounds ? roundToScale(cell.text, 0) : constantText(cell, type);
  if (text === undefined)
    unread.set(row, `This ${cell.kind === 'bits' ? 'bit string' : cell.kind} is not a value of the column's type.`);
  else setCell(target, row, text);
  const cast = skippedCast(cell, type);
  if (cast)
    store.note(
      store.lines[row] ?? 1,
      `In ${column.name}, a cast to ${cast} was not applied: the literal was read as the column's type.`,
    );
}

function addCopyBlock(
  targets: readonly (RowsColumn | undefined)[],
  data: string,
  line: number,
  options: string,
  store: Store,
): void {
  const csv = /\bcsv\b/i.test(options);
  const [, delimiter] = /\bdelimiter\s+(?:as\s+)?'([^'"\\\n\r\ufeff])'/i.exec(options) ?? [];
  const unusual =
    /\b(?:binary|null|quote|escape|force\w*|default)\b/i.test(options) ||
    (/\bdelimiter\b/i.test(options) && !(csv && delimiter));
  if (unusual) {
    store.problems.push({
      line: line - 1,
      message: `A COPY with the options ${excerpt(options)} cannot be read: use plain text or CSV.`,
    });
    return;
  }
  const header = /\bheader\b(?!\s+(?:false|off|0))/i.test(options) ? line : 0;
  const sink: RowSink = {
    header: () => undefined,
    problem: (number, message) => store.problems.push({ line: number, message }),
    row(cells, number) {
      if (number === header || (cells.length === 1 && !cells[0] && targets.length > 1)) return;
      if (cells.length !== targets.length) return sink.problem(number, widthProblem(cells.length, targets.length));
      const row = store.addRow(number);
      targets.forEach((target, at) => {
        if (target) setCell(target, row, cells[at] ?? null);
      });
    },
  };
  const from = { start: 0, number: line, text: '' };
  if (csv) scanCsv(data, from, delimiter ?? ',', sink);
  else for (const { text, number } of linesOf(data, from)) addCopyRow(sink, text, number);
}

/** Reads the statements for which `tableOf` gives a table, and says whether there were any. */
function storeStatements(text: string, tableOf: (target: Target) => Table | undefined, store: Store): boolean {
  const problems = store.problems.length;
  // For each set of columns that statements name: the rows that have it.
  const shapes = new Map<string, { targets: (RowsColumn | undefined)[]; rows: number[] }>();
  const shapeOf = (
    columns: readonly string[],
    line: number,
  ): { targets: (RowsColumn | undefined)[]; rows: number[] } => {
    const key = columns.join('\0');
    const shape = shapes.get(key) ?? { targets: store.match(columns, line), rows: [] };
    shapes.set(key, shape);
    return shape;
  };
  let found = false;
  scanSql(text, {
    problem: (line, message) => store.problems.push({ line, message }),
    copy(target, data, line, options) {
      const stored = tableOf(target)?.columns.filter((column) => !column.generated);
      if (!stored) return;
      found = true;
      const { targets, rows } = shapeOf(target.columns ?? stored.map(({ name }) => name), target.line);
      const first = store.lines.length;
      addCopyBlock(targets, data, line, options, store);
      for (let row = first; row < store.lines.length; row++) rows.push(row);
    },
    insert(target) {
      const table = tableOf(target);
      if (!table) return undefined;
      found = true;
      const columns = target.columns ?? table.columns.map(({ name }) => name);
      let width = target.columns?.length;
      return (cells, line) => {
        // Without a column list, a statement's rows may all stop short of the last columns.
        width ??= Math.min(cells.length, columns.length);
        if (cells.length !== width && cells.length !== columns.length) {
          store.problems.push({ line, message: widthProblem(cells.length, columns.length) });
          return;
        }
        const { targets, rows } = shapeOf(columns.slice(0, cells.length), target.line);
        const row = store.addRow(line);
        rows.push(row);
        cells.forEach((cell, at) => {
          const column = targets[at];
          if (column) addCell(column, row, cell, store);
        });
      };
    },
  });
  const defaulted = new Set(
    [...shapes.values()].flatMap(({ targets }) => targets.filter((target) => target?.column.default)),
  );
  for (const { targets, rows } of shapes.values()) {
    for (const target of defaulted)
      if (!targets.includes(target)) for (const row of rows) target?.unread.set(row, DEFAULTED);
  }
  if (!found) store.problems.length = problems;
  return found;
}

/** The table and, at any depth, its partitions: a dump has a partitioned table's rows under their names. */
export function familyOf(table: Table, tables: readonly Table[]): Table[] {
  const family = new Set([table]);
  for (const parent of family) {
    if (!parent.partitionKey) continue;
    for (const child of tables) if (child.partitionOf && names(child.partitionOf, parent)) family.add(child);
  }
  return [...family];
}

export function storeSql(text: string, table: Table, tables: readonly Table[], store: Store): void {
  const family = familyOf(table, tables);
  if (storeStatements(text, (target) => family.find((member) => names(target, member)), store)) return;
  const targets = targetsIn(text);
  const namesakes = targets.filter(({ name }) => name.toLowerCase() === table.name.toLowerCase());
  const [only, second] = namesakes.length ? namesakes : targets;
  if (!only) throw new InputError('This SQL has no INSERT or COPY block whose rows can be read.');
  if (second) throw new InputError(`This SQL has no rows for ${table.name}, only for ${listOf(targets.map(titleOf))}.`);
  store.note(only.line, `The rows of ${excerpt(titleOf(only))} were read as rows of ${table.schema}.${table.name}.`);
  storeStatements(text, (target) => (titleOf(target) === titleOf(only) ? table : undefined), store);
}
