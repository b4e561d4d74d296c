import { showBytea } from '../../model/text/bytes';
import { dateFromDays, epochDays, isoDate, type Moment, parseMoment } from '../../model/text/datetime';
import { type BaseType, base } from '../../model/types';
import { bitsOf, digitsOf, type Scalar, type Unit } from './types';

// Each Arrow scalar has a twin: the Postgres type in whose text it goes through the converters. So one set of rules
// serves both sources, and what lib/destinations knows of a column holds for Arrow values too.

const TWINS = { boolean: 'bool', int: 'int8', binary: 'bytea', string: 'text', mac: 'macaddr', null: 'text' } as const;

export function twinOf(type: Scalar): BaseType {
  switch (type.kind) {
    case 'float':
      return base(bitsOf(type) === 64 ? 'float8' : 'float4');
    case 'decimal':
      return base('numeric', { precision: type.precision, scale: type.scale });
    case 'time':
    case 'timestamp':
      return base(type.zone ? 'timestamptz' : type.kind, { precision: digitsOf(type.unit) });
    case 'date':
    case 'uuid':
    case 'inet':
    case 'json':
      return base(type.kind);
    // These two keep their Arrow text.
    case 'duration':
    case 'interval':
      return base('interval');
    default:
      return base(TWINS[type.kind]);
  }
}

export const perDay = (unit: Unit): bigint => 86_400n * 10n ** BigInt(digitsOf(unit));

function clockOf(count: bigint, unit: Unit): string {
  const perSecond = 10n ** BigInt(digitsOf(unit));
  const seconds = count / perSecond;
  const clock = [seconds / 3600n, (seconds / 60n) % 60n, seconds % 60n].map((n) => String(n).padStart(2, '0'));
  const fraction = String(perSecond + (count % perSecond)).replace(/^1|0+$/g, '');
  return `${clock.join(':')}${fraction && `.${fraction}`}`;
}

function countOfClock(clock: string, unit: Unit): bigint {
  const [hours = '0', minutes = '0', seconds = '0', fraction = ''] = clock.split(/[:.]/);
  const whole = BigInt(hours) * 3600n + BigInt(minutes) * 60n + BigInt(seconds);
  return BigInt(whole + fraction.padEnd(digitsOf(unit), '0').slice(0, digitsOf(unit)));
}

export function momentAt(count: bigint, unit: Unit): Moment {
  const day = perDay(unit);
  const inDay = ((count % day) + day) % day;
  return { ...dateFromDays(Number((count - inDay) / day)), clock: clockOf(inDay, unit) };
}

export function countAt(moment: Moment, unit: Unit): bigint {
  return BigInt(epochDays(moment)) * perDay(unit) + countOfClock(moment.clock, unit);
}

function postgresMoment(moment: Moment, zoned: boolean): string {
  const { year, clock } = moment;
  const day = isoDate({ ...moment, year: year > 0 ? year : 1 - year });
  return `${day}${clock && ` ${clock}`}${zoned ? '+00' : ''}${year > 0 ? '' : ' BC'}`;
}

/** From an Arrow value's text to its twin's. A Date64 is cut to whole days, toward zero. */
export function toTwin(type: Scalar, text: string): string {
  switch (type.kind) {
    case 'boolean':
      return text.charAt(0);
    case 'binary':
      return `\\x${text.slice(2).toLowerCase()}`;
    case 'date':
      return postgresMoment(dateFromDays(Number(BigInt(text) / (type.name === 'Date64' ? perDay('ms') : 1n))), false);
    case 'time':
      return clockOf(BigInt(text), type.unit);
    case 'timestamp':
      return postgresMoment(momentAt(BigInt(text), type.unit), type.zone !== undefined);
    default:
      return text;
  }
}

/** The reverse. What Arrow has no value for, such as `infinity`, passes unchanged and is refused when it is read. */
export function fromTwin(type: Scalar, text: string): string {
  if (type.kind === 'boolean') return String(text === 't');
  if (type.kind === 'binary') return showBytea(text);
  if (!/^\d+[-:]\d/.test(text)) return text;
  if (type.kind === 'time') return String(countOfClock(text, type.unit));
  if (type.kind === 'timestamp') return String(countAt(parseMoment(text), type.unit));
  if (type.kind !== 'date') return text;
  return String(BigInt(epochDays(parseMoment(text))) * (type.name === 'Date64' ? perDay('ms') : 1n));
}
