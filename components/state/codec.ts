// Loaded when the first link is read or written.

import { type Link, readFragment } from '../../lib/links/fragment';
import { readMatrixState } from '../../lib/links/matrix-schema';

export { writeFragment } from '../../lib/links/fragment';

/** Other screens check their own state once they are loaded. The matrix's is checked here, to keep its first load small. */
export function readAddress(fragment: string): Link {
  const { screen, state } = readFragment(fragment);
  if (screen !== 'matrix' || state === undefined) return { screen, state };
  return { screen, state: readMatrixState(state) };
}
