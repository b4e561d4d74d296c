import { describe, expect, test } from 'vitest';
import { BILLING } from '../support/billing-schema';
import { scratchFolder, typeatlas, typeatlasJson } from '../support/cli';

const { file } = scratchFolder();
const SCHEMA = `
CREATE SCHEMA partman; CREATE SCHEMA billing;
CREATE TABLE partman.part_config (id int PRIMARY KEY);
CREATE TABLE partman.log (id int PRIMARY KEY);
CREATE TABLE billing.invoices (id int PRIMARY KEY);
CREATE TABLE users (id int PRIMARY KEY, password_digest text NOT NULL, email text NOT NULL);
CREATE TABLE "a*b" (id int PRIMARY KEY);
CREATE TABLE axb (id int PRIMARY KEY);
CREATE PUBLICATION few FOR TABLE users (id, email) WHERE (id > 0), billing.invoices WITH (publish = 'insert, update');
`;

async function replicated(flags, ddl = SCHEMA) {
  const { json } = await typeatlasJson(['schema', '-', ...flags], ddl);
  return json.tables
    .map(({ name, columns }) => [name, ...columns.slice(1).map((column) => column.name)].join(' '))
    .sort();
}

test.each([
  [
    ['--leave-out', 'partman.*'],
    ['a*b', 'axb', 'invoices', 'users password_digest email'],
  ],
  [
    ['--only', 'billing.*', '--only', 'axb'],
    ['axb', 'invoices'],
  ],
  [['--only', 'u*', '--leave-out', '*.password*'], ['users email']],
  [
    ['--only', 'partman.*'],
    ['log', 'part_config'],
  ],
  [['--only', '*g'], ['log']],
  [['--only', 'a*b'], ['a*b']],
  [['--only', 'users', '--leave-out-likely', 'credentials'], ['users email']],
  [
    ['--publication', 'few'],
    ['invoices', 'users email'],
  ],
])('%j replicates %j', async (flags, tables) => {
  expect(await replicated(flags)).toEqual(tables);
});

test.each([
  [['--leave-out', 'partmen.*'], 'No table or column matches "partmen.*"'],
  [['--publication', 'fwe'], 'few'],
  [['--publication', 'few', '--only', 'users'], 'not both'],
  [['--leave-out-likely', 'secrets'], 'credentials'],
])('%j is refused', async (flags, message) => {
  expect(await typeatlas(['schema', '-', ...flags], SCHEMA)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('a report says what the publication does not send', async () => {
  const { stdout } = await typeatlas(['schema', '-', '--publication', 'few'], SCHEMA);
  expect(stdout).toContain('It does not publish these operations: DELETE, TRUNCATE.');
  expect(stdout).toContain('It filters the rows of users.');
  expect(stdout).toContain('counts deleted rows, and nothing marks them');
});

describe('a saved review', () => {
  async function saved(name, flags) {
    await typeatlas(['schema', '-', ...flags, '--accept', 'all=Known', '--save-review', file(name)], SCHEMA);
    return (migration, ...more) =>
      typeatlas(['schema', '-', '--review', file(name), '--fail-on', 'lossy', ...more], SCHEMA + migration);
  }

  test('applies its patterns to later tables', async () => {
    const gate = await saved('patterns.json', ['--only', 'billing.*', '--leave-out', '*.*g']);
    expect((await gate('CREATE TABLE later (n int); CREATE TABLE billing.backlog (n int);')).status).toBe(0);
    expect((await gate('CREATE TABLE billing.later (n int);')).status).toBe(1);
  });

  test('follows its publication as that grows', async () => {
    const gate = await saved('publication.json', ['--publication', 'few']);
    expect((await gate('CREATE TABLE later (n int);')).status).toBe(0);
    expect((await gate('CREATE TABLE later (n int); ALTER PUBLICATION few ADD TABLE later;')).status).toBe(1);
  });

  test.each([
    [['--leave-out', '*.password*'], 'ALTER TABLE users RENAME password_digest TO pw;', 'is no longer left out'],
    [['--only', 'billing.*', '--only', 'users'], 'ALTER TABLE billing.invoices SET SCHEMA public;', 'is not checked'],
  ])('fails when a rename escapes %j', async (flags, migration, message) => {
    const gate = await saved(`rename${flags[0]}.json`, flags);
    expect(await gate(migration)).toMatchObject({ status: 1, stdout: expect.stringContaining(message) });
    expect((await gate(migration, '--accept', 'all=Renamed')).status).toBe(0);
  });
});

test('the default report of a large schema is short, and names every finding that the long one has', async () => {
  const [short, long] = await Promise.all(
    [[], ['--full']].map((flags) => typeatlas(['schema', '-', ...flags], BILLING)),
  );
  const lines = short.stdout.split('\n');
  expect(lines.length).toBeLessThan(120);
  expect(lines.slice(0, 20).join('\n')).toMatch(/Set PEERDB_NULLABLE=true.*WHERE deleted_at IS NULL/s);
  const ids = (text) => text.match(/\[[\w.-]+\]$/gm) ?? [];
  const [common, unusual] = long.stdout.split('Only with rare values');
  expect(ids(short.stdout)).toEqual(ids(common));
  expect(short.stdout).toContain(`${ids(unusual).length} findings: list them with --edges`);
  expect(long.stdout).toMatch(/^wallet_settings\n {2}id /m);
});
