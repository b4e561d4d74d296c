import { type ReactNode, useMemo, useState } from 'react';
import { array, object, optional, type output, string } from 'zod/mini';
import type { Problem } from '../../../lib/model/catalog';
import { keyOf } from '../../../lib/model/types';
import { sourceHas } from '../../../lib/sources/registry';
import { count } from '../../../lib/text';
import { FilesEditor } from '../../editor/FilesEditor';
import { FILES } from '../../state/files';
import { createSessionStore } from '../../state/session-store';
import { useStore } from '../../state/store';
import { Notice } from '../../ui/Notice';
import { Popover } from '../../ui/Popover';
import { RequestStatus } from '../../ui/RequestStatus';
import { SqlExport } from '../export/SqlExport';
import { PickList } from '../scope/PickList';
import { useTask } from '../use-task';
import { placeOfTable, tableName } from '../workspace/choices';
import { viewStore } from '../workspace/stores';
import type { Workspace } from '../workspace/workspace';
import { AuditNotes } from './AuditNotes';

const FORM = object({
  sample: string(),
  timeout: string(),
  /** The keys of the tables that this part of the audit skips. */
  skipped: optional(array(string())),
  /** Results that are not counted yet. */
  parts: FILES,
});
type Form = output<typeof FORM>;

const formStore = createSessionStore<Form>('schema.audit', { sample: '100', timeout: '600', parts: [] }, FORM.parse);
const edit = (patch: Partial<Form>): void => formStore.set({ ...formStore.get(), ...patch });

/** A decimal comma is accepted too. `auditQuery` refuses text that is not a number. */
const numberOf = (text: string): number | undefined =>
  text.trim() ? Number(text.replace(/,(?!\d{3})/, '.')) : undefined;

function Query({ subject, review }: Workspace): ReactNode {
  const { sample, timeout, skipped } = useStore(formStore);
  const picked = useMemo(() => {
    const keys = new Set(skipped);
    return new Set(review.tables.filter((table) => !keys.has(keyOf(table))));
  }, [review, skipped]);
  const all = picked.size === review.tables.length;
  const input = useMemo(() => {
    const tables = all ? undefined : [...picked].map(placeOfTable);
    const options = { samplePercent: numberOf(sample), timeoutSeconds: numberOf(timeout), tables };
    return { ...subject, format: 'audit' as const, options };
  }, [subject, sample, timeout, picked, all]);
  const field = (label: string, name: 'sample' | 'timeout', value: string): ReactNode => (
    <label className="inline-flex items-center gap-1.5">
      <span className="caption">{label}</span>
      <input
        inputMode="decimal"
        className="field w-16"
        value={value}
        onChange={({ target }) => edit({ [name]: target.value })}
      />
    </label>
  );
  return (
    <section aria-label="Query" className="flex min-w-0 flex-col gap-2">
      <h2 className="font-semibold">1. Run this on your database</h2>
      <p className="text-soft">
        It counts the rows that each finding affects, including those with rare or large values. It only reads, scans
        each table once, skips a table that is locked, and runs on a replica.
      </p>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        {field('Sample (%)', 'sample', sample)}
        {field('Timeout per table (s)', 'timeout', timeout)}
        <Popover
          title="Tables to audit"
          button={all ? 'All tables' : `${picked.size} of ${count(review.tables.length, 'table')}`}
        >
          <PickList
            what="tables"
            items={review.tables}
            nameOf={tableName}
            isPicked={(table) => picked.has(table)}
            onPick={(tables, on) => {
              const keys = new Set(skipped);
              for (const table of tables) keys[on ? 'delete' : 'add'](keyOf(table));
              edit({ skipped: [...keys] });
            }}
            className="h-72"
          />
        </Popover>
      </div>
      {picked.size ? (
        <SqlExport label="audit query" input={input} className="min-h-48 grow" />
      ) : (
        <Notice>Pick at least one table.</Notice>
      )}
    </section>
  );
}

function Results({ subject, review, change }: Workspace): ReactNode {
  const { parts } = useStore(formStore);
  const [problems, setProblems] = useState<readonly Problem[]>();
  const [request, start] = useTask('schemaAudit', (result) => {
    setProblems(result.problems);
    if (!result.audit) return;
    change({ audit: result.audit }, 'Ranked the findings by the audit’s counts.');
    if (result.problems.length) return;
    edit({ parts: [] });
    viewStore.set('findings');
  });
  const affected = review.causes.filter(({ audit }) => audit?.rows).length;
  const given = parts.filter(({ text }) => /\S/.test(text));
  return (
    <section aria-label="Result" className="flex min-w-0 flex-col gap-2">
      <h2 className="font-semibold">2. Paste its result</h2>
      <p className="text-soft">
        Paste every row, as CSV or as psql prints it. You can add the results of several parts. A zero removes no
        finding, since tomorrow’s rows may differ.
      </p>
      <FilesEditor
        label="Audit result"
        language="text"
        placeholder="schema_name,table_name,column_name,finding,rows,…"
        files={parts}
        problems={problems}
        onChange={(next) => {
          setProblems(undefined);
          edit({ parts: next });
        }}
        className="min-h-40 grow"
      />
      <RequestStatus request={request} />
      <AuditNotes review={review} />
      <div className="flex flex-wrap items-center gap-2">
        <button
          type="button"
          className="button button-primary"
          disabled={!given.length || request.pending}
          onClick={() => start({ ...subject, parts: given })}
        >
          Rank by these counts
        </button>
        {subject.audit && (
          <>
            <button
              type="button"
              className="button"
              onClick={() => change({ audit: undefined }, 'Forgot the audit’s counts.')}
            >
              Forget the counts
            </button>
            <p className="text-xs text-soft">So far, rows were found for {count(affected, 'finding')}.</p>
          </>
        )}
      </div>
    </section>
  );
}

export function AuditView(workspace: Workspace): ReactNode {
  if (!sourceHas(workspace.subject.route.from, 'audit'))
    return <Notice className="m-4">The audit query is for Postgres sources only.</Notice>;
  return (
    <div className="@container flex grow p-4">
      <div className="grid min-w-0 grow gap-6 @3xl:grid-cols-2">
        <Query {...workspace} />
        <Results {...workspace} />
      </div>
    </div>
  );
}
