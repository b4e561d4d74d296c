import type { Catalog, Table } from '../model/catalog';
import { keyOf } from '../model/types';
import { tableKey } from '../review/choices';
import type { Review } from '../review/model';
import type { PlannedTable } from '../review/plan';
import { failingPlaces } from '../review/review';
import {
  identityHolders,
  type SourceNeed,
  type SourceStep,
  type SourceTable,
  sourceSteps,
} from '../tools/source-fixes';

// What source.sql changes in each table, and what it leaves for the user to run.

export interface TableChanges {
  /** They take only a brief lock, so source.sql runs them. */
  readonly now: readonly SourceStep[];
  /** They build an index or rewrite the table, so they are commented out. What depends on them waits for the next plan. */
  readonly later: readonly SourceStep[];
}

const isSlow = ({ buildsIndex, rewritesTable }: SourceStep): boolean => !!(buildsIndex || rewritesTable);

function hasIdentity({ replicaIdentity: { kind }, primaryKey, deferrableKey }: Table): boolean {
  return kind === 'default' ? primaryKey.length > 0 && !deferrableKey : kind !== 'nothing';
}

/** Whether UPDATE and DELETE still work on the table and all its partitions once it is published. */
export function canPublish(source: SourceTable): boolean {
  return identityHolders(source).every(hasIdentity);
}

/** By table, the ids of the findings that are not accepted, and that no audit of the whole table has ruled out. */
function openFindings({ causes }: Review): Map<string, Set<string>> {
  const byTable = new Map<string, Set<string>>();
  for (const cause of causes) {
    for (const { schema, table, count } of failingPlaces(cause)) {
      if (count?.rows === 0 && !count.sampled) continue;
      const key = tableKey(schema, table);
      byTable.set(key, (byTable.get(key) ?? new Set<string>()).add(cause.id));
    }
  }
  return byTable;
}

/** What a publication needs of a table, whatever the tool needs. */
function publicationNeeds({ whole }: SourceTable): SourceNeed[] {
  return whole.deferrableKey ? ['full-identity'] : ['identity', 'key'];
}

function changesOf(planned: PlannedTable, open: ReadonlySet<string> | undefined, published: boolean): TableChanges {
  const { whole, findings } = planned;
  const needs = new Set(findings.flatMap(({ cause, needs = [] }) => (open?.has(cause.id) ? needs : [])));
  // A user who has accepted that the table has no key or identity has chosen to leave it as it is.
  const isLeftAlone = findings.some(
    ({ cause, needs }) => cause.verdict === 'fails' && cause.reach === 'ordinary' && needs && !open?.has(cause.id),
  );
  if (isLeftAlone) return { now: [], later: [] };
  if (published && !canPublish(planned)) for (const need of publicationNeeds(planned)) needs.add(need);
  // FULL is never taken away: large values or another publication's row filter may depend on it.
  const isFull = whole.replicaIdentity.kind === 'full';
  if (isFull && needs.size) needs.add('full-identity');

  const all = sourceSteps(planned, needs);
  if (!all.some(isSlow)) return { now: all, later: [] };
  // Until the slow steps have run, an existing unique index may be enough to replicate the table.
  if (!isFull) needs.delete('full-identity');
  const quick = sourceSteps(planned, needs);
  return { now: quick.some(isSlow) ? [] : quick, later: all.filter(isSlow) };
}

/** The changes to each table that needs any, by `keyOf`. With `published`, the tables go into a publication. */
export function sourceChanges(
  tables: readonly PlannedTable[],
  review: Review,
  published: boolean,
): Map<string, TableChanges> {
  const open = openFindings(review);
  const changes = new Map<string, TableChanges>();
  for (const table of tables) {
    const key = keyOf(table.whole);
    const own = changesOf(table, open.get(key), published);
    if (own.now.length || own.later.length) changes.set(key, own);
  }
  return changes;
}

function withIdentity(table: Table, { sets, key = [] }: SourceStep): Table {
  if (sets === 'index-identity') return { ...table, replicaIdentity: { kind: 'index', columns: key } };
  return { ...table, replicaIdentity: { kind: sets === 'full-identity' ? 'full' : 'default' } };
}

/** The schema once source.sql has run. */
export function catalogAfter(catalog: Catalog, changes: Iterable<TableChanges>): Catalog {
  const steps = new Map([...changes].flatMap(({ now }) => now.map((step) => [keyOf(step.table), step])));
  const tables = catalog.tables.map((table) => {
    const step = steps.get(keyOf(table));
    return step ? withIdentity(table, step) : table;
  });
  return { ...catalog, tables };
}
