import type { SchemaPair } from '../../model/catalog';
import type { Route } from '../../tools/tool';
import { reviewChanges, type SchemaChange } from '../changes/changes';
import { choicesAfterRenames, renamer } from '../changes/renames';
import { type Choices, type Place, placeKey, tableKey } from '../choices';
import type { OpenChange } from '../model';
import { problemPlace } from '../unread';
import { type StaleName, staleScope } from './follow-renames';
import { leftBehindAfter } from './left-behind';

/** What has happened to a schema since its review was saved, and is not accepted. */
export interface SinceReview {
  /** The harmless ones too. */
  readonly changes: readonly OpenChange[];
  readonly staleScope: readonly StaleName[];
  /** For the next saved review's choices. */
  readonly leftBehind: readonly Place[];
  /** False where only the two catalogs could be compared, and not the statements between them. */
  readonly rewritesChecked: boolean;
}

interface Saved {
  readonly choices: Choices;
  readonly openChanges?: readonly OpenChange[];
}

export interface ReadingSince extends SchemaPair {
  readonly rewritesChecked: boolean;
  /** One for each new migration file, where there are several. */
  readonly steps?: readonly SchemaPair[];
}

function openChange(found: SchemaChange): OpenChange {
  const { key, schema, table, column, ownVerdict, change, effect, oldRows, fix, statement } = found;
  const where = statement ? ` at ${problemPlace(statement)}` : '';
  return {
    key,
    schema,
    table,
    column,
    verdict: ownVerdict,
    change: change + where,
    message: `${effect} ${oldRows}`,
    fix,
  };
}

/**
 * A migration that passes is deployed without the review being saved. To the saved review, a column that one file adds
 * and the next one renames is just a new column. So changes to what earlier files added are found file by file.
 */
function changesToNewPlaces(steps: readonly SchemaPair[], route: Route, choices: Choices): SchemaChange[] {
  let added: Place[] = [];
  let { leftBehind } = choices;
  return steps.flatMap((step) => {
    added = added.map(renamer(step.renames));
    const keys = new Set(added.map(placeKey));
    const isAdded = (place: Place): boolean =>
      keys.has(placeKey(place)) || keys.has(tableKey(place.schema, place.table));
    const { changes } = reviewChanges(step, route, { ...choices, leftBehind });
    leftBehind = leftBehindAfter(leftBehind, changes, step.renames);
    added.push(...changes.filter(({ kind }) => kind === 'add' || kind === 'add-table'));
    return changes.filter(isAdded);
  });
}

/** The old rows of a new column hold NULL, so a finding about its NULLs already reports this harm. */
function repeatsFinding({ kind, sourceValues, findings, ownVerdict }: SchemaChange): boolean {
  const aboutNull = findings.filter(({ example }) => example?.before === null);
  return kind === 'add' && sourceValues?.kind === 'null' && aboutNull.some(({ verdict }) => verdict === ownVerdict);
}

function changesOf(pair: ReadingSince, route: Route, choices: Choices): SchemaChange[] {
  const later = changesToNewPlaces(pair.steps ?? [], route, choicesAfterRenames(choices, pair.renames));
  const all = [...reviewChanges(pair, route, choices).changes, ...later];
  return [...new Map(all.map((change) => [change.key, change])).values()];
}

/** `pair` leads from the saved review's catalog to today's. `choices` are today's. */
export function changesSince(saved: Saved, pair: ReadingSince, route: Route, choices: Choices): SinceReview {
  // A new scope that names a renamed table must find it under its old name in the saved catalog too.
  const renamed = renamer(pair.renames);
  const named = new Set(choices.only?.map(placeKey));
  const formerNames = saved.choices.only?.filter((place) => named.has(placeKey(renamed(place)))) ?? [];
  const only = choices.only && [...choices.only, ...formerNames];
  // With only a first copy, no destination table is there to follow a change.
  const found = choices.snapshotOnly ? [] : changesOf(pair, route, { ...choices, only });
  return {
    changes: [...(saved.openChanges ?? []), ...found.filter((change) => !repeatsFinding(change)).map(openChange)],
    leftBehind: leftBehindAfter(choices.leftBehind, found, pair.renames),
    staleScope: staleScope(pair, choices),
    rewritesChecked: pair.rewritesChecked || !!choices.snapshotOnly,
  };
}

/** Records why the changes were let through. */
export function acceptChanges(choices: Choices, changes: readonly OpenChange[], reason: string): Choices {
  const added = changes.map(({ schema, table, column, change }) => ({ schema, table, column, change, reason }));
  return added.length ? { ...choices, acceptedChanges: [...(choices.acceptedChanges ?? []), ...added] } : choices;
}
