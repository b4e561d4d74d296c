import { hasColumn, type Rename, type SchemaPair } from '../../model/catalog';
import { keyOf } from '../../model/types';
import { renamer } from '../changes/renames';
import { type Choices, type Place, placeKey, tableKey } from '../choices';
import { placesMatching } from '../scope-rules';

// A saved review names tables and columns as they were called when it was saved.

/** A renamed column holds the same data, so a finding that was accepted for it stays accepted. */
export function renameAcceptances(choices: Choices, renames: readonly Rename[]): Choices {
  const renamed = renamer(renames);
  const accepted = choices.accepted?.map((acceptance) => ({ ...acceptance, places: acceptance.places.map(renamed) }));
  return { ...choices, accepted };
}

/** A name in the scope whose table or column is gone or has another name. */
export interface StaleName {
  readonly list: 'only' | 'leftOut';
  readonly place: Place;
  readonly renamedTo?: Place;
  /** Another table or column has taken the name, so it stays in the list. */
  readonly reused?: boolean;
}

/** A name in `only` that is gone is no longer checked. A name in `leftOut` that was renamed is no longer left out. */
export function staleScope({ before, after, renames }: SchemaPair, choices: Choices): StaleName[] {
  const tables = new Map(after.tables.map((table) => [keyOf(table), table]));
  const exists = ({ schema, table: name, column }: Place): boolean => {
    const table = tables.get(tableKey(schema, name));
    return !!table && (column === undefined || hasColumn(table, column));
  };
  const renamed = renamer(renames);
  const staleIn = (
    list: StaleName['list'],
    places: readonly Place[] = [],
    patterns: readonly Place[] = [],
  ): StaleName[] => {
    const covered = new Set([...places, ...placesMatching(after, patterns)].map(placeKey));
    // A pattern follows new and dropped tables by itself, but loses one that is renamed to a name that it does not match.
    const renamedAway = placesMatching(before, patterns).filter((place) => {
      const now = renamed(place);
      return now !== place && exists(now) && !covered.has(placeKey(now));
    });
    const named = places.flatMap((place): StaleName[] => {
      const [reused, now] = [exists(place), renamed(place)];
      const renamedTo = now !== place && exists(now) ? now : undefined;
      const matters = list === 'only' ? !reused : renamedTo && !covered.has(placeKey(renamedTo));
      return matters ? [{ list, place, renamedTo, reused }] : [];
    });
    return [...named, ...renamedAway.map((place) => ({ list, place, renamedTo: renamed(place) }))];
  };
  const unmatched = choices.onlyPatterns?.filter((pattern) => !placesMatching(after, [pattern]).length) ?? [];
  return [
    ...staleIn('only', choices.only, choices.onlyPatterns),
    ...unmatched.map((place): StaleName => ({ list: 'only', place })),
    ...staleIn('leftOut', choices.leftOut, choices.leftOutPatterns),
  ];
}

/** Removes each stale name, and adds its new name where it has one. */
export function updateScope(choices: Choices, stale: readonly StaleName[]): Choices {
  const gone = new Set(stale.filter(({ reused }) => !reused).map(({ place }) => placeKey(place)));
  const stays = (place: Place): boolean => !gone.has(placeKey(place));
  const updated = (list: StaleName['list']): Place[] | undefined => {
    const own = stale.filter((name) => name.list === list);
    if (!own.length) return choices[list]?.slice();
    return [...(choices[list]?.filter(stays) ?? []), ...own.flatMap(({ renamedTo }) => renamedTo ?? [])];
  };
  return {
    ...choices,
    only: updated('only'),
    onlyPatterns: choices.onlyPatterns?.filter(stays),
    leftOut: updated('leftOut'),
  };
}
