import { _default, array, boolean, optional, type output, strictObject, string, tuple, union } from 'zod/mini';
import type { Rename, SchemaPair } from '../model/catalog';
import { PACKED_CATALOG, packCatalog, packName, QUALIFIED, unpackCatalog, unpackName } from './catalog';
import { invalid, NAME, POSITION } from './catalog-types';
import { withoutDefaults } from './defaults';
import { checkState, type Link } from './fragment';
import { PACKED_HISTORY, packHistory } from './history';
import { checkRoutes, ROUTE_FIELDS } from './route-fields';

const PACKED_PAIR = strictObject({
  before: PACKED_CATALOG,
  after: PACKED_CATALOG,
  /** A table and its new name, or a table, a column and that column's new name. */
  renames: array(union([tuple([QUALIFIED, QUALIFIED]), tuple([QUALIFIED, NAME, NAME])])),
  isMigration: boolean(),
  /** Absent where two schemas were compared, and in links from before histories were followed. */
  history: optional(PACKED_HISTORY),
  rewritesChecked: optional(boolean()),
  /** How many problems the sender's text had. */
  unread: POSITION,
});
export type PackedPair = output<typeof PACKED_PAIR>;

export interface ComparedPair extends SchemaPair {
  readonly isMigration: boolean;
  readonly rewritesChecked?: boolean;
  readonly unread: number;
}

const SCHEMA = strictObject({
  ...ROUTE_FIELDS,
  to: _default(string(), 'bigquery'),
  /** Absent: every tool that loads into the destination. */
  tool: optional(string()),
  /** What a link shows in the place of the reader's own schemas. */
  pair: optional(PACKED_PAIR),
});
export type ChangesState = output<typeof SCHEMA>;

export const CHANGES_DEFAULTS: ChangesState = SCHEMA.parse({});

export function packPair({
  before,
  after,
  renames,
  history,
  isMigration,
  rewritesChecked,
  unread,
}: ComparedPair): PackedPair {
  return {
    before: packCatalog(before),
    after: packCatalog(after),
    renames: renames.map((rename) =>
      rename.column === undefined
        ? [packName(rename.table), packName(rename.to)]
        : [packName(rename.table), rename.column, rename.to],
    ),
    isMigration,
    ...(history && { history: packHistory(history) }),
    ...(rewritesChecked && { rewritesChecked }),
    unread,
  };
}

export function unpackPair(packed: PackedPair): ComparedPair {
  const renames = packed.renames.map((rename): Rename => {
    const table = unpackName(rename[0]);
    return rename.length === 2 ? { table, to: unpackName(rename[1]) } : { table, column: rename[1], to: rename[2] };
  });
  return { ...packed, before: unpackCatalog(packed.before), after: unpackCatalog(packed.after), renames };
}

export function readChangesState(data: unknown): ChangesState {
  const state = checkState(SCHEMA, data);
  checkRoutes(state);
  const pair = state.pair && unpackPair(state.pair);
  if (pair && (pair.before.from !== state.from || pair.after.from !== state.from))
    throw invalid('it is of another source than the route');
  return state;
}

export function changesLink(state: ChangesState, pair: PackedPair): Link {
  return { screen: 'changes', state: withoutDefaults({ ...state, pair }, CHANGES_DEFAULTS) };
}
