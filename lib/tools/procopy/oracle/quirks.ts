import { isSpecial, plainDigits, sameNumber } from '../../../model/text/decimal';
import { shortestFloat } from '../../../model/text/float';
import { whenLongerThan } from '../../../rules/conditions';
import type { Context } from '../../../rules/context';
import type { Entry, OwnQuirk } from '../../../rules/quirks';
import { REFUSED, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { bfileParts } from '../../../sources/oracle/read-value';
import { CUT_ASSUMED, ORACLE, REFUSAL } from '../evidence';
import { INTERVALS, MOMENTS } from './times';
import { retarget } from './types';

const PADDED_TYPES = ['CHAR', 'NCHAR'];

const lengthOf = ({ foreign }: Context): number => foreign?.size ?? 0;

/** As much of the text's end as the column holds, padded where Oracle pads it. */
function fitted(text: string, { foreign }: Context): string {
  return text
    .slice(-(foreign?.size ?? 2))
    .padEnd(PADDED_TYPES.includes(foreign?.name ?? '') ? (foreign?.size ?? 0) : 0);
}

const emptyIsNull = rule({
  id: 'procopy.oracle-empty-string',
  title: 'An empty string is NULL',
  verdict: 'reshaped',
  reach: 'edge',
  prominent: true,
  message: 'Oracle stores an empty string as NULL, so NULL arrives and never an empty string.',
  witness: { text: null, typed: '' },
  when: (value) => value === '',
  becomes: null,
  fix: { text: 'Have the application treat NULL and the empty string alike in Postgres, where they differ.' },
  evidence: ORACLE,
});

/** The value is NULL by the time it is read, so only the typed text shows it. */
const EMPTY_STRING: Step = {
  ...emptyIsNull,
  run: (value, trace) => emptyIsNull.run(trace.reading.typed === '' ? '' : value, trace),
};

const ONLY_IN_PRO = 'The type exists only in Postgres Pro.';

const OVER_1_GB: OwnQuirk = {
  ...REFUSAL,
  id: 'oracle-large-lob',
  title: 'Values over 1 GB are refused',
  message: 'A Postgres text or bytea ends at 1 GB, so a longer value cannot be written.',
  values: { ...whenLongerThan(2 ** 30, 'a value of more than 1 GB'), predicate: undefined },
};

const endsInSpace = (value: string): boolean => value.endsWith(' ');
const missing = (value: string, context: Context): number => lengthOf(context) - [...value].length;

const PADDING: readonly Entry[] = [
  {
    foreign: PADDED_TYPES,
    into: /^(?!char)/,
    id: 'oracle-padding-counts',
    title: 'Padding counts in comparisons',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: 'The padding arrives as part of the text, so the value no longer equals its unpadded spelling.',
    values: (context) => ({ witness: fitted('a', context), when: endsInSpace }),
    fix: retarget('char(n)'),
  },
  { foreign: PADDED_TYPES, quirks: [], last: true },
  {
    into: /^char/,
    id: 'oracle-trailing-spaces',
    title: 'Trailing spaces merge with the padding',
    message: 'In a char(n), a value’s own trailing spaces cannot be told from the padding.',
    values: { witness: 'a ', when: endsInSpace },
    fix: retarget('varchar(n)'),
  },
  {
    into: /^char/,
    id: 'oracle-padded',
    title: 'Values are padded',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: (context) => `Postgres pads the value with spaces to ${lengthOf(context)} characters.`,
    values: (context) => ({ witness: 'a', when: (value) => missing(value, context) > 0 }),
    becomes: (value, context) => value + ' '.repeat(missing(value, context)),
    fix: retarget('varchar(n)'),
  },
];

const STRINGS: readonly Entry[] = [
  { step: EMPTY_STRING },
  {
    into: /^bool$/,
    id: 'oracle-text-to-bool',
    title: 'The spellings of true are not documented',
    message: 'Its docs allow text into a bool, and do not say which spellings are true and false.',
    values: (context) => ({ witness: fitted('Y', context) }),
    becomes: UNKNOWN,
    fix: retarget('text'),
    last: true,
  },
  {
    id: 'oracle-nul',
    title: 'NUL characters are refused',
    message: 'Postgres refuses text that has a NUL character, which Oracle allows.',
    values: (context) => ({ witness: fitted('a\0', context), when: (value) => value.includes('\0') }),
    becomes: REFUSED,
    fix: { text: 'Remove them with REPLACE(column, CHR(0)) in the query that procopy reads.' },
    unconfirmed: 'Its docs do not say whether procopy removes the character first.',
  },
  { ...OVER_1_GB, foreign: ['LONG'], fix: { text: 'Make the column a CLOB in Oracle first.' } },
  { ...OVER_1_GB, foreign: ['CLOB', 'NCLOB'], into: /^text$/, fix: retarget('dbms_lob.clob', ONLY_IN_PRO) },
  { if: (context) => lengthOf(context) > 1, quirks: PADDING },
];

const KEEP_DOUBLE = retarget('double precision');
const narrowed = (value: string): string => shortestFloat(Number(value), 32);

function isOutOfRange(number: number, target: string): boolean {
  if (target === 'real') return Number.isFinite(number) && !Number.isFinite(Math.fround(number));
  const end = 2 ** (target.startsWith('small') ? 15 : target.startsWith('big') ? 63 : 31);
  return !(Math.trunc(number) >= -end && number < end);
}

const DOUBLES: readonly Entry[] = [
  { into: /^double/, quirks: [], last: true },
  { into: /^numeric$/, print: (value) => (isSpecial(value) ? value : plainDigits(value)), last: true },
  {
    hazard: 'null-value',
    into: /serial$/,
    id: 'oracle-null-into-serial',
    title: 'A serial refuses NULL',
    message: 'A serial column is NOT NULL, so a row with NULL there is refused.',
    becomes: REFUSED,
    fix: KEEP_DOUBLE,
  },
  {
    ...REFUSAL,
    id: 'oracle-double-range',
    title: 'The target is too narrow',
    message: 'A number outside the range of {column} cannot be written.',
    values: ({ column }) => ({ witness: '1e+300', when: (value) => isOutOfRange(Number(value), column) }),
    fix: KEEP_DOUBLE,
  },
  {
    into: /^real$/,
    id: 'oracle-double-to-real',
    title: 'A real keeps about 7 digits',
    reach: 'ordinary',
    message: 'The number is rounded to 32 bits, which keep about 7 significant digits.',
    values: { witness: '1234567.891', when: (value) => !isSpecial(value) && !sameNumber(value, narrowed(value)) },
    becomes: narrowed,
    fix: KEEP_DOUBLE,
    last: true,
  },
  {
    id: 'oracle-double-to-integer',
    title: 'The fraction is lost',
    reach: 'ordinary',
    message: 'An integer column keeps no fraction.',
    values: { witness: '0.5', when: (value) => !Number.isInteger(Number(value)) },
    fix: KEEP_DOUBLE,
    unconfirmed: CUT_ASSUMED,
  },
  { print: (value) => String(BigInt(Math.trunc(Number(value)))) },
];

/** The catalogue's tests and SQL are for Postgres's values, so Oracle's have quirks of their own. */
export const QUIRKS: readonly Entry[] = [
  { kinds: 'string', quirks: STRINGS },
  { kinds: 'float64', quirks: DOUBLES },
  { kinds: 'time.Time', quirks: MOMENTS },
  { kinds: 'model.Interval', quirks: INTERVALS },
  { ...OVER_1_GB, foreign: ['LONG RAW', 'BLOB'], into: /^bytea$/, fix: retarget('dbms_lob.blob', ONLY_IN_PRO) },
  {
    kinds: 'model.BFile',
    id: 'oracle-bfile',
    title: 'Only the file’s name is copied',
    verdict: 'reshaped',
    message: 'The directory’s alias and the file’s name arrive, and the file itself does not.',
    values: { witness: "BFILENAME('DOCS', 'report.pdf')" },
    becomes(value) {
      const [alias, filename] = bfileParts(value) ?? [];
      return JSON.stringify({ alias, filename });
    },
    fix: { text: 'Copy the files yourself, and register a directory with the same alias in the destination.' },
    unconfirmed: 'The value is shown as the documented Go structure; how a bfile prints is not in its docs.',
  },
];
