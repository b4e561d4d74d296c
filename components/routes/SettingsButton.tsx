import type { ReactNode } from 'react';
import { type SettingsProps, shownSettings } from './SettingsForm';
import { SettingsPopover } from './SettingsPopover';

/** Nothing where the routes have no settings that matter on this screen. */
export function SettingsButton(props: SettingsProps): ReactNode {
  return shownSettings(props).length > 0 && <SettingsPopover {...props} />;
}
