import { readFileSync } from 'node:fs';
import { tableFromArrays, tableToIPC } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { scratchFolder, typeatlas, typeatlasJson } from '../support/cli';

const { file } = scratchFolder();
const on = (answers, basis) => answers.filter((answer) => answer.basis === basis);

describe('type', () => {
  test('lists each basis as its own answer', async () => {
    const { status, json } = await typeatlasJson(['type', 'INT2[]']);
    expect([status, json.sourceType]).toEqual([0, 'smallint[]']);
    expect(json.answers).toMatchObject([
      { basis: 'implemented', type: 'Array(Int16)', source: expect.stringContaining('6b52fb6') },
      { basis: 'documented', type: 'Array(Int16)', asPrinted: 'Array<Int16>' },
    ]);
  });

  test('prints both bases where they differ, and one where they agree', async () => {
    expect((await typeatlas(['type', 'date'])).stdout).toMatch(
      /^Its code, snapshot: Date32, exact.*^Its docs: Date, lossy/ms,
    );
    expect((await typeatlas(['type', 'int'])).stdout).not.toMatch(/^Its docs: Int32/m);
  });

  test.each([
    [['--fail-on', 'reshaped'], 0],
    [['--fail-on', 'lossy', '--edges'], 1],
    [['--fail-on', 'lossy', '--basis', 'documented'], 1],
    [['--fail-on', 'fails', '--basis', 'documented'], 0],
  ])('date with %j exits with %i', async (flags, status) => {
    expect((await typeatlas(['type', 'date', ...flags])).status).toBe(status);
  });

  test('knows the types of a schema, and no others', async () => {
    const schema = file('mood.sql', "CREATE TYPE mood AS ENUM ('low');");
    expect((await typeatlasJson(['type', 'mood', '--schema', schema])).json.answers[0].type).toBe(
      'LowCardinality(String)',
    );
    expect((await typeatlasJson(['type', 'mood'])).json).toMatchObject({
      verdict: 'unknown',
      answers: [{ type: null }, { type: null }],
    });
  });
});

describe('value', () => {
  test('says that a domain’s CHECK was not evaluated, also inside another type', async () => {
    const schema = file('domain.sql', 'CREATE DOMAIN pos AS int CHECK (VALUE > 0)');
    const { stdout } = await typeatlas(['value', 'pos[]', '--schema', schema, '{-5}']);
    expect(stdout).toContain('The CHECK of the domain pos was not evaluated');
  });

  test('takes a value after --, and tells the phases apart', async () => {
    const { json } = await typeatlasJson(['value', '--not-null', 'date', '--', '-infinity']);
    expect(json).toMatchObject({ canonical: '-infinity', verdict: 'lossy' });
    expect(on(json.answers, 'implemented')).toMatchObject([
      { phase: 'snapshot', value: '1970-01-01' },
      { phase: 'cdc', value: '1900-01-01' },
    ]);
    expect(on(json.answers, 'documented')[0]).not.toHaveProperty('value');
  });

  test('--null is NULL, and the word is a word', async () => {
    expect((await typeatlasJson(['value', 'text', '--null'])).json).toMatchObject({
      canonical: null,
      verdict: 'lossy',
    });
    expect((await typeatlasJson(['value', 'text', 'NULL'])).json).toMatchObject({
      canonical: 'NULL',
      verdict: 'exact',
    });
  });

  test('what Postgres refuses exits with 2 and its message', async () => {
    const { status, stderr } = await typeatlas(['value', 'varchar(3)', 'abcd']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('value too long for type character varying(3)')]);
  });

  test.each(['table', 'csv', 'markdown', 'json'])('a hostile value stays text as %s', async (format) => {
    const { stdout } = await typeatlas([
      'value',
      'String',
      '=1|<b>\u001b[2J\u009b',
      '--from',
      'arrow',
      '--format',
      format,
    ]);
    expect(stdout).toContain('=1');
    expect(stdout).not.toMatch(/[^\n\P{Cc}]/u);
    if (format === 'csv') expect(stdout).not.toMatch(/(?:^|,)"?=1/m);
    if (format === 'markdown') expect(stdout).not.toContain('<b>');
  });
});

describe('schema', () => {
  const old = 'CREATE TABLE t (id int PRIMARY KEY, n int);';

  test('reads standard input, and a bad statement outranks the gate', async () => {
    const { status, json, stderr } = await typeatlasJson(
      ['schema', '-', '--fail-on', 'lossy'],
      `${old}\nCREATE TABLE u (a int,, b int);`,
    );
    expect(status).toBe(2);
    expect(json.tables).toMatchObject([
      {
        schema: 'public',
        name: 't',
        primaryKey: ['id'],
        columns: [{ verdict: 'exact' }, { name: 'n', notNull: false, verdict: 'lossy' }],
      },
    ]);
    expect(stderr).toContain('standard input:2: syntax error at or near ","');
  });

  test.each([
    [[], 1],
    [['--set', 'PEERDB_NULLABLE=true'], 0],
    [['--override', 't.n:nullable_enabled=true'], 0],
    [['--leave-out', 't.n'], 0],
    [['--only', 't.id'], 0],
    [['--accept', 'clickhouse.null-default=0 means none'], 0],
  ])('a nullable column with %j exits with %i', async (flags, status) => {
    expect((await typeatlas(['schema', '-', '--fail-on', 'lossy', ...flags], old)).status).toBe(status);
  });

  test('a saved review fails only on what is new, and opens by itself', async () => {
    const saved = file('review.json');
    await typeatlas(['schema', '-', '--accept', 'all=known', '--save-review', saved], old);
    const gate = (ddl) => typeatlas(['schema', '-', '--review', saved, '--fail-on', 'lossy'], ddl);
    expect((await gate(old)).status).toBe(0);
    expect((await gate(`${old} ALTER TABLE t ADD m int;`)).status).toBe(1);
    expect((await typeatlasJson(['schema', saved])).json.causes).toMatchObject([
      { id: 'clickhouse.null-default', openCount: 0 },
    ]);
  });

  test('gives destination DDL, the audit, and the review ranked by its result', async () => {
    expect((await typeatlas(['schema', '-', '--format', 'sql'], old)).stdout).toContain('ReplacingMergeTree(');
    expect((await typeatlas(['schema', '-', '--format', 'audit', '--sample', '5'], old)).stdout).toMatch(
      /TABLESAMPLE SYSTEM \(5\)/,
    );
    const result = file(
      'result.csv',
      'schema_name,table_name,column_name,finding,rows\npublic,t,n,clickhouse.null-default,1204\n',
    );
    expect((await typeatlas(['schema', '-', '--audit-result', result], old)).stdout).toContain('1,204 rows');
  });

  test('compares the tools for a destination', async () => {
    const { json } = await typeatlasJson(
      ['schema', '-', '--to', 'snowflake', '--compare', 'tools'],
      'CREATE TABLE t (d date PRIMARY KEY);',
    );
    expect(json.routes.map(({ route }) => route.tool)).toEqual(
      expect.arrayContaining(['peerdb', 'artie', 'cloudquery', 'rivery']),
    );
    expect(json.partings).toMatchObject([{ sourceType: 'date' }]);
  });

  test('reads Oracle’s DDL', async () => {
    const { json } = await typeatlasJson(['schema', '-', '--from', 'oracle'], 'CREATE TABLE t (d DATE NOT NULL);');
    expect(json.tables[0].columns).toMatchObject([
      { notNull: true, answers: [{ type: expect.stringMatching(/^timestamp/) }] },
    ]);
  });
});

describe('rows', () => {
  const schema = file(
    'rows.sql',
    'CREATE TABLE t (id int PRIMARY KEY, n numeric, note text, doc jsonb); CREATE TABLE u (other int);',
  );

  test('counts each cause, and one bad cell spoils nothing else', async () => {
    const csv = `ID,n,note\n1,${'9'.repeat(39)},""\nx,1.5,\n3,,a\n`;
    const { status, json } = await typeatlasJson(['rows', schema, '-'], csv);
    expect([status, json.table, json.rows]).toEqual([2, 't', 3]);
    expect(json.counts).toMatchObject({ exact: 5, lossy: 3, invalid: 1 });
    expect(json.causes.map(({ finding, cells }) => [finding.id, cells])).toEqual([
      ['clickhouse.null-default', 2],
      ['peerdb.numeric-overflow', 1],
    ]);
    expect(json.cells.map(({ row, column, answers }) => [row, column, answers[0].value])).toEqual([
      [1, 'n', '0'],
      [2, 'note', ''],
      [3, 'n', '0'],
    ]);
    expect(json.problems).toMatchObject([
      { line: 3, row: 2, column: 'id', message: expect.stringContaining('invalid input syntax for type integer') },
    ]);
  });

  test('in Elasticsearch the first value fixes a field’s type', async () => {
    const jsonl = '{"id":1,"doc":{"a":true}}\n{"id":2,"doc":{"a":5}}\n{"id":3,"doc":{"a":false,"b":5}}\n';
    const { status, json } = await typeatlasJson(
      ['rows', schema, '-', '--to', 'elasticsearch', '--fail-on', 'fails'],
      jsonl,
    );
    expect(status).toBe(1);
    expect(json.cells).toMatchObject([{ row: 2, column: 'doc', verdict: 'fails' }]);
  });

  test('writes Parquet for procopy', async () => {
    const { stderr } = await typeatlas(
      ['rows', schema, '-', '--tool', 'procopy', '--parquet', file('t.parquet')],
      'id,doc\n1,{}\n',
    );
    expect(readFileSync(file('t.parquet')).subarray(0, 4).toString()).toBe('PAR1');
    expect(stderr).toContain('doc is left out');
  });
});

test('diff says that a renamed column exists twice', async () => {
  const files = [
    file('a.sql', 'CREATE TABLE t (id int PRIMARY KEY, a int);'),
    file('b.sql', 'ALTER TABLE t RENAME COLUMN a TO b;'),
  ];
  const { status, stdout } = await typeatlas(['diff', ...files, '--fail-on', 'lossy']);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/column a stays.*keep their data in a/s)]);
});

test('infer gives each basis its kind', async () => {
  const { json } = await typeatlasJson(['infer', '-'], '{"n":null}\n{"n":5,"s":"5"}\n');
  const kinds = json.columns.map(({ name, answers }) => [name, ...answers.map(({ kind }) => kind)]);
  expect(kinds).toEqual([
    ['n', 'float', 'int'],
    ['s', 'string', 'string'],
  ]);
});

test('conflict gives the winner in either order', async () => {
  for (const pair of [
    ['int8', 'FLOAT'],
    ['FLOAT', 'int8'],
  ]) {
    expect((await typeatlasJson(['conflict', ...pair])).json).toMatchObject({ type: 'FLOAT', verdict: 'lossy' });
  }
});

test('arrow converts a file’s rows', async () => {
  const path = file('a.arrow', tableToIPC(tableFromArrays({ f: Float64Array.of(1_000_000) }), 'file'));
  expect((await typeatlasJson(['arrow', path, '--all'])).json.cells[0].answers[0]).toMatchObject({
    basis: 'implemented',
    value: '1e+06',
  });
});
