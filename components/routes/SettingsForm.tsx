import { type ReactNode, useId, useState } from 'react';
import { settingsOn } from '../../lib/answers/routes';
import { messageOf } from '../../lib/errors';
import { aboutTool } from '../../lib/tools/registry';
import type { Route, Setting } from '../../lib/tools/tool';
import { type SettingsByTool, withSetting } from './settings';

interface FieldProps {
  readonly setting: Setting;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

export function SettingField({ setting, value, onChange }: FieldProps): ReactNode {
  const id = useId();
  const [refused, setRefused] = useState<{ readonly text: string; readonly why: string }>();
  const { name, description, choices } = setting;
  const shared = { id, 'aria-describedby': `${id}-about` };
  const type = (text: string): void => {
    try {
      setting.check?.(text);
      setRefused(undefined);
      onChange(text);
    } catch (error) {
      setRefused({ text, why: messageOf(error) });
    }
  };
  return (
    <div className="flex items-start justify-between gap-3 py-2">
      <div className="min-w-0">
        <label htmlFor={id}>
          <code className={value === setting.default ? 'text-xs' : 'text-xs font-bold text-accent'}>{name}</code>
        </label>
        <p id={`${id}-about`} className={`text-xs ${refused ? 'text-fails' : 'text-soft'}`}>
          {refused?.why ?? description}
        </p>
      </div>
      {choices ? (
        <select {...shared} className="field shrink-0" value={value} onChange={({ target }) => onChange(target.value)}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          className="field w-32 shrink-0 font-mono"
          spellCheck={false}
          aria-invalid={refused !== undefined}
          value={refused?.text ?? value}
          onChange={({ target }) => type(target.value)}
        />
      )}
    </div>
  );
}

export interface SettingsProps {
  readonly routes: readonly Route[];
  readonly settings: SettingsByTool;
  /** Which settings matter on this screen. */
  readonly scopes?: readonly Setting['scope'][];
  readonly onChange: (settings: SettingsByTool) => void;
}

/** The settings that matter on the routes, by tool, with any others that the user has changed. */
export function shownSettings({
  routes,
  settings,
  scopes = ['type'],
}: SettingsProps): { tool: string; own: Setting[] }[] {
  return [...new Set(routes.map(({ tool }) => tool))].flatMap((tool) => {
    const relevant = new Set(routes.filter((route) => route.tool === tool).flatMap(settingsOn));
    const own = [...relevant].filter(
      ({ name, scope }) => scopes.includes(scope) || settings[tool]?.[name] !== undefined,
    );
    return own.length ? [{ tool, own }] : [];
  });
}

export function SettingsForm(props: SettingsProps): ReactNode {
  const { settings, onChange } = props;
  const tools = shownSettings(props);
  const reset = (): void => {
    let rest = settings;
    for (const { tool, own } of tools)
      for (const setting of own) rest = withSetting(rest, tool, { name: setting.name, value: setting.default });
    onChange(rest);
  };
  return (
    <>
      {tools.map(({ tool, own }) => (
        <fieldset key={tool} className="mb-2 min-w-0 divide-y divide-line">
          <legend className="caption border-0">{aboutTool(tool).name}</legend>
          {own.map((setting) => (
            <SettingField
              key={setting.name}
              setting={setting}
              value={settings[tool]?.[setting.name] ?? setting.default}
              onChange={(value) => onChange(withSetting(settings, tool, { name: setting.name, value }))}
            />
          ))}
        </fieldset>
      ))}
      <button type="button" className="button" onClick={reset}>
        Back to the defaults
      </button>
    </>
  );
}
