import type { Table } from '../../lib/model/catalog';
import type { PgType } from '../../lib/model/types';
import { parseType } from '../../lib/sources/postgres/parse-type';

/** A `!` after a type means NOT NULL. */
export function tableOf(name: string, columns: Record<string, string | PgType>, more: Partial<Table> = {}): Table {
  return {
    schema: 'public',
    name,
    columns: Object.entries(columns).map(([column, type]) =>
      typeof type === 'string'
        ? { name: column, type: parseType(type.replace('!', '')), notNull: type.endsWith('!') }
        : { name: column, type, notNull: false },
    ),
    primaryKey: [],
    replicaIdentity: { kind: 'default' },
    uniqueKeys: [],
    ...more,
  };
}
