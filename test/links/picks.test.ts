import { expect, test } from 'vitest';
import { pickedRoute, withPickedRoutes } from '../../components/routes/picked';
import { listRoutes, makeRoute } from '../../lib/answers/routes';
import { readValueState } from '../../lib/links/value-state';

test.each([
  [{ tools: [] }, 'peerdb', 'clickhouse'],
  [{ tools: [], to: 'snowflake' }, 'peerdb', 'snowflake'],
  [{ tools: ['rivery', 'artie'], to: 'databricks' }, 'artie', 'databricks'],
  [{ tools: ['rivery'], tool: 'artie', to: 'redshift' }, 'artie', 'redshift'],
  [{ tools: ['rivery'] }, 'rivery', 'bigquery'],
  [{ tools: ['withdrawn'], tool: 'withdrawn', to: 'withdrawn' }, 'peerdb', 'clickhouse'],
])('the picks %j give %s into %s', (picks, tool, to) => {
  expect(pickedRoute(picks)).toMatchObject({ tool, to });
});

test('a route keeps its settings while its tool fits the picks', () => {
  const present = makeRoute({ settings: { PEERDB_NULLABLE: 'true' } });
  expect(pickedRoute({ tools: ['peerdb'] }, present)).toBe(present);
  expect(pickedRoute({ tools: [], to: 'bigquery' }, present).settings).toEqual(present.settings);
});

test('picked tools narrow the routes, unless none of them loads the destination', () => {
  const toolsFor = (picks) => listRoutes(withPickedRoutes({ from: 'postgres' }, picks)).map(({ tool }) => tool);
  expect(toolsFor({ tools: ['rivery', 'artie'], to: 'snowflake' }).sort()).toEqual(['artie', 'rivery']);
  expect(toolsFor({ tools: ['rivery'], to: 'clickhouse' })).toEqual(toolsFor({ tools: [], to: 'clickhouse' }));
});

test('a link that lists an unknown tool is refused', () => {
  expect(() => readValueState({ type: 'text', tools: ['artee'] })).toThrow(/Did you mean "artie"/);
});
