import { NUMBER_AS_TEXT_ID, STORED_AS_TEXT_ID } from '../../destinations/columns/text';
import { sqlName, sqlString } from '../../sources/postgres/quote';
import { placeName } from '../choices';
import type { CauseExample, FindingPlace, ReviewCause } from '../model';
import type { CausePlace } from '../places';
import { exampleText, valueText } from '../wording';
import { isAboutNull } from './name-hints';

// How findings show in queries. Each kind is recognized by what the rules do to a value, whatever the tool.

/** The likeliest place of an effect, with the finding that causes it there. */
export interface Lead {
  readonly cause: ReviewCause;
  readonly place: CausePlace;
  /** The place's column as SQL. */
  readonly column: string;
  readonly example?: CauseExample;
  /** How many tables have an affected column of the same name. */
  readonly namesakes: number;
}

export interface EffectKind {
  readonly id: string;
  /** Whether a finding with these examples has the effect. */
  readonly causedBy: (cause: ReviewCause, examples: readonly CauseExample[]) => boolean;
  /** In which of the finding's places; all if absent. */
  readonly in?: (site: FindingPlace) => boolean;
  /** A query, and the rest of a sentence that starts with it. */
  readonly words: (lead: Lead) => [query: string, message: string];
}

const isNumber = ({ family }: FindingPlace): boolean => family === 'decimal' || family === 'integer';
const isDate = ({ family }: FindingPlace): boolean => family === 'date';
const isColumn = ({ column }: FindingPlace): boolean => column !== undefined;

export const tableSql = ({ schema, table }: Pick<FindingPlace, 'schema' | 'table'>): string =>
  schema === 'public' || !schema ? sqlName(table) : `${sqlName(schema)}.${sqlName(table)}`;

/** "Long fractions are rounded: 0.1239 → 0.124" */
function reason({ cause: { title }, example }: Lead): string {
  return example?.after && !example.described ? `${title}: ${exampleText({ ...example, phase: undefined })}` : title;
}

function nullFilter({ column, place, example, namesakes }: Lead): [string, string] {
  const where =
    namesakes > 1 ? `${namesakes.toLocaleString('en-US')} tables` : placeName({ ...place, column: undefined });
  const rows = {
    snapshot: 'misses the rows of the first copy',
    cdc: 'misses every changed row',
    both: 'matches nothing',
  };
  const inEveryPhase = place.examples.length > 1 && place.examples.every(hidesNull);
  const phase = inEveryPhase ? 'both' : (place.examples.find(hidesNull)?.phase ?? 'both');
  const arrives = valueText((place.examples.find(hidesNull) ?? example)?.after?.value ?? '').replace(
    /T00:00:00Z?$/,
    '',
  );
  return [
    `WHERE ${column} IS NULL`,
    `${rows[phase]} in ${where}, because NULL arrives as ${arrives}.${place.family === 'other' ? '' : ' Aggregates count it as a real value.'}`,
  ];
}

const hidesNull = ({ before, after }: CauseExample): boolean => before === null && typeof after?.value === 'string';

/** The value is all there, but as a count or a text that must be decoded. Raw bytes are left to the file's reader. */
const isEncoded = ({ verdict, hazard }: ReviewCause, examples: readonly CauseExample[]): boolean =>
  verdict === 'reshaped' &&
  (hazard === 'time-as-number' ||
    examples.some(
      ({ before, after }) => /^-?[\d.]+$/.test(before ?? '') && /^(?!0x).*[^\d.eE+-]/.test(after?.value ?? ''),
    ));

const changesValues = (cause: ReviewCause, examples: readonly CauseExample[]): boolean =>
  cause.verdict === 'lossy' && !isAboutNull({ examples });

/** In the order in which they are listed where they are equally likely. A finding's place has the first that fits. */
export const EFFECT_KINDS: readonly EffectKind[] = [
  {
    id: 'missing-tables',
    causedBy: ({ groups }) => groups.every(({ likelihood }) => likelihood === 'certain'),
    words: (lead) => [`FROM ${tableSql(lead.place)}`, `finds no current data. ${lead.cause.title}.`],
  },
  { id: 'null-filters', causedBy: (_, examples) => examples.some(hidesNull), words: nullFilter },
  {
    id: 'stale-tables',
    causedBy: ({ verdict }) => verdict === 'fails',
    words: (lead) => [
      `FROM ${tableSql(lead.place)}`,
      `misses rows once ${lead.column || 'the table'} has a value that is refused. ${reason(lead)}.`,
    ],
  },
  {
    id: 'erased-values',
    causedBy: ({ verdict }) => verdict === 'lossy',
    in: ({ atRisk }) => atRisk !== undefined,
    words: ({ place, example }) => [
      `SELECT ${sqlName(place.atRisk?.[0] ?? '')} FROM ${tableSql(place)}`,
      `loses a value of over about 2 kB when another column of its row is updated: it arrives as ${example?.after?.value ?? 'something else'}.`,
    ],
  },
  {
    id: 'numbers-as-text',
    causedBy: ({ id }) => id === NUMBER_AS_TEXT_ID,
    in: isNumber,
    words: ({ column }) => [
      `ORDER BY ${column}`,
      `puts 9 after 10, and max(${column}) and sum(${column}) need a cast, because numbers are stored as text.`,
    ],
  },
  {
    id: 'encoded-numbers',
    causedBy: isEncoded,
    in: isNumber,
    words: (lead) => [`sum(${lead.column})`, `works only after decoding. ${reason(lead)}.`],
  },
  {
    id: 'wrong-sums',
    causedBy: changesValues,
    in: isNumber,
    words: (lead) => [`sum(${lead.column})`, `can differ from the source’s. ${reason(lead)}.`],
  },
  {
    id: 'dates-as-text',
    causedBy: (cause, examples) => cause.id === NUMBER_AS_TEXT_ID || isEncoded(cause, examples),
    in: isDate,
    words: ({ cause, column }) => [
      `WHERE ${column} > current_date`,
      `needs a conversion, because dates are stored as ${cause.id === NUMBER_AS_TEXT_ID ? 'text' : 'numbers'}.`,
    ],
  },
  {
    id: 'wrong-dates',
    causedBy: (cause, [example]) => !!example && !example.described && changesValues(cause, [example]),
    in: isDate,
    words: ({ column, example }) => [
      `WHERE ${column} = ${sqlString(example?.before ?? '')}`,
      `misses its rows${example?.phase ? ` from ${example.phase === 'cdc' ? 'CDC' : 'the first copy'}` : ''}, because that value ${
        example?.after?.value === undefined ? 'is lost' : `arrives as ${valueText(example.after.value)}`
      }.`,
    ],
  },
  {
    id: 'wrong-values',
    causedBy: changesValues,
    in: isColumn,
    words: (lead) => [
      `SELECT ${lead.column} FROM ${tableSql(lead.place)}`,
      `can differ from the source. ${reason(lead)}.`,
    ],
  },
  {
    id: 'case-sensitive',
    causedBy: ({ id }) => id === STORED_AS_TEXT_ID,
    in: ({ family }) => family === 'citext',
    words: ({ column }) => [
      `WHERE ${column} = 'ann'`,
      'no longer finds “Ann”, and joins miss such rows too, because a citext arrives as plain text.',
    ],
  },
  {
    id: 'enum-order',
    causedBy: ({ id }) => id === STORED_AS_TEXT_ID,
    in: ({ family }) => family === 'enum',
    words: ({ column }) => [`ORDER BY ${column}`, 'sorts by the alphabet, and not in the enum’s declared order.'],
  },
];
