import type { Constraint, IndexElem, IndexStmt } from 'libpg-query';
import { InputError } from '../../../../errors';
import { type Database, missing, refuse } from '../database/database';
import { family, findColumn, type Index, type IndexShape, isRelation, type Relation } from '../database/model';
import { freeName } from '../database/names';
import { columnsIn, findAll, lastString, pick, pickAll, relationName, strings, uncast } from '../script/ast';
import { ownNotNull, requireColumn, setNotNull } from './not-null';

/** Finding a free name for each takes longer the more there are. */
const MAX_INDEXES = 1000;
const LABELS = { primary: 'pkey', unique: 'key', exclusion: 'excl', 'unique index': 'idx', index: 'idx' } as const;

export const isConstraint = ({ role }: IndexShape): boolean => role !== 'index' && role !== 'unique index';
const isUnique = ({ role }: IndexShape): boolean => role !== 'index' && role !== 'exclusion';

/** Whether the index identifies a row by plain columns at all times. */
export const isKey = (index: IndexShape): boolean => isUnique(index) && !index.computed && !index.deferrable;

/** The column that a part of an index or partition key is, also when written as `(column)`. */
export function plainColumn({ name, expr }: IndexElem): string | undefined {
  if (name !== undefined) return name;
  const reference = pick(pick(expr, 'CollateClause')?.arg ?? expr, 'ColumnRef');
  return reference && lastString(reference.fields);
}

function labelOf(part: IndexElem): string {
  const inner = uncast(part.expr);
  const named = pick(inner, 'FuncCall')?.funcname ?? pick(inner, 'ColumnRef')?.fields;
  return plainColumn(part) ?? (named ? lastString(named) : pick(inner, 'CoalesceExpr') ? 'coalesce' : 'expr');
}

function shapeOf(
  role: Index['role'],
  parts: IndexElem[],
  included: string[],
  where: unknown,
  deferrable = false,
): IndexShape {
  const columns = parts.map(plainColumn).filter((name) => name !== undefined);
  const computed = where !== undefined || columns.length < parts.length;
  const reads = computed || included.length ? [...columns, ...included, ...columnsIn([parts, where])] : columns;
  const labels: string[] = [];
  if (parts.length + included.length > 32) refuse('cannot use more than 32 columns in an index');
  for (const label of reads === columns ? columns : [...parts.map(labelOf), ...included]) {
    let free = label;
    for (let n = 1; labels.includes(free); n++) free = label + n;
    labels.push(free);
  }
  return { role, columns, reads, labels, computed, deferrable };
}

/** The index behind a PRIMARY KEY, UNIQUE or EXCLUDE constraint. */
export function constraintShape(constraint: Constraint): IndexShape | undefined {
  const { contype, keys, exclusions, including, where_clause, deferrable = false, without_overlaps } = constraint;
  if (contype === 'CONSTR_EXCLUSION') {
    return shapeOf('exclusion', findAll(exclusions, 'IndexElem'), strings(including), where_clause);
  }
  if (contype !== 'CONSTR_PRIMARY' && contype !== 'CONSTR_UNIQUE') return undefined;
  const parts = strings(keys).map((name) => ({ name }));
  const shape = shapeOf(
    contype === 'CONSTR_PRIMARY' ? 'primary' : 'unique',
    parts,
    strings(including),
    undefined,
    deferrable,
  );
  const twice = without_overlaps ? undefined : shape.columns.find((name, i) => shape.columns.indexOf(name) < i);
  if (twice !== undefined) refuse(`column "${twice}" appears twice in a key`);
  return shape;
}

export function sameColumns(a: IndexShape, b: IndexShape): boolean {
  return (
    isUnique(a) === isUnique(b) &&
    a.computed === b.computed &&
    a.columns.length === b.columns.length &&
    a.reads.length === b.reads.length &&
    a.reads.every((name, i) => name === b.reads[i])
  );
}

function checkPrimary(table: Relation): void {
  if (table.indexes.some((index) => index.role === 'primary')) {
    refuse(`multiple primary keys for table "${table.name}" are not allowed`);
  }
}

function requireNotNull(db: Database, table: Relation, columns: readonly string[], recurse: boolean): void {
  for (const name of columns) {
    if (!requireColumn(table, name).notNull) setNotNull(db, table, ownNotNull(table, name), recurse);
  }
}

export function addIndex(db: Database, table: Relation, shape: IndexShape, given?: string, recurse = true): Index {
  const { schema } = table;
  const { role, columns, reads, labels, computed, deferrable } = shape;
  if (table.indexes.length >= MAX_INDEXES) throw new InputError(`"${table.name}" is over the limit of 1,000 indexes.`);
  if (role !== 'index') for (const name of computed ? columns : reads) requireColumn(table, name);
  if (role === 'primary') {
    checkPrimary(table);
    requireNotNull(db, table, columns, recurse);
  }
  if (isUnique(shape) && table.partitionKey?.reads.some((name) => !columns.includes(name))) {
    refuse('unique constraint on partitioned table must include all partitioning columns');
  }
  const name =
    given ??
    freeName(table.name, role === 'primary' ? '' : labels.join('_'), LABELS[role], (candidate) =>
      schema.relations.has(candidate),
    );
  db.checkFree(schema, name);
  const index: Index = { kind: 'index', schema, name, table, role, columns, reads, labels, computed, deferrable };
  db.put(schema.relations, name, index);
  db.set(table, 'indexes', [...table.indexes, index]);
  if (recurse && table.partitionKey) for (const child of table.children.keys()) extendIndex(db, index, child);
  return index;
}

/** Gives a partition its part of the parent's index: a matching index that it has, or a new one. */
export function extendIndex(db: Database, index: Index, partition: Relation): void {
  if (partition.kind !== 'table') return;
  const match = partition.indexes.find(
    (own) => !own.parent && sameColumns(own, index) && (isConstraint(own) || !isConstraint(index)),
  );
  db.set(match ?? addIndex(db, partition, index), 'parent', index);
}

export function createIndex(db: Database, statement: IndexStmt): void {
  const { idxname, relation, unique, if_not_exists } = statement;
  const table = db.findMember(relationName(relation));
  if (!table && unique) refuse(missing('relation', relationName(relation)));
  if (!isRelation(table) || table.absent) return;
  if (idxname !== undefined && if_not_exists && table.schema.relations.has(idxname)) return;
  const parts = pickAll(statement.indexParams, 'IndexElem');
  const included = pickAll(statement.indexIncludingParams, 'IndexElem').map(labelOf);
  const shape = shapeOf(unique ? 'unique index' : 'index', parts, included, statement.whereClause);
  addIndex(db, table, shape, idxname, relation?.inh === true);
}

/** Names such as `pk_orders`, `orders_primary` and `orders_key`, but not `orders_user_id_fkey`. */
const NAME_OF_PRIMARY_KEY = /^(?!.*(?:fk|foreign|check|chk))(?:.*[^a-z])?(?:pk|pkey|primary|key)(?![a-z])/i;

/** The index behind a named constraint. A restored table lacks the name of its primary key, which is then guessed. */
export function findConstraintIndex({ indexes, restored }: Relation, name: string): Index | undefined {
  const named = indexes.find((index) => index.name === name && (restored || isConstraint(index)));
  const meansPrimary = restored && NAME_OF_PRIMARY_KEY.test(name);
  return named ?? (meansPrimary ? indexes.find(({ role }) => role === 'primary') : undefined);
}

function ownIndex(table: Relation, name: string): Index {
  const index = table.indexes.find((candidate) => candidate.name === name);
  return index ?? refuse(`index "${name}" for table "${table.name}" does not exist`);
}

/** ADD PRIMARY KEY or UNIQUE … USING INDEX. */
export function promoteIndex(db: Database, table: Relation, constraint: Constraint, recurse: boolean): void {
  const index = ownIndex(table, constraint.indexname ?? '');
  if (index.role !== 'unique index' || index.computed || table.partitionKey) {
    refuse(`index "${index.name}" cannot be used for this constraint`);
  }
  const primary = constraint.contype === 'CONSTR_PRIMARY';
  if (primary) {
    checkPrimary(table);
    requireNotNull(db, table, index.columns, recurse);
  }
  db.set(index, 'role', primary ? 'primary' : 'unique');
  db.set(index, 'deferrable', constraint.deferrable === true);
  const { conname = index.name } = constraint;
  if (conname === index.name) return;
  db.checkFree(index.schema, conname);
  db.unlist(index);
  db.set(index, 'name', conname);
  db.put(index.schema.relations, conname, index);
}

export function identifyBy(db: Database, table: Relation, name: string): void {
  const index = ownIndex(table, name);
  if (!isKey(index)) refuse(`index "${name}" cannot be used as replica identity`);
  const nullable = index.columns.find((column) => !findColumn(table, column)?.notNull);
  if (nullable !== undefined) {
    refuse(`index "${name}" cannot be used as replica identity because column "${nullable}" is nullable`);
  }
  db.set(table, 'replicaIdentity', index);
}

export function dropIndex(db: Database, index: Index): void {
  const { table } = index;
  db.unlist(index);
  db.set(
    table,
    'indexes',
    table.indexes.filter((other) => other !== index),
  );
  if (table.replicaIdentity === index) db.set(table, 'replicaIdentity', 'nothing');
  for (const part of partsOf(index)) dropIndex(db, part);
}

function partsOf(index: Index): Index[] {
  return [...index.table.children.keys()].flatMap((child) => child.indexes.filter(({ parent }) => parent === index));
}

/** A change of type rebuilds the partitions' parts of an index, under default names. */
export function rebuildParts(db: Database, table: Relation, column: string): void {
  if (!table.partitionKey) return;
  const identities = [...family(table)].map((member) => [member, member.replicaIdentity] as const);
  const indexes = table.indexes.filter(({ reads }) => reads.includes(column));
  for (const index of indexes) for (const part of partsOf(index)) dropIndex(db, part);
  for (const index of indexes) for (const child of table.children.keys()) extendIndex(db, index, child);
  for (const [member, identity] of identities) {
    const rebuilt = typeof identity === 'object' && member.indexes.find(({ name }) => name === identity.name);
    if (rebuilt) db.set(member, 'replicaIdentity', rebuilt);
  }
}
