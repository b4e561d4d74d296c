import type { ReactNode } from 'react';
import { severity } from '../../lib/rules/verdict';
import { count } from '../../lib/text';
import { BASIS_HEADINGS } from '../answers/labels';
import { VerdictMark } from '../answers/VerdictMark';
import type { CellView } from './view';

function differenceText({ basis, type }: NonNullable<CellView['differs']>): string {
  if (type !== undefined) return `${BASIS_HEADINGS[basis]}: ${type ?? 'no type'}`;
  return basis === 'documented' ? 'Its docs differ' : 'Its code differs';
}

export function CellSummary({ cell }: { readonly cell: CellView }): ReactNode {
  const { type, verdict, known, reason, rare, likeliest, differs } = cell;
  const isSafe = severity(verdict) < severity('unknown');
  return (
    <>
      <span className="cell-type">
        {type === null ? <span className="text-soft">No type</span> : <code>{type}</code>}{' '}
        <span data-known={known}>{known}</span>
      </span>{' '}
      <small>
        <VerdictMark verdict={verdict} />
        {rare > 0 && isSafe && `, except ${count(rare, 'rare value')}`}
      </small>
      {reason && <small className={isSafe ? undefined : 'text-ink'}> {reason}</small>}
      {rare > 0 && !isSafe && <small> {count(rare, 'rare value needs', 'rare values need')} care too</small>}
      {likeliest.map((title) => (
        <small key={title}> Watch for: {title}</small>
      ))}
      {differs && <small className="italic"> {differenceText(differs)}</small>}
    </>
  );
}
