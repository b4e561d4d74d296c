// Turns the user's picks into routes that exist.

import { makeRoute } from '../../lib/answers/routes';
import { TOOLS } from '../../lib/tools/registry';
import type { Route } from '../../lib/tools/tool';
import type { Picks } from '../state/picks';
import { offered } from '../ui/Choice';
import { destinationOptions, toolOptions } from './options';

/** For the `tools` of a `RouteFilter`. Undefined means all. */
export function pickedTools({ tools }: Picks): string[] | undefined {
  const known = tools.filter((id) => offered(TOOLS, id));
  return known.length ? known : undefined;
}

/** The one route that best fits the picks. It is `present` itself if that fits, or if it comes from a recording. */
export function pickedRoute(picks: Picks, present: Route = makeRoute()): Route {
  if (present.recording) return present;
  const { from, lead } = present;
  const wanted = offered(destinationOptions({ from }), picks.to);
  const tools = toolOptions({ from, to: wanted });
  const tool = [picks.tool, ...picks.tools, present.tool].find((id) => offered(tools, id)) ?? tools[0]?.id;
  const to = wanted ?? offered(destinationOptions({ from, tool }), present.to);
  if (tool !== present.tool) return makeRoute({ from, lead, tool, to });
  return to === undefined || to === present.to ? present : { ...present, to };
}

interface SeveralRoutes {
  readonly from: string;
  readonly to?: string;
  readonly tool?: string;
  readonly tools?: readonly string[];
}

/** The state of a screen with several routes, narrowed to the picks. `to` is used where no destination is picked. */
export function withPickedRoutes<State extends SeveralRoutes>(state: State, picks: Picks, to?: string): State {
  const { from } = state;
  const destination = offered(destinationOptions({ from }), picks.to) ?? to;
  const tools = pickedTools(picks);
  const tool = tools ? undefined : offered(toolOptions({ from, to: destination }), state.tool);
  return { ...state, to: destination, tools, tool };
}
