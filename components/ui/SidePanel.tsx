import { type ReactNode, useEffect, useEffectEvent, useId, useRef } from 'react';

interface Props {
  readonly title: ReactNode;
  readonly subtitle: string;
  /** Beside Close. */
  readonly actions?: ReactNode;
  /** For a panel that is many Tabs away from what opened it. */
  readonly takesFocus?: boolean;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Details beside a table, in a flex row with it; on a phone, a sheet over its lower part. Escape closes it. */
export function SidePanel({ title, subtitle, actions, takesFocus, onClose, children }: Props): ReactNode {
  const id = useId();
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    if (takesFocus) panel.current?.focus({ preventScroll: true });
  }, [takesFocus]);
  const onKeyDown = useEffectEvent(({ key, target }: KeyboardEvent) => {
    // There, Escape has a meaning already.
    const taken =
      document.querySelector(':popover-open') || (target instanceof Element && target.matches('[type=search]'));
    if (key === 'Escape' && !taken) onClose();
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <section
      ref={panel}
      tabIndex={-1}
      aria-labelledby={id}
      className="z-40 overflow-y-auto overscroll-contain border-edge/60 bg-paper outline-none max-md:fixed max-md:inset-x-0 max-md:bottom-0 max-md:max-h-[75dvh] max-md:rounded-t-xl max-md:border-t max-md:shadow-[0_-8px_40px_#0005] md:sticky md:top-0 md:max-h-dvh md:w-[min(30rem,50%)] md:shrink-0 md:border-l print:static print:max-h-none print:w-auto print:border-0 print:shadow-none"
    >
      <div className="sticky top-0 z-10 flex items-start gap-2 border-b border-line bg-paper px-4 py-2">
        <h2 id={id} className="min-w-0 flex-1 font-semibold">
          {title} <span className="block text-xs font-normal text-soft">{subtitle}</span>
        </h2>
        {actions}
        <button type="button" className="button" onClick={onClose}>
          Close
        </button>
      </div>
      <div className="p-4">{children}</div>
    </section>
  );
}
