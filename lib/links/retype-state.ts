import { _default, boolean, optional, type output, strictObject, string } from 'zod/mini';
import type { DeclaredType, SourceType } from '../model/types';
import { PACKED_CATALOG, packCatalog, unpackCatalog } from './catalog';
import { withoutDefaults } from './defaults';
import { checkState, type Link } from './fragment';
import { checkRoutes, ROUTE_FIELDS } from './route-fields';

const SCHEMA = strictObject({
  ...ROUTE_FIELDS,
  to: _default(string(), 'bigquery'),
  /** Absent: every tool that loads into the destination. */
  tool: optional(string()),
  before: _default(string(), ''),
  after: _default(string(), ''),
  notNull: _default(boolean(), false),
  /** The declarations of types from the sender's schema. */
  declared: optional(PACKED_CATALOG),
});

export type RetypeState = output<typeof SCHEMA>;

export const RETYPE_DEFAULTS: RetypeState = SCHEMA.parse({});

export function readRetypeState(data: unknown): RetypeState {
  const state = checkState(SCHEMA, data);
  checkRoutes(state);
  if (state.declared) unpackCatalog(state.declared);
  return state;
}

/** Of the `declared` types, the link carries only those that are `used`, alone or in an array. */
export function retypeLink(state: RetypeState, used: readonly SourceType[], declared: readonly DeclaredType[]): Link {
  const types = declared.filter((each) => used.some((type) => each === (type.kind === 'array' ? type.element : type)));
  const packed = types.length ? packCatalog({ from: 'postgres', tables: [], types }) : undefined;
  return { screen: 'retype', state: withoutDefaults({ ...state, declared: packed }, RETYPE_DEFAULTS) };
}
