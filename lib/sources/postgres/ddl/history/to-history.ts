import type { Catalog, Rename } from '../../../../model/catalog';
import type { ColumnHistory, OldValues, TableHistory } from '../../../../model/history';
import { keyOf } from '../../../../model/types';
import { sameData } from '../../../../same-data';
import type { Database } from '../database/database';
import { type Attribute, findColumn, qualified, type Relation } from '../database/model';
import { byName } from '../database/to-catalog';
import type { Origin, Tracker } from './tracker';

export type OriginFinder = (table: Relation) => Origin | undefined;

/** The net renames, each under the table's name in the first schema: columns first, then tables. */
export function renamesOf(db: Database, originOf: OriginFinder): Rename[] {
  const columns: Rename[] = [];
  const tables: Rename[] = [];
  for (const table of db.tables()) {
    const origin = originOf(table);
    if (!origin) continue;
    for (const column of table.columns) {
      const was = origin.columns.get(column) ?? column.name;
      if (was !== column.name) columns.push({ table: origin.name, column: was, to: column.name });
    }
    if (byName(origin.name, qualified(table)) !== 0) tables.push({ table: origin.name, to: qualified(table) });
  }
  return [...columns, ...tables];
}

/** Where we cannot tell which statements are new, the origin is the latest former name that the first schema has. */
export function originsByFormerNames(before: Catalog): OriginFinder {
  const tables = new Map(before.tables.map((table) => [keyOf(table), table]));
  return (table) => {
    const name = [...table.formerNames, qualified(table)].findLast((former) => tables.has(keyOf(former)));
    const known = new Set(name && tables.get(keyOf(name))?.columns.map((column) => column.name));
    const columns = table.columns
      .filter((column) => !known.has(column.name))
      .map((column) => [column, column.formerNames?.findLast((former) => known.has(former))] as const);
    return name && { name, columns: new Map(columns) };
  };
}

function isInKey({ indexes, replicaIdentity }: Relation, name: string): boolean {
  const key = typeof replicaIdentity === 'object' ? replicaIdentity : indexes.find(({ role }) => role === 'primary');
  return key?.columns.includes(name) === true;
}

function columnHistory(tracker: Tracker, table: Relation, column: Attribute): ColumnHistory[] {
  const added = !tracker.isOld(table, column);
  const { resentAs, updatedAs = [], ...state } = tracker.stateOf(table, column);
  if (!added && !state.statements) return [];
  const { name, type } = column;
  const missedUpdate = updatedAs.some((other) => other !== name);
  // Postgres accepts NOT NULL only when no NULL is left, so updates of some rows have then reached them all.
  const filled = state.values.kind === 'null' && state.partlyUpdated === true && column.notNull !== undefined;
  // A row that is sent under a changed key does not replace the one that the destination has under the old key.
  const keyChanged = (added || state.values.kind === 'rewritten') && isInKey(table, name);
  const resent = !keyChanged && (resentAs === name || (filled && !missedUpdate));
  let values: OldValues = filled ? { kind: 'updated' } : state.values;
  if (missedUpdate && !resent) values = { kind: 'rewritten', how: 'unsent' };
  const first = tracker.tables.get(table)?.firstSent?.get(name);
  const otherType = first && (type.def.name === 'numeric' ? first.type !== type : first.type.def !== type.def);
  const sentEarlier = first !== undefined && (first.column !== column || otherType === true);
  const isSameDefault = values.kind === 'constant' && values.text !== undefined && sameData(values, state.laterDefault);
  const laterDefault = isSameDefault ? undefined : state.laterDefault;
  return [{ ...state, name, added, values, resent, laterDefault, sentEarlier }];
}

/** The tables that the migration made or touched. */
export function historyOf(db: Database, tracker: Tracker): TableHistory[] {
  return [...db.tables()].flatMap((table): TableHistory[] => {
    const origin = tracker.origins.get(table);
    const state = tracker.tables.get(table);
    const { truncated, filledAlone, madeLogged, statements, firstSent } = state ?? {};
    if (!origin) return [{ ...qualified(table), created: true, filledAlone, columns: [], statements }];
    const columns = table.columns.flatMap((column) => columnHistory(tracker, table, column));
    if (!state && !columns.length) return [];
    const oldNames = new Set(origin.columns.values());
    const temporaryColumns = [...(firstSent?.keys() ?? [])].filter(
      (name) => !oldNames.has(name) && !findColumn(table, name),
    );
    return [{ ...qualified(table), truncated, filledAlone, madeLogged, temporaryColumns, columns, statements }];
  });
}
