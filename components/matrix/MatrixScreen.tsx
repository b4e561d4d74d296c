import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { MATRIX_DEFAULTS, type MatrixState, matrixLink } from '../../lib/links/matrix-state';
import { count } from '../../lib/text';
import { address, go } from '../state/address';
import { setPicks, usePicks } from '../state/picks';
import { useStore } from '../state/store';
import type { ScreenProps } from '../state/use-work';
import { ErrorNotice } from '../ui/Notice';
import { onDemand } from '../ui/on-demand';
import { CellFrame } from './CellFrame';
import { rememberMatrix } from './last-state';
import { MatrixNotices, PrintedChoices } from './MatrixNotices';
import { MatrixTable, type ShownRow } from './MatrixTable';
import { type ChangeMatrix, MatrixToolbar } from './MatrixToolbar';
import { withPickedColumns } from './menu';
import { useMatrixView } from './use-view';
import type { CellView, MatrixView, Prebuilt } from './view';

const CellPanel = onDemand(async () => (await import('./CellPanel')).CellPanel, CellFrame);
const DisagreementList = onDemand(async () => (await import('./DisagreementList')).DisagreementList);

function Heading({ named }: Pick<MatrixView, 'named'>): ReactNode {
  // The schema is checked on the route that the search names.
  const pickNamed = (): void => named && setPicks({ to: named.to, tool: named.tool ?? named.tools?.[0] });
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 pt-4 pb-3">
      <h1 className="text-base font-semibold tracking-tight md:text-xl">What arrives when you replicate Postgres?</h1>
      <p className="text-soft max-xl:hidden">Every type, tool and destination: what is lost, and how we know.</p>
      {/* biome-ignore lint/a11y/useValidAnchor: it is a real link, whose fragment chooses the screen */}
      <a className="button button-primary px-4 md:ml-auto" href="#schema" onClick={pickNamed}>
        Check my schema
      </a>
    </div>
  );
}

export function MatrixScreen({ link, prebuilt }: ScreenProps & { readonly prebuilt: Prebuilt }): ReactNode {
  const { menu } = prebuilt;
  const picks = usePicks();
  // `readAddress` has checked the link.
  const state = useMemo(
    () => (link ? { ...MATRIX_DEFAULTS, ...link } : withPickedColumns(menu, MATRIX_DEFAULTS, picks)),
    [link, menu, picks],
  );
  // The exported page shows the matrix before the address is read, even if that names another screen.
  const isAddressRead = useStore(address) !== address.initial;
  useEffect(() => {
    if (isAddressRead) rememberMatrix(state);
  }, [isAddressRead, state]);
  const change: ChangeMatrix = (patch, how) => {
    // A bare address follows the picks, so Back needs a link to what it showed.
    if (!link) go(matrixLink(state), 'replace');
    go(matrixLink({ ...state, ...patch }), how);
  };

  const { view, shown, busy, retry } = useMatrixView(state, prebuilt.view);
  const { hidden, verdicts, differing, open } = state;
  const visible = useMemo(() => view.columns.filter(({ key }) => !hidden.includes(key)), [view, hidden]);
  const hiddenCount = view.columns.length - visible.length;
  const rows = useMemo(() => {
    const wanted = (cell: CellView | undefined): boolean =>
      cell !== undefined && (!verdicts.length || verdicts.includes(cell.verdict)) && (!differing || !!cell.differs);
    return view.rows.flatMap((row): ShownRow[] => {
      const matches = new Set(visible.map(({ key }) => key).filter((key) => wanted(row.cells[key])));
      return matches.size ? [{ ...row, matches }] : [];
    });
  }, [view, visible, verdicts, differing]);
  const openColumn = view.columns.find(({ key }) => key === open?.route);
  const onOpen = (next: MatrixState['open']): void => change({ open: next }, open && next ? 'replace' : 'push');
  const openFirst = (): void => {
    if (!busy && state.search && rows[0] && visible[0]) onOpen({ type: rows[0].name, route: visible[0].key });
  };

  // The best match of a new search is at the top.
  const scroller = useRef<HTMLDivElement>(null);
  const { search } = shown;
  useEffect(() => {
    if (search) scroller.current?.scrollTo({ top: 0 });
  }, [search]);

  return (
    <>
      <Heading named={view.named} />
      <MatrixToolbar {...{ menu, view, state, change }} onEnter={openFirst} />
      <PrintedChoices {...{ view, state, hiddenCount }} />
      <div aria-busy={busy} className="flex min-h-0 flex-1 border-t border-line fading print:block">
        <div ref={scroller} className="relative min-w-0 flex-1 md:overflow-auto print:overflow-visible">
          {retry && (
            <ErrorNotice className="m-4" onRetry={retry}>
              This view could not be loaded, so the table still shows the last one. Check the connection.
            </ErrorNotice>
          )}
          <MatrixNotices {...{ view, change, hiddenCount }} rowCount={rows.length} />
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
          <output className="sr-only">{count(rows.length, 'type')}</output>
        </div>
        {open && openColumn && <CellPanel declaration={open.type} column={openColumn} state={state} change={change} />}
      </div>
    </>
  );
}
