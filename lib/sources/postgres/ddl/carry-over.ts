import type { Catalog, Column, Table } from '../../../model/catalog';
import { arrayOf, type DeclaredType, keyOf, type SourceType } from '../../../model/types';
import { remember } from '../../../remember';
import { sameData } from '../../../same-data';
import { byName, type Found } from './database/to-catalog';

// What is remembered of a table is found by its object, so a table that an edit leaves alone stays the same object.

/** Gives a table the new form of each type that has changed. */
function retyper(before: readonly DeclaredType[], after: readonly DeclaredType[]): (table: Table) => Table {
  const kept = new Set(before);
  const changes = new Map(after.filter((type) => !kept.has(type)).map((type) => [keyOf(type), type]));
  const now = remember((type: SourceType): SourceType => {
    const inner = type.kind === 'array' ? type.element : type;
    const changed = 'schema' in inner && inner.kind !== 'base' && changes.get(keyOf(inner));
    if (!changed || changed.kind !== inner.kind) return type;
    return inner === type ? changed : arrayOf(changed);
  });
  const isStale = ({ type }: Column): boolean => type.kind !== 'base' && now(type) !== type;
  return (table) => {
    if (!changes.size || !table.columns.some(isStale)) return table;
    const columns = table.columns.map((column) => (isStale(column) ? { ...column, type: now(column.type) } : column));
    return { ...table, columns };
  };
}

/** The catalog after a run of some statements. `rerun` says of a table's name whether all its statements were run. */
export function carryOver(last: Catalog | undefined, found: Found, rerun: (name: string) => boolean): Catalog {
  const retyped = retyper(last?.types ?? [], found.types);
  const tables: Table[] = [];
  const earlier = new Map<string, Table>();
  for (const table of last?.tables ?? []) {
    if (rerun(table.name)) earlier.set(keyOf(table), table);
    else tables.push(retyped(table));
  }
  for (const table of found.tables) {
    const old = earlier.size ? earlier.get(keyOf(table)) : undefined;
    tables.push(old && sameData(old, table) ? old : table);
  }
  if (found.tables.length) tables.sort(byName);
  return { from: 'postgres', tables, types: found.types.toSorted(byName) };
}
