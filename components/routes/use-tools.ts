import { type ReactNode, useMemo } from 'react';
import { isLoaded, loadTools } from '../../lib/tools/registry';
import type { Route } from '../../lib/tools/tool';
import { useLoadingMessage } from '../ui/on-demand';

/** Loads the rules of the routes' tools. Until they are there, it gives a message to show in place of any answer. */
export function useTools(routes: readonly Route[]): ReactNode {
  const missing = routes.flatMap(({ tool }) => (isLoaded(tool) ? [] : [tool])).join(' ');
  return useLoadingMessage(useMemo(() => (missing ? () => loadTools(missing.split(' ')) : undefined), [missing]));
}
