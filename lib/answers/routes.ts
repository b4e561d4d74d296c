import { destinationOf } from '../destinations/registry';
import { InputError } from '../errors';
import { remember } from '../remember';
import { SOURCE_IDS } from '../sources/registry';
import { choose } from '../suggest';
import type { About, Status } from '../tools/about';
import { aboutTool, TOOLS, toolOf } from '../tools/registry';
import { BASES, type Route, type RouteNote, type Setting, type Settings } from '../tools/tool';
import { recordingsOn } from './recorded';

/** A route as a user names it: anything may be missing or misspelled. */
export interface RouteChoice {
  readonly tool?: string;
  readonly from?: string;
  readonly to?: string;
  readonly settings?: Settings;
  readonly lead?: string;
  readonly recording?: Route['recording'];
}

const SWITCHES: readonly (readonly string[])[] = [
  ['false', '0', 'off', 'no'],
  ['true', '1', 'on', 'yes'],
];

function settingValue(setting: Setting, value: string): string {
  if (!setting.choices) {
    setting.check?.(value);
    return value;
  }
  // Any spelling of on or off will do for a switch.
  const synonyms =
    setting.choices.length === 2 ? SWITCHES.find((words) => words.includes(value.toLowerCase())) : undefined;
  return (
    setting.choices.find((choice) => synonyms?.includes(choice)) ??
    choose(`value of ${setting.name}`, value, setting.choices)
  );
}

/** The settings under their proper names and values, sorted, without those that are at their default. */
export function checkSettings(toolId: string, given: Settings): Settings {
  if (!Object.keys(given).length) return {};
  const tool = aboutTool(toolId);
  const names = tool.settings.map(({ name }) => name);
  const chosen = new Map(
    Object.entries(given).map(([name, value]) => [choose(`${tool.name} setting`, name, names), value]),
  );
  const changed = tool.settings.flatMap((setting) => {
    const text = chosen.get(setting.name);
    const value = text === undefined ? setting.default : settingValue(setting, text);
    return value === setting.default ? [] : [[setting.name, value] as const];
  });
  return Object.fromEntries(changed);
}

/** Fills in the defaults, and refuses what no tool has with a suggestion. */
export function makeRoute(choice: RouteChoice = {}): Route {
  const from = choose('source', choice.from ?? 'postgres', SOURCE_IDS);
  const takers = TOOLS.filter(({ destinations }) => destinations[from]);
  const tool = aboutTool(choice.tool ?? takers[0]?.id ?? '');
  const destinations = tool.destinations[from];
  if (!destinations) {
    throw new InputError(
      `${tool.name} does not take ${from} as a source. Choose ${takers.map(({ id }) => id).join(' or ')}.`,
    );
  }
  return {
    tool: tool.id,
    from,
    to: choose(`${tool.name} destination`, choice.to ?? destinations[0] ?? '', destinations),
    settings: checkSettings(tool.id, choice.settings ?? {}),
    lead: choose('basis', choice.lead ?? 'implemented', BASES),
    ...(choice.recording && !TOOLS.some(({ id }) => id === tool.id) && { recording: choice.recording }),
  };
}

export interface RouteFilter extends Omit<RouteChoice, 'settings'> {
  /** By tool. */
  readonly settings?: Readonly<Record<string, Settings>>;
  /** Narrows the routes to these tools, unless `tool` is given or none of them has such a route. */
  readonly tools?: readonly string[];
}

/** Every route from a source, narrowed to a tool or a destination where one is given. */
export function listRoutes({ from = 'postgres', tool, tools, to, settings, lead }: RouteFilter = {}): Route[] {
  const routesOf = (isWanted: (about: About) => boolean): Route[] =>
    TOOLS.filter(isWanted).flatMap(({ id, destinations }) =>
      (destinations[from] ?? [])
        .filter((destination) => to === undefined || destination === to)
        .map((destination) => makeRoute({ tool: id, from, to: destination, settings: settings?.[id], lead })),
    );
  if (tool !== undefined) return routesOf(({ id }) => id === tool);
  const picked = routesOf(({ id }) => tools?.includes(id) ?? false);
  return picked.length ? picked : routesOf(({ sameAs }) => !sameAs);
}

/** "PeerDB → ClickHouse" */
export function routeName({ tool, to }: Pick<Route, 'tool' | 'to'>): string {
  return `${aboutTool(tool).name} → ${destinationOf(to).name}`;
}

/** The settings that matter on the route. */
export function settingsOn({ tool, from, to }: Pick<Route, 'tool' | 'from' | 'to'>): Setting[] {
  return aboutTool(tool).settings.filter(
    (setting) => (setting.to?.includes(to) ?? true) && (setting.from ?? from) === from,
  );
}

const withDefaults = remember(
  ({ tool, settings }: Route): Settings => ({
    ...Object.fromEntries(aboutTool(tool).settings.map((setting) => [setting.name, setting.default])),
    ...settings,
  }),
);

/** Every setting of the route's tool: the defaults, then the route's, then one column's own. */
export function allSettings(route: Route, overrides?: Settings): Settings {
  return overrides ? { ...withDefaults(route), ...overrides } : withDefaults(route);
}

export function notesOn(route: Route): readonly RouteNote[] {
  return toolOf(route.tool).notes({ from: route.from, to: route.to, settings: allSettings(route) });
}

/** A route for a report in JSON, which names a recording but does not repeat what it measured. */
export function reportedRoute({ recording, ...route }: Route): object {
  if (!recording) return route;
  const { tool, destination, date, partly } = recording;
  return { ...route, recording: { tool, destination, date, partly } };
}

export function statusOf(route: Pick<Route, 'tool' | 'from' | 'to'>): Status {
  const status = aboutTool(route.tool).status(route);
  // The one with the default settings, since a setting may choose an older release.
  const recording = recordingsOn(route).find(({ settings }) => !Object.keys(settings).length);
  if (!recording) return status;
  return {
    ...status,
    knownFrom: `${status.knownFrom}, and a run of version ${recording.version} on ${recording.date}`,
  };
}
