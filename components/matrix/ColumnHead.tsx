import type { ReactNode } from 'react';
import { withDefaultTool } from '../routes/with-tools';
import { Popover } from '../ui/Popover';
import type { ColumnView } from './view';

const RouteNotes = withDefaultTool(async () => (await import('../routes/RouteNotes')).RouteNotes);

/** A column's name, its status, and what holds for the whole of it. */
export function ColumnHead({ column }: { readonly column: ColumnView }): ReactNode {
  const { route, label, name, status, summary } = column;
  return (
    <>
      <span className="block shrink-0 max-md:w-27 max-md:pl-1">{label}</span>{' '}
      <span className="block text-xs font-normal text-soft">
        <span className={`block ${status.state === 'deprecated' ? 'font-medium text-lossy' : ''}`}>{status.label}</span>{' '}
        <span className="block">From {status.knownFrom}</span>{' '}
        <Popover
          title={name}
          className="block text-left underline decoration-dotted underline-offset-2 hover:text-ink"
          button={summary}
        >
          <RouteNotes route={route} />
        </Popover>
      </span>
    </>
  );
}
