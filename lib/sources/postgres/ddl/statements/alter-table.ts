import type { AlterTableCmd, AlterTableStmt, AlterTableType, Constraint } from 'libpg-query';
import { type Database, missing, refuse } from '../database/database';
import { type Attribute, family, findColumn, isRelation, type Relation } from '../database/model';
import { noteAddedColumn, noteDefault, noteRewrite, noteTableRewrite } from '../history/column-events';
import { columnsIn, pick, pickAll, relationName } from '../script/ast';
import {
  addColumn,
  checkIdentity,
  defineColumn,
  dropColumn,
  inheritsColumn,
  noteSequence,
  retypeColumn,
} from './columns';
import { addKeys, addNotNull, compositeNamed } from './create-table';
import { defaultKind } from './defaults';
import { attach, bindToType, detach, inherit, unlink } from './hierarchy';
import { dropIndex, findConstraintIndex, identifyBy, promoteIndex } from './indexes';
import { dropNotNull, findNotNull, ownNotNull, requireColumn, setNotNull } from './not-null';
import { resolveType } from './type-uses';

interface Step extends AlterTableCmd {
  readonly db: Database;
  readonly table: Relation;
  readonly name: string;
  /** False under ONLY. */
  readonly recurse: boolean;
}

function reachedTables({ table, recurse }: Step): Relation[] {
  return recurse && table.children.size ? [...family(table)] : [table];
}

/** The named column in every table that the step reaches. */
function reached(step: Step): Attribute[] {
  return reachedTables(step).map((member) => requireColumn(member, step.name));
}

function checkOwnColumns(table: Relation, recurse: boolean): void {
  if (table.isPartition || table.parents[0]?.kind === 'composite') {
    refuse(`the columns of "${table.name}" follow those of "${table.parents[0]?.name}"`);
  }
  if (!recurse && table.children.size) refuse('column must be added to child tables too');
}

function addColumnStep({ db, table, def, recurse, missing_ok }: Step): void {
  const definition = pick(def, 'ColumnDef') ?? {};
  if (findColumn(table, definition.colname ?? '')) {
    if (missing_ok) return;
    refuse(`column "${definition.colname}" of relation "${table.name}" already exists`);
  }
  checkOwnColumns(table, recurse);
  const keys: Constraint[] = [];
  const column = defineColumn(db, table, definition, keys);
  addColumn(db, table, column);
  noteAddedColumn(db, table, column, definition);
  addKeys(db, table, keys);
}

function dropColumnStep({ db, table, name, recurse, missing_ok, behavior }: Step): void {
  if (missing_ok && !findColumn(table, name)) return;
  requireColumn(table, name);
  if (inheritsColumn(table, name)) refuse(`cannot drop inherited column "${name}"`);
  if (!recurse && table.partitionKey && table.children.size)
    refuse('cannot drop column from only the partitioned table');
  dropColumn(db, table, name, recurse, behavior === 'DROP_CASCADE');
}

function addConstraint({ db, table, def, recurse }: Step): void {
  const constraint = pick(def, 'Constraint') ?? {};
  if (constraint.contype === 'CONSTR_NOTNULL') addNotNull(db, table, constraint, recurse);
  else if (constraint.indexname !== undefined) promoteIndex(db, table, constraint, recurse);
  else addKeys(db, table, [constraint], recurse);
}

/** Checks and foreign keys are not followed, so a name that is not known is taken to be one of those. */
function dropConstraint({ db, table, name, recurse, missing_ok }: Step): void {
  const index = findConstraintIndex(table, name);
  const column = index ? undefined : findNotNull(db, table, name);
  if (index?.parent) refuse(`cannot drop inherited constraint "${name}" of relation "${table.name}"`);
  if (index) dropIndex(db, index);
  else if (column) dropNotNull(db, table, column.name, recurse);
  else if (!missing_ok && name.endsWith('_pkey'))
    refuse(`constraint "${name}" of relation "${table.name}" does not exist`);
}

function setDefault(step: Step): void {
  const { db, table, name, def } = step;
  const { identity, generated } = requireColumn(table, name);
  if (identity || generated) refuse(`column "${name}" is ${identity ? 'an identity' : 'a generated'} column`);
  const kind = defaultKind(db, def);
  for (const member of reachedTables(step)) {
    const column = requireColumn(member, name);
    db.set(column, 'default', kind);
    noteDefault(db, member, column, def);
  }
}

function setIdentity(step: Step, identity: boolean): void {
  const { db, table, name, missing_ok } = step;
  const column = requireColumn(table, name);
  if (column.identity === identity) {
    if (missing_ok) return;
    refuse(`column "${name}" is ${identity ? 'already' : 'not'} an identity column`);
  }
  if (identity) {
    checkIdentity(column.type);
    if (!column.notNull) refuse(`column "${name}" must be declared NOT NULL before identity can be added`);
    if (column.default || column.generated) refuse(`column "${name}" already has a default value`);
    noteSequence(db, table, name);
  }
  for (const copy of table.partitionKey ? reached(step) : [column]) db.set(copy, 'identity', identity);
}

function setExpression(step: Step): void {
  const { db, table, name, def, missing_ok } = step;
  const { generated } = requireColumn(table, name);
  if (!generated && !missing_ok) refuse(`column "${name}" is not a generated column`);
  if (!generated) return;
  if (!def && generated.kind === 'virtual') refuse('DROP EXPRESSION is not supported for virtual generated columns');
  for (const column of reached(step)) db.set(column, 'generated', def && { ...generated, reads: columnsIn(def) });
  if (!def) return;
  noteTableRewrite(db, table);
  for (const member of reachedTables(step)) noteRewrite(db, member, requireColumn(member, name), 'expression');
}

function retype({ db, table, name, def, recurse }: Step): void {
  const { typeName, raw_default: using } = pick(def, 'ColumnDef') ?? {};
  retypeColumn(db, table, name, resolveType(db, typeName), recurse, using);
}

function setUnlogged({ db, table }: Step, unlogged: boolean): void {
  if (table.partitionKey || table.unlogged === unlogged) return;
  db.set(table, 'unlogged', unlogged);
  if (!unlogged) db.tracker?.changeTable(table, { madeLogged: true });
  noteTableRewrite(db, table);
}

function setReplicaIdentity({ db, table, def }: Step): void {
  const { identity_type: kind, name = '' } = pick(def, 'ReplicaIdentityStmt') ?? {};
  if (kind === 'i') identifyBy(db, table, name);
  else db.set(table, 'replicaIdentity', kind === 'f' ? 'full' : kind === 'n' ? 'nothing' : 'default');
}

function setInheritable({ db, table, def }: Step): void {
  const { conname = '', alterInheritability, noinherit = false } = pick(def, 'ATAlterConstraint') ?? {};
  const column = alterInheritability ? findNotNull(db, table, conname) : undefined;
  if (!column?.notNull) return;
  db.set(column, 'notNull', { ...column.notNull, noInherit: noinherit });
  setNotNull(db, table, { ...column.notNull, column: column.name }, true);
}

/** Calls `act` with the other table of an ATTACH, DETACH or INHERIT, unless a query made that table. */
function withOther({ db, def }: Step, act: (other: Relation) => void): void {
  const name = relationName(pick(def, 'PartitionCmd')?.name ?? pick(def, 'RangeVar'));
  const other = db.findMember(name) ?? refuse(missing('relation', name));
  if (isRelation(other)) act(other);
}

/** The server runs the parts of one ALTER TABLE in passes, whatever their order: each part's pass, and its effect. */
const STEPS: Partial<Record<AlterTableType, readonly [number, (step: Step) => void]>> = {
  AT_DropColumn: [0, dropColumnStep],
  AT_DropConstraint: [0, dropConstraint],
  AT_DropNotNull: [0, ({ db, table, name, recurse }) => dropNotNull(db, table, name, recurse)],
  AT_DropIdentity: [0, (step) => setIdentity(step, false)],
  AT_DropExpression: [0, setExpression],
  AT_AlterColumnType: [1, retype],
  AT_AddColumn: [2, addColumnStep],
  AT_SetExpression: [3, setExpression],
  AT_SetNotNull: [3, ({ db, table, name, recurse }) => setNotNull(db, table, ownNotNull(table, name), recurse)],
  AT_AddConstraint: [4, addConstraint],
  AT_ColumnDefault: [5, setDefault],
  AT_AddIdentity: [5, (step) => setIdentity(step, true)],
  AT_AlterConstraint: [6, setInheritable],
  AT_ReplicaIdentity: [6, setReplicaIdentity],
  AT_SetLogged: [6, (step) => setUnlogged(step, false)],
  AT_SetUnLogged: [6, (step) => setUnlogged(step, true)],
  AT_AddInherit: [6, (step) => withOther(step, (parent) => inherit(step.db, step.table, parent))],
  AT_DropInherit: [
    6,
    (step) =>
      step.table.isPartition
        ? refuse('cannot change inheritance of a partition')
        : withOther(step, (parent) => unlink(step.db, step.table, parent)),
  ],
  AT_AttachPartition: [6, (step) => withOther(step, (partition) => attach(step.db, partition, step.table))],
  AT_DetachPartition: [6, (step) => withOther(step, (partition) => detach(step.db, partition, step.table))],
  AT_AddOf: [6, ({ db, table, def }) => bindToType(db, table, compositeNamed(db, pick(def, 'TypeName')))],
  AT_DropOf: [
    6,
    ({ db, table }) =>
      unlink(
        db,
        table,
        table.parents.find(({ kind }) => kind === 'composite') ?? refuse(`"${table.name}" is not a typed table`),
      ),
  ],
};

function passOf({ subtype, def }: AlterTableCmd): number {
  return subtype === 'AT_ColumnDefault' && !def ? 0 : ((subtype && STEPS[subtype]?.[0]) ?? 0);
}

/** The parts of an ALTER TABLE that can change the catalog. */
function relevantCommands({ cmds }: AlterTableStmt): AlterTableCmd[] {
  return pickAll(cmds, 'AlterTableCmd').filter(({ subtype, def }) => {
    const kind = pick(def, 'Constraint')?.contype;
    return subtype && subtype in STEPS && kind !== 'CONSTR_FOREIGN' && kind !== 'CONSTR_CHECK';
  });
}

export function alterTable(db: Database, statement: AlterTableStmt): void {
  const commands = relevantCommands(statement);
  if (!commands.length) return;
  if (commands.length > 1) commands.sort((a, b) => passOf(a) - passOf(b));
  const name = relationName(statement.relation);
  const table = db.findMember(name);
  if (statement.objtype === 'OBJECT_INDEX' || table?.kind === 'index') {
    const part = db.findMember(relationName(pick(commands[0]?.def, 'PartitionCmd')?.name));
    if (table?.kind === 'index' && part?.kind === 'index' && part.table.parents.includes(table.table)) {
      db.set(part, 'parent', table);
    }
    return;
  }
  if (!table && !statement.missing_ok) refuse(missing('relation', name));
  if (!isRelation(table)) return;
  if (table.absent) db.relation(name);
  for (const command of commands) {
    const recurse = table.kind === 'composite' ? command.behavior === 'DROP_CASCADE' : statement.relation?.inh === true;
    if (table.kind === 'composite' && !recurse && table.children.size) {
      refuse(`cannot alter type "${table.name}" because it is the type of a typed table`);
    }
    const { subtype, def, missing_ok, behavior } = command;
    if (subtype) STEPS[subtype]?.[1]({ db, table, name: command.name ?? '', recurse, def, missing_ok, behavior });
  }
}
