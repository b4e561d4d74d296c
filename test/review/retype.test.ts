import { expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { reviewRetype } from '../../lib/review';
import { parseType } from '../../lib/sources/postgres/parse-type';

const retype = (to, before, after) => reviewRetype(makeRoute({ to }), parseType(before), parseType(after));

test.each([
  ['clickhouse', 'integer', 'bigint', 'lossy', '2147483648'],
  ['bigquery', 'integer', 'bigint', 'exact', undefined],
  ['clickhouse', 'bigint', 'integer', 'exact', undefined],
  ['snowflake', 'integer', 'float8', 'lossy', '1.5'],
  ['snowflake', 'numeric(5,2)', 'numeric(8,2)', 'lossy', '9999.00'],
  ['snowflake', 'numeric(8,2)', 'numeric(5,2)', 'exact', undefined],
  ['clickhouse', 'numeric(10,2)', 'numeric(10,0)', 'lossy', '999999999'],
  ['postgres', 'real', 'float8', 'lossy', '0.123456789012'],
  ['bigquery', 'date', 'timestamptz', 'lossy', '2024-03-05 14:07:09'],
  ['clickhouse', 'uuid', 'text', 'lossy', 'abc'],
  ['clickhouse', 'varchar(5)', 'text', 'exact', undefined],
  ['clickhouse', 'integer[]', 'bigint[]', 'lossy', '{2147483648}'],
  ['postgres', 'integer[]', 'bigint[]', 'fails', '{2147483648}'],
  ['clickhouse', 'numeric(10,2)', 'text', 'lossy', 'abc'],
])('PeerDB keeps the old column in %s: %s to %s is %s', (to, before, after, verdict, example) => {
  const outcome = retype(to, before, after);
  expect([outcome.verdict, outcome.example?.before]).toEqual([verdict, example]);
});

// The recordings show an interval as JSON in ClickHouse, and a uuid in Snowflake as Postgres prints it.
test.each([
  ['clickhouse', 'interval', 'reshaped'],
  ['clickhouse', 'bytea', 'reshaped'],
  ['clickhouse', 'point', 'reshaped'],
  ['snowflake', 'uuid', 'exact'],
])('old rows in %s keep the form in which a %s arrived before it became text: %s', (to, before, verdict) => {
  expect(retype(to, before, 'text').ownVerdict).toBe(verdict);
});

test('the findings of a column that is never created do not count', () => {
  expect(retype('bigquery', 'integer', 'numeric(50,10)')).toMatchObject({
    verdict: 'lossy',
    columns: [{ type: 'INT64' }],
    findings: [],
  });
});
