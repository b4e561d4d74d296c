// Exact arithmetic on decimals in plain digits (`-12.50`), as Postgres prints a numeric.

/** NaN or an infinity, as Postgres spells them for numerics and floats. */
export function isSpecial(text: string): boolean {
  return text === 'NaN' || text === 'Infinity' || text === '-Infinity';
}

/** Digits before the point; none for `0.5`. */
export function integerDigits(text: string): number {
  const start = text.startsWith('-') ? 1 : 0;
  const point = text.indexOf('.');
  return text[start] === '0' ? 0 : (point < 0 ? text.length : point) - start;
}

/** `1.50` gives `1.5`, and `2.00` gives `2`. */
export function trimZeros(text: string): string {
  if (!text.includes('.')) return text;
  let end = text.length;
  while (text[end - 1] === '0') end--;
  return text.slice(0, text[end - 1] === '.' ? end - 1 : end);
}

/** Digits after the point, trailing zeros aside. */
export function fractionDigits(text: string): number {
  const point = text.indexOf('.');
  return point < 0 ? 0 : Math.max(0, trimZeros(text).length - point - 1);
}

/** The value times 10^scale, cut toward zero. */
export function toUnscaled(text: string, scale: number): bigint {
  const [whole = '0', fraction = ''] = text.split('.');
  if (scale < 0) return BigInt(whole) / 10n ** BigInt(-scale);
  return BigInt(whole + fraction.slice(0, scale).padEnd(scale, '0'));
}

export function fromUnscaled(unscaled: bigint, scale: number): string {
  if (scale <= 0) return (unscaled * 10n ** BigInt(-scale)).toString();
  const digits = (unscaled < 0n ? -unscaled : unscaled).toString().padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** Toward zero. */
export function cutToScale(text: string, scale: number): string {
  return fromUnscaled(toUnscaled(text, scale), scale);
}

/** Drops the digits that a column of this scale has no place for; a shorter number keeps its spelling. */
export function withinScale(text: string, scale: number): string {
  const point = text.indexOf('.');
  return point >= 0 && text.length - point - 1 > scale ? cutToScale(text, scale) : text;
}

/** Half away from zero. */
export function roundToScale(text: string, scale: number): string {
  const longer = toUnscaled(text, scale + 1);
  return fromUnscaled((longer + (longer < 0n ? -5n : 5n)) / 10n, scale);
}

export function largestDecimal(precision: number, scale: number): string {
  return fromUnscaled(10n ** BigInt(precision) - 1n, scale);
}

export interface Scientific {
  readonly negative: boolean;
  /** No leading or trailing zeros; empty for zero. */
  readonly digits: string;
  /** The power of ten of the first digit. */
  readonly exponent: number;
}

/** Any finite spelling, with or without an exponent. */
export function toScientific(text: string): Scientific {
  const [mantissa = '', power = '0'] = text.toLowerCase().split('e');
  const negative = mantissa.startsWith('-');
  const [whole = '', fraction = ''] = mantissa.replace(/^[+-]/, '').split('.');
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first < 0) return { negative, digits: '', exponent: 0 };
  let end = all.length;
  while (all[end - 1] === '0') end--;
  return { negative, digits: all.slice(first, end), exponent: Number(power) + whole.length - first - 1 };
}

/** `1.5e3` gives `1500`. The caller bounds the exponent. */
export function plainDigits(text: string): string {
  const { negative, digits, exponent } = toScientific(text);
  if (!digits) return '0';
  return fromUnscaled(BigInt(negative ? `-${digits}` : digits), digits.length - 1 - exponent);
}

/** Whether two spellings are the same number. */
export function sameNumber(a: string, b: string): boolean {
  if (a === b) return true;
  const [x, y] = [toScientific(a), toScientific(b)];
  return x.digits === y.digits && (!x.digits || (x.exponent === y.exponent && x.negative === y.negative));
}

/** The number in a money value as Postgres prints it: `-1234.50` for `-$1,234.50`. */
export function moneyAmount(money: string): string {
  return money.replace(/[$,]/g, '');
}
