import { readFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { destinationDdl } from '../../lib/review';
import { openPostgres } from '../../lib/sources/postgres/values';
import {
  readStructure,
  rowsQueries,
  structureQuery,
  totalsQuery,
  verifyRows,
  verifyStructure,
  verifyTotals,
} from '../../lib/verify';
import { scratchFolder } from '../support/cli';
import { openClickHouse } from '../support/clickhouse';
import { cellsByCause, subjectOf, unexplainedIn } from './support';

// Each destination is filled by SQL of its own, so no expected value comes from our rules.

const DDL = `
CREATE TABLE orders (id bigint PRIMARY KEY, quantity integer, total numeric, note text, paid boolean NOT NULL,
  ratio float8 NOT NULL, tags text[] NOT NULL, updated_at timestamptz NOT NULL);
CREATE TABLE labels (shop integer, name text COLLATE "unicode", token uuid NOT NULL, weight integer NOT NULL, PRIMARY KEY (shop, name));`;
const ROWS = 2500;
const NOTE = 'a,"b"\t\\N\n\'é\'';

const source = await PGlite.create();
const postgres = await openPostgres();
const { file } = scratchFolder();
afterAll(() => Promise.all([source.close(), postgres.close()]));

await source.exec(`${DDL} SET TimeZone = 'Asia/Kolkata';
INSERT INTO orders SELECT n, nullif(n % 10, 0), CASE WHEN n = 1500 THEN 1e39 ELSE n * 1.50 END,
  CASE n % 100 WHEN 1 THEN NULL WHEN 2 THEN '' WHEN 3 THEN 'NULL' ELSE $$${NOTE}$$ END, n % 2 = 0, n / 8.0,
  ARRAY['x, y', 'it''s', n::text], timestamptz '2026-01-01 00:00:00.25+00' + n * interval '1 second'
FROM generate_series(1, ${ROWS}) AS n;
INSERT INTO labels SELECT n % 3, (ARRAY['a', 'B', 'é', '_'])[n % 4 + 1] || n, '00000000-0000-0000-0000-00000000000a', n FROM generate_series(1, 300) AS n;`);

const withoutEnd = (sql) => sql.replace(/;\s*$/, '');
const copy = async (db, sql, options = 'FORMAT csv, HEADER') =>
  (await db.query(`COPY (${withoutEnd(sql)}\n) TO '/dev/blob' (${options})`)).blob.text();

async function totalsOf(subject, run) {
  return verifyTotals(subject, {
    source: { name: 'source.csv', text: await copy(source, totalsQuery(subject, 'source')) },
    arrived: { name: 'arrived.csv', text: await run(totalsQuery(subject, 'destination')) },
  });
}

const structureOf = async (subject, run) =>
  verifyStructure(subject, readStructure({ name: 'columns.csv', text: await run(structureQuery(subject)) }));

async function rowsOf(subject, arrived, sourceSql = 'TABLE orders') {
  const files = {
    source: { name: 'source.csv', content: await copy(source, sourceSql) },
    arrived: typeof arrived === 'string' ? { name: 'arrived', content: arrived } : arrived,
  };
  return verifyRows(subject, files, postgres);
}

/** Runs the totals, then exports and compares the rows of the ranges that differ. */
async function followUp(subject, run, table) {
  const totals = await totalsOf(subject, run);
  const [ours, theirs] = ['source', 'destination'].map(
    (side) => rowsQueries(subject, side, totals).find((own) => own.table === table).sql,
  );
  return { totals, rows: await rowsOf(subject, await run(theirs), ours) };
}

const unexplainedRanges = ({ tables }) =>
  tables.flatMap(({ differing }) => differing.filter(({ unexplained }) => unexplained).map(({ name }) => name));

describe('PeerDB into ClickHouse', () => {
  const subject = subjectOf(DDL);
  let clickhouse;
  const run = (sql, format = 'CSVWithNames') => clickhouse.text(withoutEnd(sql), format);
  const insert = (numbers, version, deleted = 0, factor = 1) =>
    clickhouse.query(`INSERT INTO orders SELECT n, n % 10, if(n = 1500, 0, toDecimal64(n * ${factor}, 2) * 3 / 2),
      multiIf(n % 100 IN (1, 2), '', n % 100 = 3, 'NULL', unhex('${Buffer.from(NOTE).toString('hex')}')), n % 2 = 0, n / 8,
      ['x, y', 'it''s', toString(n)], toDateTime64('2026-01-01 00:00:00.25', 6, 'UTC') + n, now(), ${deleted}, ${version}
    FROM (SELECT number AS n FROM numbers(${numbers}))`);

  beforeAll(async () => {
    clickhouse = await openClickHouse();
    const ddl = [...destinationDdl(subject.catalog, subject.route)].join('');
    for (const statement of ddl.match(/CREATE TABLE[^;]+/g)) await clickhouse.query(statement);
    await clickhouse.query('SYSTEM STOP MERGES orders');
    await insert(`1, ${ROWS}`, 10);
    await insert('11, 2', 9, 0, 100);
    await insert('3001, 1', 5);
    await insert('3001, 1', 6, 1);
    await clickhouse.query(`INSERT INTO labels (shop, name, token, weight) SELECT number % 3,
      concat(['a', 'B', 'é', '_'][number % 4 + 1], toString(number)), '00000000-0000-0000-0000-00000000000a', number FROM numbers(1, 300)`);
  }, 120_000);
  afterAll(() => clickhouse.close());

  test('the structure is as predicted, and a wrong route names the setting', async () => {
    expect((await structureOf(subject, run)).differences).toEqual([]);
    const { differences } = await structureOf(subjectOf(DDL, { settings: { PEERDB_NULLABLE: 'true' } }), run);
    expect(differences.map(({ column }) => column)).toEqual(['quantity', 'total', 'note']);
    expect(differences[0]).toMatchObject({ arrived: 'Int32', setting: { name: 'PEERDB_NULLABLE', value: 'false' } });
  });

  test('known causes account for the whole gap in the totals', async () => {
    const totals = await totalsOf(subject, run);
    expect(totals.unexplained).toBe(0);
    expect(totals.tables.map(({ rows }) => rows)).toEqual([
      { source: 300, arrived: 300 },
      { source: ROWS, arrived: ROWS },
    ]);
    expect(totals.tables[1].gaps.map(({ column, explained }) => [column, explained[0].amount])).toEqual([
      ['quantity', '-250'],
      ['total', `-1${'0'.repeat(39)}`],
      ['note', '-25'],
    ]);
  });

  test.each(['CSVWithNames', 'CSVWithNamesAndTypes', 'TabSeparatedWithNames', 'JSONEachRow'])(
    'every difference in its %s is explained',
    async (format) => {
      const result = await rowsOf(subject, await run('SELECT * FROM orders', format));
      expect(unexplainedIn(result)).toEqual([]);
      expect(Object.values(cellsByCause(result))).toEqual([275, 1, 3, 1]);
      const [[plainSum]] = await clickhouse.query('SELECT toString(sum(total)) FROM orders');
      const sum = result.sums.find(({ column }) => column === 'total');
      expect(sum.arrived).toBe(plainSum);
      expect(sum.parts.slice(1)).toEqual([
        { cause: 'peerdb.old-version', amount: '7951.5' },
        { cause: 'peerdb.soft-delete', amount: '4501.5' },
      ]);
    },
  );

  test('a change that is still on its way is no loss', async () => {
    const late = { ...subject, table: 'orders', changed: { column: 'updated_at', after: '2026-02-01T01:00+01:00' } };
    await source.exec(`BEGIN; UPDATE orders SET quantity = 99, updated_at = '2026-02-01 00:00:01+00' WHERE id = 2101;
      INSERT INTO orders SELECT 2600, 1, 1, '', true, 1, '{}', '2026-03-01'`);
    const [strict, { totals, rows }] = [await totalsOf(subject, run), await followUp(late, run, 'orders')];
    await source.exec('ROLLBACK');
    expect(unexplainedRanges(strict)).toEqual(['id 2,100 to 2,199', 'id 2,600 to 2,699']);
    expect(totals).toMatchObject({ unexplained: 0, tables: [{ lagging: ['n21x4'] }] });
    expect(rows).toMatchObject({ unexplained: 0, rows: { leftOut: 1 } });
  });

  test('the totals lead to damaged rows', async () => {
    await insert('1234, 1', 11, 0, 2);
    await insert('7, 1', 11, 1);
    await clickhouse.query("INSERT INTO labels (shop, name, weight, _peerdb_version) VALUES (2, 'é2', 5, 1)");
    const { totals, rows } = await followUp(subject, run, 'orders');
    expect(unexplainedRanges(totals)).toEqual([
      expect.stringContaining('shop, name with hash'),
      'id below 1,000',
      'id 1,200 to 1,299',
    ]);
    expect(unexplainedIn(rows)).toEqual(['1234 total', '7 missing']);
    expect(unexplainedIn((await followUp(subject, run, 'labels')).rows)).toEqual(['2,é2 token', '2,é2 weight']);
  });
});

describe('CloudQuery into DuckDB', () => {
  const subject = subjectOf(DDL, { tool: 'cloudquery', to: 'duckdb' });
  let duckdb;
  const save = async (sql, options) => {
    await duckdb.run(`COPY (${withoutEnd(sql)}\n) TO '${file('export')}' (${options})`);
    return { name: 'export', content: readFileSync(file('export')) };
  };
  const run = async (sql) => (await save(sql, 'FORMAT csv')).content.toString();

  beforeAll(async () => {
    duckdb = await (await DuckDBInstance.create(':memory:')).connect();
    await duckdb.run([...destinationDdl(subject.catalog, subject.route)].join(''));
    await duckdb.run(`SET TimeZone = 'UTC';
    INSERT INTO orders SELECT n, nullif(n % 10, 0), CASE WHEN n = 1500 THEN '1${'0'.repeat(39)}' ELSE (n * 1.50)::varchar END,
      CASE n % 100 WHEN 1 THEN NULL WHEN 2 THEN '' WHEN 3 THEN 'NULL' ELSE $$${NOTE}$$ END, n % 2 = 0, n / 8,
      ['x, y', 'it''s', n::varchar], timestamp '2026-01-01 00:00:00.25' + n * interval '1 second', now(), 'pg'
    FROM range(1, ${ROWS + 1}) AS t(n);
    INSERT INTO labels SELECT n % 3, ['a', 'B', 'é', '_'][n % 4 + 1] || n, '00000000-0000-0000-0000-00000000000a', n, now(), 'pg' FROM range(1, 301) AS t(n);`);
  });
  afterAll(() => duckdb.closeSync());

  test('the structure and the totals are as predicted', async () => {
    expect((await structureOf(subject, run)).differences).toEqual([]);
    expect((await totalsOf(subject, run)).tables.map(({ ranges, differing }) => [ranges > 10, differing])).toEqual([
      [true, []],
      [true, []],
    ]);
  });

  test.each(['FORMAT csv', "FORMAT csv, DELIMITER '\t', NULLSTR 'NULL'", 'FORMAT json', 'FORMAT parquet'])(
    'an export with %s has no differences',
    async (options) => {
      const result = await rowsOf(subject, await save('FROM orders', options));
      expect(result).toMatchObject({ differences: [], notCompared: [], rows: { matched: ROWS } });
    },
  );

  test('the totals lead to damaged rows, and the structure to a leftover', async () => {
    await duckdb.run(`UPDATE orders SET note = NULL WHERE id = 2002; DELETE FROM labels WHERE weight = 6;
      ALTER TABLE orders ADD COLUMN amount integer`);
    expect(unexplainedIn((await followUp(subject, run, 'orders')).rows)).toEqual(['2002 note']);
    expect(unexplainedIn((await followUp(subject, run, 'labels')).rows)).toEqual(['0,é6 missing']);
    expect((await structureOf(subject, run)).differences).toMatchObject([{ kind: 'extra-column', column: 'amount' }]);
  });
});

describe('procopy into Postgres', () => {
  const subject = subjectOf(DDL, { tool: 'procopy', to: 'postgres' }, { schema: 'copied' });
  const run = (sql) => copy(source, sql);

  beforeAll(() =>
    source.exec(`CREATE SCHEMA copied; CREATE TABLE copied.orders AS TABLE orders;
      CREATE TABLE copied.labels AS SELECT shop, name COLLATE "C", token, weight FROM labels`),
  );

  test('a faithful copy has no differences, in another collation too', async () => {
    expect((await structureOf(subject, run)).differences).toEqual([]);
    expect((await totalsOf(subject, run)).tables.flatMap(({ differing }) => differing)).toEqual([]);
    const asJson = (await source.query('SELECT row_to_json(o)::text AS line FROM copied.orders AS o')).rows.map(
      ({ line }) => line,
    );
    for (const text of [await copy(source, 'TABLE copied.orders', 'FORMAT text, HEADER'), asJson.join('\n')])
      expect(await rowsOf(subject, text)).toMatchObject({ differences: [], rows: { matched: ROWS } });
  });

  test('damage is found, and the listed structure stands in for the predicted one', async () => {
    await source.exec(`UPDATE copied.orders SET total = 'NaN' WHERE id = 1999; ALTER TABLE copied.orders RENAME note TO remark;
      INSERT INTO copied.orders (id) VALUES (-5); DROP TABLE copied.labels`);
    expect((await structureOf(subject, run)).differences).toMatchObject([
      { kind: 'missing-table', table: 'labels' },
      { kind: 'missing-column', column: 'note' },
      { kind: 'extra-column', column: 'remark', message: expect.stringContaining('rename to note') },
    ]);
    const listed = readStructure({ name: 'columns.csv', text: await run(structureQuery(subject)) });
    const { totals, rows } = await followUp({ ...subject, listed }, run, 'orders');
    expect(totals.notCompared).toEqual([expect.stringContaining('labels'), expect.stringContaining('orders.note')]);
    expect(unexplainedIn(rows)).toEqual(['-5 extra', '1999 total']);
  });

  test('results that are swapped, cut or stale are refused', async () => {
    const orders = { ...subject, table: 'labels', schema: 'public' };
    const [ours, theirs] = await Promise.all(['source', 'destination'].map((side) => run(totalsQuery(orders, side))));
    const compare =
      (a, b, own = orders) =>
      () =>
        verifyTotals(own, { source: { name: 'a', text: a }, arrived: { name: 'b', text: b } });
    expect(compare(ours, theirs)().unexplained).toBe(0);
    expect(compare(theirs, ours)).toThrow('a has the totals of the destination');
    expect(compare(ours, ours)).toThrow('b has the totals of the source');
    expect(compare(ours, theirs.replace(/.*\n$/, ''))).toThrow('cut short');
    expect(compare(ours, theirs, { ...orders, table: 'orders' })).toThrow('other tables');
    expect(compare(ours, await run(totalsQuery(orders, 'destination', 1)))).toThrow('not the results of one pair');
  });
});
