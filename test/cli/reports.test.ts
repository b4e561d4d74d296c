import { readFileSync, symlinkSync } from 'node:fs';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { scratchFolder, typeatlas, typeatlasJson } from '../support/cli';

const { file } = scratchFolder();
const read = (path) => readFileSync(path, 'utf8');
const T = 'CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL);';
const EXPORTS = [
  ...['table', 'csv', 'markdown', 'sql', 'audit'].map((format) => [['--format', format]]),
  ...['table', 'csv', 'markdown'].map((format) => [['--compare', 'tools', '--format', format]]),
];

describe('a flag that writes a file', () => {
  test('leaves alone an input, a link to it, and a file of another kind', async () => {
    const input = file('in.sql', T);
    symlinkSync(input, file('link.json'));
    for (const target of [input, file('link.json'), file('package.json', '{}'), file('empty.sql', '')]) {
      const before = read(target);
      const { status, stderr } = await typeatlas(['schema', '--save-review', target, input]);
      expect([status, stderr, read(target)]).toEqual([2, expect.stringContaining('left alone'), before]);
    }
  });

  test('--parquet replaces only a Parquet file', async () => {
    const [schema, rows] = [file('p.sql', T), file('p.csv', 'id,n\n1,2\n')];
    const write = (target) => typeatlas(['rows', schema, rows, '--tool', 'procopy', '--parquet', target]);
    expect((await write(rows)).stderr).toContain('is an input');
    expect(read(rows)).toBe('id,n\n1,2\n');
    expect((await write(file('old.parquet', 'PAR1 and so on'))).status).toBe(0);
  });

  test('leaves a review alone when nothing could be read', async () => {
    const review = file('kept.json');
    await typeatlas(['schema', '-', '--save-review', review], T);
    const before = read(review);
    for (const ddl of ['CREAT TABEL t', '']) {
      const { status } = await typeatlas(
        ['schema', '-', '--review', review, '--save-review', review, '--accept', 'all=x'],
        ddl,
      );
      expect([ddl && status, read(review)]).toEqual([ddl && 2, before]);
    }
  });

  test('keeps a copy of a review whose decisions it would lose', async () => {
    const review = file('decided.json');
    await typeatlas(['schema', '-', '--leave-out', 't.n', '--save-review', review], T);
    const before = read(review);
    expect((await typeatlas(['schema', '-', '--save-review', review], T)).stderr).toContain('decided.json.bak');
    expect(read(`${review}.bak`)).toBe(before);
  });
});

describe('partly unread input', () => {
  const [ddl, review] = [file('partly.sql', `${T}\nCREATE TABLE u (a int hunter2);`), file('partly.json')];
  beforeAll(() => typeatlas(['schema', ddl, '--save-review', review]));

  test('is saved without its text', () => {
    expect(read(review)).not.toContain('hunter2');
  });

  test.each(EXPORTS)('is stated with %j, also by the saved review', async (flags) => {
    for (const input of [ddl, review]) {
      const { status, stdout } = await typeatlas(['schema', input, ...flags]);
      expect([status, stdout]).toEqual([2, expect.stringMatching(/incomplete.*partly\.sql:2/s)]);
      expect(stdout).not.toContain('Nothing needs a decision');
    }
  });

  test('is in the saved review’s JSON', async () => {
    expect((await typeatlasJson(['schema', review])).json.problems).toMatchObject([{ file: ddl, line: 2 }]);
  });
});

describe('the decisions', () => {
  const ddl = 'CREATE TABLE t (id int PRIMARY KEY, a int, b int, c int); CREATE TABLE secrets (id int);';
  const decided = [
    ...['schema', '-', '--only', 't', '--leave-out', 't.c', '--override', 't.a:nullable_enabled=true'],
    ...['--set', 'PEERDB_CLICKHOUSE_ENABLE_JSON=true', '--accept', 'clickhouse.null-default=Zero means none'],
  ];

  test.each(EXPORTS)('are all stated with %j', async (flags) => {
    const { stdout } = await typeatlas([...decided, ...flags], ddl);
    expect(stdout).toMatch(/ENABLE_JSON=true.*Left out: secrets, t\.c.*nullable_enabled=true: t\.a.*Zero means none/s);
    expect(stdout).not.toContain('No column is Nullable');
  });

  test('are data in JSON, and add no row to CSV', async () => {
    expect((await typeatlasJson(decided, ddl)).json.choices).toMatchObject({
      settings: { PEERDB_CLICKHOUSE_ENABLE_JSON: 'true' },
      leftOut: [{ table: 'secrets' }, { column: 'c' }],
      overrides: [{ column: 'a' }],
      accepted: [{ reason: 'Zero means none', places: [{ column: 'b' }] }],
    });
    const csv = Papa.parse((await typeatlas([...decided, '--format', 'csv'], ddl)).stdout.trim(), { header: true });
    expect([csv.errors, csv.data.map(({ column }) => column)]).toEqual([[], ['id', 'a', 'b']]);
  });

  test('that are made do not stand under "Needs a decision"', async () => {
    const { stdout } = await typeatlas(decided, ddl);
    expect(stdout).toContain('Nothing needs a decision.');
    expect(stdout).not.toMatch(/^Needs a decision/m);
  });
});

test.each(['table', 'csv', 'markdown', 'json'])('diff states its scope in %s', async (format) => {
  const before = file('before.sql', `${T} CREATE TABLE secrets (id int);`);
  const argv = ['diff', before, '-', '--leave-out', 'secrets', '--format', format];
  expect((await typeatlas(argv, 'ALTER TABLE secrets RENAME id TO key')).stdout).toMatch(/left ?out.*secrets/is);
});

test('a list of fixes that is cut points to the report that has them all', async () => {
  const ddl = Array.from({ length: 105 }, (_, n) => `CREATE TABLE t${n} (a int NOT NULL);`).join('');
  expect((await typeatlas(['schema', '-'], ddl)).stdout).toMatch(/and \d+ more lines: .*--format json/);
  expect((await typeatlas(['schema', '-', '--format', 'markdown'], ddl)).stdout).toContain('75 more: the JSON report');
  const { causes } = (await typeatlasJson(['schema', '-'], ddl)).json;
  expect(causes.find(({ id }) => id === 'peerdb.no-key').statements).toHaveLength(105);
});

test.each([
  ...['table', 'markdown', 'sql', 'audit'].map((format) => [['schema', '-', '--format', format]]),
  [['schema', '-', '--compare', 'tools']],
  [['type', 'int']],
  [['routes']],
])('%j says that PeerDB → Snowflake is deprecated', async (argv) => {
  expect((await typeatlas([...argv, '--to', 'snowflake'], T)).stdout).toContain('Deprecated since 2026-07-06');
});
