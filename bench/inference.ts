import { isValid, parse } from 'date-fns';
import { classify, type InferredKind } from '../lib/tools/extras/inference';

// Both sides take the same JSON values as text and give the kind that Artie's page promises for each.

const VALUES = 20_000;

/** The sixteen layouts in date-fns's tokens, less those that read nothing new, with the commonest first. */
const FORMATS: readonly (readonly [format: string, kind: InferredKind])[] = [
  ["yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX", 'datetime'],
  ["yyyy-MM-dd'T'HH:mm:ssXXX", 'datetime'],
  ['yyyy-MM-dd', 'date'],
  ['HH:mm:ss', 'time'],
  ['HH:mm:ss.SSSSSS', 'time'],
  ['HH:mm:ssX', 'time'],
  ['HH:mm:ss.SSSSSSX', 'time'],
  ["EEE, dd MMM yyyy HH:mm:ss 'ZONE'", 'datetime'],
  ['EEE, dd MMM yyyy HH:mm:ss xx', 'datetime'],
  ["MM/dd hh:mm:ssa ''yy xx", 'datetime'],
  ['EEE MMM d HH:mm:ss yyyy', 'datetime'],
  ["EEE MMM d HH:mm:ss 'ZONE' yyyy", 'datetime'],
  ['EEE MMM dd HH:mm:ss xx yyyy', 'datetime'],
  ["dd MMM yy HH:mm 'ZONE'", 'datetime'],
  ['dd MMM yy HH:mm xx', 'datetime'],
  ["EEEE, dd-MMM-yy HH:mm:ss 'ZONE'", 'datetime'],
];

const REFERENCE = new Date(2000, 0, 15);

function baselineString(text: string): InferredKind {
  // Artie's own two shortcuts, so that plain text pays for neither dates nor JSON.
  if (text.includes(':') || text.includes('-')) {
    // date-fns reads neither a zone's abbreviation nor a day padded with a space.
    const readable = text.replace(/ [A-Z]{3,4}(?= |$)/, ' ZONE').replace('  ', ' ');
    const kind = FORMATS.find(([format]) => isValid(parse(readable, format, REFERENCE)))?.[1];
    if (kind) return kind === 'time' && /\.\d*0(?!\d)/.test(text) ? 'string' : kind;
  }
  if (!/^\s*[{[]/.test(text)) return 'string';
  try {
    JSON.parse(text);
    return 'struct';
  } catch {
    return 'string';
  }
}

function baselineKind(raw: string): InferredKind {
  const value: unknown = JSON.parse(raw);
  if (typeof value === 'string') return baselineString(value);
  if (typeof value === 'number') return /[.eE]/.test(raw) ? 'float' : 'int';
  if (typeof value === 'boolean') return 'bool';
  return value === null ? 'invalid' : Array.isArray(value) ? 'array' : 'struct';
}

/** JSON values in rough proportion to an application's events. The same on every run. */
function mix(): string[] {
  let state = 20_240_305;
  const below = (limit: number): number => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = <T>(first: T, ...others: T[]): T => others[below(others.length + 1)] ?? first;
  const hex = (length: number): string => Array.from({ length }, () => below(16).toString(16)).join('');
  const instant = (): Date => new Date(1_600_000_000_000 + below(200_000_000) * 1000 + below(1000));
  const iso = (): string => instant().toISOString();
  const otherLayout = (): string => {
    const http = instant().toUTCString();
    const [weekday, day = '', month, year = '', clock = ''] = http.replace(',', '').split(' ');
    return pick(
      http,
      http.replace('GMT', '-0700'),
      `${weekday} ${month} ${day.replace(/^0/, ' ')} ${clock} ${pick('', 'UTC ')}${year}`,
      `${weekday} ${month} ${day} ${clock} +0100 ${year}`,
      `${day} ${month} ${year.slice(2)} ${clock.slice(0, 5)} ${pick('UTC', '-0700')}`,
      `Tuesday, 05-Mar-24 ${clock} UTC`,
      `03/${day} 02:07:09PM '24 -0700`,
    );
  };
  const text = (make: () => string) => (): string => JSON.stringify(make());
  const shares: readonly (readonly [percent: number, make: () => string])[] = [
    [20, () => String(below(10_000_000))],
    [8, () => `${below(1000)}.${below(100)}`],
    [7, () => pick('true', 'false')],
    [8, () => 'null'],
    [20, text(() => pick('paid', 'Ada Lovelace', 'Left at the side door', `user${below(9999)}@example.com`, '90210'))],
    [6, text(() => [8, 4, 4, 4, 12].map(hex).join('-'))],
    [4, text(() => pick(`https://example.com/p/${below(9999)}`, 'en-GB', '[draft] notes', '2024-02-30'))],
    [10, text(() => pick(iso(), iso().replace(/\..*/, 'Z'), iso().replace('Z', '123+02:00')))],
    [2, text(() => iso().slice(0, 19).replace('T', ' '))],
    [3, text(() => iso().slice(0, 10))],
    [2, text(() => pick(iso().slice(11, 19), iso().slice(11, 23), `${iso().slice(11, 19)}${pick('Z', '-07')}`))],
    [1, text(otherLayout)],
    [2, text(() => JSON.stringify({ plan: 'pro', seats: below(50) }))],
    [4, () => JSON.stringify({ city: 'Oslo', zip: hex(4) })],
    [3, () => JSON.stringify([below(9), [below(9), below(9)]])],
  ];
  const makers = shares.flatMap(([percent, make]) => Array.from({ length: percent }, () => make));
  return Array.from({ length: VALUES }, () => makers[below(makers.length)]?.() ?? 'null');
}

export function inferenceWorkloads(): { ours: () => unknown; baseline: () => unknown; description: string } {
  const values = mix();
  return {
    ours: () => values.map((raw) => classify(raw).documented),
    baseline: () => values.map(baselineKind),
    description:
      `The kind of ${VALUES.toLocaleString('en-US')} seeded JSON values: 43% numbers, booleans and nulls, 30% text, ` +
      '18% dates and times, 9% documents and arrays. The baseline calls JSON.parse, and tries each layout in turn with ' +
      'date-fns, the commonest first and only on strings with a colon or a hyphen.',
  };
}
