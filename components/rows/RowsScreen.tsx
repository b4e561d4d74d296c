import { type ReactNode, useMemo, useState } from 'react';
import { makeRoute } from '../../lib/answers/routes';
import { type PackedCatalog, packCatalog } from '../../lib/links/catalog';
import { ROWS_DEFAULTS, type RowsState, readRowsState } from '../../lib/links/rows-state';
import type { Catalog } from '../../lib/model/catalog';
import type { Route } from '../../lib/tools/tool';
import { TextEditor } from '../editor/TextEditor';
import { pickedRoute } from '../routes/picked';
import { switchRoute } from '../routes/settings';
import { useCurrentCatalog, useCurrentChoices } from '../state/current-catalog';
import { createWorkStore, type ScreenProps, useWork } from '../state/use-work';
import { Notice } from '../ui/Notice';
import { Popover } from '../ui/Popover';
import { RequestStatus } from '../ui/RequestStatus';
import { WorkNotices } from '../ui/WorkNotices';
import type { TableRequest, TableResult } from '../worker/rows/table';
import { memoizeBlob } from '../worker/shared-blob';
import { useRequest } from '../worker/use-request';
import { AppliedChoices } from './AppliedChoices';
import { EXAMPLE } from './example';
import { ParquetDownload } from './ParquetDownload';
import { RowsLink } from './RowsLink';
import { problemsOf, RowsNotes } from './RowsNotes';
import { TableSource } from './TableSource';
import { Workbench } from './Workbench';

const workStore = createWorkStore<RowsState>('rows', ROWS_DEFAULTS, readRowsState, (state, picks) => ({
  ...state,
  ...switchRoute(state, pickedRoute(picks, state.route)),
}));

const textBlob = memoizeBlob((text: string) => new Blob([text]));
const ddlBlob = memoizeBlob((text: string) => new Blob([text]));
const linkedBlob = memoizeBlob((catalog: PackedCatalog) => new Blob([JSON.stringify(catalog)]));
const schemaBlob = memoizeBlob((catalog: Catalog) => new Blob([JSON.stringify(packCatalog(catalog))]));

const PARQUET = { tool: 'procopy', to: 'parquet' };
const TYPING_PAUSE_MS = 250;

/** What the user has yet to do, or may have overlooked. */
function adviceOn({ fitting, others, chosen }: TableResult): string | undefined {
  if (!fitting.length && !others.length)
    return 'These rows need a table: give its CREATE TABLE here, or paste a schema on the Schema screen.';
  if (!chosen)
    return `The rows’ column names fit ${fitting.length ? 'several tables alike' : 'no table'}: choose the table.`;
  const overruled = fitting[0] && !fitting.some(({ id }) => id === chosen.id);
  return overruled
    ? `The rows are read against ${chosen.name}, as you chose, but fit ${fitting[0]?.name} best.`
    : undefined;
}

export function RowsScreen({ link }: ScreenProps): ReactNode {
  const work = useWork(workStore, link);
  const { state, change } = work;
  const { text, ddl, catalog, own, table } = state;
  const current = useCurrentCatalog();
  const currentChoices = useCurrentChoices();
  const choices = catalog ? state.choices : currentChoices;
  // While a file that was just opened is refused, results would be taken for that file's.
  const [refusedOver, setRefusedOver] = useState<string>();
  const refused = refusedOver === text && text !== '';
  const asked = useMemo((): TableRequest | undefined => {
    const given = catalog ? linkedBlob(catalog) : !own && current.tables.length > 0 && schemaBlob(current);
    if (!text && !ddl && !given) return undefined;
    return {
      text: textBlob(text),
      schema: given ? { catalog: given } : { ddl: ddlBlob(ddl) },
      table,
      choices: given ? choices : undefined,
    };
  }, [text, ddl, catalog, own, table, current, choices]);
  const finding = useRequest('rowsTable', asked, TYPING_PAUSE_MS);
  const found = finding.result;
  const pasted = text && !refused ? found?.pasted : undefined;

  const from = pasted?.catalog.from ?? state.route?.from ?? 'postgres';
  const route = useMemo(() => (state.route?.from === from ? state.route : makeRoute({ from })), [state.route, from]);
  const timeZone = state.timeZone.trim() || 'UTC';
  const source = useMemo(() => pasted && { ...pasted, timeZone, route }, [pasted, timeZone, route]);
  const previewing = useRequest('rows', source);
  const { result } = previewing;
  const pending = finding.pending || previewing.pending;

  const problems = useMemo(
    () => [...(found?.inDump ? found.problems : []), ...(result ? problemsOf(result) : [])],
    [found, result],
  );
  const advice = found && /\S/.test(text) && !finding.pending && adviceOn(found);
  const isParquet = route.tool === PARQUET.tool && route.to === PARQUET.to;
  const showExample = (): void =>
    change({ ...EXAMPLE, catalog: undefined, choices: undefined, table: undefined }, 'the example');
  const changeRoute = (next: Route): void => change(switchRoute(state, next));

  const inputs = (
    <>
      <TextEditor
        label="Pasted rows"
        language="text"
        className="h-40"
        placeholder="Paste or drop CSV, TSV, JSON Lines, psql’s table output, a COPY block, INSERTs, or a whole dump with its rows."
        value={text}
        problems={problems}
        takesAllDrops
        onOpened={(anyRead) => setRefusedOver(anyRead ? undefined : text)}
        onChange={(next, replaces) => change({ text: next, table: replaces || !next ? undefined : table }, replaces)}
      />
      {result && <RowsNotes result={result} />}
      <TableSource state={state} schemaTables={current.tables.length} found={found} change={change} />
    </>
  );
  const actions = (
    <>
      {isParquet && (
        <Popover button="Parquet file…" title="These rows as a Parquet file" disabled={!result || pending}>
          {result && <ParquetDownload source={result.source} leftOut={result.leftOut} />}
        </Popover>
      )}
      <Popover button="Share" title="Share this view" disabled={!result || pending}>
        {result && <RowsLink source={result.source} isSql={result.format === 'sql'} />}
      </Popover>
    </>
  );

  return (
    <>
      <h1 className="sr-only">What arrives for rows</h1>
      <WorkNotices work={work} />
      <Workbench
        inputs={inputs}
        route={route}
        onRoute={changeRoute}
        actions={actions}
        overview={result}
        rowsId={useMemo(() => JSON.stringify([result?.source.text, result?.source.catalog]), [result])}
        pending={pending}
      >
        <RequestStatus request={finding.failure || finding.progress ? finding : previewing} />
        {advice && <Notice>{advice}</Notice>}
        {refused && (
          <Notice>
            The file was not opened, and the editor still has your earlier rows.{' '}
            <button type="button" className="link" onClick={() => setRefusedOver(undefined)}>
              Show their results
            </button>
          </Notice>
        )}
        {result?.source.choices && (
          <AppliedChoices
            route={route}
            choices={result.source.choices}
            from={catalog ? 'the link' : 'the Schema screen'}
          />
        )}
        {!text && (
          <div className="max-w-xl space-y-3 py-8">
            <h2 className="text-base font-semibold">See which of your own values would be damaged</h2>
            <p className="text-soft">
              Paste some rows of a table. Postgres reads each cell here in the browser, and a grid shows what arrives on
              the route, with a count and a fix for each cause.
            </p>
            <button type="button" className="button" onClick={showExample}>
              Try an example
            </button>
          </div>
        )}
        {result && !isParquet && from === 'postgres' && (
          <p className="text-xs text-soft print:hidden">
            These rows can be downloaded as a real Parquet file on{' '}
            <button
              type="button"
              className="link"
              onClick={() => changeRoute(makeRoute({ ...PARQUET, lead: route.lead }))}
            >
              procopy → Parquet
            </button>
            .
          </p>
        )}
      </Workbench>
    </>
  );
}
