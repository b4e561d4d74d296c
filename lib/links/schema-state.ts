import { _default, enum as oneOf, optional, type output, strictObject } from 'zod/mini';
import { InputError } from '../errors';
import type { Problem } from '../model/catalog';
import { openRoute } from '../probe/recorded/tool';
import { PACKED_CATALOG, unpackCatalog } from './catalog';
import { POSITION } from './catalog-types';
import { CHOICES, ROUTE } from './choices';
import { checkState, type Link } from './fragment';
import { PACKED_PROBLEMS, packProblems, unpackProblems } from './problems';

export const SCHEMA_VIEW = oneOf(['findings', 'columns', 'scope', 'audit', 'ddl', 'compare', 'plan']);
export type SchemaView = output<typeof SCHEMA_VIEW>;

const SCHEMA = strictObject({
  catalog: PACKED_CATALOG,
  route: ROUTE,
  choices: _default(CHOICES, {}),
  problems: optional(PACKED_PROBLEMS),
  /** Links of the first release have the number of problems in place of the list. */
  unread: _default(POSITION, 0),
  view: _default(SCHEMA_VIEW, 'findings'),
});

export interface SchemaState extends Omit<output<typeof SCHEMA>, 'problems' | 'unread'> {
  readonly problems: readonly Problem[];
}

/** More than any input reports, so that a made-up number cannot fill the memory. */
const MOST_UNREAD = 10_000;

export function readSchemaState(data: unknown): SchemaState {
  const { unread, ...state } = checkState(SCHEMA, data);
  const route = openRoute(state.route);
  if (unpackCatalog(state.catalog).from !== route.from)
    throw new InputError('This link’s route and its schema have different sources.');
  const problems = unpackProblems(
    state.problems ?? Array(Math.min(unread, MOST_UNREAD)).fill({ file: 'the sender’s input', line: 0 }),
  );
  return { ...state, route, problems };
}

export function schemaLink({ catalog, route, choices, problems, view }: SchemaState): Link {
  const packed = problems.length ? packProblems(problems) : undefined;
  return {
    screen: 'schema',
    state: { catalog, route, choices, problems: packed, view: view === 'findings' ? undefined : view },
  };
}
