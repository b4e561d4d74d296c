import { type Database, refuse } from '../database/database';
import { type Attribute, family, findColumn, type NotNull, type Relation } from '../database/model';
import { defaultName } from '../database/names';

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
  const withheld = !recurse && !table.partitionKey && table.children.size > 0;
  if (!column.notNull) db.set(column, 'notNull', withheld ? { ...notNull, noInherit: true } : notNull);
  else if (!column.notNull.local) db.set(column, 'notNull', { ...column.notNull, local: true });
  if (!recurse || notNull.noInherit || !table.children.size) return;
  for (const member of family(table)) {
    const copy = findColumn(member, column.name);
    if (copy && !copy.notNull) db.set(copy, 'notNull', inheritedNotNull(column.notNull));
  }
}

function release(db: Database, table: Relation, column: Attribute, recurse: boolean): void {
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
    if (recurse) release(db, child, copy, true);
    else db.set(copy, 'notNull', { ...copy.notNull, local: true });
  }
}

export function dropNotNull(db: Database, table: Relation, name: string, recurse: boolean): void {
  const column = requireColumn(table, name);
  if (!column.notNull) return;
  if (table.isPartition && inheritsNotNull(table, name)) refuse(`column "${name}" is marked NOT NULL in parent table`);
  release(db, table, column, recurse);
}

/** A default name ends in a number where another table of the schema had taken it. */
export function findNotNull(table: Relation, name: string): Attribute | undefined {
  const label = /not_null\d*$/.exec(name)?.[0];
  return table.columns.find(
    ({ notNull }) => notNull && (notNull.name ?? (label && defaultName(notNull.table, notNull.column, label))) === name,
  );
}
