import { type ReactNode, useState } from 'react';
import { type MatrixState, matrixLink } from '../../lib/links/matrix-state';
import { ToolChecklist } from '../routes/ToolChecklist';
import { ToolExtras } from '../routes/ToolExtras';
import { go } from '../state/address';
import { picksStore, setPicks } from '../state/picks';
import { Select } from '../ui/Choice';
import { Popover } from '../ui/Popover';
import { Share } from '../ui/Share';
import { MoreOptions } from './MoreOptions';
import { type Menu, withColumns, withPickedColumns } from './menu';
import type { MatrixView } from './view';

export type ChangeMatrix = (patch: Partial<MatrixState>, how?: 'push' | 'replace') => void;

export interface ToolbarProps {
  readonly menu: Menu;
  readonly view: MatrixView;
  readonly state: MatrixState;
  readonly change: ChangeMatrix;
}

const ALL_DESTINATIONS = { id: '', name: 'All' };
const NOT_LISTED = { id: '', name: 'My tool is not listed…' };

/** The destination and the tools. They show what the search names, and choosing here takes those names out of it. */
function ColumnChoice({ menu, view, state: typed, change }: ToolbarProps): ReactNode {
  const state = { ...typed, ...view.named };
  const { by, from, tool, tools = [], to } = state;
  const loaders = menu.tools.filter(({ destinations }) => destinations[from]?.includes(to));
  const pickedCount = loaders.filter(({ id }) => tools.includes(id)).length;

  const chooseDestination = (id: string): void => {
    setPicks({ to: id || undefined });
    change(withPickedColumns(menu, state, picksStore.get()));
  };
  const chooseTool = (id: string): void => {
    setPicks({ tool: id, to: undefined });
    change(withColumns(menu, state, { tool: id }));
  };
  const chooseTools = (ids: string[]): void => {
    setPicks({ tools: ids, to });
    change(withColumns(menu, state, { tools: ids.length ? ids : undefined }));
  };

  return (
    <>
      <Select
        label="Destination"
        value={by === 'tool' ? ALL_DESTINATIONS.id : to}
        options={[ALL_DESTINATIONS, ...menu.destinations]}
        onChange={chooseDestination}
      />
      {by === 'tool' ? (
        <Select
          label="Tool"
          value={tool}
          options={[...menu.tools, NOT_LISTED]}
          onChange={(id) => (id ? chooseTool(id) : go({ screen: 'measure' }))}
        />
      ) : (
        <Popover
          title="Tools to compare"
          button={`Tools: ${pickedCount ? `${pickedCount} of ${loaders.length}` : 'all'}`}
        >
          <ToolChecklist options={loaders} tools={tools} onChange={chooseTools} />
        </Popover>
      )}
    </>
  );
}

function usesOptions({ from, verdicts, differing, view, lead, settings }: MatrixState): boolean {
  const hasSettings = Object.keys(settings).length > 0;
  return (
    from !== 'postgres' || verdicts.length > 0 || differing || view !== 'table' || lead !== 'implemented' || hasSettings
  );
}

export function MatrixToolbar(props: ToolbarProps & { readonly onEnter: () => void }): ReactNode {
  const { menu, view, state, change, onEnter } = props;
  const { from, search } = state;
  const [asked, setAsked] = useState<boolean>();
  const isInUse = usesOptions(state);
  // Options that are in use stay in view, even after the last of them is set back.
  if (isInUse && asked === undefined) setAsked(true);
  const tools = new Set(view.columns.map(({ route }) => route.tool));
  const onlyTool = tools.size === 1 ? menu.tools.find(({ id }) => tools.has(id)) : undefined;
  return (
    <div className="flex flex-col gap-2 px-4 pb-3 print:hidden">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <input
          type="search"
          aria-label="Search types"
          placeholder={from === 'postgres' ? 'Try jsonb, or numeric to BigQuery' : 'Search for a type'}
          className="field min-w-56 flex-1 max-md:basis-full"
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          maxLength={1000}
          value={search}
          onChange={({ target }) => change({ search: target.value }, search && target.value ? 'replace' : 'push')}
          onKeyDown={({ key }) => key === 'Enter' && onEnter()}
        />
        <ColumnChoice {...props} />
        <div className="flex gap-2">
          <button type="button" className="button" aria-expanded={asked ?? false} onClick={() => setAsked(!asked)}>
            More options {isInUse && !asked && <span className="text-xs font-medium text-accent">in use</span>}
          </button>
          <Share
            link={() => matrixLink(state)}
            holds={`the columns, the search, the filters, the settings${state.recording ? ', your recording' : ''} and the open cell`}
          />
        </div>
      </div>
      {asked && <MoreOptions {...props} />}
      {onlyTool && <ToolExtras tool={onlyTool} />}
    </div>
  );
}
