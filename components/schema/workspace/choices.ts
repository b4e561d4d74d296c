import { settingsOn } from '../../../lib/answers/routes';
import type { Catalog, Table } from '../../../lib/model/catalog';
import { keyOf } from '../../../lib/model/types';
import { type Choices, type Override, type Place, placeKey, placeName, tableKey } from '../../../lib/review/choices';
import { scopeOf } from '../../../lib/review/scope';
import type { SettingChoice } from '../../../lib/rules/cause';
import type { Subject } from '../../worker/schema/subject';

export const placeOfTable = ({ schema, name }: Pick<Table, 'schema' | 'name'>): Place => ({ schema, table: name });

export const tableName = (table: Pick<Table, 'schema' | 'name'>): string => placeName(placeOfTable(table));

export function hasDecisions({ only, ...rest }: Choices): boolean {
  return only !== undefined || Object.values(rest).some((value) => (Array.isArray(value) ? value.length > 0 : value));
}

const tableKeyOf = ({ schema, table }: Place): string => tableKey(schema, table);

/** The columns of `tables` that are out of scope by themselves, whether or not their table is. */
function leftOutColumns({ only = [], leftOut = [] }: Choices, tables: readonly Table[]): Place[] {
  const dropped = new Set(leftOut.map(placeKey));
  const picked = new Set(only.map(placeKey));
  const pickedByColumn = new Set(only.filter(({ column }) => column !== undefined).map(tableKeyOf));
  return tables.flatMap((table) => {
    const byColumn = pickedByColumn.has(keyOf(table)) && !picked.has(keyOf(table));
    const out = table.columns
      .map(({ name }) => ({ ...placeOfTable(table), column: name }))
      .filter((place) => dropped.has(placeKey(place)) || (byColumn && !picked.has(placeKey(place))));
    // With all of its columns out, the table could never be picked again.
    return out.length < table.columns.length ? out : [];
  });
}

/**
 * Whole tables in or out, with these of their columns left out. A scope that names the tables it takes goes on doing
 * so, and a new table stays out of it.
 */
export function withTables(
  choices: Choices,
  tables: readonly Table[],
  on: boolean,
  columns = leftOutColumns(choices, tables),
): Choices {
  const keys = new Set(tables.map(keyOf));
  const others = (places: readonly Place[] = []): Place[] => places.filter((place) => !keys.has(tableKeyOf(place)));
  const named = tables.map(placeOfTable);
  const byNamesAlone = choices.only && !choices.onlyPatterns?.length && choices.publication === undefined;
  return {
    ...choices,
    only: choices.only && others(choices.only).concat(on ? named : []),
    leftOut: others(choices.leftOut).concat(on || byNamesAlone ? [] : named, columns),
    included: choices.included && (on ? choices.included : others(choices.included)),
  };
}

/** "All" takes later tables too, and after "None" only the tables that are picked count. */
export function withAllTables(choices: Choices, tables: readonly Table[], on: boolean): Choices {
  return {
    ...withTables(choices, tables, true),
    only: on ? undefined : [],
    onlyPatterns: undefined,
    publication: undefined,
    leftOutPatterns: choices.leftOutPatterns?.filter(({ column }) => column !== undefined),
    included: on ? choices.included : undefined,
  };
}

/** Brings in those of the places that are still out: by a pattern, by the publication, or as an extension's own. */
export function withIncluded(catalog: Catalog, choices: Choices, places: readonly Place[]): Choices {
  const inScope = new Set(
    scopeOf(catalog, choices).flatMap(({ table, partitions }) => [
      ...[table, ...partitions].map(keyOf),
      ...table.columns.map(({ name }) => placeKey({ ...placeOfTable(table), column: name })),
    ]),
  );
  const missing = places.filter((place) => !inScope.has(placeKey(place)));
  return missing.length ? { ...choices, included: [...(choices.included ?? []), ...missing] } : choices;
}

/** A table with these columns and no others. */
export function withColumns(choices: Choices, table: Table, names: ReadonlySet<string>): Choices {
  if (!names.size) return withTables(choices, [table], false);
  const dropped = table.columns.filter(({ name }) => !names.has(name));
  return withTables(
    choices,
    [table],
    true,
    dropped.map(({ name }) => ({ ...placeOfTable(table), column: name })),
  );
}

export function withLeftOut(choices: Choices, places: readonly Place[], out: boolean): Choices {
  const keys = new Set(places.map(placeKey));
  const others = (choices.leftOut ?? []).filter((place) => !keys.has(placeKey(place)));
  const added = out ? places.map(({ schema, table, column }) => ({ schema, table, column })) : [];
  return { ...choices, leftOut: [...others, ...added] };
}

export function overrideOf({ overrides = [] }: Choices, place: Place): Override['settings'] {
  return overrides.findLast((other) => placeKey(other) === placeKey(place))?.settings ?? {};
}

/** Without a value, the column follows the route again. */
export function withOverride(
  choices: Choices,
  place: Omit<Override, 'settings'>,
  { name, value }: Pick<SettingChoice, 'name'> & Partial<SettingChoice>,
): Choices {
  const { schema, table, column } = place;
  const entries = Object.entries(overrideOf(choices, place)).filter(([other]) => other !== name);
  if (value !== undefined) entries.push([name, value]);
  const overrides = (choices.overrides ?? []).filter((other) => placeKey(other) !== placeKey(place));
  if (entries.length) overrides.push({ schema, table, column, settings: Object.fromEntries(entries) });
  return { ...choices, overrides };
}

export const settingText = ({ name, value }: SettingChoice): string => `${name}=${value}`;

/** The columns that have each setting of their own, of those that the route has. */
export function overridesBySetting({
  route,
  choices,
}: Pick<Subject, 'route' | 'choices'>): [setting: string, columns: Override[]][] {
  const names = new Set(settingsOn(route).map(({ name }) => name));
  const found = new Map<string, Override[]>();
  for (const override of choices.overrides ?? []) {
    for (const [name, value] of Object.entries(override.settings)) {
      if (!names.has(name)) continue;
      const text = settingText({ name, value });
      if (!found.has(text)) found.set(text, []);
      found.get(text)?.push(override);
    }
  }
  return [...found];
}
