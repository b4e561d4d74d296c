import { InputError } from '../errors';
import { addCopyRow } from '../formats/copy-text';
import { scanCsv } from '../formats/csv';
import { linesOf } from '../formats/lines';
import { excerpt, type RowSink, type Scan, widthProblem } from '../formats/row-sink';
import type { Table } from '../model/catalog';
import { roundToScale } from '../model/text/decimal';
import { baseName, genericType, type QualifiedName } from '../model/types';
import { constantText, skippedCast } from '../sources/postgres/values/constant-text';
import { type SqlCell, type SqlPart, sqlParts, type Target } from './sql-statements';
import { listOf, type RowsColumn, type Store } from './store';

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
  for (const part of sqlParts(text)) {
    if ('target' in part) (part.kind === 'copy' && !part.data ? empty : filled).set(titleOf(part.target), part.target);
  }
  return [...new Map([...filled, ...empty]).values()];
}

function addCell(target: RowsColumn, row: number, cell: SqlCell, store: Store): void {
  const { column, unread } = target;
  const type = genericType(column.type);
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
  else store.set(target, row, text);
  const cast = skippedCast(cell, type);
  if (cast)
    store.note(
      store.lines[row] ?? 1,
      `In ${column.name}, a cast to ${cast} was not applied: the literal was read as the column's type.`,
    );
}

/** Where the cells of a statement go. `defaulted` are the columns with a default that only other statements name. */
interface Destination {
  readonly targets: readonly (RowsColumn | undefined)[];
  readonly defaulted: readonly RowsColumn[];
}

function addRow({ defaulted }: Destination, line: number, store: Store): number {
  const row = store.addRow(line);
  for (const { unread } of defaulted) unread.set(row, DEFAULTED);
  return row;
}

type Part<Kind> = Extract<SqlPart, { kind: Kind }>;

function* scanCopyBlock({ data, line, options }: Part<'copy'>, destination: Destination, store: Store): Scan {
  const { targets } = destination;
  const csv = /\bcsv\b/i.test(options);
  const [, delimiter] = /\bdelimiter\s+(?:as\s+)?'([^'"\\\n\r\ufeff])'/i.exec(options) ?? [];
  const unusual =
    /\b(?:binary|null|quote|escape|force\w*|default)\b/i.test(options) ||
    (/\bdelimiter\b/i.test(options) && !(csv && delimiter));
  if (unusual) {
    store.problem(line - 1, `A COPY with the options ${excerpt(options)} cannot be read: use plain text or CSV.`);
    return;
  }
  const header = /\bheader\b(?!\s+(?:false|off|0))/i.test(options) ? line : 0;
  const sink: RowSink = {
    header: () => undefined,
    problem: store.problem,
    row(cells, number) {
      if (number === header || (cells.length === 1 && !cells[0] && targets.length > 1)) return;
      if (cells.length !== targets.length) return sink.problem(number, widthProblem(cells.length, targets.length));
      const row = addRow(destination, number, store);
      targets.forEach((target, at) => {
        if (target) store.set(target, row, cells[at] ?? null);
      });
    },
  };
  const from = { start: 0, number: line, text: '' };
  if (csv) yield* scanCsv(data, from, delimiter ?? ',', sink);
  else for (const { text, number } of linesOf(data, from)) yield addCopyRow(sink, text, number);
}

type TableOf = (target: Target) => Table | undefined;

/** The COPY blocks and inserted rows that have a table, each with the names of its columns, and the problems. */
function* namedParts(
  text: string,
  tableOf: TableOf,
): Generator<Part<'problem'> | (Part<'copy' | 'row'> & { readonly columns: readonly string[] })> {
  let columns: readonly string[] = [];
  let width: number | undefined;
  for (const part of sqlParts(text, (target) => tableOf(target) !== undefined)) {
    if (part.kind === 'problem') yield part;
    else if (part.kind === 'copy') {
      const stored = tableOf(part.target)?.columns.filter((column) => !column.generated);
      if (stored) yield { ...part, columns: part.target.columns ?? stored.map(({ name }) => name) };
    } else if (part.kind === 'insert') {
      columns = part.target.columns ?? tableOf(part.target)?.columns.map(({ name }) => name) ?? [];
      width = part.target.columns?.length;
    } else {
      const { length } = part.cells;
      // Without a column list, a statement's rows may all stop short of the last columns.
      width ??= Math.min(length, columns.length);
      yield length === width || length === columns.length
        ? { ...part, columns: columns.slice(0, length) }
        : { kind: 'problem', line: part.line, message: widthProblem(length, columns.length) };
    }
  }
}

function* scanStatements(text: string, tableOf: TableOf, store: Store): Scan {
  // Every batch has the same columns, so those that only later statements name are found first.
  for (const part of namedParts(text, tableOf)) {
    if (part.kind !== 'problem') store.match(part.columns, part.target.line);
    if (store.hasAllColumns()) break;
  }
  const withDefault = store.columns().filter(({ column }) => column.default);
  for (const part of namedParts(text, tableOf)) {
    if (part.kind === 'problem') {
      yield store.problem(part.line, part.message);
      continue;
    }
    const targets = store.match(part.columns, part.target.line);
    const destination = { targets, defaulted: withDefault.filter((column) => !targets.includes(column)) };
    if (part.kind === 'copy') yield* scanCopyBlock(part, destination, store);
    else {
      const row = addRow(destination, part.line, store);
      part.cells.forEach((cell, at) => {
        const column = targets[at];
        if (column) addCell(column, row, cell, store);
      });
      yield;
    }
  }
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

export function scanSql(text: string, table: Table, tables: readonly Table[], store: Store): Scan {
  const family = familyOf(table, tables);
  const memberOf: TableOf = (target) => family.find((member) => names(target, member));
  for (const part of sqlParts(text)) {
    if ('target' in part && memberOf(part.target)) return scanStatements(text, memberOf, store);
  }
  const targets = targetsIn(text);
  const namesakes = targets.filter(({ name }) => name.toLowerCase() === table.name.toLowerCase());
  const [only, second] = namesakes.length ? namesakes : targets;
  if (!only) throw new InputError('This SQL has no INSERT or COPY block whose rows can be read.');
  if (second) throw new InputError(`This SQL has no rows for ${table.name}, only for ${listOf(targets.map(titleOf))}.`);
  store.note(only.line, `The rows of ${excerpt(titleOf(only))} were read as rows of ${table.schema}.${table.name}.`);
  return scanStatements(text, (target) => (titleOf(target) === titleOf(only) ? table : undefined), store);
}
