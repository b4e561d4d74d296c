import { flaggedDeletes } from '../table-findings';
import type { PlanRequest, RouteNote } from '../tool';
import { FILES } from './evidence';
import { PRIMARY_UPDATE } from './settings';

export function routeNotes({ to, settings }: Pick<PlanRequest, 'to' | 'settings'>): RouteNote[] {
  const clickhouse = to === 'clickhouse';
  const notes: (RouteNote | false)[] = [
    clickhouse &&
      settings.PEERDB_NULLABLE !== 'true' && {
        id: 'peerdb.nothing-nullable',
        title: 'NULL becomes 0',
        message:
          'No column is Nullable, so NULL arrives as 0, an empty string or the like. PEERDB_NULLABLE=true keeps it.',
        withOverrides:
          'Unless an override makes a column Nullable, its NULL arrives as 0, an empty string or the like. PEERDB_NULLABLE=true keeps it in every column.',
        evidence: FILES.types,
      },
    to === 'elasticsearch' && {
      id: 'peerdb.dynamic-mapping',
      title: 'First value fixes the type',
      message:
        'PeerDB sends no mapping, so each field’s first value fixes its type. A rejected document is mostly logged and skipped.',
      evidence: FILES.elasticsearch,
    },
    to === 'snowflake' && {
      id: 'peerdb.upper-case',
      title: 'Names are upper-cased',
      message: 'A name without capitals is upper-cased; any other is kept and must be quoted in queries.',
      evidence: FILES.snowflakeTable,
    },
    clickhouse && {
      id: 'peerdb.final',
      title: settings.engine === 'MergeTree' ? 'Every version is kept' : 'Query with FINAL',
      message:
        settings.engine === 'MergeTree'
          ? 'Each update adds a row, and MergeTree keeps them all: take the one with the highest _peerdb_version.'
          : 'Each update adds a row, so query with FINAL to see only the newest.',
      evidence: FILES.clickhouseTable,
      cdcOnly: true,
    },
    (clickhouse || to === 'bigquery' || to === 'snowflake') &&
      flaggedDeletes(
        'peerdb',
        clickhouse ? '_peerdb_is_deleted' : '_PEERDB_IS_DELETED',
        clickhouse ? FILES.clickhouseMerge : to === 'bigquery' ? FILES.bigqueryMerge : FILES.snowflakeMerge,
      ),
    to === 'postgres' && {
      id: 'peerdb.old-postgres',
      title: 'Needs Postgres 15',
      message:
        'In a destination before Postgres 15, an update that leaves a large value alone overwrites it with NULL.',
      evidence: FILES.postgresMerge,
      cdcOnly: true,
    },
    !(clickhouse && settings[PRIMARY_UPDATE] === 'true') && {
      id: 'peerdb.key-updates',
      title: 'Updating a key leaves the old row',
      message: `An update that changes a key column adds a row under the new key, and the old row stays${clickhouse ? ` unless ${PRIMARY_UPDATE} is on` : ''}.`,
      evidence: clickhouse ? FILES.clickhouseMerge : FILES.keys,
      cdcOnly: true,
    },
    {
      id: 'peerdb.truncate',
      title: 'TRUNCATE is not replicated',
      message: 'TRUNCATE is not replicated: the rows stay in the destination.',
      evidence: FILES.stream,
      cdcOnly: true,
    },
  ];
  return notes.filter((note) => note !== false);
}
