import type { Evidence } from '../rules/cause';

/** From the strongest to the weakest. */
export const EVIDENCE_LEVELS = ['measured', 'partly measured', 'read in code', 'from docs', 'assumed'] as const;
export type EvidenceLevel = (typeof EVIDENCE_LEVELS)[number];

const LEVELS: Readonly<Record<Evidence['kind'], EvidenceLevel>> = {
  recorded: 'measured',
  source: 'read in code',
  page: 'from docs',
  docs: 'from docs',
  // A real engine shows what the destination does with a value, but not what the tool sends it.
  engine: 'assumed',
  assumption: 'assumed',
};

/**
 * How we know an answer, from its list of evidence. The first entry is what the answer rests on. Short of a
 * measurement, an answer with an assumption among its steps is no stronger than that assumption.
 */
export function evidenceLevel(evidence: readonly Evidence[]): EvidenceLevel {
  const [first] = evidence;
  if (first?.kind === 'recorded') return first.partly ? 'partly measured' : 'measured';
  return !first || evidence.some(({ kind }) => kind === 'assumption') ? 'assumed' : LEVELS[first.kind];
}

/** How well a claim about both the first copy and later changes is known, given the level of each. */
export function combinedLevel(levels: readonly EvidenceLevel[]): EvidenceLevel {
  const weakest = EVIDENCE_LEVELS.findLast((level) => levels.includes(level)) ?? 'assumed';
  const isPartlyMeasured = weakest !== 'measured' && levels.some((level) => level.endsWith('measured'));
  return isPartlyMeasured ? 'partly measured' : weakest;
}
