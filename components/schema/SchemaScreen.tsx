import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { makeRoute } from '../../lib/answers/routes';
import type { PackedCatalog } from '../../lib/links/catalog';
import { unpackProblems } from '../../lib/links/problems';
import { schemaLink } from '../../lib/links/schema-state';
import type { Problem } from '../../lib/model/catalog';
import { FilesEditor } from '../editor/FilesEditor';
import { ddlSourceOptions } from '../routes/options';
import { RoutePicker } from '../routes/RoutePicker';
import { offerCatalog, offerChoices } from '../state/current-catalog';
import { offerSetup } from '../state/current-setup';
import { useStore } from '../state/store';
import type { ScreenProps } from '../state/use-work';
import { Select } from '../ui/Choice';
import { Hint } from '../ui/Hint';
import { LinkProblem } from '../ui/Notice';
import { Popover } from '../ui/Popover';
import { RequestStatus } from '../ui/RequestStatus';
import { Share } from '../ui/Share';
import { EarlierWorkBar } from '../ui/WorkNotices';
import { useRequest } from '../worker/use-request';
import { Exports } from './export/Exports';
import { ReviewPane } from './ReviewPane';
import { changeFiles, openExample } from './workspace/files';
import { KeptDecisions } from './workspace/KeptDecisions';
import { ReceivedBar } from './workspace/ReceivedBar';
import { restoreEarlier } from './workspace/replace';
import { earlierStore, filesStore, viewStore } from './workspace/stores';
import { UndoBar } from './workspace/UndoBar';
import { useReviews } from './workspace/use-reviews';

const SOURCES = ddlSourceOptions();
const NO_PROBLEMS: readonly Problem[] = [];
const TYPING_PAUSE_MS = 200;
const HOLDS =
  'the names, types and keys of all tables, the labels of enums, the route and its settings, your scope, overrides and acceptances, and the file name and line of whatever could not be read. It has no rows, comments, defaults, function bodies or audit counts';

export function SchemaScreen({ link }: ScreenProps): ReactNode {
  const shown = useReviews(link);
  const { received, change } = shown;
  const { route, toolSettings, choices, audit, openChanges } = shown.setup;
  const { from } = route;
  const files = useStore(filesStore);
  const [folded, setFolded] = useState(false);
  // A saved review that was pasted must not stay in the editor, so each received review gives it a fresh start.
  const [editorKey, setEditorKey] = useState(0);
  const isReceived = received !== undefined;
  useEffect(() => {
    if (isReceived) setEditorKey((key) => key + 1);
  }, [isReceived]);
  const hasText = useMemo(() => files.some(({ text }) => /\S/.test(text)), [files]);
  const reads = hasText && !received;

  // Reading depends on the text alone, so another route or setting never parses again.
  const source = useMemo(() => (reads ? { from, files } : undefined), [reads, from, files]);
  const parsing = useRequest('schemaRead', source, TYPING_PAUSE_MS);
  const read = parsing.result?.from === from ? parsing.result : undefined;
  const catalog = received?.catalog ?? read?.catalog;
  const problems = read?.problems ?? NO_PROBLEMS;
  const input = useMemo(
    () =>
      received
        ? { problems: unpackProblems(received.problems ?? []), digests: received.digests, openChanges }
        : { problems, digests: read?.digests, openChanges },
    [received, problems, read, openChanges],
  );
  const packed = useMemo((): PackedCatalog | undefined => catalog && JSON.parse(catalog), [catalog]);
  useEffect(() => {
    if (!parsing.pending) offerCatalog(packed);
  }, [packed, parsing.pending]);
  useEffect(() => offerChoices(choices), [choices]);
  useEffect(() => offerSetup({ route, choices }), [route, choices]);

  const subject = useMemo(
    () => (catalog && packed?.tables.length ? { catalog, route, choices, audit } : undefined),
    [catalog, packed, route, choices, audit],
  );
  const reviewing = useRequest('schemaReview', subject, 0);
  const review = reviewing.result;
  const pending = parsing.pending || reviewing.pending;
  const opening = subject ? reviewing.pending && !review : parsing.pending && !read;
  const showsEditor = !received && !(folded && subject);
  // A file can be dropped while the editor is hidden, and what became of it must be seen.
  const showEditor = (): void => {
    setFolded(false);
    if (received) shown.show('own');
  };

  return (
    <>
      <h1 className="sr-only">Review a schema</h1>
      <LinkProblem problem={shown.linkProblem} />
      {received && <ReceivedBar shown={shown} hasOwn={hasText} />}
      <EarlierWorkBar earlier={earlierStore} restore={restoreEarlier} />
      <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-2 border-b border-line px-4 py-2 print:hidden">
        <RoutePicker route={route} onChange={(next) => change({ route: next })} />
        {subject && packed && (
          <div className="flex flex-wrap gap-2">
            {!received && (
              <button type="button" className="button" onClick={() => setFolded(!folded)}>
                {folded ? 'Show DDL' : 'Hide DDL'}
              </button>
            )}
            <Popover button="Export" title="Export the review" disabled={parsing.pending}>
              <Exports subject={subject} input={input} formats={['markdown', 'csv', 'json', 'saved']} />
            </Popover>
            <Share
              link={() =>
                schemaLink({ catalog: packed, route, choices, problems: input.problems, view: viewStore.get() })
              }
              holds={HOLDS}
              instead={<Exports subject={subject} input={input} formats={['saved']} />}
              disabled={parsing.pending}
            />
          </div>
        )}
      </div>
      <div className="group flex max-lg:flex-col lg:min-h-96 lg:grow lg:basis-0 print:block">
        <div
          hidden={!showsEditor}
          className={`flex shrink-0 flex-col gap-2 border-line px-4 py-2.5 max-lg:border-b lg:border-r print:hidden ${subject || opening ? 'lg:w-[23rem] lg:max-2xl:group-has-data-panel:hidden 2xl:w-[30rem]' : 'lg:w-[45%]'}`}
        >
          <FilesEditor
            key={editorKey}
            label="Schema"
            language="sql"
            takesAllDrops
            offersReplace
            onOpened={showEditor}
            placeholder="Paste DDL here, or drop files"
            files={files}
            problems={problems}
            onChange={changeFiles}
            actions={
              <Select
                label="Source"
                value={from}
                options={SOURCES}
                onChange={(next) => change({ route: makeRoute({ from: next, lead: route.lead }) })}
              />
            }
            className="h-44 lg:h-auto lg:min-h-24 lg:grow"
          />
          {shown.hasReceived && (
            <button type="button" className="link min-h-6 w-fit text-xs" onClick={() => shown.show('received')}>
              Back to the review from a link or file
            </button>
          )}
        </div>
        <div className="flex min-w-0 flex-1 flex-col print:block">
          <div className="space-y-2 px-4 pt-2.5 empty:hidden">
            <RequestStatus request={parsing} />
            {!parsing.progress && <RequestStatus request={reviewing} />}
          </div>
          {subject && review && <ReviewPane {...{ subject, review, change, input, toolSettings, pending }} />}
          {opening && !parsing.progress && !reviewing.progress && <output className="p-4 text-soft">Reading…</output>}
          {!subject && !received && !opening && (
            <>
              <KeptDecisions {...shown} />
              <Hint from={from} onExample={openExample} />
            </>
          )}
        </div>
      </div>
      <UndoBar />
    </>
  );
}
