import { array, literal, lt, object, optional, type output, string, tuple, union } from 'zod/mini';
import type { Catalog, Column, Table } from '../model/catalog';
import { type DeclaredType, keyOf, type QualifiedName, type SourceType } from '../model/types';
import { typeKey } from '../review/type-key';
import { SOURCE_IDS } from '../sources/registry';
import { choose } from '../suggest';
import { PUBLICATION, packPublication } from './catalog-publications';
import { invalid, NAME, PACKED_TYPE, type PackedType, POSITION, packType, unpackTypes } from './catalog-types';

const NAMES = array(NAME);
export const QUALIFIED = tuple([NAME, NAME]);

// A column's flags are one number: NOT NULL adds 1, and each of these adds its position times 2 and times 6.
const GENERATED = [undefined, 'stored', 'virtual'] as const;
const DEFAULTS = [undefined, 'constant', 'volatile'] as const;

const PACKED_TABLE = object({
  schema: NAME,
  name: NAME,
  /** Name, position of the type, flags. */
  columns: array(tuple([NAME, POSITION, POSITION.check(lt(18))])),
  key: optional(NAMES),
  deferrableKey: optional(literal(true)),
  identity: optional(union([literal(['full', 'nothing']), NAMES])),
  unique: optional(array(tuple([NAME, NAMES]))),
  unlogged: optional(literal(true)),
  partitionKey: optional(NAMES),
  partitionOf: optional(QUALIFIED),
  inherits: optional(array(QUALIFIED)),
  hypertable: optional(literal(true)),
});
type PackedTable = output<typeof PACKED_TABLE>;

/** The shape of a catalog in a link or a saved review. `unpackCatalog` checks the rest. */
export const PACKED_CATALOG = object({
  from: string(),
  types: array(PACKED_TYPE),
  /** The positions of the types that the schema declares. */
  declared: array(POSITION),
  tables: array(PACKED_TABLE),
  publications: optional(array(PUBLICATION)),
});
export type PackedCatalog = output<typeof PACKED_CATALOG>;

export const packName = ({ schema, name }: QualifiedName): [string, string] => [schema, name];
export const unpackName = ([schema, name]: [string, string]): QualifiedName => ({ schema, name });

function packTable(table: Table, position: (type: SourceType) => number): PackedTable {
  const { schema, name, primaryKey, replicaIdentity: identity, uniqueKeys, partitionKey, partitionOf } = table;
  const flags = (column: Column): number =>
    Number(column.notNull) + 2 * GENERATED.indexOf(column.generated) + 6 * DEFAULTS.indexOf(column.default);
  return {
    schema,
    name,
    columns: table.columns.map((column) => [column.name, position(column.type), flags(column)]),
    key: primaryKey.length ? [...primaryKey] : undefined,
    deferrableKey: table.deferrableKey || undefined,
    identity:
      identity.kind === 'index' ? [...identity.columns] : identity.kind === 'default' ? undefined : identity.kind,
    unique: uniqueKeys.length ? uniqueKeys.map((key) => [key.name, [...key.columns]]) : undefined,
    unlogged: table.unlogged || undefined,
    partitionKey: partitionKey && [...partitionKey],
    partitionOf: partitionOf && packName(partitionOf),
    inherits: table.inherits?.map(packName),
    hypertable: table.hypertable || undefined,
  };
}

/** It copies the fields that it knows and no others, so nothing but the catalog can travel. */
export function packCatalog(catalog: Catalog): PackedCatalog {
  const types: PackedType[] = [];
  const positions = new Map<string, number>();
  const position = (type: SourceType): number => {
    const key = typeKey(type);
    const at = positions.get(key) ?? types.push(packType(type, position)) - 1;
    positions.set(key, at);
    return at;
  };
  const declared = catalog.types.map(position);
  const tables = catalog.tables.map((table) => packTable(table, position));
  return { from: catalog.from, types, declared, tables, publications: catalog.publications?.map(packPublication) };
}

function unpackTable(packed: PackedTable, types: readonly SourceType[]): Table {
  const { schema, name, key = [], identity = 'default', unique = [], unlogged, partitionKey, partitionOf } = packed;
  const columns = packed.columns.map(([column, position, flags]): Column => {
    const type = types[position];
    if (!type) throw invalid('a column’s type is missing');
    const generated = GENERATED[Math.floor(flags / 2) % 3];
    const kind = DEFAULTS[Math.floor(flags / 6)];
    return {
      name: column,
      type,
      notNull: flags % 2 === 1,
      ...(generated && { generated }),
      ...(kind && { default: kind }),
    };
  });
  const names = new Set(columns.map((column) => column.name));
  if (names.size < columns.length) throw invalid('a table has two columns of one name');
  const keys = [key, Array.isArray(identity) ? identity : [], partitionKey ?? [], ...unique.map(([, own]) => own)];
  if (!keys.every((own) => own.every((column) => names.has(column)))) throw invalid('a key’s column is missing');
  return {
    schema,
    name,
    columns,
    primaryKey: key,
    ...(packed.deferrableKey && { deferrableKey: true }),
    replicaIdentity: Array.isArray(identity) ? { kind: 'index', columns: identity } : { kind: identity },
    uniqueKeys: unique.map(([index, own]) => ({ name: index, columns: own })),
    ...(unlogged && { unlogged }),
    ...(partitionKey && { partitionKey }),
    ...(partitionOf && { partitionOf: unpackName(partitionOf) }),
    ...(packed.inherits && { inherits: packed.inherits.map(unpackName) }),
    ...(packed.hypertable && { hypertable: true }),
  };
}

function checkPartitions(tables: readonly Table[]): void {
  const byName = new Map(tables.map((table) => [keyOf(table), table]));
  if (byName.size < tables.length) throw invalid('two tables have one name');
  const rooted = new Set<Table>();
  for (const table of tables) {
    const line = new Set<Table>();
    for (let at: Table | undefined = table; at && !rooted.has(at); ) {
      if (line.has(at)) throw invalid('a table is a partition of itself');
      line.add(at);
      at = at.partitionOf && byName.get(keyOf(at.partitionOf));
    }
    for (const each of line) rooted.add(each);
  }
}

/** Whoever wrote the input, the result is safe to print into SQL with its names quoted. Throws an InputError. */
export function unpackCatalog(packed: PackedCatalog): Catalog {
  const from = choose('source', packed.from, SOURCE_IDS);
  const types = unpackTypes(packed.types, from);
  const declared = packed.declared.map((position): DeclaredType => {
    const type = types[position];
    if (!type || type.kind === 'base' || type.kind === 'array' || type.kind === 'unknown' || type.kind === 'foreign')
      throw invalid('a declared type is missing');
    return type;
  });
  const tables = packed.tables.map((table) => unpackTable(table, types));
  checkPartitions(tables);
  return { from, tables, types: declared, ...(packed.publications && { publications: packed.publications }) };
}
