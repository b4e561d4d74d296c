// Nothing replaces the user's work without a way back. Whatever a link, an example, a file or Clear takes the place of
// is put in a list, which a reload keeps too.

import { array, object, string, unknown } from 'zod/mini';
import { createSessionStore, textLength } from './session-store';
import type { Store } from './store';

export interface EarlierWork<State> {
  /** Ends the sentence "Your work is kept as it was before …". */
  readonly before: string;
  readonly state: State;
}

/** The newest comes first. */
export type EarlierStore<State> = Store<readonly EarlierWork<State>[]>;

const SAVED = array(object({ before: string(), state: unknown() }));
const MOST_ENTRIES = 10;
/** Longer text cannot be edited in the page, so the user still has it as a file. Only the newest such entry is kept. */
const LONGEST_OLDER_ENTRY = 4_000_000;

export function createEarlierStore<State>(name: string, read: (saved: unknown) => State): EarlierStore<State> {
  return createSessionStore<readonly EarlierWork<State>[]>(`${name}.earlier`, [], (saved) =>
    SAVED.parse(saved).map(({ before, state }) => ({ before, state: read(state) })),
  );
}

export function keepEarlier<State>(store: EarlierStore<State>, before: string, state: State): void {
  const older = store.get().filter((entry) => textLength(entry.state) <= LONGEST_OLDER_ENTRY);
  store.set([{ before, state }, ...older].slice(0, MOST_ENTRIES));
}
