import { hasColumn, type Table } from '../model/catalog';

/** The columns that identify a changed row: the replica identity index if one is set, else the primary key. */
export function replicationKey({ replicaIdentity, primaryKey }: Table): readonly string[] {
  return replicaIdentity.kind === 'index' ? replicaIdentity.columns : primaryKey;
}

/** Those of the named columns that the table has. */
export function replicated(names: readonly string[], table: Table): readonly string[] {
  return names.filter((name) => hasColumn(table, name));
}
