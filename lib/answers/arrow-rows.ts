import type { Table } from '../model/catalog';
import type { CastBatch } from '../rows';
import type { ArrowFile } from '../sources/arrow/file';

const CELLS_A_BATCH = 20_000;

/** An Arrow file's fields, as a table. */
export function arrowTable({ fields }: ArrowFile, name: string): Table {
  return {
    schema: 'public',
    name,
    columns: fields.map((field) => ({ name: field.name, type: field.type, notNull: !field.nullable })),
    primaryKey: [],
    replicaIdentity: { kind: 'default' },
    uniqueKeys: [],
  };
}

/** The file's first `height` rows, as `previewBatches` takes them. There is at least one batch. */
export function* arrowBatches(file: ArrowFile, table: Table, height = file.rowCount): Generator<CastBatch> {
  const step = Math.ceil(CELLS_A_BATCH / Math.max(table.columns.length, 1));
  for (let start = 0; start === 0 || start < height; start += step) {
    const rows = file.rows(start, Math.min(start + step, height));
    const index = Uint32Array.from(rows.keys());
    yield {
      columns: table.columns.map((column, at) => ({
        column,
        index,
        values: rows.map((row) => row[at] ?? { text: null }),
      })),
    };
  }
}
