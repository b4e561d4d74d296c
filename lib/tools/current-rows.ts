import { readBackDialect, SQL_DESTINATIONS } from '../destinations/read-back/dialects';
import { destinationOf } from '../destinations/registry';
import type { Table } from '../model/catalog';
import type { DeleteMark, OwnColumn, StoredRows, TablePlan } from './tool';

/** The table holds one row for each row of the source, and nothing else. */
export const PLAIN_ROWS: StoredRows = { updates: 'replaced', deletes: 'removed' };
export const UNKNOWN_ROWS: StoredRows = { updates: 'unknown', deletes: 'unknown' };

export interface CurrentRowsRequest {
  /** With only the columns that are replicated, as the plan was given it. */
  readonly table: Table;
  readonly plan: Pick<TablePlan, 'definition' | 'identity' | 'rows'>;
  readonly to: string;
  /** The destination's table as SQL, where it is not the plan's. */
  readonly from?: string;
  /** What to select, as SQL. By default, the source's columns under their destination names. */
  readonly select?: readonly string[];
}

/** Why no query can read the current rows, as a sentence; undefined where one can. */
export function whyNoCurrentRows({ plan: { rows, identity }, table, to }: CurrentRowsRequest): string | undefined {
  if (!SQL_DESTINATIONS.includes(to)) return `${destinationOf(to).name} is not read with SQL.`;
  if (rows.raw) return `Each row is one JSON value in ${rows.raw}, so the table has none of the source’s columns.`;
  if (typeof rows.updates === 'string' || !('newest' in rows.updates) || rows.updates.final) return undefined;
  if (!rows.updates.newest.length) return 'The table keeps every version of a row, and no column says which is newest.';
  const hasKey = identity.length > 0 && identity.every((name) => table.columns.some((column) => column.name === name));
  return hasKey ? undefined : 'The table keeps every version of a row, and has no key that ties them together.';
}

function isLive({ column, when }: DeleteMark, to: string, columnSql: (column: OwnColumn) => string): string {
  const value = columnSql(column);
  if (when === 'not-null') return `${value} IS NULL`;
  if (when !== 'true')
    return `(${value} IS NULL OR ${value} NOT IN (${when.map(readBackDialect(to).string).join(', ')}))`;
  return to === 'clickhouse' || to === 'sqlserver' ? `coalesce(${value}, 0) = 0` : `NOT coalesce(${value}, false)`;
}

/**
 * A SELECT for the rows that stand for the source's rows today: without old versions, deleted rows or earlier copies.
 * It is undefined where `whyNoCurrentRows` has a reason. Where the tool ignores deletes, deleted rows remain in it.
 */
export function currentRowsSql(request: CurrentRowsRequest): string | undefined {
  if (whyNoCurrentRows(request)) return undefined;
  const { table, plan, to } = request;
  const { definition, identity, rows } = plan;
  const { quote } = readBackDialect(to);
  const columnSql = (column: OwnColumn): string => [column].flat().map(quote).join('.');
  const names = new Map(table.columns.map(({ name }, at) => [name, quote(definition.columns[at]?.name ?? name)]));
  const stored = request.from ?? [definition.schema ?? [], definition.name].flat().map(quote).join('.');

  let from = stored;
  const conditions: string[] = [];
  if (typeof rows.updates === 'object' && 'copy' in rows.updates) {
    const copy = columnSql(rows.updates.copy);
    conditions.push(`${copy} = (SELECT max(${copy}) FROM ${stored})`);
  } else if (typeof rows.updates === 'object' && rows.updates.final) {
    from = `${stored} FINAL`;
  } else if (typeof rows.updates === 'object') {
    // MySQL and SQL Server sort NULL last here anyway, and refuse the words.
    const descending = to === 'mysql' || to === 'sqlserver' ? 'DESC' : 'DESC NULLS LAST';
    const order = rows.updates.newest.map((column) => `${columnSql(column)} ${descending}`).join(', ');
    const key = identity.map((name) => names.get(name)).join(', ');
    const rank = `row_number() OVER (PARTITION BY ${key} ORDER BY ${order}) AS typeatlas_rank`;
    from = `(SELECT kept.*, ${rank} FROM ${stored} AS kept) AS versions`;
    conditions.push('typeatlas_rank = 1');
  }
  if (typeof rows.deletes === 'object') conditions.push(isLive(rows.deletes, to, columnSql));

  const select = (request.select ?? [...names.values()]).join(', ');
  return `SELECT ${select}\nFROM ${from}${conditions.length ? `\nWHERE ${conditions.join(' AND ')}` : ''}`;
}
