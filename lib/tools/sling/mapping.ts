import { KEPT_BEFORE_1900 } from '../../destinations/clickhouse-loading';
import { whenTextIs } from '../../destinations/columns/holding';
import { DRIVER_WRAPS_DATES } from '../../encodings/clickhouse-go';
import { parseBytea, showBytea, toHex } from '../../model/text/bytes';
import { isInfinite } from '../../model/text/datetime';
import type { Context } from '../../rules/context';
import { type Entry, PLAIN, type Quirk } from '../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { DATES, matchesType } from '../../rules/type-pattern';
import { planFrom } from '../mapping';
import type { Plan } from '../tool';
import { DESTINATIONS } from './about';
import { isRefusedSize, passesThroughFloat, stored, throughFloat, WIDEN } from './decimals';
import { FILES } from './evidence';
import { MISREAD, stringColumnAt, TYPES } from './types';

/** Sling writes Parquet with DuckDB too, and sends the rows to both as CSV. */
const BY_DUCKDB = ['duckdb', 'parquet'];
const BY_CSV = [...BY_DUCKDB, 'snowflake', 'bigquery'];

const SELECT_AS_TEXT = { text: 'Select the column as text in the stream’s SQL.' };

/** The driver reads a time as a moment in the year 0, and Sling prints that as a JSON string. */
function asMoment(time: string): string {
  const [, clock = '', hours = '+00', minutes = ':00'] = /^([^+-]+)(?:([+-]\d\d)(:\d\d)?)?/.exec(time) ?? [];
  const offset = `${hours}${minutes}`.replace('+00:00', 'Z');
  return `"0000-01-${clock.startsWith('24') ? '02T00:00:00' : `01T${clock}`}${offset}"`;
}

const TIMES: readonly Entry[] = [
  {
    hazard: 'infinite-date',
    id: 'infinity-makes-text',
    verbatim: true,
    title: 'One infinite date turns the whole column into text',
    message:
      'If infinity or -infinity is among the first rows, the column is created as text, and later dates arrive in quotes. In a later row it can stop the load.',
    becomes: (value) => value,
    ends: true,
  },
  {
    hazard: 'time-as-timestamp',
    id: 'timetz-emptied',
    types: 'timetz',
    to: ['parquet'],
    verdict: 'lossy',
    title: 'Times with a time zone become NULL',
    message: 'Sling has no conversion for a timetz, so each value arrives as NULL.',
    becomes: null,
    fix: SELECT_AS_TEXT,
    last: true,
  },
  {
    hazard: 'time-as-timestamp',
    id: 'time-stops',
    types: 'time',
    to: BY_DUCKDB,
    title: 'Times stop the load',
    message: 'Sling sends a time as a quoted timestamp in the year 0, which DuckDB refuses as a TIME.',
    becomes: REFUSED,
    fix: SELECT_AS_TEXT,
  },
  {
    hazard: 'time-as-timestamp',
    id: 'timetz-first-rows',
    types: 'timetz',
    verdict: 'lossy',
    title: 'The first row’s time is lost',
    message:
      'The value of the table’s first row arrives as NULL. The others arrive as text in quotes, as a timestamp in the year 0.',
    becomes: asMoment,
    fix: SELECT_AS_TEXT,
  },
  {
    hazard: 'time-as-timestamp',
    message: 'A time arrives as text in quotes, as a timestamp in the year 0.',
    becomes: asMoment,
    fix: SELECT_AS_TEXT,
  },
  {
    to: ['clickhouse'],
    types: DATES,
    at: FILES.clickhouse,
    quirks: [DRIVER_WRAPS_DATES, KEPT_BEFORE_1900, PLAIN],
  },
];

/** The bytes as UTF-8, with one replacement character for each run of invalid bytes. */
const asText = (bytea: string): string =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(parseBytea(bytea)).replace(/\ufffd+/g, '\ufffd');

/** DuckDB reads text into a BLOB if it is ASCII and each backslash starts an escape such as `\x41`. */
const BLOB_TEXT = '^(?:5c78(?:3[0-9]|[46][1-6]){2}|(?!5c)[0-7].)*$';

const INTO_BLOB = { to: ['duckdb'], fix: SELECT_AS_TEXT, at: FILES.duckdb };

const BYTES: readonly Entry[] = [
  {
    ...INTO_BLOB,
    id: 'bytes-stop',
    title: 'Binary values stop the load',
    reach: 'ordinary',
    message: 'Sling sends the bytes as text, so DuckDB refuses a byte above 127 and most backslashes.',
    values: {
      witness: '\\x00ff',
      when: (value) => !new RegExp(BLOB_TEXT).test(value.slice(2)),
      predicate: (column) => `encode(${column}, 'hex') !~ '${BLOB_TEXT}'`,
    },
    becomes: REFUSED,
  },
  {
    ...INTO_BLOB,
    id: 'bytes-unescaped',
    title: 'Bytes that look like an escape are decoded',
    message: 'DuckDB reads four bytes such as \\x41 as the one byte that they spell.',
    values: {
      witness: '\\x5c783431',
      when: (value) => parseBytea(value).includes(0x5c),
      predicate: (column) => `position(decode('5c', 'hex') IN ${column}) > 0`,
    },
    becomes: (value) =>
      `\\x${asText(value).replace(/\\x(..)|./gs, (text, hex?: string) => hex ?? toHex(Uint8Array.of(text.charCodeAt(0))))}`,
  },
  {
    hazard: 'bytes-encoded',
    id: 'bytes-as-text',
    to: ['parquet'],
    verdict: 'lossy',
    title: 'Binary values are stored as text',
    message: 'The bytes are read as UTF-8 text, and those that are not valid become the character U+FFFD.',
    becomes: asText,
    fix: { text: "Select the column with encode(…, 'base64') in the stream’s SQL." },
    last: true,
  },
  {
    hazard: 'bytes-encoded',
    id: 'bytes-unknown',
    to: ['bigquery'],
    title: 'We don’t know what happens to binary values',
    message: 'Sling writes the bytes in hex, and BigQuery expects base64 in a CSV file, so they may arrive wrong.',
    becomes: UNKNOWN,
    at: FILES.bigquery,
  },
  { to: ['clickhouse'], print: showBytea, last: true },
];

const NULL_MARKER: Entry = {
  id: 'null-marker',
  types: 'text varchar() varchar(2..) bpchar() bpchar(2) citext name',
  to: BY_CSV,
  title: 'The text \\N becomes NULL',
  message: 'Sling’s CSV writes NULL as \\N, and does not quote text that is just those two characters.',
  values: ({ type }) => ({ ...whenTextIs(type, '\\N'), witness: '\\N' }),
  becomes: null,
  fix: { text: 'Replace that text in the stream’s SQL.' },
};

const LONG_LINES: Quirk = {
  hazard: 'over-long',
  to: BY_DUCKDB,
  limit: 2_000_000,
  becomes: REFUSED,
  also: 'That is the limit for a whole row in the CSV that Sling sends to DuckDB.',
  at: FILES.duckdb,
};

const NAN_TO_NULL: Omit<Quirk, 'hazard'> = {
  values: { witness: 'NaN', when: (value) => value === 'NaN', predicate: (column) => `${column} = 'NaN'` },
  id: 'nan',
  title: 'NaN becomes NULL',
  message: 'NaN arrives as NULL.',
  becomes: null,
};

const NUMBERS: readonly Entry[] = [
  { types: 'numeric', if: isRefusedSize, step: stored, last: true },
  { hazard: 'numeric-infinity', if: ({ to }) => to !== 'postgres', becomes: REFUSED },
  { hazard: 'float-nan', ...NAN_TO_NULL },
  { hazard: 'numeric-nan', ...NAN_TO_NULL },
  { types: 'numeric', if: passesThroughFloat, step: throughFloat, last: true },
  { types: 'numeric', to: ['clickhouse'], step: stored, last: true },
];

const stringColumn = ({ to }: Context): string => stringColumnAt(DESTINATIONS.indexOf(to));
const nullable = ({ to }: Context, column: string): string => (to === 'clickhouse' ? `Nullable(${column})` : column);

function more(context: Context): Partial<Plan> | undefined {
  const { type, column } = context;
  if (matchesType(MISREAD, type)) return { typeWith: () => nullable(context, column) };
  if (matchesType(DATES, type))
    return { typeWith: (value) => nullable(context, isInfinite(value) ? stringColumn(context) : column) };
  return matchesType('timetz', type) ? { amongOtherRows: (_, arrived) => arrived === null } : undefined;
}

export const plan = planFrom({
  tool: 'sling',
  at: FILES.types,
  kindLabel: 'Sling type',
  destinations: DESTINATIONS,
  types: TYPES,
  domains: 'base',
  otherValues: 'sent',
  sent: ({ column }) => ({ widen: WIDEN, handled: column === 'varchar(65500)' ? ['length'] : [] }),
  quirks: [
    {
      at: FILES.values,
      quirks: [
        ...NUMBERS,
        ...TIMES,
        { types: 'time timetz', last: true, quirks: [] },
        { ...LONG_LINES, kinds: 'text string json' },
        { kinds: 'decimal json', to: ['parquet'], step: stored, last: true },
        { types: 'bytea', quirks: BYTES },
        NULL_MARKER,
        {
          hazard: 'over-long',
          into: /^varchar\(65500\)$/,
          limit: 65_500,
          becomes: UNKNOWN,
          also: 'Sling creates a text column if it meets one in the first rows. In a later row it can stop the load.',
        },
        { hazard: 'bit-as-boolean', types: 'bit(1)', becomes: (value) => String(value === '1'), last: true },
        { types: 'bool', to: ['clickhouse'], print: (value) => String(value === 't') },
      ],
    },
  ],
  arrayQuirks: [LONG_LINES],
  finalColumn: (context) => nullable(context, context.column),
  remarks: [
    {
      types: MISREAD,
      note: 'Sling expects a number or a boolean here, and turns to text at the first value. If the first rows are NULL, the table may already have the wrong type, and the load then stops.',
    },
    {
      to: ['snowflake', 'bigquery'],
      unconfirmed: 'We have read how Sling loads {destination}, and have not run it there.',
    },
  ],
  more,
});
