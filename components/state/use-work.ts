import { useCallback, useMemo } from 'react';
import { string } from 'zod/mini';
import { messageOf } from '../../lib/errors';
import { address, leaveLink } from './address';
import { createEarlierStore, type EarlierStore, keepEarlier } from './earlier-work';
import { type Picks, picksStore, usePicks } from './picks';
import { createSessionStore } from './session-store';
import { type Store, useStore } from './store';

export interface ScreenProps {
  /** The state in the address bar, not yet checked. Undefined in a bare link. */
  readonly link: unknown;
}

interface Opened<State> {
  readonly state?: State;
  readonly problem?: string;
}

/** The state that a link holds, or why it cannot be used. */
export function useLink<State>(link: unknown, read: (data: unknown) => State): Opened<State> {
  return useMemo(() => {
    try {
      return link === undefined ? {} : { state: read(link) };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }, [link, read]);
}

/** A screen's present work and the work that was replaced. */
export interface WorkStore<State> {
  readonly current: Store<State>;
  readonly earlier: EarlierStore<State>;
  /** Checks a state that comes from a link or from the browser's storage. */
  readonly read: (data: unknown) => State;
  /** Gives the work the user's destination and tools. */
  readonly withPicks: (state: State, picks: Picks) => State;
  /** The picks, as JSON, at the last change of the work. Only newer ones are applied to it. */
  readonly picksSeen: Store<string>;
}

export function createWorkStore<State>(
  name: string,
  initial: State,
  read: (data: unknown) => State,
  withPicks: WorkStore<State>['withPicks'] = (state) => state,
): WorkStore<State> {
  return {
    current: createSessionStore(name, initial, read),
    earlier: createEarlierStore(name, read),
    read,
    withPicks,
    picksSeen: createSessionStore(`${name}.picks`, JSON.stringify(picksStore.initial), string().parse),
  };
}

function followPicks<State>({ withPicks }: WorkStore<State>, state: State, picks: Picks, seen: string): State {
  return JSON.stringify(picks) === seen ? state : withPicks(state, picks);
}

function save<State>({ current, picksSeen }: WorkStore<State>, state: State): void {
  current.set(state);
  picksSeen.set(JSON.stringify(picksStore.get()));
  leaveLink();
}

export interface Work<State> extends Opened<State> {
  readonly state: State;
  /** A link is shown, and the user's own work lies behind it. */
  readonly hidesOwn: boolean;
  readonly earlier: EarlierStore<State>;
  /** With `replaces`, what the patch overwrites is kept. It ends the sentence "Your work is kept as it was before …". */
  readonly change: (patch: Partial<State>, replaces?: string) => void;
  readonly restore: (state: State) => void;
}

const isEmpty = (value: unknown): boolean => !value || (Array.isArray(value) && !value.length);

function overwritesInput<State extends object>(state: State, patch: Partial<State>, initial: State): boolean {
  const keys = Object.keys(patch) as (keyof State)[];
  return keys.some((key) => !isEmpty(state[key]) && state[key] !== patch[key] && state[key] !== initial[key]);
}

/**
 * The state of a screen that holds the user's own text, which never enters the address bar. A link is shown without
 * touching the stored work. The first change makes it the user's own and keeps what they had as earlier work.
 */
export function useWork<State extends object>(store: WorkStore<State>, link?: unknown): Work<State> {
  const { current, earlier, read, picksSeen } = store;
  const own = useStore(current);
  const picks = usePicks();
  const seen = useStore(picksSeen);
  const picked = useMemo(() => followPicks(store, own, picks, seen), [store, own, picks, seen]);
  const { state: linked, problem } = useLink(link, read);
  const change = useCallback(
    (patch: Partial<State>, replaces?: string) => {
      const stored = current.get();
      const shown = address.get().state !== undefined && linked;
      if (shown && stored !== current.initial) keepEarlier(earlier, 'you opened a link', stored);
      else if (!shown && replaces && overwritesInput(stored, patch, current.initial))
        keepEarlier(earlier, replaces, stored);
      save(store, { ...(shown || followPicks(store, stored, picksStore.get(), picksSeen.get())), ...patch });
    },
    [store, current, earlier, picksSeen, linked],
  );
  return {
    state: linked ?? picked,
    problem,
    hidesOwn: linked !== undefined && own !== current.initial,
    earlier,
    change,
    restore(state) {
      if (own !== current.initial) keepEarlier(earlier, 'you went back', own);
      save(store, state);
    },
  };
}
