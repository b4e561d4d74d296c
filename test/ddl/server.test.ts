import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { generateSchema } from '../../bench/generate';
import { loadParser } from '../../lib/sources/postgres/ddl';
import { CATALOG_QUERY } from '../../lib/sources/postgres/ddl/input/catalog-query';
import { HISTORIES } from './histories';
import { PRELUDE, statements } from './random-ddl';
import { attempt, catalogCsv, read, reset, serverSummary, startServer, summarize } from './server';

let db;
beforeAll(async () => {
  [db] = await Promise.all([startServer(), loadParser()]);
});
beforeEach(() => reset(db));
afterAll(() => db.close());

/** The script, which the server has run, and the catalog query's result both give what the server holds. */
async function expectServersCatalog(sql) {
  const reading = read(sql);
  const viaQuery = read(await catalogCsv(db));
  expect(reading.problems).toEqual([]);
  expect(summarize(reading.catalog)).toEqual(await serverSummary(db));
  expect(viaQuery).toEqual(reading);
}

describe('the catalog equals the server’s', () => {
  test.each(Object.entries(HISTORIES))('%s', async (_, sql) => {
    // One text runs as one transaction, unless it says where they begin.
    for (const part of sql.split(/(?=BEGIN;)/)) await db.exec(part);
    await expectServersCatalog(sql);
  });

  test('a generated dump', async () => {
    const sql = generateSchema(300);
    await db.exec(`CREATE ROLE app; ${sql.replace(/^\\.*/gm, '')}`);
    await expectServersCatalog(sql);
    expect(read(sql).catalog.tables.flatMap(({ columns }) => columns)).toHaveLength(300);
  });

  test('a real dump, and the script that it came from', async () => {
    const fixture = (name) => readFileSync(new URL(`../fixtures/ddl/${name}`, import.meta.url), 'utf8');
    await db.exec(fixture('shop.sql'));
    const reading = read(fixture('shop.sql'));
    const withoutDefaults = (summary) => JSON.stringify(summary).replace(/ (constant|volatile)"/g, '"');
    expect(withoutDefaults(summarize(reading.catalog))).toEqual(withoutDefaults(await serverSummary(db)));
    expect(read(fixture('shop-dump.sql'))).toEqual(reading);
    expect(read(fixture('shop-catalog.txt'))).toEqual(reading);
    expect(read(await catalogCsv(db))).toEqual(reading);
  });

  test('random histories', async () => {
    const histories = fc.noBias(fc.array(statements, { minLength: 60, maxLength: 60 }));
    const property = fc.asyncProperty(histories, async (history) => {
      await reset(db);
      const accepted = [];
      for (const sql of [...PRELUDE, ...history]) if (!(await attempt(db, sql))) accepted.push(sql);
      expect(accepted.length).toBeGreaterThan(PRELUDE.length);
      await expectServersCatalog(accepted.join(';\n'));
    });
    await fc.assert(property, { seed: 2, numRuns: 30, endOnFailure: true });
  });
});

test('a statement that the server refuses changes nothing and is a problem', async () => {
  const setup = `${PRELUDE.join(';')}; CREATE TABLE kid () INHERITS (t1); CREATE UNIQUE INDEX loose ON t1 (b)`;
  await db.exec(setup);
  const { catalog } = read(setup);
  for (const sql of [
    'CREATE TABLE t1 (x int)',
    'CREATE TABLE mood (x int)',
    'CREATE TABLE n (x int, x text)',
    'CREATE TABLE n (xmin int)',
    'CREATE TABLE n (x n)',
    'CREATE TABLE n (x int PRIMARY KEY, y int PRIMARY KEY)',
    'CREATE TABLE n (x int, PRIMARY KEY (y))',
    'CREATE TABLE n (x text GENERATED ALWAYS AS IDENTITY)',
    'CREATE TABLE n (id text) INHERITS (t1)',
    `CREATE TABLE n (${Array.from({ length: 1601 }, (_, i) => `c${i} int`)})`,
    'ALTER TABLE nowhere ADD x int',
    'ALTER TABLE t1 ADD x int, ADD a int',
    'ALTER TABLE t1 DROP a, ALTER a SET NOT NULL',
    'ALTER TABLE t1 ALTER id DROP NOT NULL',
    'ALTER TABLE t1 DROP CONSTRAINT other_pkey',
    'ALTER TABLE t1 REPLICA IDENTITY USING INDEX loose',
    'ALTER TABLE t1 INHERIT kid',
    'ALTER TABLE t1 RENAME a TO b',
    'ALTER TABLE ONLY t1 ADD x int',
    'ALTER TABLE kid DROP a',
    'ALTER TABLE kid ALTER a TYPE bigint',
    'ALTER TABLE p ADD PRIMARY KEY (a)',
    'ALTER TABLE p DROP id',
    'ALTER TABLE p1 ADD x int',
    "ALTER TYPE mood ADD VALUE 'x'",
    'DROP TYPE mood',
    'DROP TABLE t1',
    'DROP TABLE p1, nowhere',
    'DROP INDEX t1_pkey',
    'DROP SCHEMA app',
    'DO $$ BEGIN CREATE TABLE n (); ALTER TABLE t1 DROP nothing; END $$',
  ]) {
    expect(await attempt(db, sql), sql).toBeDefined();
    expect(read(`${setup};\n${sql}`), sql).toEqual({
      catalog,
      problems: [{ file: 'schema.sql', line: 2, message: expect.stringContaining('would refuse') }],
    });
  }
});

test('the catalog query is one line, only reads, and gives away no default', async () => {
  await db.exec("CREATE TABLE t (a text DEFAULT 'secret' CHECK (a <> 'secret')); BEGIN READ ONLY");
  expect(CATALOG_QUERY).not.toContain('\n');
  expect(await catalogCsv(db)).toMatch(/CREATE TABLE public.t \(a text DEFAULT 0\)"$/);
});
