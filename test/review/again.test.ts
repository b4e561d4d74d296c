import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { matrixRows } from '../../lib/answers/matrix';
import { listRoutes, makeRoute, routeName, settingsOn } from '../../lib/answers/routes';
import { auditQuery, reviewCatalog } from '../../lib/review';
import { forgetProfiles } from '../../lib/review/profiles';
import { createParseCache, loadParser, readSchema } from '../../lib/sources/postgres/ddl';

beforeAll(() => loadParser());

const START = [
  'CREATE SCHEMA s',
  "CREATE TYPE mood AS ENUM ('ok')",
  'CREATE DOMAIN day AS date',
  'CREATE TABLE typed (id int PRIMARY KEY, m mood[], d day)',
  'CREATE TABLE t (id int PRIMARY KEY, body text, "Body" date, total numeric)',
  'CREATE TABLE p (id int PRIMARY KEY, body text) PARTITION BY LIST (id)',
  'CREATE TABLE s.t (id timestamp PRIMARY KEY, body bytea)',
];
const TOGGLED = [
  'CREATE TABLE s_t (a int)',
  'CREATE TABLE "T" (a int)',
  'CREATE UNLOGGED TABLE p1 PARTITION OF p FOR VALUES IN (1)',
  'ALTER TABLE p REPLICA IDENTITY FULL',
  'ALTER TABLE t ADD more jsonb',
  "ALTER TYPE mood ADD VALUE 'a label, with a comma'",
  'ALTER DOMAIN day SET NOT NULL',
];
const place = (table, column?) => ({ schema: 'public', table, column });
const CHOICES = [
  {},
  { snapshotOnly: true },
  { leftOut: [place('t', 'id')] },
  { leftOut: [place('p1')] },
  { only: [place('t', 'body'), place('p')] },
  { overrides: [{ ...place('t', 'total'), settings: { nullable_enabled: 'true' } }] },
  { overrides: [{ ...place('t', 'total'), settings: { destination_type: 'String' } }] },
  { overrides: [{ ...place('p', 'body'), settings: { nullable_enabled: 'true' } }] },
];
const ROUTES = [makeRoute(), makeRoute({ settings: { PEERDB_NULLABLE: 'true' } }), ...listRoutes({ to: 'snowflake' })];

test('a review after edits and other routes and choices is the one that a fresh start gives', () => {
  const step = fc.oneof(
    fc.record({ toggled: fc.constantFrom(...TOGGLED) }),
    fc.record({ choices: fc.constantFrom(...CHOICES) }),
    fc.record({ route: fc.constantFrom(...ROUTES) }),
  );
  fc.assert(
    fc.property(fc.array(step, { minLength: 12, maxLength: 12 }), (steps) => {
      const cache = createParseCache();
      const added = new Set();
      let state = { route: ROUTES[0], choices: {} };
      const seen = steps.map((change) => {
        if (!('toggled' in change)) state = { ...state, ...change };
        else if (!added.delete(change.toggled)) added.add(change.toggled);
        const files = [{ name: 'schema.sql', text: [...START, ...added].join(';\n') }];
        return {
          ...state,
          files,
          review: reviewCatalog(readSchema(files, { cache }).catalog, state.route, state.choices),
        };
      });
      for (const { files, route, choices, review } of seen) {
        forgetProfiles();
        expect(review).toEqual(reviewCatalog(readSchema(files).catalog, { ...route }, choices));
      }
    }),
    { seed: 6, numRuns: 30 },
  );
});

const columns = matrixRows('postgres').flatMap(({ type }, at) =>
  [false, true].map((notNull) => ({ name: `c${at}_${notNull}`, type, notNull })),
);
const everyType = { schema: 'public', name: 't', columns, primaryKey: [], uniqueKeys: [] };
const catalogOfAll = () => ({
  from: 'postgres',
  tables: [{ ...everyType, replicaIdentity: { kind: 'default' } }],
  types: [],
});
const outcome = (route) => [reviewCatalog(catalogOfAll(), route), [...auditQuery(catalogOfAll(), route)]];
const withSettings = listRoutes().filter((route) => settingsOn(route).length);

test.each(withSettings.map((route) => [routeName(route), route]))(
  'on %s, an answer that is kept across a change of setting is the fresh one',
  (_, route) => {
    const others = settingsOn(route).map(({ name, choices, default: usual }) => {
      const value = choices?.find((choice) => choice !== usual) ?? (name === 'destination_type' ? 'String' : '€');
      return makeRoute({ ...route, settings: { [name]: value } });
    });
    const fresh = others.map((other) => {
      forgetProfiles();
      return JSON.stringify(outcome(other));
    });
    forgetProfiles();
    reviewCatalog(catalogOfAll(), route);
    const stale = others.filter((other, at) => JSON.stringify(outcome(other)) !== fresh[at]);
    expect(stale).toEqual([]);
  },
);

test('a setting leaves the answers that do not depend on it as they are', () => {
  const { catalog } = readSchema([{ name: 'a.sql', text: 'CREATE TABLE t (id int PRIMARY KEY, doc jsonb)' }]);
  const answers = (settings) =>
    reviewCatalog(catalog, makeRoute({ settings })).tables[0].columns.map(({ answer }) => answer);
  const [before, after] = [answers({}), answers({ PEERDB_CLICKHOUSE_ENABLE_JSON: 'true' })];
  expect(after[0]).toBe(before[0]);
  expect([before[1].answers[0].type, after[1].answers[0].type]).toEqual(['String', 'JSON']);
});
