import { type ReactNode, useEffect, useRef } from 'react';
import { useStore } from '../../state/store';
import { undo, undoStore } from './undo';

/** The last thing that one click did. It floats, so that nothing moves under the pointer. */
export function UndoBar(): ReactNode {
  const step = useStore(undoStore).at(-1);
  const message = useRef<HTMLParagraphElement>(null);
  // The control that was used mostly goes with its finding, which would drop the focus. The message takes it, and
  // not Undo, so that a second Enter or Space reverts nothing. Undo is one Tab away.
  useEffect(() => {
    if (step) message.current?.focus({ preventScroll: true });
  }, [step]);
  const leave = (how: () => void): void => {
    how();
    if (!undoStore.get().length)
      document.querySelector<HTMLElement>('[role=tab][aria-selected=true]')?.focus({ preventScroll: true });
  };
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 bottom-9 z-50 flex justify-center print:hidden"
    >
      {step && (
        <div className="pointer-events-auto flex items-center gap-2 rounded-lg border border-edge/60 bg-paper py-1.5 pr-1.5 pl-3 shadow-lg">
          <p ref={message} tabIndex={-1} className="mr-1 min-w-0 outline-none wrap-anywhere">
            {step.did}
          </p>
          <button type="button" className="button" onClick={() => leave(undo)}>
            Undo
          </button>
          <button
            type="button"
            className="button border-transparent"
            aria-label="Dismiss"
            onClick={() => leave(() => undoStore.set([]))}
          >
            ×
          </button>
        </div>
      )}
    </div>
  );
}
