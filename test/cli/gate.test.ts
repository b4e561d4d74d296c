import { copyFileSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scratchFolder, typeatlas, typeatlasJson } from '../support/cli';

const { file } = scratchFolder();
const T = 'CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL);';
const UNREADABLE = "DO $$ BEGIN EXECUTE format('ALTER TABLE %I ADD z int', current_user); END $$;";
let serial = 0;

/** Adopts the gate on `ddl`. `check` then runs it with one more migration. */
async function adopt(ddl = T, ...flags) {
  const [first, review] = [file(`first-${++serial}.sql`, ddl), file(`review-${serial}.json`)];
  const adopted = await typeatlas(['schema', first, ...flags, '--accept', 'all=Known', '--save-review', review]);
  expect(adopted.status).toBe(0);
  const next = (sql) => file(`next-${serial}.sql`, sql);
  const run = (sql, ...more) => typeatlas(['schema', first, next(sql), '--review', review, ...more]);
  const check = (sql, ...more) => run(sql, '--fail-on', 'lossy', ...more);
  const accept = (sql, id = 'all') => check(sql, '--accept', `${id}=Agreed`, '--save-review', review);
  const gate = async (sql, ...more) => JSON.parse((await check(sql, '--format', 'json', ...more)).stdout).gate;
  return { review, run, check, accept, gate };
}

describe('a migration after the saved review', () => {
  test.each([
    ['ALTER TABLE t RENAME n TO m', 't.m'],
    ['ALTER TABLE t ALTER n TYPE numeric(20,4)', 't.n'],
    ['ALTER TABLE t ALTER n TYPE int USING n * 100', 't.n'],
    ['ALTER TABLE t DROP n; ALTER TABLE t ADD n int NOT NULL DEFAULT 7', 't.n'],
    ['ALTER TABLE t ADD shipped date', 't.shipped'],
    ['ALTER TABLE t ADD x timestamptzz NOT NULL', 't.x'],
    ['ALTER TABLE t ADD x timestamptzz[] NOT NULL', 't.x'],
    ['CREATE TABLE u (id int PRIMARY KEY, x mystery NOT NULL)', 'u.x'],
  ])('%s fails until it is accepted', async (sql, place) => {
    const { check, accept } = await adopt();
    const { status, stdout } = await check(sql);
    expect([status, stdout]).toEqual([1, expect.stringContaining(place)]);
    expect((await accept(sql)).status).toBe(0);
    expect((await check(sql)).status).toBe(0);
  });

  test.each([
    'CREATE INDEX ON t (n)',
    "ALTER TABLE t ADD po_ref varchar NOT NULL DEFAULT ''",
    'CREATE TABLE u (id bigint PRIMARY KEY, at timestamptz NOT NULL)',
    'ALTER TABLE t ALTER seen SET DEFAULT now()',
  ])('%s passes', async (sql) => {
    const { check } = await adopt('CREATE TABLE t (id int PRIMARY KEY, n int, body text NOT NULL, seen date);');
    const { status, stdout } = await check(sql);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^The gate passes/)]);
    expect(stdout).not.toContain('Needs a decision');
  });

  test('may add a nullable column only where NULL is kept', async () => {
    const { check } = await adopt(T, '--set', 'PEERDB_NULLABLE=true');
    expect((await check('ALTER TABLE t ADD m int')).status).toBe(0);
  });

  test('needs one acceptance for a nullable column, that of its finding', async () => {
    const { accept } = await adopt();
    expect((await accept('ALTER TABLE t ADD shipped date', 'clickhouse.null-default')).status).toBe(0);
  });

  test('raises accepted large values again for a new json column, and names it first', async () => {
    const { check } = await adopt('CREATE TABLE t (id int PRIMARY KEY, a jsonb NOT NULL, b text NOT NULL);');
    const { status, stdout } = await check("ALTER TABLE t ADD z jsonb NOT NULL DEFAULT '{}'");
    expect([status, stdout]).toEqual([1, expect.stringContaining('t (z, ')]);
  });

  test('keeps a renamed column’s acceptances, so that only the rename is reported', async () => {
    const { gate } = await adopt('CREATE TABLE t (id int PRIMARY KEY, n int);');
    expect((await gate('ALTER TABLE t RENAME n TO m')).items).toMatchObject([{ kind: 'change', blocks: true }]);
  });

  test('is not let through by saving, nor by accepting another change', async () => {
    const { review, run, check, accept, gate } = await adopt();
    const sql = 'ALTER TABLE t RENAME n TO m; ALTER TABLE t ADD flag boolean NOT NULL DEFAULT random() > 0.5;';
    await run(sql, '--save-review', review);
    const [one, other] = (await gate(sql)).items;
    expect((await accept(sql, one.id)).status).toBe(1);
    expect((await gate(sql)).items).toEqual([other]);
    expect((await typeatlas(['schema', review, '--fail-on', 'lossy'])).status).toBe(1);
    await accept(sql, other.id);
    expect((await check(sql)).status).toBe(0);
    expect(JSON.parse(readFileSync(review, 'utf8')).choices.acceptedChanges).toMatchObject([
      { table: 't', reason: 'Agreed' },
      { table: 't', reason: 'Agreed' },
    ]);
  });

  test('fails when it repeats a change that was accepted once', async () => {
    const { check, accept } = await adopt();
    const sql = 'ALTER TABLE t ALTER n TYPE int USING n * 100;';
    await accept(sql);
    expect((await check(sql + sql)).status).toBe(1);
  });
});

test.each([
  ['ALTER TABLE t ADD x int NOT NULL DEFAULT 0', 'ALTER TABLE t RENAME x TO y', 1],
  ['CREATE TABLE u (id int PRIMARY KEY, x int NOT NULL)', 'ALTER TABLE u ALTER x TYPE int USING x * 100', 1],
  ['CREATE TABLE u (id int PRIMARY KEY)', 'ALTER TABLE u ADD x int NOT NULL DEFAULT 0', 0],
])('after %s has passed without a save, %s exits with %i', async (passed, later, status) => {
  const { check } = await adopt();
  expect((await check(passed)).status).toBe(0);
  expect((await check(passed, file('later.sql', later))).status).toBe(status);
});

test('an edge finding fails once an audit has found rows for it', async () => {
  const { check } = await adopt();
  const sql = 'CREATE TABLE u (id int PRIMARY KEY, ends_at timestamp NOT NULL)';
  const result = file(
    'result.csv',
    'schema_name,table_name,column_name,finding,rows\npublic,u,ends_at,peerdb.after-2299,12\n',
  );
  expect((await check(sql)).status).toBe(0);
  const { status, stdout } = await check(sql, '--audit-result', result);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/u\.ends_at.*12 /)]);
});

describe('the scope', () => {
  test('is stale when a table in it is renamed, and follows the rename once accepted', async () => {
    const { check, accept } = await adopt(T, '--only', 't');
    const sql = 'ALTER TABLE t RENAME TO u;';
    expect(await check(sql)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('names t, which is now called u'),
    });
    expect((await accept(sql)).status).toBe(0);
    expect((await check(`${sql} ALTER TABLE u ADD d date`)).status).toBe(1);
  });

  test('may be given again, which does not hide the renamed table’s changes', async () => {
    const { check } = await adopt(T, '--only', 't');
    const { status, stdout } = await check('ALTER TABLE t RENAME n TO m; ALTER TABLE t RENAME TO u', '--only', 'u');
    expect([status, stdout]).toEqual([1, expect.stringContaining('u.m')]);
  });

  test('is never emptied by an acceptance', async () => {
    const { check, accept } = await adopt(`${T} CREATE TABLE u ();`, '--only', 't');
    expect((await check('DROP TABLE t')).status).toBe(1);
    expect(await accept('DROP TABLE t')).toMatchObject({ status: 2, stderr: expect.stringContaining('--only') });
  });

  test.each([
    ['ALTER TABLE t RENAME n TO m', 1],
    ['ALTER TABLE t DROP n', 0],
    ['ALTER TABLE t ALTER n TYPE int USING n * 100', 0],
  ])('without t.n, %s exits with %i', async (sql, status) => {
    expect((await (await adopt(T, '--leave-out', 't.n')).check(sql)).status).toBe(status);
  });
});

test('an old statement that cannot be read is accepted once, and a new one is not', async () => {
  const { check, accept, gate } = await adopt(`${T} ${UNREADABLE} CREATE TABLE x AS SELECT f(); DROP TABLE x;`);
  expect((await check('CREATE INDEX ON t (n)')).status).toBe(0);
  expect(await check(UNREADABLE)).toMatchObject({ status: 2, stdout: expect.stringMatching(/^The gate fails/) });
  const { unread } = await gate(UNREADABLE);
  expect(unread).toHaveLength(1);
  await accept(UNREADABLE, unread[0].digest);
  expect((await check(UNREADABLE)).status).toBe(0);
});

test.each(['table', 'markdown', 'csv'])(
  'the %s report of one column in a large schema is a few lines',
  async (format) => {
    const tables = Array.from({ length: 138 }, (_, n) => `CREATE TABLE old${n} (id int PRIMARY KEY, d date, s text);`);
    const { check } = await adopt(T + tables.join('\n'));
    const { stdout } = await check('ALTER TABLE t ADD shipped date', '--format', format);
    expect(stdout).toMatch(/shipped.*NULL.*--accept.*--save-review/s);
    expect(stdout).not.toMatch(/old\d/);
    expect(stdout.split('\n').length).toBeLessThan(12);
    expect((await check('ALTER TABLE t ADD shipped date', '--format', format, '--full')).stdout).toContain('old1');
  },
);

test('a file that is not UTF-8 is accepted until it changes', async () => {
  const { review, run, check } = await adopt();
  const latin1 = (sql) => file('latin1.sql', Buffer.from(`-- café\n${sql}`, 'latin1'));
  await run('', latin1('SELECT 1;'), '--accept', 'all=Old', '--save-review', review);
  expect((await check('', latin1('SELECT 1;'))).status).toBe(0);
  expect((await check('', latin1('DROP TABLE t;'))).status).toBe(2);
});

test('a regenerated dump is compared by its catalog, and the report says so', async () => {
  const { review } = await adopt();
  const dump = 'CREATE TABLE t (id int PRIMARY KEY, n numeric(20,4) NOT NULL);';
  const { status, json } = await typeatlasJson(['schema', '-', '--review', review, '--fail-on', 'lossy'], dump);
  expect([status, json.gate.rewritesChecked, json.tables.length]).toEqual([1, false, 1]);
});

test('a review that the first release saved still gates, and keeps its choices in format 2', async () => {
  const review = file('released.json');
  copyFileSync(new URL('../fixtures/gate-review-format-1.json', import.meta.url), review);
  const before = JSON.parse(readFileSync(review, 'utf8'));
  const ddl = `CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL, note text NOT NULL, doc jsonb NOT NULL, seen date);
    CREATE TABLE logs (line text);`;
  const check = (sql, ...more) =>
    typeatlas(['schema', '-', '--review', review, '--fail-on', 'lossy', ...more], ddl + sql);
  const harmless = await check("ALTER TABLE t ADD po_ref varchar NOT NULL DEFAULT ''");
  expect([harmless.status, harmless.stdout]).toEqual([0, expect.stringMatching(/rewrit/i)]);
  expect((await check('ALTER TABLE t RENAME n TO m')).status).toBe(1);
  expect((await check('ALTER TABLE t ALTER n TYPE numeric(20,4)')).status).toBe(1);
  await check('', '--save-review', review);
  expect(JSON.parse(readFileSync(review, 'utf8'))).toMatchObject({ ...before, format: 2 });
});

test('rows honours the review’s scope and acceptances', async () => {
  const schema = file('rows.sql', 'CREATE TABLE t (id int PRIMARY KEY, a int, b int); CREATE TABLE u (id int);');
  const rows = file('rows.csv', 'id,a,b\n1,,2\n2,3,\n');
  const status = async (...flags) => {
    const review = file(`rows-${++serial}.json`);
    await typeatlas(['schema', schema, ...flags, '--save-review', review]);
    return (await typeatlas(['rows', schema, rows, '--review', review, '--fail-on', 'lossy'])).status;
  };
  expect(await status('--leave-out', 't.a')).toBe(1);
  expect(await status('--only', 't.id')).toBe(0);
  expect(await status('--accept', 'clickhouse.null-default=Known')).toBe(0);
  expect(await status('--leave-out', 't')).toBe(0);
});

describe('a name that the destination still has', () => {
  const SCHEMA = `${T} CREATE TABLE u (id int PRIMARY KEY);`;
  const ADD = 'ALTER TABLE t ADD n int NOT NULL DEFAULT 0';

  test.each([
    ['ALTER TABLE t DROP n', ADD],
    ['ALTER TABLE t RENAME n TO m', ADD],
    ['ALTER TABLE t DROP n; ALTER TABLE t RENAME TO v', ADD.replace(' t ', ' v ')],
    ['DROP TABLE u', 'CREATE TABLE u (id int PRIMARY KEY, a int NOT NULL)'],
    ['ALTER TABLE u RENAME TO v', 'CREATE TABLE u (id int PRIMARY KEY, a int NOT NULL)'],
  ])('is remembered by a review that is saved after %s', async (first, second) => {
    const { check, accept } = await adopt(SCHEMA);
    await accept(first);
    expect((await check(first)).status).toBe(0);
    const both = `${first}; ${second}`;
    expect(await check(both)).toMatchObject({ status: 1, stdout: expect.stringContaining('replaced by') });
    await accept(both);
    expect((await check(both)).status).toBe(0);
  });

  test('is forgotten once a column has it again', async () => {
    const { review, accept } = await adopt(SCHEMA);
    const leftBehind = () => JSON.parse(readFileSync(review, 'utf8')).choices.leftBehind;
    await accept('ALTER TABLE t DROP n');
    expect(leftBehind()).toEqual([{ schema: 'public', table: 't', column: 'n' }]);
    await accept(`ALTER TABLE t DROP n; ${ADD}`);
    expect(leftBehind()).toBeUndefined();
  });

  test('is followed from one new file to the next', async () => {
    const { review } = await adopt(SCHEMA);
    const steps = ['ADD x int NOT NULL DEFAULT 1', 'DROP x', 'ADD x int NOT NULL DEFAULT 2'];
    const files = steps.map((step, at) => file(`step-${at}.sql`, `ALTER TABLE t ${step}`));
    const { status, stdout } = await typeatlas(['schema', ...files, '--review', review, '--fail-on', 'lossy']);
    expect([status, stdout]).toEqual([1, expect.stringContaining('t.x: replaced by')]);
  });
});

test.each([
  ['CREATE INDEX ON t (n)', 0],
  ['ALTER PUBLICATION p DROP TABLE u', 1],
  ["ALTER PUBLICATION p SET (publish = 'insert')", 1],
])('only the new file %s runs on the saved publication, and exits with %i', async (sql, expected) => {
  const ddl = `${T} CREATE TABLE u (id int PRIMARY KEY, a int);
    CREATE PUBLICATION p FOR TABLE t WHERE (id > 0), u (id) WITH (publish = 'insert, update');`;
  const { review } = await adopt(ddl, '--publication', 'p');
  const { status, stdout } = await typeatlas([
    'schema',
    file('only.sql', sql),
    '--review',
    review,
    '--fail-on',
    'lossy',
  ]);
  expect([status, stdout]).toEqual([expected, expect.not.stringContaining('dropped')]);
});

test('a left-out column stays out after a rename, also if a new column takes its name', async () => {
  const { review, check, accept } = await adopt(T, '--leave-out', 't.n');
  const sql = 'ALTER TABLE t RENAME n TO old_n; ALTER TABLE t ADD n int';
  expect(await check(sql)).toMatchObject({ status: 1, stdout: expect.stringContaining('no longer left out') });
  await accept(sql);
  expect(JSON.parse(readFileSync(review, 'utf8')).choices.leftOut.map(({ column }) => column)).toEqual(['n', 'old_n']);
});
