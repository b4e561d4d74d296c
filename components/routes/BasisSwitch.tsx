import type { ReactNode } from 'react';
import type { Basis } from '../../lib/tools/tool';
import { Segmented } from '../ui/Choice';

const OPTIONS = [
  { id: 'implemented', name: 'Its code' },
  { id: 'documented', name: 'Its docs' },
] as const;

interface Props {
  readonly lead: Basis;
  readonly onChange: (lead: Basis) => void;
}

export function BasisSwitch({ lead, onChange }: Props): ReactNode {
  return (
    <span className="inline-flex items-center gap-1.5">
      <span className="caption" aria-hidden>
        Verdicts follow
      </span>
      <Segmented label="Verdicts follow" value={lead} options={OPTIONS} onChange={onChange} />
    </span>
  );
}
