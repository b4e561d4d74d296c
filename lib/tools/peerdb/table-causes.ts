import type { Cause, Fix } from '../../rules/cause';
import { NEW_KEY_COST, NOT_IN_THE_STREAM, RESET_IDENTITY, type Unchanged } from '../keys';
import { FILES } from './evidence';

const ADD_KEY: Fix = {
  text: 'Give the table a key. REPLICA IDENTITY FULL gets it accepted too, but makes every column the key, so an update leaves the old row as well.',
  cost: NEW_KEY_COST,
};

export const NO_KEY: Cause = {
  id: 'peerdb.no-key',
  title: 'No key: CDC refuses the table',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'The table has no primary key or replica identity, so a CDC mirror refuses it.',
  fix: ADD_KEY,
  evidence: FILES.keys,
};

export const IDENTITY_NOTHING: Cause = {
  id: 'peerdb.identity-nothing',
  title: 'REPLICA IDENTITY NOTHING is refused',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'A CDC mirror refuses a table with REPLICA IDENTITY NOTHING.',
  fix: RESET_IDENTITY,
  evidence: FILES.postgresTable,
};

const everyColumnKey = {
  id: 'peerdb.every-column-key',
  title: 'Every column is the key',
  verdict: 'lossy',
  reach: 'ordinary',
} as const;

export const EVERY_COLUMN_KEY_IN_CLICKHOUSE: Cause = {
  ...everyColumnKey,
  message:
    'With REPLICA IDENTITY FULL and no key every column is the sorting key, so an update leaves the old row too.',
  fix: {
    text: 'Give the table a key, or set PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE=true so that an update flags the old row as deleted.',
    setting: { name: 'PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE', value: 'true' },
    cost: 'Each update writes two rows, and identical rows still collapse into one.',
  },
  evidence: FILES.clickhouseTable,
};

export const IDENTICAL_ROWS_COLLAPSE: Cause = {
  id: 'peerdb.identical-rows',
  title: 'Identical rows collapse',
  verdict: 'lossy',
  reach: 'edge',
  message: 'Every column is the sorting key, so rows that are equal in all of them become one.',
  fix: { ...ADD_KEY, text: 'Give the table a key.' },
  evidence: FILES.clickhouseTable,
};

export const EVERY_COLUMN_KEY: Cause = {
  ...everyColumnKey,
  message:
    'With REPLICA IDENTITY FULL and no key rows are matched on every column, so an update leaves the old row too.',
  fix: IDENTICAL_ROWS_COLLAPSE.fix,
  evidence: FILES.keys,
  unconfirmed: 'The old row’s fate is inferred from how rows are matched.',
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

/** `filled` says that a value seen earlier in the same batch is filled in. */
export function unchangedToast(to: string, filled: boolean): Unchanged {
  const outcome = to === 'clickhouse' ? 'blanks it' : 'removes it from the document';
  const likely: Cause = {
    id: 'peerdb.unchanged-toast',
    title: 'An update blanks large values that it leaves alone',
    verdict: 'lossy',
    reach: 'ordinary',
    message: `Postgres does not send a value of over about 2 kB that an update leaves alone, so the update ${outcome}${filled ? ', unless the same batch has already carried it' : ''}.`,
    fix: {
      text: 'Set REPLICA IDENTITY FULL on the table.',
      cost: 'Postgres writes more WAL: the whole old row on every update and delete.',
    },
    evidence: to === 'clickhouse' ? FILES.clickhouseMerge : FILES.elasticsearch,
  };
  const message = `In a row of over 2 kB Postgres may store this bounded value apart, and an update that leaves it alone then ${outcome}.`;
  const title = 'An update may blank bounded values in wide rows';
  const after = { value: to === 'clickhouse' ? 'empty or NULL' : 'no such field' };
  return {
    likely,
    possible: { ...likely, id: 'peerdb.unchanged-toast-bounded', title, reach: 'edge', message },
    phase: 'cdc',
    example: { before: 'an untouched 5 kB value', described: true, after },
  };
}

export const GENERATED: Cause = {
  ...NOT_IN_THE_STREAM,
  id: 'peerdb.generated-column',
  title: 'Generated columns are empty in CDC',
  message: 'The snapshot fills a generated column, but changed and new rows get NULL or the column’s default.',
  evidence: FILES.stream,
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
