import type { CreateFunctionStmt, FuncCall, Node } from 'libpg-query';
import { InputError } from '../../../../errors';
import { type Database, refuse } from '../database/database';
import { findColumn } from '../database/model';
import { identifiersIn } from '../database/names';
import { constant, findAll, lastString, option, pick, uncast } from '../script/ast';
import { addColumn, dropColumn } from '../statements/columns';
import { requireColumn } from '../statements/not-null';
import { setPath } from '../statements/session';
import { resolveType } from '../statements/type-uses';

const DDL = new RegExp(
  [
    String.raw`(?:create\s+(?:unlogged\s+)?|drop\s+)(?:table|type|domain|extension)`,
    String.raw`create\s+(?:unique\s+index|schema)|drop\s+(?:index|schema)|(?:add|drop)geometrycolumn`,
    String.raw`alter\s+(?:table|type|domain|schema|index|extension)\s[^;]{0,300}?\b(?:add(?!\s+(?:constraint\s+\S+\s+)?(?:foreign|check)\b)|drop|rename|alter|attach|detach|inherit|identity|set\s+(?:schema|logged|unlogged|not))`,
  ]
    .map((source) => String.raw`\b(?:${source})\b`)
    .join('|'),
  'i',
);

/** Whether code that cannot be followed seems to change tables, types or keys. */
export function mentionsDdl(code: string): boolean {
  return DDL.test(code.replace(/' ?\|\| ?'/g, ''));
}

export function createFunction(db: Database, { funcname, options }: CreateFunctionStmt): void {
  const volatility = pick(option(options, 'volatility'), 'String')?.sval ?? 'volatile';
  const body = lastString(pick(option(options, 'as'), 'List')?.items);
  db.put(
    db.functions,
    lastString(funcname),
    volatility !== 'volatile' ? 'stable' : mentionsDdl(body) ? 'ddl' : undefined,
  );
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

/** Follows the calls in a SELECT or CALL that change the schema or the search path. */
export function followCalls(db: Database, statement: unknown): void {
  for (const call of findAll(statement, 'FuncCall')) {
    const name = lastString(call.funcname);
    if (name === 'addgeometrycolumn') addGeometryColumn(db, call);
    else if (name === 'dropgeometrycolumn') dropGeometryColumn(db, call);
    else if (name === 'set_config' && constant(call.args?.[0]) === 'search_path') {
      const [, path = '', local = ''] = constants(call);
      setPath(db, identifiersIn(path.replace(/"?\$user"?/, '')), /^(?:t|on)/i.test(local));
    } else if (db.functions.get(name) === 'ddl') {
      throw new InputError(`The function ${name} changes the schema in a way that is known only by running it.`);
    }
  }
}
