import type { ReactNode } from 'react';
import type { Comparison } from '../../../lib/review/compare/model';
import type { Workspace } from '../workspace/workspace';

// What the tables of a comparison share.

export const TABLE =
  'w-full text-left [&_:is(td,th)]:px-2 [&_:is(td,th)]:py-1.5 [&_tr]:break-inside-avoid [&_tr]:border-b [&_tr]:border-line print:text-[0.625rem] print:[&_*]:text-[length:inherit] print:[&_:is(td,th)]:px-1 print:[&_th]:whitespace-normal';

export interface TableProps {
  readonly comparison: Comparison;
  readonly workspace: Workspace;
}

export function Wide({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
    <section aria-label={label} tabIndex={0} className="relative overflow-x-auto print:overflow-visible">
      {children}
    </section>
  );
}
