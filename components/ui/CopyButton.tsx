import { type ReactNode, useEffect, useState } from 'react';

interface Props {
  readonly children: string;
  readonly text: () => string | Promise<string>;
  readonly className?: string;
  readonly disabled?: boolean;
}

export function CopyButton({ children, text, className = 'button', disabled }: Props): ReactNode {
  const [outcome, setOutcome] = useState('');
  useEffect(() => {
    const timer = outcome ? setTimeout(() => setOutcome(''), 3000) : undefined;
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(await text());
      setOutcome('Copied.');
    } catch {
      setOutcome('The browser gives no access to the clipboard here.');
    }
  };
  return (
    <>
      <button type="button" className={className} disabled={disabled} onClick={copy}>
        {children}
      </button>
      <output className="text-xs text-soft empty:absolute">{outcome}</output>
    </>
  );
}
