import { describe, expect, test } from 'vitest';
import { CUT, ROUNDED } from '../../lib/rules/hazard-rule';
import { KEPT } from '../../lib/rules/quirks';
import { convert, liveRules, REFUSED, UNKNOWN } from '../../lib/rules/rule';
import { matchesType } from '../../lib/rules/type-pattern';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { LEFT_OUT, planFrom } from '../../lib/tools/mapping';
import { DECLARED } from '../support/values';

const BASE = {
  tool: 'demo',
  at: { kind: 'page', label: 'Demo’s docs' },
  destinations: ['bigquery', 'clickhouse'],
  domains: 'base',
  otherValues: 'sent',
  kindLabel: 'Demo type',
  types: [
    { types: 'int2 int4', kind: 'integer' },
    { kinds: 'integer', column: ['INT64', 'Int64'] },
    { types: 'numeric(1..29)', column: ['NUMERIC({precision},{scale})', 'Decimal({precision}, {scale})'] },
    { types: 'numeric', column: ['NUMERIC(9,2)', 'Decimal(9, 2)'] },
    { types: 'date', column: ['DATE', 'Date32'] },
    { types: 'money', column: REFUSED },
    { types: 'tsvector', column: LEFT_OUT },
    { types: 'bool[]', column: ['STRING', 'String'] },
    { types: 'array', column: ['ARRAY<{element}>', 'Array({element})'], elements: 'flat' },
  ],
};

function ask(changes, type, value, request = {}) {
  const plan = planFrom({ ...BASE, ...changes })({
    type: parseType(type, DECLARED),
    to: 'bigquery',
    settings: {},
    notNull: false,
    key: false,
    ...request,
  });
  const { result, reported } = convert(plan.step, { text: value });
  return { plan, type: plan.type, result, ids: reported.map(({ id }) => id), finding: reported[0] };
}

test.each([
  ['numeric()', 'numeric', 'numeric(5,2)'],
  ['numeric(39..)', 'numeric(39)', 'numeric(38)'],
  ['bit(1)', 'bit', 'bit(2)'],
  ['numeric', 'price', 'price[]'],
  ['domain[]', 'price[]', 'numeric[]'],
  ['tstzrange', 'tstzrange', 'tsrange'],
  ['*', 'sentiment', 'tags'],
])('the pattern %s matches %s but not %s', (pattern, yes, no) => {
  expect([yes, no].map((type) => matchesType(pattern, parseType(type, DECLARED)))).toEqual([true, false]);
});

test('a misspelled pattern is an error', () => {
  expect(() => matchesType('integer', parseType('int4'))).toThrow('"integer" is not a type pattern');
});

describe('the type table', () => {
  test.each([
    ['int2', 'INT64'],
    ['price', 'NUMERIC(12,2)'],
    ['numeric', 'NUMERIC(9,2)'],
    ['date[]', 'ARRAY<DATE>'],
    ['bool[]', 'STRING'],
  ])('maps %s to %s', (type, column) => expect(ask({}, type, null).type).toBe(column));

  test.each([
    ['uuid', {}],
    ['uuid[]', {}],
    ['price', { domains: 'unknown' }],
  ])('%s is unknown without a row', (type, changes) => {
    expect(ask(changes, type, null)).toMatchObject({ type: null, result: UNKNOWN, plan: { silent: true } });
  });

  test('a type can be refused or left out, in an array too', () => {
    expect(ask({}, 'money[]', '{}')).toMatchObject({ result: REFUSED, ids: ['demo.unsupported-type'] });
    expect(ask({}, 'tsvector', 'a').finding).toMatchObject({ id: 'demo.column-left-out', verdict: 'lossy' });
  });
});

describe('quirks', () => {
  const quirks = [
    { hazard: 'infinite-date', phase: 'cdc', becomes: null },
    { hazard: 'infinite-date', becomes: '0001-01-01' },
    { hazard: 'numeric-nan', wholeArray: true, becomes: null },
    { hazard: 'numeric-fraction', becomes: CUT },
  ];

  test('the first that applies is used, and its finding names the hazard', () => {
    expect(ask({ quirks }, 'day', 'infinity', { phase: 'cdc' })).toMatchObject({
      result: null,
      finding: { id: 'demo.infinite-date', hazard: 'infinite-date' },
    });
    expect(ask({ quirks }, 'date[]', '{infinity,2024-03-05}').result).toBe('["0001-01-01","2024-03-05"]');
  });

  test('the message names what the destination makes of a substitute', () => {
    const { result, finding } = ask({ quirks }, 'date', 'infinity', { to: 'clickhouse' });
    expect(result).toBe('1900-01-01');
    expect(finding.message).toContain('arrive as 1900-01-01');
  });

  test('NULL in a value’s place is refused by a column that cannot hold it', () => {
    const answer = ask({ quirks, refusesNull: () => true }, 'date', 'infinity', { phase: 'cdc' });
    expect(answer).toMatchObject({ result: REFUSED, ids: ['demo.infinite-date-refused'] });
  });

  test('a limit comes from the column, and one element can cost the whole array', () => {
    expect(ask({ quirks }, 'numeric', '1.239').result).toBe('1.23');
    expect(ask({ quirks }, 'numeric[]', '{1,NaN}')).toMatchObject({ result: '[]', ids: ['demo.numeric-nan'] });
  });

  test('long text is cut between characters, and a long number is rounded to a float', () => {
    const types = [{ types: 'text numeric', column: 'STRING' }];
    const own = [
      { hazard: 'over-long', types: 'text', limit: 5, becomes: CUT },
      { hazard: 'number-as-double', becomes: ROUNDED },
    ];
    expect(ask({ types, quirks: own }, 'text', 'ééé').result).toBe('éé');
    expect(ask({ types, quirks: own }, 'numeric', '12345678901234567890').result).toBe('12345678901234567000');
  });

  test('the destination has the last word on values and on NULL', () => {
    expect(ask({}, 'date', 'infinity').ids).toEqual(['bigquery.infinite-date']);
    expect(ask({}, 'int4', null, { to: 'clickhouse' }).result).toBe('0');
    expect(ask({}, 'int4[]', '{1,NULL}').result).toBe(REFUSED);
  });

  test('a nested array is unknown until a quirk says what happens to it', () => {
    expect(ask({}, 'int4[]', '{{1},{2}}').result).toBe(UNKNOWN);
    expect(ask({ arrayQuirks: [{ hazard: 'array-flattened' }] }, 'int4[]', '{{1},{2}}').result).toBe('[1,2]');
  });

  test('where only types are known, awkward values are unknown unless a quirk covers them', () => {
    const docs = { otherValues: 'unknown', quirks: [quirks[1], { hazard: 'numeric-nan', becomes: KEPT }] };
    const { plan, result } = ask(docs, 'date', '2024-03-05');
    expect(result).toBe('2024-03-05');
    expect(liveRules(plan.step).map(({ id }) => id)).toEqual([
      'demo.infinite-date',
      'demo.bc-date-unknown',
      'demo.year-past-9999-unknown',
    ]);
    expect(ask(docs, 'numeric', 'NaN').ids).toEqual(['bigquery.decimal-nan-if-sent']);
  });
});
