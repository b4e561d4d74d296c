import { UNKNOWN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import { tableFindings } from '../table-findings';
import type { PlanRequest, RouteNote, TablePlan, TableRequest, Tool } from '../tool';
import { RIVERY } from './about';
import { CHANGES } from './changes';
import { ASSUMPTION, PAGE } from './evidence';
import { plan } from './plan';

const NO_KEY = {
  id: 'rivery.no-key',
  title: 'No key to merge changes by',
  verdict: 'unknown',
  reach: 'ordinary',
  message:
    'The table has no primary key, and Rivery’s mapping pages do not say how it then applies updates and deletes.',
  fix: { text: 'Give the table a primary key, or load it whole on each run.' },
  evidence: PAGE,
} as const;

function table(request: TableRequest): TablePlan {
  const { table: source, whole, cdc } = request;
  const keyless = cdc && !whole.primaryKey.length;
  return {
    definition: {
      name: source.name,
      schema: source.schema,
      columns: defineColumns(request, ({ name }, type) => ({ name, type })),
    },
    identity: whole.primaryKey,
    rows: UNKNOWN_ROWS,
    findings: tableFindings(request, { tool: 'rivery', key: 'primary', noKey: keyless && NO_KEY }),
    caveat:
      'These are the columns alone: Rivery’s mapping pages do not give its added columns, keys or changes to names.',
  };
}

function notes({ from }: Pick<PlanRequest, 'from'>): RouteNote[] {
  const assumed = {
    id: 'rivery.assumed-mapping',
    title: 'The Postgres step is assumed',
    message: 'Rivery publishes no mapping from Postgres, so we assume the nearest of its types, and else STRING.',
    evidence: ASSUMPTION,
  };
  const formats = {
    id: 'rivery.no-formats',
    title: 'Value formats are not published',
    message: 'Rivery publishes types and no value formats, so values are shown as if it passed them on unchanged.',
    evidence: PAGE,
  };
  return from === 'postgres' ? [assumed, formats] : [formats];
}

export const rivery: Tool = {
  ...RIVERY,
  summary:
    'A hosted service, now Boomi Data Integration. Its source is closed, and the step from Postgres is our assumption.',
  page: PAGE,
  plan,
  table,
  notes,
  changes: CHANGES,
};
