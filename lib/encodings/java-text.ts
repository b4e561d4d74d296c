// How Java prints and orders values.

import { toFloat32 } from '../model/text/float';

/** `Double.toString`: `3.0`, `0.001`, `1.0E24`. */
export function javaDouble(text: string): string {
  const number = Number(text);
  if (!Number.isFinite(number)) return String(number);
  const size = Math.abs(number);
  if (size === 0) return Object.is(number, -0) ? '-0.0' : '0.0';
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(number) ? `${number}.0` : String(number);
  // It has at least two digits, which shows in the very smallest numbers: 4.9E-324 for 5e-324.
  const shortest = number.toExponential();
  return (shortest.includes('.') ? shortest : number.toExponential(1)).replace(/e\+?/, 'E');
}

/** `Float.toString`, which likewise prints 1e-45 as `1.4E-45`. */
export function javaFloat(text: string): string {
  const shortest = toFloat32(text);
  return javaDouble(/^-?\de/.test(shortest) ? Math.fround(Number(text)).toPrecision(2) : shortest);
}

/** One of Postgres's own shapes as its JDBC driver prints it: `(1.0,2.0)`. */
export function jdbcShape(shape: string): string {
  return shape.replace(/[^,()[\]{}<>]+/g, javaDouble);
}

/** `String.hashCode`. */
export function javaHash(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

/** The order in which a `HashMap` lists entries that were added in this order. */
export function inHashOrder<Entry extends { readonly key: string }>(entries: readonly Entry[]): Entry[] {
  let buckets = 16;
  while (entries.length > buckets * 0.75) buckets *= 2;
  const bucketOf = ({ key }: Entry): number => (javaHash(key) ^ (javaHash(key) >>> 16)) & (buckets - 1);
  return entries.toSorted((a, b) => bucketOf(a) - bucketOf(b));
}

/** A time of day with 0, 3 or 6 digits of a second, the fewest that fit. */
export function inGroupsOfThree(clock: string): string {
  return clock.replace(/\.\d+/, (fraction) => fraction.padEnd(fraction.length > 4 ? 7 : 4, '0'));
}

/** `LocalTime.toString`, which also leaves out seconds that are zero: `12:00`, `13:00:01.010`. */
export function javaTime(clock: string): string {
  return inGroupsOfThree(clock).replace(/^(\d\d:\d\d):00$/, '$1');
}

/** `ZoneOffset.toString` of an offset as Postgres prints it: `Z` for `+00`, and `+08:00` for `+08`. */
export function javaOffset(offset: string): string {
  if (offset === '+00') return 'Z';
  return offset.includes(':') ? offset : `${offset}:00`;
}
