import { truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scratchFolder, typeatlas, typeatlasJson } from '../support/cli';

const { file, folder } = scratchFolder();

test('--help names every command and exits with 0', async () => {
  const { status, stdout } = await typeatlas(['--help']);
  expect(status).toBe(0);
  for (const command of ['type', 'value', 'schema', 'rows', 'infer', 'conflict', 'diff'])
    expect(stdout).toMatch(new RegExp(`^  ${command} `, 'm'));
  expect((await typeatlas(['schema', '--help'])).stdout).toMatch(/--save-review.*--fail-on/s);
});

test.each([
  [['type', 'int', '--tool', 'peerbd'], 'Did you mean "peerdb"?'],
  [['type', 'int', '--to', 'snowflak'], 'Did you mean "snowflake"?'],
  [['type', 'int', '--set', 'PEERDB_NULABLE=true'], 'Did you mean "PEERDB_NULLABLE"?'],
  [['type', 'int', '--set', 'PEERDB_NULLABLE=ture'], 'Did you mean "true"?'],
  [['type', 'int', '--set', 'PEERDB_NULLABLE'], 'NAME=VALUE'],
  [['type', 'int', '--format', 'jsno'], 'Did you mean "json"?'],
  [['type', 'int', '--format', 'sql'], 'no sql format'],
  [['type', 'int', '--fail-on', 'exact'], 'Choices: reshaped, unknown, lossy, fails'],
  [['type', 'int', '--basis', 'page'], 'implemented, documented'],
  [['type', 'int', '--tool', 'peerdb', '--from', 'oracle'], 'Choose procopy'],
  [['type', 'int', '--formt', 'json'], '--format'],
  [['type', 'numeric(0)'], 'between 1 and 1000'],
  [['type', 'double', 'precision'], 'too many arguments'],
  [['type'], 'missing required argument'],
  [['shema'], 'Did you mean "schema"?'],
  [['value', 'int'], 'Give one of'],
  [['value', 'int', '1', '--null'], 'Give one of'],
  [['schema'], 'Name the DDL files'],
  [['schema', 'no-such-file.sql'], 'no-such-file.sql cannot be read: there is no such file'],
  [['schema', folder], 'has no .sql files'],
  [['conflict', 'float', 'bigint', '--tool', 'artie'], 'rivery alone'],
  [['--port', '99999'], '--port takes a number'],
])('%j is refused with 2', async (argv, message) => {
  const { status, stdout, stderr } = await typeatlas(argv);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
});

describe('files', () => {
  test('one over 256 MB is refused before it is read', async () => {
    const path = file('huge.sql', '');
    truncateSync(path, 256 * 1024 * 1024 + 1);
    expect(await typeatlas(['schema', path])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('limit of 256 MB'),
    });
  });

  test('a value over 32 MB is refused', async () => {
    const { status, stderr } = await typeatlas(
      ['value', 'text', '--value-file', '-'],
      'a'.repeat(32 * 1024 * 1024 + 1),
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('limit of 32 MB')]);
  });

  test.each([
    ['UTF-16', Buffer.from('\ufeffCREATE TABLE größe (a int);', 'utf16le')],
    ['Latin-1', Buffer.from('CREATE TABLE größe (a int);', 'latin1')],
  ])('%s is named as no UTF-8, and the other files are still read', async (_, bytes) => {
    const { status, json } = await typeatlasJson([
      'schema',
      file('odd.sql', bytes),
      file('fine.sql', 'CREATE TABLE fine (a int);'),
    ]);
    expect(status).toBe(2);
    expect(json.tables.map(({ name }) => name)).toEqual(['fine']);
    expect(json.problems).toMatchObject([
      { file: file('odd.sql'), message: expect.stringMatching(/not UTF-8.*Save it as UTF-8/) },
    ]);
  });
});

test.each([
  ['peerdb', 'clickhouse', []],
  ['procopy', 'parquet', []],
  ['rivery', 'bigquery', []],
  ['artie', 'snowflake', []],
  ['cloudquery', 'snowflake', []],
  ['cloudquery', 'string', ['--from', 'arrow']],
  ['procopy', 'postgres', ['--from', 'oracle']],
])('%s goes to %s by default %j', async (tool, to, more) => {
  expect((await typeatlasJson(['type', 'BOOLEAN', '--tool', tool, ...more])).json.route).toMatchObject({ tool, to });
});
