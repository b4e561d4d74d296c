import type { ReactNode } from 'react';
import { onDemand } from './on-demand';
import { Popover } from './Popover';
import type { ShareProps } from './SharedLink';

const SharedLink = onDemand(async () => (await import('./SharedLink')).SharedLink);

export function Share(props: ShareProps): ReactNode {
  return (
    <Popover button="Share" title="Share this view" disabled={props.disabled}>
      <SharedLink {...props} />
    </Popover>
  );
}
