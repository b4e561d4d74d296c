import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { listRoutes, makeRoute } from '../../lib/answers/routes';
import { sqlName } from '../../lib/sources/postgres/quote';
import { startEngine } from '../../lib/sources/postgres/values/engine';
import { at, HOSTILE, peerdb } from '../review/support';
import { hasShared, needsShared, readShared } from '../support/shared';
import { AWKWARD, planOf } from './support';

const { db } = await startEngine(['vector']);
afterAll(() => db.close());

const column = async (sql) => (await db.query(sql, [], { rowMode: 'array' })).rows.map(([value]) => value);
const USER_SCHEMA = "nspname !~ '^pg_' AND nspname <> 'information_schema'";

async function emptyDatabase() {
  await db.exec('RESET ALL; RESET ROLE');
  for (const name of await column('SELECT pubname FROM pg_publication')) await db.exec(`DROP PUBLICATION ${name}`);
  for (const name of await column(`SELECT nspname FROM pg_namespace WHERE ${USER_SCHEMA}`))
    await db.exec(`DROP SCHEMA ${sqlName(name)} CASCADE`);
  await db.exec('CREATE SCHEMA public');
}
beforeEach(emptyDatabase);

/** Runs the script twice, and gives the first run's warnings. */
async function runTwice(script) {
  const warnings = [];
  await db.exec(script, { onNotice: ({ message }) => warnings.push(message) });
  await db.exec(script);
  return warnings.join('\n');
}

/** Postgres checks the replica identity before it looks for rows, so empty tables will do. */
async function expectWritesToWork() {
  const statements = await column(`
    SELECT format('UPDATE ONLY %1$s SET %2$I = %2$I; DELETE FROM ONLY %1$s', c.oid::regclass, min(attname::text))
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace JOIN pg_attribute ON attrelid = c.oid
    WHERE relkind = 'r' AND ${USER_SCHEMA} AND attnum > 0 AND NOT attisdropped AND attgenerated = '' AND attidentity = ''
    GROUP BY c.oid`);
  expect(statements.length).toBeGreaterThan(0);
  await db.exec(`SET session_replication_role = replica; ${statements.join(';')}; RESET session_replication_role`);
}

const published = () => column("SELECT tablename FROM pg_publication_tables WHERE pubname ~ '^typeatlas' ORDER BY 1");
const withIdentity = (kind) =>
  column(`SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p')
    AND relreplident = '${kind}' ORDER BY 1`);

async function deploy(schema, route, choices, drift = '') {
  await db.exec(schema + drift);
  const plan = await planOf(schema, route, choices);
  const warnings = await runTwice(plan.file('source.sql'));
  await expectWritesToWork();
  return { ...plan, warnings };
}

test('the check of writes fails on a published table without a replica identity', async () => {
  await db.exec('CREATE TABLE t (n int); CREATE PUBLICATION p FOR TABLE t');
  await expect(expectWritesToWork()).rejects.toThrow('does not have a replica identity');
});

test('it publishes the tables that can be, with the cheapest identity that each needs', async () => {
  const { warnings, conditions, file } = await deploy(AWKWARD);
  const expected = 'coded coded_large computed deferred events indexed keyed large listed nothing parent whole_row';
  expect(await published()).toEqual(expected.split(' '));
  expect(await withIdentity('i')).toEqual(['coded', 'coded_large', 'indexed']);
  expect(await withIdentity('f')).toEqual('deferred events events_new_0 events_old large logs whole_row'.split(' '));
  expect(warnings).toContain('wal_level is');
  expect(warnings).toContain('listed keeps its replica identity: a publication lists its columns');
  expect(warnings).toContain('computed keeps its replica identity: it has a generated column');
  const named = conditions.flatMap(({ places }) => places);
  for (const table of 'keyless keyless_large nullable_code nothing_keyless scratch child logs readings listed computed'.split(
    ' ',
  ))
    expect(named).toContain(table);
  expect(file('source.sql')).not.toMatch(/^[^-\n].*(?:ADD PRIMARY KEY|SET LOGGED)/m);
});

test('the commented steps run, and the next plan then holds no table back', async () => {
  const { file } = await deploy(AWKWARD);
  const steps = [...file('source.sql').matchAll(/^-- (ALTER TABLE .*)/gm)].map(([, sql]) => sql).join('\n');
  await db.exec(steps);
  const next = await planOf(AWKWARD + steps);
  await runTwice(next.file('source.sql'));
  await expectWritesToWork();
  expect(next.summary.opening).not.toContain('holds back');
  expect(await published()).toHaveLength(20);
});

const firstOfEachTool = [
  ...new Map(
    listRoutes()
      .toReversed()
      .map((route) => [route.tool, route]),
  ).values(),
];
test.each(firstOfEachTool)('writes still work after the script for $tool', async (route) => {
  await deploy(AWKWARD, route);
});

test('a database that differs from the reviewed schema keeps its writes too', async () => {
  const schema = ['a', 'b', 'c', 'd'].map((name) => `CREATE TABLE ${name} (id int PRIMARY KEY, n int);`).join('');
  const drift = `ALTER TABLE a DROP CONSTRAINT a_pkey; ALTER TABLE b SET UNLOGGED; DROP TABLE c;
    CREATE PUBLICATION theirs FOR TABLE e (id);`;
  const { warnings } = await deploy(`${schema} CREATE TABLE e (id int PRIMARY KEY, body text);`, peerdb(), {}, drift);
  expect(await published()).toEqual(['d', 'e']);
  expect(await withIdentity('f')).toEqual([]);
  expect(warnings).toMatch(/public.c was skipped.*lists 2 tables, and this plan has 5/s);
});

test('a role without rights gets warnings, and the script ends', async () => {
  const schema = 'CREATE TABLE t (id int PRIMARY KEY, body text);';
  await db.exec(`${schema} CREATE ROLE visitor; GRANT USAGE ON SCHEMA public TO visitor; SET ROLE visitor`);
  const warnings = await runTwice((await planOf(schema)).file('source.sql'));
  expect(warnings).toMatch(/may not replicate.*may not read public.t.*you do not own it.*Nothing is published/s);
});

test('a publication of the same name keeps its tables and options', async () => {
  const { warnings } = await deploy(
    `CREATE TABLE t (id int PRIMARY KEY); CREATE TABLE u (id int PRIMARY KEY);
    CREATE PUBLICATION typeatlas_peerdb_clickhouse FOR TABLE u;`,
    peerdb(),
    { only: [at('t')] },
  );
  expect(await published()).toEqual(['t', 'u']);
  expect(warnings).toContain('exists, but needs publish_via_partition_root = true');
});

test('scope leaves out tables and inheritance children, and never makes a column list', async () => {
  const leftOut = [at('large', 'body'), at('child'), at('keyed'), at('events_old')];
  const { conditions } = await deploy(AWKWARD, peerdb(), { leftOut });
  expect(await published()).toEqual(expect.arrayContaining(['large', 'parent']));
  for (const table of ['child', 'keyed', 'events']) expect(await published()).not.toContain(table);
  expect(await withIdentity('f')).not.toContain('large');
  expect(await column('SELECT prrelid::regclass::text FROM pg_publication_rel WHERE prattrs IS NOT NULL')).toEqual([
    'listed',
  ]);
  expect(conditions).toContainEqual(
    expect.objectContaining({ title: expect.stringContaining('partition is left out') }),
  );
});

test('an accepted finding changes nothing in its table', async () => {
  const accepted = [
    { cause: 'peerdb.unchanged-toast', reason: 'small', places: [at('large'), at('large', 'body')] },
    { cause: 'peerdb.no-key', reason: 'not needed', places: [at('coded')] },
  ];
  const { conditions } = await deploy(AWKWARD, peerdb(), { accepted });
  expect(await withIdentity('f')).not.toContain('large');
  expect(await published()).not.toContain('coded');
  expect(conditions.find(({ places }) => places.includes('coded')).action).toContain('You accepted this');
});

test.each([
  ['a snapshot', peerdb(), { snapshotOnly: true }],
  ['DMS', makeRoute({ tool: 'dms' }), {}],
])('%s gets no publication', async (_, route, choices) => {
  await deploy(AWKWARD, route, choices);
  expect(await published()).toEqual([]);
});

test('odd names stay names', async () => {
  const large = `CREATE TABLE "$$ $plan1$ ; --" (id int PRIMARY KEY, body text); CREATE TABLE "no\nkey" ("a\nb" int);`;
  const { warnings } = await deploy(HOSTILE + large);
  expect(await published()).toHaveLength(17);
  expect(await withIdentity('f')).toContain('$$ $plan1$ ; --');
  expect(warnings).not.toMatch(/skipped|could not be checked|this plan has/);
});

describe.skipIf(!hasShared)(needsShared('the corpus'), () => {
  test.each(['pagila', 'chinook', 'northwind', 'migrations'])('%s', async (name) => {
    const schema = readShared(`corpus/${name}.sql`);
    await db.exec(schema.replace(/^(?:\\|(?:DROP|CREATE) DATABASE).*/gm, ''));
    const { file } = await planOf(schema);
    expect(await runTwice(file('source.sql'))).not.toMatch(/skipped|not added|this plan has/);
    await expectWritesToWork();
    expect((await published()).length).toBeGreaterThan(0);
  });
});
