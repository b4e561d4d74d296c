import type { CreateSchemaStmt, IntoClause, Node, RangeVar } from 'libpg-query';
import { InputError } from '../../../../errors';
import { type Database, Refusal, refuse } from '../database/database';
import {
  noteInsert,
  noteRewrittenTables,
  noteUpdatesInCode,
  noteWrites,
  truncate,
  vacuum,
} from '../history/row-events';
import { callProcedure, checkDeclared, createFunction, followCalls } from '../procedural/calls';
import { doBlock } from '../procedural/do-block';
import { type Body, option, pick, pickAll, type Tag } from '../script/ast';
import { TOO_DEEP } from '../script/parser';
import { alterTable } from './alter-table';
import { createTable } from './create-table';
import {
  alterDomain,
  alterEnum,
  createComposite,
  createDomain,
  createEnum,
  createExtension,
  createRange,
  defineType,
} from './declare-types';
import { drop } from './drop';
import { createIndex } from './indexes';
import { noteConstraintNames } from './not-null';
import { alterPublication, createPublication } from './publications';
import { rename, setSchema } from './rename';
import { commit, discardTemporary, setDatabaseDefault, setVariable, transact } from './session';
import { checkCatalogWrites } from './system-catalogs';

/** A table whose columns are not known. Its name is kept, so that later statements about it raise no more problems. */
class UnreadTable extends InputError {
  constructor(
    message: string,
    readonly relation: RangeVar | undefined,
  ) {
    super(message);
  }
}

function noteName(db: Database, relation: RangeVar | undefined): void {
  db.noteUnread(db.homeOf(relation), relation?.relname ?? '');
}

function createFromQuery(db: Database, { rel }: IntoClause = {}, form: string): void {
  if (db.homeOf(rel) !== db.temporary) {
    const reason = `${form} takes its columns from a query, so they are known only by running it`;
    throw new UnreadTable(`The table "${rel?.relname}" was not read: ${reason}.`, rel);
  }
  noteName(db, rel);
}

function createSchema(db: Database, { schemaname, authrole, schemaElts = [], if_not_exists }: CreateSchemaStmt): void {
  const name = schemaname ?? authrole?.rolename;
  if (name === undefined) return;
  // A schema that is only assumed, or `public` in a dump, may be created without harm.
  if (!if_not_exists && name !== 'public' && schemaElts.length && db.schemas.has(name)) {
    refuse(`schema "${name}" already exists`);
  }
  db.schema(name);
  const { localPath } = db;
  db.set(db, 'localPath', [name, ...db.path]);
  for (const node of schemaElts) if ('CreateStmt' in node) apply(db, node);
  for (const node of schemaElts) if (!('CreateStmt' in node)) apply(db, node);
  db.set(db, 'localPath', localPath);
}

const HANDLERS: { readonly [T in Tag]?: (db: Database, statement: Body<T>) => void } = {
  CreateStmt: (db, statement) => {
    try {
      createTable(db, statement);
    } catch (error) {
      const unread = error instanceof InputError && !(error instanceof Refusal);
      throw unread ? new UnreadTable(error.message, statement.relation) : error;
    }
  },
  CreateForeignTableStmt: (db, { base = {} }) => createTable(db, base, 'foreign'),
  CreateTableAsStmt: (db, { into, objtype, if_not_exists }) => {
    if (objtype === 'OBJECT_MATVIEW') noteName(db, into?.rel);
    else if (!if_not_exists || !db.homeOf(into?.rel).relations.has(into?.rel?.relname ?? '')) {
      createFromQuery(db, into, 'CREATE TABLE … AS');
    }
  },
  SelectStmt: (db, statement) => {
    let first = statement;
    while (first.larg) first = first.larg;
    if (first.intoClause) return createFromQuery(db, first.intoClause, 'SELECT … INTO');
    followCalls(db, statement);
    checkDeclared(db, statement);
  },
  InsertStmt: followCalls,
  UpdateStmt: followCalls,
  DeleteStmt: followCalls,
  MergeStmt: followCalls,
  CallStmt: callProcedure,
  ExplainStmt: (db, { query, options }) => {
    if (query && pickAll(options, 'DefElem').some(({ defname }) => defname === 'analyze')) apply(db, query);
  },
  // A script prepares a statement in order to run it.
  PrepareStmt: (db, { query }) => query && apply(db, query),
  ViewStmt: (db, { view }) => noteName(db, view),
  CreateSeqStmt: (db, { sequence }) => noteName(db, sequence),
  AlterTableStmt: alterTable,
  IndexStmt: createIndex,
  CreateEnumStmt: createEnum,
  AlterEnumStmt: alterEnum,
  CreateDomainStmt: createDomain,
  AlterDomainStmt: alterDomain,
  CompositeTypeStmt: createComposite,
  CreateRangeStmt: createRange,
  DefineStmt: defineType,
  CreateExtensionStmt: createExtension,
  CreateSchemaStmt: createSchema,
  CreateFunctionStmt: createFunction,
  CreatePublicationStmt: createPublication,
  AlterPublicationStmt: alterPublication,
  DropStmt: drop,
  DropOwnedStmt: () => {
    throw new InputError('DROP OWNED was not read: which tables and types a role owns is known only to the server.');
  },
  RenameStmt: rename,
  AlterObjectSchemaStmt: setSchema,
  VariableSetStmt: setVariable,
  AlterDatabaseSetStmt: (db, { setstmt }) => setDatabaseDefault(db, setstmt),
  DiscardStmt: (db, { target }) => {
    if (target === 'DISCARD_ALL') setVariable(db, { kind: 'VAR_RESET_ALL' });
    if (target === 'DISCARD_ALL' || target === 'DISCARD_TEMP') discardTemporary(db);
  },
  TransactionStmt: transact,
  TruncateStmt: truncate,
  CopyStmt: (db, { relation, is_from }) => noteInsert(db, is_from ? relation : undefined),
  VacuumStmt: vacuum,
  ClusterStmt: (db, { relation }) => noteRewrittenTables(db, relation ? [relation] : []),
  DoStmt: (db, statement) => {
    doBlock(db, statement, apply);
    noteUpdatesInCode(db, pick(option(statement.args, 'as'), 'String')?.sval ?? '');
  },
};

const WRITES_ROWS = new Set(['UpdateStmt', 'InsertStmt', 'DeleteStmt', 'MergeStmt', 'SelectStmt']);

function apply(db: Database, node: Node): void {
  noteConstraintNames(db, node);
  for (const tag in node) {
    if (WRITES_ROWS.has(tag)) {
      checkCatalogWrites(node);
      noteWrites(db, node);
    }
    const statement = pick(node, tag as Tag);
    (HANDLERS[tag as Tag] as ((db: Database, statement: unknown) => void) | undefined)?.(db, statement);
  }
}

/** Applies one statement in full or not at all. Gives the problem, if there is one. */
export function fold(db: Database, node: Node): string | undefined {
  const mark = db.mark();
  try {
    apply(db, node);
    return undefined;
  } catch (error) {
    db.rollBack(mark);
    if (error instanceof UnreadTable) noteName(db, error.relation);
    if (error instanceof Refusal) return `Postgres would refuse this statement: ${error.message}.`;
    if (error instanceof InputError) return error.message;
    // The call stack ran out, on thousands of levels of inheritance or of IF.
    if (error instanceof RangeError) return TOO_DEEP;
    throw error;
  } finally {
    if (!db.savepoints.length) commit(db);
  }
}
