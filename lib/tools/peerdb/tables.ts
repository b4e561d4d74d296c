import { movableBytes } from '../../sources/postgres/storage';
import { replicated, replicationKey } from '../keys';
import { type TableRules, tableFindings } from '../table-findings';
import type { TablePlan, TableRequest } from '../tool';
import { customSortingKey, sortingKeyFindings } from './sorting-key';
import * as causes from './table-causes';
import { storedRows, tableDefinition } from './table-definition';
import { loadLimits } from './table-limits';

const mergesRows = ({ to, settings }: TableRequest): boolean => to === 'clickhouse' && settings.engine !== 'MergeTree';

/** What happens if the table has no key. */
function withoutKey(request: TableRequest): TableRules['noKey'] {
  const { whole, to, settings, cdc } = request;
  const identity = whole.replicaIdentity.kind;
  if (identity !== 'full') {
    if (cdc) return identity !== 'nothing' && causes.NO_KEY;
    return (
      mergesRows(request) && !customSortingKey(request).length && { ...causes.NO_SORTING_KEY, example: causes.NO_ROWS }
    );
  }
  if (customSortingKey(request).length) return false;
  if (cdc && to !== 'clickhouse') return causes.EVERY_COLUMN_KEY;
  if (cdc && settings.PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE !== 'true') return causes.EVERY_COLUMN_KEY_IN_CLICKHOUSE;
  return mergesRows(request) && causes.IDENTICAL_ROWS_COLLAPSE;
}

function tableRules(request: TableRequest): TableRules {
  const { to, settings } = request;
  const storeOn =
    settings.PEERDB_CDC_STORE_ENABLED === 'true' &&
    (to !== 'clickhouse' || settings.PEERDB_CLICKHOUSE_CDC_STORE_ENABLED === 'true');
  return {
    tool: 'peerdb',
    key: 'identity',
    noKey: withoutKey(request),
    identityNothing: causes.IDENTITY_NOTHING,
    generated: causes.GENERATED,
    // The other destinations keep the old value.
    unchangedToast: (to === 'clickhouse' || to === 'elasticsearch') && causes.unchangedToast(to, storeOn),
  };
}

export function tablePlan(request: TableRequest): TablePlan {
  const { table, whole, settings, cdc } = request;
  const declared = replicationKey(whole);
  const everyColumn = !declared.length && whole.replicaIdentity.kind === 'full';
  const identity = everyColumn ? table.columns.map(({ name }) => name) : declared;
  const key = replicated(identity, table);
  const custom = customSortingKey(request);
  const sortingKey = custom.length ? custom : key;
  const findings = tableFindings(
    request,
    tableRules(request),
    mergesRows(request) ? sortingKeyFindings(request, declared) : [],
  );
  if (!cdc && declared.length && !sortingKey.length && mergesRows(request))
    findings.push({ cause: causes.NO_SORTING_KEY, example: causes.NO_ROWS });
  if (table.schema.includes('.') || table.name.includes('.')) findings.push({ cause: causes.DOTTED_NAME });
  // A key of several columns is hashed, so only a single one can be too long.
  const id = request.to === 'elasticsearch' && key.length === 1 && table.columns.find(({ name }) => name === key[0]);
  if (id && movableBytes(id.type, 4) > 512) findings.push({ cause: causes.LONG_ID, columns: key });
  const toParent = settings.PEERDB_POSTGRES_CDC_HANDLE_INHERITANCE_FOR_NON_PARTITIONED_TABLES === 'true';
  if (cdc && toParent && whole.inherits?.length) findings.push({ cause: causes.INHERITED });
  findings.push(...loadLimits(request, key));
  return { definition: tableDefinition(request, sortingKey), identity, rows: storedRows(request), findings };
}
