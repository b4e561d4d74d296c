import { sqlName } from '../../sources/postgres/quote';
import type { DeleteMark, OwnColumn, StoredRows } from '../../tools/tool';
import type { ReviewedColumn, ReviewedTable } from '../model';
import { tableSql } from './effect-kinds';
import { AMOUNTS, snakeCase, words } from './name-hints';
import type { QueryEffect } from './query-effects';

// What goes wrong in sums and counts because the destination keeps old versions of rows, or deleted rows.

type Wording = Pick<QueryEffect, 'id' | 'message' | 'verdict' | 'fix'>;

export const ownColumnName = (column: OwnColumn): string => [column].flat().join('.');

function updatesWording({ updates }: StoredRows): Wording | undefined {
  if (typeof updates === 'string') return undefined;
  const shared = { id: 'old-versions', verdict: 'reshaped' } as const;
  if ('copy' in updates) {
    const fix = `Keep only the rows with the greatest ${ownColumnName(updates.copy)}.`;
    return { ...shared, message: 'counts each row once for every run, because each run adds a whole copy.', fix };
  }
  if (updates.final) {
    const message = 'counts an updated row more than once, until ClickHouse merges its versions.';
    return { ...shared, message, fix: 'Query with FINAL.' };
  }
  const message = 'counts a row once for each of its versions, because every update adds a row.';
  const newest = updates.newest.map(ownColumnName).join(', ');
  return newest
    ? { ...shared, message, fix: `For each key, keep only the row with the greatest ${newest}.` }
    : { ...shared, message, verdict: 'lossy', fix: 'No column says which version is the newest.' };
}

function deletesWording(deletes: StoredRows['deletes']): Wording | undefined {
  const id = 'deleted-rows';
  if (deletes === 'removed') return undefined;
  if (deletes === 'unknown')
    return { id, verdict: 'unknown', message: 'may count deleted rows: we don’t know whether deletes arrive.' };
  if (deletes === 'ignored') return { id, verdict: 'lossy', message: 'counts deleted rows, and nothing marks them.' };
  return {
    id,
    verdict: 'reshaped',
    message: 'counts deleted rows, because they stay with a mark.',
    fix: filterOn(deletes),
  };
}

const filterOn = ({ column }: DeleteMark): string => `Filter on ${ownColumnName(column)}.`;

const isAmount = ({ column, family }: ReviewedColumn): boolean =>
  (family === 'decimal' || family === 'integer') && AMOUNTS.test(snakeCase(column)) && !/id$/i.test(column);

const OFTEN_SUMMED = words('orders?|invoices?|payments?|transactions?|sales');

/** A sum over a column that looks like an amount, or else a count. */
function exampleQuery(tables: readonly ReviewedTable[], first: ReviewedTable): Pick<QueryEffect, 'query' | 'places'> {
  for (const { columns } of [...tables.filter(({ name }) => OFTEN_SUMMED.test(snakeCase(name))), ...tables]) {
    const amount = columns.find(isAmount);
    if (!amount) continue;
    const { schema, table, column } = amount;
    return { query: `SELECT sum(${sqlName(column)}) FROM ${tableSql(amount)}`, places: [{ schema, table, column }] };
  }
  const place = { schema: first.schema, table: first.name, column: first.columns[0]?.column };
  return { query: `SELECT count(*) FROM ${tableSql(place)}`, places: [place] };
}

export function rowEffects(all: readonly ReviewedTable[]): QueryEffect[] {
  const groups = new Map<string, { wording: Wording; first: ReviewedTable; tables: ReviewedTable[] }>();
  for (const table of all.filter(({ refused }) => !refused)) {
    for (const wording of [updatesWording(table.rows), deletesWording(table.rows.deletes)]) {
      if (!wording) continue;
      const group = groups.get(wording.message) ?? { wording, first: table, tables: [] };
      groups.set(wording.message, group);
      group.tables.push(table);
    }
  }
  return [...groups.values()].map(({ wording, first, tables }) => ({
    ...wording,
    ...exampleQuery(tables, first),
    likelihood: wording.verdict === 'unknown' ? 'possible' : 'likely',
    tables: tables.length,
    columns: 0,
    findings: [],
  }));
}
