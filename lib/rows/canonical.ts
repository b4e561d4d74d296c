import { type BaseType, type PgType, underlying } from '../model/types';

// Most cells of an export are already what Postgres would print. These tests accept only what is certainly so, and
// leave everything else, valid or not, to Postgres.

type Test = (text: string) => boolean;

const DATE = String.raw`[12]\d{3}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
const MAX_PLAIN = 1_000_000;
const NOT_PLAIN = /[\0\p{Surrogate}]/u;

function matching(source: string): Test {
  const pattern = new RegExp(`^(?:${source})$`);
  return (text) => pattern.test(text);
}

function clock(precision = 6): string {
  return String.raw`(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d${precision ? String.raw`(?:\.\d{0,${Math.min(precision, 6) - 1}}[1-9])?` : ''}`;
}

function integer(digits: number): Test {
  return matching(String.raw`0|-?[1-9]\d{0,${digits - 1}}`);
}

function numeric({ precision, scale = 0 }: BaseType): Test | undefined {
  const start = '(?!-[0.]*$)-?';
  if (precision === undefined) return matching(String.raw`${start}(?:0|[1-9]\d{0,99})(?:\.\d{1,100})?`);
  if (scale < 0 || scale >= precision) return undefined;
  return matching(
    String.raw`${start}(?:0|[1-9]\d{0,${precision - scale - 1}})${scale ? String.raw`\.\d{${scale}}` : ''}`,
  );
}

function plain({ length = MAX_PLAIN }: BaseType): Test {
  return (text) => text.length <= length && text.length <= MAX_PLAIN && !NOT_PLAIN.test(text);
}

const TESTS = new Map<string, (type: BaseType, utc: boolean) => Test | undefined>([
  ['int2', () => integer(4)],
  ['int4', () => integer(9)],
  ['int8', () => integer(18)],
  ['numeric', numeric],
  ['text', plain],
  ['varchar', plain],
  ['uuid', () => matching(String.raw`[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}`)],
  ['date', () => matching(DATE)],
  ['time', ({ precision }) => matching(clock(precision))],
  ['timestamp', ({ precision }) => matching(`${DATE} ${clock(precision)}`)],
  ['timestamptz', ({ precision }, utc) => (utc ? matching(String.raw`${DATE} ${clock(precision)}\+00`) : undefined)],
]);

/** A test for text that Postgres would accept and print unchanged in that time zone; undefined where there is none. */
export function canonicalTest(type: PgType, timeZone: string): Test | undefined {
  const inner = underlying(type);
  return inner.kind === 'base' ? TESTS.get(inner.name)?.(inner, timeZone === 'UTC') : undefined;
}
