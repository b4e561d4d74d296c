import { InputError } from '../../errors';
import { clockMicros, epochDays, formatClock } from '../../model/text/datetime';
import type { OracleType } from './types';

// Oracle's dates, timestamps and intervals: read as typed, and printed in one canonical form each.

const NANOS = 1_000_000_000n;
const DAY = 86_400n * NANOS;
const MONTHS = 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ');
const MOMENT =
  /^(-?\d{4})-(\d\d?)-(\d\d?)(?:[ T](\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,](\d{1,9}))?)?(?: ?([AP]M)\b)?)? ?(Z|[+-]\d\d?(?::?\d\d)?|[A-Z][\w/+-]+)?$/i;

const pad = (n: number | bigint, width = 2): string => String(n).padStart(width, '0');

/** The nanoseconds of a clock, rounded to `scale` digits as Oracle does on storing. */
function roundedNanos(parts: readonly (string | undefined)[], scale: number): bigint | undefined {
  const [hours = '0', minutes = '0', seconds = '0', fraction = ''] = parts;
  if (Number(hours) > 23 || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const nanos = clockMicros(`${hours}:${minutes}:${seconds}`) * 1000n + BigInt(fraction.padEnd(9, '0'));
  const unit = 10n ** BigInt(9 - scale);
  return ((nanos + unit / 2n) / unit) * unit;
}

function printClock(nanos: bigint): string {
  return formatClock((nanos / NANOS) * 1_000_000n) + `.${pad(nanos % NANOS, 9)}`.replace(/\.?0*$/, '');
}

/** Oracle's calendar is Julian up to 1582. */
function daysIn(year: number, month: number): number {
  if (month !== 2) return [4, 6, 9, 11].includes(month) ? 30 : 31;
  return year % 4 === 0 && (year <= 1582 || year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

function nextDay(year: number, month: number, day: number): [number, number, number] {
  if (day < daysIn(year, month)) return [year, month, day + 1];
  return month < 12 ? [year, month + 1, 1] : [year + 1 || 1, 1, 1];
}

function regionFormat(timeZone: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    throw new InputError(`"${timeZone}" is not a time zone: write an offset such as +01:00, or a region.`);
  }
}

/** The microseconds east of UTC that a zone has at a clock reading. Of an hour that occurs twice, the second is meant. */
export function offsetAt(zone: string, date: string, clock: string): bigint {
  if (/^[+-]/.test(zone)) return clockMicros(zone);
  const format = regionFormat(zone);
  const at = (millis: number): number =>
    Number(clockMicros(/GMT(.*)/.exec(format.format(millis))?.[1]?.replace('−', '-') ?? '') / 1000n);
  const days = epochDays({ year: Number.parseInt(date, 10), monthDay: date.slice(-5) });
  const local = days * 86_400_000 + Number(clockMicros(clock) / 1000n);
  const offset = [at(local + 86_400_000), at(local - 86_400_000)].find((guess) => at(local - guess) === guess);
  if (offset === undefined)
    throw new InputError(`${date} ${clock} does not exist in ${zone}: the clocks went forward.`);
  return BigInt(offset) * 1000n;
}

function readZone(zone: string): string {
  if (/^(?:Z|UTC|GMT)$/i.test(zone)) return '+00:00';
  const [, sign, hours = '', minutes = '00'] = /^([+-])(\d\d?):?(\d\d)?$/.exec(zone) ?? [];
  if (!sign) return zone;
  if (Number(hours) > 14 || Number(minutes) > 59) throw new InputError(`The offset ${zone} is out of range.`);
  return `${Number(hours) + Number(minutes) ? sign : '+'}${hours.padStart(2, '0')}:${minutes}`;
}

/** Gives `2024-03-05 14:07:09.5`, and after it the zone where the type has one. A negative year is BC. */
export function readMoment(type: OracleType, typed: string): string | undefined {
  if (/^\d\d?-[a-z]{3}-\d\d\b/i.test(typed))
    throw new InputError(
      `${typed} does not say its century: export with a four-digit year, as in NLS_DATE_FORMAT 'YYYY-MM-DD HH24:MI:SS'.`,
    );
  const iso = typed.replace(
    /^(\d\d?)-([a-z]{3})-(\d{4})\b/i,
    (_, day: string, month: string, year: string) => `${year}-${MONTHS.indexOf(month.toUpperCase()) + 1}-${day}`,
  );
  const match = MOMENT.exec(iso);
  if (!match) return undefined;
  const [year = 0, month = 0, day = 0] = match.slice(1, 4).map(Number);
  const [hours, minutes, seconds, fraction, half, zone] = match.slice(4);
  const zoned = type.name.endsWith('ZONE');
  if ((zone && !zoned) || (half && Number(hours) > 12)) return undefined;
  if (!year || year < -4712 || month < 1 || month > 12 || day < 1 || day > daysIn(year, month)) return undefined;
  const hour = half ? String((Number(hours) % 12) + (/^p/i.test(half) ? 12 : 0)) : hours;
  const nanos = roundedNanos([hour, minutes, seconds, type.name === 'DATE' ? '' : fraction], type.scale ?? 0);
  if (nanos === undefined) return undefined;
  const [y, m, d] = nanos === DAY ? nextDay(year, month, day) : [year, month, day];
  if (y > 9999) return undefined;
  const [date, clock] = [`${y < 0 ? '-' : ''}${pad(Math.abs(y), 4)}-${pad(m)}-${pad(d)}`, printClock(nanos % DAY)];
  if (!zoned) return `${date} ${clock}`;
  const named = readZone(zone ?? 'UTC');
  offsetAt(named, date, clock);
  return `${date} ${clock} ${named}`;
}

const FIELDS = { YEAR: 12n, MONTH: 1n, DAY: 86_400n, HOUR: 3600n, MINUTE: 60n, SECOND: 1n };

/** `INTERVAL '90' MINUTE` and the other literals that start below the type's first field or stop above its last. */
export function spelledOut(literal: string): string | undefined {
  const [, sign = '', figures = '', fraction = '', first = '', last = first] =
    /^INTERVAL '([+-]?)(\d{1,12}(?:[- :]\d\d?){0,3})(\.\d+)?' ([A-Z]+)(?: ?\([\d, ]+\))?(?: TO ([A-Z]+)(?: ?\(\d\))?)?$/.exec(
      literal.toUpperCase(),
    ) ?? [];
  const names = Object.keys(FIELDS);
  const [from, to] = [names.indexOf(first), names.indexOf(last)];
  const sizes = Object.values(FIELDS).slice(from, to + 1);
  const counts = figures.split(/[- :]/).map(BigInt);
  if (from < 0 || counts.length !== sizes.length || from < 2 !== to < 2 || (fraction && last !== 'SECOND'))
    return undefined;
  const parts = counts.map((count, at) => count * (sizes[at] ?? 0n));
  if (parts.some((part, at) => at > 0 && part >= (sizes[at - 1] ?? 0n))) return undefined;
  const total = parts.reduce((sum, part) => sum + part);
  if (from < 2) return `${sign}${total / 12n}-${total % 12n}`;
  return `${sign}${total / FIELDS.DAY} ${formatClock((total % FIELDS.DAY) * 1_000_000n)}${fraction}`;
}

/** Gives `+01-02` for years and months, and `+03 04:05:06.5` for days and a time. */
export function readInterval(type: OracleType, typed: string): string | undefined {
  const { name, size = 9, scale = 9 } = type;
  const signed = (sign: string | undefined, first: bigint, rest: string): string => {
    if (first >= 10n ** BigInt(size)) throw new InputError(`The first field of ${typed} is too long for ${type.text}.`);
    return `${sign === '-' && /[1-9]/.test(first + rest) ? '-' : '+'}${pad(first)}${rest}`;
  };
  const months = name.endsWith('SECOND') ? null : /^([+-])?(\d{1,18})-(0?\d|1[01])$/.exec(typed);
  if (months) return signed(months[1], BigInt(months[2] ?? 0), `-${pad(Number(months[3]))}`);
  const days = name.endsWith('MONTH')
    ? null
    : /^([+-])?(\d{1,18}) (\d\d?):(\d\d?):(\d\d?)(?:\.(\d{1,9}))?$/.exec(typed);
  const nanos = days ? roundedNanos(days.slice(3), scale) : undefined;
  if (!days || nanos === undefined) return undefined;
  return signed(days[1], BigInt(days[2] ?? 0) + nanos / DAY, ` ${printClock(nanos % DAY)}`);
}
