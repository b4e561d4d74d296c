import { type Finding, findingOf } from '../../answers/answer';
import type { Table } from '../../model/catalog';
import type { TableHistory } from '../../model/history';
import { keyOf, type QualifiedName } from '../../model/types';
import { replicationKey } from '../../tools/keys';
import { placeKey, placeName } from '../choices';
import { definitionName } from '../name-rules';
import type { DefinedTable } from '../plan';
import { columnChanges } from './columns';
import { type Context, type MappedColumn, newFindings, ruleFor } from './context';
import { type Action, type ChangeOutcome, harmless, outcomeOf, unknownAction } from './effects';
import type { TableIdentities } from './renames';
import {
  addedTable,
  attachPartitions,
  changeKey,
  makeLogged,
  removePartitions,
  renameTable,
  replaceTable,
  truncateTable,
  updateKey,
} from './table-actions';

/** A change of a table, or with `column` of one of its columns. */
export interface TableOutcome extends ChangeOutcome, Pick<TableHistory, 'statements'> {
  readonly column?: string;
}

export interface Comparison {
  readonly context: Context;
  readonly identities: TableIdentities;
  /** The keys of all tables before the migration, replicated or not. */
  readonly oldTables: ReadonlySet<string>;
  readonly followed: boolean;
  /** The keys of the tables and columns that only the destination had before the migration. */
  readonly leftBehind: ReadonlySet<string>;
}

const isOrdinary = ({ reach }: Finding): boolean => reach === 'ordinary';
const nameOf = ({ schema, name }: QualifiedName): string => placeName({ schema, table: name });
const distinct = (findings: readonly Finding[]): Finding[] => [
  ...new Map(findings.map((own) => [own.id, own])).values(),
];

/** The ordinary findings of the table's plan that are about one column, or without a name about none. */
function tableFindings({ findings }: DefinedTable, name?: string): Finding[] {
  const own = findings.filter(({ columns }) => (name === undefined ? !columns?.length : columns?.includes(name)));
  return own.map(({ cause, example }) => findingOf(cause, example)).filter(isOrdinary);
}

function mappedColumns(table: DefinedTable): MappedColumn[] {
  return table.table.columns.map((source, at) => ({
    source,
    destination: table.definition.columns[at] ?? { name: source.name, type: null },
    // Most columns do not change, so their findings are never asked for.
    get findings(): Finding[] {
      const ofValues = table.profiles[at]?.findings.map(({ finding }) => finding).filter(isOrdinary) ?? [];
      return [...tableFindings(table, source.name), ...ofValues];
    },
  }));
}

const allFindings = (table: DefinedTable): Finding[] =>
  distinct([...tableFindings(table), ...mappedColumns(table).flatMap(({ findings }) => findings)]);

export function newTable(table: DefinedTable): ChangeOutcome {
  return addedTable(definitionName(table.definition), table.definition.columns, allFindings(table));
}

function listed(tables: readonly QualifiedName[]): string {
  const more = tables.length > 3 ? ` and ${tables.length - 3} more` : '';
  return tables.slice(0, 3).map(nameOf).join(', ') + more;
}

/** Rows that leave or join the table without a row change: TRUNCATE, partitions that come or go, and unlogged writes. */
function rowChanges(
  { context, identities, oldTables }: Comparison,
  before: DefinedTable,
  after: DefinedTable,
): TableOutcome[] {
  const leaves = ({ whole, partitions }: DefinedTable): Table[] =>
    [whole, ...partitions].filter(({ partitionKey }) => !partitionKey);
  const [old, now] = [leaves(before), leaves(after)];
  const [oldKeys, newKeys] = [new Set(old.map(keyOf)), new Set(now.map(keyOf))];
  const kept = now.filter((table) => oldKeys.has(identities.keyBefore(table) ?? ''));
  const truncated = kept.filter((table) => identities.historyOf(table)?.truncated);
  const removed = old.filter((table) => table !== before.whole && !newKeys.has(identities.keyAfter(table) ?? ''));
  const attached = now.filter((table) => {
    const key = identities.keyBefore(table) ?? '';
    return (
      table !== after.whole && (identities.historyOf(table)?.filledAlone || (oldTables.has(key) && !oldKeys.has(key)))
    );
  });
  const change = (
    kind: 'truncate' | 'partition' | 'table',
    words: string,
    action: Action,
    tables: readonly Table[],
  ): TableOutcome => ({
    ...outcomeOf({ kind, change: words, actions: [action] }),
    statements: tables.flatMap((table) => identities.historyOf(table)?.statements ?? []),
  });
  const changes: TableOutcome[] = [];
  if (truncated.length) {
    const words = truncated.length === kept.length ? 'truncated' : `partition ${listed(truncated)} truncated`;
    const cascades = truncated.some((table) => identities.historyOf(table)?.truncated === 'cascade');
    const note = cascades
      ? 'CASCADE also empties every table that refers to this one. Those are not listed.'
      : undefined;
    changes.push({ ...change('truncate', words, truncateTable(context), truncated), note });
  }
  if (removed.length)
    changes.push(change('partition', `partition ${listed(removed)} removed`, removePartitions(context), removed));
  if (attached.length)
    changes.push(change('partition', `partition ${listed(attached)} attached`, attachPartitions(context), attached));
  const logged = kept.filter((table) => identities.historyOf(table)?.madeLogged);
  if (logged.length) changes.push(change('table', 'was unlogged', makeLogged(context), logged));
  return changes;
}

/** An UPDATE that sets a column of the key, by which the destination tells the old rows apart. */
function keyUpdates({ context, identities }: Comparison, { whole }: DefinedTable): TableOutcome[] {
  const key = replicationKey(whole);
  const updated = (identities.historyOf(whole)?.columns ?? []).filter(
    ({ name, added, values, partlyUpdated }) =>
      key.includes(name) && !added && (values.kind === 'updated' || partlyUpdated),
  );
  if (!updated.length) return [];
  const change = `key (${updated.map(({ name }) => name).join(', ')}) updated`;
  const outcome = outcomeOf({ kind: 'update-key', change, actions: [updateKey(context)] });
  return [{ ...outcome, statements: updated.flatMap(({ statements = [] }) => statements) }];
}

/** Changes of the key, the parents, the replica identity and logging, with the findings that they bring. */
function definitionChanges(
  context: Context,
  before: DefinedTable,
  after: DefinedTable,
  formerNames: ReadonlyMap<string, string>,
): ChangeOutcome[] {
  const [old, now] = [before.whole, after.whole];
  const formerName = (name: string): string => formerNames.get(name) ?? name;
  const keyText = (names: readonly string[]): string => (names.length ? `(${names.join(', ')})` : 'none');
  const [oldKey, newKey] = [replicationKey(old), replicationKey(now)];
  const keyChanged = keyText(oldKey) !== keyText(newKey.map(formerName));
  const parentsChanged = (old.inherits?.length ?? 0) !== (now.inherits?.length ?? 0);
  const facts = [
    keyChanged && `key ${keyText(oldKey)} → ${keyText(newKey)}`,
    parentsChanged && (now.inherits ? `now inherits from ${listed(now.inherits)}` : 'no longer inherits'),
    old.replicaIdentity.kind !== now.replicaIdentity.kind &&
      `replica identity ${old.replicaIdentity.kind} → ${now.replicaIdentity.kind}`,
    !old.unlogged !== !now.unlogged && (now.unlogged ? 'now unlogged' : 'now logged'),
  ].filter(Boolean);
  const oldNames = new Set(before.table.columns.map(({ name }) => name));
  const keptColumns = facts.length ? after.table.columns.filter(({ name }) => oldNames.has(formerName(name))) : [];
  const findings = distinct([
    ...newFindings(tableFindings(before), tableFindings(after)),
    ...keptColumns.flatMap(({ name }) =>
      newFindings(tableFindings(before, formerName(name)), tableFindings(after, name)),
    ),
  ]);
  if (!facts.length && !findings.length) return [];
  const first = keyChanged ? changeKey(context) : harmless('table', 'The destination’s table keeps its definition.');
  const others = parentsChanged ? [unknownAction(context, 'a change of inheritance')] : [];
  return [
    outcomeOf({
      kind: 'table',
      change: facts.join(', ') || 'the table as a whole',
      actions: [first, ...others],
      findings,
    }),
  ];
}

export function renamedTable(
  { context, identities }: Comparison,
  before: DefinedTable,
  after: DefinedTable,
): TableOutcome {
  const action = renameTable(context, definitionName(before.definition), definitionName(after.definition));
  const outcome = outcomeOf({
    kind: 'rename-table',
    change: `renamed from ${nameOf(before.whole)}`,
    actions: [action],
  });
  return { ...outcome, statements: identities.historyOf(after.whole)?.statements };
}

/** The changes of a table that exists before and after the migration. */
export function sameTable(comparison: Comparison, before: DefinedTable, after: DefinedTable): TableOutcome[] {
  const { context, identities, followed, leftBehind } = comparison;
  const { schema, name: table } = before.whole;
  const isLeftBehind = (column: string): boolean => leftBehind.has(placeKey({ schema, table, column }));
  const formerNames = identities.formerColumnNames(before.whole);
  const history = identities.historyOf(after.whole);
  const columns = {
    before: mappedColumns(before),
    after: mappedColumns(after),
    formerNames,
    followed,
    history,
    isLeftBehind,
  };
  return [
    ...rowChanges(comparison, before, after),
    ...keyUpdates(comparison, after),
    ...definitionChanges(context, before, after, formerNames),
    ...columnChanges(context, columns),
  ];
}

/** The changes of a destination table whose name now belongs to another source table. */
export function replacedTable(
  { context, identities }: Comparison,
  before: DefinedTable,
  after: DefinedTable,
): TableOutcome[] {
  const does = ruleFor(context, 'replaceTable')?.does;
  const replaced = outcomeOf({
    kind: 'replace-table',
    change: 'replaced by another table',
    actions: [replaceTable(context)],
    findings: newFindings(allFindings(before), allFindings(after)),
  });
  const own = { ...replaced, statements: identities.historyOf(after.whole)?.statements };
  // Only a tool that goes on writing into the old table meets the differences between the two.
  if (does !== undefined && does !== 'continues') return [own];
  const formerNames = new Map<string, string>();
  const columns = { before: mappedColumns(before), after: mappedColumns(after), formerNames, followed: false };
  const differences = [...definitionChanges(context, before, after, formerNames), ...columnChanges(context, columns)];
  return [
    own,
    ...differences.map((change) => ({
      ...change,
      oldRows: replaced.oldRows,
      sourceValues: undefined,
      note: undefined,
    })),
  ];
}
