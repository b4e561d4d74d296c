import type { ColumnDefinition } from '../../destinations/destination';
import { type Column, hasColumn } from '../../model/catalog';
import { parseArrowType } from '../../sources/arrow/parse-type';
import { defineColumns } from '../definitions';
import type { TableFinding, TablePlan, TableRequest } from '../tool';
import { TEXT_TYPES } from './column-types';
import { isTarget, type Target, WRITE_FILES } from './evidence';
import { declaredType, slotOf } from './slots';

const OWN_COLUMNS = { _cq_sync_time: 'Timestamp(us, UTC)', _cq_source_name: 'String' };

const ownByTarget = new Map<Target, readonly ColumnDefinition[]>([['string', []]]);

function ownColumns(to: Target): readonly ColumnDefinition[] {
  const own =
    ownByTarget.get(to) ??
    Object.entries(OWN_COLUMNS).map(([name, type]) => ({
      name,
      type: declaredType(slotOf(to, parseArrowType(type)), false),
    }));
  ownByTarget.set(to, own);
  return own;
}

/** A primary key's lists are text already, since their plans know of the key. */
function uniqueLists({ table, to }: TableRequest): string[] {
  if (to !== 'duckdb' || !table.uniqueKeys.length) return [];
  const unique = new Set(table.uniqueKeys.flatMap(({ columns }) => (columns.length === 1 ? columns : [])));
  return table.columns
    .filter(({ name, type }) => type.kind === 'array' && unique.has(name) && !table.primaryKey.includes(name))
    .map(({ name }) => name);
}

const UNIQUE_LIST: TableFinding['cause'] = {
  id: 'cloudquery.unique-list',
  title: 'A unique array becomes text',
  verdict: 'reshaped',
  reach: 'ordinary',
  message: 'An array column with a unique constraint arrives in DuckDB as a varchar that holds JSON.',
  fix: { text: 'Parse it in a view in DuckDB.' },
  evidence: WRITE_FILES.duckdb,
};

export function tablePlan(request: TableRequest): TablePlan {
  const { table, to } = request;
  if (!isTarget(to)) throw new Error(`CloudQuery has no route to ${to}.`);
  const lists = uniqueLists(request);
  const named = (name: string): string => (to === 'snowflake' ? name.toUpperCase() : name);
  const define = ({ name, notNull }: Column, usual: string | null): ColumnDefinition => {
    const type = lists.includes(name) ? TEXT_TYPES.duckdb : usual;
    return { name: named(name), type, notNull: notNull && to !== 'clickhouse' && !type?.startsWith('ARRAY') };
  };
  const present = (name: string): boolean => hasColumn(table, name);
  const added = ownColumns(to)
    .filter(({ name }) => !present(name))
    .map(({ name, type }) => ({ name: named(name), type }));
  const columns = defineColumns(request, define, added);
  const key = table.primaryKey.every(present) ? table.primaryKey : [];
  // BigQuery's and ClickHouse's plugins only append.
  const appends = to === 'bigquery' || to === 'clickhouse' || to === 'string';
  return {
    definition: {
      name: named(table.name),
      columns,
      primaryKey: appends || to === 'elasticsearch' || !key.length ? undefined : key.map(named),
      clauses: to === 'clickhouse' ? ['ENGINE = MergeTree', 'ORDER BY tuple()'] : undefined,
    },
    identity: appends ? [] : key,
    findings: lists.length ? [{ cause: UNIQUE_LIST, columns: lists }] : [],
    caveat:
      'Only the column types come from CloudQuery’s source; names, keys, ordering and the _cq columns are assumed, and its write mode changes them.',
  };
}
