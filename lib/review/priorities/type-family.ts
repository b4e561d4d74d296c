import { genericType, type SourceType } from '../../model/types';
import { DATES, FLOATS, INTEGERS, matchesType } from '../../rules/type-pattern';

const FAMILIES = [
  ['decimal', `numeric money ${FLOATS}`],
  ['integer', INTEGERS],
  ['date', DATES],
  ['boolean', 'bool'],
  ['enum', 'enum'],
  ['citext', 'citext'],
] as const;

/** What queries do with a column: they add up a decimal, filter on a date, and so on. */
export type TypeFamily = (typeof FAMILIES)[number][0] | 'other';

export function typeFamily(type: SourceType): TypeFamily {
  return FAMILIES.find(([, types]) => matchesType(types, genericType(type)))?.[0] ?? 'other';
}
