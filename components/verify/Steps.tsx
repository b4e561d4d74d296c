import { type ReactNode, useMemo } from 'react';
import { destinationOf } from '../../lib/destinations/registry';
import type { VerifiedReview, VerifyState } from '../../lib/links/verify-state';
import { createStore, useStore } from '../state/store';
import type { Work } from '../state/use-work';
import { Invitation } from '../ui/Invitation';
import { Notice } from '../ui/Notice';
import { RequestStatus } from '../ui/RequestStatus';
import { useRequest } from '../worker/use-request';
import type { CompareRequest } from '../worker/verify/compare';
import { RowsResult } from './RowsResult';
import { SidePane } from './SidePane';
import { StructureResult } from './StructureResult';
import { TotalsResult } from './TotalsResult';

interface Props extends Pick<Work<VerifyState>, 'state' | 'change'> {
  readonly review: VerifiedReview;
  /** Absent where an example would replace the user's own text. */
  readonly onExample?: () => void;
}

/** Opened files are not kept over a reload. */
export const parquetFiles = createStore<{ readonly source?: File; readonly destination?: File }>({});

const TYPING_PAUSE_MS = 250;

const INVITATIONS = {
  structure:
    'Run the query in the destination and paste its result. You will see missing tables and columns, leftovers of a rename, and other types than predicted.',
  totals:
    'Run one query in each database and paste both results. You will see which ranges of each key differ in row counts, NULL counts or sums, and how much known causes account for.',
  rows: 'Export one table from both databases, with these queries or your own. Each changed cell, missing row and extra row is then either explained by a finding or listed as unexplained.',
};

const FIELDS = {
  structure: { destination: 'structure' },
  totals: { source: 'sourceTotals', destination: 'arrivedTotals' },
  rows: { source: 'sourceRows', destination: 'arrivedRows' },
} as const;

const useExport = (file: File | undefined, text: string): Blob | undefined =>
  useMemo(() => file ?? (/\S/.test(text) ? new Blob([text]) : undefined), [file, text]);

/** The queries of the chosen step, the places for their results, and what the results say. */
export function Steps({ state, change, review, onExample }: Props): ReactNode {
  const { step, table, key, schema, changedColumn, changedAfter, structure, sourceTotals, arrivedTotals } = state;
  const files = useStore(parquetFiles);
  const request = useMemo(
    () => ({
      ...review,
      step,
      table,
      key,
      schema,
      changedColumn,
      changedAfter,
      structure,
      sourceTotals,
      arrivedTotals,
    }),
    [review, step, table, key, schema, changedColumn, changedAfter, structure, sourceTotals, arrivedTotals],
  );
  const [source, arrived] = [
    useExport(files.source, state.sourceRows),
    useExport(files.destination, state.arrivedRows),
  ];
  const asked = useMemo((): CompareRequest | undefined => {
    if (request.step === 'rows') return source && arrived && { ...request, exports: { source, arrived } };
    return Object.values(FIELDS[request.step]).every((field) => /\S/.test(request[field])) ? request : undefined;
  }, [request, source, arrived]);
  const writing = useRequest('verifyQueries', request, TYPING_PAUSE_MS);
  const comparing = useRequest('verifyCompare', asked, TYPING_PAUSE_MS);
  const queries = writing.result?.step === step ? writing.result : undefined;
  const { result } = comparing;
  const fields = Object.entries(FIELDS[step]) as [side: 'source' | 'destination', field: 'structure'][];

  return (
    <div className="grid grow content-start gap-6 p-4 lg:grid-cols-[26rem_minmax(0,1fr)]">
      <div className="min-w-0 space-y-5 print:hidden">
        {writing.failure?.message !== comparing.failure?.message && <RequestStatus request={writing} />}
        {queries?.narrowed && <Notice>These queries export only the ranges whose totals differ.</Notice>}
        {fields.map(([side, field]) => (
          <SidePane
            key={field}
            side={side}
            name={side === 'source' ? 'the source' : destinationOf(review.route.to).name}
            sql={queries?.[side]}
            pending={writing.pending}
            value={state[field]}
            onChange={(text, replaces) => change({ [field]: text }, replaces)}
            parquet={
              step === 'rows'
                ? { file: files[side], onChange: (file) => parquetFiles.set({ ...files, [side]: file }) }
                : undefined
            }
          />
        ))}
      </div>
      <section aria-label="Result" className="min-w-0 max-w-5xl space-y-3">
        <RequestStatus request={comparing} />
        {!asked && <Invitation onExample={onExample}>{INVITATIONS[step]}</Invitation>}
        <div aria-busy={comparing.pending} className="fading space-y-3">
          {step === 'structure' && result?.structure && <StructureResult result={result.structure} />}
          {step === 'totals' && result?.totals && (
            <TotalsResult result={result.totals} onRows={(name) => change({ step: 'rows', table: name })} />
          )}
          {step === 'rows' && result?.rows && <RowsResult result={result.rows} />}
        </div>
      </section>
    </div>
  );
}
