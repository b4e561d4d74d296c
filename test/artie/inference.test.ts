import { describe, expect, test } from 'vitest';
import { inferenceWorkloads } from '../../bench/inference';
import { inferColumns } from '../../lib/answers/inference';
import { InputError } from '../../lib/errors';
import { ids, inferOne, on, route } from './ask';

const infer = (text, schema, to) => inferColumns(route(to), text, schema);
const kinds = (column) => [on('documented', column).kind, on('implemented', column).kind];
const summary = ({ columns }) => columns.map((column) => `${column.name} ${kinds(column)}`);

test.each([
  ['5', 'int', 'float'],
  ['"5"', 'string', 'string'],
  ['5.0', 'float', 'float'],
  ['1e3', 'float', 'float'],
  ['true', 'bool', 'bool'],
  ['"true"', 'string', 'string'],
  ['""', 'string', 'string'],
  ['"{a:1}"', 'string', 'string'],
  ['"null"', 'string', 'string'],
  ['" {\\"a\\": 1} "', 'struct', 'struct'],
  ['"[1,2]"', 'struct', 'struct'],
  ['{"a": {"b": 1}}', 'struct', 'struct'],
  ['[[1], [{"a": 2}]]', 'array', 'array'],
  ['null', 'invalid', 'invalid'],
])('%s is %s on the page and %s in the source', (value, page, source) => {
  expect(kinds(inferOne([value]))).toEqual([page, source]);
});

test('the first value other than null decides, and creates the column', () => {
  const { columns, rows } = infer('{"a": null}\n\n{"b": true}\n{"a": 5, "c": null}\n{"a": 6}');
  expect(rows).toBe(4);
  expect(columns.map(({ name, seen, first, nulls }) => [name, seen.row, first?.row, first?.line, nulls])).toEqual([
    ['a', 1, 3, 4, 2],
    ['b', 2, 2, 3, 3],
    ['c', 3, undefined, undefined, 4],
  ]);
  expect(columns[0].answers.map(({ basis, type, leads }) => [basis, type, leads])).toEqual([
    ['implemented', 'float', true],
    ['documented', 'int', false],
  ]);
  expect(columns[2]).toMatchObject({ verdict: 'unknown', answers: [{ type: null }, { type: null }] });
});

test('the page can lead', () => {
  const { columns } = inferColumns(route('snowflake', {}, 'documented'), '{"id": 9007199254740993}');
  expect(columns[0]).toMatchObject({ verdict: 'exact', answers: [{ basis: 'documented' }, { basis: 'implemented' }] });
});

test.each([
  ['9007199254740993', 'snowflake', '9007199254740993', '9007199254740992', 'lossy'],
  ['16777217', 'parquet', '16777217', '16777216', 'lossy'],
  ['{"b": 1.50, "a": {"c": 1}}', 'snowflake', '{"b":1.50,"a":{"c":1}}', '{"a":{"c":1},"b":1.50}', 'exact'],
  ['"{\\"foo\\":\\"bar\\"}"', 'snowflake', '{"foo":"bar"}', '"{\\"foo\\":\\"bar\\"}"', 'reshaped'],
  ['"{\\"foo\\":\\"bar\\"}"', 'bigquery', '{"foo":"bar"}', '{"foo":"bar"}', 'exact'],
  ['[1, null, [2, 3]]', 'snowflake', '[1,null,[2,3]]', '[1,null,[2,3]]', 'exact'],
  ['[1, null, [2, 3]]', 'bigquery', '[1,null,[2,3]]', '["1","null","[2,3]"]', 'lossy'],
  ['[]', 'parquet', '[]', null, 'lossy'],
])('%s into %s', (value, to, page, source, verdict) => {
  const column = inferOne([value], { to });
  expect([on('documented', column).value, on('implemented', column).value, column.verdict]).toEqual([
    page,
    source,
    verdict,
  ]);
});

describe('later values', () => {
  test('the worst misfits are listed first, however late they come', () => {
    const { misfits } = inferOne(Array.from({ length: 60 }, (_, at) => (at === 44 ? '"N/A"' : at ? `"${at}"` : '5')));
    expect(misfits.slice(0, 3).map(({ row }) => row)).toEqual([45, 2, 3]);
  });

  test('each basis has its own misfits', () => {
    const column = inferOne(['5', '6', '1.5', '"7"', '"seven"']);
    expect(column.misfitCounts).toEqual({ documented: 3, implemented: 2, either: 3 });
    const fates = column.misfits.map(({ row, json, fates }) => [
      row,
      json,
      fates.documented.verdict,
      fates.implemented.verdict,
    ]);
    expect(fates).toEqual([
      [5, '"seven"', 'unknown', 'fails'],
      [4, '"7"', 'unknown', 'reshaped'],
      [3, '1.5', 'unknown', 'exact'],
    ]);
    expect(column.verdict).toBe('fails');
  });

  test('a date column of the page takes no other text, and a string column takes any', () => {
    expect(inferOne(['"2024-03-05"', '"soon"']).misfitCounts).toMatchObject({ documented: 1, implemented: 0 });
    expect(inferOne(['"soon"', '"2024-03-05"', '"{}"']).misfits).toEqual([]);
    expect(inferOne(['1.5', '2']).misfits).toEqual([]);
  });

  test.each([
    ['snowflake', {}, { refused: true, verdict: 'fails' }],
    ['snowflake', { skipBadIntegers: 'true' }, { value: null, verdict: 'lossy' }],
    ['redshift', { skipBadValues: 'true' }, { refused: true, verdict: 'fails' }],
    ['bigquery', {}, { value: '1', verdict: 'lossy' }],
    ['clickhouse', {}, { value: '1', verdict: 'lossy' }],
  ])('1.5 in an int column of %s with %o', (to, settings, fate) => {
    expect(inferOne(['1', '1.5'], { to, settings, kind: 'int' }).misfits[0].fates.implemented).toMatchObject(fate);
  });

  test('all are counted and twenty listed', () => {
    const column = inferOne(['true', ...Array(500).fill('"maybe"')]);
    expect([column.misfitCounts.either, column.misfits.length]).toEqual([500, 20]);
    expect(on('implemented', column).findings).toMatchObject([{ id: 'artie.misfit-refused', rows: 500 }]);
  });

  test('a null or a missing key is lost in ClickHouse', () => {
    const [column] = infer('{"a": 1}\n{}', '', 'clickhouse').columns;
    expect(ids(on('implemented', column))).toEqual(['clickhouse.null-default']);
  });
});

describe('the optional schema', () => {
  test('overrides inference, also for nulls and for columns that no row has', () => {
    const rows = '{"doc": "{\\"a\\":1}", "day": "2024-03-05", "n": 5, "empty": null}';
    const result = infer(
      rows,
      '{"doc": "STRING", "day": "string", "n": "int", "empty": "bool", "price": "decimal(10,2)"}',
    );
    expect(summary(result)).toEqual([
      'doc string,string',
      'day string,string',
      'n int,int',
      'empty bool,bool',
      'price decimal,decimal',
    ]);
    expect(on('implemented', result.columns[0]).value).toBe('{"a":1}');
    expect(on('implemented', result.columns[4]).type).toBe('NUMERIC(10, 2)');
  });

  const fields = [
    { field: 'id', type: 'int32' },
    { field: 'day', type: 'int32', name: 'io.debezium.time.Date' },
    { field: 'at', type: 'int64', name: 'io.debezium.time.NanoTimestamp' },
    { field: 'doc', type: 'string', name: 'io.debezium.data.Json' },
    { field: 'odd', type: 'string', name: 'com.example.Other' },
    {
      field: 'price',
      type: 'bytes',
      name: 'org.apache.kafka.connect.data.Decimal',
      parameters: { scale: '2', 'connect.decimal.precision': '10' },
    },
  ];
  const schema = {
    type: 'struct',
    fields: [
      { field: 'before', fields: [] },
      { field: 'after', type: 'struct', fields },
    ],
  };

  test.each([[fields], [{ fields }], [schema], [{ schema, payload: {} }]])(
    'can be a Debezium field list (%#)',
    (given) => {
      const row =
        '{"id": 5, "day": 19787, "at": 1709647629123456789, "doc": "{\\"b\\":1,\\"a\\":2}", "odd": "x", "price": "/w=="}';
      const answers = infer(row, JSON.stringify(given)).columns.map((column) => on('implemented', column));
      expect(answers.map(({ kind, value }) => [kind, value])).toEqual([
        ['int', '5'],
        ['date', '2024-03-05'],
        ['timestamp_ntz', '2024-03-05T14:07:09.123456'],
        ['struct', '{"a":2,"b":1}'],
        ['string', 'x'],
        ['decimal', '-0.01'],
      ]);
    },
  );

  test.each([
    ['{"a": "strng"}', /kind for a.*Did you mean "string"/],
    ['{"a": 1}', /a needs the name of a kind/],
    ['[{"field": "a"}]', /Field 1/],
    ['{a', /schema could not be read/],
    ['5', /must be an object/],
  ])('%s is refused', (given, message) => expect(() => infer('{"a": 1}', given)).toThrow(message));
});

describe('input', () => {
  const rows = [{ a: 1, b: 'x' }, { c: [1] }];
  const lines = rows.map((row) => JSON.stringify(row));

  test.each([
    ['JSON Lines', lines.join('\n')],
    ['a BOM, CRLF and empty lines', `\ufeff${lines.join('\r\n\r\n')}\r\n`],
    ['an array', JSON.stringify(rows)],
    ['an indented array', JSON.stringify(rows, null, 2)],
    ['indented objects', rows.map((row) => JSON.stringify(row, null, 2)).join('\n')],
    ['objects on one line', lines.join('')],
    ['objects on one line after another', `{}\n${lines.join(' ')}`],
  ])('%s', (_, text) => {
    const result = infer(text);
    expect([summary(result), result.problems]).toEqual([['a int,float', 'b string,string', 'c array,array'], []]);
  });

  test('a bad line spoils nothing else', () => {
    const deep = `{"d": ${'['.repeat(5000)}${']'.repeat(5000)}}`;
    const result = infer(['{"x": "open', lines[0], '5', deep, lines[1]].join('\n'));
    expect(result.problems.map(({ line }) => line)).toEqual([1, 3, 4]);
    expect(result.columns.map(({ name }) => name)).toEqual(['a', 'b', 'c']);
  });

  test('a problem names what is wrong', () => {
    expect(infer('{"a": 1}\n{"a": NaN}').problems).toEqual([
      { line: 2, message: expect.stringMatching(/character 7.*"N"/) },
    ]);
  });

  test('nothing is an error', () => expect(() => infer(' \n')).toThrow(InputError));

  test('any key is a column, and keys that Artie writes alike are flagged', () => {
    const { columns } = infer('{"__proto__": 1, "constructor": 1, "1st Name": 1, "ID": 1, "id": 1, "id": "x"}');
    expect(columns.map(({ destinationName, verdict }) => `${destinationName} ${verdict}`)).toEqual([
      '__PROTO__ exact',
      'CONSTRUCTOR exact',
      'COL_1ST__NAME exact',
      'ID lossy',
      'ID lossy',
    ]);
    expect(kinds(columns[4])).toEqual(['string', 'string']);
  });

  test('the result is plain data', () => {
    const result = infer('{"a": 1, "b": "2024-03-05"}\n{"a": "x"}');
    expect(JSON.parse(JSON.stringify(result))).toEqual(structuredClone(result));
  });
});

test('the benchmark’s baseline gives the same answers, of every kind', () => {
  const { ours, baseline } = inferenceWorkloads();
  const answers = ours();
  expect(baseline()).toEqual(answers);
  expect(new Set(answers).size).toBe(10);
});

test.each([
  ['5.0', '5'],
  ['1e3', '1000'],
  ['1.50', '1.5'],
])('a float column holds %s as the number %s, not as it was written', (written, held) => {
  expect(on('implemented', inferOne([written]))).toMatchObject({ value: held, verdict: 'exact' });
});
