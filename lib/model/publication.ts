import type { QualifiedName } from './types';

export const OPERATIONS = ['insert', 'update', 'delete', 'truncate'] as const;

interface PublishedTable extends QualifiedName {
  /** Its column list, in the table's order. Without one, all columns are published. */
  readonly columns?: readonly string[];
  /** It has a WHERE clause. The expression is not kept. */
  readonly hasRowFilter?: boolean;
}

/** What `CREATE PUBLICATION` and later statements leave, under the names that things have at the end. */
export interface Publication {
  readonly name: string;
  /** `FOR ALL TABLES`. */
  readonly allTables: boolean;
  /** `FOR TABLE`. A partitioned table stands for its partitions; tables that inherit are listed themselves. */
  readonly tables: readonly PublishedTable[];
  /** `FOR TABLES IN SCHEMA`. */
  readonly schemas: readonly string[];
  /** The option `publish_via_partition_root`. */
  readonly viaPartitionRoot: boolean;
  /** The option `publish`. */
  readonly operations: readonly (typeof OPERATIONS)[number][];
  /**
   * The real publication may differ: the input alters it without creating it, changes it in a DO block, or adds a table
   * that it does not declare.
   */
  readonly incomplete?: boolean;
}
