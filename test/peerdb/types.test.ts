import { describe, expect, test } from 'vitest';
import { asker } from '../support/ask';
import { hasShared, needsShared, readShared } from '../support/shared';

const ask = await asker('peerdb');
const ACROSS = ['postgres', 'bigquery', 'snowflake', 'clickhouse', 'elasticsearch'];

describe.skipIf(!hasShared)(needsShared('the vendor’s table'), () => {
  test('all 174 cells are as printed', () => {
    const rows = readShared('vendor-pages/peerdb.txt')
      .split(/\r?\n/)
      .map((line) => line.split('\t'))
      .filter((cells) => cells.length >= 5 && !cells[0].startsWith('PostgreSQL'));
    const printed = rows.flatMap(([, ...cells]) => cells);
    const ours = rows.flatMap(([source, ...cells]) =>
      cells.map((_, index) => ask.type(ACROSS[index], source.replace(/^ARRAY<(.*)>$/, '$1[]')).page.asPrinted),
    );
    expect(printed).toHaveLength(174);
    expect(ours).toEqual(printed);
  });
});

describe('the types that its code works out', () => {
  test.each([
    ['halfvec', 'REAL[]', 'ARRAY<FLOAT64>', 'VARIANT', 'Array(Float32)', 'float'],
    ['numeric(10,2)[]', 'NUMERIC[]', 'ARRAY<BIGNUMERIC(10,2)>', 'VARIANT', 'Array(Decimal(10, 2))', 'text'],
    ['any_enum[]', 'TEXT[]', 'ARRAY<STRING>', 'VARIANT', 'Array(LowCardinality(String))', 'text'],
    ['date[]', 'DATE[]', 'ARRAY<DATE>', 'VARIANT', 'Array(Date)', 'date'],
    ['jsonb[]', 'JSONB[]', 'STRING', 'VARIANT', 'String', 'object'],
    ['price', 'numeric(12,2)', 'BIGNUMERIC(12,2)', 'NUMERIC(12,2)', 'Decimal(12, 2)', 'text'],
    ['numeric', 'NUMERIC', 'BIGNUMERIC(38,20)', 'NUMERIC(38,20)', 'Decimal(76, 38)', 'text'],
    ['numeric(30,25)', 'numeric(30,25)', 'BIGNUMERIC(38,20)', 'NUMERIC(30,25)', 'Decimal(30, 25)', 'text'],
    ['numeric(50,10)', 'numeric(50,10)', 'BIGNUMERIC(38,10)', 'NUMERIC(38,10)', 'Decimal(50, 10)', 'text'],
    ['numeric(76,76)', 'numeric(76,76)', 'BIGNUMERIC(38,20)', 'NUMERIC(38,20)', 'Decimal(76, 76)', 'text'],
    ['numeric(100,50)', 'numeric(100,50)', 'BIGNUMERIC(38,20)', 'NUMERIC(38,20)', 'String', 'text'],
    ['numeric(5,-2)', 'numeric(5,2046)', 'BIGNUMERIC(38,20)', 'NUMERIC(38,20)', 'Decimal(76, 38)', 'text'],
    ['numeric(3,5)', 'numeric(3,5)', 'BIGNUMERIC(3,5)', 'NUMERIC(3,5)', 'Decimal(3, 5)', 'text'],
    ...['bytea[]', 'time[]', 'interval[]', 'inet[]', 'price[]', 'vector[]'].map((type) => [
      type,
      'TEXT[]',
      'ARRAY<STRING>',
      'VARIANT',
      'Array(String)',
      'text',
    ]),
  ])('%s', (type, ...expected) => {
    expect(ACROSS.map((to) => ask.type(to, type).snapshot.type)).toEqual(expected);
  });

  test.each([
    ['int', { PEERDB_NULLABLE: 'true' }, 'Nullable(Int32)'],
    ['any_enum', { PEERDB_NULLABLE: 'true' }, 'LowCardinality(Nullable(String))'],
    ['int[]', { PEERDB_NULLABLE: 'true' }, 'Array(Int32)'],
    ['json[]', { PEERDB_NULLABLE: 'true', PEERDB_CLICKHOUSE_ENABLE_JSON: 'true' }, 'String'],
    ['json', { PEERDB_CLICKHOUSE_ENABLE_JSON: 'true' }, 'JSON'],
    ['numeric[]', { PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING: 'true' }, 'Array(String)'],
    ['numeric(9,1)', { PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING: 'true' }, 'Decimal(9, 1)'],
    ['time', { enable_time_time64_type: 'off' }, 'DateTime64(6)'],
    ['vector', { PEERDB_FORCE_INTERNAL_VERSION: '0' }, 'String'],
    ['date', { nullable_enabled: 'true' }, 'Nullable(Date32)'],
    ['numeric', { destination_type: 'UInt256' }, 'UInt256'],
  ])('%s in ClickHouse with %o', (type, set, expected) => {
    expect(ask.type('clickhouse', type, { set }).snapshot.type).toBe(expected);
  });

  test.each([
    ['int', '"pg_catalog"."int4"'],
    ['varchar(20)', '"pg_catalog"."varchar"'],
    ['text[]', '"pg_catalog"."_text"'],
    ['any_enum', '"public"."any_enum"'],
    ['numeric(10,2)', 'numeric(10,2)'],
  ])('%s under the type system PG', (type, expected) => {
    expect(ask.type('postgres', type, { set: { system: 'PG' } }).snapshot).toMatchObject({
      type: expected,
      verdict: 'exact',
    });
  });

  test('an override cannot carry more than a type into DDL', () => {
    expect(() => ask.type('clickhouse', 'int', { set: { destination_type: 'Int8) ENGINE = Log; --' } })).toThrow(
      /must be a ClickHouse type/,
    );
  });
});

describe('the page’s numeric rules', () => {
  test.each([
    ['numeric', 'BIGNUMERIC(38,20)', 'NUMBER(38,20)', 'Decimal(76, 38)'],
    ['numeric(38,37)', 'BIGNUMERIC(38,37)', 'NUMBER(38,37)', 'Decimal(38, 37)'],
    ['numeric(38,38)', 'BIGNUMERIC(38,20)', 'NUMBER(38,20)', 'Decimal(38, 38)'],
    ['numeric(39)', 'BIGNUMERIC(38,20)', 'NUMBER(38,20)', 'Decimal(39, 0)'],
    ['numeric(76,39)', 'BIGNUMERIC(38,20)', 'NUMBER(38,20)', 'Decimal(76, 38)'],
    ['numeric(77,2)', 'BIGNUMERIC(38,20)', 'NUMBER(38,20)', 'Decimal(76, 38)'],
  ])('%s', (type, ...expected) => {
    expect(['bigquery', 'snowflake', 'clickhouse'].map((to) => ask.type(to, type).page.type)).toEqual(expected);
  });
});

describe('verdicts', () => {
  test.each([
    ['clickhouse', 'integer', 'exact'],
    ['clickhouse', 'timestamptz', 'exact'],
    ['clickhouse', 'date', 'exact'],
    ['clickhouse', 'date[]', 'fails'],
    ['clickhouse', 'numeric(3,5)', 'fails'],
    ['bigquery', 'uuid', 'reshaped'],
    ['bigquery', 'numeric', 'lossy'],
    ['bigquery', 'geometry(Point,3857)', 'fails'],
    ['snowflake', 'numeric(50,10)', 'lossy'],
    ['snowflake', 'timetz', 'fails'],
    ['postgres', 'numeric(5,-2)', 'fails'],
    ['postgres', 'no_such_type[]', 'unknown'],
  ])('%s: %s is %s', (to, type, verdict) => {
    expect(ask.type(to, type).verdict).toBe(verdict);
  });

  test('the page leads on request, and the source where the page is silent', () => {
    expect(ask.type('clickhouse', 'date', { lead: 'documented' }).verdict).toBe('lossy');
    const interval = ask.type('clickhouse', 'interval', { lead: 'documented' });
    expect([interval.verdict, interval.page.verdict, interval.page.type]).toEqual(['reshaped', 'unknown', null]);
  });

  test('a year-9999 date and a big integer in JSON stay in view without counting', () => {
    for (const [to, type] of [
      ['clickhouse', 'timestamp'],
      ['snowflake', 'jsonb'],
    ]) {
      const { verdict, snapshot } = ask.type(to, type);
      expect(verdict).toBe('exact');
      expect(snapshot.findings.filter(({ prominent }) => prominent)).toMatchObject([
        { reach: 'edge', verdict: 'lossy' },
      ]);
    }
  });
});

describe('page against source', () => {
  test.each([
    ['clickhouse', 'date'],
    ['clickhouse', 'time'],
    ['clickhouse', 'date[]'],
    ['clickhouse', 'timestamptz[]'],
    ['clickhouse', 'numeric(100)'],
    ['clickhouse', 'numeric(60,50)'],
    ['bigquery', 'varbit'],
    ['bigquery', 'numeric(30,25)'],
    ['bigquery', 'hstore'],
    ['bigquery', 'int[]'],
    ['bigquery', 'geography'],
    ['snowflake', 'numeric(50,10)'],
    ['snowflake', '"char"'],
    ['postgres', 'varchar[]'],
    ['postgres', '"char"'],
    ['postgres', 'geometry'],
    ['elasticsearch', 'time'],
    ['elasticsearch', 'uuid'],
  ])('they differ on %s: %s', (to, type) => {
    expect(ask.type(to, type).disagreements).not.toEqual([]);
  });

  test.each([
    ['snowflake', 'numeric(10,2)'],
    ['clickhouse', 'uuid'],
    ['clickhouse', 'int2[]'],
    ['clickhouse', 'interval'],
    ['postgres', 'float4'],
    ['postgres', 'timestamptz[]'],
    ['bigquery', 'bigint'],
  ])('spelling or silence is no difference on %s: %s', (to, type) => {
    expect(ask.type(to, type).disagreements).toEqual([]);
  });
});
