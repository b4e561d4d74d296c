import type { Publication } from '../../model/publication';
import { keyOf } from '../../model/types';
import { sqlName } from '../../sources/postgres/quote';
import { toastableColumns } from '../../sources/postgres/storage';
import { count } from '../../text';
import { replicated, replicationKey } from '../keys';
import * as sorting from '../sorting-key';
import {
  AVRO_COLUMN_NAMES,
  AVRO_TABLE_NAME,
  checkTable,
  LONG_DOCUMENT_ID,
  NO_ROWS,
  RENAME_COST,
  type TableCheck,
} from '../table-checks';
import { NEW_KEY_COST, type TableRules, tableFindings } from '../table-findings';
import type { TablePlan, TableRequest } from '../tool';
import { FILES } from './evidence';
import { INHERITANCE, PRIMARY_UPDATE, turnOn } from './settings';
import { storedRows, tableDefinition } from './table-definition';
import { CLICKHOUSE, ELASTICSEARCH, POSTGRES } from './types';

type Check = TableCheck<sorting.SortedRequest>;

const MERGING_ENGINES = { engine: ['ReplacingMergeTree', 'CoalescingMergeTree'] };
const MERGING = { to: CLICKHOUSE, settings: MERGING_ENGINES, at: FILES.clickhouseTable };
const FLAG_OLD_ROW = 'so that an update flags the old row as deleted';

const KEY_CHECKS: readonly Check[] = [
  { ...sorting.ORDER_NOT_UNIQUE, ...MERGING },
  { ...sorting.DELETES_MISSED, ...MERGING },
  {
    ...sorting.SORTING_KEY_UPDATED,
    to: CLICKHOUSE,
    settings: { ...MERGING_ENGINES, [PRIMARY_UPDATE]: 'false' },
    fix: turnOn(PRIMARY_UPDATE, FLAG_OLD_ROW, 'Such an update writes two rows.'),
    at: FILES.clickhouseMerge,
  },
  {
    ...sorting.NO_SORTING_KEY,
    ...MERGING,
    fix: {
      text: 'Choose the MergeTree engine, or give the table a key.',
      setting: { name: 'engine', value: 'MergeTree' },
    },
    at: FILES.clickhouseChecks,
  },
  {
    ...sorting.IDENTICAL_ROWS,
    ...MERGING,
    finds: (request) =>
      sorting.keyIsEveryColumn(request) && (!request.cdc || request.settings[PRIMARY_UPDATE] === 'true'),
  },
  {
    ...sorting.EVERY_COLUMN_KEY,
    to: CLICKHOUSE,
    settings: { [PRIMARY_UPDATE]: 'false' },
    fix: turnOn(
      PRIMARY_UPDATE,
      `${FLAG_OLD_ROW}, or give the table a key`,
      'Each update writes two rows, and identical rows still collapse into one.',
    ),
    at: FILES.clickhouseTable,
  },
  {
    ...sorting.EVERY_COLUMN_KEY,
    to: ['postgres', 'bigquery', 'snowflake', 'elasticsearch'],
    unconfirmed: 'That the old row stays is inferred from how rows are matched.',
    at: FILES.keys,
  },
  { ...LONG_DOCUMENT_ID, to: ELASTICSEARCH, at: FILES.elasticsearch },
];

/** Text columns are not counted, or nearly every table would be reported. */
const largeColumns = ({ table }: TableRequest): number =>
  toastableColumns(table.columns).filter(({ fillsRow, isText }) => fillsRow && !isText).length;

/** The MERGE has two branches for inserts, and two for each combination of unchanged large values in a batch. */
function mergeTargets(request: TableRequest): number {
  const large = request.whole.replicaIdentity.kind === 'full' ? 0 : largeColumns(request);
  const widthWithOwnColumns = request.table.columns.length + 2;
  return large && 2 * widthWithOwnColumns + 2 * 2 ** large * (widthWithOwnColumns - large / 2);
}

/** The publications in which PeerDB looks for a partitioned table in vain. It does not check one of all tables. */
function publishingOnlyPartitions({ whole, publications = [] }: TableRequest): readonly Publication[] {
  const covering = publications.filter(
    ({ allTables, schemas, tables }) =>
      allTables || schemas.includes(whole.schema) || tables.some((table) => keyOf(table) === keyOf(whole)),
  );
  return covering.some(({ allTables, viaPartitionRoot }) => allTables || viaPartitionRoot) ? [] : covering;
}

const CHECKS: readonly Check[] = [
  ...KEY_CHECKS,
  {
    id: 'dotted-table-name',
    title: 'A dot in a table’s name is refused',
    message: 'PeerDB names a table as schema.table, so it refuses a further dot in either.',
    finds: ({ table }) => table.schema.includes('.') || table.name.includes('.'),
    fix: { text: 'Rename it in the source.', cost: RENAME_COST },
    at: FILES.names,
  },
  {
    id: 'inheritance-child',
    settings: { [INHERITANCE]: 'true' },
    title: 'A child’s changes go to its parent',
    verdict: 'unknown',
    message:
      'Changes to an inheritance child go to its parent’s table, and it is not known whether its own table gets them too.',
    finds: ({ cdc, whole }) => cdc && Boolean(whole.inherits?.length),
    fix: {
      text: 'Mirror only the parent, or turn the handling of inheritance off.',
      setting: { name: INHERITANCE, value: 'false' },
    },
    at: FILES.stream,
  },
  // PeerDB makes names safe for Avro only on the way to ClickHouse.
  { ...AVRO_COLUMN_NAMES, to: ['snowflake', 'bigquery'], at: FILES.avroSchema },
  { ...AVRO_TABLE_NAME, to: ['snowflake', 'bigquery'], at: FILES.avroSchema },
  {
    id: 'unquoted-key',
    to: POSTGRES,
    phase: 'cdc',
    title: 'A key that needs quotes stops CDC before Postgres 15',
    reach: 'edge',
    message: 'If the destination is older than Postgres 15, PeerDB writes the key’s name without quotes, so CDC fails.',
    finds: ({ key }) => key.filter((name) => sqlName(name) !== name),
    fix: { text: 'Use Postgres 15 or later as the destination, or give the key a plain lower-case name.' },
    at: FILES.postgresMerge,
  },
  {
    id: 'merge-targets',
    to: POSTGRES,
    phase: 'cdc',
    title: 'The MERGE of a wide table can fail',
    reach: 'edge',
    message: (request) =>
      `With ${count(request.table.columns.length, 'column')}, ${largeColumns(request)} of which can hold large values, the MERGE can pass Postgres’s limit of 1,664 targets. It has a branch for each combination of unchanged large values in a batch, and two with soft deletes.`,
    general:
      'The MERGE has a branch for each combination of unchanged large values in a batch, and can pass Postgres’s limit of 1,664 targets.',
    finds: (request) => mergeTargets(request) > 1664,
    fix: {
      text: 'Set REPLICA IDENTITY FULL on the table, so that no value is left out of an update, or use smaller batches.',
    },
    at: FILES.postgresMerge,
  },
  {
    id: 'publication-partitions',
    title: 'The publication lists the partitions and not their table',
    message:
      'Without publish_via_partition_root, PeerDB does not find a partitioned table in its publication and refuses the mirror.',
    finds: (request) => request.cdc && !!request.whole.partitionKey && publishingOnlyPartitions(request).length > 0,
    fix: {
      text: 'Set publish_via_partition_root on the publication.',
      cost: 'Its other subscribers then see changes under the parent’s name too.',
    },
    sql: (request) =>
      publishingOnlyPartitions(request)
        .map(({ name }) => `ALTER PUBLICATION ${sqlName(name)} SET (publish_via_partition_root = true);`)
        .join('\n'),
    example: NO_ROWS,
    at: FILES.validation,
  },
];

/** The other destinations keep the old value. With its store on, PeerDB fills in one that it saw earlier in the batch. */
function unchangedToast({ to, settings }: TableRequest): TableRules['unchangedToast'] {
  const clickhouse = to === 'clickhouse';
  if (!clickhouse && to !== 'elasticsearch') return false;
  const storeOn =
    settings.PEERDB_CDC_STORE_ENABLED === 'true' &&
    (!clickhouse || settings.PEERDB_CLICKHOUSE_CDC_STORE_ENABLED === 'true');
  return {
    becomes: `${clickhouse ? 'empty or NULL' : 'a missing field'}${storeOn ? ', unless the same batch carried it' : ''}`,
    erasedAs: [null, ''],
    wideRowId: 'peerdb.unchanged-toast-bounded',
    evidence: clickhouse ? FILES.clickhouseMerge : FILES.elasticsearch,
  };
}

const tableRules = (request: TableRequest): TableRules => ({
  tool: 'peerdb',
  key: 'identity',
  noKey: request.cdc &&
    !/full|nothing/.test(request.whole.replicaIdentity.kind) && {
      title: 'No key: CDC refuses the table',
      message: 'The table has no primary key or replica identity, so a CDC mirror refuses it.',
      fix: {
        text: 'Give the table a key. REPLICA IDENTITY FULL gets it accepted too, but makes every column the key, so an update leaves the old row as well.',
        cost: NEW_KEY_COST,
      },
      evidence: FILES.keys,
      example: NO_ROWS,
    },
  identityNothing: {
    title: 'REPLICA IDENTITY NOTHING is refused',
    message: 'A CDC mirror refuses a table with REPLICA IDENTITY NOTHING.',
    evidence: FILES.postgresTable,
    example: NO_ROWS,
  },
  generated: {
    title: 'Generated columns are empty in CDC',
    message: 'The snapshot fills a generated column, but changed and new rows get NULL or the column’s default.',
    evidence: FILES.stream,
    erasedAs: [null],
    example: { before: 'a computed value', described: true, after: { value: 'NULL or the default' } },
  },
  unchangedToast: unchangedToast(request),
});

/** The columns that were given an `ordering`, in that order. They replace the key as ClickHouse's sorting key. */
function customOrder({ to, table, overrides }: TableRequest): string[] {
  if (to !== 'clickhouse' || !overrides) return [];
  const position = (name: string): number => Number(overrides.get(name)?.ordering ?? 0);
  const ordered = table.columns.map(({ name }) => name).filter(position);
  return ordered.sort((a, b) => position(a) - position(b));
}

export function tablePlan(request: TableRequest): TablePlan {
  const { table, whole } = request;
  const declared = replicationKey(whole);
  const everyColumn = !declared.length && whole.replicaIdentity.kind === 'full';
  const identity = everyColumn ? table.columns.map(({ name }) => name) : declared;
  const [key, chosenOrder] = [replicated(identity, table), customOrder(request)];
  const own = checkTable('peerdb', CHECKS, { key, chosenOrder, ...request });
  return {
    definition: tableDefinition(request, chosenOrder.length ? chosenOrder : key),
    identity,
    rows: storedRows(request),
    findings: tableFindings(request, tableRules(request), own),
  };
}
