import type { ReactNode } from 'react';
import { Notice } from '../../ui/Notice';
import { hasDecisions } from './choices';
import type { ShownReview } from './use-reviews';

/** While there is no schema, says that the decisions on the last one will apply to the next. */
export function KeptDecisions({ setup: { choices }, change }: ShownReview): ReactNode {
  if (!hasDecisions(choices)) return null;
  const forget = (): void => change({ choices: {}, openChanges: undefined }, 'Forgot the decisions.');
  return (
    <Notice className="mx-4 mt-4 max-w-2xl">
      Your scope, overrides and acceptances are kept, and will apply to the next schema that you open.{' '}
      <button type="button" className="link min-h-6" onClick={forget}>
        Forget them
      </button>
    </Notice>
  );
}
