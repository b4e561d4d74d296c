import { type RouteCondition, rowsFor } from '../../rules/context';
import type { RouteNote, Tool } from '../tool';
import { CLOUDQUERY } from './about';
import { CHANGES } from './changes';
import { FILES, migrateFile, ONLY_LOGS_ERRORS, PAGE, PLUGIN_AGE } from './evidence';
import { plan } from './plan';
import { tablePlan } from './tables';

const OLD_PLUGIN: RouteNote = {
  id: 'cloudquery.plugin-age',
  title: 'Source plugin of 2023',
  message: PLUGIN_AGE,
  evidence: FILES.toArrow,
};

const NOTES: readonly (RouteNote & RouteCondition)[] = [
  {
    id: 'cloudquery.errors-only-logged',
    to: ONLY_LOGS_ERRORS,
    title: 'Failed batches are only logged',
    message:
      'If one value or row cannot be written, its whole batch is lost and the sync still reports success. In the default write mode, the copies of those rows from the previous sync are then deleted as stale. Watch the log for “failed to write batch”.',
    evidence: FILES.batchWriter,
  },
  {
    id: 'cloudquery.second-sync-stops',
    to: ['clickhouse'],
    title: 'A second sync can stop',
    message:
      'ClickHouse 26.11 reports a sorting key of one column in brackets. The plugin takes that for a changed key, so each later sync of such a table stops, or with migrate_mode: forced drops the table first.',
    evidence: migrateFile('clickhouse'),
  },
];

export const cloudquery: Tool = {
  ...CLOUDQUERY,
  summary:
    'Syncs tables through Apache Arrow. Its destination plugins were read as of 2026, its Postgres source plugin as of 2023, when it was closed. They were measured in Postgres, DuckDB and ClickHouse, and so was what they send to the other three.',
  page: PAGE,
  plan,
  table: tablePlan,
  notes: (route) => [...(route.from === 'postgres' ? [OLD_PLUGIN] : []), ...rowsFor<RouteNote>(route, NOTES)],
  changes: CHANGES,
};
