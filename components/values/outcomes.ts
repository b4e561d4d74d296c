import { type Answer, type Finding, isSettled, mergePhases } from '../../lib/answers/answer';
import { sameType } from '../../lib/answers/disagreement';
import { leadingFindings, messageAcrossPhases } from '../../lib/answers/type-answer';
import type { ValueAnswer } from '../../lib/answers/value-answer';
import type { Evidence } from '../../lib/rules/cause';
import { severity, type Verdict } from '../../lib/rules/verdict';
import type { Basis, Labelled, Phase, Route } from '../../lib/tools/tool';
import { type ShownChange, showChange } from '../answers/shown';

/** One thing that can arrive. A group has several where the phases differ, or the tool's docs and code do. */
export interface Arrival extends ShownChange {
  /** Set only where both docs and code are shown. */
  readonly basis?: Basis;
  readonly phase?: Phase;
  readonly verdict: Verdict;
  readonly changed: boolean;
}

/** What is particular to one route of a group. */
export interface RouteOutcome {
  readonly route: Route;
  readonly type: string | null;
  /** The docs or code that the verdict does not follow, where they give another type. */
  readonly other?: { readonly basis: Basis; readonly type: string | null };
  readonly findings: readonly Finding[];
  readonly facts: readonly Labelled[];
  readonly notes: readonly string[];
  readonly caveat?: string;
  readonly unconfirmed: boolean;
  readonly evidence: readonly Evidence[];
}

/** Routes on which the same thing arrives. */
export interface OutcomeGroup {
  readonly verdict: Verdict;
  readonly arrivals: readonly Arrival[];
  readonly routes: RouteOutcome[];
}

const LONGEST_FACT = 400;

function distinct<T>(items: readonly T[], key: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [key(item), item])).values()];
}

/** The leading answers, then the others if they have something else arrive. */
function answersToShow(all: readonly Answer[]): Answer[] {
  const answers = mergePhases(all, (snapshot, cdc) => snapshot.value === cdc.value && snapshot.verdict === cdc.verdict);
  const leading = answers.filter(({ leads }) => leads);
  const others = answers.filter((each) => !each.leads && !each.silent && isSettled(each));
  const differs = others.some((other) =>
    leading.some((own) => own.value !== other.value || own.refused !== other.refused),
  );
  return differs ? [...leading, ...others] : leading;
}

function routeOutcome(route: Route, { answers }: ValueAnswer, verdict: Verdict): RouteOutcome {
  const leading = answers.filter(({ leads }) => leads);
  const { type } = leading.find((each) => each.verdict === verdict) ?? { type: null };
  const other = answers.find((each) => !each.leads && !each.silent && !sameType(route.to, each.type, type));
  const facts = leading.flatMap(({ via = [], details = [] }) => [
    ...via,
    ...details.map(({ label, text }) => ({
      label,
      text: text.length > LONGEST_FACT ? `${text.slice(0, LONGEST_FACT)}…` : text,
    })),
  ]);
  return {
    route,
    type,
    other: other && { basis: other.basis, type: other.type },
    findings: leadingFindings(answers)
      .map((finding) => ({ ...finding, message: messageAcrossPhases(finding, leading) }))
      .sort((a, b) => severity(b.verdict) - severity(a.verdict)),
    facts: distinct(facts, ({ label }) => label),
    notes: [...new Set(leading.flatMap(({ notes = [] }) => notes))],
    caveat: leading.find(({ caveat }) => caveat)?.caveat,
    unconfirmed: leading.some(({ unconfirmed }) => unconfirmed),
    evidence: answers.filter(({ silent, leads }) => leads || !silent).flatMap(({ evidence }) => evidence),
  };
}

/** Routes with the same outcome together, the harmful first. Small enough to send to the page, whatever the value. */
export function groupOutcomes(results: Iterable<readonly [Route, ValueAnswer]>): OutcomeGroup[] {
  const groups: { readonly answers: readonly Answer[]; readonly key: string; readonly group: OutcomeGroup }[] = [];
  for (const [route, result] of results) {
    const answers = answersToShow(result.answers);
    const showsBoth = answers.some(({ leads }) => !leads);
    const key = answers
      .map(({ basis, phase, verdict, refused }) => [showsBoth && basis, phase, verdict, refused])
      .join();
    let found = groups.find(
      (each) => each.key === key && each.answers.every(({ value }, at) => value === answers[at]?.value),
    );
    if (!found) {
      const arrivals = answers.map((answer) => ({
        ...showChange({ value: result.plain }, answer),
        basis: showsBoth ? answer.basis : undefined,
        phase: answer.phase,
        verdict: answer.verdict,
        changed: answer.value !== result.plain,
      }));
      found = { answers, key, group: { verdict: result.verdict, arrivals, routes: [] } };
      groups.push(found);
    }
    found.group.routes.push(routeOutcome(route, result, result.verdict));
  }
  return groups
    .map(({ group }) => group)
    .sort((a, b) => severity(b.verdict) - severity(a.verdict) || b.routes.length - a.routes.length);
}
