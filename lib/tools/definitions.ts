import type { ColumnDefinition } from '../destinations/destination';
import type { Column } from '../model/catalog';
import type { TableRequest } from './tool';

/** What `define` makes of each of the source's columns, then the tool's own. One pass, as it runs for every column. */
export function defineColumns(
  { table: { columns }, types }: Pick<TableRequest, 'table' | 'types'>,
  define: (column: Column, type: string | null) => ColumnDefinition,
  added: readonly ColumnDefinition[] = [],
): ColumnDefinition[] {
  const all: ColumnDefinition[] = new Array(columns.length + added.length);
  let at = 0;
  for (const column of columns) {
    all[at] = define(column, types[at] ?? null);
    at++;
  }
  for (const column of added) all[at++] = column;
  return all;
}
