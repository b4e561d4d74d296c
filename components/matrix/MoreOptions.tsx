import type { ReactNode } from 'react';
import { VERDICT_MEANINGS, VERDICTS } from '../../lib/rules/verdict';
import { VerdictMark } from '../answers/VerdictMark';
import { BasisSwitch } from '../routes/BasisSwitch';
import { SettingsPopover } from '../routes/SettingsPopover';
import { Checkbox, Segmented, Select, toggled } from '../ui/Choice';
import { Popover } from '../ui/Popover';
import type { ToolbarProps } from './MatrixToolbar';
import { sourcesFor, withColumns } from './menu';

const VIEWS = [
  { id: 'table', name: 'Table' },
  { id: 'disagreements', name: 'Docs against code' },
] as const;

const ROW = 'flex flex-wrap items-center gap-x-3 gap-y-2';

/** The matrix's expert controls. */
export function MoreOptions({ menu, view, state, change }: ToolbarProps): ReactNode {
  const { from, verdicts, differing, hidden } = state;
  const { columns } = view;
  const sources = sourcesFor(menu, state);
  return (
    <div className={`${ROW} justify-between rounded-lg bg-panel px-3 py-2`}>
      <fieldset aria-label="Show only" className="flex flex-wrap items-center gap-1.5">
        <span className="caption" aria-hidden>
          Show only
        </span>
        {VERDICTS.map((verdict) => (
          <button
            key={verdict}
            type="button"
            className="chip"
            title={VERDICT_MEANINGS[verdict]}
            aria-pressed={verdicts.includes(verdict)}
            onClick={() => change({ verdicts: toggled(verdicts, verdict) })}
          >
            <VerdictMark verdict={verdict} />
          </button>
        ))}
        <button
          type="button"
          className="chip text-soft"
          aria-pressed={differing}
          onClick={() => change({ differing: !differing })}
        >
          docs and code differ
        </button>
      </fieldset>
      <div className={ROW}>
        {sources.length > 1 && (
          <Select
            label="Types of"
            value={from}
            options={sources}
            onChange={(next) => change(withColumns(menu, state, { from: next }))}
          />
        )}
        {view.hasCode && <BasisSwitch lead={state.lead} onChange={(lead) => change({ lead })} />}
        <Segmented label="View" value={state.view} options={VIEWS} onChange={(next) => change({ view: next })} />
        {columns.length > 1 && (
          <Popover title="Columns" button="Columns">
            {columns.map(({ key, name }) => (
              <Checkbox
                key={key}
                checked={!hidden.includes(key)}
                onChange={() => change({ hidden: toggled(hidden, key) })}
              >
                {name}
              </Checkbox>
            ))}
          </Popover>
        )}
        {view.hasSettings && (
          <SettingsPopover
            routes={columns.map(({ route }) => route)}
            settings={state.settings}
            onChange={(settings) => change({ settings })}
          />
        )}
      </div>
    </div>
  );
}
