import { plainValue } from '../../model/plain';
import { fromUnscaled, integerDigits, sameNumber } from '../../model/text/decimal';
import { shortestFloat } from '../../model/text/float';
import type { PgType } from '../../model/types';
import type { Cause } from '../../rules/cause';
import { sampleOf } from '../../sources/postgres/samples';
import type { Side } from './conflict-sides';
import { PAGE } from './evidence';

/** Shaped as an answer's finding. */
export interface ConflictFinding extends Cause {
  readonly example?: {
    readonly before: string;
    /** Without a value where the outcome is not known. */
    readonly after: { readonly value?: string };
  };
}

export const NARROW_FLOAT = 'rivery.conflict-narrow-float';
export const NARROW_DECIMAL = 'rivery.conflict-narrow-decimal';

const SHARED = {
  reach: 'ordinary',
  evidence: PAGE,
  fix: { text: 'Add a new column of the new type instead of changing this one, or reload the table afterwards.' },
} as const;

const LARGEST: ReadonlyMap<string, string> = new Map([
  ['SMALLINT', '32767'],
  ['INTEGER', '2147483647'],
  ['BIGINT', '9223372036854775807'],
]);

function sizeOf(model: PgType): { precision?: number; scale?: number } {
  return model.kind === 'base' ? model : {};
}

/** The values of a number type that a float is most likely to change. */
function hardValues({ name, model }: Side): string[] {
  if (name === 'INTEGER') return ['16777217'];
  if (name === 'BIGINT') return ['9007199254740993'];
  if (name === 'DOUBLE PRECISION') return ['1e300'];
  if (name !== 'DECIMAL') return [];
  const { precision, scale = 0 } = sizeOf(model);
  if (precision === undefined || (precision - scale >= 17 && scale >= 2)) return ['12345678901234567.89'];
  const top = 10n ** BigInt(Math.min(precision, 20));
  return Array.from({ length: Math.min(Number(top) - 1, 100) }, (_, step) =>
    fromUnscaled(top - BigInt(step + 1), scale),
  );
}

/** A REAL may be given 8 bytes, so its loss is certain only where those lose digits too. */
function floatLoss(winner: Side, loser: Side): ConflictFinding | undefined {
  const bits = winner.name === 'REAL' ? 32 : 64;
  const stored = (value: string, width: 32 | 64): string =>
    shortestFloat(width === 32 ? Math.fround(Number(value)) : Number(value), width);
  const lostIn = (width: 32 | 64): string | undefined =>
    hardValues(loser).find((value) => !sameNumber(value, stored(value, width)));
  const certain = lostIn(64);
  const before = certain ?? lostIn(bits);
  if (before === undefined) return undefined;
  const value = stored(before, bits);
  return {
    ...SHARED,
    id: certain ? 'rivery.conflict-float' : NARROW_FLOAT,
    title: certain ? 'A float drops digits' : 'A 4-byte REAL is too narrow',
    verdict: 'lossy',
    message:
      bits === 32
        ? `A 4-byte REAL keeps about 7 digits and ends near 3.4e38, so it cannot hold every ${loser.name}.`
        : `${winner.name} keeps about 15 digits at most, so it cannot hold every ${loser.name}.`,
    example: { before, after: value === 'Infinity' ? {} : { value } },
    unconfirmed: certain ? undefined : 'Its docs give no widths, and BigQuery and Snowflake have only 8-byte floats.',
  };
}

function decimalOverflow(winner: Side, loser: Side): ConflictFinding | undefined {
  const before = LARGEST.get(loser.name);
  const { precision, scale = 0 } = sizeOf(winner.model);
  if (!before || (precision !== undefined && scale >= 0 && precision - scale >= integerDigits(before)))
    return undefined;
  return {
    ...SHARED,
    id: NARROW_DECIMAL,
    title: 'The DECIMAL may be too narrow',
    verdict: 'unknown',
    reach: precision === undefined ? 'edge' : 'ordinary',
    message: `Unless Rivery widens it, ${precision === undefined ? 'a narrow one such as DECIMAL(5,2)' : `DECIMAL(${precision},${scale})`} cannot hold every ${loser.name}.`,
    example: { before, after: {} },
    unconfirmed: 'Its docs give no widths; a NUMERIC in BigQuery holds any BIGINT.',
  };
}

function reshaped(id: string, title: string, message: string, before: string, value?: string): ConflictFinding {
  return {
    ...SHARED,
    id: `rivery.conflict-${id}`,
    title,
    verdict: 'reshaped',
    message,
    example: { before, after: value === undefined ? {} : { value } },
    unconfirmed: 'Its docs do not say how values are converted.',
  };
}

const LATE_DATE: ConflictFinding = {
  ...SHARED,
  id: 'rivery.conflict-late-date',
  title: 'Very late dates do not fit',
  verdict: 'unknown',
  reach: 'edge',
  message: 'A Postgres date can lie past the last timestamp, in the year 294276; in BigQuery the two ranges match.',
  example: { before: '300000-01-01', after: {} },
};

/** What the loser's values suffer in a column of the winner's type. */
export function harmOf(winner: Side, loser: Side): ConflictFinding[] {
  const sample = plainValue(loser.model, sampleOf(loser.model));
  if (winner.name === 'VARCHAR') {
    return [
      reshaped(
        'text',
        'Values become text',
        `${loser.name} values become text, and compare and sort as text.`,
        sample,
        sample,
      ),
    ];
  }
  if (winner.name === 'OBJECT') {
    return [
      reshaped('object', 'Values become objects', `${loser.name} values are kept in a column for documents.`, sample),
    ];
  }
  if (loser.name === 'BOOLEAN')
    return [reshaped('boolean', 'Booleans become numbers', 'true and false become 1 and 0.', 'true', '1')];
  if (loser.name === 'DATE') {
    return [
      reshaped(
        'midnight',
        'Dates become midnights',
        'A date becomes the midnight that starts it.',
        sample,
        `${sample}T00:00:00`,
      ),
      LATE_DATE,
    ];
  }
  const found =
    winner.name === 'DECIMAL'
      ? decimalOverflow(winner, loser)
      : LARGEST.has(winner.name)
        ? undefined
        : floatLoss(winner, loser);
  return found ? [found] : [];
}
