import { type ReactNode, useEffect, useRef, useState } from 'react';
import { makeRoute } from '../../lib/answers/routes';
import { type CellFilter, DAMAGED, type RowsSummary, sameCause } from '../../lib/answers/rows';
import type { SettingChoice } from '../../lib/rules/cause';
import { VERDICTS } from '../../lib/rules/verdict';
import { count } from '../../lib/text';
import type { Route } from '../../lib/tools/tool';
import { Legend } from '../answers/Legend';
import { RoutePicker } from '../routes/RoutePicker';
import { Checkbox } from '../ui/Choice';
import type { CellPlace, Overview } from '../worker/rows/overview';
import { AnswerPanel } from './AnswerPanel';
import { Causes, INVALID } from './Causes';
import { StateMark } from './CellContent';
import { RowsGrid } from './RowsGrid';

interface Props {
  /** At the side. */
  readonly inputs: ReactNode;
  readonly route: Route;
  readonly onRoute: (route: Route) => void;
  /** Beside the route. */
  readonly actions: ReactNode;
  readonly overview?: Overview;
  /** Changes when the rows are others, which closes the open cell. */
  readonly rowsId: unknown;
  readonly pending: boolean;
  /** Above the grid: progress, failures, notes. */
  readonly children: ReactNode;
}

const ONLY_DAMAGED: CellFilter = { states: DAMAGED };
const STATES = ['invalid', ...VERDICTS.toReversed()] as const;

/** A cause that a setting or another route has removed filters nothing. */
function applicable(filter: CellFilter | undefined, { causes, cells }: RowsSummary): CellFilter | undefined {
  if (filter === INVALID) return cells.invalid ? filter : undefined;
  return !filter || 'states' in filter || causes.some(({ finding }) => sameCause(finding, filter)) ? filter : undefined;
}

function firstColumnOf(filter: CellFilter | undefined, { summary, invalid }: Overview): number {
  if (filter === INVALID) return invalid[0]?.column ?? 0;
  const cause = filter && 'id' in filter ? summary.causes.find(({ finding }) => sameCause(finding, filter)) : undefined;
  return Math.max(
    0,
    summary.columns.findIndex(({ name }) => name === cause?.columns[0]?.name),
  );
}

/** What pasted rows and an Arrow file share: inputs at the side, then the route, the causes, the grid and one cell. */
export function Workbench({ inputs, route, onRoute, actions, overview, rowsId, pending, children }: Props): ReactNode {
  const grid = useRef<HTMLTableElement>(null);
  const [wanted, setWanted] = useState<CellFilter>();
  const [cell, setCell] = useState<{ readonly place: CellPlace; readonly rowsId: unknown }>();
  const filter = overview && applicable(wanted, overview.summary);
  const opened = cell && cell.rowsId === rowsId ? cell.place : undefined;
  const filterKey = JSON.stringify(filter) ?? '';
  const lastKey = useRef(filterKey);
  useEffect(() => {
    // Another filter brings a new grid, and may remove the control that had the focus.
    if (lastKey.current !== filterKey && document.activeElement === document.body)
      grid.current?.focus({ preventScroll: true });
    lastKey.current = filterKey;
  }, [filterKey]);
  const onFilter = (next: CellFilter | undefined): void => {
    setWanted(next);
    setCell(undefined);
  };
  const close = (): void => {
    setCell(undefined);
    grid.current?.focus();
  };
  const onSetting = ({ name, value }: SettingChoice): void => {
    onRoute(makeRoute({ ...route, settings: { ...route.settings, [name]: value } }));
    // The button goes with its finding.
    grid.current?.focus({ preventScroll: true });
  };

  return (
    <div className="flex flex-col lg:min-h-0 lg:flex-1 lg:flex-row">
      <div className="relative shrink-0 space-y-3 border-line p-4 lg:w-[26rem] lg:overflow-y-auto lg:border-r">
        {inputs}
      </div>
      <div className="flex min-w-0 flex-1 flex-col lg:overflow-y-auto">
        <div className="space-y-2 px-4 pb-2 lg:pt-4">
          <div className="flex flex-wrap items-center justify-between gap-2">
            <RoutePicker route={route} scopes={['type']} onChange={onRoute} />
            <div className="flex flex-wrap gap-2">{actions}</div>
          </div>
          {children}
          {overview && (
            <div aria-busy={pending} className="fading">
              <Causes summary={overview.summary} filter={filter} onFilter={onFilter} onSetting={onSetting} />
            </div>
          )}
        </div>
        {overview && (
          <section aria-label="What arrives" aria-busy={pending} className="fading flex flex-1 flex-col">
            <div className="flex flex-wrap items-center gap-x-4 px-4 pb-1">
              <output aria-label="Counts" className="flex flex-1 flex-wrap items-baseline gap-x-3 max-md:basis-full">
                <span className="font-semibold">{count(overview.summary.rows, 'row')}</span>{' '}
                {STATES.filter((state) => overview.summary.cells[state]).map((state) => (
                  <span key={state} className="text-xs text-soft">
                    <StateMark state={state} /> {count(overview.summary.cells[state], 'cell')}{' '}
                  </span>
                ))}
              </output>
              {filter && filter !== ONLY_DAMAGED && (
                <button type="button" className="link" onClick={() => onFilter(undefined)}>
                  Show all rows
                </button>
              )}
              <Checkbox
                checked={filter === ONLY_DAMAGED}
                onChange={(only) => onFilter(only ? ONLY_DAMAGED : undefined)}
              >
                Only damaged rows ({overview.damagedRows.toLocaleString('en-US')})
              </Checkbox>
            </div>
            <div className="relative min-h-60 border-y border-line max-lg:h-[70dvh] lg:flex-1">
              <div className="absolute inset-0 flex">
                <RowsGrid
                  key={filterKey}
                  ref={grid}
                  overview={overview}
                  filter={filter}
                  firstColumn={firstColumnOf(filter, overview)}
                  opened={opened}
                  onOpen={(place) => setCell({ place, rowsId })}
                />
                {opened && <AnswerPanel overview={overview} place={opened} onSetting={onSetting} onClose={close} />}
              </div>
            </div>
            <div className="px-4 py-1.5">
              <Legend>
                <li>
                  <StateMark state="invalid" />: not read as a value of its column
                </li>
              </Legend>
            </div>
          </section>
        )}
      </div>
    </div>
  );
}
