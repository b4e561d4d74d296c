import type { ReactNode } from 'react';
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
  const hasExceptions = verdict === 'exact' && rare > 0;
  return (
    <>
      {type === null ? <span className="text-soft">No type</span> : <code>{type}</code>}{' '}
      <small className={hasExceptions ? undefined : 'cell-verdict'}>
        <VerdictMark verdict={verdict} />
        {hasExceptions && `, except ${count(rare, 'rare value')}`}
      </small>
      {reason && <small className={verdict === 'reshaped' ? undefined : 'text-ink'}> {reason}</small>}
      {rare > 0 && !hasExceptions && <small> {count(rare, 'rare value needs', 'rare values need')} care</small>}
      {likeliest.map((title) => (
        <small key={title}> Watch for: {title}</small>
      ))}
      {differs && <small className="italic"> {differenceText(differs)}</small>}
      <small data-known={known}> {known}</small>
    </>
  );
}
