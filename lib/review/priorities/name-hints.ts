import type { ReviewCause } from '../model';

// A column's name suggests which values it holds. That orders the columns of a finding, and does nothing else.

/** `validUntil` and `VALID_UNTIL` as `valid_until`. */
export function snakeCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_');
}

/** Finds one of these alternatives as whole words of a name in snake case. */
export const words = (alternatives: string): RegExp => new RegExp(`(?:^|_)(?:${alternatives})(?:_|$)`);

const SET_BY_THE_CLOCK = words('created|updated|inserted|modified|last_update');

interface Hint {
  readonly applies: (cause: ReviewCause) => boolean;
  /** The likeliest first. */
  readonly likely: readonly RegExp[];
  readonly unlikely?: RegExp;
}

const about =
  (...hazards: string[]) =>
  ({ hazard = '' }: ReviewCause): boolean =>
    hazards.includes(hazard);

export const isAboutNull = ({ examples }: Pick<ReviewCause, 'examples'>): boolean => examples[0]?.before === null;

export const AMOUNTS = words('amount|total|subtotal|balance|revenue|price|cost|fee|cents|quantity|qty');

const HINTS: readonly Hint[] = [
  {
    applies: isAboutNull,
    likely: [
      words('deleted|discarded|removed'),
      words('archived|cancell?ed|voided|revoked|closed|completed|ended|ends?|paid|refunded|parent'),
      /_(?:at|on|date|id)$/,
    ],
    unlikely: SET_BY_THE_CLOCK,
  },
  {
    applies: about('late-year', 'year-past-9999', 'infinite-date', 'infinite-bound'),
    likely: [words('ends?|until|thru|to|expir[a-z]*'), words('ended|due|deadline|next|renews?')],
    unlikely: SET_BY_THE_CLOCK,
  },
  {
    applies: about('early-year', 'bc-date', 'calendar-gap'),
    likely: [words('birth[a-z]*|dob|born|founded|established'), words('from|since|starts?|effective')],
    unlikely: SET_BY_THE_CLOCK,
  },
  { applies: about('numeric-fraction'), likely: [words('rate|ratio|percent[a-z]*|factor|avg|average|score|unit')] },
  {
    applies: ({ hazard = '' }) => hazard === 'over-long' || hazard.startsWith('json'),
    likely: [words('payload|body|content|raw|response|request|log|html|document')],
  },
  { applies: () => true, likely: [AMOUNTS], unlikely: words('id') },
];

/** Scores the names of a cause's columns: the higher, the likelier that the column is affected. */
export function nameHints(cause: ReviewCause): (column: string) => number {
  const { likely = [], unlikely } = HINTS.find(({ applies }) => applies(cause)) ?? {};
  const scores = new Map<string, number>();
  const scoreOf = (name: string): number => {
    if (unlikely?.test(name)) return -1;
    const at = likely.findIndex((pattern) => pattern.test(name));
    return at < 0 ? 0 : likely.length - at;
  };
  return (column) => {
    const score = scores.get(column) ?? scoreOf(snakeCase(column));
    scores.set(column, score);
    return score;
  };
}
