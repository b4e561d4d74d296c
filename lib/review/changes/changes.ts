import { type Finding, findingOf } from '../../answers/answer';
import { sameType } from '../../answers/disagreement';
import { allSettings } from '../../answers/routes';
import type { Column, Rename, SchemaPair, Table } from '../../model/catalog';
import { keyOf, type SourceType } from '../../model/types';
import { severity, type Verdict, worst } from '../../rules/verdict';
import { formatType } from '../../sources/postgres/format-type';
import { replicationKey } from '../../tools/keys';
import { toolOf } from '../../tools/registry';
import type { ChangeEffect, ColumnChange, Route } from '../../tools/tool';
import { type Choices, type Place, placeName, tableKey } from '../choices';
import { definitionName } from '../name-rules';
import { type DefinedTable, defineTables } from '../plan';
import { type Profiler, profilerFor } from '../profiles';
import { typeKey } from '../type-key';
import { addedTable, droppedTable, harmless, nowNullable, unknownEffect } from './effects';

export type ChangeKind = ColumnChange['kind'] | 'nullability' | 'add-table' | 'drop-table' | 'rename-table' | 'table';

/** What the tool does about one change. `verdict` counts `findings` too. */
export interface ChangeOutcome extends ChangeEffect {
  readonly kind: ChangeKind;
  /** What changes in the source, in a few words. */
  readonly change: string;
  /** The ordinary findings that the change brings, for the rows to come. */
  readonly findings: readonly Finding[];
  readonly note?: string;
}

/** Under its names after the change, or the last that it had. */
export type SchemaChange = ChangeOutcome & Place;

export interface ChangeReport {
  readonly route: Route;
  readonly verdict: Verdict;
  /** The worst first. */
  readonly changes: readonly SchemaChange[];
}

const CHANGE_NAMES = { add: 'an added', drop: 'a dropped', rename: 'a renamed', retype: 'a retyped' } as const;

function outcome(kind: ChangeKind, change: string, effect: ChangeEffect, findings: Finding[] = []): ChangeOutcome {
  return { ...effect, kind, change, findings, verdict: worst([effect, ...findings]) };
}

function describe(change: ColumnChange): string {
  if (change.kind === 'add') return `added as ${formatType(change.after.type)}`;
  if (change.kind === 'drop') return 'dropped';
  if (change.kind === 'rename') return `renamed from ${change.before.name}`;
  const [before, after] = [formatType(change.before.type), formatType(change.after.type)];
  return before === after ? `the definition of ${after} changes` : `${before} → ${after}`;
}

function columnOutcome(route: Route, profileOf: Profiler, change: ColumnChange, findings?: Finding[]): ChangeOutcome {
  const tool = toolOf(route.tool);
  const typeOf = ({ type, notNull }: Column): string | null => profileOf(type, notNull, false).type;
  const { from, to } = route;
  const untyped = change.kind === 'retype' && (typeOf(change.before) === null || typeOf(change.after) === null);
  const effect = untyped
    ? unknownEffect(tool, 'this change', ', since one of the two types has no known destination type')
    : (tool.change?.({ change, from, to, settings: allSettings(route), typeOf }) ??
      unknownEffect(tool, `${CHANGE_NAMES[change.kind]} column`));
  // The findings are those of the new type's own column, which a tool that keeps the old one never creates.
  const [kept] = effect.columns;
  const stays = change.kind === 'retype' && kept !== undefined && !sameType(to, kept.type, typeOf(change.after));
  return outcome(change.kind, describe(change), effect, stays ? [] : findings);
}

const isOrdinary = ({ reach }: Pick<Finding, 'reach'>): boolean => reach === 'ordinary';

/** The ordinary findings of a column, or without `at` of the table itself. */
function findingsAt({ table, profiles, findings }: DefinedTable, at?: number): Finding[] {
  const name = at === undefined ? undefined : table.columns[at]?.name;
  const own = findings.filter(({ columns }) => (name === undefined ? !columns?.length : columns?.includes(name)));
  const values = at === undefined ? [] : (profiles[at]?.findings.map(({ finding }) => finding) ?? []);
  return [...own.map(({ cause, example }) => findingOf(cause, example)), ...values].filter(isOrdinary);
}

function fresh(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  return after.filter(({ id }) => !before.some((old) => old.id === id));
}

function distinct(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}

interface TablePair {
  readonly before: DefinedTable;
  readonly after: DefinedTable;
  /** New names of columns, by their old ones. */
  readonly renamed: ReadonlyMap<string, string>;
}

/** In two dumps a rename looks like a drop and an add. */
function noteRenames(dropped: readonly Column[], added: readonly Column[], change: SchemaChange): SchemaChange {
  const [own, others] = change.kind === 'drop' ? [dropped, added] : change.kind === 'add' ? [added, dropped] : [[], []];
  const column = own.find(({ name }) => name === change.column);
  const twin = column && others.find(({ type }) => typeKey(type) === typeKey(column.type));
  if (!column || !twin) return change;
  const [from, to] = change.kind === 'drop' ? [column, twin] : [twin, column];
  const note = `This may be a rename of ${from.name} to ${to.name}, which have one type: give the migration to settle it.`;
  return { ...change, note };
}

function columnChanges(route: Route, profileOf: Profiler, pair: TablePair, stated: boolean): SchemaChange[] {
  const { before, after, renamed } = pair;
  const { schema, name: table } = after.table;
  const tool = toolOf(route.tool);
  const changes: SchemaChange[] = [];
  const push = (column: string, found: ChangeOutcome): number => changes.push({ schema, table, column, ...found });
  const positions = new Map(after.table.columns.map(({ name }, at) => [name, at]));
  const taken = new Set(renamed.values());
  const matched = new Set<number>();
  const dropped: Column[] = [];
  before.table.columns.forEach((old, was) => {
    const name = renamed.get(old.name) ?? (taken.has(old.name) ? undefined : old.name);
    const at = (name === undefined ? undefined : positions.get(name)) ?? -1;
    const column = after.table.columns[at];
    if (!column) {
      dropped.push(old);
      push(old.name, columnOutcome(route, profileOf, { kind: 'drop', before: old }));
      return;
    }
    matched.add(at);
    const retyped = typeKey(old.type) !== typeKey(column.type);
    if (old.name === column.name && !retyped && old.notNull === column.notNull) return;
    const brought = fresh(findingsAt(before, was), findingsAt(after, at));
    if (old.name !== column.name)
      push(column.name, columnOutcome(route, profileOf, { kind: 'rename', before: old, after: column }, brought));
    if (retyped) {
      const change = { kind: 'retype', before: old, after: { ...column, notNull: old.notNull } } as const;
      push(column.name, columnOutcome(route, profileOf, change, brought));
    }
    const [had, wanted] = [before.definition.columns[was], after.definition.columns[at]];
    if (old.notNull === column.notNull || !had || !wanted) return;
    const effect = column.notNull
      ? harmless('set-not-null', 'Nothing needs to change: the column holds all that it did.', [had])
      : nowNullable(tool, had, { ...wanted, type: profileOf(old.type, false, false).type });
    push(column.name, outcome('nullability', column.notNull ? 'now NOT NULL' : 'now nullable', effect, brought));
  });
  const added = after.table.columns.filter((column, at) => {
    if (matched.has(at)) return false;
    push(column.name, columnOutcome(route, profileOf, { kind: 'add', after: column }, findingsAt(after, at)));
    return true;
  });
  return stated ? changes : changes.map((change) => noteRenames(dropped, added, change));
}

function keyText(table: Table, renamed?: TablePair['renamed']): string {
  const key = replicationKey(table).map((name) => renamed?.get(name) ?? name);
  return key.length ? `(${key.join(', ')})` : 'none';
}

function tableChanges(route: Route, { before, after, renamed }: TablePair): ChangeOutcome[] {
  const tool = toolOf(route.tool);
  const [old, now] = [before.whole, after.whole];
  const changes: ChangeOutcome[] = [];
  const brought = fresh(findingsAt(before), findingsAt(after));
  if (keyOf(old) !== keyOf(now)) {
    const more = `: the destination has ${definitionName(before.definition)}, where a new pipeline would make ${definitionName(after.definition)}`;
    const change = `renamed from ${placeName({ schema: old.schema, table: old.name })}`;
    changes.push(outcome('rename-table', change, unknownEffect(tool, 'a renamed table', more), brought.splice(0)));
  }
  if (keyText(old, renamed) !== keyText(now)) {
    const effect = unknownEffect(
      tool,
      'a changed key',
      ': while the destination keeps the old one, rows can merge or repeat',
    );
    changes.push(outcome('table', `key ${keyText(old, renamed)} → ${keyText(now)}`, effect, brought.splice(0)));
  }
  const facts = [
    old.replicaIdentity.kind !== now.replicaIdentity.kind &&
      `replica identity ${old.replicaIdentity.kind} → ${now.replicaIdentity.kind}`,
    !old.unlogged !== !now.unlogged && (now.unlogged ? 'now unlogged' : 'now logged'),
  ].filter(Boolean);
  if (facts.length) {
    const kept = new Map(before.table.columns.map(({ name }, at) => [renamed.get(name) ?? name, at]));
    const onColumns = after.table.columns.flatMap(({ name }, at) =>
      kept.has(name) ? fresh(findingsAt(before, kept.get(name)), findingsAt(after, at)) : [],
    );
    brought.push(...distinct(onColumns).filter(({ id }) => after.findings.some(({ cause }) => cause.id === id)));
  }
  if (facts.length || brought.length) {
    const effect = harmless('table', 'The destination’s table keeps its definition.');
    changes.push(outcome('table', facts.join(', ') || 'the table as a whole', effect, brought));
  }
  return changes;
}

/** Choices that name a table or a column hold for it under its new name too. */
function afterRenames(choices: Choices, renames: readonly Rename[]): Choices {
  const follow = (place: Place): Place[] => {
    const own = renames.filter(({ table }) => keyOf(table) === tableKey(place.schema, place.table));
    let moved = place;
    for (const rename of own) {
      if (rename.column === undefined) moved = { ...moved, schema: rename.to.schema, table: rename.to.name };
      else if (rename.column === place.column) moved = { ...moved, column: rename.to };
    }
    return moved === place ? [place] : [place, moved];
  };
  return { ...choices, only: choices.only?.flatMap(follow), leftOut: choices.leftOut?.flatMap(follow) };
}

/** What a route's tool does to the tables that exist when the source changes. A migration's drops are no renames. */
export function reviewChanges(
  pair: SchemaPair & { readonly isMigration?: boolean },
  route: Route,
  choices: Choices = {},
): ChangeReport {
  const tool = toolOf(route.tool);
  const profileOf = profilerFor(route, false);
  const planned = defineTables(pair.after, route, afterRenames(choices, pair.renames));
  const remaining = new Map(planned.map((table) => [keyOf(table.whole), table]));
  const moved = new Map<string, string>();
  const columns = new Map<string, Map<string, string>>();
  for (const rename of pair.renames) {
    const key = keyOf(rename.table);
    if (rename.column === undefined) moved.set(key, keyOf(rename.to));
    else columns.set(key, (columns.get(key) ?? new Map<string, string>()).set(rename.column, rename.to));
  }
  const taken = new Set(moved.values());
  const placed = ({ whole }: DefinedTable, found: ChangeOutcome): SchemaChange => ({
    schema: whole.schema,
    table: whole.name,
    ...found,
  });
  const changes = defineTables(pair.before, route, choices).flatMap((before) => {
    const key = keyOf(before.whole);
    const after = remaining.get(moved.get(key) ?? (taken.has(key) ? '' : key));
    if (!after) {
      const attached = pair.after.tables.some((table) => table.partitionOf && keyOf(table) === key);
      const found = attached
        ? outcome('table', 'now a partition', unknownEffect(tool, 'a table that becomes a partition'))
        : outcome('drop-table', 'table dropped', droppedTable(tool, definitionName(before.definition)));
      return [placed(before, found)];
    }
    remaining.delete(keyOf(after.whole));
    const both = { before, after, renamed: columns.get(key) ?? new Map<string, string>() };
    const own = tableChanges(route, both).map((found) => placed(after, found));
    return [...own, ...columnChanges(route, profileOf, both, pair.isMigration === true)];
  });
  for (const table of remaining.values()) {
    const findings = distinct([undefined, ...table.profiles.keys()].flatMap((at) => findingsAt(table, at)));
    const effect = addedTable(definitionName(table.definition), table.definition.columns);
    changes.push(placed(table, outcome('add-table', 'table added', effect, findings)));
  }
  changes.sort((a, b) => severity(b.verdict) - severity(a.verdict));
  return { route, verdict: worst(changes), changes };
}

/** The same for one column that changes from one type to another. */
export function reviewRetype(route: Route, before: SourceType, after: SourceType, notNull = false): ChangeOutcome {
  const profileOf = profilerFor(route, false);
  const findings = (type: SourceType): Finding[] =>
    profileOf(type, notNull, false)
      .findings.map(({ finding }) => finding)
      .filter(isOrdinary);
  const column = (type: SourceType): Column => ({ name: 'value', type, notNull });
  if (typeKey(before) === typeKey(after))
    return outcome(
      'retype',
      `${formatType(before)} stays`,
      harmless('none', 'The two are one type, so nothing changes.'),
    );
  const change = { kind: 'retype', before: column(before), after: column(after) } as const;
  return columnOutcome(route, profileOf, change, fresh(findings(before), findings(after)));
}
