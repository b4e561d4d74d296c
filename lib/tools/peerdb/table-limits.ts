import { isAvroName } from '../../encodings/avro';
import type { Publication } from '../../model/publication';
import { keyOf } from '../../model/types';
import type { Cause } from '../../rules/cause';
import { sqlName } from '../../sources/postgres/quote';
import { toastableColumns } from '../../sources/postgres/storage';
import { count } from '../../text';
import type { TableFinding, TableRequest } from '../tool';
import { FILES } from './evidence';
import { NO_ROWS } from './table-causes';

// Tables that PeerDB cannot load, because of their names, their width or their publication.

const RENAME = {
  text: 'Rename it in the source, with only ASCII letters, digits and _.',
  cost: 'Whatever uses the old name must change too.',
};

const AVRO_NAME: Cause = {
  id: 'peerdb.avro-name',
  title: 'A name that Avro refuses stops the snapshot',
  verdict: 'fails',
  reach: 'ordinary',
  message:
    'The snapshot writes Avro, in which a name has only ASCII letters, digits and _, and does not start with a digit.',
  fix: RENAME,
  evidence: FILES.avroSchema,
};

const AVRO_TABLE_NAME: Cause = {
  ...AVRO_NAME,
  id: 'peerdb.avro-table-name',
  title: 'A table name that Avro refuses stops the snapshot',
  fix: { text: 'Give the table a destination name with only ASCII letters, digits and _.' },
};

/** PeerDB makes names safe for Avro only on the way to ClickHouse. */
function avroNames({ table, to }: TableRequest): TableFinding[] {
  if (to !== 'snowflake' && to !== 'bigquery') return [];
  const columns = table.columns.map(({ name }) => name).filter((name) => !isAvroName(name));
  const shared = { phase: 'snapshot', example: NO_ROWS } as const;
  return [
    ...(columns.length ? [{ ...shared, cause: AVRO_NAME, columns }] : []),
    ...(`${table.schema}.${table.name}`.split('.').every(isAvroName) ? [] : [{ ...shared, cause: AVRO_TABLE_NAME }]),
  ];
}

const UNQUOTED_KEY: Cause = {
  id: 'peerdb.unquoted-key',
  title: 'A key that needs quotes stops CDC before Postgres 15',
  verdict: 'fails',
  reach: 'edge',
  message: 'If the destination is older than Postgres 15, PeerDB writes the key’s name without quotes, so CDC fails.',
  fix: { text: 'Use Postgres 15 or later as the destination, or give the key a plain lower-case name.' },
  evidence: FILES.postgresMerge,
};

function unquotedKey({ to, cdc }: TableRequest, key: readonly string[]): TableFinding[] {
  const columns = cdc && to === 'postgres' ? key.filter((name) => sqlName(name) !== name) : [];
  return columns.length ? [{ cause: UNQUOTED_KEY, columns, phase: 'cdc' }] : [];
}

const MAX_TARGETS = 1664;

const TOO_MANY_TARGETS: Omit<Cause, 'message'> = {
  id: 'peerdb.merge-targets',
  title: 'The MERGE of a wide table can fail',
  verdict: 'fails',
  reach: 'edge',
  general:
    'The MERGE has a branch for each combination of unchanged large values in a batch, and can pass Postgres’s limit of 1,664 targets.',
  fix: {
    text: 'Set REPLICA IDENTITY FULL on the table, so that no value is left out of an update, or use smaller batches.',
  },
  evidence: FILES.postgresMerge,
};

/**
 * The MERGE sets every other column once for each combination of unchanged large values in a batch, and twice with soft
 * deletes. Text columns are not counted as large, or nearly every table would be reported.
 */
function mergeTargets({ table, whole, to, cdc }: TableRequest): TableFinding[] {
  if (!cdc || to !== 'postgres' || whole.replicaIdentity.kind === 'full') return [];
  const large = toastableColumns(table.columns).filter(({ fillsRow, isText }) => fillsRow && !isText).length;
  // PeerDB adds two columns of its own, and has two branches for inserts.
  const width = table.columns.length + 2;
  if (!large || 2 * width + 2 * 2 ** large * (width - large / 2) <= MAX_TARGETS) return [];
  const message = `With ${count(table.columns.length, 'column')}, ${large} of which can hold large values, the MERGE can pass Postgres’s limit of 1,664 targets. It has a branch for each combination of unchanged large values in a batch, and two with soft deletes.`;
  return [{ cause: { ...TOO_MANY_TARGETS, message }, phase: 'cdc' }];
}

const NOT_VIA_ROOT: Cause = {
  id: 'peerdb.publication-partitions',
  title: 'The publication lists the partitions and not their table',
  verdict: 'fails',
  reach: 'ordinary',
  message:
    'Without publish_via_partition_root, PeerDB does not find a partitioned table in its publication and refuses the mirror.',
  fix: {
    text: 'Set publish_via_partition_root on the publication.',
    cost: 'Its other subscribers then see changes under the parent’s name too.',
  },
  evidence: FILES.validation,
};

function publicationOfPartitions({ whole, cdc, publications = [] }: TableRequest): TableFinding[] {
  if (!cdc || !whole.partitionKey) return [];
  const covers = ({ allTables, schemas, tables }: Publication): boolean =>
    allTables || schemas.includes(whole.schema) || tables.some((table) => keyOf(table) === keyOf(whole));
  const covering = publications.filter(covers);
  // PeerDB does not check a publication of all tables.
  if (!covering.length || covering.some(({ allTables, viaPartitionRoot }) => allTables || viaPartitionRoot)) return [];
  const sql = covering.map(({ name }) => `ALTER PUBLICATION ${sqlName(name)} SET (publish_via_partition_root = true);`);
  return [{ cause: NOT_VIA_ROOT, sql: sql.join('\n'), example: NO_ROWS }];
}

export function loadLimits(request: TableRequest, key: readonly string[]): TableFinding[] {
  return [
    ...avroNames(request),
    ...unquotedKey(request, key),
    ...mergeTargets(request),
    ...publicationOfPartitions(request),
  ];
}
