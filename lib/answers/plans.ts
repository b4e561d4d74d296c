import { genericType, type SourceType, undeclaredIn } from '../model/types';
import { columnRule, liveRules, type Rule } from '../rules/rule';
import { formatType } from '../sources/postgres/format-type';
import { sampleOf } from '../sources/postgres/samples';
import { toolOf } from '../tools/registry';
import type { Basis, Phase, Plan, Route, Settings } from '../tools/tool';
import { citingRecording } from './recorded';
import { allSettings } from './routes';

/** What is known of the column that holds a type. Without it the column is nullable and no key. */
export interface ColumnFacts {
  readonly notNull?: boolean;
  readonly key?: boolean;
  readonly hasDefault?: boolean;
  /** Settings of this one column. */
  readonly overrides?: Settings;
  /** Only the first copy is made, so what CDC would do does not count. */
  readonly snapshotOnly?: boolean;
}

/** One basis, in one phase. */
export interface Variant {
  readonly basis: Basis;
  readonly phase?: Phase;
  readonly plan: Plan;
  /** Verdicts and exports follow it. */
  readonly leads: boolean;
  /** The rules that some value can reach, found on first use. */
  readonly rules: () => readonly Rule[];
}

function undeclaredPlan(type: SourceType): Plan | undefined {
  const undeclared = undeclaredIn(type);
  if (!undeclared) return undefined;
  const evidence = { kind: 'assumption', label: 'The type is not declared' } as const;
  const cause = {
    id: 'undeclared-type',
    title: 'The type is not declared',
    verdict: 'unknown',
    reach: 'ordinary',
    message: `${formatType(undeclared)} is not built in and nothing here declares it, so what it holds is not known.`,
    fix: { text: 'Add its CREATE TYPE or CREATE DOMAIN to the schema, or check its spelling.' },
    evidence,
  } as const;
  return { type: null, step: columnRule(cause, sampleOf(genericType(type))), evidence: [evidence] };
}

type Planned = Pick<Variant, 'basis' | 'phase' | 'plan'>;

/** The plans of the leading basis, and a way to get those of the other. */
function plansOf(route: Route, type: SourceType, column: ColumnFacts): [leading: Planned[], others: () => Planned[]] {
  const tool = toolOf(route.tool);
  const { from, to } = route;
  const settings = allSettings(route, column.overrides);
  const notNull = !!column.notNull;
  const key = !!column.key;
  const hasDefault = tool.usesDefaults && column.hasDefault;
  const own = type.kind === 'unknown' && tool.ownTypes?.includes(formatType(type));
  const undeclared = own ? undefined : undeclaredPlan(type);
  const planned = (basis: Basis, phase?: Phase): Planned => {
    const request = { type, from, to, settings, notNull, key, hasDefault, basis, phase };
    return { basis, phase, plan: undeclared ?? citingRecording(tool, request, tool.plan(request)) };
  };
  const phases: (Phase | undefined)[] = !tool.phased
    ? [undefined]
    : column.snapshotOnly
      ? ['snapshot']
      : ['snapshot', 'cdc'];
  const code = tool.source ? phases.map((phase) => planned('implemented', phase)) : [];
  if (!tool.page) return [code, () => []];
  const codeAnswers = code.some(({ plan }) => !plan.silent);
  if (codeAnswers && route.lead !== 'documented') return [code, () => [planned('documented')]];
  const docs = planned('documented');
  return code.length && docs.plan.silent ? [code, () => [docs]] : [[docs], () => code];
}

export function leadingPlans(route: Route, type: SourceType, column: ColumnFacts): Plan[] {
  return plansOf(route, type, column)[0].map(({ plan }) => plan);
}

/** The plans of a column on a route, the leading basis first. */
export function variantsOf(route: Route, type: SourceType, column: ColumnFacts = {}): Variant[] {
  const [leading, others] = plansOf(route, type, column);
  return [...leading, ...others()].map(({ basis, phase, plan }, at) => {
    let live: Rule[] | undefined;
    return {
      basis,
      phase,
      plan,
      leads: at < leading.length,
      rules: () => {
        live ??= liveRules(plan.step);
        return live;
      },
    };
  });
}
