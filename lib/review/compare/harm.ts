import type { EvidenceLevel } from '../../answers/evidence-level';
import { EVIDENCE_LEVELS } from '../../answers/evidence-level';
import type { TypeAnswer } from '../../answers/type-answer';
import { remember } from '../../remember';
import type { Verdict } from '../../rules/verdict';
import type { Review, ReviewCause } from '../model';
import type { Likelihood } from '../priorities/likelihood';

// One number for how much goes wrong on a route. It picks settings and orders routes, and is never shown.

export const KNOWLEDGE = ['measured', 'code', 'docs', 'assumed', 'unknown'] as const;
/** Columns by how we know their answer. `unknown` counts those whose verdict is unknown, whatever their evidence. */
export type Knowledge = Readonly<Record<(typeof KNOWLEDGE)[number], number>>;

const BY_LEVEL: Readonly<Record<EvidenceLevel, keyof Knowledge>> = {
  measured: 'measured',
  'partly measured': 'measured',
  'read in code': 'code',
  'from docs': 'docs',
  assumed: 'assumed',
};

const weakestEvidence = remember(({ verdict, answers }: TypeAnswer): keyof Knowledge => {
  if (verdict === 'unknown') return 'unknown';
  const leading = answers.filter(({ leads }) => leads);
  const level = EVIDENCE_LEVELS.findLast((own) => leading.some(({ evidenceLevel }) => evidenceLevel === own));
  return BY_LEVEL[level ?? 'assumed'];
});

export function knowledgeOf({ tables }: Review): Knowledge {
  const knowledge = { measured: 0, code: 0, docs: 0, assumed: 0, unknown: 0 };
  for (const { columns } of tables) for (const { answer } of columns) knowledge[weakestEvidence(answer)]++;
  return knowledge;
}

/** An unknown may hide a loss or a failure, so it weighs more than a known loss. */
const BY_VERDICT: Readonly<Record<Verdict, number>> = { exact: 0, reshaped: 0.01, lossy: 1, unknown: 1.5, fails: 3 };
const BY_LIKELIHOOD: Readonly<Record<Likelihood, number>> = { certain: 1, likely: 1, possible: 0.1, rare: 0.001 };
/** Numbers as text lose nothing, but every query that uses them must change. */
const PROMINENT_RESHAPE = 0.5;
const COLUMNS_IN_A_TABLE = 3;
/** Docs mention fewer faults than code shows, so a tool must not gain from being known less well. */
const UNCHECKED = { docs: 0.25, assumed: 1 };

function harmOfCause({ verdict, prominent, groups, onColumns, audit, likelihood }: ReviewCause): number {
  const weight = verdict === 'reshaped' && prominent ? PROMINENT_RESHAPE : BY_VERDICT[verdict];
  const places = groups.reduce(
    (sum, group) => sum + group.places.length * BY_LIKELIHOOD[audit ? likelihood : group.likelihood],
    0,
  );
  return weight * places * (onColumns ? 1 : COLUMNS_IN_A_TABLE);
}

/** Accepted findings count too, since an acceptance on one route says nothing of another. */
export function harmOf(review: Review): number {
  const { docs, assumed } = knowledgeOf(review);
  const ofRows = review.effects.filter(({ findings }) => !findings.length);
  return [
    ...review.causes.map(harmOfCause),
    ...ofRows.map(({ verdict, tables }) => BY_VERDICT[verdict] * tables * COLUMNS_IN_A_TABLE),
    docs * UNCHECKED.docs + assumed * UNCHECKED.assumed,
  ].reduce((sum, harm) => sum + harm);
}
