import type { ReactNode } from 'react';
import { Popover } from '../ui/Popover';
import type { SettingsProps } from './SettingsForm';
import { withDefaultTool } from './with-tools';

const SettingsForm = withDefaultTool(async () => (await import('./SettingsForm')).SettingsForm);

/** Opens the settings of some routes. It needs no tool to be loaded until then. */
export function SettingsPopover(props: SettingsProps): ReactNode {
  const changed = new Set(
    props.routes.flatMap(({ tool }) => Object.keys(props.settings[tool] ?? {}).map((name) => `${tool} ${name}`)),
  ).size;
  const button = (
    <>Settings {changed > 0 && <span className="text-xs font-medium text-accent">{changed} changed</span>}</>
  );
  return (
    <Popover button={button} title="Settings">
      <SettingsForm {...props} />
    </Popover>
  );
}
