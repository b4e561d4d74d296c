import { describe, expect, test } from 'vitest';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { asker } from '../support/ask';

// Cases that the probe lacks. Each result is what PeerDB 6b52fb6's connectors, with GEOS 3.14.1, made of the value in
// Postgres 15 or ClickHouse 26.11, or what they posted for Elasticsearch.

const BASES = ['bool', 'bytea', 'timetz', 'int[]', 'interval', 'float8', 'numeric', 'date', 'timestamptz', 'box'];
const domainOver = (base) => `d_${base.replace('[]', 's')}`;
const domains = BASES.map((base) => ({
  kind: 'domain',
  schema: 'public',
  name: domainOver(base),
  base: parseType(base),
  notNull: false,
  checked: false,
}));

const ask = await asker('peerdb', domains);
const STOPS = Symbol('stops');
const arrival = ({ refused, value }) => (refused ? STOPS : value);

describe('in CDC a domain travels as Postgres’s text', () => {
  test.each([
    ['bool', 't', 'false', null],
    ['timetz', '10:11:12+03', '00:00:00', null],
    ['int[]', '{1}', '[]', '[]'],
    ['bytea', '\\x6162', STOPS, STOPS],
    ['interval', '1 day', '1 day', '1 day'],
    ['float8', 'Infinity', 'Infinity', 'Infinity'],
    ['numeric', '1e40', '0', null],
    ['numeric', 'Infinity', '0', null],
    ['date', 'infinity', '1900-01-01', null],
    ['date', '0044-03-15 BC', '1900-01-01', null],
    ['date', '12024-01-01', '1900-01-01', null],
    ['date', '9999-12-31', '2299-12-31', '2299-12-31'],
    ['timestamptz', '0044-03-15 10:00 BC', '1970-01-01T00:00:00Z', null],
  ])('into ClickHouse, over %s: %s', async (base, typed, plain, nullable) => {
    const inCdc = async (set) => arrival((await ask.value('clickhouse', domainOver(base), typed, { set })).cdc);
    expect([await inCdc({}), await inCdc({ PEERDB_NULLABLE: 'true' })]).toEqual([plain, nullable]);
  });

  test.each([
    ['bool', 't', 'true'],
    ['bytea', '\\x6162', STOPS],
    ['int[]', '{1,2}', STOPS],
  ])('into Postgres, over %s: %s', async (base, typed, expected) => {
    expect(arrival((await ask.value('postgres', domainOver(base), typed)).cdc)).toBe(expected);
  });
});

test.each([
  ['postgres', 'bytea[]', '{"\\\\xc3a9"}', '["é"]', '["é"]'],
  ['postgres', 'bytea[]', '{"\\\\xe282"}', STOPS, '["\ufffd\ufffd"]'],
  ['postgres', 'bytea[]', '{"\\\\x6100"}', STOPS, STOPS],
  ['postgres', 'json[]', String.raw`{"{\"a\": \"\\u0000\"}"}`, String.raw`[{"a":"\u0000"}]`, STOPS],
  ['postgres', 'geometry', 'TRIANGLE((0 0,0 1,1 1,0 0))', null, null],
  ['postgres', 'geometry', 'GEOMETRYCOLLECTION(CIRCULARSTRING(0 0,1 1,2 0))', STOPS, STOPS],
  ['clickhouse', 'geometry', 'TIN(((0 0 0,0 0 1,0 1 0,0 0 0)))', '', ''],
  ['clickhouse', 'geometry', 'MULTISURFACE(((0 0,0 1,1 1,0 0)))', STOPS, STOPS],
  ['clickhouse', 'geometry', 'CIRCULARSTRING EMPTY', 'CIRCULARSTRING EMPTY', 'CIRCULARSTRING EMPTY'],
  ['clickhouse', 'date[]', '{2200-01-01}', STOPS, '["2149-06-06"]'],
  ['clickhouse', 'date[]', '{"0001-12-31 BC"}', STOPS, '["1970-01-01"]'],
  ['clickhouse', 'date', '5874897-12-31', '2299-12-31', '1900-01-01'],
  ['clickhouse', 'timetz', '24:00:00+00', STOPS, STOPS],
  ['elasticsearch', '"char"[]', '{a,NULL}', '["97",""]', '["97",""]'],
  ['elasticsearch', '"char"[]', '{""}', '["0"]', '["0"]'],
  ['elasticsearch', '"char"[]', '{"\\\\351"}', '["233"]', STOPS],
  ['elasticsearch', 'box[]', '{(3,4),(1,2)}', '["(3,4),(1,2)"]', STOPS],
  ['elasticsearch', 'bytea[]', '{"\\\\xff61"}', '["\ufffda"]', '["\ufffda"]'],
  ['elasticsearch', 'money[]', '{}', null, null],
  ['elasticsearch', 'int4multirange[]', '{}', null, null],
  ['elasticsearch', 'citext[]', '{}', null, null],
  ['elasticsearch', 'int4range[]', '{}', '[]', '[]'],
  ['elasticsearch', 'tsvector[]', '{}', '[]', '[]'],
  [
    'elasticsearch',
    'interval',
    '-infinity',
    '{"hours":-2562047788,"seconds":-54.775808,"days":-2147483648,"months":-8,"years":-178956970,"valid":true}',
    STOPS,
  ],
])('into %s, the %s %s', async (to, type, typed, inSnapshot, inCdc) => {
  const { snapshot, cdc } = await ask.value(to, type, typed);
  expect([arrival(snapshot), arrival(cdc)]).toEqual([inSnapshot, inCdc]);
});

// The results of pgx 5.10.0 alone, to which CDC hands an array's text. It reads NULLs in all its other array types.
test.each([
  ['box[]', '{}', false],
  ['box[]', '{NULL}', false],
  ['box[]', '{{NULL}}', false],
  ['box[]', '[0:0]={NULL}', false],
  ['box[]', '{NULL;NULL}', true],
  ['box[]', '{NULL;NULL;NULL}', true],
  ['box[]', '{{NULL};{NULL}}', true],
  ['box[]', '{NULL;(3,4),(1,2)}', true],
  ['lseg[]', '{NULL,NULL}', false],
  // By its code, PeerDB splits an array of a domain itself, at the right delimiter.
  ['d_box[]', '{NULL;(3,4),(1,2)}', false],
])('whether the %s %s stops CDC: %s', async (type, typed, stops) => {
  for (const to of ['clickhouse', 'postgres', 'snowflake', 'bigquery', 'elasticsearch']) {
    const { snapshot, cdc } = await ask.value(to, type, typed);
    expect([arrival(snapshot) === STOPS, arrival(cdc) === STOPS], to).toEqual([false, stops]);
  }
});

test('a coordinate keeps 16 decimals, unless it is small enough for an exponent', async () => {
  const { cdc } = await ask.value('clickhouse', 'geometry', 'POINT(0.00012345678901234567 1e-20)');
  expect(cdc).toMatchObject({ value: 'POINT (0.0001234567890123 1e-20)', verdict: 'lossy' });
});

test('a BC time in CDC is lost, though what ClickHouse stores depends on the day', async () => {
  const { cdc } = await ask.value('clickhouse', 'timestamp', '0002-01-01 10:00 BC');
  expect(cdc.findings).toMatchObject([{ id: 'peerdb.bc-date-sent', verdict: 'lossy' }]);
  expect(cdc.value).toBeUndefined();
});

test('the elements of an array that the driver does not know keep Postgres’s spelling', async () => {
  const { snapshot } = await ask.value('elasticsearch', 'tsmultirange[]', '{"{[2024-03-05 14:07:09.123456,)}"}');
  expect(JSON.parse(snapshot.value)).toEqual(['{["2024-03-05 14:07:09.123456",)}']);
});

test('an empty array that CDC stages as JSON null does not stop a NOT NULL column in Snowflake', async () => {
  const options = { notNull: true, set: { PEERDB_NULLABLE: 'true' } };
  const { snapshot, cdc } = await ask.value('snowflake', 'citext[]', '{}', options);
  expect([arrival(snapshot), arrival(cdc)]).toEqual(['[]', 'null']);
});
