import { makeRoute } from '../lib/answers/routes';
import { DESTINATIONS } from '../lib/destinations/registry';
import { InputError } from '../lib/errors';
import { VERDICTS, type Verdict } from '../lib/rules/verdict';
import { choose } from '../lib/suggest';
import type { Route, Settings } from '../lib/tools/tool';

export const FORMATS = ['table', 'json', 'csv', 'markdown', 'sql', 'audit'] as const;
export type Format = (typeof FORMATS)[number];

/** What every command takes, as typed. */
export interface CommonOptions {
  readonly tool?: string;
  readonly to?: string;
  readonly from?: string;
  readonly basis?: string;
  readonly set?: readonly string[];
  readonly format?: string;
  readonly failOn?: string;
  readonly edges?: boolean;
  /** The route of the file that `--recording` names, which is read before the command runs. */
  readonly recorded?: Route;
}

export function splitPair(flag: string, text: string, form = 'NAME=VALUE'): [name: string, value: string] {
  const at = text.indexOf('=');
  if (at < 1) throw new InputError(`${flag} takes ${form}, not "${text}".`);
  return [text.slice(0, at), text.slice(at + 1)];
}

/** A destination also goes by the name that answers print, such as PostgreSQL or SQL Server. */
export function destinationId(given: string): string {
  const word = given.toLowerCase().replace(/^mssql$/, 'sqlserver');
  return DESTINATIONS.find(({ name }) => name.toLowerCase() === word)?.id ?? (word === 'sqlserver' ? word : given);
}

/** The options, over a saved review's route where there is one. Its settings hold only for its own tool. */
export function routeOf({ tool, to, from, basis, set = [], recorded }: CommonOptions, saved?: Route): Route {
  if (recorded) return recorded;
  const kept = saved && (tool === undefined || tool.toLowerCase() === saved.tool) ? saved : undefined;
  const settings: Settings = { ...kept?.settings, ...Object.fromEntries(set.map((text) => splitPair('--set', text))) };
  return makeRoute({
    tool: tool ?? kept?.tool,
    from: from ?? saved?.from,
    to: to === undefined ? kept?.to : destinationId(to),
    lead: basis ?? saved?.lead,
    settings,
    recording: kept?.recording,
  });
}

/** The route of a command that only one tool has. */
export function routeOfTool(tool: string, command: string, options: CommonOptions): Route {
  const route = routeOf({ tool, ...options });
  if (route.tool !== tool) throw new InputError(`${command} is for the tool ${tool} alone: leave out --tool.`);
  return route;
}

export function formatOf({ format = 'table' }: CommonOptions): Format {
  return choose('format', format, FORMATS);
}

export function failLevelOf({ failOn }: CommonOptions): Verdict | undefined {
  return failOn === undefined ? undefined : choose('--fail-on level', failOn, VERDICTS.slice(1));
}

export function numberOf(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d*\.?\d+%?$/.test(text)) throw new InputError(`${flag} takes a number, not "${text}".`);
  return Number.parseFloat(text);
}
