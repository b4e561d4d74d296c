import type { Node, RangeVar, SelectStmt } from 'libpg-query';
import { formatType } from '../../format-type';
import type { Database } from '../database/database';
import { type Attribute, findColumn, isRelation, type Relation, type Schema } from '../database/model';
import { IDENTIFIER, parseName } from '../database/names';
import { columnsIn, constant, findAll, lastString, pick, strings } from '../script/ast';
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

const JOIN_COLUMN = /^(?:oid|(?:rel|typ|con)namespace|(?:att|con)relid|(?:enum|att)typid)$/;

/** Whether the node is a column of the query's tables, and not a variable of the block. */
function isCatalogColumn(node: Node | undefined, query: SelectStmt): boolean {
  const [column, qualifier] = strings(pick(node, 'ColumnRef')?.fields).reverse();
  if (qualifier === undefined) return JOIN_COLUMN.test(column ?? '');
  return findAll(query.fromClause, 'RangeVar').some(
    ({ alias, relname }) => (alias?.aliasname ?? relname) === qualifier,
  );
}

/** Adds what the query's conditions ask for to `facts`. Gives false if it has a condition that is not understood. */
function collectFacts(db: Database, query: SelectStmt, facts: Facts): boolean {
  const joins = findAll(query.fromClause, 'JoinExpr').flatMap((join) => conjuncts(join.quals));
  return [...joins, ...conjuncts(query.whereClause)].every((condition) => {
    const { name, lexpr, rexpr, kind } = pick(condition, 'A_Expr') ?? {};
    if (kind !== 'AEXPR_OP' || lastString(name) !== '=') {
      const columns = columnsIn(condition);
      return columns.length > 0 && columns.every((column) => /^att(isdropped|num)$/.test(column));
    }
    if (isCatalogColumn(rexpr, query)) return true;
    const inner = pick(pick(rexpr, 'SubLink')?.subselect, 'SelectStmt');
    if (inner) return collectFacts(db, inner, facts);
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

function keyMatches(db: Database, table: Relation, { key, keyKind }: Facts): boolean | undefined {
  const primary = keyKind === 'p' || keyKind === 'PRIMARY KEY';
  const found = table.indexes.some(
    ({ name, role }) => (key === undefined ? primary : name === key) && (!primary || role === 'primary'),
  );
  if (found || (key !== undefined && findNotNull(db, table, key))) return true;
  return primary ? false : undefined;
}

function existsIn(db: Database, schema: Schema, facts: Facts): boolean | undefined {
  if (facts.type !== undefined) {
    if (facts.table !== undefined) return existsIn(db, schema, { ...facts, type: undefined, typeName: facts.type });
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
  return asksKey ? keyMatches(db, table, facts) : columnMatches(findColumn(table, facts.column ?? ''), facts);
}

function any(answers: readonly (boolean | undefined)[]): boolean | undefined {
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

const not = (answer: boolean | undefined): boolean | undefined => (answer === undefined ? undefined : !answer);

const OBJECT_CATALOGS = /^(?:pg_(?:class|namespace|type|enum|attribute|extension|tables)|tables|columns|schemata)$/;
const KEY_CATALOGS = /^(?:pg_constraint|pg_indexes|table_constraints|(?:key|constraint)_column_usage)$/;

/** Any other catalog, such as `pg_available_extensions` or `pg_policies`, holds what the statements do not show. */
function asksWhatWeKnow(query: SelectStmt, { key, keyKind }: Facts): boolean {
  const tables = findAll(query, 'RangeVar');
  const isKnown = ({ schemaname, relname = '' }: RangeVar): boolean =>
    (schemaname === 'information_schema' || relname.startsWith('pg_')) &&
    (OBJECT_CATALOGS.test(relname) || (KEY_CATALOGS.test(relname) && (key ?? keyKind) !== undefined));
  return tables.length > 0 && tables.every(isKnown);
}

const CREATED_NAME = new RegExp(
  String.raw`(?<=\bconstraint\s{1,9})${IDENTIFIER}(?=\s+(?:primary|unique|exclude)\b)|(?<=\bcreate\s{1,9}(?:extension|(?:unique\s{1,9})?index)\s{1,9}(?:if not exists )?)${IDENTIFIER}`,
  'gi',
);

/**
 * A name that we have not seen may still exist, as a foreign key or as an extension that was installed by hand. But if
 * the block itself creates a key, an index or an extension of that name, the guard asks about that one.
 */
function isCreatedBy(code: string, name: string | undefined): boolean {
  return code.match(CREATED_NAME)?.some((created) => parseName(created).name === name) === true;
}

function exists(db: Database, query: SelectStmt | undefined, code: string): boolean | undefined {
  const facts: Facts = {};
  if (!query || !collectFacts(db, query, facts) || !asksWhatWeKnow(query, facts)) return undefined;
  const unseen = isCreatedBy(code, facts.extension ?? facts.key) ? false : undefined;
  if (facts.extension !== undefined) return db.extensions.has(facts.extension) || unseen;
  const names = facts.schema === undefined ? [...db.schemas.keys()] : [facts.schema];
  const schemas = names.flatMap((name) => db.schemas.get(name) ?? []);
  return any(schemas.map((schema) => existsIn(db, schema, facts))) ?? unseen;
}

/** Whether a condition in a DO block holds, or undefined if that cannot be known. `code` is the text of the block. */
export function evaluateGuard(db: Database, node: Node | undefined, code: string): boolean | undefined {
  const { boolop, args = [] } = pick(node, 'BoolExpr') ?? {};
  const answers = args.map((arg) => evaluateGuard(db, arg, code));
  if (boolop)
    return boolop === 'NOT_EXPR' ? not(answers[0]) : boolop === 'OR_EXPR' ? any(answers) : not(any(answers.map(not)));
  const link = pick(node, 'SubLink');
  if (link?.subLinkType === 'EXISTS_SUBLINK') return exists(db, pick(link.subselect, 'SelectStmt'), code);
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
