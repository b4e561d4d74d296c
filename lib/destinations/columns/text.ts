import { showBytea } from '../../model/text/bytes';
import { baseName, isTextual, type PgType, underlying } from '../../model/types';
import { whenTextLongerThan } from '../../rules/long-values';
import { type Condition, chain, print, REFUSED, rule, type Step, UNCHANGED } from '../../rules/rule';
import { DATES, FLOATS, INTEGERS, matchesType } from '../../rules/type-pattern';
import { sampleOf } from '../../sources/postgres/samples';
import { count, exceedsBytes } from '../../text';
import type { Destination } from '../destination';
import { type Column, type Storage, taking } from '../store';

export const STORED_AS_TEXT_ID = 'stored-as-text';
export const NUMBER_AS_TEXT_ID = 'number-or-date-as-text';

const NUMBERS_AND_DATES = `${INTEGERS} ${FLOATS} numeric money ${DATES}`;

const NUMBER_AS_TEXT = {
  id: NUMBER_AS_TEXT_ID,
  title: 'Numbers and dates are stored as text',
  prominent: true,
  message: 'It arrives as text, so it sorts and compares letter by letter, and arithmetic needs a cast.',
  general: 'They arrive as text, so they sort and compare letter by letter, and arithmetic needs a cast.',
};

function whatChanges(type: PgType): string {
  if (underlying(type).kind === 'enum')
    return 'The label arrives as text, so it sorts by its letters and not in the declared order.';
  if (baseName(type) === 'citext') return 'It arrives as plain text, so comparisons and joins become case-sensitive.';
  return 'It arrives as text, so it compares and sorts as text.';
}

/** A text column. The value is whatever text the earlier steps made; it is reshaped unless its source is text too. */
export function textColumn(destination: Destination, source: PgType): Step {
  if (isTextual(source)) return UNCHANGED;
  return rule({
    id: STORED_AS_TEXT_ID,
    title: 'Stored as text',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: whatChanges(source),
    general: 'They arrive as plain text, so they compare and sort as text.',
    witness: sampleOf(source),
    fix: { text: 'Cast or parse it where you read it, such as in a view.' },
    evidence: destination.evidence,
    ...(matchesType(NUMBERS_AND_DATES, source) && NUMBER_AS_TEXT),
  });
}

export interface Limit {
  readonly size: number;
  readonly unit: 'byte' | 'character';
}

/** The values whose text is longer than the limit. `sql` gives that text, where it is not Postgres's own. */
export function whenTooLong(
  source: PgType,
  { size, unit }: Limit,
  sql = (column: string): string => column,
): Condition {
  const type = underlying(source);
  const fits = unit === 'character' && type.kind === 'base' && (type.length ?? Infinity) <= size;
  return {
    witness: (!fits && whenTextLongerThan(source, size)?.witness) || sampleOf(source),
    when: (value) => (unit === 'byte' ? exceedsBytes(value, size) : value.length > size && [...value].length > size),
    // concat() prints as the output function does; a cast to text would trim a char(n).
    predicate: (column) => `${unit === 'byte' ? 'octet_length' : 'length'}(concat(${sql(column)})) > ${size}`,
  };
}

/** Refuses a value whose text is longer than the limit. */
export function lengthLimit({ destination, type, source, handled, sql }: Omit<Column, 'figures'>, limit: Limit): Step {
  if (handled?.includes('length')) return UNCHANGED;
  const { id, name, evidence } = destination;
  return rule({
    ...whenTooLong(source, limit, sql),
    id: `${id}.text-too-long`,
    hazard: 'over-long',
    title: 'Long text is refused',
    verdict: 'fails',
    reach: 'edge',
    prominent: limit.size < 1000,
    message: `A ${type} column in ${name} refuses more than ${count(limit.size, limit.unit)}.`,
    general: `${name} refuses a value that is longer than its column allows.`,
    becomes: REFUSED,
    fix: { text: 'Create the destination column with a longer type beforehand, or leave the column out.' },
    evidence,
  });
}

/** A text column of any length. */
export const TEXT: Storage = ({ destination, source }) => textColumn(destination, source);

/** A text column whose length is the number in its brackets, or else `usual`. */
export function limitedText(unit: Limit['unit'], usual?: number): Storage {
  return (column) => {
    const size = column.figures[0] ?? usual;
    return chain(size !== undefined && lengthLimit(column, { size, unit }), TEXT(column));
  };
}

/** A column of bytes whose length is the number in its brackets, or else `usual`. */
export function binary(usual?: number): Storage {
  return taking(/^bytea$/, ({ destination: { id, name, evidence }, type, figures: [size = usual] }) =>
    chain(
      size !== undefined &&
        rule({
          id: `${id}.binary-length`,
          hazard: 'over-long',
          title: 'Long binary values are refused',
          verdict: 'fails',
          reach: 'edge',
          message: `A ${type} column in ${name} holds ${count(size, 'byte')}, so a longer value will not load.`,
          witness: {
            describe: `a value of more than ${count(size, 'byte')}`,
            make: () => `\\x${'00'.repeat(size + 1)}`,
          },
          when: (value) => value.length > 2 + 2 * size,
          predicate: (column) => `octet_length(${column}) > ${size}`,
          becomes: REFUSED,
          fix: { text: 'Create the destination column with a greater length beforehand.' },
          evidence,
          unconfirmed: `The refusal is inferred from the length that ${name} documents.`,
        }),
      print(showBytea),
    ),
  );
}

/** Whether a column type, in any destination's spelling, holds text. */
export function isTextColumn(column: string | null): boolean {
  return /^(?:(?:Nullable|LowCardinality)\()*(?:string|(?:long)?text|n?varchar|character varying)(?:\(\w+\))?\)*$/i.test(
    column ?? '',
  );
}
