import type { SchemaPair } from '../../model/catalog';
import type { Route } from '../../tools/tool';
import { reviewChanges, type SchemaChange } from '../changes/changes';
import { type Choices, placeKey } from '../choices';
import type { OpenChange } from '../model';
import { renamer, type StaleName, staleScope } from './follow-renames';

/** What has happened to a schema since its review was saved, and is not accepted. */
export interface SinceReview {
  /** The harmless ones too. */
  readonly changes: readonly OpenChange[];
  readonly staleScope: readonly StaleName[];
  /** False where only the two catalogs could be compared, and not the statements between them. */
  readonly rewritesChecked: boolean;
}

interface Saved {
  readonly choices: Choices;
  readonly openChanges?: readonly OpenChange[];
}

function openChange({
  key,
  schema,
  table,
  column,
  ownVerdict,
  change,
  effect,
  oldRows,
  fix,
}: SchemaChange): OpenChange {
  return { key, schema, table, column, verdict: ownVerdict, change, message: `${effect} ${oldRows}`, fix };
}

/** `pair` leads from the saved review's catalog to today's. `choices` are today's. */
export function changesSince(
  saved: Saved,
  pair: SchemaPair & { readonly rewritesChecked: boolean },
  route: Route,
  choices: Choices,
): SinceReview {
  // A new scope that names a renamed table must find it under its old name in the saved catalog too.
  const renamed = renamer(pair.renames);
  const named = new Set(choices.only?.map(placeKey));
  const formerNames = saved.choices.only?.filter((place) => named.has(placeKey(renamed(place)))) ?? [];
  const only = choices.only && [...choices.only, ...formerNames];
  // With only a first copy, no destination table is there to follow a change.
  const found = choices.snapshotOnly ? [] : reviewChanges(pair, route, { ...choices, only }).changes;
  return {
    changes: [...(saved.openChanges ?? []), ...found.map(openChange)],
    staleScope: staleScope(pair.after, choices, pair.renames),
    rewritesChecked: pair.rewritesChecked || !!choices.snapshotOnly,
  };
}

/** Records why the changes were let through. */
export function acceptChanges(choices: Choices, changes: readonly OpenChange[], reason: string): Choices {
  const added = changes.map(({ schema, table, column, change }) => ({ schema, table, column, change, reason }));
  return added.length ? { ...choices, acceptedChanges: [...(choices.acceptedChanges ?? []), ...added] } : choices;
}
