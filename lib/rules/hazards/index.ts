import { type PgType, underlying } from '../../model/types';
import { inArray } from '../arrays';
import { isLarge, readingOf, type Witness } from '../rule';
import { matchesType } from '../type-pattern';
import { ARRAY_HAZARDS } from './arrays';
import type { Hazard, Limits } from './hazard';
import { JSON_HAZARDS } from './json';
import { NUMBER_HAZARDS } from './numbers';
import { SHAPE_HAZARDS } from './shapes';
import { TEXT_HAZARDS } from './text';
import { TIME_HAZARDS } from './times';

const ALL = {
  ...NUMBER_HAZARDS,
  ...TIME_HAZARDS,
  ...TEXT_HAZARDS,
  ...JSON_HAZARDS,
  ...ARRAY_HAZARDS,
  ...SHAPE_HAZARDS,
};

export type HazardId = keyof typeof ALL;

export const HAZARDS: Readonly<Record<HazardId, Hazard>> = ALL;

/** Where two hazards share values, as infinite dates and years after 9999 do, the narrower one comes first. */
export const HAZARD_IDS = Object.keys(HAZARDS) as readonly HazardId[];

/** The hazard's typical limits. Those that it does not use are zero. */
export function typicalLimits({ typical }: Hazard): Limits {
  return { limit: 0, size: { precision: 0, scale: 0 }, rounded: false, ...typical };
}

function witnessesOf(hazard: Hazard, declared: PgType, element: boolean): Witness[] {
  const type = underlying(declared);
  const applies = matchesType(hazard.types, type) && hazard.nullIn !== (element ? 'column' : 'array');
  const own = applies ? [hazard.values(type, typicalLimits(hazard))?.witness ?? []].flat() : [];
  if (own.length || element || type.kind !== 'array') return own;
  return witnessesOf(hazard, type.element, true).map((witness) => inArray(type, witness));
}

export interface HazardExample {
  readonly hazard: HazardId;
  /** As Postgres prints it. Several hazards can share one value. */
  readonly text: string | null;
}

/** A value for each hazard that a type has, those of an array's elements included. Very long values are left out. */
export function hazardExamples(type: PgType): HazardExample[] {
  return HAZARD_IDS.flatMap((hazard) =>
    witnessesOf(HAZARDS[hazard], type, false)
      .filter((witness) => !isLarge(witness))
      .map((witness) => ({ hazard, text: readingOf(witness).text })),
  );
}
