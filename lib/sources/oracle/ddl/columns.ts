import { InputError } from '../../../errors';
import type { SourceType } from '../../../model/types';
import { parseType } from '../../postgres/parse-type';
import { isOracleTypeName, parseOracleType } from '../types';
import type { Token } from './scan';
import { type ColumnDraft, columnOf, type Schema, type TableDraft } from './schema';
import { cut, find, has, itemsOf, keyword, nameOf, referenceAt, type Tokens } from './tokens';

const AFTER_TYPE = new Set(
  `DEFAULT NOT NULL CONSTRAINT PRIMARY UNIQUE CHECK REFERENCES GENERATED AS ENABLE DISABLE VISIBLE INVISIBLE ENCRYPT DECRYPT
  COLLATE SORT ANNOTATIONS DOMAIN RESERVABLE SCOPE`.split(/\s+/),
);
const NO_COLUMN = [
  'CONSTRAINT',
  'PRIMARY KEY',
  'FOREIGN KEY',
  'UNIQUE',
  'CHECK',
  'SUPPLEMENTAL LOG',
  'PERIOD FOR',
  'SCOPE FOR',
];

function spelled(tokens: Tokens): string {
  const text = ({ kind, text: own }: Token): string => (kind === 'name' ? `"${own}"` : kind === 'group' ? '()' : own);
  return tokens
    .map((token) => (token.inside ? `(${token.inside.map(text).join(' ')})` : text(token)))
    .join(' ')
    .replace(/ \. /g, '.')
    .replace(/- (?=\d)/g, '-');
}

function readType(schema: Schema, tokens: Tokens): SourceType {
  const written = has(tokens, 0, 'REF') ? tokens.slice(1) : tokens;
  const last = written.at(-1);
  const isName = last && (written.length === 1 || (written.length === 3 && has(written, 1, '.')));
  if (!isName || isOracleTypeName(last.text)) return schema.typeOf(parseOracleType(spelled(written)).text);
  const name = nameOf(last);
  const isVarray = schema.declared.get(name);
  if (
    isVarray === undefined &&
    written.length === 1 &&
    /^[A-Z]\w*$/.test(keyword(last)) &&
    parseType(name).kind !== 'unknown'
  ) {
    throw new InputError(
      `${name} is a Postgres type and not an Oracle one: choose Postgres as the source for Postgres DDL.`,
    );
  }
  return schema.typeOf(isVarray ? 'VARRAY' : `"${name}"`);
}

/** A column with a foreign key may leave its type to the column that it refers to. */
function impliedType(schema: Schema, clauses: Tokens): SourceType {
  if (find(clauses, 'AS') >= 0) return schema.typeOf('VIRTUAL');
  const at = find(clauses, 'REFERENCES');
  if (at < 0) throw new InputError('It has no type.');
  const reference = referenceAt(clauses, at + 1);
  const parent = schema.table(reference);
  const named = reference.rest[0]?.inside?.[0];
  const column = named ? columnOf(parent, nameOf(named)) : parent.key?.columns[0];
  if (!column) throw new InputError(`It has no type, and ${parent.name} has no key to take one from.`);
  return column.type;
}

/** Each constraint with its own states, since a disabled one promises nothing. */
function enabledConstraints(clauses: Tokens): { name?: string; tokens: Tokens }[] {
  const starts = (token: Token, at: number): boolean =>
    keyword(token) === 'CONSTRAINT' ||
    (!has(clauses, at - 2, 'CONSTRAINT') &&
      (has(clauses, at, 'NOT NULL') || /^(?:PRIMARY|UNIQUE|CHECK|REFERENCES)$/.test(keyword(token))));
  return cut(clauses, starts)
    .filter((tokens) => find(tokens, 'DISABLE') < 0)
    .map((tokens) => ({ tokens, name: has(tokens, 0, 'CONSTRAINT') ? nameOf(tokens[1]) : undefined }));
}

function applyClauses(table: TableDraft, column: ColumnDraft, clauses: Tokens): void {
  const stray = clauses.find(
    (token, at) =>
      isOracleTypeName(keyword(token)) &&
      clauses[at + 1]?.kind !== 'string' &&
      /^(?:word|name)$/.test(clauses[at - 1]?.kind ?? '') &&
      !/^(?:DEFAULT|WITH|CONSTRAINT|REFERENCES|IS)$/.test(keyword(clauses[at - 1])),
  );
  if (stray) throw new InputError(`A comma is missing before the column on line ${stray.line}.`);
  if (clauses.some((_, at) => has(clauses, at, 'NULL') && !/^(?:NOT|ON|DEFAULT|SET)$/.test(keyword(clauses[at - 1])))) {
    column.notNull = false;
  }
  for (const { name, tokens } of enabledConstraints(clauses)) {
    if (['NOT NULL', 'DEFAULT ON NULL', 'AS IDENTITY'].some((phrase) => find(tokens, phrase) >= 0))
      column.notNull = true;
    if (find(tokens, 'PRIMARY KEY') >= 0) table.key = { name, columns: [column] };
  }
  if (clauses.some((token, at) => keyword(token) === 'AS' && clauses[at + 1]?.inside)) column.generated = 'virtual';
}

/** `ADD` and CREATE TABLE make a column; `MODIFY` changes what it names of one. */
function readColumn(schema: Schema, table: TableDraft, item: Tokens, modify: boolean): void {
  const name = nameOf(item[0]);
  const after = item.findIndex((token, at) => at > 0 && AFTER_TYPE.has(keyword(token)));
  const [typed, clauses] = after < 0 ? [item.slice(1), []] : [item.slice(1, after), item.slice(after)];
  const existing = modify ? columnOf(table, name) : undefined;
  if (!modify && table.byName.has(name)) throw new InputError(`The table ${table.name} has the column ${name} twice.`);
  try {
    const type = typed.length ? readType(schema, typed) : (existing?.type ?? impliedType(schema, clauses));
    const column = Object.assign(existing ?? { name, notNull: false }, { type });
    if (!existing) table.columns.push(column);
    table.byName.set(name, column);
    applyClauses(table, column, clauses);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${table.name}.${name}: ${error.message}`) : error;
  }
}

function readConstraints(table: TableDraft, item: Tokens): void {
  for (const { name, tokens } of enabledConstraints(item)) {
    const at = find(tokens, 'PRIMARY KEY');
    if (at < 0) continue;
    const columns = itemsOf(tokens[at + 2]?.inside).map(([first]) => columnOf(table, nameOf(first)));
    if (!columns.length) throw new InputError(`The primary key of ${table.name} names no column.`);
    table.key = { name, columns };
  }
}

/** A list of columns and constraints. A constraint may come before the columns that it names. */
export function readElements(schema: Schema, table: TableDraft, list: Tokens, modify = false): void {
  const isConstraint = (item: Tokens): boolean => NO_COLUMN.some((phrase) => has(item, 0, phrase));
  const items = itemsOf(list);
  for (const item of items.filter((each) => !isConstraint(each))) {
    schema.attempt(item[0]?.line ?? 1, () => readColumn(schema, table, item, modify));
  }
  for (const item of modify ? [] : items.filter(isConstraint)) {
    schema.attempt(item[0]?.line ?? 1, () => readConstraints(table, item));
  }
}
