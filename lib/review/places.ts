import { type Choices, findingsCoveredBy, type Override, type Place, placeKey, tableKey } from './choices';
import { placesToAccept } from './large-values';
import type { FindingPlace, PlaceGroup, ReviewCause, RowCount } from './model';
import { rarity } from './priorities/likelihood';
import { nameHints } from './priorities/name-hints';

export interface CausePlace
  extends FindingPlace,
    Pick<PlaceGroup, 'sourceType' | 'message' | 'examples' | 'accepted' | 'fix'> {
  /** Absent where it was not audited. */
  readonly count?: RowCount;
}

interface RankedPlace {
  readonly group: PlaceGroup;
  readonly site: FindingPlace;
  readonly count?: RowCount;
  readonly nameHint: number;
}

function* rankedPlaces(cause: ReviewCause): Generator<RankedPlace> {
  const hintOf = nameHints(cause);
  for (const group of cause.groups) {
    for (const [at, site] of group.places.entries())
      yield { group, site, count: group.counts?.[at], nameHint: site.column === undefined ? 0 : hintOf(site.column) };
  }
}

const foundNone = ({ count }: RankedPlace): number => Number(count?.rows === 0);

function likeliestFirst(a: RankedPlace, b: RankedPlace): number {
  return (
    (b.count?.rows ?? 0) - (a.count?.rows ?? 0) ||
    foundNone(a) - foundNone(b) ||
    rarity(a.group.likelihood) - rarity(b.group.likelihood) ||
    b.nameHint - a.nameHint ||
    a.site.order - b.site.order
  );
}

function causePlace({ group, site, count }: RankedPlace): CausePlace {
  const { schema, table, column, order, family, atRisk, likelyColumns } = site;
  const { sourceType, message, examples, accepted, fix } = group;
  return {
    schema,
    table,
    column,
    order,
    family,
    atRisk,
    likelyColumns,
    sourceType,
    message,
    examples,
    accepted,
    fix,
    count,
  };
}

/** A cause's places one by one, the likeliest first: by an audit's counts, then by type, then by name. */
export function placesOf(cause: ReviewCause): CausePlace[] {
  return [...rankedPlaces(cause)].sort(likeliestFirst).map(causePlace);
}

/** The first of `placesOf` that pass a test, without sorting the rest. */
export function firstPlaces(
  cause: ReviewCause,
  most: number,
  wanted: (site: FindingPlace, group: PlaceGroup) => boolean,
): CausePlace[] {
  let first: RankedPlace[] = [];
  for (const place of rankedPlaces(cause)) {
    const last = first[most - 1];
    if ((!last || likeliestFirst(place, last) < 0) && wanted(place.site, place.group))
      first = [...first, place].sort(likeliestFirst).slice(0, most);
  }
  return first.map(causePlace);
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
