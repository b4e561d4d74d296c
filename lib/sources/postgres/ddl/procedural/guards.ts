import type { Node, SelectStmt } from 'libpg-query';
import { formatType } from '../../format-type';
import type { Database } from '../database/database';
import { type Attribute, findColumn, isRelation, type Relation, type Schema } from '../database/model';
import { parseName } from '../database/names';
import { constant, findAll, lastString, pick } from '../script/ast';
import { findNotNull } from '../statements/not-null';
import { baseTypeOf } from '../statements/type-uses';

// A guard asks the system catalogs whether something exists. It is answered from the statements read so far, by what
// its WHERE clause names; undefined where that cannot be done.

const SUBJECTS = {
  schema: 'nspname schemaname schema_name table_schema constraint_schema relnamespace typnamespace connamespace',
  table: 'relname tablename table_name attrelid conrelid',
  column: 'attname column_name',
  type: 'typname enumtypid',
  label: 'enumlabel',
  key: 'conname constraint_name indexname',
  keyKind: 'contype constraint_type',
  extension: 'extname',
  dataType: 'data_type',
  typeName: 'udt_name',
  nullable: 'is_nullable',
  ignored: 'typtype table_catalog',
} as const;

type Facts = Partial<Record<keyof typeof SUBJECTS, string>>;

const SUBJECT_OF = new Map(
  Object.entries(SUBJECTS).flatMap(([subject, columns]) =>
    columns.split(' ').map((column) => [column, subject as keyof Facts] as const),
  ),
);

function conjuncts(node: Node | undefined): Node[] {
  const both = pick(node, 'BoolExpr');
  return both?.boolop === 'AND_EXPR' ? (both.args ?? []).flatMap(conjuncts) : node ? [node] : [];
}

function gather(db: Database, query: SelectStmt, facts: Facts): boolean {
  const joins = findAll(query.fromClause, 'JoinExpr').flatMap((join) => conjuncts(join.quals));
  return [...joins, ...conjuncts(query.whereClause)].every((condition) => {
    const { name, lexpr, rexpr, kind } = pick(condition, 'A_Expr') ?? {};
    if (kind !== 'AEXPR_OP' || lastString(name) !== '=') {
      return findAll(condition, 'ColumnRef').every(({ fields }) => /^att(isdropped|num)$/.test(lastString(fields)));
    }
    if (pick(rexpr, 'ColumnRef')) return true;
    const inner = pick(pick(rexpr, 'SubLink')?.subselect, 'SelectStmt');
    if (inner) return gather(db, inner, facts);
    const column = lastString(pick(lexpr, 'ColumnRef')?.fields);
    const subject = SUBJECT_OF.get(column);
    const isCurrent = subject === 'schema' && JSON.stringify(rexpr).toLowerCase().includes('current_schema');
    const value = isCurrent ? db.home(undefined).name : constant(rexpr);
    if (!subject || value === undefined) return subject === 'ignored';
    const named = column.endsWith('id') ? parseName(value) : { name: value };
    if (named.schema !== undefined) facts.schema = named.schema;
    if ((facts[subject] ?? named.name) !== named.name) return false;
    facts[subject] = named.name;
    return true;
  });
}

/** `information_schema.columns.data_type`. */
function dataType({ type }: Attribute): string | undefined {
  const { def, array } = type;
  if (def.body.kind === 'domain') return undefined;
  if (array || def.body.kind !== 'builtin') return array ? 'ARRAY' : 'USER-DEFINED';
  const plain = baseTypeOf(def, []);
  return def.name === 'bpchar' ? 'character' : def.name === 'bit' || !plain ? def.name : formatType(plain);
}

function columnMatches(column: Attribute | undefined, facts: Facts): boolean | undefined {
  if (!column) return false;
  if (facts.nullable !== undefined && facts.nullable !== (column.notNull ? 'NO' : 'YES')) return false;
  const typeName = (column.type.array ? '_' : '') + column.type.def.name;
  if (facts.typeName !== undefined && facts.typeName !== typeName) return false;
  const actual = dataType(column);
  return facts.dataType === undefined || (actual === undefined ? undefined : actual === facts.dataType);
}

function keyMatches(table: Relation, { key, keyKind }: Facts): boolean | undefined {
  const primary = keyKind === 'p' || keyKind === 'PRIMARY KEY';
  const found = table.indexes.some(
    ({ name, role }) => (key === undefined ? primary : name === key) && (!primary || role === 'primary'),
  );
  if (found || (key !== undefined && findNotNull(table, key))) return true;
  return primary ? false : undefined;
}

function existsIn(schema: Schema, facts: Facts): boolean | undefined {
  if (facts.type !== undefined) {
    if (facts.table !== undefined) return existsIn(schema, { ...facts, type: undefined, typeName: facts.type });
    const body = schema.types.get(facts.type)?.body;
    if (facts.label === undefined) return body !== undefined && body.kind !== 'undeclared';
    return body?.kind === 'enum' && body.labels.includes(facts.label);
  }
  if (facts.table === undefined) {
    if (facts.key !== undefined) return schema.relations.has(facts.key) || undefined;
    return Object.keys(facts).join() === 'schema' || undefined;
  }
  const table = schema.relations.get(facts.table);
  if (!table) return false;
  const asksKey = facts.key !== undefined || facts.keyKind !== undefined;
  const asksKind = (facts.dataType ?? facts.typeName ?? facts.nullable) !== undefined;
  if (!asksKey && facts.column === undefined) return asksKind ? undefined : true;
  if (!isRelation(table)) return undefined;
  return asksKey ? keyMatches(table, facts) : columnMatches(findColumn(table, facts.column ?? ''), facts);
}

function any(answers: readonly (boolean | undefined)[]): boolean | undefined {
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

const not = (answer: boolean | undefined): boolean | undefined => (answer === undefined ? undefined : !answer);

export function asksCatalog(node: unknown): boolean {
  const tables = findAll(node, 'RangeVar');
  return (
    tables.length > 0 && tables.every((t) => t.schemaname === 'information_schema' || t.relname?.startsWith('pg_'))
  );
}

function exists(db: Database, query: SelectStmt | undefined): boolean | undefined {
  const facts: Facts = {};
  if (!query || !asksCatalog(query) || !gather(db, query, facts)) return undefined;
  if (facts.extension !== undefined) return db.extensions.has(facts.extension) || undefined;
  const names = facts.schema === undefined ? [...db.schemas.keys()] : [facts.schema];
  const schemas = names.flatMap((name) => db.schemas.get(name) ?? []);
  return any(schemas.map((schema) => existsIn(schema, facts)));
}

export function evaluateGuard(db: Database, node: Node | undefined): boolean | undefined {
  const { boolop, args = [] } = pick(node, 'BoolExpr') ?? {};
  const answers = args.map((arg) => evaluateGuard(db, arg));
  if (boolop)
    return boolop === 'NOT_EXPR' ? not(answers[0]) : boolop === 'OR_EXPR' ? any(answers) : not(any(answers.map(not)));
  const link = pick(node, 'SubLink');
  if (link?.subLinkType === 'EXISTS_SUBLINK') return exists(db, pick(link.subselect, 'SelectStmt'));
  const test = pick(node, 'NullTest');
  const call = pick(test?.arg, 'FuncCall');
  const text = constant(call?.args?.[0]);
  if (text === undefined) return undefined;
  const name = parseName(text);
  const lookup = lastString(call?.funcname);
  if (lookup !== 'to_regclass' && lookup !== 'to_regtype') return undefined;
  const found = lookup === 'to_regclass' ? db.findMember(name) : db.findType(name);
  return (found === undefined) === (test?.nulltesttype === 'IS_NULL');
}
