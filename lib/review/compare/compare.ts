import { routeName, statusOf } from '../../answers/routes';
import { NUMBER_AS_TEXT_ID } from '../../destinations/columns/text';
import type { Catalog } from '../../model/catalog';
import { sameData } from '../../same-data';
import { aboutTool } from '../../tools/registry';
import type { Route } from '../../tools/tool';
import { type AuditCounts, matchAudit } from '../audit/counts';
import { applyAudit } from '../audit/rank';
import type { Choices } from '../choices';
import type { Review, ReviewedColumn } from '../model';
import { reviewCatalog } from '../review';
import { placesText } from '../wording';
import { adviceOn, rankRoutes, type Unranked } from './advice';
import { deletesOf, schemaChangesOf } from './behaviour';
import { sampleCatalog, withBestSettings } from './best-settings';
import { type ComparedCell, cellsOf, columnsOf, routeDifferences } from './differences';
import { harmOf, knowledgeOf } from './harm';
import type { Comparison, RouteResult } from './model';

function resultOf(review: Review): RouteResult {
  const { route, summary, causes, tables, audit } = review;
  const asText = causes.filter(({ id }) => id === NUMBER_AS_TEXT_ID);
  const toDecide = causes.filter(({ tier }) => tier === 'decide');
  return {
    settings: route.settings,
    summary,
    decisions: toDecide.filter(({ openCount }) => openCount).map(({ title }) => title),
    problems: [...toDecide, ...asText].map((cause) => ({
      id: cause.id,
      title: cause.title,
      extent: placesText(cause),
    })),
    refusedTables: tables.filter(({ refused }) => refused).map(({ schema, name }) => ({ schema, table: name })),
    numbersAsText: asText.reduce((sum, { placeCount }) => sum + placeCount, 0),
    largeValueTables: review.effects.find(({ id }) => id === 'erased-values')?.tables ?? 0,
    deletes: deletesOf(review),
    schemaChanges: schemaChangesOf(route),
    evidence: knowledgeOf(review),
    audit,
  };
}

/** One schema on several routes, such as `listRoutes({ to })` or `listRoutes({ tool })`. */
export function compareRoutes(
  catalog: Catalog,
  routes: readonly Route[],
  choices: Choices = {},
  counts?: AuditCounts,
): Comparison {
  const reviewOn = (route: Route): Review => {
    const review = reviewCatalog(catalog, route, choices);
    return counts ? applyAudit(review, matchAudit(counts, catalog, route, choices)) : review;
  };
  const sample = sampleCatalog(catalog, choices);
  // A review of a large schema is large, so only what the comparison needs of each is kept.
  const cells: ComparedCell[][] = [];
  let columns: readonly ReviewedColumn[] = [];
  const unranked = routes.map((route): [Unranked, harm: number] => {
    const given = reviewOn(route);
    columns = columnsOf(given);
    cells.push(cellsOf(given));
    const reviewWith = (other: Route): Review => (sameData(other.settings, route.settings) ? given : reviewOn(other));
    const tuned = reviewWith(withBestSettings(sample, route, choices));
    const best = harmOf(tuned) < harmOf(given) ? tuned : given;
    const compared = {
      route,
      name: routeName(route),
      status: statusOf(route),
      cdc: aboutTool(route.tool).streams === true,
      ...resultOf(given),
      defaults: resultOf(reviewWith({ ...route, settings: {} })),
      best: resultOf(best),
    };
    return [compared, harmOf(best)];
  });
  const ranked = rankRoutes(unranked, !choices.snapshotOnly);
  const partings = routeDifferences(columns, routes, cells);
  const alike = partings.reduce((left, { places }) => left - places.length, columns.length);
  return { advice: adviceOn(ranked), routes: ranked, partings, alike };
}
