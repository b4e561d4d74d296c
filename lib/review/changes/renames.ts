import type { Rename } from '../../model/catalog';
import type { TableHistory } from '../../model/history';
import { keyOf, type QualifiedName } from '../../model/types';
import { type Choices, type Place, tableKey } from '../choices';

/** Choices that name a table or a column hold for it under its new name too. */
export function choicesAfterRenames(choices: Choices, renames: readonly Rename[]): Choices {
  const follow = (place: Place): Place[] => {
    const own = renames.filter(({ table }) => keyOf(table) === tableKey(place.schema, place.table));
    let moved = place;
    for (const rename of own) {
      if (rename.column === undefined) moved = { ...moved, schema: rename.to.schema, table: rename.to.name };
      else if (rename.column === place.column) moved = { ...moved, column: rename.to };
    }
    return moved === place ? [place] : [place, moved];
  };
  return { ...choices, only: choices.only?.flatMap(follow), leftOut: choices.leftOut?.flatMap(follow) };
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
