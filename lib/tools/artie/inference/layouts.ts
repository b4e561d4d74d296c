import {
  dateFromDays,
  epochDays,
  epochMicros,
  isoDate,
  type Moment,
  momentFromMicros,
} from '../../../model/text/datetime';

export type TemporalKind = 'datetime' | 'date' | 'time';

export interface Layout {
  /** Its place among the sixteen, in the order tried. */
  readonly number: number;
  readonly name: string;
  readonly pattern: string;
  readonly kind: TemporalKind;
}

/** The parts of a date or time, as they were written. */
type Fields = Partial<
  Record<'weekday' | 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'fraction' | 'half' | 'zone', string>
>;

export interface Temporal {
  readonly layout: Layout;
  readonly fields: Fields;
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');

/** Go reads names in any letter case, but not a zone's abbreviation, so a flag will not do. */
const anyOf = (names: readonly string[]): string =>
  names.map((name) => name.replace(/./g, (letter) => `[${letter}${letter.toUpperCase()}]`)).join('|');

const FRACTION = String.raw`(?:[.,](?<fraction>\d+))?`;
const TRIMMED_FRACTION = String.raw`(?:\.(?<fraction>\d{0,5}[1-9]))?`;

/** What Go's parser takes for each part of a pattern. It allows a fraction after any seconds. */
const TOKENS: ReadonlyMap<string, string> = new Map([
  ['Weekday', `(?<weekday>${anyOf(WEEKDAYS)})`],
  ['Ddd', `(?<weekday>${anyOf(WEEKDAYS.map((name) => name.slice(0, 3)))})`],
  ['Mmm', `(?<month>${anyOf(MONTHS)})`],
  ['YYYY', String.raw`(?<year>\d{4})`],
  ['YY', String.raw`(?<year>\d\d)`],
  ['MM', '(?<month>0[1-9]|1[0-2])'],
  ['DD', String.raw`(?<day>\d\d)`],
  ['_D', String.raw`(?<day>\d\d?)`],
  ['±hh:mm', String.raw`(?<zone>[+-](?:[01]\d|2[0-4]):[0-5]\d)`],
  ['Z|±hh:mm', String.raw`(?<zone>Z|[+-](?:[01]\d|2[0-4]):[0-5]\d)`],
  ['±hhmm', String.raw`(?<zone>[+-](?:[01]\d|2[0-4])[0-5]\d)`],
  ['Z|±hh', '(?<zone>Z)'],
  ['±hh', String.raw`(?<zone>(?!-00)[+-](?:[01]\d|2[0-4]))`],
  ['zzz', String.raw`(?<zone>[A-Z]{3}|[A-Z]{3,4}T|WITA|ChST|MeST|(?:GMT)?[+-](?:[01]?\d|2[0-3]))`],
  // A time of day alone must print back exactly, so it has two digits of hour and no trailing zeros.
  ['HH:mm:ss[.f6]', String.raw`(?<hour>[01]\d|2[0-3]):(?<minute>[0-5]\d):(?<second>[0-5]\d)${TRIMMED_FRACTION}`],
  ['HH', String.raw`(?<hour>[01]?\d|2[0-3])`],
  ['hh', String.raw`(?<hour>0\d|1[0-2])`],
  ['mm', String.raw`(?<minute>[0-5]\d)`],
  ['ss', String.raw`(?<second>[0-5]\d)${FRACTION}`],
  ['[.f9]', ''],
  ['[.f3]', ''],
  ['PM', '(?<half>[AP]M)'],
  [' ', ' +'],
]);

const TOKEN = new RegExp([...TOKENS.keys()].map((token) => token.replace(/[[\].|]/g, '\\$&')).join('|'), 'g');

const compile = (pattern: string): RegExp =>
  new RegExp(`^${pattern.replace(TOKEN, (token) => TOKENS.get(token) ?? token)}$`);

/** The layouts of the version that Artie's docs describe. */
const PATTERNS: readonly (readonly [name: string, pattern: string, kind?: TemporalKind])[] = [
  ['RFC3339Nano', 'YYYY-MM-DDTHH:mm:ss[.f9]Z|±hh:mm'],
  ['ISO8601', 'YYYY-MM-DDTHH:mm:ss[.f3]±hh:mm'],
  ['Go Layout', "MM/DD hh:mm:ssPM 'YY ±hhmm"],
  ['ANSIC', 'Ddd Mmm _D HH:mm:ss YYYY'],
  ['UnixDate', 'Ddd Mmm _D HH:mm:ss zzz YYYY'],
  ['RubyDate', 'Ddd Mmm DD HH:mm:ss ±hhmm YYYY'],
  ['RFC822', 'DD Mmm YY HH:mm zzz'],
  ['RFC822Z', 'DD Mmm YY HH:mm ±hhmm'],
  ['RFC850', 'Weekday, DD-Mmm-YY HH:mm:ss zzz'],
  ['RFC1123', 'Ddd, DD Mmm YYYY HH:mm:ss zzz'],
  ['RFC1123Z', 'Ddd, DD Mmm YYYY HH:mm:ss ±hhmm'],
  ['RFC3339', 'YYYY-MM-DDTHH:mm:ssZ|±hh:mm'],
  ['Date', 'YYYY-MM-DD', 'date'],
  ['Time with an offset', 'HH:mm:ss[.f6]±hh', 'time'],
  ['Time', 'HH:mm:ss[.f6]', 'time'],
  ['Time in UTC', 'HH:mm:ss[.f6]Z|±hh', 'time'],
];

const LAYOUTS: readonly Layout[] = PATTERNS.map(([name, pattern, kind = 'datetime'], at) => ({
  number: at + 1,
  name,
  pattern,
  kind,
}));

const FORMS = LAYOUTS.map((layout) => [layout, compile(layout.pattern)] as const);

const pad = (value: number | string = 0): string => String(value).padStart(2, '0');

function dateOf({ year = '0', month = '1', day = '1' }: Fields): Pick<Moment, 'year' | 'monthDay'> {
  const century = year.length === 2 ? (Number(year) >= 69 ? 1900 : 2000) : 0;
  const monthNumber = Number(month) || MONTHS.indexOf(month.toLowerCase()) + 1;
  return { year: century + Number(year), monthDay: `${pad(monthNumber)}-${pad(day)}` };
}

function isOnCalendar(fields: Fields): boolean {
  const [date, day] = [dateOf(fields), Number(fields.day ?? 1)];
  return (day >= 1 && day <= 28) || dateFromDays(epochDays(date)).monthDay === date.monthDay;
}

/** Of the three spellings of RFC 3339: the first that prints the text back, else the last. */
function rfc3339Layout(text: string): Layout | undefined {
  if (/T\d\d:\d\d:\d\d(?:\.\d{0,8}[1-9])?(?:Z|[+-](?!00:00).{5})$/.test(text)) return LAYOUTS[0];
  return /T\d\d:\d\d:\d\d(?:\.\d{0,2}[1-9])?\+00:00$/.test(text) ? LAYOUTS[1] : LAYOUTS[11];
}

/** The layout that takes a string for a date or a time, if one does. */
export function readTemporal(text: string): Temporal | undefined {
  for (const [layout, form] of FORMS) {
    const fields: Fields | undefined = form.exec(text)?.groups;
    if (fields && isOnCalendar(fields))
      return { layout: (layout.number === 1 && rfc3339Layout(text)) || layout, fields };
  }
  return undefined;
}

/** A date or time with every digit of its fraction. */
export interface Instant {
  /** In UTC; empty for a time of day. */
  readonly day: string;
  /** Whole seconds. */
  readonly clock: string;
  readonly fraction: string;
}

/** With `inUtc` the offset is applied; otherwise it is dropped. An abbreviation counts as UTC, as it does in Go. */
export function instantOf(fields: Fields, inUtc: boolean): Instant {
  const hour = fields.half ? (Number(fields.hour) % 12) + (fields.half === 'PM' ? 12 : 0) : fields.hour;
  const [, sign = '+', hours = '0', minutes = '0'] = /^([+-])(\d\d):?(\d\d)?$/.exec(fields.zone ?? '') ?? [];
  const offset = inUtc ? BigInt(`${sign}${Number(hours) * 60 + Number(minutes)}`) * 60_000_000n : 0n;
  const clock = `${pad(hour)}:${pad(fields.minute)}:${pad(fields.second)}`;
  const moment = momentFromMicros(epochMicros({ ...dateOf(fields), clock }) - offset);
  return { day: fields.year ? isoDate(moment) : '', clock: moment.clock, fraction: fields.fraction ?? '' };
}

const EXACT_FRACTION = String.raw`\.\d{0,8}[1-9]`;
const NONZERO_OFFSET = String.raw`[+-](?!00:00)\d\d:\d\d`;
const EXACT_RFC3339 = new RegExp(
  String.raw`T\d\d:\d\d:\d\d(?:(?:${EXACT_FRACTION}|\.(?:\d{3}){1,3})?(?:Z|${NONZERO_OFFSET})|(?:${EXACT_FRACTION}|\.(?:\d{3}){1,2})?\+00:00)$`,
);
const ZONELESS = compile('YYYY-MM-DDTHH:mm:ss');
const TIME_OF_DAY = compile('HH:mm:ss[.f6]Z|±hh:mm');

/** Whether printing a text of layouts 3 to 11 again gives the same text. */
function printsBack(text: string, { layout, fields }: Temporal): boolean {
  const { weekday, month = '', hour = '', fraction, day = '' } = fields;
  // 1970-01-01 was a Thursday.
  const actual = WEEKDAYS.at((epochDays(dateOf(fields)) + 4) % 7) ?? '';
  const spaced = layout.pattern.includes('_D');
  return (
    fraction === undefined &&
    hour.length === 2 &&
    [weekday ?? 'Sun', month].every((name) => /^(?:\d\d|[A-Z][a-z]+)$/.test(name)) &&
    actual.startsWith(weekday?.toLowerCase() ?? '') &&
    (spaced && Number(day) < 10 ? day.length === 1 && text.lastIndexOf('  ') === 7 : !text.includes('  '))
  );
}

/** What Artie's code reads in a string for a date or time column: only what it can print back. */
export function readForColumn(text: string): Fields | undefined {
  const temporal = readTemporal(text);
  if (!temporal || temporal.layout.number === 14) {
    const zoneless = /^.{10}[T ]\d\d:\d\d:\d\d(?:\.\d{0,8}[1-9])?$/.test(text);
    const fields = (zoneless ? ZONELESS.exec(text.replace(' ', 'T')) : TIME_OF_DAY.exec(text))?.groups;
    return fields && isOnCalendar(fields) && !text.endsWith('+00:00') ? fields : undefined;
  }
  if (temporal.layout.kind !== 'datetime') return temporal.fields;
  return (text[4] === '-' ? EXACT_RFC3339.test(text) : printsBack(text, temporal)) ? temporal.fields : undefined;
}
