import type { ReactNode } from 'react';
import { SMALL_BUTTON } from '../findings/AcceptForm';
import type { ShownReview } from './use-reviews';

/** Stands in for the editor while a review from a link or a file is shown. */
export function ReceivedBar({ shown, hasOwn }: { readonly shown: ShownReview; readonly hasOwn: boolean }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 border-b border-line bg-panel px-4 py-1.5 print:hidden">
      <p>
        This review came from a link or a file, which holds the catalog and no DDL.
        {hasOwn && ' Your own schema is kept.'}
      </p>
      <button type="button" className={SMALL_BUTTON} onClick={() => shown.show('own')}>
        {hasOwn ? 'Back to my schema' : 'Paste my own schema'}
      </button>
      <button type="button" className={SMALL_BUTTON} onClick={shown.adopt}>
        Use its decisions on {hasOwn ? 'my schema' : 'newer DDL'}
      </button>
    </div>
  );
}
