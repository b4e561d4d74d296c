import { isSavedReview, readSavedReview, writeSavedReview } from '../lib/links/saved-review';
import { needsDecision, openProblems } from '../lib/review';
import type { Verdict } from '../lib/rules/verdict';
import { checkOutput, isSameFile, type OutputKind, saveBackup, saveOutput } from './output';
import type { Subject } from './subject';

const SAVED_REVIEW: OutputKind = { name: 'a saved review', matches: (content) => isSavedReview(content.toString()) };

/** Whether replacing a saved review loses something that the user decided. A damaged one may hold anything. */
function holdsDecisions(text: string): boolean {
  try {
    const { route, choices } = readSavedReview(text);
    const made = Object.values(choices).some((choice) => (Array.isArray(choice) ? choice.length > 0 : choice));
    return made || Object.keys(route.settings).length > 0;
  } catch {
    return true;
  }
}

/** `--save-review`. Gives what the user should be told. */
export async function saveReview(path: string, subject: Subject, failOn?: Verdict): Promise<string[]> {
  // The one input that is of this kind is the review that is being updated, so no input has to be listed.
  const replaced = await checkOutput(path, SAVED_REVIEW, []);
  const { catalog, problems, choices, nothingRead, baseline } = subject;
  if (nothingRead && (!catalog.tables.length || openProblems(problems, choices).length))
    return [`Nothing in the input could be read, so ${path} was not written.`];
  const openChanges = baseline?.changes.filter(({ verdict }) => needsDecision(verdict, failOn));
  const leftBehind = baseline?.leftBehind.length ? baseline.leftBehind : undefined;
  const text = writeSavedReview({ ...subject, choices: { ...choices, leftBehind }, openChanges });
  const updates = baseline && (await isSameFile(path, baseline.file));
  const losesWork = replaced?.length && !updates && replaced.toString() !== text && holdsDecisions(replaced.toString());
  const backup = losesWork && (await saveBackup(path, replaced));
  await saveOutput(path, SAVED_REVIEW, text, []);
  return backup
    ? [`${path} held another review, which is now in ${backup}. To add to a review, also give it with --review.`]
    : [];
}
