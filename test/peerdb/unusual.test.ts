import { describe, expect, test } from 'vitest';
import { outcomeOf } from '../../lib/answers/answer';
import { variantsOf } from '../../lib/answers/plans';
import { makeRoute } from '../../lib/answers/routes';
import { convert, isLarge, readingOf } from '../../lib/rules/rule';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { asker } from '../support/ask';
import { DECLARED } from '../support/values';

const declared = [...DECLARED];
const domain = (name, of) =>
  declared.push({
    kind: 'domain',
    schema: 'public',
    name,
    base: parseType(of, declared),
    notNull: false,
    checked: false,
  });
const composite = (schema, name, ...types) =>
  declared.push({
    kind: 'composite',
    schema,
    name,
    fields: types.map((type, at) => ({ name: `f${at}`, type: parseType(type, declared) })),
  });
domain('net_price', 'price');
domain('blob', 'bytea');
domain('opening', 'time');
domain('{scale}{element}', 'int');
composite('physics', 'vector', 'float8', 'float8');
composite('public', 'nothing');
composite('public', 'event', 'int', 'jsonb');
composite('public', 'batch', 'event[]', 'int');
declared.push({ kind: 'enum', schema: 'public', name: 'undecided', labels: [] });
declared.push({ kind: 'enum', schema: 'maths', name: 'geometry', labels: ['flat'] });

const ask = await asker('peerdb', declared);
const ACROSS = ['postgres', 'bigquery', 'snowflake', 'clickhouse', 'elasticsearch'];
const [PG, BQ, SF, CH, ES] = ACROSS;
const [FAILS, UNKNOWN] = [Symbol('fails'), Symbol('unknown')];
const outcome = ({ value, refused }) => (refused ? FAILS : value === undefined ? UNKNOWN : value);
const ids = ({ findings }) => findings.map(({ id }) => id);
const NOT_NULL = { notNull: true };
const NATIVE_JSON = { set: { PEERDB_CLICKHOUSE_ENABLE_JSON: 'true' } };

test.each([
  [BQ, 'numeric(100,50)', '1.5', '1.50000000000000000000', '1.50000000000000000000'],
  [CH, 'float8', '-0', '-0', '0'],
  [PG, 'real[]', '{-0}', '[-0]', '[0]'],
  [CH, 'inet', '::1.2.3.4', '::102:304/128', '::1.2.3.4'],
  [CH, 'inet', '::ffff:1.2.3.4', '::ffff:1.2.3.4/128', '::ffff:1.2.3.4'],
  [BQ, 'cidr', '::1.2.3.0/120', '::102:300/120', '::1.2.3.0/120'],
  [BQ, 'inet[]', '{::1.2.3.4}', '["::102:304/128"]', '["::102:304/128"]'],
  [CH, 'circle', '<(-1e-7,1e15),Infinity>', ...Array(2).fill('<(-0.0000001,1000000000000000),+Inf>')],
  [
    CH,
    'tstzrange',
    '[0044-03-15 00:00+00 BC,infinity]',
    ...Array(2).fill('{-0043-03-15 00:00:00 +0000 UTC infinity i i true}'),
  ],
  [ES, '"char"', '\\303', '195', FAILS],
  [PG, 'date[]', '{10000-03-14}', '["10000-03-14"]', '["10000-03-14"]'],
  [PG, 'date[]', '{"0044-03-15 BC"}', '["-0043-03-15"]', FAILS],
  [ES, 'vector', '[1e-7]', '[1e-7]', '[1e-7]'],
  [CH, 'net_price', '1.5', '1.50', '1.50'],
  [CH, 'price[]', '{1.5,NULL}', '["1.50",""]', '["1.50",""]'],
  [CH, 'tags', '{a}', '["a"]', '[]'],
  [CH, 'blob', '\\x61', '0x61', FAILS],
  [PG, 'blob', '\\x61', '0x61', FAILS],
  [BQ, 'opening', '09:30', '09:30:00', '09:30:00'],
  [CH, 'nothing', '()', '()', '()'],
  [CH, 'physics.vector', '(1,2)', UNKNOWN, UNKNOWN],
])('%s: %s %s', async (to, type, typed, snapshot, cdc) => {
  const answer = await ask.value(to, type, typed);
  expect([outcome(answer.snapshot), outcome(answer.cdc)]).toEqual([snapshot, cdc]);
});

describe('declarations', () => {
  test.each([
    ['physics.vector', 'Array(Float32)'],
    ['maths.geometry', 'LowCardinality(String)'],
    ['extensions.vector(3)', 'Array(Float32)'],
    ['undecided[]', 'Array(LowCardinality(String))'],
    ['net_price', 'Decimal(12, 2)'],
    ['tags[]', 'Array(String)'],
  ])('%s is %s', (type, column) => {
    expect(ask.type(CH, type).snapshot.type).toBe(column);
  });

  test('a type’s name is not read as a placeholder of the type table', () => {
    const set = { system: 'PG', PEERDB_PG_AUTOMATED_SCHEMA_DUMP: 'true' };
    expect(ask.type(PG, '"{scale}{element}"', { set }).snapshot.type).toContain('"{scale}{element}"');
  });

  test('numerics of extreme scales have witnesses that Postgres takes', async () => {
    for (const type of [1, 38, 77, 1000].flatMap((p) =>
      [-1000, -39, 0, 38, 77, 1000].map((s) => `numeric(${p},${s})`),
    )) {
      const examples = [BQ, SF, CH].flatMap((to) =>
        ask.type(to, type).answers.flatMap(({ findings }) => findings.map(({ example }) => example.before)),
      );
      for (const text of new Set(examples)) expect((await ask.value(PG, type, text)).canonical, type).toBe(text);
    }
  });

  test.each([
    ['int[]', 'Nullable(Array(Int32))', 'fails'],
    ['any_enum', 'Nullable(LowCardinality(String))', 'fails'],
    ['numeric(10,2)', 'Nullable(Decimal(10,2))', 'exact'],
  ])('%s overridden to %s is %s', (type, column, verdict) => {
    expect(ask.type(CH, type, { set: { destination_type: column } }).verdict).toBe(verdict);
  });

  test('the fix for NULL in an overridden column is a type that keeps it', async () => {
    const answer = (destination_type) => ask.value(CH, 'text', null, { set: { destination_type } });
    const { value } = (await answer('LowCardinality(String)')).cdc.findings[0].fix.override;
    expect([value, (await answer(value)).cdc.value]).toEqual(['LowCardinality(Nullable(String))', null]);
  });
});

describe('an answer that rests on an inference says so', () => {
  test.each([
    [CH, 'date', null, {}, [false, false]],
    [CH, 'date', 'infinity', NOT_NULL, [false, false]],
    [SF, 'int', '1', { ...NOT_NULL, set: { PEERDB_NULLABLE: 'true' } }, [true, true]],
    [SF, 'int', '1', NOT_NULL, [false, false]],
    [SF, 'float8', 'NaN', { ...NOT_NULL, key: true }, [false, true]],
  ])('%s: %s %s %o', async (to, type, typed, options, expected) => {
    const { snapshot, cdc } = await ask.value(to, type, typed, options);
    expect([snapshot, cdc].map(({ unconfirmed }) => unconfirmed === true)).toEqual(expected);
  });

  test.each([
    [BQ, 'numeric', `0.${'6'.repeat(25)}`, true],
    [BQ, 'numeric', '0.5', undefined],
    [CH, 'numeric', `0.${'6'.repeat(45)}`, undefined],
    [CH, 'hstore', 'a=>1', true],
    [CH, 'date[]', '{2024-03-01}', true],
  ])('by the page, %s: %s %s', async (to, type, typed, unconfirmed) => {
    expect((await ask.value(to, type, typed)).page.unconfirmed).toBe(unconfirmed);
  });
});

test.each([
  [CH, 'timestamp[]', '{-infinity}'],
  [BQ, 'date[]', '{NULL}'],
  [CH, 'date', 'infinity'],
])('the message names the day that arrives: %s %s %s', async (to, type, typed) => {
  const { snapshot, cdc } = await ask.value(to, type, typed);
  for (const { value, findings } of [snapshot, cdc]) expect(findings[0].message).toContain(/[\d-]{10}/.exec(value)[0]);
});

describe('JSON', () => {
  test.each([
    ['"\\ud83d"', 'lossy'],
    ['"\\ud83d\\ude00"', 'reshaped'],
    ['"\\\\ud83d"', 'exact'],
  ])('%s is %s', async (typed, verdict) => {
    expect((await ask.value(SF, 'json', typed)).verdict).toBe(verdict);
  });

  test('1,000 levels', async () => {
    const deep = `${'{"a":'.repeat(1000)}1${'}'.repeat(1000)}`;
    const answers = await Promise.all(ACROSS.map((to) => ask.value(to, 'json', deep, NATIVE_JSON)));
    expect(answers.map(({ cdc }) => outcome(cdc))).toEqual([deep, FAILS, deep, deep, FAILS]);
  });
});

describe('large values', () => {
  /** What arrives for the large witness of a rule in the phase. */
  function witnessed(to, declaration, phase, id) {
    const [route, type] = [makeRoute({ to }), parseType(declaration, declared)];
    const { plan } = variantsOf(route, type).find((variant) => variant.phase === phase);
    const witness = plan.step.rules.find((rule) => rule.id === id).witnesses.find(isLarge);
    const { result, reported } = convert(plan.step, readingOf(witness));
    return { ...outcomeOf(result), unconfirmed: reported.some((rule) => rule.unconfirmed) };
  }

  test.each([
    [CH, 'event', 'cdc', ''],
    [BQ, 'batch', 'cdc', ''],
    [CH, 'polygon', 'cdc', ''],
    [SF, 'geometry', 'snapshot', null],
  ])('over 15 MiB, %s: %s is emptied in the %s', (to, type, phase, value) => {
    expect(witnessed(to, type, phase, 'peerdb.over-long').value).toBe(value);
  });

  test('a composite of bounded fields and a column of points never get so long', () => {
    expect(ids(ask.type(CH, 'pair').cdc)).not.toContain('peerdb.over-long');
    expect(ids(ask.type(SF, 'geometry(Point,4326)').snapshot)).not.toContain('peerdb.over-long');
  });

  test('it is not known whether a JSON column loads the empty string', () => {
    expect(witnessed(BQ, 'hstore', 'cdc', 'peerdb.over-long')).toMatchObject({ value: '', unconfirmed: true });
  });

  test('Snowflake’s BINARY holds 8 MB', () => {
    expect(witnessed(SF, 'bytea', 'cdc', 'snowflake.binary-length')).toMatchObject({
      refused: true,
      unconfirmed: true,
    });
  });
});

test.each([
  ['text[]', ['["2024-05-01"]', '["soon"]'], [false, true]],
  ['text[]', ['["soon"]', '["2024-05-01"]'], [false, false]],
  ['text[]', ['["2024-05-01","soon"]'], [true]],
  ['jsonb[]', ['[{"a":true}]', '[{"a":5}]'], [false, true]],
  ['document', ['{"a":true}', '{"a":5}'], [false, true]],
])('in Elasticsearch the first value of a %s fixes its field: %j', (type, arrived, rejected) => {
  const [{ plan }] = variantsOf(makeRoute({ to: ES }), parseType(type, declared));
  const isRejected = plan.sequence.start();
  expect(arrived.map((value) => isRejected(value))).toEqual(rejected);
});

describe('page against source', () => {
  test('they differ on where JSON goes in a document', () => {
    expect(ask.type(ES, 'jsonb').disagreements).toMatchObject([{ about: 'step', page: 'unnested' }]);
  });

  test('they differ on an overflow only in the snapshot of a Nullable column', () => {
    expect(ask.type(CH, 'numeric').disagreements).toEqual([]);
    expect(ask.type(CH, 'numeric', { set: { PEERDB_NULLABLE: 'true' } }).disagreements).toMatchObject([
      { page: { value: '0' }, source: { value: null }, phase: 'snapshot' },
    ]);
  });

  test('they differ on an invalid shape in the snapshot of a NOT NULL column', () => {
    expect(ask.type(BQ, 'geometry', NOT_NULL).disagreements).toContainEqual(
      expect.objectContaining({ page: { value: null }, source: { value: '' }, phase: 'snapshot' }),
    );
  });

  test('the page does not say how a VARIANT spells a timestamp', () => {
    expect(ask.type(SF, 'timestamp[]').disagreements).toEqual([]);
  });
});
