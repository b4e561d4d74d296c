import type { Destination, TableDefinition } from '../destinations/destination';
import type { Table } from '../model/catalog';
import { rememberByText } from '../remember';
import type { Cause, Evidence, Fix } from '../rules/cause';
import type { TableFinding, TablePlan } from '../tools/tool';
import { placeName } from './choices';
import { FAILS } from './table-rules';

// The rules about names in the destination that hold whichever tool gives them.

const RENAMED = {
  verdict: 'reshaped',
  reach: 'ordinary',
  fix: { text: 'Use the new name in the destination’s queries.' },
} as const;
const RENAME_COLUMN: Fix = {
  text: 'Rename the column in the source, or leave it out.',
  cost: 'Whatever uses the old name must change too.',
};

export type TableName = Pick<TableDefinition, 'schema' | 'name'>;

export function definitionName({ schema, name }: TableName): string {
  return schema === undefined ? name : `${schema}.${name}`;
}

/** A prefix, such as the schema's name, leaves a table easy to find. */
export function renamedTable({ name }: Table, { name: arrives }: TableName, evidence: Evidence): TableFinding[] {
  if (arrives === name || arrives.toUpperCase().includes(name.toUpperCase())) return [];
  const message = `The table arrives as ${arrives}.`;
  const cause: Cause = { ...RENAMED, id: 'table.renamed', title: 'A table gets another name', message, evidence };
  return [{ cause, example: { before: name, after: { value: arrives } } }];
}

function renamedColumn(name: string, arrives: string, evidence: Evidence): TableFinding {
  const message = `The column arrives as ${arrives}.`;
  const cause: Cause = {
    ...RENAMED,
    id: 'table.column-renamed',
    title: 'A column gets another name',
    message,
    evidence,
  };
  return { cause, columns: [name], example: { before: name, after: { value: arrives } } };
}

/** The latest table that has a name (or one that the destination takes for the same), and its first position there. */
interface FirstUse {
  table: number;
  at: number;
}

/** A column's name in the destination. */
interface DestinationName {
  readonly name: string;
  /** Why it is refused. */
  readonly why: string | undefined;
  readonly first: FirstUse;
  /** The latest source name that is known to differ from it in letter case alone. */
  alike: string | undefined;
}

export interface ColumnNames {
  /** What the source's columns arrive as; undefined where none changes. */
  readonly names: readonly string[] | undefined;
  readonly refused: readonly TableFinding[];
  /** A change of letter case alone applies to the whole route, so it is no finding. A tool may give a `column-renamed` of its own. */
  readonly renamed: readonly TableFinding[];
}

/** Tables repeat their columns' names, so each name is checked once. `evidence` is the tool's. */
export function nameChecker(to: Destination, evidence: Evidence): (table: Table, plan: TablePlan) => ColumnNames {
  const firstUses = new Map<string, FirstUse>();
  const destinationNames = new Map<string, DestinationName>();
  const checkName = (name: string): DestinationName => {
    const key = to.nameKey?.(name);
    const first = (key !== undefined && firstUses.get(key)) || { table: 0, at: 0 };
    if (key !== undefined) firstUses.set(key, first);
    const arrival = { name, why: to.refusesName?.(name), first, alike: undefined };
    destinationNames.set(name, arrival);
    return arrival;
  };
  const refusal = (id: string, title: string, message: string, column: string): TableFinding => ({
    cause: { ...FAILS, id, title, message, fix: RENAME_COLUMN, evidence: to.evidence },
    columns: [column],
  });
  let table = 0;
  return ({ columns }, { definition, findings }) => {
    table++;
    const refused: TableFinding[] = [];
    const renamed: TableFinding[] = [];
    let names: string[] | undefined;
    let clashes: Map<number, number> | undefined;
    for (let at = 0; at < definition.columns.length; at++) {
      const name = definition.columns[at]?.name ?? '';
      const arrival = destinationNames.get(name) ?? checkName(name);
      const { why, first } = arrival;
      if (first.table === table) clashes = (clashes ?? new Map()).set(first.at, at).set(at, first.at);
      else {
        first.table = table;
        first.at = at;
      }
      const own = at < columns.length ? columns[at]?.name : undefined;
      if (own === undefined) continue;
      if (why)
        refused.push(
          refusal('table.name-refused', 'A name is refused', `${to.name} refuses the name, which ${why}.`, own),
        );
      if (own === name) continue;
      names ??= columns.map((column) => column.name);
      names[at] = arrival.name;
      if (own === arrival.alike || own.toUpperCase() === name.toUpperCase()) arrival.alike = own;
      else renamed.push(renamedColumn(own, name, evidence));
    }
    // A tool that merges such columns and goes on has its own finding.
    const merged = clashes && findings.find(({ cause }) => cause.id.endsWith('.names-merge'))?.columns;
    for (const [at, other] of clashes ?? []) {
      const own = columns[at];
      if (!own || merged?.includes(own.name)) continue;
      const rival = columns[other]?.name ?? `the added column ${definition.columns[other]?.name}`;
      const message = `In ${to.name}, ${own.name} and ${rival} have the same name, so the table is refused.`;
      refused.push(refusal('table.names-collide', 'Column names collide', message, own.name));
    }
    const told = renamed.length > 0 && findings.some(({ cause }) => cause.id.endsWith('.column-renamed'));
    return { names, refused, renamed: told ? [] : renamed };
  };
}

/** Adds a finding to each table whose destination name another one has too. */
export function withTableCollisions<
  Planned extends { whole: Table; arrives: TableName; findings: readonly TableFinding[] },
>(tables: Planned[], to: Destination): Planned[] {
  const fold = to.tableNameKey ?? ((name: string): string => name);
  const firstsIn = rememberByText(() => new Map<string, Planned>());
  const rivals = new Map<Planned, Table>();
  for (const table of tables) {
    const firstWith = firstsIn(fold(table.arrives.schema ?? ''));
    const key = fold(table.arrives.name);
    const first = firstWith.get(key);
    if (first) rivals.set(first, table.whole).set(table, first.whole);
    else firstWith.set(key, table);
  }
  if (!rivals.size) return tables;
  return tables.map((table) => {
    const rival = rivals.get(table);
    if (!rival) return table;
    const cause: Cause = {
      ...FAILS,
      id: 'table.tables-collide',
      title: 'Table names collide',
      message: `It arrives as ${definitionName(table.arrives)}, and so does ${placeName({ schema: rival.schema, table: rival.name })}.`,
      fix: { text: 'Give one of them another destination name in the tool, or leave it out.' },
      evidence: to.evidence,
    };
    return { ...table, findings: [...table.findings, { cause }] };
  });
}
