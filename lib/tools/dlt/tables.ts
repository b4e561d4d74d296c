import { sortingKeySql } from '../../destinations/clickhouse';
import type { ColumnDefinition } from '../../destinations/destination';
import { defineColumns } from '../definitions';
import { checkTable, type TableCheck } from '../table-checks';
import { NEW_KEY_COST, tableFindings } from '../table-findings';
import type { StoredRows, TablePlan, TableRequest } from '../tool';
import { FILES } from './evidence';
import { OBJECTS } from './settings';

const LETTER_FOR: Readonly<Record<string, string>> = { '+': 'x', '*': 'x', '@': 'a', '|': 'l' };
const LONGEST_NAME: Readonly<Record<string, number>> = { postgres: 63 };

/** dlt's default naming convention. */
function snakeCase(name: string): string {
  return name
    .trim()
    .replace(/[+*@|]/g, (sign) => LETTER_FOR[sign] ?? sign)
    .replace(/[^a-zA-Z\d_]+/g, '_')
    .replace(/([^_])([A-Z][a-z]+)/g, '$1_$2')
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/^\d/, '_$&')
    .replace(/_+$/, (underscores) => 'x'.repeat(underscores.length))
    .replace(/__+/g, '_');
}

/** Two underscores separate the parts of a nested name, so each part is renamed by itself. */
function snakePath(name: string): string {
  const parts = name.split('__').filter((part) => part.trim());
  return parts.map(snakeCase).join('__');
}

/** A request with the destination's name for each column. */
type Named = TableRequest & { readonly names: readonly string[] };

const columnsNamed = ({ table, names }: Named, test: (name: string) => boolean): string[] =>
  table.columns.filter((_, at) => test(names[at] ?? '')).map(({ name }) => name);

const CHECKS: readonly TableCheck<Named>[] = [
  {
    id: 'names-merge',
    // Arrow refuses such a table, as the review says of any tool.
    settings: OBJECTS,
    title: 'Columns whose names become equal overwrite each other',
    verdict: 'lossy',
    message:
      'These columns get the same name in snake case. The last one arrives, and the others are lost without an error.',
    finds(request) {
      const uses = new Map<string, number>();
      for (const name of request.names) uses.set(name, (uses.get(name) ?? 0) + 1);
      return columnsNamed(request, (name) => uses.get(name) !== 1);
    },
    fix: { text: 'Rename the columns, or use the naming convention sql_cs_v1 or direct.' },
    at: FILES.names,
  },
  {
    id: 'name-shortened',
    title: 'Long names are shortened',
    verdict: 'reshaped',
    message: 'In snake case the name is too long for the destination, so dlt puts a hash in place of its middle.',
    finds: (request) => columnsNamed(request, ({ length }) => length > (LONGEST_NAME[request.to] ?? 255)),
    fix: { text: 'Look up the name in dlt’s schema, or shorten it in the source.' },
    at: FILES.names,
  },
];

const NO_MERGE_KEY = {
  verdict: 'lossy',
  title: 'Without a primary key, merge adds the rows again',
  message: 'dlt merges by the primary key. The table has none, so each run appends another copy of its rows.',
  fix: { text: 'Give the table a primary key, or use write_disposition="replace".', cost: NEW_KEY_COST },
  evidence: FILES.source,
} as const;

/** Plain files cannot be merged, so dlt appends to them. */
export const mergesRows = ({ settings, to }: Pick<TableRequest, 'settings' | 'to'>): boolean =>
  settings.write_disposition === 'merge' && to !== 'parquet';

function storedRows(request: TableRequest, loadId: string): StoredRows {
  const { settings, whole } = request;
  if (settings.write_disposition === 'replace') return { updates: 'replaced', deletes: 'removed' };
  if (mergesRows(request) && whole.primaryKey.length) return { updates: 'replaced', deletes: 'ignored' };
  if (settings.backend === 'sqlalchemy') return { updates: { copy: loadId }, deletes: 'removed' };
  return { updates: { newest: [] }, deletes: 'ignored' };
}

export function tablePlan(request: TableRequest): TablePlan {
  const { table, whole, to, settings } = request;
  const cased = (name: string): string => (to === 'snowflake' ? name.toUpperCase() : name);
  const asObjects = settings.backend === 'sqlalchemy';
  const columnName = (name: string): string => cased(asObjects ? snakeCase(name) : snakePath(name));
  const text = { duckdb: 'VARCHAR', postgres: 'varchar', snowflake: 'VARCHAR', clickhouse: 'String' }[to] ?? 'STRING';
  const own = (asObjects ? ['_dlt_load_id', '_dlt_id'] : []).map(
    (name): ColumnDefinition => ({ name: cased(name), type: text, notNull: to !== 'clickhouse' }),
  );
  const names = table.columns.map((column) => columnName(column.name));
  const lastWithName = new Map(table.columns.map(({ name }, at) => [names[at], name]));
  const isOverwritten = (name: string): boolean => asObjects && lastWithName.get(columnName(name)) !== name;
  const columns = defineColumns(
    request,
    ({ name, notNull }, type) => ({
      name: columnName(name),
      type: isOverwritten(name) ? null : type,
      notNull: notNull && to !== 'clickhouse',
    }),
    own,
  );
  const [schema, name] = [cased(snakeCase(table.schema)), cased(snakePath(table.name))];
  const clauses = ['ENGINE = MergeTree', `PRIMARY KEY ${sortingKeySql(whole.primaryKey.map(columnName))}`];
  return {
    definition: to === 'clickhouse' ? { name: `${schema}___${name}`, columns, clauses } : { schema, name, columns },
    identity: mergesRows(request) ? whole.primaryKey : [],
    rows: storedRows(request, cased('_dlt_load_id')),
    findings: tableFindings(
      request,
      { tool: 'dlt', key: 'primary', noKey: mergesRows(request) && NO_MERGE_KEY },
      checkTable('dlt', CHECKS, { ...request, names }),
    ),
    caveat:
      'The dataset is taken to be named after the source’s schema. The columns and child tables that dlt makes from nested values are not shown.',
  };
}
