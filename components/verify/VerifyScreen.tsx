import { type ReactNode, useMemo } from 'react';
import { routeName } from '../../lib/answers/routes';
import { packCatalog, unpackCatalog } from '../../lib/links/catalog';
import { readVerifyState, VERIFY_DEFAULTS, type VerifiedReview, type VerifyState } from '../../lib/links/verify-state';
import { placeName } from '../../lib/review/choices';
import { scopeOf } from '../../lib/review/scope';
import { count } from '../../lib/text';
import { useCurrentCatalog } from '../state/current-catalog';
import { useCurrentSetup } from '../state/current-setup';
import { createWorkStore, type ScreenProps, useWork } from '../state/use-work';
import { offered, Segmented, Select } from '../ui/Choice';
import { WorkNotices } from '../ui/WorkNotices';
import { example } from './example';
import { Options } from './Options';
import { parquetFiles, Steps } from './Steps';
import { VerifyShare } from './VerifyShare';

const workStore = createWorkStore<VerifyState>('verify', VERIFY_DEFAULTS, readVerifyState);

const STEPS = [
  { id: 'structure', name: '1. Structure' },
  { id: 'totals', name: '2. Totals' },
  { id: 'rows', name: '3. Rows' },
] as const;

function tablesOf(review: VerifiedReview | undefined): { id: string; name: string }[] {
  const scoped = review ? scopeOf(unpackCatalog(review.catalog), review.choices) : [];
  return scoped
    .map(({ table }) => placeName({ schema: table.schema, table: table.name }))
    .map((name) => ({ id: name, name }));
}

export function VerifyScreen({ link }: ScreenProps): ReactNode {
  const work = useWork(workStore, link);
  const { change } = work;
  const [catalog, setup] = [useCurrentCatalog(), useCurrentSetup()];
  const own = useMemo(
    () => (catalog.tables.length ? { ...setup, catalog: packCatalog(catalog) } : undefined),
    [catalog, setup],
  );
  const review = work.state.review ?? own;
  const tables = useMemo(() => tablesOf(review), [review]);
  const state = { ...work.state, table: offered(tables, work.state.table) ?? '' };
  const showExample = (): void => {
    parquetFiles.set({});
    change(example(), 'the example');
  };
  const hasResults = Boolean(
    state.structure || state.sourceTotals || state.arrivedTotals || state.sourceRows || state.arrivedRows,
  );

  return (
    <>
      <h1 className="sr-only">Verify what arrived</h1>
      <WorkNotices work={work} />
      {review ? (
        <>
          <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-b border-line px-4 py-2">
            <Segmented label="Step" value={state.step} options={STEPS} onChange={(step) => change({ step })} />
            <Select
              label="Table"
              value={state.table}
              options={[{ id: '', name: `All (${count(tables.length, 'table')})` }, ...tables]}
              onChange={(table) => change({ table, key: '' })}
            />
            <p className="text-soft">
              <span className="font-medium text-ink">{routeName(review.route)}</span>, from{' '}
              {state.review ? (
                <>
                  a link or the example.{' '}
                  <button
                    type="button"
                    className="link"
                    onClick={() =>
                      change({ ...VERIFY_DEFAULTS, review: undefined }, 'you went back to your own schema')
                    }
                  >
                    Use my own schema
                  </button>
                </>
              ) : (
                <a className="link" href="#schema">
                  the Schema screen
                </a>
              )}
            </p>
            <div className="flex gap-2 md:ml-auto">
              <Options state={state} change={change} />
              <VerifyShare state={state} review={review} />
            </div>
          </div>
          <Steps state={state} change={change} review={review} onExample={hasResults ? undefined : showExample} />
        </>
      ) : (
        <div className="max-w-xl space-y-3 px-4 py-8">
          <h2 className="text-base font-semibold">Find out why the destination differs from Postgres</h2>
          <p className="text-soft">
            You get read-only SQL for both databases. From its results, typeatlas says which differences the tool’s
            known behaviour explains, and which nothing does. It starts from your schema and your route.
          </p>
          <div className="flex flex-wrap gap-2">
            <a className="button button-primary" href="#schema">
              Give a schema
            </a>
            <button type="button" className="button" onClick={showExample}>
              Show a worked example
            </button>
          </div>
        </div>
      )}
    </>
  );
}
