import { hasColumn, type Table } from '../model/catalog';
import type { QualifiedName } from '../model/types';
import { sqlName, sqlTable } from '../sources/postgres/quote';
import { replicationKey } from './keys';

// The statements that make a source table fit for replication. A table has one replica identity, so all that it needs
// is settled together: otherwise one fix could cancel another.

/**
 * `key`: a primary key or a replica identity index. `primary-key`: only a primary key will do. `identity`: any replica
 * identity but NOTHING. `full-identity`: each change must carry the whole old row. `logged`: it must write WAL.
 */
export type SourceNeed = 'key' | 'primary-key' | 'identity' | 'full-identity' | 'logged';

/** One ALTER TABLE statement. Each takes an ACCESS EXCLUSIVE lock, which is brief unless it builds or rewrites. */
export interface SourceStep {
  readonly table: QualifiedName;
  readonly sql: string;
  readonly sets: 'primary-key' | 'index-identity' | 'default-identity' | 'full-identity' | 'logged';
  /** The columns of the key that it sets. */
  readonly key?: readonly string[];
  readonly buildsIndex?: true;
  readonly rewritesTable?: true;
}

export interface SourceTable {
  /** With only the columns that are replicated. */
  readonly table: Table;
  readonly whole: Table;
  readonly partitions: readonly Table[];
}

function alter({ schema, name }: Table, action: string): Pick<SourceStep, 'table' | 'sql'> {
  const table = { schema, name };
  return { table, sql: `ALTER TABLE ${sqlTable(table)} ${action};` };
}

/** The NOT NULL columns that are in the change stream. */
function keyCandidates({ columns }: Table): Set<string> {
  return new Set(columns.filter(({ notNull, generated }) => notNull && !generated).map(({ name }) => name));
}

/** The narrowest unique index that can identify rows, and if possible one whose columns are all replicated. */
function usableIndex({ table, whole }: SourceTable): Table['uniqueKeys'][number] | undefined {
  const narrowestFirst = whole.uniqueKeys.toSorted((a, b) => a.columns.length - b.columns.length);
  const within = (names: Set<string>): Table['uniqueKeys'][number] | undefined =>
    narrowestFirst.find(({ columns }) => columns.every((name) => names.has(name)));
  return within(keyCandidates(table)) ?? within(keyCandidates(whole));
}

/** A primary key on the columns that are known to be unique, else on an `id` column, else on a new column. */
function addPrimaryKey(source: SourceTable): SourceStep {
  const { whole } = source;
  const keyOn = (columns: readonly string[], before = ''): SourceStep => {
    const key = [...new Set([...columns, ...(whole.partitionKey ?? [])])];
    const statement = alter(whole, `${before}ADD PRIMARY KEY (${key.map(sqlName).join(', ')})`);
    return { ...statement, sets: 'primary-key', key, buildsIndex: true };
  };
  const unique = whole.replicaIdentity.kind === 'index' ? whole.replicaIdentity : usableIndex(source);
  if (unique) return keyOn(unique.columns);
  const candidates = keyCandidates(whole);
  const id = ['id', `${whole.name}_id`].find((name) => candidates.has(name));
  if (id) return keyOn([id]);
  let added = 'id';
  while (hasColumn(whole, added)) added = `row_${added}`;
  return { ...keyOn([added], `ADD COLUMN ${sqlName(added)} bigserial, `), rewritesTable: true };
}

function keyStep(source: SourceTable, needs: ReadonlySet<SourceNeed>): SourceStep | undefined {
  const { whole } = source;
  if (whole.primaryKey.length || !(needs.has('key') || needs.has('primary-key'))) return undefined;
  // FULL takes the place of an identity index, and partitions do not inherit one.
  if (needs.has('primary-key') || needs.has('full-identity') || whole.partitionKey) return addPrimaryKey(source);
  if (replicationKey(whole).length) return undefined;
  const index = usableIndex(source);
  if (!index) return addPrimaryKey(source);
  const statement = alter(whole, `REPLICA IDENTITY USING INDEX ${sqlName(index.name)}`);
  return { ...statement, sets: 'index-identity', key: index.columns };
}

/** The table and those of its partitions that hold rows. Each has a replica identity of its own. */
export function identityHolders({ whole, partitions }: SourceTable): Table[] {
  return [whole, ...partitions.filter(({ partitionKey }) => !partitionKey)];
}

function identitySteps(source: SourceTable, needs: ReadonlySet<SourceNeed>): SourceStep[] {
  const holders = identityHolders(source);
  if (needs.has('full-identity')) {
    return holders
      .filter(({ replicaIdentity }) => replicaIdentity.kind !== 'full')
      .map((table) => ({ ...alter(table, 'REPLICA IDENTITY FULL'), sets: 'full-identity' }));
  }
  return holders
    .filter(({ replicaIdentity }) => needs.has('identity') && replicaIdentity.kind === 'nothing')
    .map((table) => ({ ...alter(table, 'REPLICA IDENTITY DEFAULT'), sets: 'default-identity' }));
}

/** The cheapest statements that meet all of a table's needs. They give the same result in any order. */
export function sourceSteps(source: SourceTable, needs: ReadonlySet<SourceNeed>): SourceStep[] {
  const unlogged = needs.has('logged') ? [source.whole, ...source.partitions].filter((own) => own.unlogged) : [];
  const key = keyStep(source, needs);
  return [
    ...unlogged.map((table): SourceStep => ({ ...alter(table, 'SET LOGGED'), sets: 'logged', rewritesTable: true })),
    ...(key ? [key] : []),
    ...(key?.sets === 'index-identity' ? [] : identitySteps(source, needs)),
  ];
}

export function sqlOf(steps: readonly SourceStep[]): string | undefined {
  return steps.map(({ sql }) => sql).join('\n') || undefined;
}
