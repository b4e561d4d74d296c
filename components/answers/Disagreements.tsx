import type { ReactNode } from 'react';
import type { Disagreement } from '../../lib/answers/disagreement';
import { PHASE_PHRASES } from './labels';
import { show, showChange } from './shown';
import { ValueText } from './ValueText';

/** Three cells: what it is about, what the tool's docs say, and what its code does. */
export function DisagreementCells({ disagreement }: { readonly disagreement: Disagreement }): ReactNode {
  if (disagreement.about !== 'value') {
    return (
      <>
        <td className="text-soft">{disagreement.about === 'type' ? 'Destination type' : disagreement.label}</td>
        <td data-label="Its docs">{disagreement.page === null ? 'No type' : <code>{disagreement.page}</code>}</td>
        <td data-label="Its code">{disagreement.source === null ? 'No type' : <code>{disagreement.source}</code>}</td>
      </>
    );
  }
  const { value, readable, page, source, phase } = disagreement;
  const { before, after } = showChange(page, source);
  return (
    <>
      <td className="text-soft">
        <ValueText shown={show({ value: readable ?? value })} />
        {phase && <span className="block text-xs">in {PHASE_PHRASES[phase]}</span>}
      </td>
      <td data-label="Its docs">
        <ValueText shown={before} />
      </td>
      <td data-label="Its code">
        <ValueText shown={after} />
      </td>
    </>
  );
}

export function DisagreementTable({ disagreements }: { readonly disagreements: readonly Disagreement[] }): ReactNode {
  // The two types are already shown side by side.
  const listed = disagreements.filter(({ about }) => about !== 'type');
  if (!listed.length) return null;
  return (
    <table className="w-full table-fixed text-left [&_td]:border-t [&_td]:border-line [&_td]:py-1.5 [&_td]:pr-2 [&_td]:align-top [&_code]:text-xs">
      <thead>
        <tr className="caption *:py-1 *:font-medium">
          <th scope="col">About</th>
          <th scope="col">Its docs</th>
          <th scope="col">Its code</th>
        </tr>
      </thead>
      <tbody>
        {listed.map((disagreement) => (
          <tr key={JSON.stringify(disagreement)}>
            <DisagreementCells disagreement={disagreement} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
