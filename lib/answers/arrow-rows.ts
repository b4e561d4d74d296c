import type { Table } from '../model/catalog';
import type { CastColumn } from '../rows';
import type { ArrowCell, ArrowFile } from '../sources/arrow/file';

/** Rows of an Arrow file, as a table and columns that `previewRows` takes. */
export function arrowColumns(
  { fields }: ArrowFile,
  name: string,
  rows: readonly (readonly ArrowCell[])[],
): { table: Table; columns: CastColumn[] } {
  const index = Uint32Array.from(rows.keys());
  const columns = fields.map((field, at) => ({
    column: { name: field.name, type: field.type, notNull: !field.nullable },
    values: rows.map((row) => row[at] ?? { text: null }),
    index,
  }));
  const table: Table = {
    schema: 'public',
    name,
    columns: columns.map(({ column }) => column),
    primaryKey: [],
    replicaIdentity: { kind: 'default' },
    uniqueKeys: [],
  };
  return { table, columns };
}
