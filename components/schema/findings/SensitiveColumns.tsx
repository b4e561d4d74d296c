import type { ReactNode } from 'react';
import { leaveOutSensitive, SENSITIVE_NAMES, sensitiveByKind } from '../../../lib/review/priorities/sensitive';
import { count } from '../../../lib/text';
import { Paged } from '../../ui/Paged';
import type { Workspace } from '../workspace/workspace';
import { SMALL_BUTTON } from './AcceptForm';
import { PlaceNames } from './PlaceNames';

const HEADING = 'Columns you may not want to replicate';

export function SensitiveColumns({ review, subject, change, openColumn }: Workspace): ReactNode {
  if (!review.sensitive.length) return null;
  return (
    <section aria-label={HEADING}>
      <h2 className="font-semibold">
        {HEADING} <span className="ml-1 text-xs font-normal text-soft">guessed from their names</span>
      </h2>
      <ul className="card mt-1.5 divide-y divide-line">
        {sensitiveByKind(review.sensitive).map(([kind, columns]) => {
          const keys = columns.filter(({ inKey }) => inKey);
          const removable = count(columns.length - keys.length, 'column');
          return (
            <li key={kind} className="flex flex-wrap items-start justify-between gap-x-6 gap-y-1 px-3 py-2">
              <div className="min-w-0 flex-1 basis-72">
                <h3 className="font-semibold">{SENSITIVE_NAMES[kind]}</h3>
                <Paged items={columns} size={12}>
                  {(shown) => (
                    <p className="text-xs wrap-anywhere">
                      <PlaceNames places={shown} onOpen={openColumn} />
                    </p>
                  )}
                </Paged>
                {keys.length > 0 && (
                  <p className="text-xs text-soft">
                    {keys.length > 1 ? `${keys.length} are` : 'One is'} part of a table’s key, and must stay.
                  </p>
                )}
              </div>
              {keys.length < columns.length && (
                <button
                  type="button"
                  className={SMALL_BUTTON}
                  onClick={() =>
                    change({ choices: leaveOutSensitive(subject.choices, columns) }, `Left out ${removable}.`)
                  }
                >
                  Leave out {removable}
                  <span className="sr-only"> of {SENSITIVE_NAMES[kind].toLowerCase()}</span>
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
