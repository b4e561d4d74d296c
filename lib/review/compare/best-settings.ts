import { checkSettings } from '../../answers/routes';
import type { Catalog } from '../../model/catalog';
import type { SettingChoice } from '../../rules/cause';
import type { Route } from '../../tools/tool';
import type { Choices } from '../choices';
import type { Review } from '../model';
import { reviewCatalog } from '../review';
import { scopeOf } from '../scope';
import { harmOf } from './harm';

const SAMPLED_TABLES = 300;

/** What settings are tried on: an even sample of the replicated tables, and each table that brings another type. */
export function sampleCatalog(catalog: Catalog, choices: Choices): Catalog {
  const scope = scopeOf(catalog, choices);
  const step = Math.ceil(scope.length / SAMPLED_TABLES);
  const types = new Set<unknown>();
  const sample = scope.filter(({ table }, at) => {
    const known = types.size;
    for (const { type } of table.columns) types.add(type);
    return at % step === 0 || types.size > known;
  });
  return { ...catalog, tables: sample.flatMap(({ whole, partitions, skipped }) => [whole, ...partitions, ...skipped]) };
}

const settingKey = ({ name, value }: SettingChoice): string => `${name}=${value}`;

/** A setting that only cures rare values is not worth recommending. */
function settingsInFixes({ causes }: Review): SettingChoice[] {
  return causes.flatMap(({ tier, groups }) => (tier === 'edge' ? [] : groups.flatMap(({ fix }) => fix.setting ?? [])));
}

/** Tries each setting that a fix names, once and in the review's order, and keeps those that lessen the harm. */
export function withBestSettings(catalog: Catalog, route: Route, choices: Choices): Route {
  const tried = new Set<string>();
  let best = reviewCatalog(catalog, route, choices);
  for (;;) {
    const next = settingsInFixes(best).find((setting) => !tried.has(settingKey(setting)));
    if (!next) return best.route;
    tried.add(settingKey(next));
    const settings = checkSettings(route.tool, { ...best.route.settings, [next.name]: next.value });
    const review = reviewCatalog(catalog, { ...route, settings }, choices);
    if (harmOf(review) < harmOf(best)) best = review;
  }
}
