import { genericType } from '../../model/types';
import type { Cause } from '../../rules/cause';
import { INTEGERS, matchesType } from '../../rules/type-pattern';
import type { TableFinding, TableRequest } from '../tool';
import { FILES } from './evidence';

// ClickHouse replaces a row only with a later one that has the same sorting key.

/** The columns that were given an `ordering`, in that order. They replace the primary key as the sorting key. */
export function customSortingKey({ to, table, overrides }: TableRequest): string[] {
  if (to !== 'clickhouse' || !overrides) return [];
  const position = (name: string): number => Number(overrides.get(name)?.ordering ?? 0);
  return table.columns
    .map(({ name }) => name)
    .filter(position)
    .sort((a, b) => position(a) - position(b));
}

const KEY_UPDATE: Cause = {
  id: 'peerdb.key-update',
  title: 'Updating the key leaves the old row',
  verdict: 'lossy',
  reach: 'edge',
  message: 'An update that changes a column of the sorting key adds a row under the new key, and the old row stays.',
  fix: {
    text: 'Set PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE=true, so that an update flags the old row as deleted.',
    setting: { name: 'PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE', value: 'true' },
    cost: 'Such an update writes two rows.',
  },
  evidence: FILES.clickhouseMerge,
};

const DELETES_MISSED: Cause = {
  id: 'peerdb.sorting-key-deletes',
  title: 'Deleted rows survive under a custom sorting key',
  verdict: 'lossy',
  reach: 'ordinary',
  message:
    'A delete carries only the replica identity, so its marker gets another sorting key than the row, and the row stays.',
  fix: {
    text: 'Make the replica identity cover the sorting key: set it to FULL, or to a unique index with all of those columns.',
    cost: 'With FULL, Postgres writes the whole old row to the WAL on every update and delete.',
  },
  evidence: FILES.clickhouseTable,
};

const NOT_UNIQUE: Cause = {
  id: 'peerdb.sorting-key-not-unique',
  title: 'Rows with the same sorting key become one',
  verdict: 'lossy',
  reach: 'ordinary',
  message: 'The custom sorting key does not include the table’s key, so different rows can replace each other.',
  fix: { text: 'Give the columns of the primary key an ordering too, after the others.' },
  evidence: FILES.clickhouseTable,
};

/** For an engine that merges rows. `key` is the replica identity's columns, or the primary key's. */
export function sortingKeyFindings(request: TableRequest, key: readonly string[]): TableFinding[] {
  const { table, whole, settings, cdc } = request;
  const custom = customSortingKey(request);
  const findings: TableFinding[] = [];
  const uniqueKeys = [key, whole.primaryKey, ...whole.uniqueKeys.map(({ columns }) => columns)];
  const unique = uniqueKeys.some((columns) => columns.length && columns.every((name) => custom.includes(name)));
  if (custom.length && !unique) findings.push({ cause: NOT_UNIQUE });
  if (!cdc) return findings;

  const unsent = whole.replicaIdentity.kind === 'full' ? [] : custom.filter((name) => !key.includes(name));
  if (unsent.length) findings.push({ cause: DELETES_MISSED, phase: 'cdc', needs: ['full-identity'] });
  // A generated number or UUID is hardly ever updated, so the route's note is enough for those.
  const isMeaningful = (name: string): boolean =>
    !key.includes(name) ||
    table.columns.some((column) => column.name === name && !matchesType(`${INTEGERS} uuid`, genericType(column.type)));
  if (settings.PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE !== 'true' && (custom.length ? custom : key).some(isMeaningful))
    findings.push({ cause: KEY_UPDATE, phase: 'cdc' });
  return findings;
}
