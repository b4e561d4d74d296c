import type { ReactNode } from 'react';
import type { VerifyState } from '../../lib/links/verify-state';
import { Popover } from '../ui/Popover';

interface Props {
  readonly state: VerifyState;
  readonly change: (patch: Partial<VerifyState>) => void;
}

const FIELDS = [
  ['schema', 'Schema, database or dataset in the destination', 'As predicted'],
  ['changedColumn', 'Column that says when a row last changed', 'updated_at'],
  ['changedAfter', 'Leave out rows that changed after (UTC, or with an offset)', '2026-03-01 12:00'],
  ['key', 'Key columns, if the chosen table declares none', 'tenant_id, number'],
] as const;

export function Options({ state, change }: Props): ReactNode {
  const set = FIELDS.filter(([name]) => state[name]).length;
  const button = <>Options {set > 0 && <span className="text-xs font-medium text-accent">{set} set</span>}</>;
  return (
    <Popover button={button} title="Options">
      <div className="space-y-3">
        {FIELDS.map(([name, label, placeholder]) => (
          <label key={name} className="block space-y-1">
            <span className="caption block">{label}</span>
            <input
              className="field w-full"
              spellCheck={false}
              placeholder={placeholder}
              disabled={name === 'key' && !state.table}
              value={state[name]}
              onChange={({ target }) => change({ [name]: target.value })}
            />
          </label>
        ))}
        <p className="text-xs text-soft">The queries depend on these, so set them before you run the queries.</p>
      </div>
    </Popover>
  );
}
