import type { Rename } from '../../model/catalog';
import type { TableHistory } from '../../model/history';
import { keyOf, type QualifiedName } from '../../model/types';
import { type Choices, type Place, placeKey, tableKey } from '../choices';

/** Gives a place's name after the renames: the same object if it keeps its name. */
export function renamer(renames: readonly Rename[]): (place: Place) => Place {
  const tables = new Map(renames.flatMap((each) => (each.column === undefined ? [[keyOf(each.table), each.to]] : [])));
  const columns = new Map(
    renames.flatMap(({ table: { schema, name }, column, to }) =>
      column === undefined ? [] : [[placeKey({ schema, table: name, column }), to]],
    ),
  );
  return (place) => {
    const table = tables.get(tableKey(place.schema, place.table));
    const column = columns.get(placeKey(place));
    if (!table && column === undefined) return place;
    return { ...place, ...(table && { schema: table.schema, table: table.name }), ...(column && { column }) };
  };
}

/** Choices that name a table or a column hold for it under its new name too. */
export function choicesAfterRenames(choices: Choices, renames: readonly Rename[]): Choices {
  const renamed = renamer(renames);
  const follow = (place: Place): Place[] => [...new Set([place, renamed(place)])];
  return {
    ...choices,
    only: choices.only?.flatMap(follow),
    leftOut: choices.leftOut?.flatMap(follow),
    included: choices.included?.flatMap(follow),
  };
}

/** Tells which table is which across a migration, whatever their names. Tables are given by `keyOf`. */
export class TableIdentities {
  private readonly newKeys = new Map<string, string>();
  private readonly oldKeys = new Map<string, string>();
  private readonly columns = new Map<string, Map<string, string>>();
  private readonly histories: ReadonlyMap<string, TableHistory>;

  constructor(renames: readonly Rename[], history: readonly TableHistory[] = []) {
    this.histories = new Map(history.map((table) => [keyOf(table), table]));
    for (const rename of renames) {
      const key = keyOf(rename.table);
      if (rename.column === undefined) {
        this.newKeys.set(key, keyOf(rename.to));
        this.oldKeys.set(keyOf(rename.to), key);
      } else this.columns.set(key, (this.columns.get(key) ?? new Map<string, string>()).set(rename.to, rename.column));
    }
  }

  historyOf(after: QualifiedName): TableHistory | undefined {
    return this.histories.get(keyOf(after));
  }

  /** What an old table is called afterwards; undefined if it is gone and another has its name. */
  keyAfter(before: QualifiedName): string | undefined {
    const key = keyOf(before);
    return this.newKeys.get(key) ?? (this.oldKeys.has(key) || this.histories.get(key)?.created ? undefined : key);
  }

  /** What a table was called before; undefined if it is known to be new. */
  keyBefore(after: QualifiedName): string | undefined {
    const key = keyOf(after);
    return this.oldKeys.get(key) ?? (this.newKeys.has(key) || this.histories.get(key)?.created ? undefined : key);
  }

  /** The old names of a table's renamed columns, by their new ones. */
  formerColumnNames(before: QualifiedName): ReadonlyMap<string, string> {
    return this.columns.get(keyOf(before)) ?? new Map();
  }
}
