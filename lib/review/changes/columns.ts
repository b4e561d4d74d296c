import type { Finding } from '../../answers/answer';
import { sameType } from '../../answers/disagreement';
import type { Column } from '../../model/catalog';
import { type ColumnHistory, type OldValues, type TableHistory, worseRewrite } from '../../model/history';
import { castRewrite } from '../../sources/postgres/casts';
import { formatType } from '../../sources/postgres/format-type';
import { typeKey } from '../type-key';
import {
  addColumn,
  changeNullability,
  dropColumn,
  harmToDefault,
  newLabels,
  renameColumn,
  retypeColumn,
  wantedType,
} from './column-actions';
import { type Context, type MappedColumn, mapAlone, newFindings, ruleFor } from './context';
import { type Action, BY_HAND, type ChangeOutcome, harmless, KEPT, outcomeOf, unknownAction } from './effects';
import {
  type ColumnPast,
  oldRowsInNewColumn,
  oldRowsInReusedColumn,
  oldRowsInSameColumn,
  REWRITE_WORDS,
} from './old-rows';
import { withPossibleRenames } from './possible-renames';

// One account of each destination column. Most tools know a column only by its name, so what counts is which source
// column has that name before the migration and which has it afterwards.

export interface ColumnPairs {
  readonly before: readonly MappedColumn[];
  readonly after: readonly MappedColumn[];
  /** The old names of renamed columns, by their new ones. */
  readonly formerNames: ReadonlyMap<string, string>;
  /** The statements were followed, so a table without a history was not touched. */
  readonly followed: boolean;
  readonly history?: TableHistory;
  /** Whether the destination still has a column of this name that the source dropped or renamed earlier. */
  readonly isLeftBehind?: (name: string) => boolean;
}

export interface ColumnOutcome extends ChangeOutcome, Pick<ColumnHistory, 'statements'> {
  readonly column: string;
}

/** What old rows hold in an added column, if it was added with the default that it has now. */
function valuesFromCatalog(column: Column): OldValues {
  if (column.generated || column.default === 'volatile') return { kind: 'computed' };
  return { kind: column.default ? 'constant' : 'null' };
}

/** The recorded history, completed by what the two catalogs show. `origin` is the same column before the migration. */
export function pastOf(
  column: Column,
  origin: Column | undefined,
  followed: boolean,
  history?: ColumnHistory,
): ColumnPast {
  const { name } = column;
  if (!origin) {
    const values = valuesFromCatalog(column);
    return history
      ? { ...history, followed }
      : { name, values, constantStored: values.kind === 'constant', followed: false };
  }
  const renamedFrom = origin.name === name ? undefined : origin.name;
  const past: ColumnPast = { name, values: { kind: 'unchanged' }, ...history, followed, renamedFrom };
  const recorded = past.values.kind === 'rewritten' ? past.values.how : undefined;
  if (past.retyped || recorded === 'relabelled' || origin.type.kind === 'foreign' || column.type.kind === 'foreign')
    return past;
  const how = typeKey(origin.type) === typeKey(column.type) ? undefined : castRewrite(origin.type, column.type);
  return how
    ? { ...past, values: { kind: 'rewritten', how: worseRewrite(recorded, how) ?? how }, resent: false }
    : past;
}

function describeType({ type: before }: Column, { type: after }: Column): string | false {
  if (typeKey(before) === typeKey(after)) return false;
  const [old, now] = [formatType(before), formatType(after)];
  if (old !== now) return `${old} → ${now}`;
  const labels = newLabels(before, after).map((label) => `'${label}'`);
  return labels.length ? `${now} now has ${labels.join(', ')}` : `the definition of ${now} changes`;
}

/** What changed about one source column, in a few words; empty if nothing did. */
function describe(before: Column, after: Column, { values }: ColumnPast): string {
  const type = describeType(before, after);
  const rewrite = values.kind === 'rewritten' && values.how;
  // A plain change of type speaks for itself.
  const isNamed = rewrite && (!type || rewrite === 'expression' || rewrite === 'unsent' || rewrite === 'relabelled');
  return [
    before.name !== after.name && `renamed from ${before.name}`,
    type,
    isNamed && REWRITE_WORDS[rewrite].label,
    before.notNull !== after.notNull && (after.notNull ? 'now NOT NULL' : 'now nullable'),
  ]
    .filter(Boolean)
    .join(', ');
}

interface Adjustment {
  readonly actions: Action[];
  readonly columns: ChangeOutcome['columns'];
  readonly findings: readonly Finding[];
}

/** What the tool does to the existing column of `before`, to take the values of `after`. */
function adjust(context: Context, before: MappedColumn, after: MappedColumn): Adjustment {
  const retyped =
    typeKey(before.source.type) === typeKey(after.source.type) ? undefined : retypeColumn(context, before, after);
  const nullability = before.source.notNull === after.source.notNull ? [] : [changeNullability(context, before)];
  const columns = retyped?.columns ?? [before.destination];
  // A tool that keeps the old column never creates the one that the new type's findings are about.
  const [kept] = retyped?.columns ?? [];
  const staysOld = kept && !sameType(context.to, kept.type, wantedType(context, before, after));
  const coming = staysOld ? mapAlone(context, { ...before.source, notNull: after.source.notNull }) : after;
  const findings = newFindings(before.findings, coming.findings);
  return { actions: [...(retyped ? [retyped] : []), ...nullability], columns, findings };
}

/** A column that keeps its destination column. */
export function sameColumn(
  context: Context,
  before: MappedColumn,
  after: MappedColumn,
  past: ColumnPast,
): ChangeOutcome {
  const { actions, columns, findings } = adjust(context, before, after);
  const { name } = after.destination;
  const renamed = past.renamedFrom !== undefined;
  if (renamed && name !== before.destination.name) actions.unshift(renameColumn(context, after.source, name));
  else if (renamed) {
    const effect = `The rename changes nothing: ${context.tool.name} writes both names as ${name}.`;
    actions.unshift({ ...harmless('rename-column', effect), id: `${context.tool.id}.rename-column` });
  }
  const rewritten = past.values.kind === 'rewritten';
  const [first = harmless('rewrite', 'The destination’s column keeps its definition.'), ...others] = actions;
  const retyped = rewritten || typeKey(before.source.type) !== typeKey(after.source.type);
  return outcomeOf({
    kind: renamed ? 'rename' : retyped ? 'retype' : 'nullability',
    change: describe(before.source, after.source, past),
    actions: [first, ...others],
    oldRows: oldRowsInSameColumn(context, past, after.source, before.source.type),
    sourceValues: past.values,
    columns: columns.map(({ type }) => ({ name, type })),
    findings,
  });
}

function leftEarlier({ id, evidence }: Action): Action {
  const effect = 'An earlier migration left that column behind, and it may have another type.';
  return { id, verdict: 'unknown', effect, fix: 'Drop the old column by hand in the destination first.', evidence };
}

/** A destination column whose name now belongs to another source column. */
function reusedColumn(context: Context, before: MappedColumn, after: MappedColumn, past: ColumnPast): ChangeOutcome {
  const { actions, columns, findings } = adjust(context, before, after);
  const rule = ruleFor(context, 'renameColumn', after.source);
  const effect = `${context.tool.name} knows a column by its name, so it writes the new column’s values into the old ${before.destination.name}.`;
  const reuse: Action =
    rule?.does === 'drop-and-add'
      ? { id: `${context.tool.id}.replace-column`, verdict: 'exact', effect, evidence: rule.evidence }
      : unknownAction(context, 'a column that takes the name of another');
  const source =
    past.renamedFrom === undefined ? `a new ${formatType(after.source.type)} column` : `the column ${past.renamedFrom}`;
  return outcomeOf({
    kind: past.renamedFrom === undefined ? 'replace' : 'rename',
    change: `replaced by ${source}`,
    actions: [reuse, ...(before === after ? [leftEarlier(reuse)] : actions)],
    oldRows: oldRowsInReusedColumn(context, past, after.source),
    sourceValues: past.values,
    columns,
    findings,
  });
}

/** A column that the destination does not have yet. `abandoned` is its former column, if no other takes that name. */
function newColumn(
  context: Context,
  after: MappedColumn,
  past: ColumnPast,
  origin?: MappedColumn,
  abandoned?: MappedColumn,
): ChangeOutcome {
  const { source } = after;
  const added = addColumn(context, after);
  const dropped = abandoned && dropColumn(context, abandoned);
  const [destination = after.destination] = added.columns;
  const former = dropped && { name: abandoned.destination.name, stays: dropped.columns.length > 0 };
  const nullFix = after.findings.find(({ example }) => example?.before === null)?.fix.text;
  const others: Action[] = [...(dropped ? [dropped] : []), ...harmToDefault(context, source, past.values)];
  if (past.sentEarlier) {
    const effect =
      'An earlier UPDATE sent this name with another type or for another column, so the destination’s column may be that one.';
    others.push({ id: added.id, verdict: 'unknown', effect, fix: BY_HAND, evidence: added.evidence });
  }
  return outcomeOf({
    kind: origin ? 'rename' : 'add',
    change: origin ? describe(origin.source, source, past) : `added as ${formatType(source.type)}`,
    actions: origin ? [renameColumn(context, source, destination.name), added, ...others] : [added, ...others],
    oldRows: oldRowsInNewColumn(context, past, { source, destination, former, nullFix }),
    sourceValues: past.followed || origin ? past.values : undefined,
    columns: [...(dropped?.columns ?? []), ...added.columns],
    findings: newFindings(origin?.findings ?? [], after.findings),
  });
}

function droppedColumn(context: Context, before: MappedColumn): ChangeOutcome {
  const action = dropColumn(context, before);
  const oldRows = action.columns.length ? KEPT : { ...KEPT, text: 'Old rows lose the column, as in the source.' };
  return outcomeOf({ kind: 'drop', change: 'dropped', actions: [action], oldRows, columns: action.columns });
}

/** A column that only existed during the migration, but that an UPDATE made a streaming tool see. */
function temporaryColumn(context: Context, name: string): ColumnOutcome[] {
  const rule = ruleFor(context, 'dropColumn');
  if (!context.tool.streams || rule?.does !== 'keeps' || ruleFor(context, 'addColumn')?.does !== 'adds') return [];
  const action: Action = {
    id: `${context.tool.id}.drop-column`,
    verdict: 'reshaped',
    effect: 'An UPDATE ran while the column existed, so it is added to the destination and stays there.',
    oldRows: 'Old rows keep what the UPDATE sent.',
    fix: 'Drop the column by hand in the destination.',
    evidence: rule.evidence,
  };
  return [
    { ...outcomeOf({ kind: 'drop', change: 'exists only during the migration', actions: [action] }), column: name },
  ];
}

export function columnChanges(
  context: Context,
  { before, after, formerNames, followed, history, isLeftBehind }: ColumnPairs,
): ColumnOutcome[] {
  const bySourceName = new Map(before.map((column) => [column.source.name, column]));
  const byDestinationName = new Map(before.map((column) => [column.destination.name, column]));
  const histories = new Map(history?.columns.map((column) => [column.name, column]));
  const renamedAway = new Set(formerNames.values());
  const originOf = ({ source: { name } }: MappedColumn): MappedColumn | undefined => {
    const isNew = histories.get(name)?.added || (renamedAway.has(name) && !formerNames.has(name));
    return isNew ? undefined : bySourceName.get(formerNames.get(name) ?? name);
  };
  const seesStatements = ruleFor(context, 'renameColumn')?.does === 'renames';
  const existingOf = (column: MappedColumn): MappedColumn | undefined => {
    const origin = originOf(column);
    const keepsName = origin?.destination.name === column.destination.name;
    if (seesStatements || keepsName) return origin;
    // The type of a column that was left behind is not known, so the new one stands in for it.
    return (
      byDestinationName.get(column.destination.name) ?? (isLeftBehind?.(column.destination.name) ? column : undefined)
    );
  };
  const inUse = new Set(after.map(existingOf));
  const changes: ColumnOutcome[] = [];
  const added: MappedColumn[] = [];
  for (const column of after) {
    const { source } = column;
    const [origin, existing] = [originOf(column), existingOf(column)];
    const past = pastOf(source, origin?.source, followed, histories.get(source.name));
    if (origin && origin === existing && !describe(origin.source, source, past)) continue;
    const outcome = !existing
      ? newColumn(context, column, past, origin, inUse.has(origin) ? undefined : origin)
      : (existing === origin ? sameColumn : reusedColumn)(context, existing, column, past);
    if (!existing) inUse.add(origin);
    if (!existing && !origin) added.push(column);
    changes.push({ ...outcome, column: source.name, statements: past.statements });
  }
  const dropped = before.filter((column) => !inUse.has(column));
  for (const column of dropped) changes.push({ ...droppedColumn(context, column), column: column.source.name });
  if (followed)
    return [...changes, ...(history?.temporaryColumns ?? []).flatMap((name) => temporaryColumn(context, name))];
  return withPossibleRenames(context, changes, { before, after, dropped, added });
}
