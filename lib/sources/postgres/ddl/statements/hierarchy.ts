import { type Database, refuse } from '../database/database';
import { family, findColumn, type Relation } from '../database/model';
import { inheritsColumn } from './columns';
import { extendIndex } from './indexes';
import { inheritsNotNull } from './not-null';

export function link(db: Database, child: Relation, parent: Relation): void {
  if (child.parents.includes(parent)) refuse(`relation "${parent.name}" would be inherited from more than once`);
  if (family(child).has(parent)) refuse('circular inheritance not allowed');
  db.set(child, 'parents', [...child.parents, parent]);
  db.put(parent.children, child, true);
}

export function unlink(db: Database, child: Relation, parent: Relation): void {
  if (!child.parents.includes(parent)) refuse(`relation "${parent.name}" is not a parent of relation "${child.name}"`);
  db.set(
    child,
    'parents',
    child.parents.filter((other) => other !== parent),
  );
  db.put(parent.children, child, undefined);
  for (const column of child.columns) {
    if (!inheritsColumn(child, column.name)) db.set(column, 'local', true);
    if (column.notNull && !inheritsNotNull(child, column.name)) {
      db.set(column, 'notNull', { ...column.notNull, local: true });
    }
  }
}

function checkMatch(child: Relation, parent: Relation): void {
  const columns = new Map(child.columns.map((column) => [column.name, column]));
  for (const { name, type, notNull, generated } of parent.columns) {
    const own = columns.get(name) ?? refuse(`child table is missing column "${name}"`);
    if (own.type !== type) refuse(`child table "${child.name}" has different type for column "${name}"`);
    if (notNull && !notNull.noInherit && !own.notNull)
      refuse(`column "${name}" in child table must be marked NOT NULL`);
    if (generated && !own.generated) refuse(`column "${name}" in child table must be a generated column`);
  }
}

export function checkInheritable(parent: Relation): void {
  if (parent.partitionKey || parent.isPartition || parent.kind === 'composite') {
    refuse(`cannot inherit from "${parent.name}", which is not a plain table`);
  }
}

export function inherit(db: Database, child: Relation, parent: Relation): void {
  if (child.isPartition || child.partitionKey) refuse('cannot change inheritance of a partition or partitioned table');
  checkInheritable(parent);
  checkMatch(child, parent);
  link(db, child, parent);
}

/** ALTER TABLE … OF: the table follows the type as a child follows its parent. */
export function bindToType(db: Database, table: Relation, composite: Relation): void {
  for (const parent of table.parents) unlink(db, table, parent);
  checkMatch(table, composite);
  link(db, table, composite);
  for (const column of table.columns) db.set(column, 'local', false);
}

export function attach(db: Database, partition: Relation, parent: Relation): void {
  if (!parent.partitionKey) refuse(`table "${parent.name}" is not partitioned`);
  if (partition.isPartition) refuse(`"${partition.name}" is already a partition`);
  if (partition.parents.length || (partition.children.size && !partition.partitionKey)) {
    refuse('cannot attach an inheritance parent or child as partition');
  }
  checkMatch(partition, parent);
  if (partition.columns.length > parent.columns.length) {
    refuse(`table "${partition.name}" contains a column not found in parent "${parent.name}"`);
  }
  link(db, partition, parent);
  db.set(partition, 'isPartition', true);
  db.tracker?.changeTable(partition);
  for (const column of partition.columns) {
    db.set(column, 'local', false);
    if (!column.notNull) continue;
    const above = findColumn(parent, column.name);
    if (above?.notNull) db.set(column, 'notNull', { ...column.notNull, local: false });
    if (above?.identity) db.set(column, 'identity', true);
  }
  for (const index of parent.indexes) extendIndex(db, index, partition);
}

export function detach(db: Database, partition: Relation, parent: Relation): void {
  if (!partition.isPartition) refuse(`relation "${partition.name}" is not a partition of relation "${parent.name}"`);
  unlink(db, partition, parent);
  db.set(partition, 'isPartition', false);
  db.tracker?.changeTable(partition, { filledAlone: true });
  for (const index of partition.indexes) db.set(index, 'parent', undefined);
  for (const member of family(partition)) for (const column of member.columns) db.set(column, 'identity', false);
}
