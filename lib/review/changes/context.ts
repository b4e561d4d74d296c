import type { Finding } from '../../answers/answer';
import { allSettings } from '../../answers/routes';
import type { ColumnDefinition } from '../../destinations/destination';
import type { Column } from '../../model/catalog';
import type { Evidence } from '../../rules/cause';
import { appliesToRoute } from '../../rules/context';
import type { ChangeActions, ChangeRequest, ChangeRule, ChangeRules } from '../../tools/change-rules';
import { toolOf } from '../../tools/registry';
import type { Route, Tool } from '../../tools/tool';
import { type Profiler, profilerFor } from '../profiles';

/** A route, with what its tool declares about schema changes. */
export interface Context extends ChangeRequest {
  readonly route: Route;
  readonly tool: Tool;
  readonly rules: ChangeRules;
  readonly profileOf: Profiler;
}

/** A source column, with what a new table would make of it. */
export interface MappedColumn {
  readonly source: Column;
  readonly destination: ColumnDefinition;
  /** Only the ordinary ones. */
  readonly findings: readonly Finding[];
}

export function contextOf(route: Route): Context {
  const tool = toolOf(route.tool);
  const profileOf = profilerFor(route, false);
  const typeOf = ({ type, notNull }: Column): string | null => profileOf(type, notNull, false).type;
  return { route, tool, rules: tool.changes ?? {}, to: route.to, settings: allSettings(route), profileOf, typeOf };
}

/** A column by its type alone, without what its table adds. */
export function mapAlone({ profileOf }: Context, source: Column): MappedColumn {
  const profile = profileOf(source.type, source.notNull, false);
  const findings = profile.findings.map(({ finding }) => finding).filter(({ reach }) => reach === 'ordinary');
  return { source, destination: { name: source.name, type: profile.type }, findings };
}

/** A rule that holds on the route, with the evidence for its destination. */
export type ChosenRule<Action extends string> = ChangeRule<Action> & { readonly evidence: Evidence };

/** The first of the tool's rules for an event whose conditions hold. */
export function ruleFor<Event extends keyof ChangeActions>(
  { rules, to, settings }: Context,
  event: Event,
  column?: Column,
): ChosenRule<ChangeActions[Event]> | undefined {
  const declared = rules[event] as readonly ChangeRule<ChangeActions[Event]>[] | undefined;
  const rule = declared?.find(
    (each) =>
      appliesToRoute(each, { to, settings }) &&
      (!each.column || (column !== undefined && each.column(column, settings))),
  );
  return rule && { ...rule, evidence: typeof rule.evidence === 'function' ? rule.evidence(to) : rule.evidence };
}

export function rowsSent(context: Context): ChangeActions['rows'] | 'unknown' {
  return ruleFor(context, 'rows')?.does ?? (context.tool.streams ? 'changed' : 'unknown');
}

/** Whether every run sends every row again. */
export function sendsAllRows(context: Context): boolean {
  const sent = rowsSent(context);
  return sent !== 'changed' && sent !== 'unknown';
}

export function newFindings(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  return after.filter(({ id }) => !before.some((old) => old.id === id));
}
