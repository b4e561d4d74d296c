// Loaded when the first link is read or written.

import { type Link, readFragment } from '../../lib/links/fragment';
import { readMatrixState, toolsWithSettings } from '../../lib/links/matrix-schema';
import { loadTools } from '../../lib/tools/registry';

export { writeFragment } from '../../lib/links/fragment';

/** Other screens check their own state once they are loaded. The matrix's is checked here, to keep its first load small. */
export async function readAddress(fragment: string): Promise<Link> {
  const { screen, state } = readFragment(fragment);
  if (screen !== 'matrix' || state === undefined) return { screen, state };
  await loadTools(toolsWithSettings(state));
  return { screen, state: readMatrixState(state) };
}
