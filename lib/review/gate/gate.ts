import type { Problem } from '../../model/catalog';
import { severity, type Verdict, worst } from '../../rules/verdict';
import { type Place, placeName } from '../choices';
import type { OpenChange, Review, ReviewCause } from '../model';
import type { CausePlace } from '../places';
import { failingPlaces } from '../review';
import { openProblems } from '../unread';
import type { SinceReview } from './changes-since';
import type { StaleName } from './follow-renames';

export type GatePlace = Place & Pick<CausePlace, 'sourceType' | 'atRisk' | 'count'>;

/** One thing that the saved review has not accepted. */
export interface GateItem {
  readonly kind: 'finding' | 'change' | 'scope';
  /** What `--accept` takes. */
  readonly id: string;
  readonly verdict: Verdict;
  /** It fails the gate. */
  readonly blocks: boolean;
  readonly title: string;
  readonly message: string;
  readonly fix?: string;
  readonly places: readonly GatePlace[];
}

export interface GateOptions {
  /** Without a level nothing blocks, and the gate only reports. */
  readonly failOn?: Verdict;
  readonly edges?: boolean;
}

export interface Gate {
  /** Absent without a level. */
  readonly passed?: boolean;
  readonly failOn?: Verdict;
  /** The worst of the items. */
  readonly verdict: Verdict;
  /** Those that block come first, then the worst. */
  readonly items: readonly GateItem[];
  readonly harmlessChanges: number;
  readonly rewritesChecked: boolean;
  /** Input that could not be read and is not accepted. */
  readonly unread: readonly Problem[];
}

/** Whether a verdict needs a decision: it is unknown or worse, or reaches a level that is set lower than that. */
export function needsDecision(verdict: Verdict, failOn: Verdict = 'unknown'): boolean {
  return severity(verdict) >= Math.min(severity(failOn), severity('unknown'));
}

type Unjudged = Omit<GateItem, 'blocks'>;

function findingItem(cause: ReviewCause, edges?: boolean): Unjudged[] {
  const places = failingPlaces(cause, edges);
  const [first] = places;
  if (!first) return [];
  const alike = places.every(({ message }) => message === first.message);
  return [
    {
      kind: 'finding',
      id: cause.id,
      verdict: cause.verdict,
      title: cause.title,
      message: alike ? first.message : cause.message,
      fix: first.fix.text,
      places: places.map(({ schema, table, column, sourceType, atRisk, count }) => ({
        schema,
        table,
        column,
        sourceType,
        atRisk,
        count,
      })),
    },
  ];
}

function changeItem({ key, schema, table, column, verdict, change, message, fix }: OpenChange): Unjudged {
  return { kind: 'change', id: key, verdict, title: change, message, fix, places: [{ schema, table, column }] };
}

export function staleScopeText({ list, place, renamedTo }: StaleName): string {
  const [verb, effect] = list === 'only' ? ['names', 'is not checked'] : ['leaves out', 'is no longer left out'];
  const happened = renamedTo ? `is now called ${placeName(renamedTo)} and ${effect}` : 'the schema no longer has';
  return `The saved scope ${verb} ${placeName(place)}, which ${happened}.`;
}

function scopeItem(stale: StaleName): Unjudged {
  const flag = stale.list === 'only' ? '--only' : '--leave-out';
  return {
    kind: 'scope',
    id: 'scope',
    verdict: 'unknown',
    title: 'The scope is stale',
    message: staleScopeText(stale),
    fix: `Update the pipeline’s own list. Then give ${flag} again, or accept this to ${stale.renamedTo ? 'follow the rename' : 'remove the name'}.`,
    places: [stale.place],
  };
}

/** Holds today's review, and what has changed since the saved one, against a level. */
export function checkGate(
  review: Review,
  since: SinceReview,
  problems: readonly Problem[],
  { failOn, edges }: GateOptions,
): Gate {
  const changes = since.changes.filter(({ verdict }) => verdict !== 'exact');
  const causes = review.causes.filter(({ verdict }) => needsDecision(verdict, failOn));
  // A stale scope or an undeclared type means that something was not checked at all, so it blocks at every level.
  const blocks = ({ kind, id, verdict }: Unjudged): boolean =>
    failOn !== undefined && (kind === 'scope' || id === 'undeclared-type' || severity(verdict) >= severity(failOn));
  const items = [
    ...since.staleScope.map(scopeItem),
    ...changes.map(changeItem),
    ...causes.flatMap((cause) => findingItem(cause, edges)),
  ]
    .map((item) => ({ ...item, blocks: blocks(item) }))
    .sort((a, b) => Number(b.blocks) - Number(a.blocks) || severity(b.verdict) - severity(a.verdict));
  const unread = openProblems(problems, review.choices);
  return {
    passed: failOn && !unread.length && !items.some((item) => item.blocks),
    failOn,
    verdict: worst(items),
    items,
    harmlessChanges: since.changes.length - changes.length,
    rewritesChecked: since.rewritesChecked,
    unread,
  };
}
