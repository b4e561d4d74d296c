import { InputError } from '../../../errors';
import { readElements } from './columns';
import { columnOf, type Schema, type TableDraft } from './schema';
import { cut, find, has, itemsOf, keyword, nameOf, type Tokens } from './tokens';

/** What ADD and MODIFY can be followed by, besides a column or a constraint. */
const STORAGE = /^(?:(?:SUB)?PARTITION|LOB|OVERFLOW|DEFAULT|NESTED|VARRAY|OPAQUE|CLUSTERING|NONPARTITIONED)$/;

function dropColumns(table: TableDraft, [first, second]: Tokens): void {
  for (const [token] of first?.inside ? itemsOf(first.inside) : [[second]]) {
    const column = columnOf(table, nameOf(token));
    table.byName.delete(column.name);
    column.dropped = true;
  }
}

function renameColumn(table: TableDraft, from: string, to: string): void {
  const column = columnOf(table, from);
  if (table.byName.has(to)) throw new InputError(`The table ${table.name} has a column ${to} already.`);
  table.byName.delete(from);
  table.byName.set(to, column);
  column.name = to;
}

function applyClause(schema: Schema, table: TableDraft, clause: Tokens): void {
  const [verb, ...rest] = clause;
  const action = keyword(verb);
  const namesKey = has(rest, 0, 'PRIMARY KEY') || (has(rest, 0, 'CONSTRAINT') && nameOf(rest[1]) === table.key?.name);
  if (namesKey && (action === 'DROP' || (action === 'MODIFY' && find(rest, 'DISABLE') >= 0))) table.key = undefined;
  else if ((action === 'ADD' || action === 'MODIFY') && !STORAGE.test(keyword(rest[0]))) {
    if (has(rest, 0, 'COLUMN')) throw new InputError(`Oracle writes ${action} without the word COLUMN.`);
    readElements(schema, table, rest[0]?.inside ?? rest, action === 'MODIFY');
  } else if (action === 'DROP' && (rest[0]?.inside || has(rest, 0, 'COLUMN'))) dropColumns(table, rest);
  else if (has(clause, 0, 'SET UNUSED')) dropColumns(table, rest.slice(1));
  else if (has(clause, 0, 'RENAME COLUMN')) renameColumn(table, nameOf(rest[1]), nameOf(rest[3]));
  else if (has(clause, 0, 'RENAME TO')) schema.rename(table, nameOf(rest[1]));
  else if (action === 'RENAME' && namesKey && table.key) table.key.name = nameOf(rest[3]);
}

export function alterTable(schema: Schema, table: TableDraft, clauses: Tokens): void {
  const starts = (_: unknown, at: number): boolean =>
    /^(?:ADD|MODIFY|DROP|RENAME)$/.test(keyword(clauses[at])) || has(clauses, at, 'SET UNUSED');
  for (const clause of cut(clauses, starts))
    schema.attempt(clause[0]?.line ?? 1, () => applyClause(schema, table, clause));
}
