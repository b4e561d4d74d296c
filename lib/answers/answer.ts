import type { Cause, Evidence } from '../rules/cause';
import { REFUSED, type Result } from '../rules/rule';
import type { Verdict } from '../rules/verdict';
import type { Basis, Labelled, Phase, Plan } from '../tools/tool';
import { combinedLevel, type EvidenceLevel, evidenceLevel } from './evidence-level';
import type { Variant } from './plans';

export const PHASE_NAMES = { snapshot: 'Snapshot', cdc: 'CDC' } as const;

/** What arrives for a value. `value` is absent where it is refused or unknown. */
export interface Outcome {
  readonly value?: string | null;
  readonly refused?: true;
}

/** It is known what becomes of the value, if only that it is refused. */
export function isSettled({ value, refused }: Outcome): boolean {
  return value !== undefined || refused === true;
}

export interface Demonstration {
  /** As the source prints it; for a value too large to show, a description. */
  readonly before: string | null;
  /** Of a shape, which Postgres prints as hex: the same value as WKT. */
  readonly readable?: string;
  /** `before` is no value but describes one, or several rows. */
  readonly described?: true;
  /** Absent where it was not worked out. */
  readonly after?: Outcome;
}

/** A cause as plain data, which can cross to the page from a worker and be printed as JSON. */
export interface Finding extends Cause {
  readonly example?: Demonstration;
}

export interface Answer extends Outcome {
  readonly basis: Basis;
  /** Only where the first copy and later changes differ. */
  readonly phase?: Phase;
  /** The overall verdict follows this answer. */
  readonly leads: boolean;
  /** This basis says nothing of the type. */
  readonly silent?: true;
  readonly type: string | null;
  readonly asPrinted?: string;
  readonly via?: readonly Labelled[];
  readonly verdict: Verdict;
  readonly findings: readonly Finding[];
  /** The source of the claim, in one line. */
  readonly source: string;
  readonly evidence: readonly Evidence[];
  readonly evidenceLevel: EvidenceLevel;
  /** The verdict or the value rests on an unconfirmed fact: see `caveat` and each finding's own `unconfirmed`. */
  readonly unconfirmed?: true;
  readonly caveat?: string;
  readonly notes?: readonly string[];
  readonly details?: readonly Labelled[];
}

export function outcomeOf(result: Result): Outcome {
  if (typeof result !== 'symbol') return { value: result };
  return result === REFUSED ? { refused: true } : {};
}

export function findingOf(cause: Cause, example?: Demonstration): Finding {
  const { id, hazard, verdict, reach, message, general, title, prominent, evidence, unconfirmed } = cause;
  const { text, setting, override, cost } = cause.fix;
  return {
    id,
    hazard,
    verdict,
    reach,
    message,
    general,
    title,
    prominent,
    digitLimit: cause.digitLimit,
    fix: { text, setting, override, cost },
    evidence,
    unconfirmed,
    example,
  };
}

/** `counted` are the findings that the verdict rests on. */
export function answerOf(
  { basis, phase, leads, plan }: Omit<Variant, 'rules' | 'plan'> & { readonly plan: Omit<Plan, 'step'> },
  verdict: Verdict,
  findings: readonly Finding[],
  counted: readonly Finding[],
): Answer {
  const [{ label = '', url = '' } = {}] = plan.evidence;
  const unconfirmed = plan.unconfirmed !== undefined || counted.some((finding) => finding.unconfirmed);
  return {
    basis,
    phase,
    leads,
    silent: plan.silent || undefined,
    type: plan.type,
    asPrinted: plan.asPrinted,
    via: plan.via,
    verdict,
    findings,
    source: `${label} ${url}`.trim(),
    evidence: plan.evidence,
    evidenceLevel: evidenceLevel(plan.evidence),
    unconfirmed: unconfirmed || undefined,
    caveat: plan.unconfirmed,
    notes: plan.notes?.length ? plan.notes : undefined,
  };
}

/** Makes one answer of a snapshot's and CDC's where `same` holds for them. */
export function mergePhases(answers: readonly Answer[], same: (snapshot: Answer, cdc: Answer) => boolean): Answer[] {
  const snapshot = answers.find(({ phase }) => phase === 'snapshot');
  const cdc = answers.find(({ phase }) => phase === 'cdc');
  if (!snapshot || (cdc && !(snapshot.type === cdc.type && same(snapshot, cdc)))) return [...answers];
  const merged = {
    ...snapshot,
    phase: undefined,
    evidenceLevel: combinedLevel([snapshot.evidenceLevel, (cdc ?? snapshot).evidenceLevel]),
    unconfirmed: snapshot.unconfirmed ?? cdc?.unconfirmed,
    caveat: snapshot.caveat ?? cdc?.caveat,
  };
  return answers.filter((answer) => answer !== cdc).map((answer) => (answer === snapshot ? merged : answer));
}

export function sameFindings(a: Answer, b: Answer, key: (finding: Finding) => string): boolean {
  return a.findings.map(key).join('\n') === b.findings.map(key).join('\n');
}

/** Of the leading answers, the one with the worst verdict: the one to show where there is room for one. */
export function headline(answers: readonly Answer[], verdict: Verdict): Answer {
  const found = answers.find((answer) => answer.leads && answer.verdict === verdict) ?? answers[0];
  if (!found) throw new Error('Every route has an answer.');
  return found;
}
