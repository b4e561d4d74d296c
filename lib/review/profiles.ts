import { type Answer, type Finding, headline } from '../answers/answer';
import { type ColumnFacts, leadingPlans, variantsOf } from '../answers/plans';
import { answerVariants, leadingFindings, messageAcrossPhases, type TypeAnswer } from '../answers/type-answer';
import type { SourceType } from '../model/types';
import type { SettingChoice } from '../rules/cause';
import { liveWitness, type Rule } from '../rules/rule';
import { toolOf } from '../tools/registry';
import type { Plan, Route, Settings } from '../tools/tool';
import type { CauseExample } from './model';
import { type Likelihood, likelihoodOf } from './priorities/likelihood';
import { type TypeFamily, typeFamily } from './priorities/type-family';
import { typeKey } from './type-key';

/** One cause as it shows in one kind of column, both phases together. */
export interface ProfileFinding {
  readonly finding: Finding;
  readonly examples: readonly CauseExample[];
  readonly likelihood: Likelihood;
}

/** All that columns of one type, nullability and role have in common on a route. */
export interface Profile {
  readonly answer: TypeAnswer;
  /** The leading destination type. */
  readonly type: string | null;
  readonly family: TypeFamily;
  readonly findings: readonly ProfileFinding[];
  /** The rules that can apply to such a column, on the basis that verdicts follow. */
  readonly rules: readonly Rule[];
  /** The finding that says that the type itself is refused. */
  readonly refusal?: Finding;
  /** A finding that can make two different values arrive equal. */
  readonly loss?: Finding;
}

const forbidsNull = (type: SourceType): boolean => type.kind === 'domain' && (type.notNull || forbidsNull(type.base));

export function withSetting(route: Route, { name, value }: SettingChoice): Route {
  return { ...route, settings: { ...route.settings, [name]: value } };
}

function hasCause({ step, sequence }: Plan, id: string): boolean {
  return (
    sequence?.cause.id === id || step.rules.some((rule) => rule.id === id && liveWitness(step, rule) !== undefined)
  );
}

/** Tries each fix's setting and override on this column, and removes those that leave the finding in place. */
function fixChecker(route: Route, type: SourceType, facts: ColumnFacts): (finding: Finding) => Finding {
  const tried = new Map<string, Plan[]>();
  const cures = (id: string, choice: SettingChoice, own: boolean): SettingChoice | undefined => {
    const key = `${own} ${choice.name}=${choice.value}`;
    const plans =
      tried.get(key) ??
      (own
        ? leadingPlans(route, type, { ...facts, overrides: { ...facts.overrides, [choice.name]: choice.value } })
        : leadingPlans(withSetting(route, choice), type, facts));
    tried.set(key, plans);
    return plans.some((plan) => hasCause(plan, id)) ? undefined : choice;
  };
  return (finding) => {
    const { id, fix } = finding;
    if (!fix.setting && !fix.override) return finding;
    const setting = fix.setting && cures(id, fix.setting, false);
    const override = fix.override && cures(id, fix.override, true);
    if (setting === fix.setting && override === fix.override) return finding;
    return { ...finding, fix: { ...fix, setting, override } };
  };
}

function acrossPhases(
  finding: Finding,
  leading: readonly Answer[],
  sourceType: string,
): Omit<ProfileFinding, 'likelihood'> {
  const seen = leading.flatMap(({ phase, findings }) => {
    const own = findings.find(({ id }) => id === finding.id);
    return own ? [{ phase, example: own.example }] : [];
  });
  const everywhere = seen.length === leading.length;
  const message = messageAcrossPhases(finding, leading);
  const once =
    everywhere && (seen.length === 1 || new Set(seen.map(({ example }) => JSON.stringify(example))).size === 1);
  const examples = seen.slice(0, once ? 1 : undefined).flatMap(({ phase, example }) =>
    example
      ? [
          {
            before: example.before,
            described: example.described,
            after: example.after,
            sourceType,
            phase: once ? undefined : phase,
          },
        ]
      : [],
  );
  return { finding: message === finding.message ? finding : { ...finding, message }, examples };
}

function makeProfile(route: Route, type: SourceType, facts: ColumnFacts): Profile {
  const variants = variantsOf(route, type, facts);
  const nullable = !facts.notNull && !forbidsNull(type);
  const unchecked = answerVariants(route, type, variants, nullable);
  const check = fixChecker(route, type, facts);
  const answers = unchecked.answers.map((own) => (own.leads ? { ...own, findings: own.findings.map(check) } : own));
  const leading = answers.filter(({ leads }) => leads);
  const rules = variants
    .flatMap((variant) => (variant.leads ? variant.rules() : []))
    .filter(({ on }) => nullable || on !== 'null');
  const findings = leadingFindings(answers);
  const refusing = rules.find(({ on, verdict }) => on === 'any' && verdict === 'fails');
  return {
    answer: {
      sourceType: unchecked.sourceType,
      verdict: unchecked.verdict,
      answers,
      disagreements: unchecked.disagreements,
    },
    type: leading[0]?.type ?? headline(answers, unchecked.verdict).type,
    family: typeFamily(type),
    findings: findings.map((first) => ({
      ...acrossPhases(first, leading, unchecked.sourceType),
      likelihood: likelihoodOf(
        first,
        rules.some(({ id, on, reads }) => id === first.id && on !== 'null' && !reads),
      ),
    })),
    rules,
    refusal: findings.find(({ id }) => id === refusing?.id),
    loss: findings.find(({ verdict }) => verdict === 'lossy'),
  };
}

export type Profiler = (
  type: SourceType,
  notNull: boolean,
  key: boolean,
  overrides?: Settings,
  hasDefault?: boolean,
) => Profile;

/** The profiles of one type, at eight positions: by NOT NULL, by being in the key, and by having a default. */
type TypeProfiles = (Profile | undefined)[];

/** By route, then by type. It is emptied when it is full, so that a page that stays open does not keep growing. */
const memo = new Map<string, Map<string, TypeProfiles>>();
const MOST_ROUTES = 32;

export function forgetProfiles(): void {
  memo.clear();
}

/** Gives the profile of any column on one route. Columns that are alike get the same object. */
export function profilerFor(route: Route, snapshotOnly: boolean): Profiler {
  if (memo.size > MOST_ROUTES) forgetProfiles();
  const routeKey = JSON.stringify([route, snapshotOnly]);
  const byType = memo.get(routeKey) ?? new Map<string, TypeProfiles>();
  memo.set(routeKey, byType);
  const { usesDefaults } = toolOf(route.tool);
  return (type, notNull, key, overrides, hasDefault) => {
    const name = overrides ? typeKey(type) + JSON.stringify(overrides) : typeKey(type);
    let profiles = byType.get(name);
    if (!profiles) {
      profiles = [];
      byType.set(name, profiles);
    }
    const at = (notNull ? 1 : 0) + (key ? 2 : 0) + (usesDefaults && hasDefault ? 4 : 0);
    profiles[at] ??= makeProfile(route, type, { notNull, key, hasDefault, snapshotOnly, overrides });
    return profiles[at];
  };
}
