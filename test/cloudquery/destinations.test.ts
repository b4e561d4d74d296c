import { describe, expect, test } from 'vitest';
import { makeRoute, notesOn } from '../../lib/answers/routes';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { cloudquery } from '../../lib/tools/cloudquery';
import { DECLARED } from '../support/values';
import { arrowValue, ids, postgresValue, table, typeOn } from './ask';

const DESTINATIONS = ['postgres', 'bigquery', 'snowflake', 'clickhouse', 'elasticsearch', 'duckdb'];
const outcome = ({ value, refused }) => (refused ? 'refused' : value === undefined ? 'unknown' : String(value));

describe('Arrow to each destination', () => {
  test.each(
    table(`
    Decimal128(10,2) | numeric(10,2) | BIGNUMERIC | text | Decimal(10, 2) | text | varchar
    Decimal128(5,-2) | numeric(5,-2) | BIGNUMERIC | text | null | text | varchar
    FixedSizeBinary(4) | text | null | text | FixedString(4) | text | varchar
    Time32(ms) | time without time zone | TIME | text | DateTime64(3) | date | varchar
    Time64(ns) | time without time zone | TIME | text | DateTime64(9) | text | varchar
    Timestamp(s, UTC) | timestamp without time zone | TIMESTAMP | timestamp_tz | DateTime64(0) | date | timestamp
    Timestamp(ns, UTC) | timestamp without time zone | TIMESTAMP | timestamp_tz | DateTime64(9) | date_nanos | timestamp
    Timestamp(us, Asia/Tokyo) | timestamp without time zone | TIMESTAMP | timestamp_tz | DateTime64(6, 'Asia/Tokyo') | text | timestamp
    Duration(s) | text | INT64 | text | String | text | varchar
    DayTimeInterval | text | STRUCT<days INT64, milliseconds INT64> | text | String | object | varchar
    FixedSizeList(Int32, 3) | int[] | ARRAY<INT64> | variant | Array(Nullable(Int32)) | integer | integer[]
    LargeList(Int32 not null) | int[] | ARRAY<INT64> | text | Array(Int32) | integer | integer[]
    Struct(a: Int8) | text | STRUCT<a INT64> | variant | Tuple(a Nullable(Int8)) | object | json
    Map(String, Int8) | text | JSON | text | Map(String, Nullable(Int8)) | object | json
    Map(Boolean, Int8) | text | JSON | text | String | object | json
    Dictionary(Int8, Int8) | text | null | text | String | text | varchar
    MAC | macaddr | STRING | text | String | text | varchar`),
  )('%s', (type, ...expected) => {
    expect(DESTINATIONS.map((to) => String(typeOn('arrow', to, type, { notNull: true }).source.type))).toEqual(
      expected,
    );
  });

  test.each(
    table(String.raw`
    postgres | String | "a\u0000b" | ab | lossy
    postgres | JSON | {"a":"b\u0000"} | {"a": "b"} | lossy
    postgres | List(List(Int8)) | [[1],[2,3]] | unknown | unknown
    postgres | List(List(Int8)) | [[1],[2]] | [[1],[2]] | exact
    postgres | Timestamp(ns) | 1999 | 1970-01-01T00:00:00.000001 | lossy
    bigquery | List(Int32) | [1,null,3] | [1,3] | lossy
    bigquery | List(Int32) | null | [] | lossy
    bigquery | Decimal256(50,40) | 1e-40 | 0.${'0'.repeat(38)} | lossy
    bigquery | Date32 | 3000000 | refused | fails
    snowflake | Time64(us) | 54245120000 | 15:04:05.12 | reshaped
    snowflake | List(String) | ["a<b"] | ["a<b"] | exact
    clickhouse | Struct(a: Int8, b: List(Int8)) | null | {"a":null,"b":[]} | lossy
    clickhouse | Date32 | null | null | exact
    elasticsearch | Timestamp(ns, UTC) | 123456789 | 1970-01-01T00:00:00.12345678Z | lossy
    elasticsearch | Time64(us) | 54245000000 | 15:04:050000000 | reshaped
    elasticsearch | Time32(ms) | 54245000 | refused | fails
    elasticsearch | Float64 | NaN | refused | fails
    duckdb | Decimal128(10,2) | 12.50 | 12.5 | reshaped`),
  )('%s: %s %s', (to, type, value, arrives, verdict) => {
    const { source } = arrowValue(type, value, to);
    expect([outcome(source), source.verdict]).toEqual([arrives, verdict]);
  });

  test('a field’s name stays a name in a type', () => {
    expect(typeOn('arrow', 'clickhouse', 'Struct("a`) --": Int8)').source.type).toBe(
      'Tuple(`a\\`) --` Nullable(Int8))',
    );
    expect(typeOn('arrow', 'bigquery', 'Struct(order: Int8)').source.type).toBe('STRUCT<`order` INT64>');
  });
});

describe('Postgres through Arrow', () => {
  test.each(
    table(`
    bool | Boolean
    smallserial | Int16
    int | Int32
    bigserial | Int64
    real | Float32
    float8 | Float64
    numeric(20) | Uint64
    numeric(10,2) | String
    numeric | String
    timestamp(0) | Timestamp(s, UTC)
    timestamptz(2) | Timestamp(ms, UTC)
    timestamp | Timestamp(us, UTC)
    time(0) | Time32(s)
    timetz(3) | Time32(ms)
    time(4) | Time64(us)
    date | Date32
    bytea | Binary
    uuid | UUID
    json | JSON
    jsonb | JSON
    cidr | Inet
    macaddr8 | MAC
    int[][] | List(Int32)
    interval | String
    tstzrange | String
    any_enum | String
    integer_domain | String
    sentiment | Time64(us)`),
  )('%s is %s', (type, text) => {
    expect(typeOn('postgres', 'snowflake', type, {}, DECLARED).source.via).toEqual([{ label: 'Arrow', text }]);
  });

  test.each(
    table(String.raw`
    snowflake | date | 2024-03-05 | 2024-03-05 | reshaped
    snowflake | interval | 1 year 2 mons | 14 mon 00:00:00.000000 | reshaped
    snowflake | interval | -3 days -04:05:06.5 | -3 day -04:05:06.500000 | reshaped
    snowflake | money | $1,000.00 | $1,000.00 | reshaped
    snowflake | bit(5) | 11111 | 11111 | reshaped
    snowflake | numeric(20,0) | -1 | refused | fails
    snowflake | jsonb | {"id": 9007199254740993} | {"id":9007199254740992} | lossy
    snowflake | sentiment | good | refused | fails
    snowflake | timetz | 12:00:00+03 | refused | fails
    snowflake | integer_domain | 1 | refused | fails
    snowflake | text_domain | a | a | exact
    postgres | macaddr8 | 08:00:2b:01:02:03:04:05 | refused | fails
    postgres | inet | ::1.2.3.4 | ::1.2.3.4 | exact
    bigquery | int[] | {1,NULL,3} | [1,3] | lossy
    duckdb | date | 2024-03-05 | 2024-03-05T00:00:00 | reshaped
    clickhouse | bytea | \x00ff | 0x00FF | exact
    string | bytea | \x61 | YQ== | reshaped
    string | float8 | 1000000 | 1e+06 | reshaped
    string | timestamptz | 2006-01-02 15:04:05.12+00 | 2006-01-02T15:04:05.12Z | reshaped
    string | text[] | {a<b,NULL} | ["a\u003cb",null] | reshaped`),
  )('%s: %s %s', (to, type, text, arrives, verdict) => {
    const { source } = postgresValue(type, text, to, DECLARED);
    expect([outcome(source), source.verdict]).toEqual([arrives, verdict]);
  });

  test('a date is a text column in Snowflake, the default, and in no other destination', () => {
    expect(typeOn('postgres', undefined, 'date')).toMatchObject({ verdict: 'reshaped', source: { type: 'text' } });
    const asText = DESTINATIONS.filter((to) =>
      ids(typeOn('postgres', to, 'date').source).includes('number-or-date-as-text'),
    );
    expect(asText).toEqual(['snowflake']);
  });

  test('a NULL time stops the sync, which is the column’s matter', () => {
    expect(postgresValue('time', null, 'postgres').verdict).toBe('fails');
    expect(typeOn('postgres', 'postgres', 'time').verdict).toBe('exact');
  });

  test('the age of the source plugin is in the answer and on the route', () => {
    expect(typeOn('postgres', 'duckdb', 'int').source.notes.join()).toContain('2023');
    expect(notesOn(makeRoute({ tool: 'cloudquery' }))[0].message).toContain('2023');
    expect(notesOn(makeRoute({ from: 'arrow' }))).toEqual([]);
  });

  test('DuckDB gets an array that is a key or unique as text', () => {
    expect(typeOn('postgres', 'duckdb', 'int[]', { key: true }).source.type).toBe('varchar');
    const columns = ['id', 'tags'].map((name) => ({ name, type: parseType(name === 'id' ? 'int' : 'int[]') }));
    const table = { name: 't', columns, primaryKey: ['id'], uniqueKeys: [{ name: 'u', columns: ['tags'] }] };
    const { definition, findings } = cloudquery.table({
      table,
      partitions: [],
      types: ['integer', 'integer[]'],
      to: 'duckdb',
    });
    expect(definition.columns.map(({ name, type }) => `${name} ${type}`)).toEqual([
      'id integer',
      'tags varchar',
      '_cq_sync_time timestamp',
      '_cq_source_name varchar',
    ]);
    expect([definition.primaryKey, findings[0].columns]).toEqual([['id'], ['tags']]);
  });
});
