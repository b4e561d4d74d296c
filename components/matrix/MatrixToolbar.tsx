import { type ReactNode, useState } from 'react';
import type { Link } from '../../lib/links/fragment';
import type { MatrixState } from '../../lib/links/matrix-state';
import { VERDICT_MEANINGS, VERDICTS } from '../../lib/rules/verdict';
import { VerdictMark } from '../answers/VerdictMark';
import { BasisSwitch } from '../routes/BasisSwitch';
import type { Option } from '../routes/options';
import { SettingsPopover } from '../routes/SettingsPopover';
import { Checkbox, offered, Segmented, Select, toggled } from '../ui/Choice';
import { Popover } from '../ui/Popover';
import { Share } from '../ui/Share';
import type { MatrixMenu, MatrixView } from './view';

export type ChangeMatrix = (patch: Partial<MatrixState>, how?: 'push' | 'replace') => void;

interface Props {
  readonly menu: MatrixMenu;
  readonly view: MatrixView;
  readonly state: MatrixState;
  readonly change: ChangeMatrix;
  readonly link: () => Link;
}

const PIVOTS = [
  { id: 'tool', name: 'By tool' },
  { id: 'destination', name: 'By destination' },
] as const;

const VIEWS = [
  { id: 'table', name: 'Table' },
  { id: 'disagreements', name: 'Page against source' },
] as const;

export function MatrixToolbar({ menu, view, state, change, link }: Props): ReactNode {
  const { by, from, tool, to, search, verdicts, differing, hidden } = state;
  const filtering = verdicts.length > 0 || differing || state.view !== 'table' || state.lead !== 'implemented';
  // A phone has no room for the second row until it is asked for.
  const [asked, setAsked] = useState<boolean>();
  const unfolded = asked ?? filtering;
  const { columns } = view;
  const sourcesOf = (next: MatrixState): readonly Option[] =>
    (next.by === 'tool'
      ? menu.tools.find(({ id }) => id === next.tool)
      : menu.destinations.find(({ id }) => id === next.to)
    )?.sources ?? [];
  const sources = sourcesOf(state);
  const shown = columns.filter(({ key }) => !hidden.includes(key));

  const pivot = (patch: Partial<MatrixState>): void => {
    const choices = sourcesOf({ ...state, ...patch });
    const source = offered(choices, patch.from ?? from) ?? choices[0]?.id ?? from;
    change({ ...patch, from: source, open: undefined, search: source === from ? search : '' });
  };

  return (
    <div className="flex flex-col gap-2 px-4 py-2.5 print:hidden">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Segmented label="Compare" value={by} options={PIVOTS} onChange={(next) => pivot({ by: next, hidden: [] })} />
        {by === 'tool' ? (
          <Segmented label="Tool" value={tool} options={menu.tools} onChange={(next) => pivot({ tool: next })} />
        ) : (
          <Select label="Destination" value={to} options={menu.destinations} onChange={(next) => pivot({ to: next })} />
        )}
        {sources.length > 1 && (
          <Select label="Types of" value={from} options={sources} onChange={(next) => pivot({ from: next })} />
        )}
        <input
          type="search"
          aria-label="Search types"
          placeholder={from === 'postgres' ? 'Search, or declare: numeric(50,10)[]' : 'Search, or declare any type'}
          className="field min-w-56 flex-1 font-mono"
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          maxLength={1000}
          value={search}
          onChange={({ target }) => change({ search: target.value }, search && target.value ? 'replace' : 'push')}
        />
        <div className="flex flex-wrap gap-2">
          <button
            type="button"
            className="button md:hidden"
            aria-expanded={unfolded}
            onClick={() => setAsked(!unfolded)}
          >
            Filters
          </button>
          {columns.length > 1 && (
            <Popover
              title="Columns"
              button={
                <>
                  {by === 'tool' ? 'Destinations' : 'Tools'}{' '}
                  {shown.length < columns.length && (
                    <span className="text-xs font-medium text-accent">
                      {shown.length} of {columns.length}
                    </span>
                  )}
                </>
              }
            >
              {columns.map((column) => (
                <Checkbox
                  key={column.key}
                  checked={shown.includes(column)}
                  disabled={shown.length === 1 && shown.includes(column)}
                  onChange={() => change({ hidden: toggled(hidden, column.key) })}
                >
                  {column.name}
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
          <Share link={link} holds="the columns, the search, the filters, the settings and the open cell" />
        </div>
      </div>
      <div className={`flex flex-wrap items-center justify-between gap-x-3 gap-y-2 ${unfolded ? '' : 'max-md:hidden'}`}>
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
            ≠ page and source differ
          </button>
        </fieldset>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
          {view.hasCode && <BasisSwitch lead={state.lead} onChange={(lead) => change({ lead })} />}
          <Segmented label="View" value={state.view} options={VIEWS} onChange={(view) => change({ view })} />
        </div>
      </div>
    </div>
  );
}
