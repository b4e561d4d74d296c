// Whatever replaces the user's schema or a received review goes through here, which keeps what it replaces.

import type { SourceFile } from '../../../lib/model/catalog';
import { keepEarlier } from '../../state/earlier-work';
import { hasDecisions } from './choices';
import { isExample } from './examples';
import {
  type EarlierReview,
  earlierStore,
  filesStore,
  type ReceivedReview,
  type ReviewSetup,
  reviewsStore,
} from './stores';
import { updateReviews } from './undo';

/** `before` ends the sentence "Your work is kept as it was before …". */
export function replaceOwn(setup: ReviewSetup, files: readonly SourceFile[], before: string): void {
  const reviews = reviewsStore.get();
  const old = { setup: reviews.own, files: [...filesStore.get()] };
  const hasWork =
    old.files.some((file) => file.text && !isExample(file)) ||
    hasDecisions(old.setup.choices) ||
    (setup.route !== old.setup.route && Object.keys(old.setup.route.settings).length > 0);
  if (hasWork) keepEarlier(earlierStore, before, { own: old });
  filesStore.set(files);
  updateReviews(reviews, { own: setup, showsReceived: false });
}

/** Moves the received review out of the way, if the user has made decisions on it. */
export function setReceivedAside(before: string): void {
  const { received, ...rest } = reviewsStore.get();
  if (!received?.edited) return;
  keepEarlier(earlierStore, before, { received });
  reviewsStore.set({ ...rest, showsReceived: false });
}

export function replaceReceived(received: ReceivedReview, before: string): void {
  setReceivedAside(before);
  updateReviews(reviewsStore.get(), { received, showsReceived: true });
}

export function restoreEarlier({ own, received }: EarlierReview): void {
  if (own) replaceOwn(own.setup, own.files, 'you went back');
  if (received) replaceReceived(received, 'you went back');
}
