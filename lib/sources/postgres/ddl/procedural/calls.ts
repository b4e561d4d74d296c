import type { CallStmt, CreateFunctionStmt, FuncCall, Node, SelectStmt } from 'libpg-query';
import { InputError } from '../../../../errors';
import { sqlName } from '../../quote';
import { type Database, refuse } from '../database/database';
import { findColumn, type Routine } from '../database/model';
import { identifiersIn, parseName } from '../database/names';
import { noteUpdatesInCode } from '../history/row-events';
import { constant, findAll, lastString, listName, option, pick, pickAll, uncast } from '../script/ast';
import { addColumn, dropColumn } from '../statements/columns';
import { ownNotNull, requireColumn, setNotNull } from '../statements/not-null';
import { setPath } from '../statements/session';
import { resolveType } from '../statements/type-uses';
import { mentionsDdl, namesReachedFrom, runsUnknownSql } from './code';

/** Keeps the code of a function or procedure, so that a later call of it can be judged. */
export function createFunction(db: Database, statement: CreateFunctionStmt): void {
  const { funcname, options, sql_body } = statement;
  const name = lastString(funcname);
  const volatility = pick(option(options, 'volatility'), 'String')?.sval ?? 'volatile';
  db.put(db.functions, name, volatility === 'volatile' ? undefined : 'stable');
  const parameters = pickAll(statement.parameters, 'FunctionParameter');
  const parsedCalls = findAll(sql_body, 'FuncCall').map((call) => `${sqlName(lastString(call.funcname))}()`);
  const routine: Routine = {
    signature: [
      db.home(listName(funcname).schema).name,
      ...parameters.map(({ argType }) => lastString(argType?.names)),
    ].join(),
    parameters: parameters.flatMap((parameter) => parameter.name ?? []),
    body: lastString(pick(option(options, 'as'), 'List')?.items) + parsedCalls.join(),
  };
  const overloads = db.routines.get(name)?.filter(({ signature }) => signature !== routine.signature) ?? [];
  db.put(db.routines, name, [...overloads, routine]);
}

function constants({ args = [], funcname }: FuncCall): string[] {
  const values = args.map(constant).filter((value) => value !== undefined);
  if (values.length === args.length) return values;
  throw new InputError(`This call of ${lastString(funcname)} was not read: its arguments are not constants.`);
}

/** PostGIS's `AddGeometryColumn([[catalog,] schema,] table, column, srid, type, dimension[, use_typmod])`. */
function addGeometryColumn(db: Database, call: FuncCall): void {
  const values = constants(call);
  const last = pick(uncast(call.args?.at(-1)), 'A_Const');
  const typed = last?.boolval ? values.pop() === 'true' : true;
  const [dimension, shape = '', srid = '', name = '', table = '', schema] = values.reverse();
  const relation = db.relation({ schema: schema || undefined, name: table });
  if (findColumn(relation, name)) refuse(`column "${name}" of relation "${table}" already exists`);
  const suffix = dimension === '4' ? 'ZM' : dimension === '3' && !/m$/i.test(shape) ? 'Z' : '';
  const typmods = [shape + suffix, srid].map((sval): Node => ({ A_Const: { sval: { sval } } }));
  const type = resolveType(db, { names: [{ String: { sval: 'geometry' } }], typmods: typed ? typmods : undefined });
  const absent = { notNull: undefined, default: undefined, generated: undefined, formerNames: undefined };
  addColumn(db, relation, { ...absent, name, type, identity: false, local: true });
}

function dropGeometryColumn(db: Database, call: FuncCall): void {
  const [name = '', table = '', schema] = constants(call).reverse();
  const relation = db.relation({ schema: schema || undefined, name: table });
  dropColumn(db, relation, requireColumn(relation, name).name, true, false);
}

/** TimescaleDB's `create_hypertable(table, column or by_range(column), …)` makes that column NOT NULL. */
function createHypertable(db: Database, { args = [] }: FuncCall): void {
  const named = (name: string): Node | undefined => pickAll(args, 'NamedArgExpr').find((arg) => arg.name === name)?.arg;
  const dimension = named('time_column_name') ?? named('dimension') ?? args[1];
  const table = constant(named('relation') ?? args[0]);
  const column = constant(pick(dimension, 'FuncCall')?.args?.[0] ?? dimension);
  if (table === undefined || column === undefined) {
    throw new InputError('This call of create_hypertable was not read: its arguments are not constants.');
  }
  const relation = db.relation(parseName(table));
  db.set(relation, 'hypertable', true);
  if (lastString(pick(dimension, 'FuncCall')?.funcname) === 'by_hash') return;
  setNotNull(db, relation, ownNotNull(relation, column), true);
}

/** Functions of Postgres and its extensions that rewrite or remove rows without a row change, or discard changes. */
const UNFOLLOWED_FUNCTIONS = [
  'updategeometrysrid',
  'dropgeometrytable',
  'populate_geometry_columns',
  'drop_chunks',
  'drop_partition_id',
  'drop_partition_time',
  'undo_partition',
  'create_distributed_table',
  'create_reference_table',
  'undistribute_table',
  'pg_drop_replication_slot',
  'pg_replication_slot_advance',
];

/** Throws if the call may change the schema, and otherwise notes the UPDATEs that it may run. */
export function checkCall(db: Database, name: string): void {
  const names = namesReachedFrom(db, name);
  const routines = names.flatMap((each) => db.routines.get(each) ?? []);
  const changesSchema = routines.some((routine) => mentionsDdl(routine.body) || runsUnknownSql(routine));
  if (changesSchema || names.some((each) => UNFOLLOWED_FUNCTIONS.includes(each)))
    throw new InputError(`This call of ${name} was not read: what it does to the tables is known only by running it.`);
  for (const { body } of routines) noteUpdatesInCode(db, body);
}

/** Built-in functions that only work on text. */
const TEXT_FUNCTION = /^(?:format|concat(?:_ws)?|(?:regexp_)?replace|string_agg|quote_\w+|lower|upper|length|md5)$/;
const STARTS_AS_DDL = /^\s*(?:create|alter|drop|truncate)\s/i;

/** An extension's function may run the statement that it is given, as `dblink_exec` and `cron.schedule` do. */
function checkArguments(call: FuncCall, name: string): void {
  const text = findAll(call.args, 'A_Const').flatMap(({ sval }) => sval?.sval ?? []);
  const start = text.findIndex((part) => STARTS_AS_DDL.test(part));
  if (TEXT_FUNCTION.test(name) || start < 0 || !mentionsDdl(text.slice(start).join(' '))) return;
  throw new InputError(`This call of ${name} was not read: it is given DDL, which it may run.`);
}

/** Follows the calls in a statement that change the schema or the search path. */
export function followCalls(db: Database, statement: unknown): void {
  for (const call of findAll(statement, 'FuncCall')) {
    const name = lastString(call.funcname);
    if (name === 'addgeometrycolumn') addGeometryColumn(db, call);
    else if (name === 'dropgeometrycolumn') dropGeometryColumn(db, call);
    else if (name === 'create_hypertable') createHypertable(db, call);
    else if (name === 'set_config' && constant(call.args?.[0]) === 'search_path') {
      const [, path = '', local = ''] = constants(call);
      setPath(db, identifiersIn(path.replace(/"?\$user"?/, '')), /^(?:t|on)/i.test(local));
    } else {
      checkCall(db, name);
      checkArguments(call, name);
    }
  }
}

/** Functions of Postgres and its extensions that a migration calls for their effect. */
const KNOWN_FUNCTION =
  /^(?:pg_\w+|setval|nextval|set_config|(?:add|drop)geometrycolumn|create_hypertable|(?:add|remove)_\w+_policy|(?:un)?schedule)$/;

/** `SELECT f()` runs a function for its effect. On a saved catalog, we cannot look up one that an earlier file declared. */
export function checkDeclared(db: Database, { targetList, fromClause }: SelectStmt): void {
  if (!db.restored || fromClause) return;
  for (const { val } of pickAll(targetList, 'ResTarget')) {
    const name = lastString(pick(val, 'FuncCall')?.funcname);
    if (name && !db.routines.has(name) && !KNOWN_FUNCTION.test(name))
      throw new InputError(`This call of ${name} was not read: give the earlier migrations too, which declare it.`);
  }
}

/** Procedures of TimescaleDB and pg_partman that leave the columns of every table as they are. */
const HARMLESS_PROCEDURE =
  /^(?:refresh_continuous_aggregate|(?:add|remove)_\w+_policy|convert_to_(?:row|column)store|run_maintenance_proc)$/;

/** Postgres has no procedures of its own, so one that the script does not declare could do anything. */
export function callProcedure(db: Database, { funccall }: CallStmt): void {
  followCalls(db, { FuncCall: funccall });
  const name = lastString(funccall?.funcname);
  if (db.routines.has(name) || HARMLESS_PROCEDURE.test(name)) return;
  throw new InputError(`This call of ${name} was not read: the procedure is not declared in these files.`);
}
