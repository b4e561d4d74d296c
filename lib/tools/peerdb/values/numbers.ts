import { decimalSize, widenedReal } from '../../../destinations/columns/numbers';
import { textColumn } from '../../../destinations/columns/text';
import { floatField } from '../../../destinations/elasticsearch';
import {
  cutToScale,
  isSpecial,
  largestDecimal,
  roundToScale,
  toUnscaled,
  trimZeros,
  withinScale,
} from '../../../model/text/decimal';
import { shortestFloat } from '../../../model/text/float';
import type { BaseType } from '../../../model/types';
import type { Fix } from '../../../rules/cause';
import { type DecimalSize, WHEN_SPECIAL, whenTooFine, whenTooLarge } from '../../../rules/conditions';
import { chain, print, REFUSED, rule, type Step, UNCHANGED } from '../../../rules/rule';
import { FILES } from '../evidence';
import { cleared, isText, type Leg, replaced, STOPS, UNSETTLED } from '../leg';

const NO_SPECIALS = { text: 'Store NULL in their place, or keep them in a text column too.' };

const SPECIAL_FLOAT = { ...WHEN_SPECIAL, reach: 'edge', fix: NO_SPECIALS } as const;

/** CDC stages rows as JSON, which has no NaN or infinity, so they are written as null. */
function stagedNan(leg: Leg): Step {
  const nan = {
    ...SPECIAL_FLOAT,
    id: 'peerdb.float-nan',
    title: 'A float’s NaN and infinities are lost',
    evidence: FILES.staging,
  };
  const says = (fate: string): string => `In CDC, NaN and the infinities ${fate}.`;
  if (!leg.element) return replaced(leg, null, { ...nan, says: (arrives) => says(`arrive as ${arrives}`) });
  const lost = (fate: string, becomes: string | null): Step =>
    rule({ ...nan, verdict: 'lossy', message: says(fate), becomes });
  if (leg.to === 'clickhouse') return lost('become 0', '0');
  return lost(leg.to === 'bigquery' ? 'are dropped from the array' : 'become NULL elements', null);
}

/** ClickHouse and Postgres both read JSON's `-0` as the integer 0. */
function stagedNegativeZero({ destination }: Leg): Step {
  return rule({
    id: 'peerdb.negative-zero',
    title: 'A negative zero loses its sign',
    verdict: 'reshaped',
    reach: 'edge',
    message: 'In CDC, -0 arrives as 0, which compares equal to it.',
    witness: '-0',
    when: (value) => value === '-0',
    predicate: (column) => `${column}::text = '-0'`,
    becomes: '0',
    fix: { text: 'Do not rely on the sign of a zero.' },
    evidence: destination.evidence,
    unconfirmed: `A real ${destination.name} reads JSON’s -0 so; that PeerDB’s staged row is read in that way is inferred.`,
  });
}

export function floatStep(leg: Leg, type: BaseType): Step {
  const { to, cdc } = leg;
  if (to === 'elasticsearch') {
    return chain(
      rule({
        ...SPECIAL_FLOAT,
        ...STOPS,
        id: 'peerdb.float-nan-unencodable',
        title: 'NaN stops the load',
        message: 'JSON has no NaN or infinity, so the whole batch fails.',
        evidence: FILES.elasticsearch,
      }),
      floatField(type),
      print((value) => shortestFloat(Number(value), 64)),
    );
  }
  if (cdc) return chain(stagedNan(leg), (to === 'clickhouse' || to === 'postgres') && stagedNegativeZero(leg));
  return to === 'bigquery' && type.name === 'float4' ? widenedReal(FILES.avro) : UNCHANGED;
}

/** Only on the way to ClickHouse does PeerDB warn of a number that it changes. */
const warned = ({ to }: Leg): string => (to === 'clickhouse' ? ', with a warning in the log' : '');

function keepDigits({ to, element }: Leg, { precision }: BaseType): Fix {
  if (to === 'clickhouse' && precision === undefined) {
    const name = 'PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING';
    return {
      text: `Set ${name}=true, which keeps every digit as text.`,
      setting: { name, value: 'true' },
      cost: 'The column is a String, to be cast in queries.',
    };
  }
  if (to === 'clickhouse' && !element) {
    return {
      text: 'Set the column’s destination_type to String.',
      override: { name: 'destination_type', value: 'String' },
    };
  }
  return {
    text: 'Declare a precision of at most 38 and a scale of at most 20 that fit the data, or replicate a text copy of the column.',
    cost: 'Changing a column’s type rewrites the table under an exclusive lock.',
  };
}

function overflow(leg: Leg, type: BaseType, size: DecimalSize): Step | undefined {
  const { to, cdc, element } = leg;
  const tooLarge = whenTooLarge(type, size, cdc && to !== 'clickhouse');
  if (!tooLarge) return undefined;
  const beyond = `A number beyond ±${largestDecimal(size.precision, size.scale)}`;
  const fix = keepDigits(leg, type);
  if (cdc && to === 'bigquery') {
    return rule({
      ...tooLarge,
      id: 'peerdb.numeric-overflow-merge',
      title: 'Large numbers stop the merge',
      verdict: 'fails',
      message: `${beyond} is sent whole in CDC, and the merge fails on it.`,
      becomes: REFUSED,
      fix,
      evidence: FILES.bigqueryMerge,
      unconfirmed: 'The failure is inferred from the range that BigQuery documents.',
    });
  }
  const spec = {
    ...tooLarge,
    id: 'peerdb.numeric-overflow',
    title: 'Large numbers become 0 or NULL',
    says: (arrives: string) => `${beyond} arrives as ${arrives}${warned(leg)}.`,
    fix,
    evidence: cdc && to === 'snowflake' ? FILES.snowflakeMerge : FILES.avro,
  };
  if (element || (cdc && to === 'clickhouse')) return replaced(leg, '0', spec);
  return to === 'bigquery' ? replaced(leg, leg.required ? '0' : null, spec) : cleared(leg, '0', spec);
}

function excess(leg: Leg, type: BaseType, scale: number): Step | undefined {
  const tooFine = whenTooFine(type, scale);
  if (!tooFine) return undefined;
  const shared = {
    ...tooFine,
    id: 'peerdb.numeric-fraction',
    title: 'Long fractions lose digits',
    verdict: 'lossy',
    fix: keepDigits(leg, type),
  } as const;
  const shortened =
    leg.cdc && leg.to !== 'clickhouse'
      ? rule({
          ...shared,
          message: `The fraction is rounded to ${scale} digits.`,
          becomes: (value) => roundToScale(value, scale),
          evidence: leg.to === 'bigquery' ? FILES.bigqueryMerge : FILES.snowflakeMerge,
          unconfirmed: `PeerDB sends every digit; the rounding is as ${leg.destination.name} documents it.`,
        })
      : rule({
          ...shared,
          message: `The fraction is cut to ${scale} digits${warned(leg)}.`,
          becomes: (value) => cutToScale(value, scale),
          evidence: FILES.avro,
        });
  return chain(
    shortened,
    print((value) => withinScale(value, scale)),
  );
}

/** A numeric column overridden to Int256 or UInt256. */
function wideInteger(leg: Leg, type: BaseType): Step {
  const [min, max] = leg.column === 'Int256' ? [-(2n ** 255n), 2n ** 255n - 1n] : [0n, 2n ** 256n - 1n];
  const own = (whole: string): string => (type.scale && type.scale > 0 ? `${whole}.${'0'.repeat(type.scale)}` : whole);
  const room = (type.precision ?? Infinity) - (type.scale ?? 0);
  const outside = {
    id: 'peerdb.int256-range',
    title: 'Numbers outside a 256-bit integer',
    reach: 'edge',
    witness: [
      ...(room > 78 ? [own(`1${'0'.repeat(78)}`)] : []),
      ...(room > 0 ? [own(`-1${'0'.repeat(Math.max(0, -(type.scale ?? 0)))}`)] : []),
      ...(room >= 77 ? [own('9'.repeat(Math.min(room, 78)))] : []),
    ],
    when: (value: string) => !isSpecial(value) && (toUnscaled(value, 0) < min || toUnscaled(value, 0) > max),
    predicate: (column: string) => `trunc(${column}) NOT BETWEEN ${min} AND ${max}`,
    fix: { text: 'Override the column to String instead.', override: { name: 'destination_type', value: 'String' } },
    evidence: FILES.clickhouseOverride,
  } as const;
  const fraction = whenTooFine(type, 0);
  return chain(
    leg.cdc
      ? rule({
          ...outside,
          ...UNSETTLED,
          id: 'peerdb.int256-range-cdc',
          message: `It is not known what CDC makes of a number outside ${leg.column}.`,
        })
      : cleared(leg, '0', { ...outside, says: (arrives) => `A number outside ${leg.column} arrives as ${arrives}.` }),
    fraction &&
      rule({
        ...fraction,
        id: 'peerdb.int256-fraction',
        title: 'The fraction is dropped',
        verdict: 'lossy',
        message: `${leg.column} holds whole numbers, so the fraction is dropped.`,
        fix: outside.fix,
        evidence: outside.evidence,
        unconfirmed: leg.cdc
          ? 'A real ClickHouse reads JSON so; that CDC leaves the step to it is inferred.'
          : undefined,
      }),
    print((value) => cutToScale(value, 0)),
  );
}

function digits(leg: Leg, type: BaseType): Step {
  const { to, cdc, element } = leg;
  if (isText(leg)) return chain(textColumn(leg.destination, type), print(trimZeros));
  if (/^U?Int256$/.test(leg.column)) return wideInteger(leg, type);
  const size = decimalSize(leg.column);
  // Where no scale is declared, what is staged as text keeps that spelling.
  if (!size || (to === 'snowflake' && element && cdc)) return chain(cdc && print(trimZeros));
  return to === 'postgres' ? UNCHANGED : chain(overflow(leg, type, size), excess(leg, type, size.scale));
}

export function numericStep(leg: Leg, type: BaseType): Step {
  return chain(
    cleared(leg, '0', {
      ...WHEN_SPECIAL,
      id: 'peerdb.numeric-nan',
      title: 'A numeric’s NaN and infinities are lost',
      reach: 'edge',
      says: (arrives) => `NaN and the infinities arrive as ${arrives}.`,
      fix: NO_SPECIALS,
      evidence: FILES.parse,
    }),
    digits(leg, type),
  );
}
