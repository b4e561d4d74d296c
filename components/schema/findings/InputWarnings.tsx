import type { ReactNode } from 'react';
import { placeName } from '../../../lib/review/choices';
import { incompleteNotes } from '../../../lib/review/exports/report-notes';
import { markAccepted } from '../../../lib/review/unread';
import { count } from '../../../lib/text';
import { VerdictMark } from '../../answers/VerdictMark';
import { Paged } from '../../ui/Paged';
import type { Workspace } from '../workspace/workspace';

/** What the findings do not cover: input that could not be read, and a saved review's changes that are not accepted. */
export function InputWarnings({ subject, input: { problems = [], openChanges = [] } }: Workspace): ReactNode {
  const [incomplete] = incompleteNotes(markAccepted(problems, subject.choices));
  if (!incomplete && !openChanges.length) return null;
  return (
    <section aria-label="Warnings" className="space-y-1 rounded-md bg-fails-wash px-3 py-2 wrap-anywhere">
      {incomplete && <p>{incomplete}</p>}
      {openChanges.length > 0 && (
        <p>The saved review has {count(openChanges.length, 'schema change')} that the command line has not accepted:</p>
      )}
      <Paged items={openChanges} size={5}>
        {(shown) =>
          shown.map((change) => (
            <p key={change.key}>
              <VerdictMark verdict={change.verdict} /> <code>{placeName(change)}</code> {change.change}.{' '}
              {change.message}
            </p>
          ))
        }
      </Paged>
    </section>
  );
}
