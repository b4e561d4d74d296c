import type { ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly text: string;
  readonly className: string;
}

/** In a field, so that the keyboard can scroll it and select all of it. */
export function SqlText({ label, text, className }: Props): ReactNode {
  return (
    <textarea
      readOnly
      wrap="off"
      aria-label={label}
      value={text}
      className={`block w-full resize-none rounded-md border border-line bg-panel p-2 font-mono text-xs/5 ${className}`}
    />
  );
}
