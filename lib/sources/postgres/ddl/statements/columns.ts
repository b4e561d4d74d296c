import type { ColumnDef, Constraint, Node } from 'libpg-query';
import { SERIALS, SYSTEM_COLUMNS } from '../../builtins';
import { type Database, refuse } from '../database/database';
import {
  type Attribute,
  family,
  findColumn,
  type KeyColumns,
  noteUser,
  type Relation,
  type TypeUse,
} from '../database/model';
import { freeName } from '../database/names';
import { noteRetype } from '../history/column-events';
import { columnsIn, lastString, pick } from '../script/ast';
import type { RepeatedColumn } from '../script/dump-tables';
import { callsOwnFunction, defaultKind } from './defaults';
import { dropIndex, rebuildParts } from './indexes';
import { inheritedNotNull, ownNotNull, requireColumn } from './not-null';
import { resolveType, typeUse } from './type-uses';

const MAX_COLUMNS = 1600;

export function checkColumn(table: Relation, name: string, position: number): void {
  if (position > MAX_COLUMNS) refuse(`tables can have at most ${MAX_COLUMNS} columns`);
  if (name.length <= 8 && table.kind !== 'composite' && SYSTEM_COLUMNS.has(name)) {
    refuse(`column name "${name}" conflicts with a system column name`);
  }
}

export function noteSequence(db: Database, { schema, name }: Relation, column: string): void {
  db.noteUnread(
    schema,
    freeName(name, column, 'seq', (candidate) => schema.relations.has(candidate)),
  );
}

function serialType(db: Database, { typeName }: ColumnDef): TypeUse | undefined {
  const def = typeName?.names?.length === 1 && db.builtins.get(SERIALS.get(lastString(typeName.names)) ?? '');
  if (!def) return undefined;
  if (typeName.typmods) refuse('type modifier is not allowed for type "serial"');
  return typeName.arrayBounds ? refuse('array of serial is not implemented') : typeUse(def);
}

/** Reads a column's definition, and adds its PRIMARY KEY and UNIQUE to `keys`. A partition's comes without a type. */
export function defineColumn(
  db: Database,
  table: Relation,
  definition: ColumnDef,
  keys: Constraint[],
  givenType?: TypeUse,
): Attribute {
  const name = definition.colname ?? '';
  const serial = serialType(db, definition);
  const type = givenType ?? serial ?? resolveType(db, definition.typeName);
  let notNull = serial && ownNotNull(table, name);
  let value: Attribute['default'] = serial && 'volatile';
  let generated: Attribute['generated'];
  let identity = false;
  let nullable = false;
  let key: Constraint | undefined;
  for (const node of definition.constraints ?? []) {
    const constraint = pick(node, 'Constraint') ?? {};
    const { contype, raw_expr } = constraint;
    if (contype === 'CONSTR_NOTNULL') notNull = ownNotNull(table, name, constraint.conname, constraint.is_no_inherit);
    else if (contype === 'CONSTR_NULL') nullable = true;
    else if (contype === 'CONSTR_DEFAULT') value = defaultKind(db, raw_expr);
    else if (contype === 'CONSTR_IDENTITY') identity = true;
    else if (contype === 'CONSTR_GENERATED') {
      generated = { kind: constraint.generated_kind === 'v' ? 'virtual' : 'stored', reads: columnsIn(raw_expr) };
    } else if (contype === 'CONSTR_PRIMARY' || contype === 'CONSTR_UNIQUE') {
      key = { ...constraint, keys: [{ String: { sval: name } }] };
      keys.push(key);
      if (contype === 'CONSTR_PRIMARY') notNull ??= ownNotNull(table, name);
    } else if (contype === 'CONSTR_FOREIGN' || contype === 'CONSTR_CHECK') key = undefined;
    else if (key && (contype === 'CONSTR_ATTR_DEFERRABLE' || contype === 'CONSTR_ATTR_DEFERRED')) key.deferrable = true;
  }
  if (identity) {
    checkIdentity(type);
    notNull ??= ownNotNull(table, name);
  }
  if (nullable && notNull && key?.contype !== 'CONSTR_PRIMARY') {
    refuse(`conflicting NULL/NOT NULL declarations for column "${name}"`);
  }
  if (value && (identity || generated)) refuse(`column "${name}" has both a default and a generated value`);
  if (identity || serial) noteSequence(db, table, name);
  return { name, type, notNull, default: value, identity, generated, local: true, formerNames: undefined };
}

/** As `defineColumn`, but a definition that a dump repeats is worked out once. */
export function defineRepeated(
  db: Database,
  table: Relation,
  definition: RepeatedColumn,
  keys: Constraint[],
): Attribute {
  const { like, colname: name = '' } = definition;
  const known = like && db.settled.get(like);
  if (known) {
    const { type, default: value, generated } = known;
    const notNull = known.notNull && ownNotNull(table, name, known.notNull.name, known.notNull.noInherit);
    return { name, type, notNull, default: value, identity: false, generated, local: true, formerNames: undefined };
  }
  const keyCount = keys.length;
  const column = defineColumn(db, table, definition, keys);
  const isSettled = column.type.def.body.kind === 'builtin' && column.default !== 'volatile' && !column.identity;
  if (like && isSettled && keys.length === keyCount && !callsOwnFunction(like)) db.settled.set(like, { ...column });
  return column;
}

export function checkIdentity({ def, array }: TypeUse): void {
  if (array || !/^int[248]$/.test(def.name)) refuse('identity column type must be smallint, integer, or bigint');
}

export function inheritedColumn(column: Attribute, isPartition: boolean): Attribute {
  const notNull = inheritedNotNull(column.notNull);
  return { ...column, notNull, identity: isPartition && column.identity, local: false, formerNames: undefined };
}

export function inheritsColumn(table: Relation, name: string): boolean {
  return table.parents.some((parent) => findColumn(parent, name));
}

export function addColumn(db: Database, table: Relation, column: Attribute): void {
  checkColumn(table, column.name, table.columns.length + 1);
  if (column.type.def === table.rowType) refuse(`composite type ${table.name} cannot be made a member of itself`);
  noteUser(column.type.def, table);
  db.set(table, 'columns', [...table.columns, column]);
  for (const child of table.children.keys()) {
    const own = findColumn(child, column.name);
    if (!own) addColumn(db, child, inheritedColumn(column, child.isPartition));
    else if (own.type !== column.type)
      refuse(`child table "${child.name}" has different type for column "${own.name}"`);
    else if (column.notNull && !column.notNull.noInherit) {
      for (const member of family(child)) {
        const copy = findColumn(member, own.name);
        if (copy && !copy.notNull) db.set(copy, 'notNull', inheritedNotNull(column.notNull));
      }
    }
  }
}

/** Takes a column out of one table, with the indexes and, by CASCADE, the generated columns that read it. */
export function removeColumn(db: Database, table: Relation, name: string, cascade: boolean): void {
  if (table.partitionKey?.reads.includes(name)) {
    refuse(`cannot drop column "${name}" because it is part of the partition key of relation "${table.name}"`);
  }
  db.set(
    table,
    'columns',
    table.columns.filter((column) => column.name !== name),
  );
  for (const index of table.indexes) if (index.reads.includes(name)) dropIndex(db, index);
  for (const reader of table.columns.filter(({ generated }) => generated?.reads.includes(name))) {
    if (!cascade) refuse(`cannot drop column "${name}" because generated column "${reader.name}" depends on it`);
    removeColumn(db, table, reader.name, true);
  }
}

export function dropColumn(db: Database, table: Relation, name: string, recurse: boolean, cascade: boolean): void {
  removeColumn(db, table, name, cascade);
  for (const child of table.children.keys()) {
    const copy = findColumn(child, name);
    if (!copy) continue;
    if (!recurse) db.set(copy, 'local', true);
    else if (!copy.local && !inheritsColumn(child, name)) dropColumn(db, child, name, true, cascade);
    if (copy.notNull && !inheritsColumn(child, name)) db.set(copy, 'notNull', { ...copy.notNull, local: true });
  }
}

/** The tables in which a column changes together, which must be all that share it. */
function sharing(table: Relation, name: string, recurse: boolean, verb: string): Set<Relation> {
  requireColumn(table, name);
  if (!recurse && table.children.size) refuse(`cannot ${verb} column "${name}" without its child tables`);
  const members = family(table);
  for (const { parents } of members) {
    if (parents.some((parent) => !members.has(parent) && findColumn(parent, name))) {
      refuse(`cannot ${verb} inherited column "${name}"`);
    }
  }
  return members;
}

export function retypeColumn(
  db: Database,
  table: Relation,
  name: string,
  type: TypeUse,
  recurse: boolean,
  using?: Node,
): void {
  for (const member of sharing(table, name, recurse, 'alter')) {
    const column = requireColumn(member, name);
    if (member.partitionKey?.reads.includes(name)) {
      refuse(`cannot alter column "${name}" because it is part of the partition key of relation "${member.name}"`);
    }
    if (member.columns.some(({ generated }) => generated?.reads.includes(name))) {
      refuse('cannot alter type of a column used by a generated column');
    }
    if (column.identity) checkIdentity(type);
    noteUser(type.def, member);
    noteRetype(db, member, column, type, using);
    db.set(column, 'type', type);
  }
  rebuildParts(db, table, name);
}

export function renameColumn(db: Database, table: Relation, name: string, to: string, recurse: boolean): void {
  const swap = (names: readonly string[]): string[] => names.map((other) => (other === name ? to : other));
  const follow = (key: KeyColumns): void => {
    db.set(key, 'columns', swap(key.columns));
    db.set(key, 'reads', swap(key.reads));
  };
  for (const member of sharing(table, name, recurse, 'rename')) {
    if (findColumn(member, to)) refuse(`column "${to}" of relation "${member.name}" already exists`);
    checkColumn(member, to, 1);
    const column = requireColumn(member, name);
    db.set(column, 'formerNames', [...(column.formerNames ?? []).slice(-99), name]);
    db.set(column, 'name', to);
    db.tracker?.changeColumn(member, column);
    member.indexes.forEach(follow);
    if (member.partitionKey) follow(member.partitionKey);
    for (const other of member.columns) {
      if (other.generated) db.set(other, 'generated', { ...other.generated, reads: swap(other.generated.reads) });
    }
  }
}
