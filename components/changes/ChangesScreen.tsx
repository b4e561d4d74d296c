import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { CHANGES_DEFAULTS, changesLink, readChangesState } from '../../lib/links/changes-state';
import { count } from '../../lib/text';
import { PASTED } from '../editor/FilesEditor';
import { withPickedRoutes } from '../routes/picked';
import { withSetting } from '../routes/settings';
import { useTask } from '../schema/use-task';
import { createWorkStore, type ScreenProps, useWork } from '../state/use-work';
import { Invitation } from '../ui/Invitation';
import { Notice } from '../ui/Notice';
import { RequestStatus } from '../ui/RequestStatus';
import { Share } from '../ui/Share';
import { saveFile } from '../ui/save-file';
import { WorkNotices } from '../ui/WorkNotices';
import { useRequest } from '../worker/use-request';
import { ChangeList, type Filter } from './ChangeList';
import { DraftEditors } from './DraftEditors';
import { DRAFTS, type Drafts } from './drafts';
import { EXAMPLE_MIGRATION, EXAMPLE_SCHEMA } from './example';
import type { OnSetting } from './Outcomes';
import { RouteBar, withSource } from './RouteBar';

const EXAMPLE: Drafts = {
  before: [{ name: PASTED, text: EXAMPLE_SCHEMA }],
  after: [{ name: PASTED, text: EXAMPLE_MIGRATION }],
};

const FORMATS = [
  { format: 'md', name: 'Markdown' },
  { format: 'csv', name: 'CSV' },
] as const;

const workStore = createWorkStore('changes', CHANGES_DEFAULTS, readChangesState, (state, picks) =>
  withPickedRoutes(state, picks, state.to),
);
// Apart from the routes, so that trying another route on someone's link leaves the reader's own text alone.
const draftStore = createWorkStore<Drafts>('changes-text', { before: [], after: [] }, (saved) => DRAFTS.parse(saved));

const hasText = (files: Drafts['before']): boolean => files.some(({ text }) => /\S/.test(text));

export function ChangesScreen({ link }: ScreenProps): ReactNode {
  const work = useWork(workStore, link);
  const { state, change } = work;
  const { from, to, tool, tools, settings, lead, pair } = state;
  const draftWork = useWork(draftStore);
  const drafts = draftWork.state;
  const [filter, setFilter] = useState<Filter>({ search: '', page: 0 });
  const linked = useMemo(() => pair && JSON.stringify(pair), [pair]);
  const source = linked ?? (hasText(drafts.before) && hasText(drafts.after) ? drafts : undefined);
  const comparison =
    useMemo(
      () => source && { source, from, to, tool, tools, settings, lead },
      [source, from, to, tool, tools, settings, lead],
    ) || undefined;
  const request = useRequest(
    'changes',
    useMemo(() => comparison && { ...comparison, ...filter }, [comparison, filter]),
    200,
  );
  const { result, pending } = request;

  const [exporting, startExport] = useTask('changesExport', (file) => saveFile(file.name, file));

  const applySetting = useCallback<OnSetting>(
    (owner, setting) => change({ settings: withSetting(settings, owner, setting) }),
    [change, settings],
  );
  const showExample = (): void => {
    draftWork.change(EXAMPLE);
    if (from !== 'postgres') change({ from: 'postgres', to: CHANGES_DEFAULTS.to, tool: undefined });
  };

  return (
    <>
      <h1 className="sr-only">What a schema change does to the destination</h1>
      <WorkNotices work={work} />
      {!pair && <WorkNotices work={draftWork} />}
      <div className="mx-auto w-full max-w-[100rem] space-y-3 p-4">
        {pair ? (
          <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
            <p>
              From a link: {count(pair.before.tables.length, 'table')} before and{' '}
              {pair.after.tables.length.toLocaleString('en-US')} after.{' '}
              <span className="text-soft">It holds the catalogs, not the text that they were read from.</span>
            </p>
            <button type="button" className="button" onClick={() => change({ pair: undefined })}>
              Compare my own schemas
            </button>
          </div>
        ) : (
          <DraftEditors
            from={from}
            drafts={drafts}
            result={result}
            onChange={draftWork.change}
            onSource={(next) => change(withSource(state, next))}
          />
        )}
        <div className="border-t border-line pt-3">
          <RouteBar view={state} onChange={change}>
            {FORMATS.map(({ format, name }) => (
              <button
                key={format}
                type="button"
                className="button"
                aria-label={`Download ${name}`}
                disabled={!result}
                onClick={() => comparison && startExport({ ...comparison, format })}
              >
                <span aria-hidden>↓</span> {name}
              </button>
            ))}
            <Share
              link={() => changesLink(state, JSON.parse(result?.packed ?? ''))}
              disabled={pending || !result}
              holds="the two catalogs (names, types and keys), the renames, what happens to old rows and the routes, but no rows, comments or function bodies, and no defaults other than true, false, zero or empty"
              instead={<p>The Markdown download tells the same.</p>}
            />
          </RouteBar>
        </div>
        <RequestStatus request={request} />
        <RequestStatus request={exporting} />
        {!comparison && (
          <Invitation onExample={hasText(drafts.before) || hasText(drafts.after) ? undefined : showExample}>
            Give a schema and what follows it, to see what each tool does to the tables that it has already loaded.
          </Invitation>
        )}
        {result && (
          <section aria-label="Changes" aria-busy={pending} className="space-y-3 fading">
            {result.unread > 0 && (
              <Notice>
                The {pair && 'sender’s '}text has {count(result.unread, 'problem')}, so changes may be missing here or
                shown wrongly.
              </Notice>
            )}
            <ChangeList result={result} filter={filter} onFilter={setFilter} onSetting={applySetting} />
          </section>
        )}
      </div>
    </>
  );
}
