import { padSeconds } from '../model/text/datetime';
import { parseJson, printJson } from '../model/text/json';

// How Python spells the values that psycopg2 reads, and how orjson writes them.

/** JSON has no NaN or infinity, so they are written as null. */
export function pythonFloat(text: string): string {
  const value = Number(text);
  if (!Number.isFinite(value)) return 'null';
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  if (Math.abs(value) < 1e-5 || Math.abs(value) >= 1e16) return value.toExponential();
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** A `Decimal` has an exponent if its first digit comes more than six places after the point. */
export function pythonDecimal(text: string): string {
  const [, sign, zeros = '', first, rest] = /^(-?)0\.(0{6,})(\d)(\d*)$/.exec(text) ?? [];
  return first === undefined ? text : `${sign}${first}${rest && `.${rest}`}E-${zeros.length + 1}`;
}

/** `isoformat()` of a time, or of a timestamp in UTC. A fraction of a second has six digits. */
export function pythonIso(text: string): string {
  return text
    .replace(' ', 'T')
    .replace(/\d\d:\d\d:\d\d\.\d+/, (clock) => padSeconds(clock, 6))
    .replace(/\+00$/, '+00:00');
}

/** orjson 3.13 drops the zero that a time's six digits of microseconds start with, if no second zero follows it. */
export const LOSES_ZERO = '[.]0[1-9]';

export const orjsonTime = (time: string): string => pythonIso(time).replace(/\.0(?=[1-9])/, '.');

/** A document that is parsed and written again. Integers keep their digits, and a repeated key keeps its last value. */
export function pythonJson(text: string): string {
  return printJson(parseJson(text), {
    members: (members) => [...new Map(members)],
    number: (number) => (/[.e]/i.test(number) ? pythonFloat(number) : String(BigInt(number))),
  });
}
