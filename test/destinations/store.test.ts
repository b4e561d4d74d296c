import { expect, test } from 'vitest';
import { DESTINATIONS, destinationOf } from '../../lib/destinations/registry';
import { convert, REFUSED, UNKNOWN } from '../../lib/rules/rule';
import { worst } from '../../lib/rules/verdict';
import { parseType } from '../../lib/sources/postgres/parse-type';

// The destinations that cannot run here, held to their documentation. test/engines runs the others.

const store = (to, column, type, text, sent) =>
  convert(destinationOf(to).store(column, parseType(type), sent), { text });

test.each(DESTINATIONS.map(({ id }) => id))('a column type that %s does not know is unknown', (to) => {
  const { result, reported } = store(to, 'no_such_type(3)', 'int4', '1');
  expect([result, worst(reported)]).toEqual([UNKNOWN, 'unknown']);
});

test.each([
  ['snowflake', 'DATE', 'int4', '1', UNKNOWN],
  ['snowflake', 'NUMBER(38,38)', 'numeric', '0.5', REFUSED],
  ['snowflake', 'VARCHAR(2)', 'text', '😀😀', '😀😀'],
  ['snowflake', 'VARCHAR(2)', 'text', 'abc', REFUSED],
  ['bigquery', 'INT64', 'numeric(20,0)', '9223372036854775808', REFUSED],
  ['bigquery', 'DATETIME', 'timestamptz', '2024-03-05 14:07:09+00', '2024-03-05T14:07:09'],
  ['bigquery', 'ARRAY<INT64>', 'int4[]', '{1,NULL}', REFUSED],
  ['bigquery', 'ARRAY<INT64>', 'int4[]', null, '[]'],
  ['redshift', 'NUMERIC(19,4)', 'numeric', '1.23456', '1.2346'],
  ['redshift', 'NUMERIC(19,18)', 'numeric', '9.223372036854775808', REFUSED],
  ['redshift', 'VARCHAR(7)', 'text', '😀😀', REFUSED],
  ['redshift', 'TEXT', 'text', 'a'.repeat(257), REFUSED],
  ['parquet', 'timestamp[ms, tz=UTC]', 'timestamptz', '2024-03-05 14:07:09.123456+00', '2024-03-05T14:07:09.123Z'],
  ['parquet', 'TIMESTAMP(NANOS)', 'timestamp', '9999-12-31 00:00:00', REFUSED],
  ['kafka', 'BYTES', 'bytea', '\\x616263', '"YWJj"'],
  ['clickhouse', 'Int64', 'interval', null, '0'],
])('in %s, a %s column that is sent a %s holds what its documentation says (%#)', (to, column, type, text, held) => {
  expect(store(to, column, type, text).result).toBe(held);
});

test('a limit that the tool handles is not reported again', () => {
  expect(store('redshift', 'VARCHAR(2)', 'text', 'abc', { handled: ['length'] }).reported).toEqual([]);
});
