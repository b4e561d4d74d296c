import { sortingKeySql } from '../../destinations/clickhouse';
import { backticked, type ColumnDefinition, type TableDefinition } from '../../destinations/destination';
import type { Column } from '../../model/catalog';
import { remember, rememberByText } from '../../remember';
import { defineColumns } from '../definitions';
import { replicated } from '../keys';
import { tableFindings } from '../table-findings';
import type { Settings, StoredRows, TablePlan, TableRequest } from '../tool';
import { columnName, identifier, isRenamed } from './names';
import * as causes from './table-causes';
import type { Kind } from './types';
import { columnType, typeOfKind } from './types';

const DELETED = '__artie_delete';
const UPDATED = '__artie_updated_at';
const OPERATION = '__artie_operation';

const [UPDATED_SQL, DELETED_SQL] = [UPDATED, DELETED].map(backticked);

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
      type: replica && name === DELETED ? 'UInt8' : columnType(typeOfKind(kind), to, settings),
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

const HISTORY_CLAUSES = ['ENGINE = MergeTree()', `ORDER BY ${UPDATED_SQL}`];

function sortedBy(key: string): string[] {
  const order = sortingKeySql(key ? key.split('\0') : []);
  return [`ENGINE = ReplacingMergeTree(${UPDATED_SQL}, ${DELETED_SQL})`, `ORDER BY ${order}`];
}

/** What all the tables of one route have in common. */
interface RouteNames {
  readonly to: string;
  readonly own: readonly ColumnDefinition[];
  readonly rows: StoredRows;
  readonly schemaName: (name: string) => string;
  /** In ClickHouse, by the key's names with NULs between them. */
  readonly replicaClauses: (key: string) => readonly string[];
  readonly naming: (name: string) => { readonly arrives: string; readonly renamed: boolean };
}

const routeNamesUnder = remember((settings: Settings) =>
  rememberByText((to): RouteNames => {
    const naming = rememberByText((name) => ({ arrives: columnName(name, to), renamed: isRenamed(name, to) }));
    const schemaName = rememberByText((name) => identifier(name, to));
    const own = ownColumns(to, settings);
    return {
      to,
      own,
      rows: storedRows(to, settings, own),
      schemaName,
      replicaClauses: rememberByText(sortedBy),
      naming,
    };
  }),
);

function definitionOf(
  { table, settings }: TableRequest,
  { to, schemaName, replicaClauses, naming }: RouteNames,
  columns: readonly ColumnDefinition[],
): TableDefinition {
  const history = settings.mode === 'history';
  const key = replicated(table.primaryKey, table).map((name) => naming(name).arrives);
  const name = identifier(history ? `${table.name}__history` : table.name, to);
  if (to !== 'clickhouse') {
    const schema = schemaName(table.schema);
    const keyed = key.length > 0 && !history && !['parquet', 'iceberg', 'motherduck'].includes(to);
    return keyed ? { name, columns, schema, primaryKey: key } : { name, columns, schema };
  }
  return { name, columns, clauses: history ? HISTORY_CLAUSES : replicaClauses(key.join('\0')) };
}

export function tablePlan(request: TableRequest): TablePlan {
  const { table, whole } = request;
  const routeNames = routeNamesUnder(request.settings)(request.to);
  const { to, own, naming } = routeNames;
  const appends = onlyAppends(to, request.settings);
  const findings = tableFindings(request, appends ? causes.WHEN_APPENDING : causes.WHEN_MERGING);
  if (/[^\w.-]/.test(table.schema + table.name)) findings.push({ cause: causes.TOPIC_NAME });
  const renamed: string[] = [];
  const firstWithName = new Map<string, string>();
  const merged = new Set<string>();
  const define = ({ name }: Column, type: string | null): ColumnDefinition => {
    const named = naming(name);
    if (named.renamed) renamed.push(name);
    const first = firstWithName.get(named.arrives);
    if (first === undefined) firstWithName.set(named.arrives, name);
    else merged.add(first).add(name);
    return { name: named.arrives, type: first === undefined ? type : null };
  };
  const definition = definitionOf(request, routeNames, defineColumns(request, define, own));
  if (renamed.length) findings.push({ cause: causes.RENAMED, columns: renamed });
  if (merged.size) findings.push({ cause: causes.NAMES_MERGE, columns: [...merged] });
  return {
    definition,
    identity: whole.primaryKey,
    rows: routeNames.rows,
    findings,
    caveat:
      to === 'clickhouse'
        ? `Artie’s table engine names ${UPDATED}, so includeArtieUpdatedAt is taken to be on. The database is the one that you configure.`
        : 'The schema is the one that you configure; the source’s stands in for it. Table options are left out.',
  };
}
