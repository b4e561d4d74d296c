import { expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { reviewOf, whereIs } from '../review/support';
import { askType, askValue, ids, on } from './ask';

// What Artie's Reader, its drivers and the destinations' own limits do. The right answers come from their code and docs.

test.each([
  ['money', '-$1.50', 'snowflake'],
  ['money', '-$1,234.50', 'postgres'],
  ['date', 'infinity', 'postgres'],
  ['float8', 'NaN', 'snowflake'],
  ['interval', '-1 days -02:00:00', 'snowflake'],
  ['timestamp', '-infinity', 'snowflake'],
  ['timestamptz', '-infinity', 'bigquery'],
  ['numeric(19,0)', '9999999999999999999', 'redshift'],
  ['numeric(19,4)', '922337203685477.5808', 'redshift'],
  ['numeric', '0.1234567891234', 'bigquery'],
])('the %s %s is refused on its way to %s', (type, text, to) => {
  expect(askValue(type, text, to).verdict).toBe('fails');
});

test.each([
  ['int[]', '{}', 'postgres', null],
  ['text[]', '{}', 'bigquery', '[]'],
  ['numeric', '-Infinity', 'postgres', '0'],
  ['numeric(19,4)', '922337203685477.5807', 'redshift', '922337203685477.5807'],
  ['date', '1965-03-01', 'clickhouse', '2144-08-05'],
  ['date', '2149-06-07', 'clickhouse', '1970-01-01'],
  ['date', '0001-01-01', 'clickhouse', '1970-01-01'],
  ['timestamp', '1969-12-31 23:59:59', 'clickhouse', '2106-02-07T06:28:15'],
  ['timestamptz', '2106-02-07 06:28:17+00', 'clickhouse', '1970-01-01T00:00:01Z'],
])('the %s %s arrives in %s as %s', (type, text, to, value) => {
  expect(askValue(type, text, to).value).toBe(value);
});

test.each(['bigquery', 'redshift'])('a backslash stays doubled in %s', (to) => {
  const answer = askValue('text', 'a\\b', to);
  expect([answer.value, ids(answer), answer.findings[0].unconfirmed]).toEqual([
    'a\\\\b',
    ['artie.backslash'],
    undefined,
  ]);
});

test('each limit of a NUMERIC in BigQuery offers the setting that widens it', () => {
  const { findings } = on('implemented', askType('numeric', 'bigquery'));
  const limits = findings.filter(({ verdict }) => verdict === 'fails');
  expect(limits.map(({ fix }) => fix.setting?.name)).toEqual(Array(2).fill('bigQueryNumericForVariableNumeric'));
});

const refusals = (to, sql, id = 'table.refused') => whereIs(reviewOf(sql, makeRoute({ tool: 'artie', to })), id);

test('MySQL takes a key of three text columns, but not of four', () => {
  const table = (name, key) => `CREATE TABLE ${name} (a text, b text, c uuid, d uuid, PRIMARY KEY (${key}));`;
  expect(refusals('mysql', table('three', 'a, b, c') + table('four', 'a, b, c, d'))).toEqual(['four']);
});

test('Databricks refuses a space in a table’s name and brackets in a column’s', () => {
  expect(refusals('databricks', 'CREATE TABLE "order items" (id int PRIMARY KEY)')).toHaveLength(1);
  expect(
    refusals('databricks', 'CREATE TABLE t (id int PRIMARY KEY, "price(usd)" int)', 'table.name-refused'),
  ).toHaveLength(1);
});
