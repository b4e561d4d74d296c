import { dropLarge, keepLarge, readLarge, type Ticket } from './large-work';
import { createStore, type Store } from './store';

/** The stores whose work the browser has refused to keep over a reload. */
export const unsavedWork = createStore<readonly string[]>([]);

const SAVE_PAUSE_MS = 400;
/** In characters. Saving makes several copies of the text, and copies of more than this can crash the tab. */
const LONGEST_SAVED = 32_000_000;

/** The total length of the strings in a state. */
export function textLength(value: unknown): number {
  if (typeof value === 'string') return value.length;
  return Object.values(value ?? {}).reduce((sum: number, part) => sum + textLength(part), 0);
}

function ticketAt(key: string): Ticket | undefined {
  return JSON.parse(sessionStorage.getItem(`${key}.large`) ?? 'null') ?? undefined;
}

/** Small work is written at once, so this can run as the page closes. `isLatest` is asked after any wait. */
async function write(key: string, state: unknown, isLatest: () => boolean): Promise<void> {
  // Older work goes first, so that it never comes back in the place of work that could not be kept.
  const older = ticketAt(key);
  if (older) dropLarge(older).catch(() => undefined);
  for (const own of [key, `${key}.large`]) sessionStorage.removeItem(own);
  if (textLength(state) > LONGEST_SAVED) throw new RangeError('The work is too large to keep.');
  const text = JSON.stringify(state);
  try {
    sessionStorage.setItem(key, text);
  } catch {
    const ticket = await keepLarge(text);
    if (isLatest()) sessionStorage.setItem(`${key}.large`, JSON.stringify(ticket));
    else await dropLarge(ticket);
  }
}

/** Small work is back before this returns. */
async function restore<State>(key: string, store: Store<State>, read: (saved: unknown) => State): Promise<void> {
  const ticket = ticketAt(key);
  const saved = ticket ? await readLarge(ticket) : sessionStorage.getItem(key);
  if (saved !== null && store.get() === store.initial) store.set(read(JSON.parse(saved)));
}

/**
 * A store that a reload of this tab keeps. Its name starts with its screen's id. `read` checks what was saved, and throws
 * if it is of no use.
 */
export function createSessionStore<State>(name: string, initial: State, read: (saved: unknown) => State): Store<State> {
  const store = createStore(initial);
  if (typeof window === 'undefined') return store;
  const key = `typeatlas.${name}`;
  // It fails where storage is switched off, or another release wrote this: start afresh.
  restore(key, store, read).catch(() => undefined);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let writing = 0;
  const save = async (): Promise<void> => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    const state = store.get();
    writing++;
    const kept = await write(key, state, () => store.get() === state).then(
      () => true,
      () => false,
    );
    writing--;
    unsavedWork.set([...unsavedWork.get().filter((other) => other !== name), ...(kept ? [] : [name])]);
  };
  store.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_PAUSE_MS);
  });
  addEventListener('pagehide', save);
  addEventListener('beforeunload', (event) => {
    const isLarge = writing > 0 || (timer !== undefined && ticketAt(key) !== undefined);
    if (isLarge || unsavedWork.get().includes(name)) event.preventDefault();
  });
  return store;
}
