import { plainDigits, toScientific } from './decimal';

/** The fewest digits that read back as the same float of that width, in JavaScript's notation. */
export function shortestFloat(value: number, bits: 32 | 64): string {
  if (Object.is(value, -0)) return '-0';
  if (bits === 64 || !Number.isFinite(value)) return String(value);
  const single = Math.fround(value);
  for (let digits = 1; digits < 9; digits++) {
    const candidate = Number(single.toPrecision(digits));
    if (Math.fround(candidate) === single) return String(candidate);
  }
  return String(Number(single.toPrecision(9)));
}

/** A `real` as the double that has its bits: `1.1` gives `1.100000023841858`. */
export function widenReal(text: string): string {
  return shortestFloat(Math.fround(Number(text)), 64);
}

/**
 * A finite number as C and Go print one: plain digits while its power of ten is from `low` to below `high`,
 * else with a signed exponent of at least two digits.
 */
export function withExponent(text: string, low: number, high: number): string {
  const { negative, digits, exponent } = toScientific(text);
  const sign = negative ? '-' : '';
  if (!digits) return `${sign}0`;
  if (exponent >= low && exponent < high) return plainDigits(text);
  const mantissa = digits.length > 1 ? `${digits[0]}.${digits.slice(1)}` : digits;
  return `${sign}${mantissa}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

/** The nearest 32-bit float to a number. */
export function toFloat32(text: string): string {
  return shortestFloat(Math.fround(Number(text)), 32);
}
