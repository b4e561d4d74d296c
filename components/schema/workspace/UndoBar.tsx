import { type ReactNode, useEffect, useRef } from 'react';
import { useStore } from '../../state/store';
import { stepsStore, undo } from './desk';

/** The last thing that one click did. It floats, so that nothing moves under the pointer. */
export function UndoBar(): ReactNode {
  const step = useStore(stepsStore).at(-1);
  const button = useRef<HTMLButtonElement>(null);
  // The control that was used mostly goes with its finding, which would drop the focus.
  useEffect(() => {
    if (step) button.current?.focus({ preventScroll: true });
  }, [step]);
  const leave = (how: () => void): void => {
    how();
    if (!stepsStore.get().length)
      document.querySelector<HTMLElement>('[role=tab][aria-selected=true]')?.focus({ preventScroll: true });
  };
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 bottom-9 z-50 flex justify-center print:hidden"
    >
      {step && (
        <div className="pointer-events-auto flex items-center gap-2 rounded-lg border border-edge/60 bg-paper py-1.5 pr-1.5 pl-3 shadow-lg">
          <p className="mr-1 min-w-0 wrap-anywhere">{step.did}</p>
          <button ref={button} type="button" className="button" onClick={() => leave(undo)}>
            Undo
          </button>
          <button
            type="button"
            className="button border-transparent"
            aria-label="Dismiss"
            onClick={() => leave(() => stepsStore.set([]))}
          >
            ×
          </button>
        </div>
      )}
    </div>
  );
}
