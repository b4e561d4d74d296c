import { listRoutes, type RouteFilter } from '../../lib/answers/routes';
import { DESTINATIONS } from '../../lib/destinations/registry';
import { SOURCE_IDS, sourceHas, sourceName, sourceOf } from '../../lib/sources/registry';
import { aboutTool, TOOLS } from '../../lib/tools/registry';
import type { Route } from '../../lib/tools/tool';

export interface Option {
  readonly id: string;
  readonly name: string;
}

type Ends = Pick<RouteFilter, 'from' | 'tool' | 'to'>;

/** Without `from`, of every source. */
function routesOf({ from, tool, to }: Ends): Route[] {
  return (from ? [from] : SOURCE_IDS).flatMap((source) => listRoutes({ from: source, tool, to }));
}

export function sourceOptions({ tool, to }: Ends = {}): Option[] {
  return SOURCE_IDS.filter((from) => routesOf({ from, tool, to }).length).map((id) => ({ id, name: sourceName(id) }));
}

export function ddlSourceOptions(): Option[] {
  return sourceOptions().filter(({ id }) => sourceHas(id, 'migrations') || sourceOf(id).loadSchemaReader);
}

export function toolOptions({ from, to }: Ends = {}): Option[] {
  return TOOLS.filter(({ id }) => routesOf({ from, to, tool: id }).length);
}

export function destinationOptions({ from, tool }: Ends = {}): Option[] {
  const routes = routesOf({ from, tool });
  return DESTINATIONS.filter(({ id }) => routes.some(({ to }) => to === id));
}

/** Some route is known from the tool's code as well as from its docs. */
export function hasCode(routes: readonly Route[]): boolean {
  return routes.some(({ tool, recording }) => !recording && aboutTool(tool).source);
}
