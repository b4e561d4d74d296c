import type { Node, RangeVar, TruncateStmt, UpdateStmt, VacuumStmt } from 'libpg-query';
import { type Database, missing, refuse } from '../database/database';
import { type Attribute, family, isRelation, type Relation } from '../database/model';
import { IDENTIFIER, identifiersIn, NAME, parseName } from '../database/names';
import { findAll, lastString, pick, pickAll, relationName, uncast } from '../script/ast';
import { noteTableRewrite } from './column-events';
import { type Tracker, UNLOGGED } from './tracker';

// What statements about rows do to old rows. Nothing is recorded unless the database has a tracker.

/** Types that are never stored out of line (TOAST), so that any update of a row sends their value. */
const ALWAYS_SENT = /^(?:bool|int[248]|float[48]|numeric|money|date|time(?:stamp)?(?:tz)?|interval|uuid|inet|cidr)$/;

function tableNamed(db: Database, name: RangeVar | undefined): Relation | undefined {
  const member = db.findMember(relationName(name));
  return isRelation(member) ? member : undefined;
}

/** The tables whose rows a statement on this name reaches. */
function reachedTables(db: Database, name: RangeVar | undefined): Relation[] {
  const table = tableNamed(db, name);
  if (!table) return [];
  if (name?.inh) return [...family(table)];
  // A partitioned table has no rows of its own.
  return table.partitionKey ? [] : [table];
}

function noteSentNames(tracker: Tracker, table: Relation): void {
  const known = tracker.tables.get(table)?.firstSent ?? new Map();
  const fresh = table.columns.filter(({ name }) => !known.has(name));
  if (!fresh.length || table.unlogged) return;
  const entries = fresh.map((column) => [column.name, { column, type: column.type }] as const);
  tracker.amendTable(table, { firstSent: new Map([...known, ...entries]) });
}

function noteUpdatedColumn(
  tracker: Tracker,
  table: Relation,
  column: Attribute,
  isSet: boolean,
  allRows: boolean,
): void {
  const { values, updatedAs = [], resentAs } = tracker.stateOf(table, column);
  const name = table.unlogged ? UNLOGGED : column.name;
  if (isSet) {
    tracker.changeColumn(table, column, {
      values: allRows ? { kind: 'updated' } : values,
      partlyUpdated: !allRows,
      updatedAs: updatedAs.includes(name) ? updatedAs : [...updatedAs, name],
      resentAs: allRows || resentAs === name ? name : undefined,
    });
    return;
  }
  const { def, array } = column.type;
  const isSmall = values.kind === 'constant' || (!array && (def.body.kind === 'enum' || ALWAYS_SENT.test(def.name)));
  if (allRows && isSmall && !column.generated) tracker.amendColumn(table, column, { resentAs: name });
}

function noteUpdatedRows(tracker: Tracker, table: Relation, assigned: readonly string[], allRows: boolean): void {
  noteSentNames(tracker, table);
  for (const column of table.columns)
    noteUpdatedColumn(tracker, table, column, assigned.includes(column.name), allRows);
}

/** A partition's rows are some of the rows of each table above it. */
function noteInAncestors(tracker: Tracker, table: Relation | undefined, assigned: readonly string[]): void {
  const parent = table?.isPartition ? table.parents[0] : undefined;
  if (!parent) return;
  noteUpdatedRows(tracker, parent, assigned, false);
  noteInAncestors(tracker, parent, assigned);
}

/** Whether an UPDATE surely reaches every old row: it has no condition, or asks for NULL in a column that is all NULL. */
function reachesAllRows(tracker: Tracker, table: Relation, { whereClause, fromClause }: UpdateStmt): boolean {
  if (fromClause) return false;
  if (!whereClause || pick(whereClause, 'A_Const')?.boolval?.boolval) return true;
  const test = pick(whereClause, 'NullTest');
  const tested = test?.nulltesttype === 'IS_NULL' && lastString(pick(test.arg, 'ColumnRef')?.fields);
  const column = table.columns.find(({ name }) => name === tested);
  const state = column && tracker.stateOf(table, column);
  return state?.values.kind === 'null' && !state.partlyUpdated;
}

/** `SET a = a` is left out, as it changes nothing. */
function assignedColumns(targets: readonly Node[] | undefined): string[] {
  return pickAll(targets, 'ResTarget').flatMap(({ name = '', val }) => {
    const fields = pick(val, 'ColumnRef')?.fields;
    return fields?.length === 1 && lastString(fields) === name ? [] : [name];
  });
}

/** Whether an expression can give the column's own value as it is, which leaves a large one (TOAST) unsent. */
function mayKeepValue(expression: Node | undefined, column: string): boolean {
  const node = uncast(expression);
  const choice = pick(node, 'CaseExpr');
  const results = [
    ...(pick(node, 'CoalesceExpr')?.args ?? []),
    ...pickAll(choice?.args, 'CaseWhen').map(({ result }) => result),
    choice?.defresult,
  ];
  if (lastString(pick(node, 'ColumnRef')?.fields) === column) return true;
  return results.some((result) => result && mayKeepValue(result, column));
}

function noteUpdate(
  db: Database,
  tracker: Tracker,
  name: RangeVar | undefined,
  assigned: string[],
  update?: UpdateStmt,
): void {
  const targets = pickAll(update?.targetList, 'ResTarget');
  for (const table of reachedTables(db, name)) {
    const staysRewritten = (column: Attribute): boolean =>
      tracker.stateOf(table, column).values.kind === 'rewritten' &&
      targets.some((target) => target.name === column.name && mayKeepValue(target.val, column.name));
    const kept = table.columns.filter(staysRewritten).map((column) => column.name);
    const changed = assigned.filter((column) => !kept.includes(column));
    noteUpdatedRows(tracker, table, changed, update !== undefined && reachesAllRows(tracker, table, update));
  }
  noteInAncestors(tracker, tableNamed(db, name), assigned);
}

export function noteInsert(db: Database, name: RangeVar | undefined): void {
  const table = tableNamed(db, name);
  if (table && !table.isPartition) db.tracker?.amendTable(table, { filledAlone: true });
}

/** Finds the statements that write rows in a tree, those under WITH too. */
export function noteWrites(db: Database, tree: Node): void {
  const { tracker } = db;
  if (!tracker) return;
  for (const update of findAll(tree, 'UpdateStmt'))
    noteUpdate(db, tracker, update.relation, assignedColumns(update.targetList), update);
  for (const { relation, onConflictClause } of findAll(tree, 'InsertStmt')) {
    noteInsert(db, relation);
    if (!onConflictClause?.targetList) continue;
    // The row that is updated already has the new row's values in the columns on which the two conflict.
    const equal = pickAll(onConflictClause.infer?.indexElems, 'IndexElem').map(({ name }) => name);
    const assigned = assignedColumns(onConflictClause.targetList).filter((name) => !equal.includes(name));
    noteUpdate(db, tracker, relation, assigned);
  }
  for (const { relation, mergeWhenClauses } of findAll(tree, 'MergeStmt')) {
    noteInsert(db, relation);
    const updates = pickAll(mergeWhenClauses, 'MergeWhenClause').filter(
      ({ commandType }) => commandType === 'CMD_UPDATE',
    );
    for (const { targetList } of updates) noteUpdate(db, tracker, relation, assignedColumns(targetList));
  }
}

const UPDATE_IN_CODE = new RegExp(String.raw`\bupdate\s+(?:only\s+)?(${NAME})\s([^;]{1,4000})`, 'gi');
const ASSIGNED_IN_CODE = new RegExp(String.raw`(?:\bset\b|,)\s{0,99}(${IDENTIFIER}|\([^()]{1,2000}\))\s{0,99}=`, 'gi');

/** An UPDATE in a DO block, such as a backfill in batches, may have set its columns in some rows. */
export function noteUpdatesInCode(db: Database, code: string): void {
  const { tracker } = db;
  if (!tracker) return;
  for (const [, table = '', rest = ''] of code.matchAll(UPDATE_IN_CODE)) {
    const { schema, name } = parseName(table);
    const [assignments = ''] = rest.split(/\swhere\s/i);
    const assigned = [...assignments.matchAll(ASSIGNED_IN_CODE)].flatMap(([, names = '']) => identifiersIn(names));
    noteUpdate(db, tracker, { schemaname: schema, relname: name, inh: true }, assigned);
  }
}

export function truncate(db: Database, { relations, behavior }: TruncateStmt): void {
  db.touch();
  for (const name of pickAll(relations, 'RangeVar')) {
    if (!db.findMember(relationName(name))) refuse(missing('relation', relationName(name)));
    for (const table of reachedTables(db, name))
      db.tracker?.changeTable(table, { truncated: behavior === 'DROP_CASCADE' ? 'cascade' : 'alone' });
  }
}

/** VACUUM FULL and CLUSTER write the named tables anew, or all of them. */
export function noteRewrittenTables(db: Database, names: readonly (RangeVar | undefined)[]): void {
  if (!db.tracker) return;
  const tables = names.length ? names.flatMap((name) => tableNamed(db, name) ?? []) : db.tables();
  for (const table of tables) noteTableRewrite(db, table);
}

export function vacuum(db: Database, { options, rels }: VacuumStmt): void {
  const names = pickAll(rels, 'VacuumRelation').map(({ relation }) => relation);
  if (pickAll(options, 'DefElem').some(({ defname }) => defname === 'full')) noteRewrittenTables(db, names);
}
