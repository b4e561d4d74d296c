import type { QualifiedName } from '../../../../model/types';
import { sqlName, sqlTable } from '../../quote';
import { Refusal } from '../database/database';
import { findColumn, isRelation, type Relation } from '../database/model';
import { NAME, parseName } from '../database/names';
import type { Reader } from '../reader';
import { readScript } from '../script/script';
import { listRelation, newRelation } from '../statements/create-table';
import { link } from '../statements/hierarchy';
import { sameColumns } from '../statements/indexes';
import { type Description, scanDescriptions } from './describe-scan';
import { type Line, runSql, runTable, syntaxErrorIn, unnamedTable } from './run-sql';

const KEY = /^"(.+?)" (PRIMARY KEY|UNIQUE CONSTRAINT|UNIQUE)(?: NULLS NOT DISTINCT)?(?:, (\w+))? (\(.*)$/;
const KEY_COLUMNS = /^\((?:"[^"]*"|[^")])*\)/;
const KEY_NOTES = / (?:DEFERRABLE|INITIALLY DEFERRED|CLUSTER|INVALID|REPLICA IDENTITY)\b|, tablespace ".*"$/g;
const PARTITION_OF = new RegExp(`^Partition of: (${NAME})`);
const PARENT = new RegExp(`^(?:Inherits: )?(${NAME})(,?)$`);

function nameOf(reader: Reader, { title }: Description): QualifiedName {
  if (title === undefined) return { schema: 'public', name: unnamedTable(reader) };
  const dot = title.indexOf('.');
  return { schema: dot < 0 ? 'public' : title.slice(0, dot), name: title.slice(dot + 1) };
}

/** psql cuts a long expression short, so one that cannot be parsed is judged by the calls that remain. */
function valueClause(text: string): string {
  if (text === '') return '';
  if (/^generated (?:always|by default) as identity/i.test(text)) return ' GENERATED ALWAYS AS IDENTITY';
  if (/^generated always as /i.test(text)) {
    return ` GENERATED ALWAYS AS (0) ${/\)$/.test(text) && !syntaxErrorIn(`c int ${text}`) ? 'VIRTUAL' : 'STORED'}`;
  }
  if (!syntaxErrorIn(`c int DEFAULT (${text})`)) return ` DEFAULT (${text})`;
  return ` DEFAULT ${/\w\(/.test(text.split("'")[0] ?? '') ? 'random()' : '0'}`;
}

/** Before Postgres 10, one Modifiers column held what Nullable and Default now hold. */
function columnOf({ line, cells }: Description['columns'][number]): Line {
  const modifiers = cells.get('modifiers')?.replace(/^collate \S+ ?/, '');
  const notNull = /^not null/i.test(cells.get('nullable') ?? modifiers ?? '');
  const value = cells.get('default') ?? modifiers?.replace(/^(?:not null ?)?(?:default )?/, '') ?? '';
  const sql = `${sqlName(cells.get('column') ?? '')} ${cells.get('type')}${notNull ? ' NOT NULL' : ''}`;
  return { line, sql: sql + valueClause(value) };
}

function keyStatements(table: string, text: string): string[] {
  const [, index, kind = '', method, definition = ''] = KEY.exec(text) ?? [];
  const notes = definition.match(KEY_NOTES)?.join('') ?? '';
  if (index === undefined || (kind === 'UNIQUE' && notes.includes('INVALID'))) return [];
  const name = sqlName(index);
  const deferrable = notes.includes('DEFERRABLE') ? 'DEFERRABLE' : '';
  const constraint = `${kind.replace(' CONSTRAINT', '')} ${KEY_COLUMNS.exec(definition)?.[0] ?? definition} ${deferrable}`;
  return [
    kind === 'UNIQUE' && method
      ? `CREATE UNIQUE INDEX ${name} ON ${table} ${definition.replace(KEY_NOTES, '')}`
      : `ALTER TABLE ${table} ADD CONSTRAINT ${name} ${constraint}`,
    ...(notes.includes('REPLICA IDENTITY') ? [`ALTER TABLE ${table} REPLICA IDENTITY USING INDEX ${name}`] : []),
  ];
}

function create(reader: Reader, description: Description, name: QualifiedName): void {
  const { kind, line, footers } = description;
  const table = sqlTable(name);
  const columns = description.columns.map(columnOf);
  const isType = kind === 'composite type';
  // The same table may be described twice, by \d and then by \d+.
  runSql(reader, line, `DROP ${isType ? 'TYPE' : 'TABLE'} IF EXISTS ${table}`);
  const sql = isType
    ? `CREATE TYPE ${table} AS`
    : `CREATE ${kind.startsWith('unlogged') ? 'UNLOGGED ' : ''}TABLE ${table}`;
  const key = footers.find((footer) => footer.sql.startsWith('Partition key: '));
  runTable(reader, { line, sql }, columns, key?.sql.replace('Partition key:', 'PARTITION BY'));
  for (const footer of footers) {
    const identity = /^Replica Identity: (FULL|NOTHING|\?\?\?)/i.exec(footer.sql)?.[1]?.replace('???', 'NOTHING');
    const statements = identity
      ? [`ALTER TABLE ${table} REPLICA IDENTITY ${identity}`]
      : keyStatements(table, footer.sql);
    for (const statement of statements) runSql(reader, footer.line, statement);
  }
}

function parentNames({ footers }: Description): { names: string[]; isPartition: boolean } {
  const names: string[] = [];
  let more = false;
  for (const { sql } of footers) {
    const partitionOf = PARTITION_OF.exec(sql)?.[1];
    if (partitionOf !== undefined) return { names: [partitionOf], isPartition: true };
    const parent: RegExpExecArray | null = more || sql.startsWith('Inherits: ') ? PARENT.exec(sql) : null;
    if (parent?.[1] !== undefined) names.push(parent[1]);
    more = parent?.[2] === ',';
  }
  return { names, isPartition: false };
}

/** psql leaves out a schema that is on the search path. A parent that is not described is known by its name alone. */
function findParent({ db }: Reader, child: Relation, text: string): Relation {
  const { schema, name } = parseName(text);
  const found = db.findMember({ schema, name }) ?? db.findMember({ schema: schema ?? child.schema.name, name });
  if (isRelation(found) && found !== child) return found;
  const parent = listRelation(db, newRelation('table', db.home(schema), name));
  db.set(parent, 'absent', true);
  return parent;
}

/** A description shows the finished table, so the checks and copying that ATTACH and INHERIT do are left out. */
function linkToParents(reader: Reader, child: Relation, description: Description): void {
  const { db } = reader;
  const { names, isPartition } = parentNames(description);
  for (const parent of names.map((name) => findParent(reader, child, name))) {
    link(db, child, parent);
    db.set(child, 'isPartition', isPartition);
    for (const column of child.columns) if (findColumn(parent, column.name)) db.set(column, 'local', false);
    for (const index of isPartition ? parent.indexes : []) {
      const part = child.indexes.find((own) => !own.parent && sameColumns(own, index));
      if (part) db.set(part, 'parent', index);
    }
  }
}

/** Reads the output of psql's `\d` and `\d+`, and any SQL pasted with it, such as the enums that it names. */
export function readDescriptions(reader: Reader, text: string): void {
  const { descriptions, rest } = scanDescriptions(text);
  const latest = new Map<string, [QualifiedName, Description]>();
  for (const description of descriptions) {
    if (!/^(?:(?:unlogged )?(?:partitioned )?table|composite type)$/.test(description.kind)) continue;
    const name = nameOf(reader, description);
    create(reader, description, name);
    latest.set(sqlTable(name), [name, description]);
  }
  for (const [name, description] of latest.values()) {
    const table = reader.db.findMember(name);
    try {
      if (isRelation(table)) linkToParents(reader, table, description);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reader.report(description.line, `The parent of "${name.name}" was not read: ${error.message}.`);
    }
  }
  const statements = /^(?:create|alter) +\w+ +\S[^;]*;?|.+/gim;
  readScript(
    reader,
    rest.replace(statements, (part) => (/^(?:create|alter) +\w+ +\S/i.test(part) ? part : '')),
  );
}
