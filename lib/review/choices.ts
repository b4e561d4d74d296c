import { keyOf } from '../model/types';
import type { Settings } from '../tools/tool';

/** A table, or with `column` one of its columns. */
export interface Place {
  readonly schema: string;
  readonly table: string;
  readonly column?: string;
}

export interface Override extends Place {
  readonly column: string;
  /** Those that the route's tool does not have for a column are ignored. */
  readonly settings: Settings;
}

/** It covers the places that it lists and no others, so the same cause on a new column is new. */
export interface Acceptance {
  readonly cause: string;
  readonly reason: string;
  readonly places: readonly Place[];
}

/** What the user has decided about a schema. */
export interface Choices {
  /** Only these are replicated; a table brings its columns and its partitions. Absent: all. */
  readonly only?: readonly Place[];
  readonly leftOut?: readonly Place[];
  /** Only the first copy is made. */
  readonly snapshotOnly?: boolean;
  readonly overrides?: readonly Override[];
  readonly accepted?: readonly Acceptance[];
}

export function tableKey(schema: string, table: string): string {
  return keyOf({ schema, name: table });
}

export function placeKey({ schema, table, column }: Place): string {
  return column === undefined ? tableKey(schema, table) : `${schema}\0${table}\0${column}`;
}

/** "orders.total", "billing.invoices": for reading, not for SQL. */
export function placeName({ schema, table, column }: Place): string {
  return `${schema === 'public' || !schema ? '' : `${schema}.`}${table}${column === undefined ? '' : `.${column}`}`;
}
