import { beforeAll, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { answerType } from '../../lib/answers/type-answer';
import { answerValue } from '../../lib/answers/value-answer';
import { reviewCatalog } from '../../lib/review';
import { loadParser, readSchema } from '../../lib/sources/postgres/ddl';
import { parseType } from '../../lib/sources/postgres/parse-type';

// Expected values are those that Airbyte's own tests assert, or that its code and public reports show.

const routeTo = (to, settings) => makeRoute({ tool: 'airbyte', to, settings });

function arrived(to, type, text, phase = 'snapshot', settings = {}) {
  const { answers } = answerValue(routeTo(to, settings), parseType(type), { text });
  return answers.find((answer) => answer.leads && (answer.phase ?? phase) === phase);
}

beforeAll(() => loadParser());

test.each([
  ['point', '(1e+24,0)', 'snapshot', '(1.0E24,0.0)'],
  ['box', '(15,18),(3,7)', 'cdc', '(15.0,18.0),(3.0,7.0)'],
  ['hstore', '"size"=>NULL', 'snapshot', '{"size":null}'],
  ['bytea', '\\x31323334', 'cdc', '\\x31323334'],
  ['time', '12:00:00', 'snapshot', '12:00'],
  ['time', '13:00:01.01', 'snapshot', '13:00:01.010'],
  ['timetz', '13:00:01+08', 'snapshot', '13:00:01+08:00'],
  ['timetz', '13:00:00+08', 'cdc', '05:00Z'],
  ['interval', '1 day 02:03:04', 'snapshot', '1 day 02:03:04'],
  ['interval', '1 day 02:03:04', 'cdc', '1 days 02:03:04'],
  ['interval', '1 day 00:00:00.5', 'cdc', '1 days 00:00:00'],
  ['numeric', '1234567890.1234567890123456789', 'snapshot', '1234567890.123456789'],
  ['numeric', '12345678901234567890', 'cdc', '12345678901234567000'],
  ['numeric(20,0)', '9223372036854775808', 'snapshot', null],
  ['numeric(20,0)', '9223372036854775807', 'cdc', null],
  ['float8', '3.4028234663852886e+38', 'snapshot', null],
  ['date', '2299-12-31', 'snapshot', '2299-12-31'],
  ['date', '2300-01-01', 'cdc', null],
  ['boolean[]', '{t,f,NULL}', 'cdc', '[true,false,null]'],
  ['bit[]', '{NULL,1,0}', 'cdc', '[null,true,false]'],
  ['bit(10)[]', '{1111111111}', 'snapshot', '[false]'],
  ['bytea[]', '{"\\\\xb2899e05ab1eeb8c71"}', 'snapshot', '["someBase64xx"]'],
  ['jsonb[]', '{"{\\"foo\\": \\"bar\\"}",NULL}', 'cdc', '["{\\"foo\\": \\"bar\\"}",null]'],
  ['date[]', '{1999-01-08,"1991-02-10 BC"}', 'cdc', '["1999-01-08","1991-02-10 BC"]'],
  ['numeric[]', '{1,NaN}', 'snapshot', null],
  ['text[]', '{{a,b},{c,d}}', 'snapshot', '["{a,b}","{c,d}"]'],
  ['interval[]', '{"1 day"}', 'cdc', null],
])('%s %s in the %s arrives in ClickHouse as %s', (type, text, phase, value) => {
  expect(arrived('clickhouse', type, text, phase).value).toBe(value);
});

test.each(['snapshot', 'cdc'])('a uuid[] arrives as a JSON array in the %s', (phase) => {
  const id = 'c32d69e6-bed0-4adf-a03e-eef3b288da35';
  expect(arrived('bigquery', 'uuid[]', `{${id}}`, phase)).toMatchObject({ value: `["${id}"]`, verdict: 'reshaped' });
});

test('a float8[] of two dimensions is lost in both phases', () => {
  expect(arrived('snowflake', 'float8[]', '{{1,2},{3,4}}')).toMatchObject({ value: null, verdict: 'lossy' });
  expect(arrived('snowflake', 'float8[]', '{{1,2},{3,4}}', 'cdc').verdict).toBe('lossy');
});

test.each([
  ['snowflake', 'unknown'],
  ['bigquery', 'lossy'],
  ['clickhouse', 'lossy'],
  ['postgres', 'fails'],
  ['redshift', 'unknown'],
])('the year 20240 into %s is %s', (to, verdict) => {
  expect(arrived(to, 'timestamp', '20240-03-01 00:00:00').verdict).toBe(verdict);
});

test('each loss says whether _airbyte_meta records it', () => {
  const said = (...given) =>
    arrived(...given)
      .findings.map(({ message }) => message)
      .join(' ');
  expect(said('bigquery', 'numeric', '0.1234567891')).toContain('_airbyte_meta records');
  expect(said('clickhouse', 'numeric', '0.1234567891')).toContain('does not record');
  expect(said('snowflake', 'numeric', '1234567890.1234567890123456789')).toContain('_airbyte_meta records');
  expect(said('snowflake', 'numeric', '1234567890.1234567890123456789', 'cdc')).toContain('does not record');
});

test('Snowflake’s load trims spaces unless that is turned off or the field is quoted', () => {
  expect(arrived('snowflake', 'text', ' a ').value).toBe('a');
  expect(arrived('snowflake', 'text', ' a, ').value).toBe(' a, ');
  expect(arrived('snowflake', 'text', ' a ', 'cdc', { trim_space: 'false' }).verdict).toBe('exact');
});

test('its docs call an integer a number, and its code does not', () => {
  expect(answerType(routeTo('bigquery'), parseType('bigint')).disagreements).toContainEqual(
    expect.objectContaining({ about: 'type', page: 'NUMERIC', source: 'INT64' }),
  );
});

test('names are cleaned, and those that collide are numbered', () => {
  const text = 'CREATE TABLE t (id int PRIMARY KEY, "prix €" int, "Café" int, cafe int, "1st" int)';
  const { tables } = reviewCatalog(readSchema([{ name: 't.sql', text }]).catalog, routeTo('bigquery'));
  expect(tables[0].columns.map(({ arrivesAs }) => arrivesAs)).toEqual(['id', 'prix__', 'Cafe', 'cafe_1', '_1st']);
});
