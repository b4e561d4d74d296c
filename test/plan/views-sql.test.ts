import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listRoutes, makeRoute, routeName } from '../../lib/answers/routes';
import { destinationDdl } from '../../lib/review';
import { startEngine } from '../../lib/sources/postgres/values/engine';
import { at, catalogOf, HOSTILE, peerdb, whole } from '../review/support';
import { openClickHouse } from '../support/clickhouse';
import { hasShared, needsShared, readShared } from '../support/shared';
import { planOf } from './support';

// Each engine's `run` takes scripts, runs them in an empty database, and gives the rows of the last statement.
const ENGINES = {
  async clickhouse() {
    const { runAll, close } = await openClickHouse();
    let trials = 0;
    const run = async (...scripts) => {
      // This build cannot drop a database, so each trial gets its own, also for those that it names.
      const own = `trial${trials++}`;
      const statements = scripts
        .join('\n')
        .replace(
          /^(CREATE DATABASE IF NOT EXISTS `|(?:CREATE TABLE|CREATE OR REPLACE VIEW|FROM) `(?=(?:[^`\\]|\\.)*`\.`))/gm,
          `$1${own}`,
        )
        .split(/(?<=^(?! *--).*;)\n/m)
        .filter((piece) => /^[A-Z]/m.test(piece));
      const results = await runAll([`CREATE DATABASE ${own}`, `USE ${own}`, ...statements]);
      expect(results.flatMap(({ error }) => error ?? [])).toEqual([]);
      return results.at(-1).rows;
    };
    return { run, close };
  },
  async postgres() {
    const { db } = await startEngine(['vector']);
    await db.exec('SET search_path = public; DROP EXTENSION vector CASCADE');
    const run = async (...scripts) => {
      const results = await db
        .exec(`BEGIN; ${scripts.join('\n')}`, { rowMode: 'array' })
        .finally(() => db.exec('ROLLBACK'));
      return results.at(-1).rows;
    };
    return { run, close: () => db.close() };
  },
  async duckdb() {
    const run = async (...scripts) => {
      const instance = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' });
      const connection = await instance.connect();
      const result = await connection.runAndReadAll(scripts.join('\n')).finally(() => instance.closeSync());
      return result.getRowsJson();
    };
    return { run, close() {} };
  },
};

const engines = {};
beforeAll(async () => {
  for (const [id, open] of Object.entries(ENGINES)) engines[id] = await open();
}, 180_000);
afterAll(() => Promise.all(Object.values(engines).map((engine) => engine.close())));

const engineOf = ({ to }) => engines[to.replace('motherduck', 'duckdb')];

async function deployed(schema, route, choices) {
  const { file } = await planOf(schema, route, choices);
  return [whole(destinationDdl(catalogOf(schema), route, choices)), file('views.sql')];
}

const NAMES = `${HOSTILE}
CREATE TABLE t (id int PRIMARY KEY); CREATE TABLE t_current (id int PRIMARY KEY); CREATE TABLE "T_current_2" (id int PRIMARY KEY);
CREATE TABLE ${'a'.repeat(56)}1 (id int PRIMARY KEY); CREATE TABLE ${'a'.repeat(56)}2 (id int PRIMARY KEY);`;

const ROUTES = [
  ...['clickhouse', 'duckdb', 'motherduck'].flatMap((to) => listRoutes({ to })),
  peerdb('clickhouse', { engine: 'MergeTree' }),
  makeRoute({ tool: 'airbyte', to: 'postgres', settings: { sync_mode: 'append' } }),
].map((route) => [`${routeName(route)} ${Object.values(route.settings)}`, route]);

async function expectViewsToRun(schema, route) {
  const [tables, views] = await deployed(schema, route);
  const names = [...views.matchAll(/^CREATE OR REPLACE VIEW (.*?) AS\nSELECT/gms)].map(([, name]) => name);
  expect(names.length).toBeGreaterThan(2);
  expect(new Set(names).size).toBe(names.length);
  await engineOf(route).run(tables, views, ...names.map((name) => `SELECT *\nFROM ${name};`));
}

test.each(ROUTES)('views of odd names run: %s', (_, route) => expectViewsToRun(NAMES, route));

describe.skipIf(!hasShared)(needsShared('the corpus'), () => {
  const routes = [peerdb(), ...listRoutes({ to: 'duckdb' }).slice(0, 1)];
  const cases = ['pagila', 'chinook', 'northwind', 'migrations'].flatMap((name) =>
    routes.map((route) => [name, route.to, route]),
  );
  test.each(cases)('%s into %s', (name, _, route) => expectViewsToRun(readShared(`corpus/${name}.sql`), route));
});

test.each(['ReplacingMergeTree', 'MergeTree'])('a view of a %s table has only the current rows', async (engine) => {
  const schema = 'CREATE TABLE t (id int PRIMARY KEY, n int, secret int)';
  const [tables, views] = await deployed(schema, peerdb('clickhouse', { engine }), { leftOut: [at('t', 'secret')] });
  const inserts = ['(1, 10, 1, 0), (2, 20, 1, 0), (3, 30, 1, 0)', '(1, 11, 2, 0), (2, 0, 2, 1)'].map(
    (rows) => `INSERT INTO t (id, n, _peerdb_version, _peerdb_is_deleted) VALUES ${rows};`,
  );
  expect(await engines.clickhouse.run(tables, ...inserts, views, 'SELECT * FROM t_current ORDER BY id;')).toEqual([
    [1, 11],
    [3, 30],
  ]);
});

test('views that no engine here can run say so', async () => {
  const { file } = await planOf('CREATE TABLE t (id int PRIMARY KEY)', peerdb('snowflake'));
  expect(file('views.sql')).toMatch(/not run on Snowflake.*VIEW "PUBLIC"."T_CURRENT".*_PEERDB_IS_DELETED/s);
  expect(file('plan.md')).toContain('not run on Snowflake');
});
