import { checkSettings } from '../../lib/answers/routes';
import type { SettingChoice } from '../../lib/rules/cause';
import type { Setting, Settings } from '../../lib/tools/tool';

export type SettingsByTool = Record<string, Settings>;

/** The settings of a whole route: all but one column's. */
export const ROUTE_SCOPES: readonly Setting['scope'][] = ['type', 'misfit', 'table'];

/** Throws an InputError on a value that the setting cannot take. */
export function withSetting(all: SettingsByTool, tool: string, { name, value }: SettingChoice): SettingsByTool {
  const next = { ...all, [tool]: checkSettings(tool, { ...all[tool], [name]: value }) };
  return Object.fromEntries(Object.entries(next).filter(([, settings]) => Object.keys(settings).length));
}
