import { type ReactNode, useId } from 'react';

interface Props {
  readonly label: string;
  /** Gives the control, which must take this id. */
  readonly children: (id: string) => ReactNode;
}

/** A control with its label before it, on one line. */
export function Labelled({ label, children }: Props): ReactNode {
  const id = useId();
  return (
    <span className="inline-flex items-center gap-1.5">
      <label htmlFor={id} className="caption">
        {label}
      </label>
      {children(id)}
    </span>
  );
}
