import { allSettings, checkSettings } from '../answers/routes';
import { destinationOf } from '../destinations/registry';
import type { Catalog } from '../model/catalog';
import { keyOf } from '../model/types';
import { aboutTool, toolOf } from '../tools/registry';
import type { Route, Settings, TableFinding, TablePlan } from '../tools/tool';
import { overridesFor } from './applied-choices';
import { type Choices, tableKey } from './choices';
import { nameChecker, renamedTable, type TableName, withTableCollisions } from './name-rules';
import { type Profile, profilerFor, withSetting } from './profiles';
import { type ScopedTable, scopeOf } from './scope';
import * as rules from './table-rules';

/** A replicated table on a route. It holds functions, so it stays on this side of a worker's boundary. */
export interface PlannedTable extends ScopedTable, Pick<TablePlan, 'rows'> {
  /** One for each column of `table`. */
  readonly profiles: readonly Profile[];
  readonly arrives: TableName;
  /** What its columns arrive as; undefined where none changes. */
  readonly names: readonly string[] | undefined;
  readonly findings: readonly TableFinding[];
}

/** With the destination's table in full, which a review has no need to keep. */
export interface DefinedTable extends PlannedTable, Omit<TablePlan, 'findings'> {}

export function streams(route: Route, { snapshotOnly }: Choices): boolean {
  return aboutTool(route.tool).streams === true && !snapshotOnly;
}

/** By table, then column. */
type Overrides = ReadonlyMap<string, ReadonlyMap<string, Settings>>;

function overridesOn(route: Route, choices: Choices): Overrides {
  const tables = new Map<string, Map<string, Settings>>();
  for (const { schema, table, column, settings } of overridesFor(route, choices)) {
    const key = tableKey(schema, table);
    const columns = tables.get(key) ?? new Map<string, Settings>();
    const checked = checkSettings(route.tool, settings);
    tables.set(key, columns.set(column, { ...columns.get(column), ...checked }));
  }
  return tables;
}

type Planner = (scoped: ScopedTable) => { profiles: Profile[]; plan: TablePlan };

function plannerFor({ publications }: Catalog, route: Route, choices: Choices, overrides: Overrides): Planner {
  const tool = toolOf(route.tool);
  const { from, to } = route;
  const settings = allSettings(route);
  const cdc = streams(route, choices);
  const profileOf = profilerFor(route, tool.streams === true && !cdc);
  return ({ table, whole, partitions }) => {
    const own = overrides.size ? overrides.get(keyOf(table)) : undefined;
    const { columns, primaryKey } = table;
    const types: (string | null)[] = new Array(columns.length);
    let keysLeft = primaryKey.length;
    const profiles = columns.map(({ name, type, notNull, default: given }, at) => {
      const key = keysLeft > 0 && primaryKey.includes(name);
      if (key) keysLeft--;
      const profile = profileOf(type, notNull, key, own?.get(name), !!given);
      types[at] = profile.type;
      return profile;
    });
    return {
      profiles,
      plan: tool.table({ table, whole, partitions, types, from, to, settings, overrides: own, publications, cdc }),
    };
  };
}

/** Takes a setting out of a table's finding unless the finding goes when it is applied. */
function settingChecker(
  catalog: Catalog,
  route: Route,
  choices: Choices,
  overrides: Overrides,
): (found: TableFinding, scoped: ScopedTable) => TableFinding {
  const planners = new Map<string, Planner>();
  return (found, scoped) => {
    const { id, fix } = found.cause;
    if (!fix.setting) return found;
    const key = `${fix.setting.name}=${fix.setting.value}`;
    const planner = planners.get(key) ?? plannerFor(catalog, withSetting(route, fix.setting), choices, overrides);
    planners.set(key, planner);
    const stays = planner(scoped).plan.findings.some(({ cause }) => cause.id === id);
    return stays ? { ...found, cause: { ...found.cause, fix: { ...fix, setting: undefined } } } : found;
  };
}

/** Takes the setting and the override that cure a key column's first loss out of a fix, unless no loss is left. */
function mergeChecker(route: Route, choices: Choices): (found: TableFinding, scoped: ScopedTable) => TableFinding {
  return (found, { table }) => {
    const { fix, reach } = found.cause;
    const column = (fix.setting || fix.override) && table.columns.find(({ name }) => name === found.columns?.[0]);
    if (!column) return found;
    const cured = (tried: Route, own?: Settings): boolean => {
      const key = table.primaryKey.includes(column.name);
      const { loss } = profilerFor(tried, !!choices.snapshotOnly)(
        column.type,
        column.notNull,
        key,
        own,
        !!column.default,
      );
      return !loss || (reach === 'ordinary' && loss.reach === 'edge');
    };
    const setting = fix.setting && cured(withSetting(route, fix.setting)) ? fix.setting : undefined;
    const override =
      fix.override && cured(route, { [fix.override.name]: fix.override.value }) ? fix.override : undefined;
    return { ...found, cause: { ...found.cause, fix: { ...fix, setting, override } } };
  };
}

function append(findings: TableFinding[], more: readonly TableFinding[]): void {
  if (more.length) findings.push(...more);
}

export function planTables(catalog: Catalog, route: Route, choices: Choices): PlannedTable[] {
  const tool = toolOf(route.tool);
  const destination = destinationOf(route.to);
  const evidence = tool.source ?? tool.page ?? tool.status(route).evidence;
  const cdc = streams(route, choices);
  const overrides = overridesOn(route, choices);
  const planner = plannerFor(catalog, route, choices, overrides);
  const checkSetting = settingChecker(catalog, route, choices, overrides);
  const checkMerge = mergeChecker(route, choices);
  const checkNames = nameChecker(destination, evidence);
  const planTable = (scoped: ScopedTable): PlannedTable => {
    const { table, whole, partitions, skipped } = scoped;
    const { profiles, plan } = planner(scoped);
    const { definition } = plan;
    const { names, refused, renamed } = checkNames(table, plan);
    const findings = plan.findings.map((found) => checkSetting(found, scoped));
    if (cdc) append(findings, [...rules.unloggedParts(scoped), ...rules.hypertableFindings(scoped)]);
    append(findings, refused);
    append(findings, rules.refusedShape(definition, destination));
    for (const found of rules.keyFindings(scoped, plan, profiles, cdc)) findings.push(checkMerge(found, scoped));
    append(findings, renamedTable(table, definition, evidence));
    append(findings, renamed);
    const arrives = { schema: definition.schema, name: definition.name };
    return { table, whole, partitions, skipped, profiles, arrives, names, findings, rows: plan.rows };
  };
  return withTableCollisions(scopeOf(catalog, choices).map(planTable), destination);
}

export function defineTables(catalog: Catalog, route: Route, choices: Choices): DefinedTable[] {
  const planner = plannerFor(catalog, route, choices, overridesOn(route, choices));
  return planTables(catalog, route, choices).map((planned) => {
    return { ...planner(planned).plan, ...planned };
  });
}

/** The table is not created: it has an ordinary `fails` finding, or a column of a type that is refused. */
export function isRefused({ findings, profiles }: PlannedTable): boolean {
  return (
    findings.some(({ cause }) => cause.verdict === 'fails' && cause.reach === 'ordinary') ||
    profiles.some(({ refusal }) => refusal)
  );
}
