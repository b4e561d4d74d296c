import { beforeAll, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { answerType } from '../../lib/answers/type-answer';
import { answerValue } from '../../lib/answers/value-answer';
import { readKafkaJson } from '../../lib/destinations/read-back/kafka-json';
import { placesOf, reviewCatalog } from '../../lib/review';
import { loadParser, readSchema } from '../../lib/sources/postgres/ddl';
import { parseType } from '../../lib/sources/postgres/parse-type';

// What the recordings do not cover. Expected values are from runs of 3.7.1 and 3.6.1, or from Debezium's own tests.

const routeWith = (settings, to = 'kafka') => makeRoute({ tool: 'debezium', to, settings });
const NANOSECONDS = { 'time.precision.mode': 'nanoseconds' };

function arrived(type, text, settings, column) {
  return answerValue(routeWith(settings), parseType(type), { text }, column).answers.findLast(({ leads }) => leads);
}

/** The ids of a review's findings, each with its columns. */
function findingsOf(text, settings, to) {
  const { causes } = reviewCatalog(readSchema([{ name: 't.sql', text }]).catalog, routeWith(settings, to));
  return Object.fromEntries(
    causes.map((cause) => [cause.id, placesOf(cause).flatMap(({ column, atRisk }) => atRisk ?? column)]),
  );
}

beforeAll(() => loadParser());

test.each([
  ['timestamp', '9999-12-31 00:00:00', NANOSECONDS, null],
  ['timestamp', '2262-04-11 23:47:16.854775', NANOSECONDS, '9223372036854775000'],
  ['timestamp', '2262-04-11 23:47:16.854776', NANOSECONDS, null],
  ['timestamp', '1677-09-21 00:12:43.145225', NANOSECONDS, null],
  ['timestamp', '1677-09-21 00:12:44', NANOSECONDS, '-9223372036000000000'],
  ['timestamp', '294276-12-31 23:59:59', {}, '9223372036854775807'],
  ['timestamp(3)', '1965-03-01 05:30:45.001', {}, '-152648954999'],
  ['timestamp(3)', 'infinity', {}, '9223372036825200000'],
  ['timestamp(3)', 'infinity', { release: '3.6' }, '9223372036825200'],
  ['timestamptz(3)', '2024-03-05 14:07:09.12+00', {}, '"2024-03-05T14:07:09.120Z"'],
  ['timetz', '19:59:43+00:19:32', {}, null],
  ['numeric[]', '{{NaN,215.9420},{NaN,215.9420}}', {}, null],
  ['interval', '00:00:00.000249', {}, '248'],
  ['interval', '178000000 years', {}, '9223372036854775807'],
  ['numeric', '-128', {}, '{"scale":0,"value":"gA=="}'],
  ['numeric(20,10)', '0.0000000100', { 'decimal.format': 'NUMERIC' }, '1.00E-8'],
  ['real', '1e-45', {}, '1.4E-45'],
  ['bit(16)', '0000000000000001', {}, '"AQ=="'],
  ['bit(3)[]', '{101}', {}, null],
  ['hstore', '"a"=>"1", "b"=>"2", "zz"=>"4"', {}, '"{\\"zz\\":\\"4\\",\\"a\\":\\"1\\",\\"b\\":\\"2\\"}"'],
  ['text', '😀\u001f', {}, '"\\uD83D\\uDE00\\u001F"'],
  ['vector(3)', '[1,2,3]', {}, '[1.0,2.0,3.0]'],
  ['sparsevec(3000)', '{1:201,9:209}/3000', {}, '{"dimensions":3000,"vector":[[1,201.0],[9,209.0]]}'],
])('%s %s with %j is sent as %s', (type, text, settings, json) => {
  expect(arrived(type, text, settings).value).toBe(json);
});

test.each([
  ['numeric(10,2)', '-1234.50', '-1234.50'],
  ['numeric[]', '{1.5,NULL}', '[1.5, null]'],
  ['timestamp', '1965-03-01 05:30:45.5', '1965-03-01 05:30:45.5'],
  ['date', 'infinity', '5877611-06-21'],
])('%s %s is shown decoded', (type, text, decoded) => {
  expect(arrived(type, text).details).toEqual([{ label: 'Decoded', text: decoded }]);
});

test('a value that cannot be converted stops a NOT NULL column, unless it has a default', () => {
  expect(arrived('timestamp', '9999-12-31 00:00:00', NANOSECONDS, { notNull: true }).refused).toBe(true);
  expect(arrived('varbit(1)', '', {}, { notNull: true }).refused).toBe(true);
  expect(arrived('numeric(5,2)', 'NaN', {}, { notNull: true, hasDefault: true }).verdict).toBe('lossy');
});

test('fail mode stops at NaN, but still sends NULL for a timestamp beyond nanoseconds', () => {
  const fail = { ...NANOSECONDS, 'event.converting.failure.handling.mode': 'fail' };
  expect(arrived('numeric(5,2)', 'NaN', fail).refused).toBe(true);
  expect(arrived('timestamp', '9999-12-31 00:00:00', fail).value).toBeNull();
});

test('NULL arrives as the default only for the types whose default is copied', () => {
  const schema = `CREATE DOMAIN d AS int; CREATE TABLE t (id int PRIMARY KEY, plain int, n int DEFAULT 5,
    at timestamptz DEFAULT now(), loose numeric DEFAULT 1, dom d DEFAULT 4, list int[] DEFAULT '{1}', m money DEFAULT 1)`;
  expect(findingsOf(schema)['debezium.null-as-default'].toSorted()).toEqual(['at', 'n']);
  expect(findingsOf(schema, { 'replace.null.with.default': 'false' })).not.toHaveProperty(['debezium.null-as-default']);
});

test('an unchanged large value without a placeholder stops a NOT NULL column', () => {
  const schema = 'CREATE TABLE t (id int PRIMARY KEY, a float8[] NOT NULL, b float8[], c int[] NOT NULL);';
  expect(findingsOf(schema)['debezium.unchanged-toast-stops']).toEqual(['a']);
  expect(findingsOf(`${schema} ALTER TABLE t REPLICA IDENTITY FULL`)).not.toHaveProperty([
    'debezium.unchanged-toast-stops',
  ]);
});

test('a table without a key and with a full identity stops only the sink', () => {
  const schema = 'CREATE TABLE t (n int); ALTER TABLE t REPLICA IDENTITY FULL';
  expect(findingsOf(schema)).toEqual({});
  expect(Object.keys(findingsOf(schema, {}, 'postgres'))).toEqual(['debezium.no-message-key']);
});

test('a recording of several modes is cited for a type that only one of them affects', () => {
  const cites = (type, settings) => answerType(routeWith(settings), parseType(type)).answers[0].evidence[0].kind;
  expect(cites('timestamp', NANOSECONDS)).toBe('recorded');
  expect(cites('money', { 'money.fraction.digits': '3' })).toBe('source');
});

test('a bit without a length is unknown', () => {
  for (const to of ['kafka', 'postgres'])
    expect(answerType(routeWith({}, to), parseType('"bit"')).answers[0].verdict).toBe('unknown');
});

test.each(['geometry(LineString,4326)', 'geography(MultiLineString)', 'geometry(Geometry,3857)'])(
  'a review warns that a line of one point in a %s stops the sink',
  (type) => {
    const schema = `CREATE TABLE t (id int PRIMARY KEY, line ${type}, spot geometry(Point))`;
    expect(findingsOf(schema, {}, 'postgres')['debezium.invalid-shape-stops']).toEqual(['line']);
  },
);

test('the reader keeps the converter’s own escapes', () => {
  const schema = { type: 'struct', name: 't', fields: [{ field: 'v', type: 'string' }] };
  const [{ rows }] = readKafkaJson(`{"schema":${JSON.stringify(schema)},"payload":{"v":"\\uD83D\\uDE00\\u001F"}}`, 'f');
  expect(rows[0].get('v').text).toBe('"\\uD83D\\uDE00\\u001F"');
});
