import { InputError } from '../../errors';

const FIXED = /^([+-])([01]\d|2[0-3])(?::?([0-5]\d))?(?::(\d\d))?$/;
/** The calendar, and so every rule for daylight saving, repeats after 400 years. */
const CYCLE = 146_097n * 86_400n;
const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(zone: string): Intl.DateTimeFormat {
  const format = formats.get(zone) ?? new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' });
  formats.set(zone, format);
  return format;
}

/** A zone of the IANA database in its own letter case, or a fixed offset. */
export function zoneName(text: string): string {
  if (FIXED.test(text)) return text;
  try {
    const known = formatIn(text).resolvedOptions().timeZone;
    return known.toLowerCase() === text.toLowerCase() ? known : text;
  } catch {
    throw new InputError(`"${text.slice(0, 60)}" is no time zone: write one such as UTC, America/New_York or +05:30.`);
  }
}

function secondsIn(offset: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = FIXED.exec(offset) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

/** Seconds east of UTC, at a count of seconds since 1970. */
export function offsetAt(zone: string | undefined, seconds: bigint): number {
  if (zone === undefined || zone === 'UTC') return 0;
  if (FIXED.test(zone)) return secondsIn(zone);
  const near = seconds > 2n * CYCLE ? CYCLE + (seconds % CYCLE) : seconds < -CYCLE ? -CYCLE : seconds;
  const printed = formatIn(zone).format(Number(near) * 1000);
  return secondsIn(printed.slice(printed.indexOf('GMT') + 3).replace('\u2212', '-'));
}
