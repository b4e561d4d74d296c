import { expect, test } from 'vitest';
import { makeRoute, notesOn } from '../../lib/answers/routes';
import { destinationDdl } from '../../lib/review';
import { catalogOf, reviewOf, whereIs, whole } from '../review/support';
import { DECLARED } from '../support/values';
import { arrowValue, ids, postgresValue, typeOn } from './ask';

// The values are what pgx 5.3.1 and the scalars of plugin-sdk 4.17.1 gave when they were run as the plugin calls them.

test.each([
  ['int4range', '[1,5)'],
  ['int4multirange', '{[1,5)}'],
  ['oid', '5'],
  ['"char"', 'a'],
  ['numeric[]', '{1.5}'],
  ['time[]', '{10:00:00}'],
  ['numeric(20,0)', '5'],
  ['flag', 't'],
  ['real', 'Infinity'],
  ['timestamp', '12024-03-01 00:00:00'],
  ['timestamptz[]', '{"12024-03-01 00:00:00+00"}'],
])('the %s %s stops the sync', (type, text) => {
  expect(postgresValue(type, text, 'postgres', DECLARED).source.verdict).toBe('fails');
});

test.each([
  ['numeric[]', '{NULL}', '[null]', 'exact'],
  ['date', '12024-03-01', '12024-03-01', 'exact'],
  ['money[]', '{$1.50}', '[]', 'lossy'],
  ['any_enum[]', '{low}', '[]', 'lossy'],
  ['price[]', '{1.50}', '[]', 'lossy'],
])('the %s %s arrives as %s', (type, text, value, verdict) => {
  expect(postgresValue(type, text, 'postgres', DECLARED).source).toMatchObject({ value, verdict });
});

test('ClickHouse’s driver overflows after 2262-04-11', () => {
  const verdictOf = (text) => postgresValue('timestamp', text, 'clickhouse').source.verdict;
  expect(['2262-04-11 23:47:16', '2262-04-11 23:47:17', '2280-01-01 00:00:00'].map(verdictOf)).toEqual([
    'exact',
    'lossy',
    'lossy',
  ]);
});

test('where a failed batch is only logged, the route and the destination’s refusals say so', () => {
  const warns = (to) =>
    notesOn(makeRoute({ tool: 'cloudquery', to })).some(({ id }) => id === 'cloudquery.errors-only-logged');
  expect(['postgres', 'duckdb', 'clickhouse', 'snowflake'].map(warns)).toEqual([false, true, true, true]);
  const messageOf = (type, text) => postgresValue(type, text, 'duckdb').source.findings[0].message;
  expect(messageOf('date', '300000-01-01')).toContain('only logs the error');
  // An error of the source plugin does stop the sync.
  expect(messageOf('date', 'infinity')).not.toContain('only logs the error');
});

test('BigQuery is sent a time in 1 BC, as the lab saw, but none before it', () => {
  const causeOf = (text) =>
    ids(postgresValue('timestamp', text, 'bigquery').source).find((id) => id.endsWith('-stops'));
  expect(causeOf('0001-06-01 00:00:00 BC')).toBe('cloudquery.year-0-stops');
  expect(causeOf('0002-06-01 00:00:00 BC')).toBe('cloudquery.bc-date-stops');
});

// The next two are from the destinations' docs.
test('a Snowflake text column has a greatest length, and a variant keeps a staged null as a value', () => {
  expect(ids(typeOn('postgres', 'snowflake', 'text').source)).toContain('snowflake.text-too-long');
  expect(postgresValue('jsonb', null, 'snowflake').source).toMatchObject({ value: 'null', verdict: 'reshaped' });
});

test('Elasticsearch’s date_nanos starts in 1970', () => {
  const verdictOf = (count) => arrowValue('Timestamp(ns, UTC)', count, 'elasticsearch').source.verdict;
  expect(['0', '-1000'].map(verdictOf)).toEqual(['exact', 'fails']);
});

const review = (to, sql) => reviewOf(sql, makeRoute({ tool: 'cloudquery', to }));
const ORDERS = 'CREATE TABLE t (id int PRIMARY KEY, "order" int NOT NULL, tags text[] NOT NULL, note text)';
const ddl = (to) => whole(destinationDdl(catalogOf(ORDERS), makeRoute({ tool: 'cloudquery', to })));

test('BigQuery gets no NOT NULL, and ClickHouse sorts by the key and NOT NULL columns but arrays', () => {
  expect(ddl('bigquery')).not.toMatch(/^ +`.* NOT NULL/m);
  expect(ddl('clickhouse')).toContain('ORDER BY (`id`, `order`)');
});

test('a reserved word breaks Snowflake’s MERGE, which only a table with a key gets', () => {
  expect(
    whereIs(review('snowflake', `${ORDERS}; CREATE TABLE u ("order" int)`), 'cloudquery.unquoted-name'),
  ).toHaveLength(1);
});

test('a space in a table’s name breaks the load into DuckDB, as recorded, and one in a column’s name does not', () => {
  const sql = 'CREATE TABLE "Odd Name" (id int PRIMARY KEY); CREATE TABLE u (id int PRIMARY KEY, "with space" int)';
  expect(whereIs(review('duckdb', sql), 'cloudquery.unquoted-name')).toEqual(['Odd Name']);
});

test('Elasticsearch takes 520 text columns', () => {
  const columns = Array.from({ length: 520 }, (_, at) => `c${at} text`);
  expect(whereIs(review('elasticsearch', `CREATE TABLE t (${columns})`), 'table.refused')).toEqual([]);
});

test('a partitioned table is copied twice', () => {
  const sql = 'CREATE TABLE p (id int) PARTITION BY RANGE (id); CREATE TABLE p1 PARTITION OF p DEFAULT';
  expect(whereIs(review('duckdb', sql), 'cloudquery.partitions-twice')).toEqual(['p']);
});
