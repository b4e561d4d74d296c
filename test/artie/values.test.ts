import { PGlite } from '@electric-sql/pglite';
import { afterAll, describe, expect, test } from 'vitest';
import { leadingPlans } from '../../lib/answers/plans';
import { askValue, ids, route, typeNamed } from './ask';

const PLACEHOLDER = '__debezium_unavailable_value';
const FEATURE = '{"type":"Feature","geometry":{"type":"Point","coordinates":[2.2945,48.8584]}}';
const POINT_3857 = '0101000020110F0000000000000000F03F0000000000000040';

// biome-ignore format: one row a value
test.each([
  ['bit(1)', '1', 'snowflake', 'true', 'reshaped'],
  ['bit(5)', '10101', 'snowflake', 'FQ==', 'reshaped'],
  ['bit(10)', '1000000001', 'snowflake', 'AQI=', 'reshaped'],
  ['varbit', '0010101', 'snowflake', 'FQ==', 'lossy'],
  ['money', '$1,234.50', 'snowflake', '1234.50', 'reshaped'],
  ['money', '$0.05', 'bigquery', '0.05', 'reshaped'],
  ['bytea', '\\x616263', 'snowflake', 'YWJj', 'reshaped'],
  ['bigint', '9223372036854775807', 'snowflake', '9223372036854775807', 'exact'],
  ['numeric', '1.50', 'snowflake', '1.50', 'reshaped'],
  ['numeric', '1.1234565', 'mysql', '1.12346', 'lossy'],
  ['numeric(10,2)', 'NaN', 'snowflake', null, 'lossy'],
  ['float8', 'Infinity', 'snowflake', undefined, 'fails'],
  ['float8', '16777217', 'parquet', '16777216', 'lossy'],
  ['float8', '1e+39', 'parquet', undefined, 'fails'],
  ['time', '12:34:56.789123', 'snowflake', '12:34:56.789', 'lossy'],
  ['time', '14:07:09.12', 'databricks', '14:07:09.12', 'reshaped'],
  ['timetz', '05:34:17.746572-05', 'snowflake', '10:34:17.746572', 'lossy'],
  ['timetz', '01:00:00+03', 'snowflake', '22:00:00', 'lossy'],
  ['timetz', '05:34:17+05:30', 'snowflake', undefined, 'fails'],
  ['timetz', '05:34:17.75+00', 'snowflake', undefined, 'fails'],
  ['interval', '1 mon', 'snowflake', '2629800000000', 'lossy'],
  ['interval', '-1 days +00:00:00.5', 'snowflake', '-86399500000', 'reshaped'],
  ['date', '10000-01-01', 'snowflake', null, 'lossy'],
  ['timestamp', '12024-03-01 00:00:00', 'snowflake', null, 'lossy'],
  ['timestamp', '9999-12-31 23:59:59', 'snowflake', '9999-12-31T23:59:59', 'exact'],
  ['timestamp', '2024-03-05 14:07:09.123456', 'parquet', '2024-03-05T14:07:09.123', 'lossy'],
  ['timestamptz', '2024-03-05 14:07:09.123456+00', 'redshift', '2024-03-05T14:07:09.123456Z', 'exact'],
  ['timestamptz', '0001-06-01 00:00:00+00 BC', 'snowflake', null, 'lossy'],
  ['timestamptz', 'infinity', 'snowflake', undefined, 'fails'],
  ['json', '{"b": 1, "a": 1.50}', 'snowflake', '{"a":1.50,"b":1}', 'reshaped'],
  ['json', '{"a": 1, "a": 2}', 'snowflake', '{"a":2}', 'lossy'],
  ['jsonb', '{"id": 9007199254740993}', 'snowflake', '{"id":9007199254740993}', 'exact'],
  ['jsonb', '{"a": "<"}', 'sqlserver', '{"a":"\\u003c"}', 'reshaped'],
  ['jsonb', 'null', 'snowflake', null, 'lossy'],
  ['text', '{"a":1}', 'snowflake', '{"a":1}', 'exact'],
  ['text', 'a\\b', 'snowflake', 'a\\\\b', 'unknown'],
  ['text', 'a\\b', 'postgres', 'a\\b', 'exact'],
  ['text', '__artie_null_value', 'snowflake', null, 'lossy'],
  ['hstore', '"a"=>"1", "b"=>NULL', 'snowflake', '{"a":"1"}', 'lossy'],
  ['point', '(2.2945,48.8584)', 'bigquery', FEATURE, 'reshaped'],
  ['point', '(2.2945,48.8584)', 'snowflake', JSON.stringify(FEATURE), 'reshaped'],
  ['geometry', POINT_3857, 'bigquery', '{"type":"Feature","geometry":{"type":"Point","coordinates":[1,2]},"properties":null}', 'lossy'],
  ['int8[]', '{9007199254740993}', 'snowflake', '[9007199254740992]', 'lossy'],
  ['int[]', '{{1,2},{3,NULL}}', 'snowflake', '[[1,2],[3,null]]', 'exact'],
  ['int[]', '{1,NULL}', 'bigquery', '["1","null"]', 'lossy'],
  ['jsonb[]', '{1,NULL,"[2, 3]"}', 'postgres', '["1","null","[2,3]"]', 'lossy'],
  ['text[]', '{a,b}', 'clickhouse', '["a","b"]', 'exact'],
  ['int[]', '{}', 'parquet', null, 'lossy'],
  ['int[]', null, 'clickhouse', '[]', 'lossy'],
  ['jsonb', null, 'clickhouse', '{}', 'lossy'],
  ['integer', null, 'clickhouse', '0', 'lossy'],
  ['integer', null, 'snowflake', null, 'exact'],
  // Values that are not in the probe. The real Artie gave these results in the lab.
  ['time', '00:00:00', 'mysql', undefined, 'fails'],
  ['time', '00:00:00.0005', 'mysql', undefined, 'fails'],
  ['time', '00:00:00.001', 'mysql', '00:00:00.001', 'exact'],
  ['date', '0001-01-01', 'mysql', undefined, 'fails'],
  ['date', '0500-06-01', 'mysql', '0500-06-01', 'exact'],
  ['varbit', '', 'postgres', undefined, 'fails'],
  ['jsonb', 'true', 'sqlserver', '1', 'lossy'],
  ['jsonb', '"true"', 'mysql', 'true', 'lossy'],
  ['jsonb', '" 1"', 'postgres', '1', 'lossy'],
  ['jsonb', '""', 'bigquery', null, 'lossy'],
  ['jsonb', '"a<b\\u0001"', 'motherduck', '"a<b\\x01"', 'unknown'],
  ['jsonb', '{"a": "__debezium_unavailable_value"}', 'snowflake', '{"key":"__debezium_unavailable_value"}', 'lossy'],
  ['geometry', '0104000000010000000101000000000000000000F87F000000000000F87F', 'bigquery', '{"type":"Feature","geometry":{"type":"MultiPoint","coordinates":[null]},"properties":null}', 'reshaped'],
])('%s %s into %s', (type, text, to, value, verdict) => {
  const answer = askValue(type, text, to);
  expect([answer.value, answer.verdict]).toEqual([value, verdict]);
});

// The expected values in the next three groups are what the real Artie gave in the lab.

describe('what only a dropped repeat of a key holds does no harm', () => {
  const postgres = new PGlite();
  afterAll(() => postgres.close());
  const DEEP = `${'['.repeat(101)}${']'.repeat(101)}`;
  const LONG = '0.1234567890123456789012345678901234567890123';

  test.each([
    ['postgres', '"\\u0000"', 'postgres.jsonb-nul'],
    ['postgres', '1e999999', 'postgres.jsonb-huge-number'],
    ['mysql', '1e999', 'mysql.json-huge-number-stops'],
    ['mysql', DEEP, 'mysql.json-depth'],
    ['mysql', LONG, 'mysql.json-wide-number'],
    ['snowflake', `"${PLACEHOLDER}"`, 'artie.json-placeholder'],
  ])('into %s: %$', async (to, member, id) => {
    const [dropped, kept] = [`{"a":${member},"a":1}`, `{"a":1,"\\u0061":${member}}`];
    const answer = askValue('json', dropped, to);
    expect([JSON.parse(answer.value), ids(answer).includes(id)]).toEqual([{ a: 1 }, false]);
    expect(ids(askValue('json', kept, to))).toContain(id);

    // The audit's SQL agrees, even beside text that looks like its own markers.
    const beside = (document) => `{"\\u0002x": "\\u00010000\\\\\\"", "s": "\\ud83d", ${document.slice(1)}`;
    const { predicate } = leadingPlans(route(to), typeNamed('json'), {})[0].step.rules.find((rule) => rule.id === id);
    const documents = [dropped, kept, beside(dropped), beside(kept)];
    const { rows } = await postgres.query(`SELECT ${predicate('c')} AS hit FROM unnest($1::text[]::json[]) AS c`, [
      documents,
    ]);
    expect(rows.map(({ hit }) => hit === true)).toEqual([false, true, false, true]);
  });

  test('in an array too, where only Reader’s floats come first', () => {
    const inArray = (member) => `{"{\\"a\\":${member},\\"a\\":1}"}`;
    expect(askValue('json[]', inArray(DEEP), 'mysql').value).toBe('[{"a":1}]');
    expect(askValue('json[]', inArray('1e999'), 'mysql').verdict).toBe('fails');
  });
});

describe('Debezium’s placeholder', () => {
  const [STRING, DOCUMENT] = [`"${PLACEHOLDER}"`, `{"key":"${PLACEHOLDER}"}`];

  // Alone, such values got no column in Postgres or ClickHouse. The last cell is what arrived beside another row.
  test.each([
    ['text', PLACEHOLDER, 'postgres', PLACEHOLDER],
    ['varchar', PLACEHOLDER, 'clickhouse', PLACEHOLDER],
    ['bytea', `\\x${Buffer.from(PLACEHOLDER).toString('hex')}`, 'snowflake', PLACEHOLDER],
    ['text[]', `{${PLACEHOLDER}}`, 'postgres', `[${STRING}]`],
    ['text[]', `{${PLACEHOLDER}}`, 'mysql', STRING],
    ['jsonb[]', `{${JSON.stringify(STRING)}}`, 'clickhouse', `[${STRING}]`],
    ['json', STRING, 'postgres', STRING],
    ['json', `{${STRING}: 2}`, 'parquet', STRING],
    ['json', `{${STRING}: 2}`, 'clickhouse', DOCUMENT],
    ['hstore', `${STRING}=>"1"`, 'bigquery', DOCUMENT],
  ])('as the %s %s into %s', (type, text, to, value) => {
    const answer = askValue(type, text, to);
    expect([answer.value, answer.verdict, ids(answer)]).toEqual([value, 'lossy', ['artie.placeholder']]);
  });

  test.each([
    ['text', `x${PLACEHOLDER}y`],
    ['text[]', `{${PLACEHOLDER},a}`],
    ['jsonb', `{"a": ${STRING}}`],
  ])('the %s %s gets its column in Postgres', (type, text) => {
    expect(askValue(type, text, 'postgres').verdict).toBe('exact');
  });

  test('BigQuery is sent it in place of a JSON string that holds it', () => {
    expect(askValue('jsonb', `"a${PLACEHOLDER}"`, 'bigquery').value).toBe(DOCUMENT);
  });
});

test.each([
  [[], [null]],
  [[[1, 2]], [[], [1, 2]]],
  [
    [
      [1.5, 2],
      [3.5, 4.5],
    ],
    [[], [1.5, 2], [3.5, 4.5]],
  ],
  [
    [
      [1, 2],
      [1.5, 3],
    ],
    [null, [1, 2], [1.5, 3]],
  ],
  [
    [
      [1e19, 2],
      [1, 2],
    ],
    [null, [1e19, 2], [1, 2]],
  ],
  [
    [
      [1e19, -2],
      [1.5, 2],
    ],
    [[], [1e19, -2], [1.5, 2]],
  ],
])('in ClickHouse, a MultiPoint of an empty point and %j has the coordinates %j', (points, coordinates) => {
  const doubles = (point) => Buffer.from(Float64Array.from(point).buffer).toString('hex');
  const parts = [[Number.NaN, Number.NaN], ...points].map((point) => `0101000000${doubles(point)}`);
  const shape = `01040000000${parts.length}000000${parts.join('')}`.toUpperCase();
  expect(JSON.parse(askValue('geometry', shape, 'clickhouse').value).geometry.coordinates).toEqual(coordinates);
});

test('settings change values', () => {
  expect(askValue('numeric', '0.1234567899', 'bigquery', { truncateExceededValues: 'true' }).value).toBe('0.123456789');
  expect(askValue('bytea', '\\x00ff', 'postgres', { writeRawBinaryValues: 'true' }).value).toBe('0x00FF');
});

describe('long values', () => {
  const MARKER = '__artie_exceeded_value';

  test('Redshift counts bytes, and marks or cuts', () => {
    const full = 'a'.repeat(65_535);
    expect(askValue('text', full, 'redshift').verdict).toBe('exact');
    expect(askValue('text', 'é'.repeat(32_768), 'redshift').value).toBe(MARKER);
    expect(askValue('text', `${full}b`, 'redshift', { truncateExceededValues: 'true' }).value).toBe(full);
    expect(askValue('bytea', `\\x${'00'.repeat(49_150)}`, 'redshift').value).toBe(MARKER);
  });

  test('a numeric in Redshift’s TEXT has 256 bytes unless the column may grow', () => {
    const long = '9'.repeat(257);
    expect(askValue('numeric', long, 'redshift').value).toBe(MARKER);
    expect(askValue('numeric', long, 'redshift', { expandStringPrecision: 'true' }).value).toBe(long);
  });

  test('Snowflake marks text and documents past 16 MB', () => {
    const long = 'a'.repeat(16_777_217);
    expect(askValue('text', long, 'snowflake').value).toBe(MARKER);
    expect(askValue('jsonb', `{"a": "${long}"}`, 'snowflake').value).toBe(`{"key":"${MARKER}"}`);
  });

  test('SQL Server and MySQL mark only a column that has a length', () => {
    const long = 'a'.repeat(901);
    expect(askValue('text', long, 'sqlserver').verdict).toBe('exact');
    expect(askValue('text', long, 'sqlserver', {}, { key: true }).value).toBe(MARKER);
    expect(askValue('text', long, 'mysql', {}, { key: true }).value).toBe(MARKER);
    expect(ids(askValue('text', long.repeat(100), 'mysql'))).toEqual(['mysql.text-too-long']);
  });
});
