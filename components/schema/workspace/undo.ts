import { leaveLink } from '../../state/address';
import { createStore } from '../../state/store';
import { type Reviews, reviewsStore } from './stores';

interface UndoStep {
  /** Says in a sentence what was done. */
  readonly did: string;
  readonly before: Reviews;
}

const MOST_STEPS = 20;
export const undoStore = createStore<readonly UndoStep[]>([]);

/** With `did`, the change can be undone. Without it, no earlier one can be, as that would take this one back too. */
export function updateReviews(before: Reviews, patch: Partial<Reviews>, did?: string): void {
  undoStore.set(did ? [...undoStore.get(), { did, before }].slice(-MOST_STEPS) : []);
  reviewsStore.set({ ...before, ...patch });
  leaveLink();
}

export function undo(): void {
  const step = undoStore.get().at(-1);
  if (!step) return;
  undoStore.set(undoStore.get().slice(0, -1));
  reviewsStore.set(step.before);
}
