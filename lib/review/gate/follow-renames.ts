import { type Catalog, hasColumn, type Rename } from '../../model/catalog';
import { keyOf } from '../../model/types';
import { renamer } from '../changes/renames';
import { type Choices, type Place, placeKey, tableKey } from '../choices';

// A saved review names tables and columns as they were called when it was saved.

/** A renamed column holds the same data, so a finding that was accepted for it stays accepted. */
export function renameAcceptances(choices: Choices, renames: readonly Rename[]): Choices {
  const renamed = renamer(renames);
  const accepted = choices.accepted?.map((acceptance) => ({ ...acceptance, places: acceptance.places.map(renamed) }));
  return { ...choices, accepted };
}

/** A name in the scope that the schema no longer has. */
export interface StaleName {
  readonly list: 'only' | 'leftOut';
  readonly place: Place;
  readonly renamedTo?: Place;
}

/** A name in `only` that is gone is no longer checked. A name in `leftOut` that was renamed is no longer left out. */
export function staleScope(catalog: Catalog, choices: Choices, renames: readonly Rename[] = []): StaleName[] {
  const tables = new Map(catalog.tables.map((table) => [keyOf(table), table]));
  const exists = ({ schema, table: name, column }: Place): boolean => {
    const table = tables.get(tableKey(schema, name));
    return !!table && (column === undefined || hasColumn(table, column));
  };
  const renamed = renamer(renames);
  return (['only', 'leftOut'] as const).flatMap((list) => {
    const places = choices[list] ?? [];
    const listed = new Set(places.map(placeKey));
    return places.flatMap((place): StaleName[] => {
      if (exists(place)) return [];
      const renamedTo = exists(renamed(place)) ? renamed(place) : undefined;
      const matters = list === 'only' || (renamedTo && !listed.has(placeKey(renamedTo)));
      return matters ? [{ list, place, renamedTo }] : [];
    });
  });
}

/** Puts each stale name's new name in its place, or removes it where it has none. */
export function updateScope(choices: Choices, stale: readonly StaleName[]): Choices {
  const replacements = new Map(stale.map(({ place, renamedTo }) => [placeKey(place), renamedTo ? [renamedTo] : []]));
  const update = (place: Place): Place[] => replacements.get(placeKey(place)) ?? [place];
  return { ...choices, only: choices.only?.flatMap(update), leftOut: choices.leftOut?.flatMap(update) };
}
