import { listRoutes, type RouteFilter } from '../../lib/answers/routes';
import { SOURCE_IDS, sourceName, systemOf } from '../../lib/answers/sources';
import { DESTINATIONS } from '../../lib/destinations/registry';
import { TOOLS } from '../../lib/tools/registry';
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
  return sourceOptions().filter(({ id }) => id === 'postgres' || systemOf(id)?.schemaReader);
}

export function toolOptions({ from, to }: Ends = {}): Option[] {
  const routes = routesOf({ from, to });
  return TOOLS.filter(({ id }) => routes.some(({ tool }) => tool === id));
}

export function destinationOptions({ from, tool }: Ends = {}): Option[] {
  const routes = routesOf({ from, tool });
  return DESTINATIONS.filter(({ id }) => routes.some(({ to }) => to === id));
}

/** The wanted choice if it is on offer. */
export function offered(options: readonly Option[], wanted: string | undefined): string | undefined {
  return options.find(({ id }) => id === wanted)?.id;
}
