import { loadTools } from '../../lib/tools/registry';
import type { Route } from '../../lib/tools/tool';

export function downloadFailed(): never {
  throw new Error('A part of the explorer could not be loaded. Check the connection and try again.');
}

/** Makes the route's tool known to this thread: its rules are fetched, or made again from its recording. */
export async function loadRoute(route: Route): Promise<Route> {
  if (route.recording) (await import('../../lib/probe/recorded/tool').catch(downloadFailed)).openRoute(route);
  else await loadTools([route.tool]).catch(downloadFailed);
  return route;
}

export function loadRoutes(routes: readonly Route[]): Promise<Route[]> {
  return Promise.all(routes.map(loadRoute));
}
