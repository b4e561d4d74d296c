import type { ColumnDefinition } from '../../destinations/destination';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import { checkTable, type TableCheck } from '../table-checks';
import { NEW_KEY_COST, tableFindings } from '../table-findings';
import type { Settings, StoredRows, TablePlan, TableRequest } from '../tool';
import { FILES } from './evidence';

const cleaned = (name: string): string =>
  name
    .trim()
    .replace(/[^_0-9a-zA-Z]+/g, '_')
    .replace(/^\d/, '_$&');

const inOwnCase = (name: string, to: string): string => (to === 'snowflake' ? name.toUpperCase() : name.toLowerCase());

/** A plain name in one letter case takes the destination's case. */
const normalized = (name: string, to: string): string =>
  /^(?:[a-z\d_]+|[A-Z\d_]+)$/.test(name) ? inOwnCase(name, to) : name;

function columnName(source: string, to: string, { column_casing: casing }: Settings): string {
  const name = source.replaceAll('.', '_');
  if (casing === 'source') return name;
  if (casing === 'upper') return cleaned(name).toUpperCase();
  if (casing === 'lower') return cleaned(name).toLowerCase();
  if (casing === 'target') return inOwnCase(cleaned(name), to);
  if (casing === 'snake') return inOwnCase(cleaned(name.replace(/([a-z\d])([A-Z])/g, '$1_$2')), to);
  return normalized(name, to);
}

const NO_KEY = {
  title: 'Incremental mode needs a key',
  message:
    'Sling merges rows by the primary_key of the stream. With only an update_key it appends each changed row again.',
  verdict: 'lossy',
  fix: { text: 'Give the table a primary key, or use the mode full-refresh.', cost: NEW_KEY_COST },
  evidence: FILES.config,
} as const;

function differingInCase({ table, to, settings }: TableRequest): string[] {
  const spellings = new Map<string, Set<string>>();
  const groups = table.columns.map(({ name }) => {
    const own = columnName(name, to, settings);
    const group = spellings.get(own.toLowerCase()) ?? new Set();
    spellings.set(own.toLowerCase(), group);
    return group.add(own);
  });
  return table.columns.filter((_, at) => groups[at]?.size !== 1).map(({ name }) => name);
}

const NAMES_DIFFER_IN_CASE: TableCheck = {
  id: 'names-differ-in-case',
  title: 'Names that differ only in letter case stop the load',
  message: 'Sling matches columns without regard to letter case, so it takes these for one column.',
  finds: differingInCase,
  fix: { text: 'Rename one of them in the stream’s SQL.' },
  at: FILES.columns,
};

/** DuckDB and BigQuery refuse such names themselves. */
const CHECKS: readonly TableCheck[] = [
  { ...NAMES_DIFFER_IN_CASE, to: ['postgres', 'parquet', 'clickhouse'] },
  {
    ...NAMES_DIFFER_IN_CASE,
    to: ['snowflake'],
    unconfirmed: 'We have not run Sling into this destination.',
  },
];

function storedRows(mode: string | undefined, hasKey: boolean, loadedAt: string): StoredRows {
  if (mode === 'snapshot') return { updates: { copy: loadedAt }, deletes: 'removed' };
  if (mode === 'incremental') return { updates: hasKey ? 'replaced' : { newest: [] }, deletes: 'ignored' };
  return PLAIN_ROWS;
}

export function tablePlan(request: TableRequest): TablePlan {
  const { table, whole, to, settings } = request;
  const mode = to === 'parquet' ? 'full-refresh' : settings.mode;
  const loadedAt = columnName('_sling_loaded_at', to, settings);
  const seconds = { bigquery: 'INT64', clickhouse: 'Nullable(Int64)' }[to] ?? 'INTEGER';
  const own: ColumnDefinition[] = mode === 'snapshot' ? [{ name: loadedAt, type: seconds }] : [];
  const columns = defineColumns(request, ({ name }, type) => ({ name: columnName(name, to, settings), type }), own);
  const tableName = (name: string): string => normalized(name.replace(/[^_0-9a-zA-Z]+/g, '_'), to);
  const merges = mode === 'incremental';
  const rules = { tool: 'sling', key: 'primary', noKey: merges && NO_KEY } as const;
  return {
    definition: { schema: tableName(table.schema), name: tableName(table.name), columns },
    identity: merges ? whole.primaryKey : [],
    rows: storedRows(mode, whole.primaryKey.length > 0, loadedAt),
    findings: tableFindings(request, rules, checkTable('sling', CHECKS, request)),
    caveat: 'The object is taken to be {stream_schema}.{stream_table}. Sling copies no keys or NOT NULL constraints.',
  };
}
