import type { TableHistory } from './history';
import type { Publication } from './publication';
import type { DeclaredType, QualifiedName, SourceType } from './types';

export interface Column {
  readonly name: string;
  /** Columns of one type share one object, so work can be cached by identity. */
  readonly type: SourceType;
  readonly notNull: boolean;
  readonly generated?: 'stored' | 'virtual';
  /** `constant`: Postgres evaluates it once for the rows that exist (`0`, `now()`). The expression is not kept. */
  readonly default?: 'constant' | 'volatile';
}

export type ReplicaIdentity =
  { readonly kind: 'default' | 'full' | 'nothing' } | { readonly kind: 'index'; readonly columns: readonly string[] };

export interface Table extends QualifiedName {
  readonly columns: readonly Column[];
  readonly primaryKey: readonly string[];
  /** The primary key is DEFERRABLE, so Postgres does not take it as the replica identity. */
  readonly deferrableKey?: boolean;
  readonly replicaIdentity: ReplicaIdentity;
  /** Unique indexes on plain columns, neither partial nor deferrable: what could serve as a key. */
  readonly uniqueKeys: readonly { readonly name: string; readonly columns: readonly string[] }[];
  readonly unlogged?: boolean;
  /** Set on a partitioned table: the plain columns of its partition key. */
  readonly partitionKey?: readonly string[];
  readonly partitionOf?: QualifiedName;
  readonly inherits?: readonly QualifiedName[];
  /** A TimescaleDB hypertable. Its chunks are not listed. */
  readonly hypertable?: boolean;
}

/** All that is kept of a schema: no rows, comments, expressions or bodies. */
export interface Catalog {
  /** The source system: `postgres` or `oracle`. */
  readonly from: string;
  /** Ordinary and partitioned tables and partitions. */
  readonly tables: readonly Table[];
  readonly types: readonly DeclaredType[];
  /** Present if the input has any. */
  readonly publications?: readonly Publication[];
}

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

/** Something in the input that could not be read. Lines count from 1. */
export interface Problem {
  readonly file: string;
  readonly line: number;
  readonly message: string;
  /** The digest of its statement, by which it can be accepted. */
  readonly digest?: string;
}

export interface SchemaReading {
  readonly catalog: Catalog;
  readonly problems: readonly Problem[];
  /** One for each statement that can change a table or its rows, where they were asked for. */
  readonly digests?: readonly string[];
}

/** A rename that a migration states. `table` is the name before it; without `column`, the table itself is renamed. */
export type Rename =
  | { readonly table: QualifiedName; readonly column: string; readonly to: string }
  | { readonly table: QualifiedName; readonly column?: undefined; readonly to: QualifiedName };

export interface SchemaPair {
  readonly before: Catalog;
  readonly after: Catalog;
  readonly renames: readonly Rename[];
  /** Absent where only the two catalogs are known. */
  readonly history?: readonly TableHistory[];
}

export function hasColumn({ columns }: Table, name: string): boolean {
  return columns.some((column) => column.name === name);
}
