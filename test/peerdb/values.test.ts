import { describe, expect, test } from 'vitest';
import { asker } from '../support/ask';

const ask = await asker('peerdb');
const [PG, BQ, SF, CH, ES] = ['postgres', 'bigquery', 'snowflake', 'clickhouse', 'elasticsearch'];
const [FAILS, UNKNOWN] = [Symbol('fails'), Symbol('unknown')];
const NOT_NULL = { notNull: true };
const NULLABLE = { set: { PEERDB_NULLABLE: 'true' } };
const REQUIRED = { ...NOT_NULL, ...NULLABLE };
const NINES = '9'.repeat(39);
const BOW_TIE = 'POLYGON((0 0, 2 2, 2 0, 0 2, 0 0))';
const ONE_POINT_LINE = '010200000001000000000000000000F03F000000000000F03F';

const outcome = ({ value, refused }) => (refused ? FAILS : value === undefined ? UNKNOWN : value);

/** Rows of destination, type, value, what the snapshot gives, what CDC gives (if different), and column options. */
function holds(title, rows) {
  describe(title, () => {
    test.each(rows.map(([to, type, typed, snapshot, ...rest]) => ({ to, type, typed, snapshot, rest })))(
      '$to: $type $typed $rest',
      async ({ to, type, typed, snapshot, rest }) => {
        const options = rest.find((item) => item && typeof item === 'object');
        const [cdc = snapshot] = rest.filter((item) => item !== options);
        const answer = await ask.value(to, type, typed, options);
        expect([outcome(answer.snapshot), outcome(answer.cdc)]).toEqual([snapshot, cdc]);
      },
    );
  });
}

holds('numbers', [
  [CH, 'numeric', `0.${NINES}`, `0.${NINES.slice(1)}`],
  [SF, 'numeric', `0.${'6'.repeat(25)}`, `0.${'6'.repeat(20)}`, `0.${'6'.repeat(19)}7`],
  [BQ, 'numeric', `-0.${'6'.repeat(25)}`, `-0.${'6'.repeat(20)}`, `-0.${'6'.repeat(19)}7`],
  [CH, 'numeric', NINES.slice(1), NINES.slice(1)],
  [CH, 'numeric', NINES, '0'],
  [CH, 'numeric', NINES, null, '0', NULLABLE],
  [CH, 'numeric', NINES, NINES, { set: { PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING: 'true' } }],
  [SF, 'numeric', '1e18', null],
  [SF, 'numeric', '1e18', '0', null, NOT_NULL],
  [BQ, 'numeric', '1e18', null, FAILS, NOT_NULL],
  [BQ, 'numeric', '1e18', '0', FAILS, REQUIRED],
  [CH, 'numeric[]', `{1.5,${NINES}}`, '[1.5,0]'],
  [SF, 'numeric[]', '{1.2,1e18}', '[1.2,0]', '["1.2","1000000000000000000"]'],
  [PG, 'numeric', 'NaN', null],
  [PG, 'numeric', 'Infinity', '0', null, NOT_NULL],
  [PG, 'numeric', 'NaN', '0', FAILS, REQUIRED],
  [PG, 'numeric', 'NaN', null, { ...NOT_NULL, set: { PEERDB_AVRO_NULLABLE_LAX: 'true' } }],
  [PG, 'numeric', 'NaN', 'NaN', { set: { system: 'PG' } }],
  [BQ, 'numeric[]', '{NaN}', '[0]'],
  [ES, 'numeric(5,2)', '1.5', '1.5'],
  [PG, 'numeric', '1.50', '1.50', '1.5'],
  [PG, 'numeric(5,2)', '1.5', '1.50'],
  [CH, 'float8', 'NaN', 'NaN', '0'],
  [SF, 'float8', '-Infinity', '-Infinity', null],
  [BQ, 'float8[]', '{NaN,Infinity,-Infinity}', '["NaN","Infinity","-Infinity"]', '[]'],
  [PG, 'float8[]', '{1,NaN}', '[1,"NaN"]', '[1,null]'],
  [ES, 'float4', 'NaN', FAILS],
  [BQ, 'real', '1.1', '1.100000023841858', '1.1'],
  [CH, 'int8', '9007199254740993', '9007199254740993'],
  [CH, 'numeric', '-12.9', '-12', { set: { destination_type: 'Int256' } }],
  [CH, 'numeric', '-12.9', '0', UNKNOWN, { set: { destination_type: 'UInt256' } }],
  [CH, 'int', '1', UNKNOWN, { set: { destination_type: 'Int8' } }],
]);

holds('dates and times', [
  [CH, 'date', 'infinity', '1970-01-01', '1900-01-01', NOT_NULL],
  [CH, 'timestamp', '-infinity', '1970-01-01T00:00:00', NOT_NULL],
  [CH, 'timestamp', 'infinity', null, NULLABLE],
  [BQ, 'date', 'infinity', '0001-01-01', null, NOT_NULL],
  [BQ, 'date[]', '{infinity}', '["0001-01-01"]'],
  [CH, 'timestamp', '1000-06-15 05:30:45', '1900-01-01T05:30:45'],
  [CH, 'timestamp', '9999-12-31 23:59:59', '2299-12-31T23:59:59'],
  [CH, 'date', '1965-03-01', '1965-03-01'],
  [CH, 'timestamp', '12024-03-01 10:00', '2299-12-31T10:00:00', null, NULLABLE],
  [BQ, 'timestamp', '12024-03-01', null],
  [BQ, 'timestamp', '12024-03-01', '0001-01-01T00:00:00', FAILS, REQUIRED],
  [PG, 'timestamp', '12024-03-01', '12024-03-01T00:00:00', null],
  [SF, 'timestamp', '12024-03-01', UNKNOWN, null],
  [ES, 'timestamp', '12024-03-01', FAILS, null],
  [PG, 'timestamp[]', '{12024-03-01}', '["12024-03-01T00:00:00"]', FAILS],
  [PG, 'date', '10000-03-14', '10000-03-14'],
  [CH, 'date', '10000-03-14', '2299-12-31', '1900-01-01'],
  [CH, 'date', '0044-03-15 BC', '1900-01-01'],
  [BQ, 'date', '0044-03-15 BC', null, FAILS],
  [PG, 'date', '0044-03-15 BC', '-0043-03-15', FAILS],
  [ES, 'date', '0044-03-15 BC', FAILS],
  [ES, 'date', '0001-03-15 BC', '0000-03-15T00:00:00Z'],
  [ES, 'date', '2020-01-02', '2020-01-02T00:00:00Z'],
  [SF, 'timestamptz', '2024-07-01 12:00', '2024-07-01T10:00:00Z', { timeZone: 'Europe/Berlin' }],
  [SF, 'timestamp[]', '{"2020-01-01 01:01:01"}', '["2020-01-01 01:01:01 +0000 UTC"]', '["2020-01-01T01:01:01Z"]'],
  [CH, 'time', '14:21', '1970-01-01T14:21:00', { set: { enable_time_time64_type: '0' } }],
  [CH, 'time', '24:00', '24:00:00'],
  [SF, 'time', '24:00', '23:59:59.999999', UNKNOWN],
  [ES, 'time', '00:00:01.5', '1500000000'],
  [BQ, 'timetz', '09:25+03', '06:25:00'],
  [PG, 'timetz', '09:25+03', FAILS, '06:25:00+00'],
  [CH, 'timetz', '01:00+03', '-02:00:00'],
  [CH, 'timetz', '23:00-05', '28:00:00'],
  [SF, 'timetz', '01:00+03', '00:00:00', FAILS],
  [SF, 'timetz', '23:00-05', '23:59:59.999999', FAILS],
  [CH, 'timetz', '24:00+00', FAILS],
  [CH, 'timetz', '12:00+00:19:32', FAILS],
  [
    PG,
    'interval',
    '5 years 2 months 29 days 1 minute 2.22 seconds',
    '{"minutes":1,"seconds":2.22,"days":29,"months":2,"years":5,"valid":true}',
  ],
  [CH, 'interval', '0', '{"valid":true}'],
  [
    BQ,
    'interval',
    '-14 months 3 days -49:00:00.5',
    '{"hours":-49,"seconds":-0.5,"days":3,"months":-2,"years":-1,"valid":true}',
  ],
]);

const BYTES = '\\x0001303132337fff';
holds('text, bytes and addresses', [
  [CH, 'bytea', BYTES, '0x0001303132337FFF'],
  [CH, 'bytea', BYTES, '0001303132337FFF', { set: { PEERDB_CLICKHOUSE_BINARY_FORMAT: 'hex' } }],
  [CH, 'bytea', BYTES, 'AAEwMTIzf/8=', { set: { PEERDB_CLICKHOUSE_BINARY_FORMAT: 'base64' } }],
  [ES, 'bytea', BYTES, 'AAEwMTIzf/8='],
  [BQ, 'varbit', '101', '101'],
  [ES, '"char"', 'a', '97'],
  [SF, 'char(5)', 'ab', 'ab   '],
  [BQ, 'uuid', 'A0EEBC999C0B4EF8BB6D6BB9BD380A11', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'],
  [CH, 'inet', '192.168.1.5', '192.168.1.5/32', '192.168.1.5'],
  [CH, 'inet', '::1', '::1/128', '::1'],
  [PG, 'inet', '192.168.1.5', '192.168.1.5'],
  [CH, 'int4range', '[1,100]', '[1,101)'],
  [CH, 'tstzrange', '[2023-01-01 00:00:00-02,2023-12-31 23:59:59+00]', '[2023-01-01 02:00:00Z,2023-12-31 23:59:59Z]'],
  [CH, 'sparsevec', '{1:1.5,3:3.5}/5', '[1.5,0,3.5,0,0]'],
  [CH, 'bool', 'yes', 'true'],
]);

holds('JSON and hstore', [
  [CH, 'json', '{"b": 1, "a": 2}', '{"a":2,"b":1}'],
  [CH, 'json', '{"a":1,"a":2}', '{"a":2}'],
  [SF, 'jsonb', '{"id": 9007199254740993}', '{"id":9007199254740992}'],
  [CH, 'jsonb', '[1.0, 1e21, 1e20, 0.000001, 0.0000001]', '[1,1e+21,100000000000000000000,0.000001,1e-7]'],
  [CH, 'jsonb', `[1${'0'.repeat(1000)}]`, `["1${'0'.repeat(1000)}"]`],
  [CH, 'jsonb', '"<&>"', '"\\u003c\\u0026\\u003e"'],
  [BQ, 'jsonb', '"<&>"', '"<&>"'],
  [CH, 'json', '{"😀":1,"～":2,"__proto__":3}', '{"__proto__":3,"～":2,"😀":1}'],
  [CH, 'jsonb', 'null', 'null', NULLABLE],
  [CH, 'json[]', '{"{\\"b\\": 1}",NULL}', '[{"b":1},null]'],
  [PG, 'jsonb', '{"bb": 1.50, "c": 1e21}', '{"c": 1000000000000000000000, "bb": 1.5}'],
  [ES, 'jsonb', '[123, "text"]', FAILS],
  [BQ, 'hstore', 'b=>1, a=>NULL', '{"a":null,"b":"1"}'],
  [PG, 'hstore', 'a=>1', '"a"=>"1"'],
]);

holds('shapes', [
  [CH, 'geometry', 'SRID=4326;POINT(1 2)', 'SRID=4326;POINT (1 2)'],
  [SF, 'geometry', 'MULTIPOLYGON(((0 0,0 1,1 1,0 0)))', 'MULTIPOLYGON (((0 0, 0 1, 1 1, 0 0)))'],
  [BQ, 'geometry', BOW_TIE, null],
  [SF, 'geometry', ONE_POINT_LINE, null],
  [CH, 'geometry', BOW_TIE, '', NOT_NULL],
  [PG, 'geometry', BOW_TIE, null],
  [PG, 'geometry', 'SRID=3857;POINT(1 2)', 'POINT (1 2)', 'SRID=3857;POINT (1 2)'],
  [BQ, 'geometry', 'SRID=3857;POINT(1000000 6000000)', FAILS],
  [SF, 'geography', 'POINT Z (1 2 3)', FAILS],
  [CH, 'point', '(1,2)', 'POINT(1.000000 2.000000)'],
  [CH, 'point', '(0.0078125,-0.0234375)', 'POINT(0.007812 -0.023438)'],
  [CH, 'box', '((1,2),(3,4))', '(3,4),(1,2)'],
]);

holds('arrays and NULL', [
  [BQ, 'int[]', '{1,NULL,3}', '[1,0,3]'],
  [PG, 'text[]', '{abc,def,NULL}', '["abc","def",""]'],
  [CH, 'uuid[]', '{NULL}', '["00000000-0000-0000-0000-000000000000"]'],
  [SF, 'bool[]', '{t,NULL}', '[true,false]'],
  [BQ, 'interval[]', '{NULL}', '[""]'],
  [CH, 'int[]', '{{1,2},{3,4}}', '[1,2,3,4]'],
  [PG, 'int[]', '[0:1]={7,8}', '[7,8]'],
  [CH, 'time[]', '{12:30:45}', '["12:30:45.000000"]'],
  [CH, 'timetz[]', '{12:30:45+05}', '["12:30:45+05"]'],
  [CH, 'inet[]', '{10.0.0.1}', '["10.0.0.1/32"]'],
  [CH, 'box[]', '{(3,4),(1,2);(1,1),(0,0)}', '["(3,4),(1,2)","(1,1),(0,0)"]', FAILS],
  [CH, 'int[]', null, '[]', NULLABLE],
  [BQ, 'int[]', null, '[]'],
  [PG, 'int[]', null, null, '[]'],
  [ES, 'int[]', null, null],
  [CH, 'int', null, '0'],
  [CH, 'int', null, null, NULLABLE],
  [CH, 'text', null, ''],
  [SF, 'int', null, null],
]);

describe('values over 15 MiB', () => {
  const long = 'é'.repeat(7_864_321);
  test.each([
    [CH, 'text', long, long, ''],
    [SF, 'text', long, null, ''],
    [ES, 'text', long, long, long],
    [CH, 'text', long.slice(1), long.slice(1), long.slice(1)],
    [BQ, 'jsonb', `"${long}"`, `"${long}"`, '{}'],
  ])('%s: %s', async (to, type, typed, snapshot, cdc) => {
    const answer = await ask.value(to, type, typed);
    expect([answer.snapshot.value === snapshot, answer.cdc.value === cdc]).toEqual([true, true]);
  });
});

describe('the page’s rules', () => {
  test.each([
    [BQ, 'hstore', '"a"=>NULL', '{"a":null}', '{"a":null}'],
    [BQ, 'hstore', '""=>1', '{"":1}', '{"":"1"}'],
    [BQ, 'hstore', '"a"=>"1", "a"=>"2"', '{"a":2}', '{"a":"1"}'],
    [SF, 'hstore', 'k=>x,k=>007', '{"k":"007"}', '{"k":"x"}'],
    [BQ, 'int[]', '{1,NULL,3}', '[1,3]', '[1,0,3]'],
    [CH, 'numeric(100)', '1e90', '0', `1${'0'.repeat(90)}`],
    [CH, 'numeric', `0.${NINES}`, `0.${NINES.slice(1)}`, `0.${NINES.slice(1)}`],
    [CH, 'date', '1965-03-01', '1970-01-01', '1965-03-01'],
    [SF, 'geometry', 'SRID=4326;POINT(1 2)', 'POINT (1 2)', 'SRID=4326;POINT (1 2)'],
    [BQ, 'geometry', ONE_POINT_LINE, null, null],
    [BQ, 'numeric', 'NaN', UNKNOWN, null],
  ])('%s: %s %s', async (to, type, typed, page, source) => {
    const answer = await ask.value(to, type, typed);
    expect([outcome(answer.page), outcome(answer.snapshot)]).toEqual([page, source]);
    expect(answer.differs).toBe(page !== source && page !== UNKNOWN);
  });
});

describe('what is said', () => {
  test('a zeroed numeric names the largest that fits and the setting that keeps it', async () => {
    const [finding] = (await ask.value(CH, 'numeric', NINES)).snapshot.findings;
    expect(finding.message).toContain(`${NINES.slice(1)}.${NINES.slice(1)}`);
    expect(finding.fix.setting).toEqual({ name: 'PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING', value: 'true' });
  });

  test('phases are apart only where they differ', async () => {
    const phases = async (...question) => (await ask.value(...question)).answers.map(({ phase }) => phase);
    expect(await phases(CH, 'float8', '1.5')).toEqual([undefined, undefined]);
    expect(await phases(CH, 'float8', 'NaN')).toEqual(['snapshot', 'cdc', undefined]);
  });

  test('an inferred outcome says so, and links to the file at the commit', async () => {
    const { snapshot, cdc } = await ask.value(BQ, 'numeric', '1e18');
    expect([snapshot.unconfirmed, cdc.unconfirmed]).toEqual([undefined, true]);
    expect(cdc.findings[0].evidence.url).toMatch(
      /blob\/6b52fb6c\w{32}\/flow\/connectors\/bigquery\/merge_stmt_generator.go$/,
    );
  });
});
