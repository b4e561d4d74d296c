import { checkSettings } from '../../../lib/answers/routes';
import type { Place } from '../../../lib/review/choices';
import type { Review } from '../../../lib/review/model';
import type { SettingChoice } from '../../../lib/rules/cause';
import type { Subject } from '../../worker/schema/subject';
import type { Change } from './desk';

/** What every view of a review is given. */
export interface Workspace {
  readonly subject: Subject;
  /** For a moment after a change, it is still that of the subject before. */
  readonly review: Review;
  readonly change: Change;
  /** The key of the column whose panel is open. */
  readonly opened?: string;
  readonly openColumn: (place: Place) => void;
}

export const settingText = ({ name, value }: SettingChoice): string => `${name}=${value}`;

export function applySetting({ subject: { route }, change }: Workspace, setting: SettingChoice): void {
  const settings = checkSettings(route.tool, { ...route.settings, [setting.name]: setting.value });
  change({ route: { ...route, settings } }, `Set ${settingText(setting)}.`);
}
