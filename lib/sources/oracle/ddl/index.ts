import { InputError } from '../../../errors';
import { checkSize } from '../../../limits';
import type { SchemaReading, SourceFile } from '../../../model/catalog';
import { alterTable } from './alter-table';
import { readElements } from './columns';
import { headOf, scan } from './scan';
import { Schema } from './schema';
import { find, has, keyword, nameOf, type Reference, referenceAt, type Tokens } from './tokens';

const CREATE_TABLE = /^CREATE (?:(?:GLOBAL|PRIVATE|TEMPORARY|SHARDED|DUPLICATED|IMMUTABLE|BLOCKCHAIN) )*TABLE\b/;
const CREATE_TYPE = /^CREATE (?:OR REPLACE )?(?:(?:NON)?EDITIONABLE )?TYPE (?!BODY )/;
/** The statements that change no table's columns. */
const HARMLESS =
  /^(?:(?:CREATE|ALTER|DROP) (?:OR(?! REPLACE TABLE)|UNIQUE|BITMAP|INDEX|SEQUENCE|VIEW|FORCE|NOFORCE|(?:NON)?EDITION\w*|MATERIALIZED|PUBLIC|SYNONYM|TRIGGER|PROCEDURE|FUNCTION|PACKAGE|TYPE|USER|ROLE|PROFILE|SESSION|SYSTEM|DATABASE|PLUGGABLE|DIRECTORY|TABLESPACE|TEMPORARY|BIGFILE|SMALLFILE|UNDO|CLUSTER|CONTEXT|DIMENSION|DOMAIN|JAVA|LIBRARY|OPERATOR|SEARCH|VECTOR|SCHEMA)|INSERT|UPDATE|DELETE|MERGE|SELECT|WITH|COMMENT|COMMIT|ROLLBACK|SAVEPOINT|GRANT|REVOKE|AUDIT|NOAUDIT|ANALYZE|TRUNCATE|PURGE|CALL|LOCK)\b/;

/** The object that a statement is about, which follows a keyword and perhaps IF [NOT] EXISTS. */
function subjectOf(tokens: Tokens, after: string): Reference & { readonly guarded: boolean } {
  const at = find(tokens, after) + 1;
  const guard = has(tokens, at, 'IF NOT EXISTS') ? 3 : has(tokens, at, 'IF EXISTS') ? 2 : 0;
  return { ...referenceAt(tokens, at + guard), guarded: guard > 0 };
}

function createTable(schema: Schema, tokens: Tokens): void {
  const subject = subjectOf(tokens, 'TABLE');
  if (subject.guarded && schema.find(subject)) return;
  const { name, rest } = subject;
  const list = rest[has(rest, 0, 'SHARING') ? rest.findIndex(({ inside }) => inside) : 0]?.inside;
  const isQuery = (at: number): boolean => /^(?:SELECT|WITH)$/.test(keyword(rest[at]?.inside?.[0] ?? rest[at]));
  if (rest.some((token, at) => keyword(token) === 'AS' && isQuery(at + 1)) || has(rest, 0, 'OF')) {
    throw new InputError(
      `${name} takes its columns from a query or an object type: paste a CREATE TABLE that lists them.`,
    );
  }
  if (!list?.length) throw new InputError(`The table ${name} has no list of columns.`);
  if (find(rest, ')') >= 0 || has(rest, 1, ','))
    throw new InputError(`The columns of ${name} have a closing bracket too many.`);
  readElements(schema, schema.create(subject, find(tokens.slice(0, 3), 'TEMPORARY') >= 0), list);
}

function runBlock(tokens: Tokens): void {
  if (tokens.some(({ kind, text }) => kind === 'string' && /^\s*(?:CREATE|ALTER)\s+TABLE\s/i.test(text))) {
    throw new InputError(
      'This PL/SQL block creates or alters a table, and blocks are not run: paste that statement by itself.',
    );
  }
}

function run(schema: Schema, tokens: Tokens): void {
  const head = headOf(tokens);
  if (CREATE_TABLE.test(head)) createTable(schema, tokens);
  else if (has(tokens, 0, 'ALTER TABLE')) {
    const subject = subjectOf(tokens, 'TABLE');
    if (!subject.guarded || schema.find(subject)) alterTable(schema, schema.table(subject), subject.rest);
  } else if (has(tokens, 0, 'DROP TABLE') || has(tokens, 0, 'RENAME')) {
    // Scripts drop what may not exist, and RENAME also serves views and sequences.
    const subject = subjectOf(tokens, has(tokens, 0, 'DROP') ? 'TABLE' : 'RENAME');
    const table = schema.find(subject);
    if (table && has(tokens, 0, 'DROP')) schema.drop(table);
    else if (table) schema.rename(table, nameOf(subject.rest[1]));
  } else if (CREATE_TYPE.test(head)) {
    const { name, rest } = subjectOf(tokens, 'TYPE');
    schema.declared.set(name, find(rest, 'VARRAY') >= 0 || find(rest, 'VARYING ARRAY') >= 0);
  } else if (has(tokens, 0, 'CONNECT')) schema.current = nameOf(tokens[1]);
  else if (has(tokens, 0, 'ALTER SESSION SET CURRENT_SCHEMA =') && !has(tokens, 5, '&'))
    schema.current = nameOf(tokens[5]);
  else if (/^(?:BEGIN|DECLARE|<)/.test(head)) runBlock(tokens);
  else if (!HARMLESS.test(head)) throw new InputError(`"${head.slice(0, 40)}" does not begin an Oracle statement.`);
}

/** Reads Oracle scripts in order into one catalog. Only input over the size limit throws; all else is a problem. */
export function readOracleSchema(files: readonly SourceFile[]): SchemaReading {
  const size = files.reduce((sum, { text }) => sum + text.length, 0);
  checkSize('inputBytes', size, 'The schema');
  const schema = new Schema();
  for (const { name, text } of files) {
    schema.file = name;
    for (const { line, tokens, fault } of scan(text.includes('\n') ? text : text.replaceAll('\r', '\n'))) {
      if (fault) schema.report(line, fault);
      else schema.attempt(line, () => run(schema, tokens));
    }
  }
  const catalog = schema.toCatalog();
  if (catalog.tables.length || schema.problems.length) return { catalog, problems: schema.problems };
  const message = 'No tables were found: give Oracle CREATE TABLE statements, such as DBMS_METADATA.GET_DDL prints.';
  return { catalog, problems: [{ file: files[0]?.name ?? '', line: 1, message }] };
}
