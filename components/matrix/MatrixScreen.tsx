import { type ReactNode, useCallback, useMemo } from 'react';
import { MATRIX_DEFAULTS, type MatrixState, matrixLink } from '../../lib/links/matrix-state';
import { count } from '../../lib/text';
import { Legend } from '../answers/Legend';
import { withDefaultTool } from '../routes/with-tools';
import { go } from '../state/address';
import type { ScreenProps } from '../state/use-work';
import { ErrorNotice, Notice } from '../ui/Notice';
import { MatrixTable, type ShownRow } from './MatrixTable';
import { type ChangeMatrix, MatrixToolbar } from './MatrixToolbar';
import { useMatrixView } from './use-view';
import type { CellView, Prebuilt } from './view';

const CellPanel = withDefaultTool(async () => (await import('./CellPanel')).CellPanel);
const DisagreementList = withDefaultTool(async () => (await import('./DisagreementList')).DisagreementList);

export function MatrixScreen({ link, prebuilt }: ScreenProps & { readonly prebuilt: Prebuilt }): ReactNode {
  // `readAddress` has checked it.
  const state = useMemo(() => ({ ...MATRIX_DEFAULTS, ...(link as Partial<MatrixState> | undefined) }), [link]);
  const change: ChangeMatrix = useCallback((patch, how) => go(matrixLink({ ...state, ...patch }), how), [state]);

  const { view, shown, busy, retry } = useMatrixView(state, prebuilt.view);
  const { hidden, verdicts, differing, open } = state;
  const visible = useMemo(() => view.columns.filter(({ key }) => !hidden.includes(key)), [view, hidden]);
  const rows = useMemo(() => {
    const wanted = (cell: CellView | undefined): boolean =>
      cell !== undefined && (!verdicts.length || verdicts.includes(cell.verdict)) && (!differing || !!cell.differs);
    return view.rows.flatMap((row): ShownRow[] => {
      const matches = new Set(visible.map(({ key }) => key).filter((key) => wanted(row.cells[key])));
      return matches.size || !visible.length ? [{ ...row, matches }] : [];
    });
  }, [view, visible, verdicts, differing]);
  const openRoute = view.columns.find(({ key }) => key === open?.route)?.route;
  const onOpen = (next: MatrixState['open']): void => change({ open: next }, open && next ? 'replace' : 'push');

  return (
    <>
      <h1 className="sr-only">Type matrix</h1>
      <MatrixToolbar menu={prebuilt.menu} view={view} state={state} change={change} link={() => matrixLink(state)} />
      <div aria-busy={busy} className="flex min-h-0 flex-1 border-t border-line fading print:block">
        <div className="relative min-w-0 flex-1 md:overflow-auto print:overflow-visible">
          {retry && (
            <ErrorNotice className="m-4" onRetry={retry}>
              This view could not be loaded, so the table still shows the last one. Check the connection.
            </ErrorNotice>
          )}
          {view.remark && (
            <Notice className="m-4">
              {view.remark}{' '}
              {view.suggestion && (
                <button type="button" className="link" onClick={() => change({ search: view.suggestion })}>
                  Did you mean {view.suggestion}?
                </button>
              )}
            </Notice>
          )}
          {state.view === 'disagreements' ? (
            <DisagreementList
              query={shown}
              rows={rows}
              routes={visible.map(({ route }) => route)}
              open={open}
              onOpen={onOpen}
            />
          ) : (
            rows.length > 0 && <MatrixTable rows={rows} view={view} hidden={hidden} open={open} onOpen={onOpen} />
          )}
          {!rows.length && !view.remark && (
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
