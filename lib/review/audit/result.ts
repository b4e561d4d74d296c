import { InputError } from '../../errors';
import { readGrid } from '../../formats/grid';
import type { RowProblem } from '../../formats/row-sink';
import type { Catalog, Table } from '../../model/catalog';
import { keyOf } from '../../model/types';
import { remember } from '../../remember';
import { count } from '../../text';
import type { Route } from '../../tools/tool';
import { type Choices, placeKey, placeName } from '../choices';
import { type CheckedTable, checkedTables } from './checks';
import { type Audit, auditOfTables, type Counts, setCount } from './counts';
import { END_OF_RESULT, FAILED_TABLE } from './scan-sql';

export interface AuditReading {
  readonly audit: Audit;
  /** Rows that could not be used, and a result that is cut short. */
  readonly problems: readonly RowProblem[];
}

const COUNT_COLUMNS = ['schema_name', 'table_name', 'column_name', 'finding', 'rows'] as const;
/** These show that a check ran. Without them only a count above zero means anything. */
const PROOF_COLUMNS = ['rows_read', 'sample_percent', 'check_id'] as const;
const COLUMNS = [...COUNT_COLUMNS, ...PROOF_COLUMNS, 'note'] as const;

type Cells = Record<(typeof COLUMNS)[number], string>;
type ResultRow = Cells & { readonly line: number };

const NO_PROOF =
  'An audit result has no check_id column, so it does not show which checks ran and proves no zero. Run a new audit query.';
const OTHER_CHECKS = 'Some counts were made for another route, other settings or another schema, and were not used.';
const EMPTY_SAMPLE = 'The sample read no rows of some tables. Audit those with a larger sample, or in full.';

/** Spaces, control characters, psql's spellings of those, and a spreadsheet's guard against formulas. */
const NOT_SHOWN = /[\s\p{Cc}]|\\(?:r|x[0-9a-f]{2}|u[0-9a-f]{4})|^'(?=[=+@-])/giu;

/** Finds an item by its exact name, or by the name that psql or a spreadsheet shows if only one item has that. */
function nameFinder<Item>(
  items: readonly Item[],
  namesOf: (item: Item) => string[],
): (...names: string[]) => Item | undefined {
  const shown = (names: string[]): string => names.map((name) => name.replace(NOT_SHOWN, '').toLowerCase()).join('\0');
  const exact = new Map(items.map((item) => [namesOf(item).join('\0'), item]));
  const similar = new Map<string, Item | undefined>();
  for (const item of items) {
    const key = shown(namesOf(item));
    similar.set(key, similar.has(key) ? undefined : item);
  }
  return (...names) => exact.get(names.join('\0')) ?? similar.get(shown(names));
}

/** Also reads what a spreadsheet makes of a count: "1,204", "1 204" or "1204.0". */
function wholeNumber(cell: string): number | undefined {
  const text = cell.trim();
  const digits = /^\d{1,3}(?:[,.' \u00a0\u202f]\d{3})+$/.test(text) ? text.replace(/\D/g, '') : text;
  return /^\d{1,15}(?:[.,]00?)?$/.test(digits) ? Number.parseInt(digits, 10) : undefined;
}

function readRows(text: string): { rows: ResultRow[]; problems: RowProblem[]; hasProof: boolean; lastLine: number } {
  // Without --quiet, psql prints some lines for each table before the result. A border may precede the header.
  const before = text.slice(0, Math.max(0, text.search(/schema.name/i))).split('\n');
  const skipped = before.slice(0, -2);
  const grid = readGrid(text.slice(skipped.reduce((length, line) => length + line.length + 1, 0)), {
    expected: COLUMNS,
  });
  const header = grid.header.map((name) => name.trim().toLowerCase().replace(/[ -]/g, '_'));
  const hasProof = header.includes('check_id');
  const missing = [...COUNT_COLUMNS, ...(hasProof ? PROOF_COLUMNS : [])].find((name) => !header.includes(name));
  if (missing)
    throw new InputError(`This is not the audit’s result: it has no ${missing} column. Paste it with its header line.`);
  const positions = COLUMNS.map((name) => [name, header.indexOf(name)] as const);
  const rows = grid.rows.map((cells, at) => {
    const row = Object.fromEntries(positions.map(([name, position]) => [name, cells[position] ?? ''])) as Cells;
    const [finding = '', check_id = ''] = [row.finding, row.check_id].map((id) => id.trim().toLowerCase());
    return { ...row, finding, check_id, line: (grid.lines[at] ?? 0) + skipped.length };
  });
  const problems = grid.problems.map(({ line, message }) => ({ line: line + skipped.length, message }));
  return { rows, problems, hasProof, lastLine: rows.at(-1)?.line ?? grid.headerLine + skipped.length };
}

/** The last row of a result says how many came before it. Several results may be pasted together. */
function cutShort(rows: readonly ResultRow[]): string | undefined {
  const ends = rows.filter(({ finding }) => finding === END_OF_RESULT);
  const stated = ends.reduce((sum, end) => sum + (wholeNumber(end.rows) ?? 0), 0);
  const found = rows.filter(({ check_id, finding }) => check_id || finding === FAILED_TABLE).length;
  const advice = 'Export all of it, since many clients show only the first rows.';
  if (!ends.length || found > stated)
    return `The result is cut short: its last row, ${END_OF_RESULT}, is missing. ${advice}`;
  return found < stated ? `The result had ${count(stated, 'row')}, but this copy has ${found}. ${advice}` : undefined;
}

/** Reads the result of `auditQuery`. A check counts as run only if the result has its row. */
export function readAudit(text: string, catalog: Catalog, route: Route, choices: Choices = {}): AuditReading {
  const tables = checkedTables(catalog, route, choices);
  const { rows, problems, hasProof, lastLine } = readRows(text);
  const full: Counts = {};
  const sampled: Counts = {};
  const failures: Record<string, string> = {};
  const notes = new Set(hasProof ? [] : [NO_PROOF]);
  const findTable = nameFinder(catalog.tables, ({ schema, name }) => [schema, name]);
  const columnFinder = remember(({ columns }: Table) => nameFinder(columns, ({ name }) => [name]));
  const replicated = new Map(tables.map((table) => [table.whole, table]));
  const checksByName = remember(({ columns }: CheckedTable) => new Map(columns.map((own) => [own.name, own.checks])));
  const markedAsSample = !hasProof && rows.some(({ finding }) => finding === '(sampled)');

  /** Returns what is wrong with the row, if anything. */
  function take(row: ResultRow): string | undefined {
    if (!row.table_name) return 'This row has no table_name, so it is no part of the audit’s result.';
    const table = findTable(row.schema_name, row.table_name);
    if (table && row.finding === FAILED_TABLE) failures[keyOf(table)] = row.note;
    if (row.finding.startsWith('(')) return undefined;
    if (!row.column_name) return 'This row has no column_name.';
    const affected = wholeNumber(row.rows);
    if (affected === undefined) return `"${row.rows}" is not a count of rows.`;
    // A zero that we cannot place does no harm, but affected rows must not go unnoticed.
    const unplaced = (problem: string): string | undefined => {
      notes.add(OTHER_CHECKS);
      return affected ? problem : undefined;
    };
    if (!table)
      return unplaced(`The schema has no table ${placeName({ schema: row.schema_name, table: row.table_name })}.`);
    const column = columnFinder(table)(row.column_name);
    const place = { schema: table.schema, table: table.name, column: column?.name ?? row.column_name };
    if (!column) return unplaced(`The schema has no column ${placeName(place)}.`);
    const checked = replicated.get(table);
    const checks = checked && checksByName(checked).get(column.name);
    if (!checked || !checks) return undefined;
    const check = checks.find(({ finding }) => finding === row.finding);
    const id = check && check.id + checked.scope;
    if (!id || (hasProof && id !== row.check_id))
      return unplaced(
        `The count of ${row.finding} in ${placeName(place)} is for another route, scope, setting or type.`,
      );
    const isSample =
      row.sample_percent || hasProof ? !/^100(?:[.,]0+)?$/.test(row.sample_percent.trim()) : markedAsSample;
    const readNothing = isSample && !wholeNumber(row.rows_read);
    if (affected || (hasProof && !readNothing)) setCount(isSample ? sampled : full, placeKey(place), id, affected);
    else if (hasProof) notes.add(EMPTY_SAMPLE);
    return undefined;
  }

  for (const row of rows) {
    const message = row.finding === END_OF_RESULT ? undefined : take(row);
    if (message) problems.push({ line: row.line, message });
  }
  const cut = hasProof && cutShort(rows);
  if (cut) problems.push({ line: lastLine, message: cut });
  const audit = auditOfTables({ full, sampled, failures, notes: [...notes] }, tables, route);
  return { audit, problems: problems.sort((a, b) => a.line - b.line) };
}
