import { _default, base64, boolean, optional, type output, strictObject, string } from 'zod/mini';
import { makeRoute } from '../answers/routes';
import { openRoute } from '../probe/recorded/tool';
import { PACKED_CATALOG, unpackCatalog } from './catalog';
import { CHOICES, ROUTE } from './choices';
import { checkState } from './fragment';
import { ROUTE_FIELDS } from './route-fields';

const ROWS = strictObject({
  text: _default(string(), ''),
  /** The sender's table, which stands in for any schema of the reader's. */
  catalog: optional(PACKED_CATALOG),
  /** The sender's overrides for that table. */
  choices: optional(CHOICES),
  /** Take the table from `ddl`, even where the Schema screen has tables. */
  own: _default(boolean(), false),
  ddl: _default(string(), ''),
  /** The key of the user's choice. Without it, the rows tell. */
  table: optional(string()),
  route: optional(ROUTE),
  /** The settings of the tools that were looked at before the present one. Links leave them out. */
  toolSettings: optional(ROUTE_FIELDS.settings),
  timeZone: _default(string(), 'UTC'),
});

const ARROW = strictObject({
  name: optional(string()),
  /** Absent for a file that is too large to keep. */
  bytes: optional(base64()),
  route: optional(ROUTE),
});

export type RowsState = output<typeof ROWS>;
export type ArrowState = output<typeof ARROW>;

export const ROWS_DEFAULTS: RowsState = ROWS.parse({});

export function readRowsState(data: unknown): RowsState {
  const state = checkState(ROWS, data);
  if (state.catalog) unpackCatalog(state.catalog);
  return { ...state, route: state.route && openRoute(state.route) };
}

export function readArrowState(data: unknown): ArrowState {
  const state = checkState(ARROW, data);
  return { ...state, route: state.route && makeRoute({ ...state.route, from: 'arrow' }) };
}
