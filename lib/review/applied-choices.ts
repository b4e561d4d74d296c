import { settingsOn } from '../answers/routes';
import type { Catalog } from '../model/catalog';
import { keyOf } from '../model/types';
import type { Route, Settings } from '../tools/tool';
import type { Choices, Override, Place, Scope } from './choices';
import { type ScopedTable, scopeOf } from './scope';
import { publicationNotes } from './scope-rules';

/** Every decision that the verdicts on one route rest on. */
export interface AppliedChoices
  extends Required<Omit<Choices, keyof Scope | 'leftBehind'>>,
    Pick<Scope, 'onlyPatterns' | 'leftOutPatterns' | 'publication'> {
  /** Those that the user set. */
  readonly settings: Settings;
  /** Verdicts follow the tool's docs, and not its code. */
  readonly followsDocs: boolean;
  /** All that is not replicated, also what `only` leaves out by not naming it. */
  readonly leftOut: readonly Place[];
  /** Sentences on what the chosen publication does not send. */
  readonly publicationNotes?: readonly string[];
}

function leftOutPlaces({ tables }: Catalog, scope: readonly ScopedTable[]): Place[] {
  const replicated = new Set(scope.flatMap(({ whole, partitions }) => [whole, ...partitions]));
  const absent = tables.filter((table) => !replicated.has(table));
  const absentKeys = new Set(absent.map(keyOf));
  const topmost = absent.filter(({ partitionOf }) => !partitionOf || !absentKeys.has(keyOf(partitionOf)));
  const columns = scope.flatMap(({ table, whole }) => {
    if (table === whole) return [];
    const kept = new Set(table.columns);
    return whole.columns
      .filter((column) => !kept.has(column))
      .map(({ name }) => ({ schema: whole.schema, table: whole.name, column: name }));
  });
  return [...topmost.map(({ schema, name }) => ({ schema, table: name })), ...columns];
}

/** The overrides, without the settings that the route's tool does not have for a column. */
export function overridesFor(route: Route, { overrides = [] }: Choices): Override[] {
  const names = new Set(settingsOn(route).flatMap(({ name, scope }) => (scope === 'column' ? [name] : [])));
  return overrides.flatMap((override) => {
    const settings = Object.entries(override.settings).filter(([name]) => names.has(name));
    return settings.length ? [{ ...override, settings: Object.fromEntries(settings) }] : [];
  });
}

export function appliedChoices(catalog: Catalog, route: Route, choices: Choices): AppliedChoices {
  const { snapshotOnly = false, accepted = [], acceptedChanges = [], acceptedUnread = [] } = choices;
  return {
    settings: route.settings,
    followsDocs: route.lead === 'documented',
    snapshotOnly,
    leftOut: leftOutPlaces(catalog, scopeOf(catalog, choices)),
    onlyPatterns: choices.onlyPatterns,
    leftOutPatterns: choices.leftOutPatterns,
    publication: choices.publication,
    publicationNotes: publicationNotes(catalog, choices),
    overrides: overridesFor(route, choices),
    accepted,
    acceptedChanges,
    acceptedUnread,
  };
}
