import { type ReactNode, useState } from 'react';

const LEAST_STEP = 30;

interface Props<Item> {
  readonly items: readonly Item[];
  readonly size: number;
  readonly children: (shown: readonly Item[]) => ReactNode;
}

/** The start of a list that may be very long, and more of it on request. */
export function Paged<Item>({ items, size, children }: Props<Item>): ReactNode {
  const [limit, setLimit] = useState(size);
  const rest = items.length - limit;
  const step = Math.min(rest, Math.max(limit, LEAST_STEP));
  return (
    <>
      {children(items.slice(0, limit))}
      {rest > 0 && (
        <button type="button" className="link mt-1 min-h-6 text-xs" onClick={() => setLimit(limit + step)}>
          Show {step.toLocaleString('en-US')} more{step < rest && ` of ${rest.toLocaleString('en-US')}`}
        </button>
      )}
    </>
  );
}
