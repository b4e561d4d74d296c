import type { Finding } from '../../answers/answer';
import type { Cause, DigitLimit } from '../../rules/cause';
import { count } from '../../text';

// How soon a finding is likely to happen. It orders a review, and never changes a verdict or hides a finding.

const LIKELIHOODS = ['certain', 'likely', 'possible', 'rare'] as const;

/**
 * `certain`: every row is refused, or an audit has found affected rows. `likely`: everyday values get there.
 * `possible`: it needs values that only some databases have. `rare`: it needs values that few have.
 */
export type Likelihood = (typeof LIKELIHOODS)[number];

export function rarity(likelihood: Likelihood): number {
  return LIKELIHOODS.indexOf(likelihood);
}

export function likeliest(items: readonly { readonly likelihood: Likelihood }[]): Likelihood {
  return LIKELIHOODS.find((level) => items.some(({ likelihood }) => likelihood === level)) ?? 'rare';
}

/** A limit of this many digits makes a finding only possible, or rare. One division gives 16 to 20 decimal places. */
const DIGITS: Readonly<Record<DigitLimit['part'], { possible: number; rare: number }>> = {
  integer: { possible: 10, rare: 18 },
  fraction: { possible: 16, rare: 30 },
};

/** `everyRow`: the finding does not depend on the values. */
export function likelihoodOf({ reach, verdict, prominent, digitLimit }: Cause, everyRow: boolean): Likelihood {
  if (reach === 'edge') return prominent ? 'possible' : 'rare';
  if (digitLimit) {
    const { possible, rare } = DIGITS[digitLimit.part];
    if (digitLimit.most >= possible) return digitLimit.most >= rare ? 'rare' : 'possible';
  }
  return everyRow && verdict === 'fails' ? 'certain' : 'likely';
}

/** An audit's count takes the place of the guess. Only a full scan of every place can show that there are no rows. */
export function countedLikelihood(
  guess: Likelihood,
  { rows, sampled }: { readonly rows: number; readonly sampled?: true },
  everyPlace: boolean,
): Likelihood {
  if (rows || guess === 'certain') return 'certain';
  return everyPlace && !sampled ? 'rare' : guess;
}

function digitsText(findings: readonly Finding[]): string | undefined {
  const limits = findings.flatMap(({ digitLimit }) => digitLimit ?? []);
  if (limits.length < findings.length) return undefined;
  const most = Math.min(...limits.map((limit) => limit.most));
  if (limits[0]?.part === 'fraction') return `more than ${count(most, 'decimal place')}`;
  return `from ${most >= 0 && most < 7 ? (10 ** most).toLocaleString('en-US') : `10^${most}`}`;
}

function lengthText(findings: readonly Finding[]): string | undefined {
  const sizes = new Set(
    findings.map(
      ({ example }) => example?.described && /\bof (more than \d[\d,]* \w+)$/.exec(example.before ?? '')?.[1],
    ),
  );
  return sizes.size === 1 ? [...sizes][0] : undefined;
}

/** "Large numbers stop the load (from 10^23)". The size is the smallest that causes it in any of these findings. */
export function titleWithSize(title: string, findings: readonly Finding[]): string {
  const size = digitsText(findings) ?? lengthText(findings);
  return size ? `${title} (${size})` : title;
}
