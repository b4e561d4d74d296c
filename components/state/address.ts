import { InputError } from '../../lib/errors';
import type { Link } from '../../lib/links/fragment';
import { createStore } from './store';

export interface Address extends Link {
  /** Why the link in the address bar could not be opened. */
  readonly problem?: string;
}

/** What the address bar says, or is about to. */
export const address = createStore<Address>({ screen: '' });

/** Safari allows only 100 writes to the history in 10 seconds. */
const WRITE_PAUSE_MS = 200;
const NOT_LOADED = 'A part of typeatlas could not be loaded. Check the connection and reload the page.';

let waiting: { readonly link: Link; readonly timer: ReturnType<typeof setTimeout> } | undefined;
let queue: Promise<void> = Promise.resolve();

/** In the order of the calls. */
function withCodec(work: (codec: typeof import('./codec')) => void, onError: (error: unknown) => void): void {
  queue = queue
    .then(() => import('./codec'))
    .then(work)
    .catch(onError);
}

function takeWaiting(): Link | undefined {
  const link = waiting?.link;
  clearTimeout(waiting?.timer);
  waiting = undefined;
  return link;
}

function write(method: 'pushState' | 'replaceState', link: Link | undefined): void {
  if (!link) return;
  withCodec(
    // Next wraps the methods on `history` to re-render its one route, and may then write an older address back.
    ({ writeFragment }) => History.prototype[method].call(history, null, '', writeFragment(link)),
    // The screen works on without the address bar, and the next change tries again.
    () => undefined,
  );
}

function flush(): void {
  write('replaceState', takeWaiting());
}

/** `replace` is for changes that come in runs, such as typing, and should be one step back. */
export function go(link: Link, how: 'push' | 'replace' = 'push'): void {
  if (how === 'push') {
    flush();
    write('pushState', link);
  } else {
    takeWaiting();
    waiting = { link, timer: setTimeout(flush, WRITE_PAUSE_MS) };
  }
  address.set(link);
}

/** Takes a link's state out of the address bar, so that the screen shows the user's own work. */
export function leaveLink(): void {
  const { screen, state } = address.get();
  if (state !== undefined) go({ screen });
}

function read(): void {
  takeWaiting();
  if (!location.hash) address.set({ screen: '' });
  else {
    withCodec(
      ({ readAddress }) => address.set(readAddress(location.hash)),
      (error) => address.set({ screen: '', problem: error instanceof InputError ? error.message : NOT_LOADED }),
    );
  }
}

/** Follows the address bar, back and forward, until the function that it gives is called. */
export function followAddress(): () => void {
  read();
  addEventListener('popstate', read);
  return () => removeEventListener('popstate', read);
}
