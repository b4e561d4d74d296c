import { _default, boolean, optional, type output, strictObject, string } from 'zod/mini';
import type { DeclaredType, SourceType } from '../model/types';
import { PACKED_CATALOG, packCatalog, unpackCatalog } from './catalog';
import { withoutDefaults } from './defaults';
import { checkState, type Link } from './fragment';
import { checkRoutes, ROUTE_FIELDS } from './route-fields';

const SCHEMA = strictObject({
  ...ROUTE_FIELDS,
  type: string(),
  /** The declaration of a type from the sender's schema. */
  declared: optional(PACKED_CATALOG),
  value: _default(string(), ''),
  /** The user wrote the value, so a change of type must not replace it with an example. */
  typed: _default(boolean(), false),
  isNull: _default(boolean(), false),
  notNull: _default(boolean(), false),
  timeZone: _default(string(), 'UTC'),
  tool: optional(string()),
  to: optional(string()),
});

export type ValueState = output<typeof SCHEMA>;

export const VALUE_DEFAULTS: ValueState = SCHEMA.parse({ type: '' });

export function readValueState(data: unknown): ValueState {
  const state = checkState(SCHEMA, data);
  checkRoutes(state);
  if (state.declared) unpackCatalog(state.declared);
  return state;
}

/** Of the `declared` types, the link carries only the one that `type` is, or is an array of. */
export function valueLink(state: ValueState, type: SourceType | undefined, declared: readonly DeclaredType[]): Link {
  const types = declared.filter((each) => each === (type?.kind === 'array' ? type.element : type));
  const carried = {
    ...state,
    value: state.isNull ? '' : state.value,
    declared: types.length ? packCatalog({ from: 'postgres', tables: [], types }) : undefined,
  };
  return { screen: 'value', state: { ...withoutDefaults(carried, VALUE_DEFAULTS), type: state.type } };
}
