import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder, typeatlas } from '../support/cli';

const { file } = scratchFolder();
const SCHEMA = file('schema.sql', 'CREATE TABLE users (id int PRIMARY KEY, age int, api_key text);');
const plan = (folder, ...flags) => typeatlas(['plan', SCHEMA, '--out', file(folder), ...flags]);
const read = (name) => readFileSync(file(name), 'utf8');

test('it writes the four files from the flags of schema, and can write them again', async () => {
  expect(await plan('a/b')).toMatchObject({ status: 0, stdout: expect.stringContaining('Ready with conditions.') });
  const again = await plan(
    'a/b',
    '--set',
    'PEERDB_NULLABLE=true',
    '--leave-out',
    'users.api_key',
    '--fail-on',
    'lossy',
  );
  expect(again).toMatchObject({ status: 0, stderr: '' });
  expect(readdirSync(file('a/b')).sort()).toEqual([
    '.typeatlas-plan.json',
    'mirror.json',
    'plan.md',
    'source.sql',
    'views.sql',
  ]);
  expect(JSON.parse(read('a/b/mirror.json')).connectionConfigs).toMatchObject({
    env: { PEERDB_NULLABLE: 'true' },
    tableMappings: [{ sourceTableIdentifier: 'public.users', exclude: ['api_key'] }],
  });
  expect((await plan('a/b', '--fail-on', 'lossy')).status).toBe(1);
});

test('a saved review gives the same plan as its flags', async () => {
  await plan('flags', '--accept', 'all=we can live with it', '--save-review', file('review.json'));
  await typeatlas(['plan', '--review', file('review.json'), '--out', file('saved')]);
  expect(read('saved/plan.md')).toContain('we can live with it');
  expect(read('saved/plan.md')).toBe(read('flags/plan.md'));
});

test.each(['views.sql', 'plan.md', '.typeatlas-plan.json'])(
  'another’s %s stops it before it writes anything',
  async (name) => {
    mkdirSync(file(`theirs${name}`));
    file(`theirs${name}/${name}`, '');
    const result = await plan(`theirs${name}`, '--replace-edited');
    expect(result).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${name} was not written by typeatlas`),
    });
    expect(readdirSync(file(`theirs${name}`))).toEqual([name]);
  },
);

test('it does not write through a link', async () => {
  mkdirSync(file('linked'));
  symlinkSync(file('elsewhere.sql'), file('linked/source.sql'));
  expect((await plan('linked')).status).toBe(2);
  expect(existsSync(file('elsewhere.sql'))).toBe(false);
});

test('an edited file is replaced only on request, and a copy is kept', async () => {
  await plan('edited');
  writeFileSync(file('edited/plan.md'), read('edited/plan.md').replaceAll('\n', '\r\n'));
  appendFileSync(file('edited/source.sql'), '-- mine\n');
  expect(await plan('edited')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('source.sql has been edited'),
  });
  expect(read('edited/source.sql')).toContain('-- mine');
  expect(await plan('edited', '--replace-edited')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('source.sql.bak'),
  });
  expect(read('edited/source.sql')).not.toContain('-- mine');
  expect(read('edited/source.sql.bak')).toContain('-- mine');
});

test('another tool’s configuration is removed, unless it has been edited', async () => {
  await plan('tools');
  await plan('tools', '--tool', 'artie');
  expect(existsSync(file('tools/mirror.json'))).toBe(false);
  appendFileSync(file('tools/checklist.md'), 'done');
  expect((await plan('tools')).stderr).toContain('checklist.md is not part of this plan');
  expect(read('tools/checklist.md')).toMatch(/done$/);
});

test('input that cannot be read in full gives a blocked plan and status 2', async () => {
  const result = await typeatlas(['plan', SCHEMA, file('bad.sql', 'CREATE TABLE (;'), '--out', file('partly')]);
  expect(result).toMatchObject({ status: 2, stdout: expect.stringContaining('Blocked.') });
});

test.each([
  [['plan', SCHEMA], 'with --out'],
  [['plan', SCHEMA, '--out', SCHEMA], 'a file has that name'],
  [['plan', SCHEMA, '--out', file('none'), '--format', 'csv'], 'format of a plan'],
  [['plan', file('junk.sql', 'CREATE TABLE (;'), '--out', file('none')], 'No plan was written'],
])('bad usage writes nothing: %#', async (argv, message) => {
  expect(await typeatlas(argv)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(file('none'))).toBe(false);
});
