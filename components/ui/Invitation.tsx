import type { ReactNode } from 'react';

interface Props {
  /** Absent where an example would replace the user's own text. */
  readonly onExample?: () => void;
  /** What to give, and what it will show. */
  readonly children: ReactNode;
}

/** Stands where a result will be, until there is input. */
export function Invitation({ onExample, children }: Props): ReactNode {
  return (
    <div className="card space-y-2 px-4 py-8 text-center">
      <p className="text-soft">{children}</p>
      {onExample && (
        <button type="button" className="button" onClick={onExample}>
          Show a worked example
        </button>
      )}
    </div>
  );
}
