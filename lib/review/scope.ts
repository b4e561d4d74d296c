import type { Catalog, Table } from '../model/catalog';
import { keyOf } from '../model/types';
import { isExtensionTable } from '../sources/postgres/extension-tables';
import { type Place, type Scope, tableKey } from './choices';
import { listScope } from './scope-rules';

export interface ScopedTable {
  /** With only the columns that are replicated. */
  readonly table: Table;
  readonly whole: Table;
  readonly partitions: Table[];
  /** Its partitions that are left out. */
  readonly skipped: Table[];
}

interface Selection {
  whole: boolean;
  readonly columns: Set<string>;
}

function byTable(places: readonly Place[]): Map<string, Selection> {
  const found = new Map<string, Selection>();
  for (const { schema, table, column } of places) {
    const key = tableKey(schema, table);
    const selection = found.get(key) ?? { whole: false, columns: new Set<string>() };
    found.set(key, selection);
    if (column === undefined) selection.whole = true;
    else selection.columns.add(column);
  }
  return found;
}

/** A table and the tables that it is a partition of, the topmost first. */
function lineages({ tables }: Catalog): (table: Table) => Table[] {
  const parents = new Map(tables.filter((table) => table.partitionKey).map((table) => [keyOf(table), table]));
  return (table) => {
    const line = new Set<Table>();
    for (let at: Table | undefined = table; at && !line.has(at); ) {
      line.add(at);
      at = at.partitionOf && parents.get(keyOf(at.partitionOf));
    }
    return [...line].reverse();
  };
}

/**
 * The tables that are replicated. A partition goes under its topmost replicated ancestor, if it has one. An extension's
 * own table is replicated only if the scope names it.
 */
export function scopeOf(catalog: Catalog, scope: Scope): ScopedTable[] {
  const listed = listScope(catalog, scope);
  const only = listed.only && byTable(listed.only);
  const leftOut = byTable(listed.leftOut);
  const included = byTable(scope.included ?? []);
  const lineOf = lineages(catalog);
  const picked = (table: Table): Selection | undefined => only?.get(keyOf(table));
  const dropped = (table: Table): Selection | undefined => (leftOut.size ? leftOut.get(keyOf(table)) : undefined);
  const roots = new Map<Table, ScopedTable>();
  const members: [root: Table, partition: Table, skipped: boolean][] = [];
  for (const whole of catalog.tables) {
    const line = whole.partitionOf ? lineOf(whole) : [whole];
    const top = only ? line.findIndex((table) => picked(table) && !dropped(table)?.whole) : 0;
    const root = line[top];
    if (!root || (!only && isExtensionTable(root) && !included.has(keyOf(root)))) continue;
    const skipped = line.slice(top).some((table) => dropped(table)?.whole);
    if (root !== whole) members.push([root, whole, skipped]);
    if (root !== whole || skipped) continue;
    const kept = picked(whole);
    const gone = dropped(whole)?.columns;
    const wanted = kept && !kept.whole ? kept.columns : undefined;
    const table =
      wanted || gone
        ? { ...whole, columns: whole.columns.filter(({ name }) => (wanted?.has(name) ?? true) && !gone?.has(name)) }
        : whole;
    if (table.columns.length || !whole.columns.length) roots.set(whole, { table, whole, partitions: [], skipped: [] });
  }
  for (const [root, partition, skipped] of members)
    roots.get(root)?.[skipped ? 'skipped' : 'partitions'].push(partition);
  return [...roots.values()];
}
