import { InputError } from '../../errors';
import type { Catalog } from '../../model/catalog';
import { type DeclaredType, keyOf, type PgType } from '../../model/types';
import { EXTENSION_OF } from '../../sources/postgres/builtins';
import { formatType } from '../../sources/postgres/format-type';
import { parseType } from '../../sources/postgres/parse-type';
import { sqlName, sqlString, sqlTable } from '../../sources/postgres/quote';

/** What a Postgres destination must have before its tables can be created. */
export interface Prelude {
  /** Adds what a column's type needs. False where the type cannot be declared. */
  readonly admit: (type: string) => boolean;
  readonly schemas: Set<string>;
  /** Extensions and types, each after what it depends on. */
  readonly statements: Set<string>;
}

function partsOf(type: PgType): PgType[] {
  if (type.kind === 'array') return [type.element];
  if (type.kind === 'domain') return [type.base];
  if (type.kind === 'composite') return type.fields.map((field) => field.type);
  return type.kind === 'range' || type.kind === 'multirange' ? [type.subtype] : [];
}

function declaration(type: DeclaredType): string {
  const name = sqlTable(type);
  switch (type.kind) {
    case 'enum':
      return `CREATE TYPE ${name} AS ENUM (${type.labels.map(sqlString).join(', ')});`;
    case 'domain':
      return `CREATE DOMAIN ${name} AS ${formatType(type.base)}${type.notNull ? ' NOT NULL' : ''};`;
    case 'composite':
      return `CREATE TYPE ${name} AS (${type.fields.map((field) => `${sqlName(field.name)} ${formatType(field.type)}`).join(', ')});`;
    case 'range':
      return `CREATE TYPE ${name} AS RANGE (subtype = ${formatType(type.subtype)});`;
    default: {
      const range = sqlTable({ schema: type.schema, name: `range_of_${type.name}` });
      return `CREATE TYPE ${range} AS RANGE (subtype = ${formatType(type.subtype)}, multirange_type_name = ${name});`;
    }
  }
}

const multirangeName = (range: string): string =>
  range.includes('range') ? range.replace('range', 'multirange') : `${range}_multirange`;

export function postgresPrelude(catalog: Catalog): Prelude {
  const schemas = new Set<string>();
  const statements = new Set<string>();
  const tables = new Set(catalog.tables.map(keyOf));
  const settled = new Map<PgType | string, boolean>();
  const once = <Key extends PgType | string>(key: Key, work: (key: Key) => boolean): boolean => {
    const result = settled.get(key) ?? work(key);
    settled.set(key, result);
    return result;
  };
  const declare = (type: PgType): boolean => {
    if (type.kind === 'unknown' || !partsOf(type).every((part) => once(part, declare))) return false;
    if (type.kind === 'array' || type.schema === 'pg_catalog') return true;
    if (type.schema) schemas.add(type.schema);
    if (type.kind === 'base') {
      const extension = EXTENSION_OF.get(type.name);
      const where = type.schema ? ` SCHEMA ${sqlName(type.schema)}` : '';
      if (extension) statements.add(`CREATE EXTENSION IF NOT EXISTS ${extension}${where};`);
      return true;
    }
    // A table's row type would take the table's own name.
    if (tables.has(keyOf(type))) return false;
    const range =
      type.kind === 'multirange' &&
      catalog.types.find(
        (own) => own.kind === 'range' && own.schema === type.schema && multirangeName(own.name) === type.name,
      );
    statements.add(declaration(range || type));
    return true;
  };
  const admit = (text: string): boolean => {
    try {
      return once(parseType(text, catalog.types), declare);
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  return { admit: (text) => once(text, admit), schemas, statements };
}
