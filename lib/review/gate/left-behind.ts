import type { Rename } from '../../model/catalog';
import type { SchemaChange } from '../changes/changes';
import { renamer } from '../changes/renames';
import { type Place, placeKey, uniquePlaces } from '../choices';

// Most tools keep a table or a column that the source drops or renames. A later one of that name then meets the old data.

function leftBehindBy({ kind, schema, table, columns, ownVerdict }: SchemaChange, renames: readonly Rename[]): Place[] {
  if (ownVerdict === 'exact') return [];
  const [former] = columns;
  if (kind === 'drop' && former) return [{ schema, table, column: former.name }];
  if (kind === 'rename' && former && columns.length > 1) return [{ schema, table, column: former.name }];
  if (kind === 'drop-table') return [{ schema, table }];
  if (kind !== 'rename-table') return [];
  return renames
    .filter((each) => each.column === undefined && each.to.schema === schema && each.to.name === table)
    .map((each) => ({ schema: each.table.schema, table: each.table.name }));
}

/** What only the destination has after these changes. Columns go by their names there. */
export function leftBehindAfter(
  earlier: readonly Place[] = [],
  changes: readonly SchemaChange[],
  renames: readonly Rename[],
): Place[] {
  const renamed = renamer(renames.filter(({ column }) => column === undefined));
  const kept = earlier.map((place) => (place.column === undefined ? place : renamed(place)));
  const inUse = new Set(
    changes.flatMap(({ kind, schema, table, columns }) => {
      if (kind === 'replace-table') return [placeKey({ schema, table })];
      const last = columns.at(-1);
      return last && (kind === 'replace' || kind === 'rename') ? [placeKey({ schema, table, column: last.name })] : [];
    }),
  );
  const all = [...kept, ...changes.flatMap((change) => leftBehindBy(change, renames))];
  return uniquePlaces(all.filter((place) => !inUse.has(placeKey(place))));
}
