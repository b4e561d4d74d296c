import type { ReactNode } from 'react';
import { onDemand } from '../ui/on-demand';
import { Popover } from '../ui/Popover';
import type { SettingsProps } from './SettingsForm';

const SettingsForm = onDemand(async () => (await import('./SettingsForm')).SettingsForm);

/** Opens the settings of some routes. Its form is not in the first load. */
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
