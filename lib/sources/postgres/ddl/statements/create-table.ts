import type { ColumnDef, Constraint, CreateStmt, PartitionSpec, TypeName } from 'libpg-query';
import { type Database, refuse } from '../database/database';
import { type Attribute, type IndexShape, noteUser, type Relation, type Schema, type TypeDef } from '../database/model';
import { columnsIn, lastString, listName, pickAll, relationName } from '../script/ast';
import { checkColumn, defineColumn, defineRepeated, inheritedColumn } from './columns';
import { checkInheritable, link } from './hierarchy';
import { addIndex, constraintShape, extendIndex, plainColumn, sameColumns } from './indexes';
import { ownNotNull, requireColumn, setNotNull } from './not-null';

/** The bits of LIKE's INCLUDING options. */
const INCLUDING = { defaults: 8, generated: 16, identity: 32, indexes: 64 } as const;

/** It is not in its schema yet, so that its own definition can name an older table or type of the same name. */
export function newRelation(kind: Relation['kind'], schema: Schema, name: string): Relation {
  const rowType: TypeDef = { schema, name, body: { kind: 'opaque' } };
  return {
    kind,
    schema,
    name,
    columns: [],
    indexes: [],
    parents: [],
    children: new Map(),
    isPartition: false,
    partitionKey: undefined,
    rowType,
    unlogged: false,
    replicaIdentity: 'default',
    formerNames: [],
  };
}

export function listRelation(db: Database, relation: Relation): Relation {
  const { schema, name } = relation;
  db.checkFree(schema, name);
  const rowType = db.declareType(schema, name, { kind: 'row', relation });
  if (rowType.users?.has(relation)) refuse(`type "${name}" does not exist`);
  db.set(relation, 'rowType', rowType);
  db.put(schema.relations, name, relation);
  return relation;
}

export function compositeNamed(db: Database, typeName: TypeName | undefined): Relation {
  const { body, name } = db.type(listName(typeName?.names));
  return body.kind === 'row' && body.relation.kind === 'composite'
    ? body.relation
    : refuse(`type ${name} is not a composite type`);
}

/** A column that two parents, or a parent and the table itself, both declare. */
function merge(first: Attribute, second: Attribute): Attribute {
  if (first.type !== second.type) refuse(`inherited column "${first.name}" has a type conflict`);
  return {
    ...second,
    notNull: second.local ? (second.notNull ?? first.notNull) : (first.notNull ?? second.notNull),
    default: second.default ?? first.default,
    identity: first.identity || second.identity,
    generated: second.generated ?? first.generated,
  };
}

function copiedColumns(source: Relation, options: number): Attribute[] {
  return source.columns.map((column) => ({
    ...column,
    notNull: column.notNull && { ...column.notNull, local: true },
    default: options & INCLUDING.defaults ? column.default : undefined,
    identity: column.identity && (options & INCLUDING.identity) !== 0,
    generated: options & INCLUDING.generated ? column.generated : undefined,
    local: true,
    formerNames: undefined,
  }));
}

function parentsOf(db: Database, statement: CreateStmt): Relation[] {
  if (statement.ofTypename) return [compositeNamed(db, statement.ofTypename)];
  return pickAll(statement.inhRelations, 'RangeVar').map((name) => {
    const parent = db.relation(relationName(name));
    if (!statement.partbound) checkInheritable(parent);
    else if (!parent.partitionKey) refuse(`"${parent.name}" is not partitioned`);
    if (!statement.partbound && statement.partspec) refuse('cannot create partitioned table as inheritance child');
    return parent;
  });
}

/** Adds the table's constraints to `constraints`, and gives the indexes that LIKE copies. */
function fillColumns(db: Database, table: Relation, statement: CreateStmt, constraints: Constraint[]): IndexShape[] {
  const columns = new Map<string, Attribute>();
  const indexes: IndexShape[] = [];
  const add = (column: Attribute): void => {
    const earlier = columns.get(column.name);
    if (earlier?.local) refuse(`column "${column.name}" specified more than once`);
    columns.set(column.name, earlier ? merge(earlier, column) : column);
    checkColumn(table, column.name, columns.size);
    noteUser(column.type.def, table);
  };
  const amend = (definition: ColumnDef): void => {
    const name = definition.colname ?? '';
    const inherited = columns.get(name) ?? refuse(`column "${name}" does not exist`);
    const own = defineColumn(db, table, definition, constraints, inherited.type);
    columns.set(name, { ...merge(inherited, own), local: false });
  };
  for (const parent of table.parents) {
    for (const column of parent.columns) add(inheritedColumn(column, table.isPartition));
  }
  for (const element of statement.tableElts ?? []) {
    const definition = 'ColumnDef' in element ? element.ColumnDef : undefined;
    if (definition?.typeName) add(defineRepeated(db, table, definition, constraints));
    else if (definition) amend(definition);
    else if ('Constraint' in element) constraints.push(element.Constraint);
    else if ('TableLikeClause' in element) {
      const { relation, options = 0 } = element.TableLikeClause;
      const source = db.relation(relationName(relation));
      copiedColumns(source, options).forEach(add);
      if (options & INCLUDING.indexes) indexes.push(...source.indexes);
    }
  }
  db.set(table, 'columns', [...columns.values()]);
  return indexes;
}

function partitionBy(db: Database, table: Relation, { partParams }: PartitionSpec): void {
  const parts = pickAll(partParams, 'PartitionElem');
  const columns = parts.flatMap((part) => plainColumn(part) ?? []);
  for (const name of columns) requireColumn(table, name);
  db.set(table, 'partitionKey', { columns, reads: [...columns, ...columnsIn(parts)] });
}

/** The primary key comes first, and a constraint that repeats another lends it at most its name. */
export function addKeys(db: Database, table: Relation, constraints: readonly Constraint[], recurse = true): void {
  const keys: { shape: IndexShape; name: string | undefined }[] = [];
  const rank = ({ contype }: Constraint): number => (contype === 'CONSTR_PRIMARY' ? 0 : 1);
  for (const constraint of constraints.length > 1 ? constraints.toSorted((a, b) => rank(a) - rank(b)) : constraints) {
    const shape = constraintShape(constraint);
    if (!shape) continue;
    const twin =
      shape.role === 'unique' &&
      keys.find((key) => sameColumns(key.shape, shape) && key.shape.deferrable === shape.deferrable);
    if (twin) twin.name ??= constraint.conname;
    else keys.push({ shape, name: constraint.conname });
  }
  for (const { shape, name } of keys) addIndex(db, table, shape, name, recurse);
}

export function addNotNull(db: Database, table: Relation, constraint: Constraint, recurse: boolean): void {
  const { keys, conname, is_no_inherit } = constraint;
  setNotNull(db, table, ownNotNull(table, lastString(keys), conname, is_no_inherit), recurse);
}

export function createTable(db: Database, statement: CreateStmt, kind: Relation['kind'] = 'table'): void {
  const schema = db.homeOf(statement.relation);
  const name = statement.relation?.relname ?? '';
  if (statement.if_not_exists && schema.relations.has(name)) return;
  const parents = parentsOf(db, statement);
  const table = newRelation(kind, schema, name);
  if (statement.relation?.relpersistence === 'u') db.set(table, 'unlogged', true);
  if (statement.partbound) db.set(table, 'isPartition', true);
  if (statement.oncommit === 'ONCOMMIT_DROP') db.set(db, 'droppedOnCommit', [...db.droppedOnCommit, table]);
  for (const parent of parents) link(db, table, parent);
  const constraints: Constraint[] = [];
  const copiedIndexes = fillColumns(db, table, statement, constraints);
  listRelation(db, table);
  db.tracker?.changeTable(table);
  if (statement.partspec) partitionBy(db, table, statement.partspec);
  for (const constraint of constraints) {
    if (constraint.contype === 'CONSTR_NOTNULL') addNotNull(db, table, constraint, false);
  }
  if (table.isPartition) for (const index of parents[0]?.indexes ?? []) extendIndex(db, index, table);
  addKeys(db, table, constraints);
  for (const index of copiedIndexes) addIndex(db, table, index);
}
