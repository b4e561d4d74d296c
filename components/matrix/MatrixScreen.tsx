import { type ReactNode, useCallback, useDeferredValue, useMemo } from 'react';
import { type MatrixCell, matrixCell, routeKey, searchMatrix } from '../../lib/answers/matrix';
import { listRoutes } from '../../lib/answers/routes';
import { MATRIX_DEFAULTS, type MatrixState, matrixFilter, matrixLink } from '../../lib/links/matrix-state';
import { count } from '../../lib/text';
import { Legend } from '../answers/Legend';
import { go } from '../state/address';
import type { ScreenProps } from '../state/use-work';
import { Notice } from '../ui/Notice';
import { onDemand } from '../ui/on-demand';
import { MatrixTable, type ShownRow } from './MatrixTable';
import { type ChangeMatrix, MatrixToolbar } from './MatrixToolbar';

const CellPanel = onDemand(async () => (await import('./CellPanel')).CellPanel);
const DisagreementList = onDemand(async () => (await import('./DisagreementList')).DisagreementList);

/** The same object for as long as its JSON is the same. */
function useStable<T>(value: T): T {
  const json = JSON.stringify(value);
  return useMemo(() => JSON.parse(json), [json]);
}

export function MatrixScreen({ link }: ScreenProps): ReactNode {
  // `readAddress` has checked it.
  const state = useMemo(() => ({ ...MATRIX_DEFAULTS, ...(link as Partial<MatrixState> | undefined) }), [link]);
  const change: ChangeMatrix = useCallback((patch, how) => go(matrixLink({ ...state, ...patch }), how), [state]);

  // The table may lag behind the controls, so typing stays smooth.
  const shown = useDeferredValue(state);
  const filter = useStable(matrixFilter(shown));
  const hidden = useStable(shown.hidden);
  const verdicts = useStable(shown.verdicts);
  const { from, search, differing, open, view } = shown;
  const routes = useMemo(() => listRoutes(filter), [filter]);
  const visible = useMemo(() => routes.filter((route) => !hidden.includes(routeKey(route))), [routes, hidden]);
  const found = useMemo(() => searchMatrix(from, search), [from, search]);
  const rows = useMemo(() => {
    const wanted = ({ verdict, answer }: MatrixCell): boolean =>
      (!verdicts.length || verdicts.includes(verdict)) && (!differing || answer.disagreements.length > 0);
    return found.rows.flatMap((row): ShownRow[] => {
      const cells = new Map(visible.map((route) => [routeKey(route), matrixCell(row, route)]));
      const matches = new Set([...cells].filter(([, cell]) => wanted(cell)).map(([key]) => key));
      return matches.size || !cells.size ? [{ ...row, cells, matches }] : [];
    });
  }, [found, visible, verdicts, differing]);
  const openRoute = routes.find((route) => routeKey(route) === open?.route);
  const onOpen = (next: MatrixState['open']): void => change({ open: next }, open && next ? 'replace' : 'push');

  return (
    <>
      <h1 className="sr-only">Type matrix</h1>
      <MatrixToolbar state={state} change={change} link={() => matrixLink(state)} />
      <div aria-busy={shown !== state} className="flex min-h-0 flex-1 border-t border-line fading print:block">
        <div className="relative min-w-0 flex-1 md:overflow-auto print:overflow-visible">
          {found.remark && (
            <Notice className="m-4">
              {found.remark}{' '}
              {found.suggestion && (
                <button type="button" className="link" onClick={() => change({ search: found.suggestion })}>
                  Did you mean {found.suggestion}?
                </button>
              )}
            </Notice>
          )}
          {view === 'disagreements' ? (
            <DisagreementList rows={rows} routes={visible} open={open} onOpen={onOpen} />
          ) : (
            rows.length > 0 && (
              <MatrixTable rows={rows} routes={routes} hidden={hidden} by={shown.by} open={open} onOpen={onOpen} />
            )
          )}
          {!rows.length && !found.remark && (
            <p className="p-4 text-soft">
              No type matches.{' '}
              <button
                type="button"
                className="link"
                onClick={() => change({ search: '', verdicts: [], differing: false })}
              >
                Clear the search and the filters
              </button>
            </p>
          )}
          <output className="sr-only">{count(rows.length, 'type')}</output>
        </div>
        {open && openRoute && (
          <CellPanel declaration={open.type} route={openRoute} settings={state.settings} change={change} />
        )}
      </div>
      <div className="border-t border-line bg-panel px-4 py-1.5">
        <Legend>
          <li>edge: unusual values only</li>
        </Legend>
      </div>
    </>
  );
}
