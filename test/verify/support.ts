import { makeRoute } from '../../lib/answers/routes';
import { loadParser, readSchema } from '../../lib/sources/postgres/ddl';

await loadParser();

export function subjectOf(ddl, route = {}, rest = {}) {
  return { catalog: readSchema([{ name: 'schema.sql', text: ddl }]).catalog, route: makeRoute(route), ...rest };
}

/** Each difference as `key column-or-row cause`, sorted. */
export const briefly = ({ differences }) =>
  differences.map(({ key, column, row, cause }) => `${key} ${column ?? row} ${cause}`).sort();

export const unexplainedIn = (result) =>
  briefly({ differences: result.differences.filter(({ cause }) => cause === null) }).map((text) => text.slice(0, -5));

export const cellsByCause = ({ causes }) => Object.fromEntries(causes.map(({ id, cells }) => [id, cells]));
