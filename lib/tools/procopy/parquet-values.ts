import { textColumn } from '../../destinations/columns/text';
import { KEEP_DATES_IN_RANGE } from '../../destinations/columns/times';
import { encodeDecimal, encodeInterval, INTERVAL_FIELD_END, parquet } from '../../destinations/parquet';
import { clockMicros, epochMicros, parseInterval, parseMoment, secondDigits } from '../../model/text/datetime';
import type { BaseType } from '../../model/types';
import type { Fix } from '../../rules/cause';
import {
  WHEN_24_00,
  WHEN_INFINITE,
  WHEN_SPECIAL,
  whenAfter,
  whenBefore,
  whenTooFine,
  whenTooLarge,
} from '../../rules/conditions';
import { type Condition, chain, REFUSED, rule, type Step, UNKNOWN } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import { CUT_ASSUMED, PAGE, REFUSAL_INFERRED } from './evidence';

export const DECIMAL = { precision: 38, scale: 9 } as const;

const AS_TEXT: Fix = { text: 'Cast the column to text in the query that procopy reads.' };

/** A change of form that every value undergoes, and that a reader of the annotation undoes. */
function encoded(type: BaseType, id: string, title: string, message: string, becomes: (value: string) => string): Step {
  return rule({
    id: `procopy.${id}`,
    title,
    verdict: 'reshaped',
    reach: 'ordinary',
    message,
    witness: sampleOf(type),
    becomes,
    fix: { text: 'Check on a small file that your reader shows it decoded, and decode it in a view if not.' },
    evidence: PAGE,
  });
}

/** Unusual values of which the page says nothing. */
function leftOpen(condition: Condition, id: string, title: string, message: string, fix = KEEP_DATES_IN_RANGE): Step {
  const cause = { id: `procopy.${id}`, title, message, fix, evidence: PAGE };
  return rule({ ...condition, ...cause, verdict: 'unknown', reach: 'edge', becomes: UNKNOWN });
}

const INFINITE = leftOpen(
  WHEN_INFINITE,
  'infinity',
  'Infinity is not documented',
  'The page does not say what is written for infinity.',
);

export function decimalStep(type: BaseType): Step {
  const tooLarge = whenTooLarge(type, DECIMAL);
  const tooFine = whenTooFine(type, DECIMAL.scale);
  const refused = { verdict: 'fails', becomes: REFUSED, evidence: PAGE, unconfirmed: REFUSAL_INFERRED } as const;
  return chain(
    rule({
      ...WHEN_SPECIAL,
      ...refused,
      id: 'procopy.decimal-nan',
      title: 'NaN has no DECIMAL form',
      reach: 'edge',
      message: 'DECIMAL(38,9) has no NaN or infinity, so the value cannot be written.',
      fix: { text: 'Replace such values with NULL in the source.' },
    }),
    tooLarge &&
      rule({
        ...tooLarge,
        ...refused,
        id: 'procopy.decimal-overflow',
        title: 'Large numbers do not fit',
        message: 'DECIMAL(38,9) has 29 digits before the point, so a longer number cannot be written.',
        fix: AS_TEXT,
      }),
    tooFine &&
      rule({
        ...tooFine,
        id: 'procopy.decimal-fraction',
        title: 'Only 9 decimal places are kept',
        verdict: 'lossy',
        message: 'Every numeric is written as DECIMAL(38,9), so digits past the ninth decimal place do not arrive.',
        fix: AS_TEXT,
        evidence: PAGE,
        unconfirmed: CUT_ASSUMED,
      }),
    encoded(
      type,
      'decimal-bytes',
      'Stored as DECIMAL(38,9)',
      'It arrives as 16 bytes that hold the number times 10^9, whatever its declared precision and scale.',
      (value) => encodeDecimal(value, DECIMAL.scale),
    ),
  );
}

export function moneyStep(): Step {
  const shared = { verdict: 'reshaped', reach: 'ordinary', evidence: PAGE } as const;
  return chain(
    rule({
      ...shared,
      id: 'procopy.money-text',
      title: 'Money loses its currency sign',
      message: 'The amount arrives as a string without its currency sign.',
      witness: '$1.25',
      becomes: (value) => value.replace('$', ''),
      fix: { text: 'Cast the column to numeric in the query that procopy reads, and record the currency elsewhere.' },
    }),
    rule({
      ...shared,
      id: 'procopy.money-spelling',
      title: 'The spelling of amounts is not documented',
      message: 'A negative amount, or one of a thousand or more, is shown here in plain digits.',
      witness: '$1,234.50',
      when: (value) => /[-,]/.test(value),
      predicate: (column) => `(${column}::numeric < 0 OR ${column}::numeric >= 1000)`,
      becomes: (value) => value.replaceAll(',', ''),
      fix: { text: 'Remove any thousands separators before you parse it.' },
      unconfirmed: 'The page does not show how a minus sign or a thousands separator is written.',
    }),
  );
}

function pastYear9999(type: BaseType): Step {
  const message = 'The page does not say what is written for a year past 9999.';
  return leftOpen(whenAfter(type, 9999), 'year-past-9999', 'Years past 9999 are not documented', message);
}

export function dateStep(type: BaseType): Step {
  return chain(
    INFINITE,
    rule({
      ...whenBefore(type, 1, '0044-03-15 BC'),
      id: 'procopy.bc-date',
      title: 'BC dates are not supported',
      verdict: 'fails',
      reach: 'edge',
      message: 'procopy does not support a BC date in Parquet.',
      becomes: REFUSED,
      fix: AS_TEXT,
      evidence: PAGE,
    }),
    pastYear9999(type),
    textColumn(parquet, type),
  );
}

export function timestampStep(type: BaseType): Step {
  const reading = type.name === 'timestamptz' ? 'the instant' : 'the clock reading, taken as UTC';
  return chain(
    INFINITE,
    leftOpen(
      whenBefore(type, 1, '0044-03-15 BC'),
      'bc-timestamp',
      'BC timestamps are not documented',
      'The page rules out BC dates, and does not say whether that includes timestamps.',
    ),
    pastYear9999(type),
    encoded(
      type,
      'microseconds',
      'Stored as a count of microseconds',
      `It arrives as the microseconds from 1970-01-01 to ${reading}.`,
      (value) => String(epochMicros(parseMoment(value))),
    ),
  );
}

export function timeStep(type: BaseType): Step {
  return chain(
    leftOpen(
      WHEN_24_00,
      'time-24',
      '24:00:00 is not documented',
      'The page does not say what is written for 24:00:00.',
      {
        text: 'Store 23:59:59.999999 or 00:00:00 in its place.',
      },
    ),
    encoded(
      type,
      'microseconds',
      'Stored as a count of microseconds',
      'It arrives as the microseconds since midnight.',
      (value) => String(clockMicros(value)),
    ),
  );
}

export function intervalStep(type: BaseType): Step {
  const sample = sampleOf(type);
  const clock = (column: string): string => `${column} - date_trunc('day', ${column})`;
  const negative: Condition = {
    witness: '-1 years',
    when: (value) => value.includes('-'),
    predicate: (column) =>
      `(${['year', 'month', 'day'].map((part) => `extract(${part} FROM ${column}) < 0`).join(' OR ')} OR ${clock(column)} < interval '0')`,
  };
  const long: Condition = {
    witness: '2000:00:00',
    when: (value) => parseInterval(value).micros / 1000n >= INTERVAL_FIELD_END,
    predicate: (column) => `${clock(column)} >= interval '1193:02:47.296'`,
  };
  return chain(
    INFINITE,
    leftOpen(
      negative,
      'interval-negative',
      'Negative intervals have no form',
      'The fields of a Parquet INTERVAL are unsigned, and the page does not say what is written for a negative part.',
      AS_TEXT,
    ),
    sample.includes(':') &&
      leftOpen(
        long,
        'interval-overflow',
        'Long time parts do not fit',
        'A Parquet INTERVAL holds a time part of up to 1193:02:47.295, and the page does not say what is written for more.',
        { text: 'Move whole days out of the time part with justify_hours, or cast the column to text.' },
      ),
    secondDigits(sample) > 3 &&
      rule({
        id: 'procopy.interval-milliseconds',
        title: 'Intervals keep only milliseconds',
        verdict: 'lossy',
        reach: 'ordinary',
        message: 'The time part is stored in milliseconds, so its microseconds do not arrive.',
        witness: sample,
        when: (value) => secondDigits(value) > 3,
        predicate: (column) => `extract(microseconds FROM ${column})::bigint % 1000 <> 0`,
        fix: { text: 'Declare the column interval(3) if milliseconds are enough, or else cast it to text.' },
        evidence: PAGE,
        unconfirmed: CUT_ASSUMED,
      }),
    encoded(
      type,
      'interval-bytes',
      'Stored as 12 bytes',
      'It arrives as 12 bytes of months, days and milliseconds, with no min/max statistics to skip row groups by.',
      (value) => encodeInterval(parseInterval(value)),
    ),
  );
}
