import type { ReactNode } from 'react';
import { severity } from '../../lib/rules/verdict';
import { VerdictMark } from '../answers/VerdictMark';
import type { CellView } from './view';

export function CellSummary({ cell }: { readonly cell: CellView }): ReactNode {
  const { type, verdict, reason, prominent, edges, differs } = cell;
  const harmful = severity(verdict) > severity('unknown');
  return (
    <>
      <code>{type ?? '—'}</code>{' '}
      <small className="max-md:ml-1 max-md:inline">
        <VerdictMark verdict={verdict} />
        {edges > 0 && ` · +${edges}\u00a0edge`}
        {differs && differs.type === undefined && <span className="text-accent">{` ≠\u00a0${differs.from}`}</span>}
      </small>
      {harmful && reason && <small className="text-ink"> {reason}</small>}
      {prominent.map((title) => (
        <small key={title}> Edge: {title}</small>
      ))}
      {differs?.type !== undefined && (
        <small className="text-accent">{` ≠ ${differs.from}: ${differs.type ?? 'no type'}`}</small>
      )}
    </>
  );
}
