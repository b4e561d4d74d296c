import type { RouteCondition } from '../../rules/context';
import { flaggedDeletes } from '../table-findings';
import type { RouteNote } from '../tool';
import { FILES } from './evidence';
import { MERGING_ENGINES, PRIMARY_UPDATE } from './settings';
import { BIGQUERY, CLICKHOUSE, ELASTICSEARCH, NOT_CLICKHOUSE, POSTGRES, SNOWFLAKE } from './types';

const VERSIONS = { to: CLICKHOUSE, id: 'peerdb.final', evidence: FILES.clickhouseTable, cdcOnly: true };
const KEY_UPDATES = { id: 'peerdb.key-updates', title: 'Updating a key leaves the old row', cdcOnly: true };
const OLD_ROW_STAYS = 'An update that changes a key column adds a row under the new key, and the old row stays';

export const NOTES: readonly (RouteNote & RouteCondition)[] = [
  {
    to: CLICKHOUSE,
    settings: { PEERDB_NULLABLE: 'false' },
    id: 'peerdb.nothing-nullable',
    title: 'NULL becomes 0',
    message: 'No column is Nullable, so NULL arrives as 0, an empty string or the like. PEERDB_NULLABLE=true keeps it.',
    withOverrides:
      'Unless an override makes a column Nullable, its NULL arrives as 0, an empty string or the like. PEERDB_NULLABLE=true keeps it in every column.',
    evidence: FILES.types,
  },
  {
    to: ELASTICSEARCH,
    id: 'peerdb.dynamic-mapping',
    title: 'First value fixes the type',
    message:
      'PeerDB sends no mapping, so each field’s first value fixes its type. A rejected document is mostly logged and skipped.',
    evidence: FILES.elasticsearch,
  },
  {
    to: SNOWFLAKE,
    id: 'peerdb.upper-case',
    title: 'Names are upper-cased',
    message: 'A name without capitals is upper-cased; any other is kept and must be quoted in queries.',
    evidence: FILES.snowflakeTable,
  },
  {
    ...VERSIONS,
    settings: MERGING_ENGINES,
    title: 'Query with FINAL',
    message: 'Each update adds a row, so query with FINAL to see only the newest.',
  },
  {
    ...VERSIONS,
    settings: { engine: 'MergeTree' },
    title: 'Every version is kept',
    message: 'Each update adds a row, and MergeTree keeps them all: take the one with the highest _peerdb_version.',
  },
  { to: CLICKHOUSE, ...flaggedDeletes('peerdb', '_peerdb_is_deleted', FILES.clickhouseMerge) },
  { to: BIGQUERY, ...flaggedDeletes('peerdb', '_PEERDB_IS_DELETED', FILES.bigqueryMerge) },
  { to: SNOWFLAKE, ...flaggedDeletes('peerdb', '_PEERDB_IS_DELETED', FILES.snowflakeMerge) },
  {
    to: POSTGRES,
    id: 'peerdb.old-postgres',
    title: 'Needs Postgres 15',
    message: 'In a destination before Postgres 15, an update that leaves a large value alone overwrites it with NULL.',
    evidence: FILES.postgresMerge,
    cdcOnly: true,
  },
  {
    ...KEY_UPDATES,
    to: CLICKHOUSE,
    settings: { [PRIMARY_UPDATE]: 'false' },
    message: `${OLD_ROW_STAYS} unless ${PRIMARY_UPDATE} is on.`,
    evidence: FILES.clickhouseMerge,
  },
  { ...KEY_UPDATES, to: NOT_CLICKHOUSE, message: `${OLD_ROW_STAYS}.`, evidence: FILES.keys },
  {
    id: 'peerdb.truncate',
    title: 'TRUNCATE is not replicated',
    message: 'TRUNCATE is not replicated: the rows stay in the destination.',
    evidence: FILES.stream,
    cdcOnly: true,
  },
];
