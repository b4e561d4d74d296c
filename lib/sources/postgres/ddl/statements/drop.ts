import type { DropStmt } from 'libpg-query';
import { type Database, missing, refuse } from '../database/database';
import { isRelation, isTableRow, type Relation, type Schema, type TypeDef } from '../database/model';
import { type Name, objectName } from '../script/ast';
import { removeColumn } from './columns';
import { dropIndex, isConstraint } from './indexes';

/** A table is dropped as its row type is, so one set holds all that a statement drops. */
type Doomed = Set<TypeDef>;

function exists(def: TypeDef): boolean {
  return def.schema.types.get(def.name) === def;
}

function dependsOn({ body }: TypeDef, def: TypeDef): boolean {
  if (body.kind === 'domain') return body.base.def === def;
  return body.kind === 'range' ? body.subtype.def === def : body.kind === 'multirange' && body.range === def;
}

function removeRelation(db: Database, relation: Relation): void {
  db.unlist(relation);
  for (const index of relation.indexes) db.unlist(index);
  for (const parent of relation.parents) db.put(parent.children, relation, undefined);
}

/** Drops types and tables with what belongs to them and, by CASCADE, what depends on them. */
export function dropAll(db: Database, doomed: Doomed, cascade: boolean): void {
  const blocked = (def: TypeDef): never => refuse(`cannot drop "${def.name}" because other objects depend on it`);
  const columns: [TypeDef, Relation, string][] = [];
  for (const def of doomed) {
    for (const child of def.body.kind === 'row' ? def.body.relation.children.keys() : []) {
      if (!cascade && !child.isPartition && !doomed.has(child.rowType)) blocked(def);
      doomed.add(child.rowType);
    }
    for (const user of def.users ?? []) {
      if (!exists('rowType' in user ? user.rowType : user)) continue;
      if ('rowType' in user) {
        for (const { name } of user.columns.filter(({ type }) => type.def === def)) {
          columns.push([def, user, name]);
          // A partition key cannot lose a column, so its table goes too.
          if (cascade && user.partitionKey?.reads.includes(name)) doomed.add(user.rowType);
        }
      } else if (dependsOn(user, def)) {
        if (!cascade && user.body.kind !== 'multirange' && !doomed.has(user)) blocked(def);
        doomed.add(user);
      }
    }
  }
  for (const [def, table] of columns) if (!cascade && !doomed.has(table.rowType)) blocked(def);
  for (const [, table, name] of columns) if (!doomed.has(table.rowType)) removeColumn(db, table, name, true);
  for (const def of doomed) {
    db.put(def.schema.types, def.name, undefined);
    if (def.body.kind === 'row') removeRelation(db, def.body.relation);
  }
}

function dropSchema(db: Database, schema: Schema, doomed: Doomed, cascade: boolean): void {
  for (const def of schema.types.values()) {
    if (!cascade && def.body.kind !== 'undeclared') {
      refuse(`cannot drop schema "${schema.name}" because other objects depend on it`);
    }
    if (def.body.kind === 'opaque' && def.body.extension) db.put(db.extensions, def.body.extension, undefined);
    doomed.add(def);
  }
  db.put(db.schemas, schema.name, undefined);
}

function droppableType(db: Database, name: Name): TypeDef {
  const def = db.type(name);
  const { body } = def;
  const owned = body.kind === 'multirange' || isTableRow(def) || (body.kind === 'opaque' && body.extension);
  return owned ? refuse(`cannot drop type "${def.name}" because another object requires it`) : def;
}

/** Only a missing table or type is refused: other things may exist without the script having made them. */
export function drop(db: Database, { objects = [], removeType, behavior, missing_ok }: DropStmt): void {
  const cascade = behavior === 'DROP_CASCADE';
  const doomed: Doomed = new Set();
  for (const name of objects.map(objectName)) {
    const member = db.findMember(name);
    switch (removeType) {
      case 'OBJECT_TABLE':
      case 'OBJECT_FOREIGN_TABLE':
        if (!member && !missing_ok) refuse(missing('table', name));
        if (member?.kind === 'index' || member?.kind === 'composite') refuse(`"${name.name}" is not a table`);
        if (isRelation(member)) doomed.add(member.rowType);
        else if (member) db.unlist(member);
        break;
      case 'OBJECT_VIEW':
      case 'OBJECT_MATVIEW':
      case 'OBJECT_SEQUENCE':
        if (member?.kind === 'unread') db.unlist(member);
        break;
      case 'OBJECT_INDEX':
        if (member?.kind !== 'index') break;
        if (isConstraint(member) || (member.parent && member.role !== 'index')) {
          refuse(`cannot drop index "${name.name}" because a constraint or a partitioned index requires it`);
        }
        dropIndex(db, member);
        break;
      case 'OBJECT_TYPE':
      case 'OBJECT_DOMAIN':
        if (!missing_ok || db.findType(name)) doomed.add(droppableType(db, name));
        break;
      case 'OBJECT_SCHEMA': {
        const schema = db.schemas.get(name.name);
        if (schema) dropSchema(db, schema, doomed, cascade);
        break;
      }
      case 'OBJECT_EXTENSION':
        for (const def of db.extensions.get(name.name) ?? []) doomed.add(def);
        db.put(db.extensions, name.name, undefined);
        break;
      case 'OBJECT_PUBLICATION':
        db.put(db.publications, name.name, undefined);
        break;
      default:
        return;
    }
  }
  dropAll(db, doomed, cascade);
}
