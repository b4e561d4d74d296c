import type { AlterObjectSchemaStmt, ObjectType, RenameStmt } from 'libpg-query';
import { type Database, missing, refuse } from '../database/database';
import {
  type Index,
  isRelation,
  qualified,
  type Relation,
  type Schema,
  type TypeDef,
  type Unread,
} from '../database/model';
import { objectName, relationName } from '../script/ast';
import { renameColumn } from './columns';
import { changeDomain } from './declare-types';
import { isConstraint } from './indexes';
import { findNotNull } from './not-null';
import { renamePublication } from './publications';

const RELATIONS = new Set<ObjectType | undefined>([
  'OBJECT_TABLE',
  'OBJECT_FOREIGN_TABLE',
  'OBJECT_INDEX',
  'OBJECT_VIEW',
  'OBJECT_MATVIEW',
  'OBJECT_SEQUENCE',
]);

function relistType(db: Database, def: TypeDef, schema: Schema, name: string): void {
  const other = schema.types.get(name);
  if (other && other.body.kind !== 'undeclared') refuse(`type "${name}" already exists`);
  db.put(def.schema.types, def.name, undefined);
  db.set(def, 'schema', schema);
  db.set(def, 'name', name);
  db.put(schema.types, name, def);
}

function rememberName(db: Database, relation: Relation): void {
  db.tracker?.changeTable(relation);
  db.set(relation, 'formerNames', [...relation.formerNames.slice(-99), qualified(relation)]);
}

function moveMember(db: Database, member: Relation | Index | Unread, schema: Schema, name: string): void {
  db.checkFree(schema, name);
  if (isRelation(member)) {
    rememberName(db, member);
    relistType(db, member.rowType, schema, name);
    if (schema !== member.schema) for (const index of member.indexes) moveMember(db, index, schema, index.name);
  }
  db.unlist(member);
  db.set(member, 'schema', schema);
  db.set(member, 'name', name);
  db.put(schema.relations, name, member);
}

function moveType(db: Database, def: TypeDef, schema: Schema, name: string): void {
  if (def.body.kind !== 'row') relistType(db, def, schema, name);
  else if (def.body.relation.kind === 'composite') moveMember(db, def.body.relation, schema, name);
  else refuse(`${def.name} is a table's row type`);
}

/** A missing table is refused. A missing view, index or sequence is not, as the script need not have made it. */
function target(
  db: Database,
  { relation, missing_ok }: RenameStmt | AlterObjectSchemaStmt,
  kind: ObjectType | undefined,
): Relation | Index | Unread | undefined {
  const name = relationName(relation);
  const member = db.findMember(name);
  const needed = (kind === 'OBJECT_TABLE' || kind === 'OBJECT_TYPE') && !missing_ok && !/_seq\d*$/.test(name.name);
  return member ?? (needed ? refuse(missing('relation', name)) : undefined);
}

function renameConstraint(db: Database, table: Relation, name: string, to: string): void {
  const index = table.indexes.find((candidate) => candidate.name === name && isConstraint(candidate));
  const column = findNotNull(db, table, name);
  if (index) moveMember(db, index, index.schema, to);
  else if (column?.notNull) db.set(column, 'notNull', { ...column.notNull, name: to });
}

function renameSchema(db: Database, name: string, to: string): void {
  const schema = db.schemas.get(name) ?? refuse(missing('schema', { name }));
  if (db.schemas.has(to)) refuse(`schema "${to}" already exists`);
  for (const member of schema.relations.values()) if (isRelation(member)) rememberName(db, member);
  db.put(db.schemas, name, undefined);
  db.set(schema, 'name', to);
  db.put(db.schemas, to, schema);
}

export function rename(db: Database, statement: RenameStmt): void {
  const { renameType, subname = '', newname = '' } = statement;
  if (RELATIONS.has(renameType)) {
    const member = target(db, statement, renameType);
    if (member) moveMember(db, member, member.schema, newname);
  } else if (renameType === 'OBJECT_COLUMN' || renameType === 'OBJECT_ATTRIBUTE') {
    const table = target(db, statement, statement.relationType);
    const recurse = statement.relation?.inh === true || statement.behavior === 'DROP_CASCADE';
    if (isRelation(table)) renameColumn(db, table, subname, newname, recurse);
  } else if (renameType === 'OBJECT_TABCONSTRAINT') {
    const table = target(db, statement, 'OBJECT_TABLE');
    if (isRelation(table)) renameConstraint(db, table, subname, newname);
  } else if (renameType === 'OBJECT_TYPE' || renameType === 'OBJECT_DOMAIN') {
    const def = db.type(objectName(statement.object));
    moveType(db, def, def.schema, newname);
  } else if (renameType === 'OBJECT_DOMCONSTRAINT') {
    changeDomain(db, db.type(objectName(statement.object)), (constraints) =>
      constraints.map((constraint) => (constraint.name === subname ? { ...constraint, name: newname } : constraint)),
    );
  } else if (renameType === 'OBJECT_SCHEMA') renameSchema(db, subname, newname);
  else if (renameType === 'OBJECT_PUBLICATION') renamePublication(db, objectName(statement.object).name, newname);
}

export function setSchema(db: Database, statement: AlterObjectSchemaStmt): void {
  const { objectType, object, newschema = '' } = statement;
  if (RELATIONS.has(objectType)) {
    const member = target(db, statement, objectType);
    if (member && member.schema.name !== newschema) moveMember(db, member, db.schema(newschema), member.name);
    return;
  }
  const name = objectName(object);
  const isType = objectType === 'OBJECT_TYPE' || objectType === 'OBJECT_DOMAIN';
  const defs = isType ? [db.type(name)] : objectType === 'OBJECT_EXTENSION' ? db.extensions.get(name.name) : [];
  for (const def of defs ?? []) if (def.schema.name !== newschema) moveType(db, def, db.schema(newschema), def.name);
}
