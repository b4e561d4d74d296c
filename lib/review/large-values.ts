import { type Place, placeKey } from './choices';
import type { FindingPlace, PlaceGroup } from './model';

// A finding about large values is decided for a whole table. Its place is the table, and lists the columns at risk.

/** What an acceptance names: the place and its likely columns, so that a new one of those raises the finding again. */
export function placesToAccept({ schema, table, column, likelyColumns = [] }: Place & Partial<FindingPlace>): Place[] {
  if (column !== undefined) return [{ schema, table, column }];
  return [{ schema, table }, ...likelyColumns.map((name) => ({ schema, table, column: name }))];
}

/**
 * The reason for which a place is accepted, from the reasons by place. A saved review of format 1 names all the columns
 * and not the table. A table that is open again lists first the columns that raised the finding.
 */
export function acceptanceOf(
  site: FindingPlace,
  reasons: ReadonlyMap<string, string>,
): { site: FindingPlace; reason?: string } {
  const { schema, table, atRisk = [], likelyColumns = [] } = site;
  const reasonFor = (column: string): string | undefined => reasons.get(placeKey({ schema, table, column }));
  const unaccepted = likelyColumns.filter((column) => reasonFor(column) === undefined);
  if (unaccepted.length) return { site: { ...site, atRisk: [...new Set([...unaccepted, ...atRisk])] } };
  return { site, reason: reasons.get(placeKey(site)) ?? atRisk.map(reasonFor).find((own) => own !== undefined) };
}

/** The fixes for the tables that need one: not those that are accepted, nor those where a full audit found nothing. */
export function neededStatements(groups: readonly PlaceGroup[]): string[] {
  const statements: string[] = [];
  for (const { places, counts } of groups.filter(({ accepted }) => accepted === undefined)) {
    for (const [at, { sql }] of places.entries()) {
      if (sql && (counts?.[at]?.rows !== 0 || counts[at].sampled)) statements.push(sql);
    }
  }
  return statements;
}
