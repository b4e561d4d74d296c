import { checkSettings } from '../../../lib/answers/routes';
import type { SavedReview } from '../../../lib/links/saved-review';
import type { Place } from '../../../lib/review/choices';
import type { Review } from '../../../lib/review/model';
import { openProblems } from '../../../lib/review/unread';
import type { SettingChoice } from '../../../lib/rules/cause';
import type { SettingsByTool } from '../../routes/settings';
import type { Subject } from '../../worker/schema/subject';
import { settingText } from './choices';
import type { ChangeSetup } from './use-reviews';

/** What is known of the input beside its catalog. Every export carries it. */
export type InputFacts = Pick<SavedReview, 'problems' | 'openChanges' | 'digests'>;

/** What every view of a review is given. */
export interface Workspace {
  readonly subject: Subject;
  /** For a moment after a change, it is still that of the subject before. */
  readonly review: Review;
  readonly change: ChangeSetup;
  readonly input: InputFacts;
  /** The settings of the other tools. */
  readonly toolSettings?: SettingsByTool;
  /** The key of the column whose panel is open. */
  readonly opened?: string;
  readonly openColumn: (place: Place) => void;
}

export function applySetting({ subject: { route }, change }: Workspace, setting: SettingChoice): void {
  const settings = checkSettings(route.tool, { ...route.settings, [setting.name]: setting.value });
  change({ route: { ...route, settings } }, `Set ${settingText(setting)}.`);
}

/** Some input could not be read, and that is not accepted. */
export function isIncomplete({ subject, input }: Workspace): boolean {
  return openProblems(input.problems ?? [], subject.choices).length > 0;
}
