import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { listRoutes, routeName } from '../../lib/answers/routes';
import { destinationDdl, reviewCatalog } from '../../lib/review';
import { startEngine } from '../../lib/sources/postgres/values/engine';
import { openClickHouse } from '../support/clickhouse';
import { hasShared, needsShared, readShared } from '../support/shared';
import { catalogOf, HOSTILE, peerdb, whole } from './support';

const AWKWARD = `
CREATE SCHEMA other;
CREATE TYPE other.mood AS ENUM ('a');
CREATE DOMAIN moods AS other.mood[];
CREATE TYPE pair AS (m moods, h hstore);
CREATE TYPE floatrange AS RANGE (subtype = float8);
CREATE TABLE other.typed (id int PRIMARY KEY, m other.mood, ms moods, p pair, ps pair[], r floatrange, rs floatmultirange,
  g geometry(Point, 4326), v vector(3), c citext, t time, n numeric(5,-2), u undeclared);
CREATE TABLE plain (id uuid PRIMARY KEY, m other.mood[], p pair, r floatmultirange, h hstore, g geometry, v vector(3));
CREATE TABLE odd_key (id undeclared PRIMARY KEY, n int);
CREATE TABLE keyless (n int);
CREATE TABLE nothing ();
CREATE TABLE every_column (j json, a int[], n int); ALTER TABLE every_column REPLICA IDENTITY FULL;
CREATE TABLE cased (id int PRIMARY KEY, "ID" int, _row_exists int);
CREATE TABLE "Twin" (id int PRIMARY KEY); CREATE TABLE twin (id int PRIMARY KEY);
CREATE TABLE "${'表'.repeat(21)}"."${'表'.repeat(21)}" (id int PRIMARY KEY);
CREATE TABLE parted (id int PRIMARY KEY) PARTITION BY RANGE (id); CREATE TABLE part PARTITION OF parted DEFAULT;`;

/** Each runs a script in an empty database, and gives the number of tables that it made. */
const ENGINES = {
  async clickhouse() {
    const { runAll, query, close } = await openClickHouse();
    const tables = async () => Number((await query('SELECT count() FROM system.tables'))[0][0]);
    let trials = 0;
    const run = async (sql) => {
      // This build cannot drop a database, so each script gets its own, also for those that it names.
      const own = `trial${trials++}`;
      const before = await tables();
      const statements = sql
        .replace(/^(CREATE DATABASE IF NOT EXISTS `|CREATE TABLE `(?=(?:[^`\\]|\\.)*`\.`))/gm, `$1${own}`)
        .split(/(?<=^(?! *--).*;)\n/m)
        .filter((piece) => /^CREATE/m.test(piece));
      const results = await runAll([`CREATE DATABASE ${own}`, `USE ${own}`, ...statements]);
      expect(results.flatMap(({ error }) => error ?? [])).toEqual([]);
      return (await tables()) - before;
    };
    return { run, close };
  },
  async postgres() {
    const { db } = await startEngine(['hstore', 'citext', 'ltree', 'vector', 'postgis']);
    await db.exec('SET search_path = public; DROP EXTENSION hstore, citext, ltree, vector CASCADE');
    const tables = async () => (await db.query('SELECT count(*)::int AS n FROM pg_tables')).rows[0].n;
    const run = async (sql) => {
      const before = await tables();
      try {
        await db.exec(`BEGIN; ${sql}`);
        return (await tables()) - before;
      } finally {
        await db.exec('ROLLBACK');
      }
    };
    return { run, close: () => db.close() };
  },
  async duckdb() {
    const run = async (sql) => {
      const connection = await (await DuckDBInstance.create(':memory:')).connect();
      const result = await connection.runAndReadAll(`${sql}\nSELECT count(*) FROM duckdb_tables()`);
      connection.closeSync();
      return Number(result.getRows()[0][0]);
    };
    return { run, close: () => {} };
  },
};

ENGINES.motherduck = ENGINES.duckdb;

const VARIED = [
  peerdb('clickhouse', { PEERDB_NULLABLE: 'true', PEERDB_CLICKHOUSE_ENABLE_JSON: 'true' }),
  peerdb('postgres', { system: 'PG', PEERDB_NULLABLE: 'true' }),
  peerdb('postgres', { system: 'PG', PEERDB_PG_AUTOMATED_SCHEMA_DUMP: 'true' }),
];

describe.each(Object.keys(ENGINES).filter((to) => listRoutes({ to }).length))('in a real %s', (to) => {
  let engine;
  beforeAll(async () => {
    engine = await ENGINES[to]();
  });
  afterAll(() => engine?.close());

  const routes = [
    ...listRoutes({ to }),
    ...listRoutes({ to, lead: 'documented' }),
    ...VARIED.filter((own) => own.to === to),
  ];
  describe.each(routes.map((route) => [`${routeName(route)} ${route.lead} ${Object.keys(route.settings)}`, route]))(
    '%s',
    (_, route) => {
      async function expectToRun(text) {
        const catalog = catalogOf(text);
        const sql = whole(destinationDdl(catalog, route));
        const { tables } = reviewCatalog(catalog, route);
        const wanted = tables.filter(({ refused }) => !refused);
        expect(await engine.run(sql)).toBe(wanted.length - sql.split('no column of a known type').length + 1);
        for (const { refused, findings } of tables)
          if (refused) expect(findings.map(({ verdict }) => verdict)).toContain('fails');
      }

      it('creates tables with hostile names', () => expectToRun(HOSTILE), 60_000);
      it('creates awkward tables', () => expectToRun(AWKWARD), 60_000);
      it.skipIf(!hasShared).each(['pagila', 'chinook', 'northwind', 'every-type', 'migrations'])(
        needsShared('creates %s'),
        (name) => expectToRun(readShared(`corpus/${name}.sql`)),
      );
    },
  );
});
