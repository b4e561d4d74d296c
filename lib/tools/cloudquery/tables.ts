import { sortingKeySql } from '../../destinations/clickhouse';
import type { ColumnDefinition } from '../../destinations/destination';
import { needsQuotes } from '../../destinations/snowflake';
import { goUpperCase } from '../../encodings/go';
import { type Column, hasColumn } from '../../model/catalog';
import { rememberByText } from '../../remember';
import { parseArrowType } from '../../sources/arrow/parse-type';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import { checkTable, type KeyedRequest, type TableCheck } from '../table-checks';
import type { TablePlan, TableRequest } from '../tool';
import { TEXT_TYPES } from './column-types';
import { DUCKDB_LOAD, FILES, type Target, targetOf, WRITE_FILES } from './evidence';
import { declaredType, slotOf } from './slots';

const OWN_COLUMNS = { _cq_sync_time: 'Timestamp(us, UTC)', _cq_source_name: 'String' };

const ownColumns = rememberByText((to) =>
  Object.entries(to === 'string' ? {} : OWN_COLUMNS).map(([name, type]) => ({
    name,
    type: declaredType(slotOf(targetOf(to), parseArrowType(type)), false),
  })),
);

/** A primary key's lists are text already, since their plans know of the key. */
function uniqueLists({ table }: TableRequest): string[] {
  const unique = new Set(table.uniqueKeys.flatMap(({ columns }) => (columns.length === 1 ? columns : [])));
  return table.columns
    .filter(({ name, type }) => type.kind === 'array' && unique.has(name) && !table.primaryKey.includes(name))
    .map(({ name }) => name);
}

const hasSpecialCharacter = (name: string): boolean => /^[\d$]|[^\w$\P{ASCII}]/u.test(name);

/** A table with an array is written by a delete and an insert, which do quote the key. */
function unquotedKeyInDuckDb({ table, key }: KeyedRequest): string[] {
  const hasList = table.columns.some(({ name, type }) => type.kind === 'array' && !key.includes(name));
  return hasList ? [] : key.filter(hasSpecialCharacter);
}

const RENAME = { text: 'Rename it in the source, or sync a view that gives it a plain name.' };

const CHECKS: readonly TableCheck<KeyedRequest>[] = [
  {
    id: 'unquoted-name',
    to: ['snowflake'],
    title: 'A name breaks the load into Snowflake',
    message:
      'CloudQuery writes names into its load statement without quotes, so with a reserved word or a special character in one no rows arrive. The error is only logged.',
    // Only the MERGE, which a table with a key gets, names the columns.
    finds: ({ table, key }) =>
      needsQuotes(table.name) || (key.length > 0 && table.columns.map(({ name }) => name).filter(needsQuotes)),
    fix: RENAME,
    unconfirmed: 'The statement was not run in Snowflake.',
    at: WRITE_FILES.snowflake,
  },
  {
    id: 'unquoted-name',
    to: ['duckdb'],
    title: 'A name breaks the load into DuckDB',
    message:
      'CloudQuery writes the names of the table and its key without quotes, so with a special character in one no rows arrive. The error is only logged.',
    finds: (request) => hasSpecialCharacter(request.table.name) || unquotedKeyInDuckDb(request),
    fix: RENAME,
    at: DUCKDB_LOAD,
  },
  {
    id: 'unique-list',
    to: ['duckdb'],
    title: 'A unique array becomes text',
    verdict: 'reshaped',
    message: 'An array column with a unique constraint arrives in DuckDB as a varchar that holds JSON.',
    finds: uniqueLists,
    fix: { text: 'Parse it in a view in DuckDB.' },
    at: WRITE_FILES.duckdb,
  },
  {
    id: 'partitions-twice',
    title: 'Partitioned rows are copied twice',
    verdict: 'reshaped',
    message:
      'The table and each of its partitions are listed as tables, so tables: ["*"] copies every row more than once.',
    finds: ({ partitions }) => partitions.length > 0,
    fix: { text: 'Name the partitions in skip_tables, or list only the tables that you want.' },
    at: FILES.listTables,
  },
];

/** A ClickHouse table is sorted by each key or NOT NULL column that is not an array. */
function clickHouseClauses({ table, types }: TableRequest): string[] {
  const isSorted = ({ name, notNull }: Column, at: number): boolean =>
    (notNull || table.primaryKey.includes(name)) && /^(?!Array\()./.test(types[at] ?? '');
  const order = sortingKeySql(table.columns.filter(isSorted).map(({ name }) => name));
  return ['ENGINE = MergeTree', `ORDER BY ${order}`, 'SETTINGS allow_nullable_key = 1'];
}

/** How one destination's plugin makes and fills a table. */
interface Writer {
  /** It only adds rows, and declares no key and no NOT NULL. */
  readonly appends?: true;
  /** It replaces rows by their key without declaring one. */
  readonly hashesKey?: true;
  readonly named?: (name: string) => string;
  /** The columns that get the text type because of a constraint. */
  readonly asText?: (request: TableRequest) => string[];
  readonly clauses?: (request: TableRequest) => string[];
}

const WRITERS: Readonly<Record<Target, Writer>> = {
  postgres: {},
  snowflake: { named: goUpperCase },
  bigquery: { appends: true },
  clickhouse: { appends: true, clauses: clickHouseClauses },
  elasticsearch: { hashesKey: true },
  duckdb: { asText: uniqueLists },
  string: { appends: true },
};

export function tablePlan(request: TableRequest): TablePlan {
  const { table } = request;
  const to = targetOf(request.to);
  const { appends, hashesKey, named = String, asText, clauses } = WRITERS[to];
  const texts = asText?.(request) ?? [];
  const define = ({ name, notNull }: Column, usual: string | null): ColumnDefinition => ({
    name: named(name),
    type: texts.includes(name) ? TEXT_TYPES[to] : usual,
    notNull: notNull && !appends,
  });
  const present = (name: string): boolean => hasColumn(table, name);
  const own = ownColumns(to);
  const added = own.filter(({ name }) => !present(name)).map(({ name, type }) => ({ name: named(name), type }));
  const key = table.primaryKey.every(present) ? table.primaryKey : [];
  return {
    definition: {
      name: named(table.name),
      columns: defineColumns(request, define, added),
      primaryKey: appends || hashesKey || !key.length ? undefined : key.map((name) => named(name)),
      clauses: clauses?.(request),
      explicitMapping: true,
    },
    identity: appends ? [] : key,
    rows: appends && own.length ? { updates: { copy: '_cq_sync_time' }, deletes: 'removed' } : PLAIN_ROWS,
    findings: checkTable('cloudquery', CHECKS, { ...request, key }),
    caveat:
      'The _cq columns are assumed. CloudQuery’s write mode and its destination’s options can change them and the keys.',
  };
}
