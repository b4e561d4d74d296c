import { isoDate, parseMoment } from '../model/text/datetime';
import { momentOf, whenBefore } from '../rules/conditions';
import type { Context } from '../rules/context';
import type { Quirk } from '../rules/quirks';
import type { Condition } from '../rules/rule';
import { DATES, FLOATS, INTEGERS } from '../rules/type-pattern';

// Go's own types, and how its standard library prints them.

/** A date or timestamp as Go prints a time by default. */
export function goTime(text: string): string {
  const moment = parseMoment(text);
  return `${isoDate(moment)} ${moment.clock || '00:00:00'} +0000 UTC`;
}

/** Go changes case letter by letter, so ß, which has no one capital, stays. */
export function goUpperCase(text: string): string {
  return text.replace(/[a-z]+|\P{ASCII}/gu, (part) =>
    part.toUpperCase().length === part.length ? part.toUpperCase() : part,
  );
}

/** A float as `%f` prints it: with six decimals, and an exact half rounded to even. */
export function goFixedFloat(text: string): string {
  const value = Number(text);
  if (!Number.isFinite(value)) return text.replace(/^I/, '+I').replace('inity', '');
  if (Math.abs(value) >= 1e21) return `${BigInt(value)}.000000`;
  const long = Math.abs(value).toFixed(7);
  const roundsDown = Math.abs(value * 128) % 2 === 1 && /[02468]5$/.test(long);
  return (text.startsWith('-') ? '-' : '') + (roundsDown ? long.slice(0, -1) : Math.abs(value).toFixed(6));
}

/** Go's JSON refuses these dates. Its first year is 0, which is 1 BC. */
export const whenYearIsNegative = ({ type }: Context): Condition => whenBefore(type, 0, '0044-03-15 BC');

export const goZeroTime = ({ type }: Context): string => momentOf(type, '0001-01-01');

/** In a typed slice, a NULL element becomes its type's zero value. */
export const ZERO_FOR_NULL_ELEMENTS: readonly Quirk[] = [
  { hazard: 'null-element', types: `${INTEGERS} ${FLOATS} numeric`, becomes: '0' },
  { hazard: 'null-element', types: 'bool', becomes: 'f' },
  { hazard: 'null-element', types: 'uuid', becomes: '00000000-0000-0000-0000-000000000000' },
  { hazard: 'null-element', types: DATES, substitute: goZeroTime },
];
