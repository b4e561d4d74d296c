import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { answerType } from '../../lib/answers/type-answer';
import { answerValue } from '../../lib/answers/value-answer';
import { openPostgres } from '../../lib/sources/postgres/values';
import { parseSourceType } from '../../lib/sources/registry';

let postgres;
beforeAll(async () => {
  postgres = await openPostgres();
});
afterAll(() => postgres.close());

const toParquet = makeRoute({ tool: 'procopy' });
const toPostgres = makeRoute({ tool: 'procopy', to: 'postgres' });
const typeAnswer = (name, route = toParquet) => answerType(route, parseSourceType('postgres', name)).answers[0];

async function arrived(name, typed, route = toParquet) {
  const type = parseSourceType('postgres', name);
  return answerValue(route, type, await postgres.read(type, typed)).answers[0];
}

describe('into Parquet', () => {
  test.each([
    ['smallint', '5', 'INT32', '5', 'exact'],
    ['integer', '5', 'INT32', '5', 'exact'],
    ['bigint', '5', 'INT64', '5', 'exact'],
    ['numeric', '-1.258', 'FIXED_LEN_BYTE_ARRAY', '0xFFFFFFFFFFFFFFFFFFFFFFFFB5047180', 'reshaped'],
    ['decimal', '-1.258', 'FIXED_LEN_BYTE_ARRAY', '0xFFFFFFFFFFFFFFFFFFFFFFFFB5047180', 'reshaped'],
    ['real', '129.153', 'FLOAT', '129.1529998779297', 'reshaped'],
    ['double precision', '-1.258', 'DOUBLE', '-1.258', 'exact'],
    ['money', '$1.25', 'BYTE_ARRAY', '1.25', 'reshaped'],
    ['varchar', 'test string', 'BYTE_ARRAY', 'test string', 'exact'],
    ['char(10)', 'test', 'BYTE_ARRAY', 'test      ', 'exact'],
    ['text', 'test string', 'BYTE_ARRAY', 'test string', 'exact'],
    ['timestamp', '2006-01-02 15:04:05', 'INT64', '1136214245000000', 'reshaped'],
    ['timestamptz', '02 Jan 06 15:04 EST', 'INT64', '1136232240000000', 'reshaped'],
    ['date', '2006-01-02', 'BYTE_ARRAY', '2006-01-02', 'reshaped'],
    ['time', '15:04:05', 'INT64', '54245000000', 'reshaped'],
    [
      'interval',
      '1 years 0 mons 2 days 3 hours 20 mins 0.0 secs',
      'FIXED_LEN_BYTE_ARRAY',
      '0x0C00000002000000001BB700',
      'reshaped',
    ],
    ['boolean', 'TRUE', 'BOOLEAN', 'true', 'exact'],
    ['bytea', 'test bytes', 'BYTE_ARRAY', '0x74657374206279746573', 'exact'],
  ])('the page’s example of %s', async (name, typed, type, value, verdict) => {
    expect(await arrived(name, typed)).toMatchObject({ basis: 'documented', type, asPrinted: type, value, verdict });
  });

  test.each([
    ['numeric', '-1.258', '-1.258000000'],
    ['interval', '1 year 2 days 3:20', '1 year 2 days 03:20:00'],
    ['timestamptz', '1965-03-01 05:30:45.5+02', '1965-03-01T03:30:45.5Z'],
    ['time', '15:04:05', '15:04:05'],
    ['bytea', 'test bytes', 'test bytes'],
  ])('an encoded %s is shown decoded too', async (name, typed, text) => {
    expect((await arrived(name, typed)).details[0].text).toBe(text);
  });

  test('the annotation is shown as unconfirmed, and the page’s slips are pointed out', () => {
    expect(typeAnswer('numeric(10,2)').via).toEqual([{ label: 'Annotation (unconfirmed)', text: 'DECIMAL(38,9)' }]);
    expect(typeAnswer('char(10)').notes[0]).toContain('example shows none');
    expect(typeAnswer('timestamptz').notes[0]).toContain('applies the offset');
    expect(typeAnswer('interval').notes[0]).toContain('statistics');
  });

  test.each([
    ['date', '0044-03-15 BC', 'fails'],
    ['xml', '<a/>', 'fails'],
    ['numeric', '1e29', 'fails'],
    ['numeric', 'NaN', 'fails'],
    ['interval', '1 day -00:00:01', 'unknown'],
    ['interval', '1193:02:47.296', 'unknown'],
    ['timestamp', 'infinity', 'unknown'],
    ['date', '12024-01-01', 'unknown'],
  ])('%s %s has no value: %s', async (name, typed, verdict) => {
    const answer = await arrived(name, typed);
    expect([answer.verdict, answer.value]).toEqual([verdict, undefined]);
  });

  test('digits that do not fit are lost, in a way that is unconfirmed', async () => {
    const lossy = { verdict: 'lossy', unconfirmed: true };
    expect(await arrived('numeric', '0.0000000019')).toMatchObject({ ...lossy, value: `0x${'1'.padStart(32, '0')}` });
    expect(await arrived('interval', '1193:02:47.2951')).toMatchObject({
      ...lossy,
      value: '0x0000000000000000FFFFFFFF',
    });
    expect([typeAnswer('interval(3)').verdict, typeAnswer('numeric(38,9)').verdict]).toEqual(['reshaped', 'reshaped']);
  });

  test.each(['uuid', 'jsonb', 'hstore', 'name', 'inet', 'pg_lsn', 'any_enum', 'integer[]', 'timetz', 'int4range'])(
    '%s is not mapped',
    (name) => expect(typeAnswer(name)).toMatchObject({ type: null, verdict: 'unknown' }),
  );
});

describe('into Postgres', () => {
  test.each(
    `boolean bytea character(3) bpchar name text smallint integer bigint numeric(10,2) real date interval hstore uuid xml json
    jsonb oid cidr inet macaddr macaddr8 tsquery tsvector txid_snapshot pg_snapshot pg_lsn any_enum any_composite`.split(
      /\s+/,
    ),
  )('%s keeps its type', (name) => {
    expect(typeAnswer(name, toPostgres)).toMatchObject({ type: name, verdict: 'exact' });
  });

  test.each(['text[]', 'timetz', 'bit(3)', 'point', 'daterange'])('%s is not listed', (name) => {
    expect(typeAnswer(name, toPostgres)).toMatchObject({ type: null, verdict: 'unknown' });
  });

  test('money takes the destination’s sign', async () => {
    const euros = makeRoute({ ...toPostgres, settings: { currency_sign: '€' } });
    expect(await arrived('money', '$1.25', euros)).toMatchObject({
      type: 'money',
      value: '€1.25',
      verdict: 'reshaped',
    });
    expect(() => makeRoute({ ...toPostgres, settings: { currency_sign: '12' } })).toThrow('takes a sign');
  });
});
