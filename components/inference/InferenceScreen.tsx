import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { makeRoute } from '../../lib/answers/routes';
import { destinationOf } from '../../lib/destinations/registry';
import { INFERENCE_DEFAULTS, inferenceLink, readInferenceState } from '../../lib/links/inference-state';
import { count } from '../../lib/text';
import { EvidenceList } from '../answers/EvidenceList';
import { TextEditor } from '../editor/TextEditor';
import { destinationOptions } from '../routes/options';
import { SettingsButton } from '../routes/SettingsButton';
import { createWorkStore, type ScreenProps, useWork } from '../state/use-work';
import { Select } from '../ui/Choice';
import { Invitation } from '../ui/Invitation';
import { Notice } from '../ui/Notice';
import { RequestStatus } from '../ui/RequestStatus';
import { Share } from '../ui/Share';
import { WorkNotices } from '../ui/WorkNotices';
import { useRequest } from '../worker/use-request';
import { EXAMPLE_ROWS, EXAMPLE_SCHEMA } from './example';
import { type Filter, Timeline } from './Timeline';

const workStore = createWorkStore('inference', INFERENCE_DEFAULTS, readInferenceState);

export function InferenceScreen({ link }: ScreenProps): ReactNode {
  const work = useWork(workStore, link);
  const { state, change } = work;
  const { rows, schema, to, settings } = state;
  const [filter, setFilter] = useState<Filter>({ search: '', only: 'all', page: 0 });
  const [listed, setListed] = useState<ReadonlyMap<string, number>>();
  const route = useMemo(() => makeRoute({ tool: 'artie', to, settings: settings.artie }), [to, settings]);
  const input = useMemo(
    () => (/\S/.test(rows) || /\S/.test(schema) ? { route, rows, schema, listed, ...filter } : undefined),
    [route, rows, schema, listed, filter],
  );
  const request = useRequest('inference', input, 200);
  const { result, pending } = request;
  const listMore = useCallback((name: string, most: number) => setListed((old) => new Map(old).set(name, most)), []);

  return (
    <>
      <h1 className="sr-only">The columns that Artie infers from JSON</h1>
      <WorkNotices work={work} />
      <div className="mx-auto grid w-full max-w-[100rem] grid-cols-1 items-start gap-x-6 gap-y-5 p-4 lg:grid-cols-[minmax(20rem,1fr)_minmax(0,2fr)] print:block">
        <div className="space-y-2 lg:sticky lg:top-4 print:hidden">
          <h2 className="font-semibold">
            Rows <span className="ml-1 font-normal text-soft">JSON Lines, an array of objects or one object</span>
          </h2>
          <TextEditor
            label="Rows"
            takesAllDrops
            language="text"
            className="h-52 lg:h-[32dvh]"
            placeholder={'Paste or drop JSON, such as\n{"id": 5, "code": "5"}'}
            value={rows}
            problems={result?.problems}
            onChange={(next, replaces) => change({ rows: next }, replaces)}
          />
          <h2 className="pt-2 font-semibold">
            Optional schema <span className="ml-1 font-normal text-soft">overrides what is inferred</span>
          </h2>
          <TextEditor
            label="Optional schema"
            language="text"
            className="h-20"
            placeholder={'{"id": "int", "price": "decimal(10,2)"}\nor a Debezium field list'}
            value={schema}
            onChange={(next, replaces) => change({ schema: next }, replaces)}
            actions={
              rows === EXAMPLE_ROWS &&
              !schema && (
                <button type="button" className="button" onClick={() => change({ schema: EXAMPLE_SCHEMA })}>
                  Example schema
                </button>
              )
            }
          />
        </div>
        <div className="space-y-3">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
            <Select
              label="Destination"
              value={to}
              options={destinationOptions({ from: 'postgres', tool: 'artie' })}
              onChange={(next) => change({ to: next })}
            />
            <div className="ml-auto flex gap-2">
              <SettingsButton
                routes={[route]}
                settings={settings}
                scopes={['type', 'misfit']}
                onChange={(next) => change({ settings: next })}
              />
              <Share
                link={() => inferenceLink(state)}
                disabled={!input}
                holds="the rows and the schema as you pasted them, the destination and its settings"
                instead={<p>A few rows that show the point make a shorter link.</p>}
              />
            </div>
          </div>
          <RequestStatus request={request} />
          {!input && (
            <Invitation onExample={() => change({ rows: EXAMPLE_ROWS })}>
              Without a schema, Artie types each column by its first value other than null. Give some rows to see what
              it decides, and which later values no longer fit.
            </Invitation>
          )}
          {result && (
            <section aria-label="Inferred columns" aria-busy={pending} className="space-y-3 fading">
              {result.unread > 0 && (
                <Notice>
                  {count(result.unread, 'row')} could not be read and {result.unread === 1 ? 'is' : 'are'} left out.{' '}
                  {result.unread > result.problems.length &&
                    `The first ${result.problems.length} are listed under the text.`}
                </Notice>
              )}
              <Timeline result={result} filter={filter} onFilter={setFilter} onListMore={listMore} />
              <EvidenceList evidence={[destinationOf(to).evidence]} />
            </section>
          )}
        </div>
      </div>
    </>
  );
}
