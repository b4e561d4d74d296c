import type { ColumnDefinition } from '../../destinations/destination';
import { backticked } from '../../destinations/destination';
import { needsQuotes } from '../../destinations/snowflake';
import { type Column, hasColumn } from '../../model/catalog';
import { rememberByText } from '../../remember';
import { parseArrowType } from '../../sources/arrow/parse-type';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import type { TableFinding, TablePlan, TableRequest } from '../tool';
import { TEXT_TYPES } from './column-types';
import { DUCKDB_LOAD, FILES, type Target, targetOf, WRITE_FILES } from './evidence';
import { declaredType, slotOf } from './slots';

const OWN_COLUMNS = { _cq_sync_time: 'Timestamp(us, UTC)', _cq_source_name: 'String' };

/** A primary key's lists are text already, since their plans know of the key. */
function uniqueLists({ table }: TableRequest): string[] {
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

const PARTITIONS_TWICE: TableFinding['cause'] = {
  id: 'cloudquery.partitions-twice',
  title: 'Partitioned rows are copied twice',
  verdict: 'reshaped',
  reach: 'ordinary',
  message:
    'The table and each of its partitions are listed as tables, so tables: ["*"] copies every row more than once.',
  fix: { text: 'Name the partitions in skip_tables, or list only the tables that you want.' },
  evidence: FILES.listTables,
};

const UNQUOTED_NAME: TableFinding['cause'] = {
  id: 'cloudquery.unquoted-name',
  title: 'A name breaks the load into Snowflake',
  verdict: 'fails',
  reach: 'ordinary',
  message:
    'CloudQuery writes names into its load statement without quotes, so with a reserved word or a special character in one no rows arrive. The error is only logged.',
  fix: { text: 'Rename it in the source, or sync a view that gives it a plain name.' },
  evidence: WRITE_FILES.snowflake,
  unconfirmed: 'The statement was read in its code and not run in Snowflake.',
};

/** Only the MERGE, which a table with a key gets, names the columns. */
function unquotedInSnowflake({ table }: TableRequest, key: readonly string[]): TableFinding[] {
  if (needsQuotes(table.name)) return [{ cause: UNQUOTED_NAME }];
  const columns = table.columns.map(({ name }) => name).filter(needsQuotes);
  return key.length && columns.length ? [{ cause: UNQUOTED_NAME, columns }] : [];
}

const UNQUOTED_IN_DUCKDB: TableFinding['cause'] = {
  ...UNQUOTED_NAME,
  title: 'A name breaks the load into DuckDB',
  message:
    'CloudQuery writes the names of the table and its key without quotes, so with a special character in one no rows arrive. The error is only logged.',
  evidence: DUCKDB_LOAD,
  unconfirmed: undefined,
};

const hasSpecialCharacter = (name: string): boolean => /^[\d$]|[^\w$\P{ASCII}]/u.test(name);

function unquotedInDuckDb({ table }: TableRequest, key: readonly string[]): TableFinding[] {
  if (hasSpecialCharacter(table.name)) return [{ cause: UNQUOTED_IN_DUCKDB }];
  // A table with an array is written by a delete and an insert, which do quote the key.
  const hasList = table.columns.some(({ name, type }) => type.kind === 'array' && !key.includes(name));
  const columns = hasList ? [] : key.filter(hasSpecialCharacter);
  return columns.length ? [{ cause: UNQUOTED_IN_DUCKDB, columns }] : [];
}

/** A ClickHouse table is sorted by each key or NOT NULL column that is not an array. */
function clickHouseClauses({ table, types }: TableRequest): string[] {
  const sorted = table.columns
    .filter(
      ({ name, notNull }, at) => (notNull || table.primaryKey.includes(name)) && /^(?!Array\()./.test(types[at] ?? ''),
    )
    .map(({ name }) => backticked(name));
  const order = sorted.length ? `(${sorted.join(', ')})` : 'tuple()';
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
  readonly badNames?: (request: TableRequest, key: readonly string[]) => TableFinding[];
}

const WRITERS: Readonly<Record<Target, Writer>> = {
  postgres: {},
  snowflake: { named: (name) => name.toUpperCase(), badNames: unquotedInSnowflake },
  bigquery: { appends: true },
  clickhouse: { appends: true, clauses: clickHouseClauses },
  elasticsearch: { hashesKey: true },
  duckdb: { asText: uniqueLists, badNames: unquotedInDuckDb },
  string: { appends: true },
};

const ownColumns = rememberByText((to) =>
  Object.entries(to === 'string' ? {} : OWN_COLUMNS).map(([name, type]) => ({
    name,
    type: declaredType(slotOf(targetOf(to), parseArrowType(type)), false),
  })),
);

export function tablePlan(request: TableRequest): TablePlan {
  const { table, partitions } = request;
  const to = targetOf(request.to);
  const { appends, hashesKey, named = String, asText, clauses, badNames } = WRITERS[to];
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
  const findings = badNames?.(request, key) ?? [];
  if (texts.length) findings.push({ cause: UNIQUE_LIST, columns: texts });
  if (partitions.length) findings.push({ cause: PARTITIONS_TWICE });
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
    findings,
    caveat:
      'The _cq columns are assumed. CloudQuery’s write mode and its destination’s options can change them and the keys.',
  };
}
