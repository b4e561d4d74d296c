import { type Choices, findingsCoveredBy, type Override, type Place, placeKey, tableKey } from './choices';
import { placesToAccept } from './large-values';
import type { PlaceGroup, ReviewCause, RowCount, Site } from './model';

export interface CausePlace extends Site, Pick<PlaceGroup, 'sourceType' | 'message' | 'accepted' | 'fix'> {
  /** Absent where it was not audited. */
  readonly count?: RowCount;
}

/** A cause's places one by one: the most affected rows first, then tables with likely columns, then the schema's order. */
export function placesOf({ groups }: ReviewCause): CausePlace[] {
  return groups
    .flatMap(({ places, counts, sourceType, message, accepted, fix }) =>
      places.map(
        ({ schema, table, column, order, atRisk, likelyColumns }, at): CausePlace => ({
          schema,
          table,
          column,
          order,
          atRisk,
          likelyColumns,
          sourceType,
          message,
          accepted,
          fix,
          count: counts?.[at],
        }),
      ),
    )
    .sort(
      (a, b) =>
        (b.count?.rows ?? 0) - (a.count?.rows ?? 0) ||
        Number(!a.likelyColumns?.length) - Number(!b.likelyColumns?.length) ||
        a.order - b.order,
    );
}

/** Takes back the acceptance of a cause, in the given places or in all. */
export function withdraw(choices: Choices, cause: ReviewCause, places: readonly Place[] = placesOf(cause)): Choices {
  const keys = new Set(places.map(placeKey));
  // Withdrawing a table also withdraws the columns that were accepted with it.
  const stays = (place: Place): boolean => !keys.has(placeKey(place)) && !keys.has(tableKey(place.schema, place.table));
  const accepted = (choices.accepted ?? [])
    .map((old) =>
      findingsCoveredBy(old.cause).includes(cause.id) ? { ...old, places: old.places.filter(stays) } : old,
    )
    .filter((old) => old.places.length);
  return { ...choices, accepted };
}

/** Accepts a cause in the given places, or in all that are still open. */
export function accept(choices: Choices, cause: ReviewCause, reason: string, given?: readonly Place[]): Choices {
  const places = (given ?? placesOf(cause).filter(({ accepted }) => accepted === undefined)).flatMap(placesToAccept);
  if (!places.length) return choices;
  const { accepted = [] } = withdraw(choices, cause, places);
  return { ...choices, accepted: [...accepted, { cause: cause.id, reason, places }] };
}

/** Gives each of the cause's columns (or of the given ones) the override that cures it, where one does. */
export function applyOverrides(choices: Choices, cause: ReviewCause, given?: readonly Place[]): Choices {
  const wanted = given && new Set(given.map(placeKey));
  const overrides = new Map<string, Override>(choices.overrides?.map((old) => [placeKey(old), old]));
  for (const place of placesOf(cause)) {
    const { schema, table, column, fix } = place;
    const key = placeKey(place);
    if (column === undefined || !fix.override || wanted?.has(key) === false) continue;
    const settings = { ...overrides.get(key)?.settings, [fix.override.name]: fix.override.value };
    overrides.set(key, { schema, table, column, settings });
  }
  return { ...choices, overrides: [...overrides.values()] };
}
