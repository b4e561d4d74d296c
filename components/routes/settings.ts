import { checkSettings } from '../../lib/answers/routes';
import type { SettingChoice } from '../../lib/rules/cause';
import type { Route, Setting, Settings } from '../../lib/tools/tool';

export type SettingsByTool = Record<string, Settings>;

/** The settings of a whole route: all but one column's. */
export const ROUTE_SCOPES: readonly Setting['scope'][] = ['type', 'misfit', 'table'];

/** Throws an InputError on a value that the setting cannot take. */
export function withSetting(all: SettingsByTool, tool: string, { name, value }: SettingChoice): SettingsByTool {
  const next = { ...all, [tool]: checkSettings(tool, { ...all[tool], [name]: value }) };
  return Object.fromEntries(Object.entries(next).filter(([, settings]) => Object.keys(settings).length));
}

interface RouteWithSettings {
  readonly route?: Route;
  /** The settings of the tools that were looked at before. */
  readonly toolSettings?: SettingsByTool;
}

/** Changes the route. The tool that is left keeps its settings, and the tool that is returned to gets its own back. */
export function switchRoute({ route, toolSettings = {} }: RouteWithSettings, next: Route): Required<RouteWithSettings> {
  if (!route || (route.tool === next.tool && route.from === next.from)) return { route: next, toolSettings };
  const kept = { ...toolSettings, [route.tool]: route.settings };
  return { route: { ...next, settings: { ...kept[next.tool], ...next.settings } }, toolSettings: kept };
}
