import { NUMBER_AS_TEXT_ID, STORED_AS_TEXT_ID } from '../destinations/columns/text';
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

/** A record of why a schema change was let through. It never covers a later change. */
export interface AcceptedChange extends Place {
  /** "renamed from total" */
  readonly change: string;
  readonly reason: string;
}

/** A statement that cannot be read. The digest identifies it; the file and the line are for people. */
export interface AcceptedUnread {
  readonly digest: string;
  readonly file: string;
  readonly line: number;
  readonly reason: string;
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
  readonly acceptedChanges?: readonly AcceptedChange[];
  readonly acceptedUnread?: readonly AcceptedUnread[];
}

/** The findings that an acceptance of this id covers. Saved reviews name numbers and dates as text by the wider id. */
export function findingsCoveredBy(id: string): string[] {
  return id === STORED_AS_TEXT_ID ? [id, NUMBER_AS_TEXT_ID] : [id];
}

export function tableKey(schema: string, table: string): string {
  return keyOf({ schema, name: table });
}

export function placeKey({ schema, table, column }: Place): string {
  return column === undefined ? tableKey(schema, table) : `${schema}\0${table}\0${column}`;
}

const COLUMNS_NAMED = 3;

/** "orders.total", "billing.invoices", or with the columns at risk "orders (payload, note)". For reading, not for SQL. */
export function placeName(place: Place & { readonly atRisk?: readonly string[] }): string {
  const { schema, table, column, atRisk } = place;
  const name = `${schema === 'public' || !schema ? '' : `${schema}.`}${table}`;
  if (!atRisk) return column === undefined ? name : `${name}.${column}`;
  const more = atRisk.length - COLUMNS_NAMED;
  return `${name} (${atRisk.slice(0, COLUMNS_NAMED).join(', ')}${more > 0 ? ` and ${more} more` : ''})`;
}
