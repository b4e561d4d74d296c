import type { ReactNode } from 'react';
import { onDemand } from '../ui/on-demand';
import { Popover } from '../ui/Popover';
import type { ColumnView } from './view';

const RouteNotes = onDemand(async () => (await import('../routes/RouteNotes')).RouteNotes);

/** A column's name, its status, the age of our evidence, and what holds for all of its cells. */
export function ColumnHead({ column }: { readonly column: ColumnView }): ReactNode {
  const { route, label, name, status, summary } = column;
  const age = `From ${status.knownFrom}`;
  return (
    <>
      <span className="block">{label}</span>{' '}
      <span className="block text-[0.6875rem]/4 font-normal text-soft">
        <span className={`block ${status.state === 'deprecated' ? 'font-medium text-lossy' : ''}`}>
          {status.label.replace(status.date, '')}
          <span className="whitespace-nowrap">{status.date}</span>
        </span>{' '}
        <span className="line-clamp-2 print:line-clamp-none" title={age}>
          {age}
        </span>{' '}
        <Popover
          title={name}
          className="block py-1 text-left text-xs text-ink underline decoration-edge decoration-dotted underline-offset-2 hover:text-accent"
          button={summary}
        >
          <RouteNotes route={route} />
        </Popover>
      </span>
    </>
  );
}
