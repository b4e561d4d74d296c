import type { ReactNode } from 'react';
import type { Review } from '../../../lib/review/model';

/** How much of the audit ran, and why the rest did not. */
export function AuditNotes({ review: { audit } }: { readonly review: Review }): ReactNode {
  if (!audit) return null;
  const [coverage, ...details] = audit.notes;
  return (
    <p className="text-soft wrap-anywhere">
      <span className={audit.complete ? '' : 'font-semibold text-ink'}>{coverage}</span> {details.join(' ')}
    </p>
  );
}
