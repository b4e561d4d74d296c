import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { makeRoute } from '../../lib/answers/routes';
import type { PackedCatalog } from '../../lib/links/catalog';
import { schemaLink } from '../../lib/links/schema-state';
import type { Problem } from '../../lib/model/catalog';
import { FilesEditor } from '../editor/FilesEditor';
import { ddlSourceOptions } from '../routes/options';
import { RoutePicker } from '../routes/RoutePicker';
import { offerCatalog } from '../state/current-catalog';
import { useStore } from '../state/store';
import type { ScreenProps } from '../state/use-work';
import { Select } from '../ui/Choice';
import { Hint } from '../ui/Hint';
import { LinkProblem } from '../ui/Notice';
import { Popover } from '../ui/Popover';
import { RequestStatus } from '../ui/RequestStatus';
import { Share } from '../ui/Share';
import { useRequest } from '../worker/use-request';
import { Exports } from './export/Exports';
import { ReviewPane } from './ReviewPane';
import { changeFiles, filesStore, startOver, useDesk, viewStore } from './workspace/desk';
import { EXAMPLES } from './workspace/examples';
import { ReceivedBar } from './workspace/ReceivedBar';
import { UndoBar } from './workspace/UndoBar';

const SOURCES = ddlSourceOptions();
const NO_PROBLEMS: readonly Problem[] = [];
const TYPING_PAUSE_MS = 200;
const HOLDS =
  'the names, types and keys of all tables, the labels of enums, the route and its settings, and your scope, overrides and acceptances. It has no rows, comments, defaults, function bodies or audit counts';

export function SchemaScreen({ link }: ScreenProps): ReactNode {
  const desk = useDesk(link);
  const { received, change } = desk;
  const { route, choices, audit } = desk.terms;
  const { from } = route;
  const files = useStore(filesStore);
  const [folded, setFolded] = useState(false);
  const hasText = useMemo(() => files.some(({ text }) => /\S/.test(text)), [files]);
  const reads = hasText && !received;

  // Reading depends on the text alone, so another route or setting never parses again.
  const source = useMemo(() => (reads ? { from, files } : undefined), [reads, from, files]);
  const reading = useRequest('schemaRead', source, TYPING_PAUSE_MS);
  const read = reading.result?.from === from ? reading.result : undefined;
  const catalog = received?.catalog ?? read?.catalog;
  const problems = read?.problems ?? NO_PROBLEMS;
  const unread = received?.unread ?? problems.length;
  const packed = useMemo((): PackedCatalog | undefined => catalog && JSON.parse(catalog), [catalog]);
  useEffect(() => {
    if (!reading.pending) offerCatalog(packed);
  }, [packed, reading.pending]);

  const subject = useMemo(
    () => (catalog && packed?.tables.length ? { catalog, route, choices, audit } : undefined),
    [catalog, packed, route, choices, audit],
  );
  const reviewing = useRequest('schemaReview', subject, 0);
  const review = reviewing.result;
  const pending = reading.pending || reviewing.pending;
  const opening = subject ? reviewing.pending && !review : reading.pending && !read;
  const showsEditor = !received && !(folded && subject);
  const example = EXAMPLES.get(from);

  return (
    <>
      <h1 className="sr-only">Review a schema</h1>
      <LinkProblem problem={desk.linkProblem} />
      {received && <ReceivedBar desk={desk} hasOwn={hasText} />}
      <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-2 border-b border-line px-4 py-2 print:hidden">
        <RoutePicker route={route} onChange={(next) => change({ route: next })} />
        {subject && packed && (
          <div className="flex flex-wrap gap-2">
            {!received && (
              <button type="button" className="button" onClick={() => setFolded(!folded)}>
                {folded ? 'Show DDL' : 'Hide DDL'}
              </button>
            )}
            <Popover button="Export" title="Export the review" disabled={reading.pending}>
              <Exports subject={subject} problems={problems} formats={['markdown', 'csv', 'json', 'saved']} />
            </Popover>
            <Share
              link={() => schemaLink({ catalog: packed, route, choices, unread, view: viewStore.get() })}
              holds={HOLDS}
              instead={<Exports subject={subject} problems={problems} formats={['saved']} />}
              disabled={reading.pending}
            />
          </div>
        )}
      </div>
      <div className="group flex max-lg:flex-col lg:min-h-96 lg:grow lg:basis-0 print:block">
        {showsEditor && (
          <div
            className={`flex shrink-0 flex-col gap-2 border-line px-4 py-2.5 max-lg:border-b lg:border-r print:hidden ${subject || opening ? 'lg:w-[23rem] lg:max-2xl:group-has-data-panel:hidden 2xl:w-[30rem]' : 'lg:w-[45%]'}`}
          >
            <FilesEditor
              label="Schema"
              language="sql"
              takesAllDrops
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
            {desk.hasReceived && (
              <button type="button" className="link min-h-6 w-fit text-xs" onClick={() => desk.show('received')}>
                Back to the review from a link or file
              </button>
            )}
          </div>
        )}
        <div className="flex min-w-0 flex-1 flex-col print:block">
          <div className="space-y-2 px-4 pt-2.5 empty:hidden">
            <RequestStatus request={reading} />
            {!reading.progress && <RequestStatus request={reviewing} />}
          </div>
          {subject && review && <ReviewPane {...{ subject, review, change, pending, unread }} />}
          {opening && !reading.progress && !reviewing.progress && <output className="p-4 text-soft">Reading…</output>}
          {!subject && !received && !opening && (
            <Hint
              from={from}
              onExample={() => startOver(example ? [example] : [], 'Put the example in the place of your text.')}
            />
          )}
        </div>
      </div>
      <UndoBar />
    </>
  );
}
