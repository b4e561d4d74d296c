import { InputError } from '../../errors';
import { type Grid, readGrid } from '../../formats/grid';
import { FOOTER, linesOf } from '../../formats/lines';
import type { RowProblem } from '../../formats/row-sink';
import type { Catalog } from '../../model/catalog';
import { keyOf, type QualifiedName } from '../../model/types';
import { remember } from '../../remember';
import { count } from '../../text';
import type { Route } from '../../tools/tool';
import { type Choices, placeKey, placeName } from '../choices';
import type { PlannedTable } from '../plan';
import type { Profile } from '../profiles';
import { auditedTables, checksOf, MARKS, RESULT_COLUMNS } from './checks';

export interface AuditedColumn {
  readonly name: string;
  readonly sourceType: string;
  /** The findings that the query had. A count holds only while a finding still has this message. */
  readonly checked: readonly { readonly id: string; readonly message: string }[];
  /** One for each of `checked`; null where it is not known. */
  readonly rows: readonly (number | null)[];
}

export interface AuditedTable extends QualifiedName {
  readonly sampled?: true;
  readonly columns: readonly AuditedColumn[];
}

/** What audits have counted, tied to the findings that they were made for. */
export interface Audit {
  readonly tool: string;
  readonly to: string;
  readonly tables: readonly AuditedTable[];
}

export interface AuditReading {
  readonly audit: Audit;
  /** Rows that could not be used. With any, a missing row no longer counts as zero. */
  readonly problems: readonly RowProblem[];
}

/** Spaces, control characters, psql's spellings of those, and a spreadsheet's guard against formulas. */
const NOT_SHOWN = /[\s\p{Cc}]|\\(?:r|x[0-9a-f]{2}|u[0-9a-f]{4})|^'(?=[=+@-])/giu;

/** Finds a name as it is, or as psql's table or a spreadsheet shows it if only one name looks so. */
function finder<Item>(
  items: readonly Item[],
  parts: (item: Item) => string[],
): (...names: string[]) => Item | undefined {
  const loose = (names: string[]): string => names.map((name) => name.replace(NOT_SHOWN, '').toLowerCase()).join('\0');
  const exact = new Map(items.map((item) => [parts(item).join('\0'), item]));
  let similar: Map<string, Item | undefined> | undefined;
  return (...names) => {
    const found = exact.get(names.join('\0'));
    if (found) return found;
    if (!similar) {
      similar = new Map();
      for (const item of items) similar.set(loose(parts(item)), similar.has(loose(parts(item))) ? undefined : item);
    }
    return similar.get(loose(names));
  };
}

function wholeNumber(text: string): number | undefined {
  const digits = /^\d{1,3}(?:[,.' \u00a0\u202f]\d{3})+$/.test(text) ? text.replace(/\D/g, '') : text;
  return /^\d{1,15}(?:[.,]00?)?$/.test(digits) ? Number.parseInt(digits, 10) : undefined;
}

/** Without --quiet, psql prints three lines for each table before the result. A border may precede the header. */
function fromHeader(text: string): { body: string; skipped: number } {
  const before = text
    .slice(0, Math.max(0, text.search(/schema_name/i)))
    .split('\n')
    .slice(0, -2);
  return { body: text.slice(before.reduce((length, line) => length + line.length + 1, 0)), skipped: before.length };
}

interface Findings {
  /** By table. */
  readonly marks: Map<string, string>;
  /** By column, then finding. */
  readonly counts: Map<string, Map<string, number>>;
  readonly problems: RowProblem[];
  /** Where a database client may have stopped listing: the tables whose rows surely came before that point. */
  readonly before?: ReadonlySet<string>;
}

/** How many rows database clients show or export unless told otherwise. */
const CLIENT_LIMITS = new Set([100, 200, 500, 1000, 5000, 10_000]);

/** psql ends each of its tables with the number of rows, so a copy that lacks some can be told. */
function missingRows(body: string, { format, rows, headerLine }: Grid): RowProblem[] {
  if (format !== 'psql') return [];
  const footers = [...linesOf(body)].filter(({ text, number }) => number > headerLine && FOOTER.test(text));
  const stated = footers.reduce((sum, { text }) => sum + Number.parseInt(text.slice(1), 10), 0);
  if (stated <= rows.length) return [];
  const message = `psql counted ${count(stated, 'row')}, but ${count(rows.length, 'row')} could be read: paste the whole result.`;
  return [{ line: footers.at(-1)?.number ?? headerLine, message }];
}

function readRows(text: string, catalog: Catalog, planned: readonly PlannedTable[]): Findings {
  const { body, skipped } = fromHeader(text);
  const grid = readGrid(body, { expected: RESULT_COLUMNS });
  const header = grid.header.map((name) => name.trim().toLowerCase().replace(/[ -]/g, '_'));
  const missing = RESULT_COLUMNS.find((name) => !header.includes(name));
  if (missing)
    throw new InputError(`This is not the audit’s result: it has no ${missing} column. Paste it with its header line.`);
  const found: Findings = { marks: new Map(), counts: new Map(), problems: [...grid.problems] };
  const findTable = finder(catalog.tables, ({ schema, name }) => [schema, name]);
  const plans = new Map(planned.map((table) => [table.whole, table]));
  const marks = new Set<string>(Object.values(MARKS));
  const listed = new Set<string>();
  const take = ([schema = '', name = '', columnName = '', label = '', number = '']: string[]): string | undefined => {
    const id = label.trim().toLowerCase();
    const table = findTable(schema, name);
    if (!table && !name) return 'This row has no table_name, so it is no part of the audit’s result.';
    if (!table) return `The schema has no table ${placeName({ schema, table: name })}.`;
    listed.add(keyOf(table));
    if (marks.has(id)) return void found.marks.set(keyOf(table), id);
    const column =
      table.columns.find((each) => each.name === columnName) ??
      finder(table.columns, (each) => [each.name])(columnName);
    const place = { schema: table.schema, table: table.name, column: column?.name ?? columnName };
    if (!column && !columnName) return 'This row has no column_name.';
    if (!column) return `The schema has no column ${placeName(place)}.`;
    const rows = wholeNumber(number.trim());
    if (rows === undefined) return `"${number}" is not a count of rows.`;
    const plan = plans.get(table);
    const profile = plan?.profiles[plan.table.columns.indexOf(column)];
    if (!profile) return undefined;
    if (!checksOf(profile).some((check) => check.id === id))
      return `${placeName(place)} has no finding ${id} here, so the result is for another route or other settings.`;
    const key = placeKey(place);
    found.counts.set(key, (found.counts.get(key) ?? new Map<string, number>()).set(id, rows));
    return undefined;
  };
  const positions = RESULT_COLUMNS.map((name) => header.indexOf(name));
  grid.rows.forEach((cells, at) => {
    const message = take(positions.map((position) => cells[position] ?? ''));
    if (message) found.problems.push({ line: grid.lines[at] ?? 0, message });
  });
  const problems = found.problems.length ? found.problems : missingRows(body, grid);
  return {
    ...found,
    problems: problems.map(({ line, message }) => ({ line: line + skipped, message })),
    before: CLIENT_LIMITS.has(grid.rows.length) ? new Set([...listed].slice(0, -1)) : undefined,
  };
}

/** Reads the pasted result of `auditQuery`, which must have had this catalog, route and choices. */
export function readAudit(text: string, catalog: Catalog, route: Route, choices: Choices = {}): AuditReading {
  const planned = auditedTables(catalog, route, choices);
  const { marks, counts, problems, before } = readRows(text, catalog, planned);
  const inParts = [...marks.values()].some((mark) => mark !== MARKS.missed);
  const anySample = [...marks.values()].includes(MARKS.sampled);
  const checkedIn = remember((profile: Profile) => checksOf(profile).map(({ id, message }) => ({ id, message })));
  const tables = planned.flatMap(({ table, profiles }): AuditedTable[] => {
    const { schema, name } = table;
    const mark = marks.get(keyOf(table));
    const covered = !inParts && (before?.has(keyOf(table)) ?? true);
    const finished = !problems.length && (mark ? mark === MARKS.audited || mark === MARKS.sampled : covered);
    const columns = profiles.flatMap((profile, at): AuditedColumn[] => {
      const column = table.columns[at]?.name ?? '';
      const own = counts.get(placeKey({ schema, table: name, column }));
      const checks = checksOf(profile);
      if (!checks.length || !(finished || own)) return [];
      const rows = checks.map(({ id, complete }) => own?.get(id) ?? (finished && complete ? 0 : null));
      return [{ name: column, sourceType: profile.answer.sourceType, checked: checkedIn(profile), rows }];
    });
    const sampled = mark ? mark === MARKS.sampled : anySample;
    return columns.length ? [{ schema, name, sampled: sampled || undefined, columns }] : [];
  });
  return { audit: { tool: route.tool, to: route.to, tables }, problems: problems.sort((a, b) => a.line - b.line) };
}

/** A table's later counts replace its earlier ones, unless they are a sample's and those are not. */
export function combineAudits(earlier: Audit | undefined, later: Audit): Audit {
  if (earlier?.tool !== later.tool || earlier.to !== later.to) return later;
  const tables = new Map(earlier.tables.map((table) => [keyOf(table), table]));
  for (const table of later.tables) {
    const old = tables.get(keyOf(table));
    if (!old || old.sampled || !table.sampled) tables.set(keyOf(table), table);
  }
  return { ...later, tables: [...tables.values()] };
}
