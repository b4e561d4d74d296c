import { describe, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { answerType } from '../../lib/answers/type-answer';
import { answerValue } from '../../lib/answers/value-answer';
import { InputError } from '../../lib/errors';
import { parseSourceType } from '../../lib/sources/registry';
import { rivery } from '../../lib/sources/rivery';

const typeAnswer = (from, to, name) =>
  answerType(makeRoute({ tool: 'rivery', from, to }), parseSourceType(from, name)).answers[0];

function arrived(name, typed, route = makeRoute({ from: 'rivery' })) {
  const type = rivery.parseType(name);
  return answerValue(route, type, rivery.readValue(type, typed)).answers[0];
}

describe('Rivery’s own types', () => {
  test.each([
    ['STRING', 'STRING', 'STRING', 'exact'],
    ['INTERGER', 'INTERGER', 'INT64', 'exact'],
    ['integer', 'INTERGER', 'INT64', 'exact'],
    ['FLOAT', 'FLOAT', 'FLOAT64', 'exact'],
    ['BOOLEAN', 'BOOLEAN', 'BOOL', 'exact'],
    ['TIMESTAMP', 'TIMESTAMP', 'TIMESTAMP', 'exact'],
    ['DATE', 'DATE', 'DATE', 'exact'],
    ['TIME', 'TIME', 'TIME', 'exact'],
    ['RECORD', 'STRING', 'STRING', 'reshaped'],
    ['SHORTDECIMAL', 'NUMERIC', 'NUMERIC', 'exact'],
    ['LONGDECIMAL', 'BIGNUMERIC', 'BIGNUMERIC', 'exact'],
    ['decimal(20, 9)', 'NUMERIC', 'NUMERIC', 'exact'],
    ['DECIMAL(20,10)', 'BIGNUMERIC', 'BIGNUMERIC', 'exact'],
    ['GEOGRAPHY', 'STRING', 'STRING', 'reshaped'],
    ['__proto__', 'STRING', 'STRING', 'reshaped'],
  ])('%s in BigQuery', (name, asPrinted, type, verdict) => {
    expect(typeAnswer('rivery', undefined, name)).toMatchObject({ asPrinted, type, verdict, unconfirmed: undefined });
  });

  test.each([
    ['snowflake', 'INTEGER', 'NUMBER', undefined],
    ['snowflake', 'RECORD', 'VARIANT', undefined],
    ['snowflake', 'OBJECT', 'VARIANT', undefined],
    ['snowflake', 'GEOGRAPHY', 'STRING', undefined],
    ['snowflake', 'TIMESTAMP', 'TIMESTAMP', true],
    ['snowflake', 'SHORTDECIMAL', null, undefined],
    ['redshift', 'DATE', 'DATE', undefined],
    ['redshift', 'JSON', 'SUPER', undefined],
    ['redshift', 'INTEGER', 'BIGINT', true],
    ['redshift', 'TIME', null, undefined],
    ['postgres', 'RECORD', 'json', true],
    ['postgres', 'INTEGER', null, undefined],
    ['bigquery', 'BIGINT', 'INT64', true],
  ])('%s makes %s %s', (to, name, type, unconfirmed) => {
    expect(typeAnswer('rivery', to, name)).toMatchObject({ type, unconfirmed, ...(!type && { verdict: 'unknown' }) });
  });

  test.each([
    ['SHORTDECIMAL', '0.1234567895', '0.123456790', 'lossy'],
    ['LONGDECIMAL', '0.1234567895', '0.1234567895', 'exact'],
    ['SHORTDECIMAL', '9'.repeat(30), undefined, 'unknown'],
    ['DECIMAL(5,2)', '1.005', '1.01', 'exact'],
    ['INTEGER', '9007199254740993', '9007199254740993', 'exact'],
    ['FLOAT', 'NaN', undefined, 'unknown'],
    ['BOOLEAN', 'TRUE', 'true', 'exact'],
    ['TIMESTAMP', '2024-03-01 01:00:00.50+03', '2024-02-29T22:00:00.5Z', 'exact'],
    ['RECORD', '{"a": 1}', '{"a": 1}', 'reshaped'],
  ])('%s %s', (name, typed, value, verdict) => {
    const answer = arrived(name, typed);
    expect([answer.value, answer.verdict]).toEqual([value, verdict]);
  });

  test.each([
    ['INTEGER', '9223372036854775808'],
    ['DECIMAL(5,2)', '999.995'],
    ['DATE', '2023-02-29'],
    ['TIME', '24:00:00'],
    ['RECORD', '{a}'],
    [' ', 'a'],
  ])('%j refuses %s', (name, typed) => expect(() => arrived(name, typed)).toThrow(InputError));
});

describe('from Postgres', () => {
  test.each([
    ['smallint', 'INTEGER', 'INT64', 'exact'],
    ['integer_domain', 'INTEGER', 'INT64', 'exact'],
    ['numeric(38,9)', 'SHORTDECIMAL', 'NUMERIC', 'exact'],
    ['numeric(38,10)', 'LONGDECIMAL', 'BIGNUMERIC', 'exact'],
    ['numeric(38,0)', 'SHORTDECIMAL', 'NUMERIC', 'lossy'],
    ['timestamptz', 'TIMESTAMP', 'TIMESTAMP', 'exact'],
    ['jsonb', 'RECORD', 'STRING', 'reshaped'],
    ['uuid', 'STRING', 'STRING', 'reshaped'],
    ['bytea', 'STRING', 'STRING', 'unknown'],
  ])('%s is assumed to be %s', (name, kind, type, verdict) => {
    const answer = typeAnswer('postgres', undefined, name);
    expect(answer).toMatchObject({
      type,
      verdict,
      unconfirmed: true,
      via: [{ label: 'Rivery (assumed)', text: kind }],
    });
    expect(answer.evidence.map((evidence) => evidence.kind)).toContain('assumption');
  });

  test('what speaks against the assumption is shown', () => {
    expect(typeAnswer('postgres', 'bigquery', 'numeric').notes[0]).toContain('under FLOAT');
    expect(typeAnswer('postgres', 'redshift', 'interval').type).toBeNull();
  });
});
