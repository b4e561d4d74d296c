import type { Cause } from '../../rules/cause';
import { NEW_KEY_COST, type StatedFinding, type TableRules } from '../table-findings';
import { FILES } from './evidence';

export const NO_ROWS = { before: 'any row', described: true, after: { refused: true } } as const;

export const NO_KEY: StatedFinding = {
  title: 'No key: CDC refuses the table',
  message: 'The table has no primary key or replica identity, so a CDC mirror refuses it.',
  fix: {
    text: 'Give the table a key. REPLICA IDENTITY FULL gets it accepted too, but makes every column the key, so an update leaves the old row as well.',
    cost: NEW_KEY_COST,
  },
  evidence: FILES.keys,
  example: NO_ROWS,
};

export const IDENTITY_NOTHING: StatedFinding = {
  title: 'REPLICA IDENTITY NOTHING is refused',
  message: 'A CDC mirror refuses a table with REPLICA IDENTITY NOTHING.',
  evidence: FILES.postgresTable,
  example: NO_ROWS,
};

const OLD_ROW_STAYS = {
  id: 'peerdb.every-column-key',
  title: 'Every column is the key',
  verdict: 'lossy',
  example: { before: 'one row, updated once', described: true, after: { value: 'two rows' } },
} as const;

export const EVERY_COLUMN_KEY_IN_CLICKHOUSE: StatedFinding = {
  ...OLD_ROW_STAYS,
  message:
    'With REPLICA IDENTITY FULL and no key every column is the sorting key, so an update leaves the old row too.',
  fix: {
    text: 'Give the table a key, or set PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE=true so that an update flags the old row as deleted.',
    setting: { name: 'PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE', value: 'true' },
    cost: 'Each update writes two rows, and identical rows still collapse into one.',
  },
  evidence: FILES.clickhouseTable,
};

export const EVERY_COLUMN_KEY: StatedFinding = {
  ...OLD_ROW_STAYS,
  message:
    'With REPLICA IDENTITY FULL and no key rows are matched on every column, so an update leaves the old row too.',
  evidence: FILES.keys,
  unconfirmed: 'That the old row stays is inferred from how rows are matched.',
};

export const IDENTICAL_ROWS_COLLAPSE: StatedFinding = {
  id: 'peerdb.identical-rows',
  title: 'Identical rows collapse',
  verdict: 'lossy',
  reach: 'edge',
  message: 'Every column is the sorting key, so rows that are equal in all of them become one.',
  evidence: FILES.clickhouseTable,
};

export const NO_SORTING_KEY: Cause = {
  id: 'peerdb.no-sorting-key',
  title: 'No key to sort by',
  verdict: 'fails',
  reach: 'ordinary',
  message:
    'Without a key this engine would merge all rows into one, so the mirror is refused on ClickHouse 25.12 and later.',
  fix: {
    text: 'Choose the MergeTree engine, or give the table a key.',
    setting: { name: 'engine', value: 'MergeTree' },
  },
  evidence: FILES.clickhouseChecks,
};

/** With `storeOn`, PeerDB fills in a value that it has seen earlier in the same batch. */
export function unchangedToast(to: string, storeOn: boolean): TableRules['unchangedToast'] {
  const becomes = to === 'clickhouse' ? 'empty or NULL' : 'a missing field';
  return {
    becomes: storeOn ? `${becomes}, unless the same batch carried it` : becomes,
    erasedAs: [null, ''],
    wideRowId: 'peerdb.unchanged-toast-bounded',
    evidence: to === 'clickhouse' ? FILES.clickhouseMerge : FILES.elasticsearch,
  };
}

export const GENERATED: StatedFinding = {
  title: 'Generated columns are empty in CDC',
  message: 'The snapshot fills a generated column, but changed and new rows get NULL or the column’s default.',
  evidence: FILES.stream,
  erasedAs: [null],
  example: { before: 'a computed value', described: true, after: { value: 'NULL or the default' } },
};

export const INHERITED: Cause = {
  id: 'peerdb.inheritance-child',
  title: 'A child’s changes go to its parent',
  verdict: 'unknown',
  reach: 'ordinary',
  message:
    'Changes to an inheritance child go to its parent’s table, and it is not known whether its own table gets them too.',
  fix: {
    text: 'Mirror only the parent, or turn the handling of inheritance off.',
    setting: { name: 'PEERDB_POSTGRES_CDC_HANDLE_INHERITANCE_FOR_NON_PARTITIONED_TABLES', value: 'false' },
  },
  evidence: FILES.stream,
};

export const DOTTED_NAME: Cause = {
  id: 'peerdb.dotted-table-name',
  title: 'A dot in a table’s name is refused',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'PeerDB names a table as schema.table, so it refuses a further dot in either.',
  fix: { text: 'Rename it in the source.', cost: 'Whatever uses the old name must change too.' },
  evidence: FILES.names,
};

export const LONG_ID: Cause = {
  id: 'peerdb.long-document-id',
  title: 'A key over 512 bytes is rejected',
  verdict: 'fails',
  reach: 'edge',
  message: 'A key of one column becomes the document’s _id, and Elasticsearch rejects one of more than 512 bytes.',
  fix: { text: 'Give the table a shorter key, or one of several columns, which PeerDB hashes.' },
  evidence: FILES.elasticsearch,
};
