import type { Problem, SchemaPair } from '../../model/catalog';
import { digestOf } from '../../model/digest';
import { keyOf, type QualifiedName, type SourceType } from '../../model/types';
import { severity, type Verdict, worse, worst } from '../../rules/verdict';
import { formatType } from '../../sources/postgres/format-type';
import type { Route } from '../../tools/tool';
import { type AppliedChoices, appliedChoices } from '../applied-choices';
import { type Choices, type Place, placeKey } from '../choices';
import { definitionName } from '../name-rules';
import { type DefinedTable, defineTables } from '../plan';
import { typeKey } from '../type-key';
import { pastOf, sameColumn } from './columns';
import { contextOf, mapAlone } from './context';
import { type ChangeOutcome, harmless, outcomeOf, unknownAction } from './effects';
import { publicationChanges } from './publications';
import { choicesAfterRenames, TableIdentities } from './renames';
import { cascadeFromOutside, droppedTable } from './table-actions';
import { type Comparison, newTable, renamedTable, replacedTable, sameTable, type TableOutcome } from './tables';

export type { ChangeKind, ChangeOutcome } from './effects';

/** Under its names after the change, or the last that it had. */
export interface SchemaChange extends ChangeOutcome, Place {
  /** The same whenever the same statements make the same change, so that it can be accepted once. */
  readonly key: string;
  /** The last statement that had a part in it, where that is known. */
  readonly statement?: { readonly file: string; readonly line: number };
}

export interface ChangeReport {
  readonly route: Route;
  readonly choices: AppliedChoices;
  /** At least `unknown` if something was not read. */
  readonly verdict: Verdict;
  /** The worst first. */
  readonly changes: readonly SchemaChange[];
  /** How many problems the input had. With any, the report is incomplete. */
  readonly unread: number;
  /** False where two catalogs were compared, which cannot show what happened to old rows. */
  readonly rewritesChecked: boolean;
}

/** What `readSchemaPair` or `readSince` gives, or just two catalogs. A link has the number of problems in `unread`. */
export interface ChangesInput extends SchemaPair {
  readonly rewritesChecked?: boolean;
  readonly problems?: readonly Problem[];
  readonly unread?: number;
}

function placed({ schema, name: table }: QualifiedName, { statements = [], ...outcome }: TableOutcome): SchemaChange {
  const digests = statements.map(({ digest }) => digest);
  const key = digestOf(JSON.stringify([schema, table, outcome.column, outcome.kind, outcome.change, digests]));
  const last = statements.at(-1);
  return { schema, table, ...outcome, key, ...(last && { statement: { file: last.file, line: last.line } }) };
}

/** What a route's tool does to the tables that it has already loaded when the source changes. */
export function reviewChanges(pair: ChangesInput, route: Route, choices: Choices = {}): ChangeReport {
  const context = contextOf(route);
  const identities = new TableIdentities(pair.renames, pair.history);
  const oldTables = new Set(pair.before.tables.map(keyOf));
  const leftBehind = new Set(choices.leftBehind?.map(placeKey));
  const comparison: Comparison = { context, identities, oldTables, leftBehind, followed: pair.history !== undefined };
  const byKey = (tables: DefinedTable[]): Map<string, DefinedTable> =>
    new Map(tables.map((table) => [keyOf(table.whole), table]));
  const old = byKey(defineTables(pair.before, route, choices));
  const now = byKey(defineTables(pair.after, route, choicesAfterRenames(choices, pair.renames)));
  const partitions = new Set(pair.after.tables.filter(({ partitionOf }) => partitionOf).map(keyOf));

  const changes = [...now].flatMap(([key, after]) => {
    const origin = old.get(identities.keyBefore(after.whole) ?? '');
    // Of a table that was left behind, only the name is known.
    const namesake = old.get(key) ?? (leftBehind.has(key) ? after : undefined);
    const outcomes: TableOutcome[] = origin && origin !== namesake ? [renamedTable(comparison, origin, after)] : [];
    if (namesake && namesake !== origin) outcomes.push(...replacedTable(comparison, namesake, after));
    else outcomes.push(...(origin ? sameTable(comparison, origin, after) : [newTable(after)]));
    return outcomes.map((outcome) => placed(after.whole, outcome));
  });
  const oldScope = [...old.values()].flatMap(({ table, partitions }) => [table, ...partitions]);
  const oldByKey = new Map(oldScope.map((table) => [keyOf(table), table]));
  const narrowed = publicationChanges(comparison, pair, oldByKey, choices.publication);
  for (const { table, outcome } of narrowed) changes.push(placed(table, outcome));
  const unpublished = new Set(narrowed.map(({ table }) => keyOf(table)));
  for (const [key, before] of old) {
    const successor = identities.keyAfter(before.whole) ?? '';
    if (now.has(key) || now.has(successor) || unpublished.has(successor)) continue;
    const attached = unknownAction(context, 'a table that becomes a partition');
    const outcome = partitions.has(successor)
      ? outcomeOf({ kind: 'table', change: 'now a partition', actions: [attached] })
      : droppedTable(context, definitionName(before.definition));
    changes.push(placed(before.whole, outcome));
  }
  const replicated = new Set([...now.values()].flatMap(({ whole, partitions }) => [whole, ...partitions].map(keyOf)));
  for (const table of pair.history ?? []) {
    if (table.truncated === 'cascade' && !replicated.has(keyOf(table)))
      changes.push(placed(table, { ...cascadeFromOutside(context), statements: table.statements }));
  }
  changes.sort((a, b) => severity(b.verdict) - severity(a.verdict));
  const unread = pair.problems?.length ?? pair.unread ?? 0;
  const verdict = worse(worst(changes), unread ? 'unknown' : 'exact');
  const applied = appliedChoices(pair.after, route, choicesAfterRenames(choices, pair.renames));
  return {
    route,
    choices: applied,
    verdict,
    changes,
    unread,
    rewritesChecked: pair.rewritesChecked ?? comparison.followed,
  };
}

/** The same for one column that changes from one type to another. */
export function reviewRetype(route: Route, before: SourceType, after: SourceType, notNull = false): ChangeOutcome {
  if (typeKey(before) === typeKey(after)) {
    const action = harmless('none', 'The two are the same type, so nothing changes.');
    return outcomeOf({ kind: 'retype', change: `${formatType(before)} stays`, actions: [action] });
  }
  const context = contextOf(route);
  const old = mapAlone(context, { name: 'value', type: before, notNull });
  const now = mapAlone(context, { name: 'value', type: after, notNull });
  return sameColumn(context, old, now, pastOf(now.source, old.source, false));
}
