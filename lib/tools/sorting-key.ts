import { genericType } from '../model/types';
import { INTEGERS, matchesType } from '../rules/type-pattern';
import { replicationKey } from './keys';
import { type KeyedRequest, NO_ROWS, type TableHazard } from './table-checks';
import { NEW_KEY_COST } from './table-findings';

// A ClickHouse engine that merges rows, such as ReplacingMergeTree, replaces a row only with a later one that has the
// same sorting key. These are the hazards for a tool that writes each change as a row of such a table.

/** A request with the sorting key that the user chose. If that is empty, the table is sorted by its key. */
export type SortedRequest = KeyedRequest & { readonly chosenOrder: readonly string[] };

type Hazard = TableHazard<SortedRequest>;

/** Under REPLICA IDENTITY FULL a table without a key is matched, and sorted, by all of its columns. */
export const keyIsEveryColumn = ({ whole, chosenOrder }: SortedRequest): boolean =>
  whole.replicaIdentity.kind === 'full' && !whole.primaryKey.length && !chosenOrder.length;

export const EVERY_COLUMN_KEY: Hazard = {
  id: 'every-column-key',
  title: 'Every column is the key',
  verdict: 'lossy',
  message:
    'With REPLICA IDENTITY FULL and no key rows are matched on every column, so an update leaves the old row too.',
  finds: (request) => request.cdc && keyIsEveryColumn(request),
  fix: { text: 'Give the table a key.', cost: NEW_KEY_COST },
  needs: ['key'],
  example: { before: 'one row, updated once', described: true, after: { value: 'two rows' } },
};

export const NO_SORTING_KEY: Hazard = {
  id: 'no-sorting-key',
  title: 'No key to sort by',
  message:
    'Without a key this engine would merge all rows into one, so the table is refused on ClickHouse 25.12 and later.',
  finds: ({ cdc, key, chosenOrder }) => !cdc && !key.length && !chosenOrder.length,
  fix: { text: 'Give the table a key.' },
  needs: ['key'],
  example: NO_ROWS,
};

export const IDENTICAL_ROWS: Hazard = {
  id: 'identical-rows',
  title: 'Identical rows collapse',
  verdict: 'lossy',
  reach: 'edge',
  message: 'Every column is the sorting key, so rows that are equal in all of them become one.',
  finds: keyIsEveryColumn,
  fix: { text: 'Give the table a key.', cost: NEW_KEY_COST },
  needs: ['key'],
};

export const ORDER_NOT_UNIQUE: Hazard = {
  id: 'sorting-key-not-unique',
  title: 'Rows with the same sorting key become one',
  verdict: 'lossy',
  message: 'The custom sorting key does not include the table’s key, so different rows can replace each other.',
  finds({ whole, chosenOrder }) {
    const keys = [replicationKey(whole), whole.primaryKey, ...whole.uniqueKeys.map(({ columns }) => columns)];
    return chosenOrder.length > 0 && !keys.some((key) => key.length && key.every((name) => chosenOrder.includes(name)));
  },
  fix: { text: 'Give the columns of the primary key an ordering too, after the others.' },
};

export const DELETES_MISSED: Hazard = {
  id: 'sorting-key-deletes',
  title: 'Deleted rows survive under a custom sorting key',
  verdict: 'lossy',
  message:
    'A delete carries only the replica identity, so its marker gets another sorting key than the row, and the row stays.',
  finds: ({ whole, key, chosenOrder }) =>
    whole.replicaIdentity.kind !== 'full' && chosenOrder.some((name) => !key.includes(name)),
  fix: {
    text: 'Make the replica identity cover the sorting key: set it to FULL, or to a unique index with all of those columns.',
    cost: 'With FULL, Postgres writes the whole old row to the WAL on every update and delete.',
  },
  phase: 'cdc',
  needs: ['full-identity'],
};

export const SORTING_KEY_UPDATED: Hazard = {
  id: 'key-update',
  title: 'Updating the key leaves the old row',
  verdict: 'lossy',
  reach: 'edge',
  message: 'An update that changes a column of the sorting key adds a row under the new key, and the old row stays.',
  finds({ table, whole, chosenOrder }) {
    const key = replicationKey(whole);
    // A generated number or UUID is hardly ever updated, so the route's note is enough for those.
    const mayChange = (name: string): boolean =>
      !key.includes(name) ||
      table.columns.some(
        (column) => column.name === name && !matchesType(`${INTEGERS} uuid`, genericType(column.type)),
      );
    return (chosenOrder.length ? chosenOrder : key).some(mayChange);
  },
  fix: { text: 'Sort the table by columns that never change.' },
  phase: 'cdc',
};
