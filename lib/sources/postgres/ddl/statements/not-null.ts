import type { Constraint, Node } from 'libpg-query';
import { type Database, refuse } from '../database/database';
import { type Attribute, family, findColumn, type NotNull, type Relation } from '../database/model';
import { defaultName, IDENTIFIER, identifiersIn } from '../database/names';
import { option, pick, pickAll } from '../script/ast';

// NOT NULL follows Postgres 18, where it is a named, inherited constraint. What older servers allow is allowed too.

export function ownNotNull(table: Relation, column: string, name?: string, noInherit = false): NotNull {
  return { name, table: table.name, column, local: true, noInherit };
}

export function inheritedNotNull(notNull: NotNull | undefined): NotNull | undefined {
  return notNull && !notNull.noInherit ? { ...notNull, local: false } : undefined;
}

export function inheritsNotNull(table: Relation, name: string): boolean {
  return table.parents.some((parent) => findColumn(parent, name)?.notNull?.noInherit === false);
}

export function requireColumn(table: Relation, name: string): Attribute {
  return findColumn(table, name) ?? refuse(`column "${name}" of relation "${table.name}" does not exist`);
}

export function setNotNull(db: Database, table: Relation, notNull: NotNull, recurse: boolean): void {
  const column = requireColumn(table, notNull.column);
  const onlyThisTable = !recurse && !table.partitionKey && table.children.size > 0;
  if (!column.notNull) db.set(column, 'notNull', onlyThisTable ? { ...notNull, noInherit: true } : notNull);
  else if (!column.notNull.local) db.set(column, 'notNull', { ...column.notNull, local: true });
  if (!recurse || notNull.noInherit || !table.children.size) return;
  for (const member of family(table)) {
    const copy = findColumn(member, column.name);
    if (copy && !copy.notNull) db.set(copy, 'notNull', inheritedNotNull(column.notNull));
  }
}

function clearNotNull(db: Database, table: Relation, column: Attribute, recurse: boolean): void {
  const { name } = column;
  if (table.indexes.some((index) => index.role === 'primary' && index.columns.includes(name))) {
    refuse(`column "${name}" is in a primary key`);
  }
  const { replicaIdentity } = table;
  if (typeof replicaIdentity === 'object' && replicaIdentity.columns.includes(name)) {
    refuse(`column "${name}" is in index used as replica identity`);
  }
  if (column.identity) refuse(`column "${name}" of relation "${table.name}" is an identity column`);
  db.set(column, 'notNull', undefined);
  for (const child of table.children.keys()) {
    const copy = findColumn(child, name);
    if (!copy?.notNull || copy.notNull.local || inheritsNotNull(child, name)) continue;
    if (recurse) clearNotNull(db, child, copy, true);
    else db.set(copy, 'notNull', { ...copy.notNull, local: true });
  }
}

export function dropNotNull(db: Database, table: Relation, name: string, recurse: boolean): void {
  const column = requireColumn(table, name);
  if (!column.notNull) return;
  if (table.isPartition && inheritsNotNull(table, name)) refuse(`column "${name}" is marked NOT NULL in parent table`);
  clearNotNull(db, table, column, recurse);
}

const NOT_NULL_LABEL = /not_null\d*$/;
const CHECK_NAME = new RegExp(String.raw`(?<=\bconstraint\s{1,9})${IDENTIFIER}(?=\s+check\b)`, 'gi');

function constraintsIn(elements: readonly Node[] | undefined): Constraint[] {
  const found = pickAll(elements, 'Constraint');
  for (const { constraints } of pickAll(elements, 'ColumnDef')) found.push(...pickAll(constraints, 'Constraint'));
  return found;
}

function constraintNamesIn(node: Node): (string | undefined)[] {
  if ('RenameStmt' in node)
    return node.RenameStmt.renameType === 'OBJECT_TABCONSTRAINT' ? [node.RenameStmt.newname] : [];
  if ('DoStmt' in node) {
    return (pick(option(node.DoStmt.args, 'as'), 'String')?.sval?.match(CHECK_NAME) ?? []).flatMap(identifiersIn);
  }
  const added = pickAll(pick(node, 'AlterTableStmt')?.cmds, 'AlterTableCmd').flatMap(({ def }) => def ?? []);
  return constraintsIn(pick(node, 'CreateStmt')?.tableElts ?? added).map(({ conname }) => conname);
}

/**
 * A common way to add NOT NULL without a long lock uses a CHECK named `table_column_not_null`, and drops it afterwards.
 * That is also the default name of a NOT NULL constraint, so names that the script gives itself are remembered.
 */
export function noteConstraintNames(db: Database, node: Node): void {
  for (const name of constraintNamesIn(node)) if (name && NOT_NULL_LABEL.test(name)) db.takenNotNullNames.add(name);
}

/** The column whose NOT NULL constraint has this name. A default name ends in a number if the plain one was taken. */
export function findNotNull(db: Database, table: Relation, name: string): Attribute | undefined {
  const label = db.takenNotNullNames.has(name) ? undefined : NOT_NULL_LABEL.exec(name)?.[0];
  return table.columns.find(
    ({ notNull }) => notNull && (notNull.name ?? (label && defaultName(notNull.table, notNull.column, label))) === name,
  );
}
