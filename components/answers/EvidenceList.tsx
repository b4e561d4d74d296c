import type { ReactNode } from 'react';
import type { Evidence } from '../../lib/rules/cause';

const KINDS: Readonly<Record<Evidence['kind'], string>> = {
  recorded: 'Measured with the real tool',
  page: 'Vendor’s page',
  source: 'Source, read and not run',
  engine: 'Destination’s step, checked on a real engine',
  docs: 'Documentation, not tested',
  assumption: 'Our assumption',
};

export function EvidenceList({ evidence }: { readonly evidence: readonly Evidence[] }): ReactNode {
  const distinct = new Map(evidence.map((item) => [item.label, item]));
  return (
    <ul className="space-y-1 text-xs text-soft wrap-anywhere">
      {[...distinct.values()].map(({ kind, label, url }) => (
        <li key={label}>
          {KINDS[kind]}:{' '}
          {url ? (
            <a className="link" href={url} target="_blank" rel="noreferrer">
              {label}
            </a>
          ) : (
            label
          )}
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
