import { type ComponentType, type KeyboardEvent, type ReactNode, useId, useMemo, useRef, useState } from 'react';
import type { SchemaView } from '../../lib/links/schema-state';
import { type Place, placeKey } from '../../lib/review/choices';
import { summaryText } from '../../lib/review/wording';
import { useStore } from '../state/store';
import { AuditView } from './audit/AuditView';
import { ColumnPanel } from './columns/ColumnPanel';
import { ColumnsView } from './columns/ColumnsView';
import { CompareView } from './compare/CompareView';
import { DdlView } from './export/DdlView';
import { PrintedReview } from './export/PrintedReview';
import { FindingsView } from './findings/FindingsView';
import { PlanView } from './plan/PlanView';
import { ScopeView } from './scope/ScopeView';
import { viewStore } from './workspace/stores';
import { isIncomplete, type Workspace } from './workspace/workspace';

const VIEWS: Readonly<Record<SchemaView, readonly [name: string, View: ComponentType<Workspace>]>> = {
  findings: ['Findings', FindingsView],
  columns: ['Columns', ColumnsView],
  scope: ['Scope', ScopeView],
  audit: ['Audit', AuditView],
  ddl: ['Destination DDL', DdlView],
  compare: ['Compare routes', CompareView],
  plan: ['Plan', PlanView],
};
const ORDER = Object.keys(VIEWS) as SchemaView[];

function moveTab({ key, currentTarget }: KeyboardEvent): void {
  const step = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft');
  if (!step) return;
  const at = (ORDER.indexOf(viewStore.get()) + step + ORDER.length) % ORDER.length;
  const tab = currentTarget.querySelectorAll('button')[at];
  tab?.focus();
  tab?.click();
}

interface Props extends Omit<Workspace, 'opened' | 'openColumn'> {
  readonly pending: boolean;
}

export function ReviewPane({ pending, ...given }: Props): ReactNode {
  const { subject, review, input } = given;
  const id = useId();
  const view = useStore(viewStore);
  const [place, setPlace] = useState<Place>();
  const opener = useRef<Element>(null);
  const column = useMemo(
    () =>
      review.tables
        .find(({ schema, name }) => schema === place?.schema && name === place.table)
        ?.columns.find((each) => each.column === place?.column),
    [review, place],
  );
  const workspace: Workspace = {
    ...given,
    opened: column && placeKey(column),
    openColumn(next) {
      opener.current = document.activeElement;
      setPlace(next);
    },
  };
  const close = (): void => {
    if (opener.current instanceof HTMLElement) opener.current.focus();
    setPlace(undefined);
  };
  const [, View] = VIEWS[view];
  const decisions = review.summary.decisions + (input.openChanges?.length ?? 0);
  const incomplete = isIncomplete(workspace);
  const noDecisions = incomplete ? 'Incomplete.' : 'Nothing to decide.';
  const printsItself = view === 'compare';
  return (
    <>
      <section
        aria-label="Review"
        aria-busy={pending}
        className={`flex min-h-0 grow flex-col fading ${printsItself ? 'print:block' : 'print:hidden'}`}
      >
        <output aria-label="Summary" className="block px-4 pt-2.5 pb-0.5">
          <strong className="font-semibold">{decisions ? `${decisions} to decide.` : noDecisions}</strong>{' '}
          {summaryText(review)}
          {subject.choices.snapshotOnly && !review.cdc && ' Snapshot only.'}
          {incomplete && <span className="text-fails"> Part of the input could not be read.</span>}
        </output>
        <div
          role="tablist"
          aria-label="Views"
          className="flex flex-wrap border-b border-line px-2 md:px-1 print:hidden"
          onKeyDown={moveTab}
        >
          {ORDER.map((each) => (
            <button
              key={each}
              type="button"
              role="tab"
              id={id + each}
              aria-selected={each === view}
              tabIndex={each === view ? 0 : -1}
              className="-mb-px border-b-2 border-transparent px-2 py-1.5 text-soft -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:font-medium aria-selected:text-ink md:px-3"
              onClick={() => {
                setPlace(undefined);
                viewStore.set(each);
              }}
            >
              {VIEWS[each][0]}
            </button>
          ))}
        </div>
        <div data-panel={column && ''} className="flex min-h-0 grow print:block">
          <div
            key={view}
            role="tabpanel"
            aria-labelledby={id + view}
            className="relative flex min-w-0 flex-1 flex-col lg:overflow-y-auto print:overflow-visible"
          >
            <View {...workspace} />
          </div>
          {column && <ColumnPanel key={placeKey(column)} column={column} workspace={workspace} onClose={close} />}
        </div>
      </section>
      {!printsItself && <PrintedReview {...workspace} />}
    </>
  );
}
