import type { ChangeRules } from '../change-rules';
import type { PlanRequest, RouteNote, Tool } from '../tool';
import { AIRBYTE } from './about';
import { PAGE, tableCode, valueCode } from './evidence';
import { planFromCode, planFromDocs } from './mapping';
import { tablePlan } from './tables';

function deletesNote({ to, settings }: Pick<PlanRequest, 'to' | 'settings'>): Pick<RouteNote, 'title' | 'message'> {
  if (settings.sync_mode === 'append')
    return {
      title: 'Every change is a new row',
      message: 'An update or a delete adds a row. Read the latest row of each key, and filter on _ab_cdc_deleted_at.',
    };
  if (to === 'clickhouse')
    return {
      title: 'Deletes are flags',
      message:
        'A deleted row stays, even with FINAL, and has _ab_cdc_deleted_at set. Read with FINAL and filter on that column.',
    };
  if (settings.cdc_deletion_mode === 'soft' && to !== 'redshift')
    return {
      title: 'Deletes are flags',
      message: 'A deleted row stays and has _ab_cdc_deleted_at set, so filter on that column.',
    };
  return {
    title: 'Deleted rows are removed',
    message: 'A delete in the source removes the row. Only CDC sees deletes; a cursor or xmin does not.',
  };
}

function notes(route: Pick<PlanRequest, 'to' | 'settings'>): RouteNote[] {
  return [
    {
      id: 'airbyte.meta',
      title: 'Only some losses are recorded',
      message:
        'Airbyte keeps a row whose value does not fit, and lists some such changes in the row’s _airbyte_meta. Each finding says whether it does.',
      evidence: valueCode(route),
    },
    { id: 'airbyte.deletes', ...deletesNote(route), evidence: tableCode(route.to), cdcOnly: true },
  ];
}

const IF_PASSED_ON = {
  evidence: tableCode,
  unconfirmed: 'It assumes that the connection is set to pass schema changes on.',
};
const BUT_REDSHIFT = ['snowflake', 'bigquery', 'clickhouse', 'postgres'];

const CHANGES: ChangeRules = {
  addColumn: [{ does: 'adds', ...IF_PASSED_ON }],
  dropColumn: [
    { does: 'keeps', to: ['snowflake', 'postgres'], ...IF_PASSED_ON },
    { does: 'drops', to: ['bigquery', 'clickhouse'], ...IF_PASSED_ON },
  ],
  renameColumn: [{ does: 'drop-and-add', to: BUT_REDSHIFT, ...IF_PASSED_ON }],
  retypeColumn: [{ does: 'alters', to: BUT_REDSHIFT, ...IF_PASSED_ON }],
};

export const airbyte: Tool = {
  ...AIRBYTE,
  summary:
    'Reads by query or through Debezium, and fits each value to a few types of its own. We read its code, and did not run it.',
  page: PAGE,
  phased: true,
  plan: (request) => (request.basis === 'documented' ? planFromDocs : planFromCode)(request),
  table: tablePlan,
  notes,
  changes: CHANGES,
};
