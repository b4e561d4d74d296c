import type { Catalog, Column, Table } from '../../../../model/catalog';
import type { Publication } from '../../../../model/publication';
import { type DeclaredType, keyOf } from '../../../../model/types';
import { formatType } from '../../format-type';
import { sqlName, sqlString, sqlTable } from '../../quote';
import { runSql } from '../input/run-sql';
import { Reader } from '../reader';
import { inheritsColumn } from '../statements/columns';
import { markIncomplete } from '../statements/publications';

// A catalog keeps no expressions, so each one is replaced by another of the same kind.
const DEFAULTS = { constant: ' DEFAULT now()', volatile: ' DEFAULT random()' } as const;

const list = (names: readonly string[]): string => names.map(sqlName).join(', ');

function typeSql(type: DeclaredType): string[] {
  const name = sqlTable(type);
  switch (type.kind) {
    case 'enum':
      return [`CREATE TYPE ${name} AS ENUM (${type.labels.map(sqlString)})`];
    case 'domain':
      return [
        `CREATE DOMAIN ${name} ${formatType(type.base)}${type.notNull ? ' NOT NULL' : ''}${type.checked ? ' CHECK (true)' : ''}`,
      ];
    case 'composite':
      return [
        `CREATE TYPE ${name} AS (${type.fields.map((field) => `${sqlName(field.name)} ${formatType(field.type)}`)})`,
      ];
    case 'range':
      return [`CREATE TYPE ${name} AS RANGE (subtype = ${formatType(type.subtype)})`];
    default:
      // A multirange comes with its range.
      return [];
  }
}

function columnSql(column: Column): string {
  const generated = column.generated ? ` GENERATED ALWAYS AS (0) ${column.generated}` : '';
  const value = column.default ? DEFAULTS[column.default] : generated;
  return `${sqlName(column.name)} ${formatType(column.type)}${column.notNull ? ' NOT NULL' : ''}${value}`;
}

function tableSql(table: Table): string[] {
  const { columns, primaryKey, partitionKey, uniqueKeys, replicaIdentity: identity } = table;
  const name = sqlTable(table);
  const parts = [...columns.map(columnSql), ...(primaryKey.length ? [`PRIMARY KEY (${list(primaryKey)})`] : [])];
  const partitioning = partitionKey ? ` PARTITION BY RANGE (${list(partitionKey) || '(0)'})` : '';
  const index = identity.kind === 'index' && uniqueKeys.find((key) => list(key.columns) === list(identity.columns));
  const mode = identity.kind === 'index' ? 'DEFAULT' : identity.kind;
  return [
    `CREATE ${table.unlogged ? 'UNLOGGED ' : ''}TABLE ${name} (${parts})${partitioning}`,
    ...uniqueKeys.map((key) => `CREATE UNIQUE INDEX ${sqlName(key.name)} ON ${name} (${list(key.columns)})`),
    `ALTER TABLE ${name} REPLICA IDENTITY ${index ? `USING INDEX ${sqlName(index.name)}` : mode}`,
  ];
}

function parentsSql(table: Table): string[] {
  if (table.partitionOf)
    return [`ALTER TABLE ${sqlTable(table.partitionOf)} ATTACH PARTITION ${sqlTable(table)} DEFAULT`];
  return table.inherits?.map((parent) => `ALTER TABLE ${sqlTable(table)} INHERIT ${sqlTable(parent)}`) ?? [];
}

function publicationSql({ name, allTables, tables, schemas, operations, viaPartitionRoot }: Publication): string {
  const members = [
    ...tables.map(({ columns, hasRowFilter, ...table }) =>
      [`TABLE ONLY ${sqlTable(table)}`, columns && `(${list(columns)})`, hasRowFilter && 'WHERE (true)']
        .filter(Boolean)
        .join(' '),
    ),
    ...schemas.map((schema) => `TABLES IN SCHEMA ${sqlName(schema)}`),
  ];
  const scope = allTables ? 'FOR ALL TABLES' : members.length ? `FOR ${members}` : '';
  const options = `publish = '${operations}', publish_via_partition_root = ${viaPartitionRoot}`;
  return `CREATE PUBLICATION ${sqlName(name)} ${scope} WITH (${options})`;
}

/** A reader whose database holds a saved catalog, so that a migration can run on it. */
export function restoreCatalog({ tables, types, publications = [] }: Catalog): Reader {
  const reader = new Reader();
  const tableNames = new Set(tables.map(keyOf));
  const ownTypes = types.filter((type) => !tableNames.has(keyOf(type)));
  const statements = [
    ...ownTypes.flatMap(typeSql),
    ...tables.flatMap(tableSql),
    ...tables.flatMap(parentsSql),
    ...publications.map(publicationSql),
  ];
  for (const sql of statements) runSql(reader, 1, sql);
  const { db } = reader;
  db.restored = true;
  for (const { name, incomplete } of publications) if (incomplete) markIncomplete(db, name);
  for (const table of db.tables()) {
    db.set(table, 'restored', true);
    for (const column of table.columns) if (inheritsColumn(table, column.name)) db.set(column, 'local', false);
  }
  reader.endSession();
  // What can fail here is the link to a parent that the catalog does not have, which is no fault of the new files.
  reader.problems.length = 0;
  return reader;
}
