import { describe, expect, test } from 'vitest';
import { askType, ids, on, route } from './ask';

const source = (...question) => on('implemented', askType(...question));
const cells = (row) => row.split(' | ');
const DESTINATIONS = cells(
  'snowflake | bigquery | redshift | databricks | postgres | sqlserver | mysql | clickhouse | iceberg | motherduck | parquet',
);

test('Snowflake is the default destination', () => expect(route().to).toBe('snowflake'));

// biome-ignore format: one row a type
test.each([
  ['numeric(10,2)', 'NUMERIC(10, 2) | NUMERIC(10, 2) | NUMERIC(10, 2) | DECIMAL(10, 2) | NUMERIC(10, 2) | NUMERIC(10, 2) | DECIMAL(10, 2) | DECIMAL(10, 2) | DECIMAL(10, 2) | DECIMAL(10, 2) | decimal128(10, 2)'],
  ['numeric(39,5)', 'STRING | BIGNUMERIC(39, 5) | TEXT | STRING | NUMERIC(39, 5) | VARCHAR(MAX) | DECIMAL(39, 5) | DECIMAL(39, 5) | STRING | TEXT | decimal256(39, 5)'],
  ['numeric(77)', 'STRING | STRING | TEXT | STRING | NUMERIC(77, 0) | VARCHAR(MAX) | TEXT | String | STRING | TEXT | string'],
  ['numeric', 'STRING | NUMERIC | TEXT | STRING | NUMERIC | VARCHAR(MAX) | DECIMAL(65, 5) | String | STRING | DECIMAL | string'],
  ['money', 'STRING | NUMERIC | TEXT | STRING | NUMERIC | VARCHAR(MAX) | DECIMAL(65, 5) | String | STRING | DECIMAL | string'],
])('%s in every destination', (type, expected) => {
  expect(DESTINATIONS.map((to) => source(type, to).type)).toEqual(cells(expected));
});

test.each([
  ['numeric(5,6)', 'snowflake', {}, 'NUMERIC(7, 6)'],
  ['numeric(9,0)', 'snowflake', {}, 'NUMERIC(9, 0)'],
  ['numeric(31,2)', 'bigquery', {}, 'NUMERIC(31, 2)'],
  ['numeric(32,2)', 'bigquery', {}, 'BIGNUMERIC(32, 2)'],
  ['numeric(39,0)', 'bigquery', {}, 'STRING'],
  ['numeric(40,31)', 'mysql', {}, 'TEXT'],
  ['numeric', 'bigquery', { bigQueryNumericForVariableNumeric: 'true' }, 'BIGNUMERIC'],
  ['timestamp', 'snowflake', { forceUTCTimezone: 'true' }, 'timestamp_tz'],
  ['bytea', 'postgres', { writeRawBinaryValues: 'true' }, 'bytea'],
  ['bytea', 'databricks', { writeRawBinaryValues: 'true' }, 'BINARY'],
])('%s into %s with %o is %s', (type, to, settings, expected) => {
  expect(source(type, to, settings).type).toBe(expected);
});

test('a string in the key gets a length where the destination needs one', () => {
  const types = ['sqlserver', 'mysql', 'snowflake'].map((to) => source('text', to, {}, { key: true }).type);
  expect(types).toEqual(['VARCHAR(900)', 'VARCHAR(255)', 'string']);
});

test.each([
  ['integer', 'snowflake', 'exact'],
  ['text', 'redshift', 'exact'],
  ['jsonb', 'snowflake', 'exact'],
  ['timestamptz', 'bigquery', 'exact'],
  ['numeric', 'snowflake', 'reshaped'],
  ['uuid', 'snowflake', 'reshaped'],
  ['int[]', 'bigquery', 'reshaped'],
  ['time', 'snowflake', 'lossy'],
  ['time(3)', 'snowflake', 'exact'],
  ['timetz', 'snowflake', 'lossy'],
  ['interval', 'snowflake', 'lossy'],
  ['float8', 'parquet', 'lossy'],
  ['float4', 'parquet', 'exact'],
  ['tsvector', 'snowflake', 'lossy'],
  ['numeric', 'clickhouse', 'fails'],
  ['numeric(38,38)', 'snowflake', 'fails'],
  ['numeric(5,-2)', 'snowflake', 'unknown'],
])('%s into %s is %s', (type, to, verdict) => expect(askType(type, to).verdict).toBe(verdict));

test.each(cells('box | circle | line | lseg | path | polygon | tsquery | pg_lsn | int4multirange'))(
  '%s stops the table',
  (type) => expect(source(type)).toMatchObject({ type: null, verdict: 'fails' }),
);

test('raw bytes fail or are unknown where Artie has no type for them', () => {
  const verdicts = ['clickhouse', 'motherduck', 'parquet', 'snowflake'].map(
    (to) => source('bytea', to, { writeRawBinaryValues: 'true' }).verdict,
  );
  expect(verdicts).toEqual(['fails', 'fails', 'fails', 'unknown']);
});

describe('the page against the source', () => {
  test.each(['uuid', 'bool', 'bit(1)', 'inet'])('it is silent on %s', (type) => {
    const answer = askType(type);
    expect(ids(on('documented', answer))).toEqual(['unmapped-type']);
    expect(answer.disagreements).toEqual([]);
  });

  test.each(['bigint', 'numeric(10,2)', 'time(3)', 'text', 'varchar(20)', 'char(10)'])('they agree on %s', (type) => {
    expect(askType(type).disagreements).toEqual([]);
  });

  test('a column declared as a string is one on the page too', () => {
    expect(on('documented', askType('text'))).toMatchObject({ type: 'string', verdict: 'exact' });
  });

  const value = (page, actual) => ({ about: 'value', page: { value: page }, source: { value: actual } });
  const stored = (page, actual) => ({ about: 'step', label: 'Stored as', page, source: actual });
  test.each([
    ['time', 'snowflake', value('14:07:09.123456', '14:07:09.123')],
    ['timetz', 'snowflake', value('14:07:09.123456+03', '11:07:09.123456')],
    ['timestamp', 'parquet', value('2024-03-05T14:07:09.123456', '2024-03-05T14:07:09.123')],
    ['timestamp', 'clickhouse', value('2024-03-05T14:07:09.123456', '2024-03-05T14:07:09')],
    ['date', 'snowflake', value('10000-01-01', null)],
    ['float8', 'parquet', value('16777217', '16777216')],
    ['numeric', 'snowflake', stored('a number', 'text')],
    ['money', 'redshift', stored('a number', 'text')],
    ['json', 'snowflake', value('{"b": 1, "a": 2}', '{"a":2,"b":1}')],
    ['jsonb', 'databricks', stored('a JSON object', 'text')],
    ['int[]', 'bigquery', value('[[42],[42]]', '["[42]","[42]"]')],
    ['bytea', 'snowflake', stored('it is, with no transform', 'base64 text')],
    ['bit(5)', 'bigquery', stored('it is, with no transform', 'base64 text')],
    ['interval', 'postgres', stored('it is, with no transform', 'a count of microseconds')],
    ['point', 'snowflake', stored('it is, with no transform', 'GeoJSON')],
    ['int[]', 'redshift', stored('an array', 'JSON text')],
    ['int8[]', 'snowflake', value('[9007199254740993]', '[9007199254740992]')],
  ])('they part on %s into %s', (type, to, disagreement) => {
    expect(askType(type, to).disagreements).toContainEqual(expect.objectContaining(disagreement));
  });
});
