import { hasColumn, type Table } from '../model/catalog';
import { remember } from '../remember';
import type { Cause, Fix } from '../rules/cause';
import { sqlName, sqlTable } from '../sources/postgres/quote';
import { toastable } from '../sources/postgres/storage';
import type { TableFinding, TableRequest } from './tool';

// What logical replication needs of a table, whichever tool reads the stream.

export const NEW_KEY_COST =
  'A new key builds an index under a lock that blocks writes; a new column also rewrites the table.';
export const RESET_IDENTITY: Fix = {
  text: 'Set the replica identity back to DEFAULT.',
  cost: 'A brief exclusive lock.',
};

/** To spread into a tool's cause about generated columns. */
export const NOT_IN_THE_STREAM = {
  verdict: 'lossy',
  reach: 'ordinary',
  fix: { text: 'Leave the column out, and compute it in the destination.' },
  unconfirmed: 'It rests on Postgres leaving generated columns out of the change stream, which is its default.',
} as const;

/** The columns that identify a changed row: the replica identity index if one is set, else the primary key. */
export function replicationKey({ replicaIdentity, primaryKey }: Table): readonly string[] {
  return replicaIdentity.kind === 'index' ? replicaIdentity.columns : primaryKey;
}

/** Whether every change carries the whole old row. A partition does not inherit that from its parent. */
function hasFullIdentity(table: Table, partitions: readonly Table[]): boolean {
  const isFull = ({ replicaIdentity }: Table): boolean => replicaIdentity.kind === 'full';
  return isFull(table) && partitions.every((partition) => partition.partitionKey || isFull(partition));
}

/** As `filter`, but without a copy where all are kept, as they mostly are. */
function kept(names: readonly string[], test: (name: string) => boolean): readonly string[] {
  return names.every(test) ? names : names.filter(test);
}

/** Those of some columns that the table has. */
export function replicated(names: readonly string[], table: Table): readonly string[] {
  return kept(names, (name) => hasColumn(table, name));
}

/** What a tool makes of a large value that an update leaves alone, by how likely the value is to be stored apart. */
export interface Unchanged extends Record<'likely' | 'possible', Cause>, Pick<TableFinding, 'phase' | 'example'> {}

/** The columns that a table's changes can lack. They are the same on every route, so they are found once. */
const gapsIn = remember((table: Table) => {
  const { likely, possible } = toastable(table.columns);
  const generated = table.columns.filter((column) => column.generated).map(({ name }) => name);
  const isSent = (name: string): boolean => !generated.includes(name);
  const sql = likely.length + possible.length ? setIdentitySql(table, [], 'FULL') : undefined;
  return { generated, likely: kept(likely, isSent), possible: kept(possible, isSent), sql };
});

/** The replicated columns that are generated, which Postgres leaves out of the change stream. */
export function generatedIn({ table, whole }: TableRequest): readonly string[] {
  return replicated(gapsIn(whole).generated, table);
}

/** Findings on the columns that an update can leave out of its change, which a generated one or the key never is. */
export function toastFindings(
  { table, whole, partitions }: TableRequest,
  key: readonly string[],
  { likely, possible, phase, example }: Unchanged,
): TableFinding[] {
  const gaps = gapsIn(whole);
  if (gaps.sql === undefined || hasFullIdentity(whole, partitions)) return [];
  const inScope = table === whole ? undefined : new Set(table.columns.map(({ name }) => name));
  const isCarried = (name: string): boolean => (inScope?.has(name) ?? true) && !key.includes(name);
  const sql = partitions.length ? setIdentitySql(whole, partitions, 'FULL') : gaps.sql;
  const first = { cause: likely, columns: kept(gaps.likely, isCarried), sql, phase, example };
  const second = { cause: possible, columns: kept(gaps.possible, isCarried), sql, phase, example };
  return [first, second].filter(({ columns }) => columns.length);
}

export function setIdentitySql(table: Table, partitions: readonly Table[], identity: 'FULL' | 'DEFAULT'): string {
  const sql = (each: Table): string => `ALTER TABLE ${sqlTable(each)} REPLICA IDENTITY ${identity};`;
  return partitions.reduce((all, partition) => `${all}\n${sql(partition)}`, sql(table));
}

/** A statement that gives a table without a key one: from a unique index or an `id` if it has that, else a new column. */
export function addKeySql(table: Table): string {
  const alter = `ALTER TABLE ${sqlTable(table)}`;
  const names = new Set(table.columns.map(({ name }) => name));
  const required = new Set(table.columns.filter(({ notNull }) => notNull).map(({ name }) => name));
  const unique = table.uniqueKeys.find(({ columns }) => columns.every((name) => required.has(name)));
  if (unique && !table.partitionKey) return `${alter} REPLICA IDENTITY USING INDEX ${sqlName(unique.name)};`;
  const key = (columns: readonly string[]): string =>
    `ADD PRIMARY KEY (${[...new Set([...columns, ...(table.partitionKey ?? [])])].map(sqlName).join(', ')})`;
  if (unique) return `${alter} ${key(unique.columns)};`;
  const id = ['id', `${table.name}_id`].find((name) => required.has(name));
  if (id) return `${alter} ${key([id])};`;
  let fresh = 'id';
  while (names.has(fresh)) fresh = `row_${fresh}`;
  return `${alter} ADD COLUMN ${fresh} bigserial, ${key([fresh])};`;
}
