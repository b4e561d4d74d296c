import type { ReactNode } from 'react';
import type { Evidence } from '../../lib/rules/cause';

/** A recording's and an engine's label say by themselves what they are. */
const PREFIXES: Readonly<Record<Evidence['kind'], string>> = {
  recorded: '',
  page: 'Its docs: ',
  source: 'Its code: ',
  engine: '',
  docs: 'Docs: ',
  assumption: 'Our assumption: ',
};

export function EvidenceList({ evidence }: { readonly evidence: readonly Evidence[] }): ReactNode {
  const distinct = new Map(evidence.map((item) => [item.label, item]));
  return (
    <ul className="space-y-1 text-xs text-soft wrap-anywhere">
      {[...distinct.values()].map(({ kind, label, url, partly }) => (
        <li key={label}>
          {PREFIXES[kind]}
          {url ? (
            <a className="link" href={url} target="_blank" rel="noreferrer">
              {label}
            </a>
          ) : (
            label
          )}
          {partly && `. ${partly}`}
        </li>
      ))}
    </ul>
  );
}

export function Unconfirmed({ children }: { readonly children?: string }): ReactNode {
  if (!children) return null;
  return (
    <p className="text-xs text-soft">
      <span className="font-medium text-unknown">Unconfirmed.</span> {children}
    </p>
  );
}
