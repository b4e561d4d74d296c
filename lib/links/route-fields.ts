import { _default, array, enum as oneOf, optional, record, string } from 'zod/mini';
import { listRoutes, type RouteFilter } from '../answers/routes';
import { InputError } from '../errors';
import { SOURCE_IDS } from '../sources/registry';
import { choose } from '../suggest';
import { aboutTool } from '../tools/registry';
import { BASES } from '../tools/tool';

/** What every screen with several routes keeps in its link. Defaults are part of the format and never change. */
export const ROUTE_FIELDS = {
  from: _default(string(), 'postgres'),
  /** By tool. */
  settings: _default(record(string(), record(string(), string())), {}),
  lead: _default(oneOf(BASES), 'implemented'),
  /** The tools that are compared. Absent: all of them. */
  tools: optional(array(string())),
};

/** Refuses a link that names a source, tool, destination or setting that this release does not have. */
export function checkRoutes(filter: RouteFilter): void {
  const { from = 'postgres', tool, tools = [], to, settings } = filter;
  choose('source', from, SOURCE_IDS);
  for (const id of tool === undefined ? tools : [tool, ...tools]) aboutTool(id);
  for (const source of SOURCE_IDS) listRoutes({ from: source, settings });
  if (!listRoutes(filter).length)
    throw new InputError(`No route leads from ${from}${tool ? ` by ${tool}` : ''}${to ? ` to ${to}` : ''}.`);
}
