import { movableBytes } from '../../sources/postgres/storage';
import {
  addKeySql,
  generatedIn,
  replicated,
  replicationKey,
  setIdentitySql,
  toastFindings,
  type Unchanged,
} from '../keys';
import type { TableFinding, TablePlan, TableRequest } from '../tool';
import * as causes from './table-causes';
import { tableDefinition } from './table-definition';

const OLD_ROW_STAYS = { before: 'one row, updated once', described: true, after: { value: 'two rows' } } as const;
const NO_ROWS = { before: 'any row', described: true, after: { refused: true } } as const;
const COMPUTED = { before: 'a computed value', described: true, after: { value: 'NULL or the default' } } as const;

const toastIn = (to: string): Record<'filled' | 'unfilled', Unchanged> => ({
  filled: causes.unchangedToast(to, true),
  unfilled: causes.unchangedToast(to, false),
});
const TOAST = { clickhouse: toastIn('clickhouse'), elasticsearch: toastIn('elasticsearch') };

/** `key` has the key's columns that are replicated. */
function keyFindings({ whole, partitions, to, settings, cdc }: TableRequest, key: readonly string[]): TableFinding[] {
  const identity = whole.replicaIdentity.kind;
  const keyed = replicationKey(whole).length > 0;
  if (cdc && identity === 'nothing') {
    const sql = [setIdentitySql(whole, partitions, 'DEFAULT'), ...(keyed ? [] : [addKeySql(whole)])].join('\n');
    return [{ cause: causes.IDENTITY_NOTHING, sql, example: NO_ROWS }];
  }
  const merges = to === 'clickhouse' && settings.engine !== 'MergeTree';
  if (keyed) return merges && !cdc && !key.length ? [{ cause: causes.NO_SORTING_KEY, example: NO_ROWS }] : [];
  const sql = addKeySql(whole);
  if (identity !== 'full')
    return cdc || merges ? [{ cause: cdc ? causes.NO_KEY : causes.NO_SORTING_KEY, sql, example: NO_ROWS }] : [];
  if (cdc && to !== 'clickhouse') return [{ cause: causes.EVERY_COLUMN_KEY, sql, example: OLD_ROW_STAYS }];
  if (cdc && settings.PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE !== 'true')
    return [{ cause: causes.EVERY_COLUMN_KEY_IN_CLICKHOUSE, sql, example: OLD_ROW_STAYS }];
  return merges ? [{ cause: causes.IDENTICAL_ROWS_COLLAPSE, sql }] : [];
}

/** Undefined where the destination keeps the old value. */
function unchangedIn({ to, settings }: TableRequest): Unchanged | undefined {
  if (to !== 'clickhouse' && to !== 'elasticsearch') return undefined;
  const filled =
    settings.PEERDB_CDC_STORE_ENABLED === 'true' &&
    (to !== 'clickhouse' || settings.PEERDB_CLICKHOUSE_CDC_STORE_ENABLED === 'true');
  return filled ? TOAST[to].filled : TOAST[to].unfilled;
}

export function tablePlan(request: TableRequest): TablePlan {
  const { table, whole, settings, cdc } = request;
  const declared = replicationKey(whole);
  const everyColumn = !declared.length && whole.replicaIdentity.kind === 'full';
  const identity = everyColumn ? table.columns.map(({ name }) => name) : declared;
  const key = replicated(identity, table);
  const findings = keyFindings(request, key);
  if (table.schema.includes('.') || table.name.includes('.')) findings.push({ cause: causes.DOTTED_NAME });
  // A key of several columns is hashed, so only a single one can be too long.
  const id = request.to === 'elasticsearch' && key.length === 1 && table.columns.find(({ name }) => name === key[0]);
  if (id && movableBytes(id.type, 4) > 512) findings.push({ cause: causes.LONG_ID, columns: key });
  if (cdc) {
    const unchanged = unchangedIn(request);
    if (unchanged) findings.push(...toastFindings(request, declared, unchanged));
    const generated = generatedIn(request);
    if (generated.length)
      findings.push({ cause: causes.GENERATED, columns: generated, phase: 'cdc', example: COMPUTED });
    const toParent = settings.PEERDB_POSTGRES_CDC_HANDLE_INHERITANCE_FOR_NON_PARTITIONED_TABLES === 'true';
    if (toParent && whole.inherits?.length) findings.push({ cause: causes.INHERITED });
  }
  return { definition: tableDefinition(request, key), identity, findings };
}
