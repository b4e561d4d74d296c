import { type Answer, type Finding, headline } from '../answers/answer';
import { type ColumnFacts, type Inquiry, leadingPlans, variantsOf } from '../answers/plans';
import { allSettings } from '../answers/routes';
import { answerVariants, leadingFindings, messageAcrossPhases, type TypeAnswer } from '../answers/type-answer';
import type { SourceType } from '../model/types';
import { remember } from '../remember';
import type { SettingChoice } from '../rules/cause';
import { liveWitness, type Rule } from '../rules/rule';
import type { Plan, Route, Settings } from '../tools/tool';
import type { CauseExample } from './model';
import { typeKey } from './type-key';

/** One cause as it shows in one kind of column, both phases together. */
export interface ProfileFinding {
  readonly finding: Finding;
  readonly examples: readonly CauseExample[];
}

/** All that columns of one type, nullability and role have in common on a route. */
export interface Profile {
  readonly answer: TypeAnswer;
  /** The leading destination type. */
  readonly type: string | null;
  readonly findings: readonly ProfileFinding[];
  /** The leading basis's rules that such a column can meet. */
  readonly rules: readonly Rule[];
  /** The finding by which the type itself is refused. */
  readonly refusal?: Finding;
  /** A finding by which two values can arrive as one. */
  readonly loss?: Finding;
}

/** A profile holds under any settings that agree in those that were consulted to make it. */
interface Kept {
  readonly profile: Profile;
  readonly consulted: readonly string[];
  readonly settings: Settings;
}

const MOST_KINDS = 5000;
const MOST_OF_A_KIND = 4;
const profiles = new Map<string, readonly Kept[]>();

export function forgetProfiles(): void {
  profiles.clear();
}

const forbidsNull = (type: SourceType): boolean => type.kind === 'domain' && (type.notNull || forbidsNull(type.base));

const variationsOf = remember((_: Route) => new Map<string, Route>());

/** The same object for the same choice, so that what is kept by route is found again. */
export function withSetting(route: Route, { name, value }: SettingChoice): Route {
  const known = variationsOf(route);
  const key = `${name}=${value}`;
  const varied = known.get(key) ?? { ...route, settings: { ...route.settings, [name]: value } };
  known.set(key, varied);
  return varied;
}

function hasCause({ step, sequence }: Plan, id: string): boolean {
  return (
    sequence?.cause.id === id || step.rules.some((rule) => rule.id === id && liveWitness(step, rule) !== undefined)
  );
}

/** Takes the setting and the override out of each fix that they do not cure in this column. */
function fixChecker(route: Route, type: SourceType, facts: Inquiry): (finding: Finding) => Finding {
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

function acrossPhases(finding: Finding, leading: readonly Answer[], sourceType: string): ProfileFinding {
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

function makeProfile(route: Route, type: SourceType, facts: Inquiry): Profile {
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
    findings: findings.map((first) => acrossPhases(first, leading, unchecked.sourceType)),
    rules,
    refusal: findings.find(({ id }) => id === refusing?.id),
    loss: findings.find(({ verdict }) => verdict === 'lossy'),
  };
}

export type Profiler = (type: SourceType, notNull: boolean, key: boolean, own?: ColumnFacts['overrides']) => Profile;

/** Profiles on one route. The latest are kept across calls, so an edit, a setting or a return to a route computes little. */
export function profilerFor(route: Route, snapshotOnly: boolean): Profiler {
  const prefix = JSON.stringify([route.tool, route.from, route.to, route.lead]);
  const settings = allSettings(route);
  const holds = (kept: Kept): boolean => kept.consulted.every((name) => kept.settings[name] === settings[name]);
  const make = (type: SourceType, facts: ColumnFacts): Kept => {
    const consulted = new Set<string>();
    return { profile: makeProfile(route, type, { ...facts, consulted }), consulted: [...consulted], settings };
  };
  const stored = (type: SourceType, facts: ColumnFacts): Profile => {
    const key = prefix + JSON.stringify(facts) + typeKey(type);
    const known = profiles.get(key) ?? [];
    const kept = known.find(holds) ?? make(type, facts);
    profiles.delete(key);
    profiles.set(key, known.includes(kept) ? known : [kept, ...known].slice(0, MOST_OF_A_KIND));
    if (profiles.size > MOST_KINDS) profiles.delete(profiles.keys().next().value ?? '');
    return kept.profile;
  };
  const byIdentity = new Map<SourceType, (Profile | undefined)[]>();
  return (type, notNull, key, overrides) => {
    if (overrides) return stored(type, { notNull, key, snapshotOnly, overrides });
    let roles = byIdentity.get(type);
    if (!roles) {
      roles = [undefined, undefined, undefined, undefined];
      byIdentity.set(type, roles);
    }
    const role = (notNull ? 1 : 0) + (key ? 2 : 0);
    roles[role] ??= stored(type, { notNull, key, snapshotOnly });
    return roles[role];
  };
}
