import { sortingKeySql } from '../../destinations/clickhouse';
import { backticked, type ColumnDefinition, type TableDefinition } from '../../destinations/destination';
import type { Column } from '../../model/catalog';
import { defineColumns } from '../definitions';
import { replicated } from '../keys';
import { checkTable, type TableCheck } from '../table-checks';
import { NEW_KEY_COST, type TableRules, tableFindings } from '../table-findings';
import type { Settings, StoredRows, TablePlan, TableRequest } from '../tool';
import { FILES, KEY_GUIDE } from './evidence';
import { columnName, identifier, isRenamed } from './names';
import { type Kind, newColumn, typeOfKind } from './types';
import { PLACEHOLDER_FORMS, UNAVAILABLE } from './values/placeholder';

const DELETED = '__artie_delete';
const UPDATED = '__artie_updated_at';
const OPERATION = '__artie_operation';

const METADATA: readonly (readonly [name: string, kind: Kind, setting: string])[] = [
  [DELETED, 'bool', 'softDelete'],
  [UPDATED, 'timestamp_tz', 'includeArtieUpdatedAt'],
  ['__artie_db_updated_at', 'timestamp_tz', 'includeDatabaseUpdatedAt'],
  [OPERATION, 'string', 'includeArtieOperation'],
  ['__artie_source_metadata', 'struct', 'includeSourceMetadata'],
  ['__artie_full_source_table_name', 'string', 'includeFullSourceTableName'],
];

/** Whether changes are added as rows, and never merged into the stored ones. */
export function onlyAppends(to: string, settings: Settings): boolean {
  return to === 'clickhouse' || to === 'parquet' || settings.mode === 'history';
}

function ownColumns(to: string, settings: Settings): ColumnDefinition[] {
  const history = settings.mode === 'history';
  const replica = to === 'clickhouse' && !history;
  const needed = [history && OPERATION, replica && DELETED, to === 'clickhouse' && UPDATED];
  return METADATA.filter(([name, , setting]) => settings[setting] === 'true' || needed.includes(name)).map(
    ([name, kind]) => ({
      name: identifier(name, to),
      type: replica && name === DELETED ? 'UInt8' : newColumn(typeOfKind(kind), to, settings).column,
    }),
  );
}

function storedRows(to: string, settings: Settings, own: readonly ColumnDefinition[]): StoredRows {
  const present = (...names: string[]): string[] =>
    names.map((name) => identifier(name, to)).filter((name) => own.some((column) => column.name === name));
  const [flag] = present(DELETED);
  const [operation] = present(OPERATION);
  const flagged = flag ? ({ column: flag, when: 'true' } as const) : undefined;
  if (!onlyAppends(to, settings)) return { updates: 'replaced', deletes: flagged ?? 'removed' };
  if (to === 'clickhouse' && settings.mode !== 'history')
    return { updates: { newest: present(UPDATED), final: true }, deletes: flagged ?? 'unknown' };
  return {
    updates: { newest: present('__artie_db_updated_at', UPDATED) },
    deletes: operation ? { column: operation, when: ['d'] } : (flagged ?? 'unknown'),
  };
}

function definitionOf({ table, to, settings }: TableRequest, columns: readonly ColumnDefinition[]): TableDefinition {
  const history = settings.mode === 'history';
  const key = replicated(table.primaryKey, table).map((name) => columnName(name, to));
  const name = identifier(history ? `${table.name}__history` : table.name, to);
  if (to !== 'clickhouse') {
    const keyed = key.length > 0 && !history && !['parquet', 'iceberg', 'motherduck'].includes(to);
    return { name, columns, schema: identifier(table.schema, to), primaryKey: keyed ? key : undefined };
  }
  const engine = history ? 'MergeTree()' : `ReplacingMergeTree(${backticked(UPDATED)}, ${backticked(DELETED)})`;
  const order = history ? backticked(UPDATED) : sortingKeySql(key);
  return { name, columns, clauses: [`ENGINE = ${engine}`, `ORDER BY ${order}`] };
}

const WHEN_MERGING: TableRules = {
  tool: 'artie',
  key: 'primary',
  noKey: {
    title: 'No primary key: the table is not replicated',
    message: 'Artie orders and merges rows by the primary key, and the table has none.',
    fix: { text: 'Give the table a primary key.', cost: NEW_KEY_COST },
    evidence: KEY_GUIDE,
  },
  generated: { evidence: FILES.buffer },
};

const WHEN_APPENDING: TableRules = {
  ...WHEN_MERGING,
  unchangedToast: {
    becomes: UNAVAILABLE,
    erasedAs: PLACEHOLDER_FORMS,
    message: `Rows are only appended, so an update that leaves a value of over about 2 kB unchanged writes ${UNAVAILABLE} in its place, wrapped as {"key":…} in a document and […] in an array.`,
    evidence: FILES.buffer,
  },
};

/** A request with the source's columns, grouped by their name in the destination. */
type NamedRequest = TableRequest & { readonly byName: ReadonlyMap<string, readonly string[]> };

const NAME_CHECKS: readonly TableCheck<NamedRequest>[] = [
  {
    id: 'topic-name',
    title: 'Kafka refuses the table’s name',
    message:
      'Reader puts the schema’s and table’s names in its topic, where Kafka takes only ASCII letters, digits, “.”, “_” and “-”.',
    finds: ({ table }) => /[^\w.-]/.test(table.schema + table.name),
    fix: { text: 'Rename the table or its schema in the source.' },
    unconfirmed: 'That is the open-source Reader, writing to Kafka. The hosted service may name its topics otherwise.',
    at: FILES.readerMessages,
  },
  {
    id: 'column-renamed',
    title: 'Columns get another name',
    verdict: 'reshaped',
    message: 'A space or # in a name becomes two underscores, and a leading digit or a reserved word gains col_.',
    finds: ({ table, to }) => table.columns.map(({ name }) => name).filter((name) => isRenamed(name, to)),
    fix: { text: 'Use the new names in the destination, or restore the old ones in a view.' },
    at: FILES.names,
  },
  {
    id: 'names-merge',
    title: 'Columns whose names become equal overwrite each other',
    verdict: 'lossy',
    message:
      'These columns get the same name. Only one value arrives in each row, with no error, and it may be either.',
    finds: ({ byName }) => [...byName.values()].filter((names) => names.length > 1).flat(),
    fix: { text: 'Rename one of the columns in the source.' },
    at: FILES.events,
  },
];

export function tablePlan(request: TableRequest): TablePlan {
  const { whole, to, settings } = request;
  const own = ownColumns(to, settings);
  const byName = new Map<string, string[]>();
  const define = (column: Column, type: string | null): ColumnDefinition => {
    const name = columnName(column.name, to);
    const earlier = byName.get(name);
    if (earlier) earlier.push(column.name);
    else byName.set(name, [column.name]);
    return { name, type: earlier ? null : type };
  };
  return {
    definition: definitionOf(request, defineColumns(request, define, own)),
    identity: whole.primaryKey,
    rows: storedRows(to, settings, own),
    findings: [
      ...tableFindings(request, onlyAppends(to, settings) ? WHEN_APPENDING : WHEN_MERGING),
      ...checkTable('artie', NAME_CHECKS, { ...request, byName }),
    ],
    caveat:
      to === 'clickhouse'
        ? `Artie’s table engine names ${UPDATED}, so includeArtieUpdatedAt is taken to be on. The database is the one that you configure.`
        : 'The schema is the one that you configure; the source’s stands in for it. Table options are left out.',
  };
}
