/** A date or a timestamp, split as Postgres prints it in UTC. */
export interface Moment {
  /** Astronomical: 1 BC is 0 and 44 BC is -43. */
  readonly year: number;
  /** `03-15` */
  readonly monthDay: string;
  /** `14:21:00.5`; empty for a date. */
  readonly clock: string;
}

export const MICROS_PER_DAY = 86_400_000_000n;

export function isInfinite(text: string): boolean {
  return text === 'infinity' || text === '-infinity';
}

/** The astronomical year of a date or timestamp; ±Infinity for the infinities. */
export function yearOf(text: string): number {
  if (isInfinite(text)) return text === 'infinity' ? Infinity : -Infinity;
  const year = Number.parseInt(text, 10);
  return text.endsWith(' BC') ? 1 - year : year;
}

/** Of a finite date, timestamp or timestamptz. */
export function parseMoment(text: string): Moment {
  const dash = text.indexOf('-');
  const end = text.length - (text.endsWith(' BC') ? 3 : 0);
  const clock = text.slice(dash + 7, end);
  return {
    year: yearOf(text),
    monthDay: text.slice(dash + 1, dash + 6),
    clock: clock.endsWith('+00') ? clock.slice(0, -3) : clock,
  };
}

const pad = (value: number | bigint, width = 2): string => String(value).padStart(width, '0');

/** `2024-03-05`, `-0043-03-15`, `10000-01-01`. */
export function isoDate({ year, monthDay }: Moment): string {
  return `${year < 0 ? '-' : ''}${pad(Math.abs(year), 4)}-${monthDay}`;
}

/** A date or timestamp in ISO form, with `suffix` (`Z`) after a clock. The infinities keep their names. */
export function toIso(text: string, suffix = ''): string {
  if (isInfinite(text)) return text;
  const moment = parseMoment(text);
  return moment.clock ? `${isoDate(moment)}T${moment.clock}${suffix}` : isoDate(moment);
}

/** Days since 1970-01-01 in the proleptic Gregorian calendar. */
export function epochDays({ year, monthDay }: Pick<Moment, 'year' | 'monthDay'>): number {
  const month = Number(monthDay.slice(0, 2));
  // Counting from March puts the leap day last.
  const years = month > 2 ? year : year - 1;
  const dayOfYear = Math.floor((153 * ((month + 9) % 12) + 2) / 5) + Number(monthDay.slice(3)) - 1;
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  return years * 365 + leapDays + dayOfYear - 719_468;
}

export function dateFromDays(days: number): Moment {
  let year = 1970 + Math.floor(days / 365.2425) + 1;
  while (epochDays({ year, monthDay: '01-01' }) > days) year--;
  let month = 12;
  const first = (): number => epochDays({ year, monthDay: `${pad(month)}-01` });
  while (first() > days) month--;
  return { year, monthDay: `${pad(month)}-${pad(days - first() + 1)}`, clock: '' };
}

/** Microseconds in `[-]H:MM:SS[.ffffff]`; the hours may pass 24. */
export function clockMicros(clock: string): bigint {
  const [hours = '0', minutes = '0', rest = '0'] = clock.replace(/^[+-]/, '').split(':');
  const [seconds = '0', fraction = ''] = rest.split('.');
  const whole = BigInt(hours || '0') * 3600n + BigInt(Number(minutes) * 60 + Number(seconds));
  const micros = whole * 1_000_000n + BigInt(fraction.padEnd(6, '0').slice(0, 6));
  return clock.startsWith('-') ? -micros : micros;
}

/** The reverse of `clockMicros`, without trailing zeros in the fraction. */
export function formatClock(micros: bigint): string {
  const size = micros < 0n ? -micros : micros;
  const seconds = size / 1_000_000n;
  const fraction = pad(size % 1_000_000n, 6).replace(/0+$/, '');
  const clock = `${pad(seconds / 3600n)}:${pad((seconds / 60n) % 60n)}:${pad(seconds % 60n)}`;
  return `${micros < 0n ? '-' : ''}${clock}${fraction && `.${fraction}`}`;
}

export function epochMicros(moment: Moment): bigint {
  return BigInt(epochDays(moment)) * MICROS_PER_DAY + clockMicros(moment.clock);
}

export function momentFromMicros(micros: bigint): Moment {
  const inDay = ((micros % MICROS_PER_DAY) + MICROS_PER_DAY) % MICROS_PER_DAY;
  return { ...dateFromDays(Number((micros - inDay) / MICROS_PER_DAY)), clock: formatClock(inDay) };
}

/** The ISO timestamp, without a zone, that many microseconds after the start of 1970. */
export function isoFromMicros(micros: bigint): string {
  const moment = momentFromMicros(micros);
  return `${isoDate(moment)}T${moment.clock}`;
}

/** Fraction digits in a time or timestamp. */
export function secondDigits(text: string): number {
  return /\.(\d+)/.exec(text)?.[1]?.length ?? 0;
}

/** Cuts the fraction of a second in a time or timestamp to `digits`, dropping trailing zeros as Postgres does. */
export function cutSeconds(text: string, digits: number): string {
  return text.replace(/\.(\d+)/, (_, fraction: string) => `.${fraction.slice(0, digits)}`.replace(/\.?0*$/, ''));
}

/** Pads the fraction of a second in a clock to `digits`. */
export function padSeconds(clock: string, digits: number): string {
  const [whole, fraction = ''] = clock.split('.');
  return digits ? `${whole}.${fraction.padEnd(digits, '0')}` : `${whole}`;
}

/** A timetz's clock and its offset east of UTC, both in microseconds. */
export function parseTimetz(text: string): { micros: bigint; offset: bigint } {
  const sign = text.search(/[+-]/);
  return { micros: clockMicros(text.slice(0, sign)), offset: clockMicros(text.slice(sign)) };
}

export interface Interval {
  readonly months: number;
  readonly days: number;
  readonly micros: bigint;
}

/** Of a finite interval in the default `postgres` style: `1 year 2 mons -3 days +04:05:06.5`. */
export function parseInterval(text: string): Interval {
  const part = (unit: RegExp): number => Number(unit.exec(text)?.[1] ?? 0);
  return {
    months: part(/(-?\d+) year/) * 12 + part(/(-?\d+) mon/),
    days: part(/(-?\d+) day/),
    micros: clockMicros(/-?\d+:\d+:[\d.]+/.exec(text)?.[0] ?? ''),
  };
}
