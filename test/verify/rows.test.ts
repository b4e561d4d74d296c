import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { listRoutes } from '../../lib/answers/routes';
import { routeOfRecording } from '../../lib/probe/recorded/tool';
import { readRecording } from '../../lib/probe/recording-file';
import { openPostgres } from '../../lib/sources/postgres/values';
import { rowsQueries, structureQuery, totalsQuery, verifyRows, verifyStructure } from '../../lib/verify';
import { hasTotals } from '../../lib/verify/sql';
import { scratchFolder, typeatlas, typeatlasJson } from '../support/cli';
import { briefly, subjectOf } from './support';

const postgres = await openPostgres();
afterAll(() => postgres.close());

const compare = (subject, source, arrived, options) =>
  verifyRows(
    subject,
    { source: { name: 'pg.csv', content: source }, arrived: { name: 'there.csv', content: arrived } },
    postgres,
    options,
  );

const quoted = (text) => (text === null ? '' : `"${text.replaceAll('"', '""')}"`);

/** The cause of the difference in one cell: undefined for none, and null for an unexplained one. */
async function causeOf(route, type, source, arrived) {
  const subject = subjectOf(`CREATE TABLE t (id int PRIMARY KEY, v ${type})`, route);
  const { differences } = await compare(subject, `id,v\n1,${quoted(source)}\n`, `ID,V\n1,${arrived}\n`);
  return differences[0]?.cause;
}

const [CLICKHOUSE, SNOWFLAKE, BIGQUERY] = ['clickhouse', 'snowflake', 'bigquery'].map((to) => ({ to }));
const REDSHIFT = { tool: 'artie', to: 'redshift' };

describe('cells', () => {
  test.each([
    [CLICKHOUSE, 'numeric(10,2)', '10.50', '10.5'],
    [CLICKHOUSE, 'boolean', 't', '1'],
    [CLICKHOUSE, 'timestamptz', '2026-03-01 12:00:00+02', '"2026-03-01 10:00:00.000000"'],
    [CLICKHOUSE, 'jsonb', '{"a": 1, "b": [2]}', quoted('{"b":[2],"a":1}')],
    [CLICKHOUSE, 'bytea', '\\x6162', '"ab"'],
    [CLICKHOUSE, 'integer[]', '{1,2}', '"[1,2]"'],
    [SNOWFLAKE, 'timestamptz', '2026-03-01 12:00:00+00', '2026-03-01 04:00:00.000 -0800'],
    [SNOWFLAKE, 'text', null, '\\N'],
    [SNOWFLAKE, 'text', null, '\\\\N'],
    [SNOWFLAKE, 'integer', null, 'NULL'],
    [SNOWFLAKE, 'integer', null, '"NULL"'],
    [SNOWFLAKE, 'text NOT NULL', null, '""'],
    [SNOWFLAKE, 'boolean', 'f', 'FALSE'],
    [SNOWFLAKE, 'bytea', '\\x00ff', '00FF'],
    [BIGQUERY, 'bytea', '\\x00ff', 'AP8='],
    [BIGQUERY, 'timestamptz', '2026-03-01 12:00:00.5+00', '2026-03-01 12:00:00.500000 UTC'],
    [BIGQUERY, 'float8', '1e+20', '1.0E20'],
    [REDSHIFT, 'boolean', 'true', 't'],
  ])('%o: %s %s is the same value as %s', async (...given) => {
    expect(await causeOf(...given)).toBeUndefined();
  });

  test.each([
    [CLICKHOUSE, 'integer', null, '1'],
    [CLICKHOUSE, 'integer', '5', '0'],
    [CLICKHOUSE, 'bigint', '9007199254740993', '9007199254740992'],
    [CLICKHOUSE, 'text', '10.50', '10.5'],
    [CLICKHOUSE, 'text', 'a ', 'a'],
    [CLICKHOUSE, 'text', 'short', '""'],
    [CLICKHOUSE, 'timestamp', '9999-12-31 23:59:59', '1970-01-01 00:00:00'],
    [CLICKHOUSE, 'timestamp', '2026-01-01 00:00:00.000001', '2026-01-01 00:00:00'],
    [SNOWFLAKE, 'text', '', ''],
    [SNOWFLAKE, 'text', null, '"NULL"'],
    [SNOWFLAKE, 'jsonb', 'null', ''],
    [CLICKHOUSE, 'integer[]', '{1}', '"{{},1}"'],
    [SNOWFLAKE, 'undeclared', 'a', 'b'],
  ])('%o: nothing explains %s %s as %s', async (...given) => {
    expect(await causeOf(...given)).toBeNull();
  });

  test.each([
    [CLICKHOUSE, 'integer', null, '0', /null/],
    [CLICKHOUSE, 'timestamp', '9999-12-31 23:59:59', '2299-12-31 23:59:59.000000', /^peerdb\./],
    [CLICKHOUSE, 'date', 'infinity', '1970-01-01', /infini/],
    [CLICKHOUSE, 'date', 'infinity', '1900-01-01', /infini/],
    [SNOWFLAKE, 'jsonb', '{"id": 9007199254740993}', quoted('{\n  "id": 9007199254740992\n}'), /^peerdb\./],
  ])('%o: a finding explains %s %s as %s', async (route, type, source, arrived, cause) => {
    expect(await causeOf(route, type, source, arrived)).toMatch(cause);
  });

  test('only a large value can be erased by an update, and only where changes are followed', async () => {
    const ddl = 'CREATE TABLE t (id int PRIMARY KEY, v text);';
    const files = [`id,v\n1,${'x'.repeat(3000)}\n2,${'x'.repeat(3000)}\n`, 'id,v\n1,""\n2,other\n'];
    expect(briefly(await compare(subjectOf(ddl), ...files))).toEqual(['1 v peerdb.unchanged-toast', '2 v null']);
    for (const subject of [
      subjectOf(`${ddl} ALTER TABLE t REPLICA IDENTITY FULL`),
      subjectOf(ddl, {}, { choices: { snapshotOnly: true } }),
    ])
      expect((await compare(subject, ...files)).unexplained).toBe(2);
  });

  test('a recording explains only the values that it measured', async () => {
    const route = routeOfRecording(readRecording(readFileSync('recordings/dlt-duckdb.json', 'utf8'), 'dlt'));
    const subject = { ...subjectOf('CREATE TABLE t (id int PRIMARY KEY, d date, "unitPrice" numeric(7,3))'), route };
    const source = 'id,d,unitPrice\n1,infinity,1.500\n2,2031-05-06,1\n3,2031-05-07,1\n';
    const result = await compare(
      subject,
      source,
      'id,d,unit_price,_dlt_id\n1,9999-12-31,1.5,a\n2,2031-05-06,1,b\n3,9999-12-31,1,c\n',
    );
    expect(briefly(result)).toEqual([expect.stringMatching(/^1 d recording\./), '3 d null']);
    expect(result.compared).toEqual(['id', 'd', 'unitPrice']);
  });
});

describe('rows', () => {
  const DDL =
    'CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL, at timestamp); CREATE TABLE other (id int PRIMARY KEY, name text); CREATE TABLE log (line text)';
  const subject = subjectOf(DDL);
  const HEADER = 'id,n,_peerdb_is_deleted,_peerdb_version\n';

  test('the newest version counts, even where an older one matches', async () => {
    const result = await compare(
      subject,
      'id,n\n1,5\n2,5\n',
      `${HEADER}1,5,0,9\n1,6,0,10\n2,5,0,1\n2,5,1,2\n3,1,0,1\n4,1,1,1\n`,
    );
    expect(briefly(result)).toEqual([
      '1 extra peerdb.old-version',
      '1 n null',
      '2 extra peerdb.old-version',
      '2 extra peerdb.soft-delete',
      '2 missing null',
      '3 extra null',
      '4 extra peerdb.soft-delete',
    ]);
    expect(result.differences.map(({ cause }) => cause).lastIndexOf(null)).toBe(2);
    expect(result.sums).toMatchObject([{ column: 'n', source: '10', arrived: '23' }]);
  });

  test('an export without a header has the table’s columns in their order', async () => {
    expect(briefly(await compare(subject, 'id,n\n1,5\n2,5\n', '1,5,\\N\n2,6,\\N\n'))).toEqual(['2 n null']);
  });

  test('without the version column, that is said', async () => {
    const { notCompared, unexplained } = await compare(subject, 'id,n\n1,5\n', 'id,n\n1,5\n1,6\n');
    expect(unexplained).toBe(1);
    expect(notCompared).toContainEqual(expect.stringContaining('lacks _peerdb_version'));
    expect(notCompared).toContainEqual(expect.stringContaining('there.csv has no at'));
  });

  test('a second row is unexplained where the tool keeps no versions', async () => {
    expect(briefly(await compare(subjectOf(DDL, SNOWFLAKE), 'id,n\n1,5\n', 'ID,N\n1,5\n1,5\n'))).toEqual([
      '1 extra null',
    ]);
  });

  test('only the last of several whole copies counts', async () => {
    const arrived = 'id,n,_cq_sync_time\n1,4,2026-01-01 00:00:00\n2,4,2026-01-01 00:00:00\n1,5,2026-01-02 00:00:00\n';
    expect(
      briefly(await compare(subjectOf(DDL, { tool: 'cloudquery', to: 'clickhouse' }), 'id,n\n1,5\n2,4\n', arrived)),
    ).toEqual(['1 extra cloudquery.earlier-copy', '2 extra cloudquery.earlier-copy', '2 missing null']);
  });

  test('rows are paired under a changed key, and keys that merge are explained', async () => {
    const keyed = subjectOf('CREATE TABLE t (at timestamp PRIMARY KEY, n int NOT NULL)');
    const result = await compare(
      keyed,
      'at,n\n9998-12-31 23:59:59,1\n9999-12-31 23:59:59,2\n',
      'at,n\n2299-12-31 23:59:59,2\n',
    );
    expect(briefly(result)).toEqual([
      '9998-12-31 23:59:59 missing table.key-merges',
      expect.stringMatching(/^9999.* at peerdb\./),
    ]);
  });

  test('a key of bytes is found as text', async () => {
    const keyed = subjectOf('CREATE TABLE t (id bytea PRIMARY KEY, n int NOT NULL)');
    expect((await compare(keyed, 'id,n\n\\x6162,1\n\\xff,2\n', 'id,n\nab,1\n0xFF,2\n')).differences).toEqual([]);
  });

  test('a date that a spreadsheet has rewritten is named as such', async () => {
    const { notes } = await compare(subject, 'id,at\n1,2026-03-14 00:00:00\n', 'id,at\n1,14/03/2026 00:00\n');
    expect(notes).toEqual([expect.stringMatching(/at has "14\/03\/2026 00:00".*spreadsheet/)]);
  });

  test('counts stay whole where the list is limited, and work can be cancelled', async () => {
    const files = ['id,n\n1,1\n2,1\n3,1\n', 'id,n\n'];
    expect(await compare(subject, ...files, { mostListed: 1 })).toMatchObject({ unexplained: 3, unlisted: 2 });
    await expect(compare(subject, ...files, { signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
  });

  test.each([
    ['swapped files', `${HEADER}1,5,0,1\n`, 'id,n\n1,5\n', /swapped/],
    [
      'two exports from the source',
      'id,n\n1,5\n',
      'id,n,typeatlas_side\n1,5,source\n',
      /there.csv was exported from the source/,
    ],
    ['another table of the schema', 'id,n\n1,5\n', 'id,name\n1,5\n', /those of other/],
    ['an unknown table', 'id,n\n1,5\n', 'id,colour\n1,5\n', /not an export of t/],
    ['no column in common', 'id,n\n1,5\n', 'a,b,c\n1,5,\n', /names no column/],
    ['nothing but the key in common', 'id,n\n1,5\n', 'id,_peerdb_version\n1,0\n', /none of its columns but the key/],
    ['no key column', 'id,n\n1,5\n', 'n,at\n5,\n', /has no column id/],
    ['a table without a key', 'line\na\n', 'line\na\n', /log has no key/],
    ['a key that repeats', 'id,n\n1,5\n1,5\n', 'id,n\n1,5\n', /line 3: the key \(1\) comes a second time/],
    ['a cut between cells', 'id,n\n1,5\n', `${HEADER}1,5`, /there.csv, line 2: This row has 2 cells/],
    ['a cut in a quoted cell', 'id,n,at\n1,5,"2026-', 'id,n\n1,5\n', /pg.csv, line 2/],
    ['a cut in the last cell', 'id,n\n1,567\n', 'id,n\n1,56', /there.csv ends in the middle/],
    ['a cut in the source’s last cell', 'id,n\n1,56', 'id,n\n1,567\n', /pg.csv ends in the middle/],
    ['a cut in JSON', 'id,n\n1,5\n', '{"id":1,"n":5}\n{"id":2,"n', /there.csv, line 2/],
    ['a value that Postgres refuses', 'id,n\n1,five\n', 'id,n\n1,five\n', /pg.csv, line 2: Postgres cannot hold five/],
    ['an empty file', 'id,n\n1,5\n', '\n', /there.csv is empty/],
    ['no rows at all', 'id,n\n', 'id,n\n', /nothing was compared/],
  ])('refuses %s', async (_, source, arrived, message) => {
    await expect(compare(subject, source, arrived)).rejects.toThrow(message);
  });
});

test('every route with SQL has its queries, marked where they were not run', () => {
  const ddl = 'CREATE TABLE "odd\n--name" (id uuid PRIMARY KEY, n numeric(10,2), j jsonb, a int[], at timestamptz)';
  for (const route of listRoutes().filter(({ to }) => hasTotals(to))) {
    const subject = { ...subjectOf(ddl), route };
    const wasRun = ['postgres', 'duckdb', 'clickhouse'].includes(route.to);
    for (const sql of [
      structureQuery(subject),
      totalsQuery(subject, 'destination'),
      rowsQueries(subject, 'destination')[0].sql,
    ]) {
      expect(sql.includes('was not run there')).toBe(!wasRun);
      expect(sql).toMatch(/^(?:-- .*\n)+SELECT\s/);
    }
  }
});

test('a type that certain values lead to is explained', () => {
  // As Sling 1.4.11 created it for a column with infinite dates.
  const subject = subjectOf('CREATE TABLE t (due date)', { tool: 'sling', to: 'postgres' });
  const causeFor = (type) =>
    verifyStructure(subject, [{ schema: 'public', name: 't', columns: [{ name: 'due', type }] }]).differences.find(
      ({ column }) => column === 'due',
    ).cause;
  expect(causeFor('character varying(65500)')).toMatch(/^sling\./);
  expect(causeFor('integer')).toBeNull();
});

describe('the command', () => {
  const { file } = scratchFolder();
  const schema = file('schema.sql', 'CREATE TABLE t (id int PRIMARY KEY, n int);');
  const source = file('source.csv', 'id,n\n1,\n2,7\n');
  const explained = file('explained.csv', 'id,n\n1,0\n2,7\n');

  test('prints the fixed JSON, and exits with 1 for an unexplained difference', async () => {
    const { status, json } = await typeatlasJson(['verify', schema, source, file('cut.csv', 'id,n\n1,0\n')]);
    expect(status).toBe(1);
    expect(json).toMatchObject({ table: 't', unexplained: 1, causes: [{ id: json.differences[1].cause, cells: 1 }] });
    expect(json.differences).toEqual([
      { key: ['2'], row: 'missing', cause: null },
      { key: ['1'], column: 'n', source: null, arrived: '0', predicted: '0', cause: expect.any(String) },
    ]);
  });

  test.each([
    [0, [source, explained], /^1 difference, with a known cause/],
    [1, [source, explained, '--fail-on', 'lossy'], /NULL arrived as 0/],
    [0, [source, explained, '--fail-on', 'fails', '--format', 'csv'], /1,changed,n,,0,0,/],
    [0, ['--format', 'sql'], /system\.columns.*FINAL.*_peerdb_version/s],
    [0, ['--format', 'sql', '--tool', 'procopy', '--to', 'parquet'], /whole table/],
    [2, [source, source], /given twice/],
    [2, [source], /need two files/],
    [2, ['--changed-column', 'n', '--changed-after', '2026-01-01'], /no replicated timestamp column/],
    [2, ['--changed-column', 'n', '--changed-after', '2026-02-30'], /not a time/],
  ])('exits with %i for %j', async (expected, args, text) => {
    const { status, stdout, stderr } = await typeatlas(['verify', schema, ...args]);
    expect(stdout + stderr).toMatch(text);
    expect(status).toBe(expected);
  });
});
