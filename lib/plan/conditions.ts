import { keyOf } from '../model/types';
import { type Place, placeName, tableKey } from '../review/choices';
import type { ReviewCause } from '../review/model';
import { failingPlaces } from '../review/review';
import { openProblems, problemPlace } from '../review/unread';
import { count } from '../text';
import { statusLabel } from '../tools/about';
import type { DeployedTable, Deployment, Obstacle } from './deployment';

/** Something to settle before the pipeline can be trusted. */
export interface Condition {
  readonly title: string;
  /** What to do, in a sentence or two. */
  readonly action: string;
  /** Where it holds: tables, columns or lines of the input, the likeliest first. */
  readonly places: readonly string[];
  /** The id by which it can be accepted. */
  readonly finding?: string;
  /** The plan cannot go ahead with it. */
  readonly blocks?: boolean;
}

const RUN_STEPS = 'Run the commented steps in source.sql, and make the plan again.';

const tableName = ({ whole }: DeployedTable): string => placeName({ schema: whole.schema, table: whole.name });

function inputConditions({ problems, review, replicated }: Deployment): Condition[] {
  const unread = openProblems(problems, review.choices);
  const conditions: Condition[] = [];
  if (unread.length) {
    conditions.push({
      title: `${count(unread.length, 'part')} of the input could not be read`,
      action: 'Tables or changes may be missing from this plan. Correct the input, or accept what is unread.',
      places: [...new Set(unread.map(problemPlace))],
      blocks: true,
    });
  }
  if (!replicated.length) {
    const action = review.tables.length ? 'Settle the conditions on the tables.' : 'Put a table in scope.';
    conditions.push({ title: 'No table can be replicated yet', action, places: [], blocks: true });
  }
  return conditions;
}

function statusConditions({ review: { status, route } }: Deployment): Condition[] {
  if (status.state === 'maintained' || route.recording) return [];
  return [{ title: statusLabel(status), action: 'Ask the vendor whether you can rely on this route.', places: [] }];
}

/** A table that is held back blocks the plan, unless that is accepted or source.sql has the steps that let it in. */
function obstacleCondition({ title, fix, accepted }: Obstacle, hasSteps: boolean): Omit<Condition, 'places'> {
  if (accepted)
    return { title, action: 'You accepted this, so these tables are not replicated. Leave them out to confirm that.' };
  return {
    title,
    action: `${hasSteps ? RUN_STEPS : fix} Until then, these tables are not replicated.`,
    blocks: !hasSteps,
  };
}

function obstacleConditions({ tables }: Deployment): Condition[] {
  const groups = new Map<string, Condition & { places: string[] }>();
  for (const table of tables) {
    if (!table.obstacle) continue;
    const condition = obstacleCondition(table.obstacle, table.later.length > 0);
    const key = `${condition.title} ${condition.action}`;
    const group = groups.get(key) ?? { ...condition, places: [] };
    groups.set(key, group);
    group.places.push(tableName(table));
  }
  return [...groups.values()];
}

function findingConditions({ review, replicated }: Deployment): Condition[] {
  const byKey = new Map(replicated.map((table) => [keyOf(table.whole), table]));
  const tableAt = ({ schema, table }: Place): DeployedTable | undefined => byKey.get(tableKey(schema, table));
  const conditionOf = (cause: ReviewCause): Condition[] => {
    const { id, title, fix, verdict, statements } = cause;
    const places = failingPlaces(cause).filter(tableAt);
    if (!places.length) return [];
    const hasSteps = statements.length > 0 && places.every((place) => tableAt(place)?.later.length);
    const action = hasSteps ? RUN_STEPS : fix.text;
    return [{ title, action, places: places.map(placeName), finding: id, blocks: verdict === 'fails' }];
  };
  return review.causes.filter(({ tier }) => tier === 'decide').flatMap(conditionOf);
}

/** What can still stop the application's writes, keep source.sql from doing a step, or copy rows that are not wanted. */
function sourceConditions({ replicated, publication, existing, request }: Deployment): Condition[] {
  const published = existing.flatMap(({ tables }) => tables);
  const listsColumns = new Set(published.filter(({ columns }) => columns).map(keyOf));
  const filtersRows = new Set(published.filter(({ hasRowFilter }) => hasRowFilter).map(keyOf));
  const hasOtherChild = new Set(request.others.flatMap(({ inherits = [] }) => inherits.map(keyOf)));
  const getsFull = ({ now }: DeployedTable): boolean => now.some(({ sets }) => sets === 'full-identity');
  const kinds: [(table: DeployedTable) => boolean, title: string, action: string][] = [
    [
      ({ whole }) => !!publication && !!whole.partitionKey && (!whole.primaryKey.length || !!whole.deferrableKey),
      'A new partition will have no replica identity, so Postgres will refuse its updates',
      'Give each new partition one when you create it, or give the table a primary key.',
    ],
    [
      (table) => getsFull(table) && !!table.whole.partitionKey,
      'A new partition does not inherit REPLICA IDENTITY FULL',
      'Set it on each partition that you create.',
    ],
    [
      (table) => getsFull(table) && listsColumns.has(keyOf(table.whole)),
      'Another publication’s column list rules out REPLICA IDENTITY FULL',
      'Remove the column list. Until then source.sql skips that step, and updates can lose data.',
    ],
    [
      (table) => getsFull(table) && table.whole.columns.some(({ generated }) => generated),
      'From Postgres 18 on, a generated column rules out REPLICA IDENTITY FULL',
      'On such a server source.sql skips that step, and updates can lose data. Undo the step before you upgrade to one.',
    ],
    [
      ({ whole }) => filtersRows.has(keyOf(whole)),
      'Another publication filters these tables’ rows, but this plan replicates all of them',
      'Check that every row may leave the source, or leave the tables out.',
    ],
    [
      ({ whole }) => hasOtherChild.has(keyOf(whole)),
      'A copy of a table can include the rows of a child table that is not replicated',
      'Postgres reads inheritance children with their parent. Replicate both, or neither.',
    ],
  ];
  return kinds
    .map(([holds, title, action]) => ({ title, action, places: replicated.filter(holds).map(tableName) }))
    .filter(({ places }) => places.length);
}

/** In the order in which to settle them: what blocks, then the route, the tables, and the findings by likelihood. */
export function conditionsOf(deployment: Deployment): Condition[] {
  return [
    ...inputConditions(deployment),
    ...statusConditions(deployment),
    ...obstacleConditions(deployment),
    ...findingConditions(deployment),
    ...sourceConditions(deployment),
  ].sort((a, b) => Number(!!b.blocks) - Number(!!a.blocks));
}
