// What the Schema screen keeps over a reload.

import { boolean, object, optional, type output, string } from 'zod/mini';
import { makeRoute } from '../../../lib/answers/routes';
import { CHOICES, ROUTE } from '../../../lib/links/choices';
import { ROUTE_FIELDS } from '../../../lib/links/route-fields';
import { SAVED_INPUT } from '../../../lib/links/saved-review';
import { SCHEMA_VIEW, type SchemaView } from '../../../lib/links/schema-state';
import type { SourceFile } from '../../../lib/model/catalog';
import { openRoute } from '../../../lib/probe/recorded/tool';
import { createEarlierStore } from '../../state/earlier-work';
import { FILES } from '../../state/files';
import { createSessionStore } from '../../state/session-store';

const SETUP = object({
  route: ROUTE,
  /** The settings of the tools that were looked at before the present one. */
  toolSettings: optional(ROUTE_FIELDS.settings),
  choices: CHOICES,
  audit: optional(string()),
  openChanges: SAVED_INPUT.shape.openChanges,
});

const RECEIVED = object({
  ...SETUP.shape,
  ...SAVED_INPUT.shape,
  /** A packed catalog, as JSON. */
  catalog: string(),
  /** The user has made decisions on it, which neither its link nor its file has. */
  edited: optional(boolean()),
});

const REVIEWS = object({ own: SETUP, received: optional(RECEIVED), showsReceived: boolean() });
const EARLIER = object({ own: optional(object({ setup: SETUP, files: FILES })), received: optional(RECEIVED) });

/** All that a review rests on beside its schema. */
export type ReviewSetup = output<typeof SETUP>;
/** A review from a link or a file. It lies beside the user's own schema, and never takes its place. */
export type ReceivedReview = output<typeof RECEIVED>;
export type Reviews = output<typeof REVIEWS>;
/** Has one of its two fields. */
export type EarlierReview = output<typeof EARLIER>;

export const filesStore = createSessionStore<readonly SourceFile[]>('schema.files', [], FILES.parse);
export const viewStore = createSessionStore<SchemaView>('schema.view', 'findings', SCHEMA_VIEW.parse);
export const earlierStore = createEarlierStore<EarlierReview>('schema', EARLIER.parse);
export const reviewsStore = createSessionStore<Reviews>(
  'schema',
  { own: { route: makeRoute(), choices: {} }, showsReceived: false },
  (saved) => {
    const reviews = REVIEWS.parse(saved);
    openRoute(reviews.own.route);
    if (reviews.received) openRoute(reviews.received.route);
    return reviews;
  },
);
