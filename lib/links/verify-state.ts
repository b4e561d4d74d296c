import { _default, enum as oneOf, optional, type output, strictObject, string } from 'zod/mini';
import { openRoute } from '../probe/recorded/tool';
import { PACKED_CATALOG, unpackCatalog } from './catalog';
import { CHOICES, ROUTE } from './choices';
import { checkState, type Link } from './fragment';

const text = _default(string(), '');

const REVIEW = strictObject({ catalog: PACKED_CATALOG, route: ROUTE, choices: _default(CHOICES, {}) });

const VERIFY = strictObject({
  /** The sender's schema, route and choices, which stand in for those of the reader's Schema screen. */
  review: optional(REVIEW),
  step: _default(oneOf(['structure', 'totals', 'rows']), 'structure'),
  /** The options, as they were typed. Empty means not set. */
  table: text,
  key: text,
  schema: text,
  changedColumn: text,
  changedAfter: text,
  /** The results of the queries. */
  structure: text,
  sourceTotals: text,
  arrivedTotals: text,
  sourceRows: text,
  arrivedRows: text,
});

export type VerifyState = output<typeof VERIFY>;
export type VerifiedReview = output<typeof REVIEW>;

export const VERIFY_DEFAULTS: VerifyState = VERIFY.parse({});

export function readVerifyState(data: unknown): VerifyState {
  const state = checkState(VERIFY, data);
  if (!state.review) return state;
  unpackCatalog(state.review.catalog);
  return { ...state, review: { ...state.review, route: openRoute(state.review.route) } };
}

/** The results of the queries are the user's data, so a link has them only `withResults`. */
export function verifyLink(state: VerifyState, review: VerifiedReview, withResults: boolean): Link {
  const { step, table, key, schema, changedColumn, changedAfter } = state;
  const shared = withResults ? state : { step, table, key, schema, changedColumn, changedAfter };
  return {
    screen: 'verify',
    state: { ...Object.fromEntries(Object.entries(shared).filter(([, value]) => value)), review },
  };
}
