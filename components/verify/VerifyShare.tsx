import { type ReactNode, useState } from 'react';
import { type VerifiedReview, type VerifyState, verifyLink } from '../../lib/links/verify-state';
import { Checkbox } from '../ui/Choice';
import { Popover } from '../ui/Popover';
import { SharedLink } from '../ui/SharedLink';

interface Props {
  readonly state: VerifyState;
  readonly review: VerifiedReview;
}

/** It is drawn anew each time that the popover opens, so the choice to share rows is never remembered. */
function LinkWithChoice({ state, review }: Props): ReactNode {
  const [withResults, setWithResults] = useState(false);
  const results = withResults
    ? ', and all the results and rows that you pasted'
    : '. It has none of your results or rows';
  return (
    <div className="space-y-2">
      <Checkbox checked={withResults} onChange={setWithResults}>
        Include the pasted results and rows
      </Checkbox>
      <SharedLink
        key={String(withResults)}
        link={() => verifyLink(state, review, withResults)}
        holds={`the names, types and keys of all tables, the route with your choices, and the options${results}`}
      />
    </div>
  );
}

export function VerifyShare(props: Props): ReactNode {
  return (
    <Popover button="Share" title="Share this view">
      <LinkWithChoice {...props} />
    </Popover>
  );
}
