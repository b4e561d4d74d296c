import { type ReactNode, useEffect, useRef, useState } from 'react';

export const SMALL_BUTTON = 'button h-auto min-h-7 max-w-full shrink py-0.5 text-left text-xs whitespace-normal';

interface Props {
  readonly label: string;
  readonly onAccept: (reason: string) => void;
}

/** A button that asks for the reason. */
export function AcceptForm({ label, onAccept }: Props): ReactNode {
  const [reason, setReason] = useState<string>();
  const asking = reason !== undefined;
  const field = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (asking) field.current?.focus();
  }, [asking]);
  return (
    <>
      <button
        ref={button}
        type="button"
        className={SMALL_BUTTON}
        aria-expanded={asking}
        onClick={() => setReason(asking ? undefined : '')}
      >
        {label}
      </button>
      {asking && (
        <form
          className="flex w-full gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            onAccept(reason.trim());
            setReason(undefined);
          }}
        >
          <input
            ref={field}
            required
            pattern=".*\S.*"
            aria-label="Reason"
            placeholder="Why this is acceptable"
            className="field min-w-0 flex-1"
            value={reason}
            onChange={({ target }) => setReason(target.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Escape') return;
              event.stopPropagation();
              setReason(undefined);
              button.current?.focus();
            }}
          />
          <button type="submit" className="button">
            Accept
          </button>
        </form>
      )}
    </>
  );
}
