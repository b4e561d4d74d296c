import type { SourceType } from '../model/types';
import { convert, isLarge, type Rule, readingOf } from '../rules/rule';
import { severity, type Verdict, worst } from '../rules/verdict';
import { formatType } from '../sources/postgres/format-type';
import type { Plan, Route } from '../tools/tool';
import {
  type Answer,
  answerOf,
  type Demonstration,
  type Finding,
  findingOf,
  mergePhases,
  outcomeOf,
  PHASE_NAMES,
  sameFindings,
} from './answer';
import { type Disagreement, disagreements } from './disagreement';
import { type ColumnFacts, type Variant, variantsOf } from './plans';
import { shapeText } from './shape-text';

export interface TypeAnswer {
  readonly sourceType: string;
  /** The worst ordinary finding of the leading basis, in either phase. */
  readonly verdict: Verdict;
  /** The leading basis first. */
  readonly answers: readonly Answer[];
  readonly disagreements: readonly Disagreement[];
}

function exampleOf(rule: Rule, plan: Plan, type: SourceType): Demonstration | undefined {
  const [witness] = rule.witnesses;
  if (witness === undefined) return undefined;
  if (isLarge(witness)) return { before: witness.describe, described: true };
  const reading = readingOf(witness);
  return {
    before: reading.typed ?? reading.text,
    readable: shapeText(type, reading),
    after: outcomeOf(convert(plan.step, reading).result),
  };
}

function byHarm(a: Finding, b: Finding): number {
  const rank = ({ reach, prominent }: Finding): number => (reach === 'ordinary' ? 0 : prominent ? 1 : 2);
  return rank(a) - rank(b) || severity(b.verdict) - severity(a.verdict);
}

function answerVariant(variant: Variant, type: SourceType, withNull: boolean): Answer {
  const { plan } = variant;
  const findings = variant
    .rules()
    .filter(({ on }) => withNull || on !== 'null')
    .map((rule) => findingOf(rule, exampleOf(rule, plan, type)));
  if (plan.sequence) {
    const { cause, witness } = plan.sequence;
    findings.push(
      findingOf(cause, {
        before: witness.join(', then '),
        described: true,
        after: cause.verdict === 'fails' ? { refused: true } : undefined,
      }),
    );
  }
  const counted = findings.sort(byHarm).filter(({ reach }) => reach === 'ordinary');
  return answerOf(variant, worst(counted), findings, counted);
}

/** From plans that the caller has already. `withNull` counts what becomes of NULL. */
export function answerVariants(
  route: Route,
  type: SourceType,
  variants: readonly Variant[],
  withNull: boolean,
): TypeAnswer {
  const key = ({ id, verdict, reach, message }: Finding): string => `${id} ${verdict} ${reach} ${message}`;
  const answers = mergePhases(
    variants.map((variant) => answerVariant(variant, type, withNull)),
    (snapshot, cdc) => sameFindings(snapshot, cdc, key),
  );
  return {
    sourceType: formatType(type),
    verdict: worst(answers.filter(({ leads }) => leads)),
    answers,
    disagreements: disagreements(route.to, type, variants),
  };
}

/** What a route makes of a type. NULL is a column's matter, so it does not count here. */
export function answerType(route: Route, type: SourceType, column?: ColumnFacts): TypeAnswer {
  return answerVariants(route, type, variantsOf(route, type, column), false);
}

/** The same for a column, where NULL counts unless it is NOT NULL. */
export function answerColumn(route: Route, type: SourceType, column: ColumnFacts): TypeAnswer {
  return answerVariants(route, type, variantsOf(route, type, column), !column.notNull);
}

/** The leading basis's findings, one for each cause. */
export function leadingFindings(answers: readonly Answer[]): Finding[] {
  const all = answers.filter(({ leads }) => leads).flatMap(({ findings }) => findings);
  return all.sort(byHarm).filter((finding, index) => all.findIndex(({ id }) => id === finding.id) === index);
}

/** A finding's sentence, or each phase's own where they differ. */
export function messageAcrossPhases({ id, message }: Finding, leading: readonly Answer[]): string {
  const said = leading.flatMap(({ phase, findings }) => {
    const own = findings.find((finding) => finding.id === id);
    return own ? [{ phase, message: own.message }] : [];
  });
  if (said.every((own) => own.message === message)) return message;
  return said.map((own) => (own.phase ? `${PHASE_NAMES[own.phase]}: ${own.message}` : own.message)).join(' ');
}
