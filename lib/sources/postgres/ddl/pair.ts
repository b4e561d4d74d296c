import type { Catalog, Problem, Rename, SchemaPair, SourceFile } from '../../../model/catalog';
import { keyOf, type QualifiedName } from '../../../model/types';
import { type Attribute, qualified, type Relation } from './database/model';
import { byName } from './database/to-catalog';
import { readFiles, readWhole } from './input/read-files';
import { Reader } from './reader';

export interface PairOptions {
  /** What the second input is. Without this, its statements decide. */
  readonly after?: 'schema' | 'migration';
}

export interface PairReading extends SchemaPair {
  readonly problems: readonly Problem[];
  readonly isMigration: boolean;
}

/** What a table and its columns were called in the first schema. */
interface Origin {
  readonly name: QualifiedName;
  readonly columns: ReadonlyMap<Attribute, string | undefined>;
}

/** The net renames, each under the table's name in the first schema: columns first, then tables. */
function renamesOf(reader: Reader, originOf: (table: Relation) => Origin | undefined): Rename[] {
  const columns: Rename[] = [];
  const tables: Rename[] = [];
  for (const table of reader.db.tables()) {
    const origin = originOf(table);
    if (!origin) continue;
    for (const column of table.columns) {
      const was = origin.columns.get(column) ?? column.name;
      if (was !== column.name) columns.push({ table: origin.name, column: was, to: column.name });
    }
    if (byName(origin.name, qualified(table)) !== 0) tables.push({ table: origin.name, to: qualified(table) });
  }
  return [...columns, ...tables];
}

/** A second schema may be the first one's history with more added: the latest name that the first has is the origin. */
function originsByHistory(before: Catalog): (table: Relation) => Origin | undefined {
  const tables = new Map(before.tables.map((table) => [keyOf(table), table]));
  return (table) => {
    const name = [...table.formerNames, qualified(table)].findLast((former) => tables.has(keyOf(former)));
    const known = new Set(name && tables.get(keyOf(name))?.columns.map((column) => column.name));
    const columns = table.columns
      .filter((column) => !known.has(column.name))
      .map((column) => [column, column.formerNames?.findLast((former) => known.has(former))] as const);
    return name && { name, columns: new Map(columns) };
  };
}

function migrate(reader: Reader, before: Catalog, files: readonly SourceFile[]): PairReading {
  const origins = new Map<Relation, Origin>();
  for (const table of reader.db.tables()) {
    origins.set(table, {
      name: qualified(table),
      columns: new Map(table.columns.map((column) => [column, column.name])),
    });
  }
  readFiles(reader, files);
  const { catalog: after, problems } = reader.finish();
  return { before, after, renames: renamesOf(reader, (table) => origins.get(table)), problems, isMigration: true };
}

/**
 * Reads a schema and what follows it. A dump or a description is a second schema. Other SQL is a migration if it
 * creates none of the first schema's tables, or if it runs with fewer problems after the first schema than alone.
 */
export function readSchemaPair(
  beforeFiles: readonly SourceFile[],
  afterFiles: readonly SourceFile[],
  options: PairOptions = {},
): PairReading {
  const first = new Reader();
  const { catalog: before, problems: earlier } = readWhole(first, beforeFiles);
  first.problems.splice(0, first.problems.length, ...earlier);
  if (options.after === 'migration') return migrate(first, before, afterFiles);

  const second = new Reader();
  const { catalog: after, problems } = readWhole(second, afterFiles);
  const originOf = originsByHistory(before);
  const renames = renamesOf(second, originOf);
  const whole = { before, after, renames, problems: [...earlier, ...problems], isMigration: false };
  if (options.after === 'schema' || second.isSnapshot) return whole;
  const overlaps = [...second.db.tables()].some(originOf);
  if (overlaps && !problems.length) return whole;
  const migrated = migrate(first, before, afterFiles);
  return !overlaps || migrated.problems.length < whole.problems.length ? migrated : whole;
}
