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

/** A place in whose names `*` stands for any characters. It covers tables and columns that are added later too. */
export type PlacePattern = Place;

/** What is replicated. Without `only`, `onlyPatterns` and `publication`, it is all that is not left out. */
export interface Scope {
  /** A table brings its columns and its partitions. */
  readonly only?: readonly Place[];
  readonly onlyPatterns?: readonly PlacePattern[];
  /** The name of a publication in the schema, whose tables and columns are replicated. */
  readonly publication?: string;
  readonly leftOut?: readonly Place[];
  readonly leftOutPatterns?: readonly PlacePattern[];
  /** Replicated although a pattern leaves them out, or they belong to an extension. */
  readonly included?: readonly Place[];
}

/** What the user has decided about a schema. */
export interface Choices extends Scope {
  /** Only the first copy is made. */
  readonly snapshotOnly?: boolean;
  readonly overrides?: readonly Override[];
  readonly accepted?: readonly Acceptance[];
  readonly acceptedChanges?: readonly AcceptedChange[];
  readonly acceptedUnread?: readonly AcceptedUnread[];
  /** Tables and columns that the source has dropped or renamed, and that were left in the destination. */
  readonly leftBehind?: readonly Place[];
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

export function uniquePlaces(places: readonly Place[]): Place[] {
  return [...new Map(places.map((place) => [placeKey(place), place])).values()];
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
