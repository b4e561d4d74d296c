import { expect, test } from 'vitest';
import { measure } from '../../lib/probe/measure';
import { probeType, valueTable } from '../../lib/probe/probe';
import { effectOf } from '../../lib/probe/recorded/effect';

test.each([
  ['numeric(10,2)', '1234.50', 'duckdb', 'DECIMAL(38,9)', '1234.500000000', 'unchanged'],
  ['numeric(10,2)', '1234.50', 'duckdb', 'DOUBLE', '1234.5', 'reshaped'],
  ['numeric', '123456789012345678', 'duckdb', 'DOUBLE', '1.2345678901234568e+17', 'changed'],
  ['numeric', 'NaN', 'duckdb', 'DECIMAL(38,9)', '0', 'changed'],
  ['numeric(10,2)', '1234.50', 'kafka', 'org.apache.kafka.connect.data.Decimal', '"AeI6"', 'reshaped'],
  ['integer', '42', 'kafka', 'INT32', '42', 'unchanged'],
  ['text', 'a\\b', 'kafka', 'STRING', '"a\\\\b"', 'unchanged'],
  ['real', '1.1', 'bigquery', 'FLOAT64', '1.100000023841858', 'unchanged'],
  // This is what MySQL makes of the type BOOLEAN.
  ['boolean', 't', 'mysql', 'tinyint(1)', '1', 'unchanged'],
  ['boolean', 't', 'mysql', 'smallint', '1', 'reshaped'],
  ['date', '1965-03-01', 'kafka', 'io.debezium.time.Date', '-1767', 'reshaped'],
  ['date', 'infinity', 'duckdb', 'DATE', '9999-12-31', 'changed'],
  ['timestamp', '1970-01-01 00:00:01.000001', 'kafka', 'io.debezium.time.Timestamp', '1000', 'changed'],
  ['timestamptz', '2024-03-05 19:07:09+00', 'snowflake', 'TEXT', '2024-03-05T14:07:09-05:00', 'reshaped'],
  ['timestamptz', '2024-03-05 19:07:09+00', 'clickhouse', 'DateTime64(6)', '2024-03-05T19:07:09Z', 'unchanged'],
  ['timetz', '14:07:09+03', 'duckdb', 'TIME', '11:07:09', 'changed'],
  ['interval', '1 mon', 'duckdb', 'INTERVAL', '30 days', 'changed'],
  ['interval', '1 year 2 mons 04:05:06.5', 'bigquery', 'STRING', 'P1Y2M0DT4H5M6.5S', 'reshaped'],
  ['bytea', '\\x00ff6162', 'clickhouse', 'String', 'AP9hYg==', 'reshaped'],
  ['json', '{"a": 1, "a": 2}', 'postgres', 'jsonb', '{"a": 2}', 'changed'],
  ['jsonb', '{"id": 9007199254740993}', 'duckdb', 'JSON', '{"id":9007199254740992}', 'changed'],
  ['text', '', 'snowflake', 'TEXT', null, 'nulled'],
  ['integer[]', '{{42},{42}}', 'clickhouse', 'Array(Int32)', '[42,42]', 'changed'],
  ['integer[]', '{42,NULL}', 'clickhouse', 'Array(Int32)', '[42,0]', 'changed'],
  ['date[]', '{2024-03-05}', 'duckdb', 'JSON', '["2024-03-05"]', 'reshaped'],
  ['hstore', '"a"=>NULL', 'duckdb', 'JSON', '{"a":null}', 'reshaped'],
  ['inet', '192.168.1.5/24', 'duckdb', 'VARCHAR', '192.168.1.5', 'changed'],
  ['point', '(1,2)', 'duckdb', 'VARCHAR', 'some other form', 'unclear'],
])('%s %s, which arrives in %s %s as %s, is %s', (type, source, to, column, value, effect) => {
  expect(effectOf({ to, type: probeType(type), source, column, arrival: { value } })).toBe(effect);
});

test('a value is found in a child table, and in the last version of its row that is not deleted', () => {
  const table = valueTable(probeType('integer[]'), 'test', [{ text: '{1,2}', rare: false }]);
  const [{ id }] = table.values;
  const row = (cells) =>
    new Map(Object.entries(cells).map(([name, text]) => [name, { type: 'VARCHAR', text: String(text) }]));
  const arrivalIn = (...arrived) =>
    measure([table], { to: 'duckdb', manifest: new Map([[id, undefined]]), arrived }).values[0].arrival;

  const children = [
    ['b', 0, 9],
    ['a', 1, 2],
    ['a', 0, 1],
  ].map(([_parent_id, _list_idx, value]) => row({ _parent_id, _list_idx, value }));
  expect(
    arrivalIn({ name: `${table.name}__v`, rows: children }, { name: table.name, rows: [row({ id, _row_id: 'a' })] }),
  ).toMatchObject({
    value: '["1","2"]',
    elsewhere: 'a child table',
  });
  const versions = [row({ id, v: 'old' }), row({ id, v: 'new' }), row({ id, v: '', _is_deleted: 1 })];
  expect(arrivalIn({ name: table.name, rows: versions }).value).toBe('new');
});
