import type { Table } from '../../../lib/model/catalog';
import { keyOf } from '../../../lib/model/types';
import { type Choices, type Override, type Place, placeKey, placeName, tableKey } from '../../../lib/review/choices';
import type { SettingChoice } from '../../../lib/rules/cause';

export const placeOfTable = ({ schema, name }: Pick<Table, 'schema' | 'name'>): Place => ({ schema, table: name });

export const tableName = (table: Pick<Table, 'schema' | 'name'>): string => placeName(placeOfTable(table));

/** Whole tables in or out. A scope that names the tables it takes goes on doing so, and a new table stays out of it. */
export function withTables(choices: Choices, tables: readonly Table[], on: boolean): Choices {
  const keys = new Set(tables.map(keyOf));
  const others = (places: readonly Place[] = []): Place[] =>
    places.filter(({ schema, table }) => !keys.has(tableKey(schema, table)));
  const named = tables.map(placeOfTable);
  return {
    ...choices,
    only: choices.only && others(choices.only).concat(on ? named : []),
    leftOut: others(choices.leftOut).concat(on || choices.only ? [] : named),
  };
}

/** A table with these columns and no others. */
export function withColumns(choices: Choices, table: Table, names: ReadonlySet<string>): Choices {
  const next = withTables(choices, [table], names.size > 0);
  if (!names.size) return next;
  const dropped = table.columns.filter(({ name }) => !names.has(name));
  return withLeftOut(
    next,
    dropped.map(({ name }) => ({ ...placeOfTable(table), column: name })),
    true,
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
