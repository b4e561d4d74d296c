import { useEffect, useMemo } from 'react';
import { readSchemaState } from '../../../lib/links/schema-state';
import { pickedRoute } from '../../routes/picked';
import { switchRoute } from '../../routes/settings';
import { picksStore } from '../../state/picks';
import { useStore } from '../../state/store';
import { useLink } from '../../state/use-work';
import { setupOf } from './files';
import { replaceOwn, setReceivedAside } from './replace';
import { filesStore, type ReceivedReview, type ReviewSetup, type Reviews, reviewsStore, viewStore } from './stores';
import { undoStore, updateReviews } from './undo';

/** With `did`, which says in a sentence what was done, the change can be undone. */
export type ChangeSetup = (patch: Partial<ReviewSetup>, did?: string) => void;

export interface ShownReview {
  readonly setup: ReviewSetup;
  /** Set while a received review is shown. */
  readonly received?: ReceivedReview;
  readonly hasReceived: boolean;
  readonly linkProblem?: string;
  readonly change: ChangeSetup;
  readonly show: (which: 'own' | 'received') => void;
  /** Gives the user's own schema the received review's route and decisions. */
  readonly adopt: () => void;
}

function followPicks(): void {
  const reviews = reviewsStore.get();
  const { own } = reviews;
  const route = pickedRoute(picksStore.get(), own.route);
  if (route !== own.route) reviewsStore.set({ ...reviews, own: { ...own, ...switchRoute(own, route) } });
}

/** The review on the screen: the user's own, or a received one. A link is stored as received on its first change. */
export function useReviews(link: unknown): ShownReview {
  const stored = useStore(reviewsStore);
  const { state, problem } = useLink(link, readSchemaState);
  const linked = useMemo((): ReceivedReview | undefined => {
    if (!state) return undefined;
    const { route, choices, problems, catalog } = state;
    return { route, choices, problems: [...problems], catalog: JSON.stringify(catalog) };
  }, [state]);
  useEffect(() => {
    if (!state) return;
    viewStore.set(state.view);
    undoStore.set([]);
    setReceivedAside('you opened a link');
  }, [state]);
  const reviews: Reviews = linked ? { ...stored, received: linked, showsReceived: true } : stored;
  const received = reviews.showsReceived ? reviews.received : undefined;
  const setup = received ?? reviews.own;
  const showsOwn = !received;
  useEffect(() => {
    if (!showsOwn) return;
    // A review that has begun keeps its route, unless the user picks another while looking at it.
    const hasBegun = filesStore.get().length > 0 || Object.keys(reviewsStore.get().own.choices).length > 0;
    if (!hasBegun) followPicks();
    return picksStore.subscribe(followPicks);
  }, [showsOwn]);
  return {
    setup,
    received,
    hasReceived: reviews.received !== undefined,
    linkProblem: problem,
    change(given, did) {
      const patch = given.route ? { ...given, ...switchRoute(setup, given.route) } : given;
      const next = received ? { received: { ...received, ...patch, edited: true } } : { own: { ...setup, ...patch } };
      updateReviews(reviews, next, did);
    },
    show: (which) => updateReviews(reviews, { showsReceived: which === 'received' }),
    adopt() {
      reviewsStore.set(reviews);
      replaceOwn(setupOf(setup), filesStore.get(), 'you took over these decisions');
    },
  };
}
