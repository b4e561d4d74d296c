import * as A from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { answerValue } from '../../lib/answers/value-answer';
import { InputError } from '../../lib/errors';
import { openArrowFile } from '../../lib/sources/arrow/file';

const field = (name, type, extension) =>
  new A.Field(name, type, true, new Map(extension ? [['ARROW:extension:name', extension]] : []));
const raw = (type, data) => A.makeData({ type, data, length: 1 });
const built = (type, value) => A.vectorFromArray([value], type).data[0];
const bytesOf = (text) => new TextEncoder().encode(text);
const list = new A.List(field('item', new A.TimestampNanosecond()));
const nanoseconds = raw(new A.TimestampNanosecond(), BigInt64Array.of(1136214245999999999n));
const entries = new A.Struct([new A.Field('key', new A.Utf8()), field('value', new A.Int8())]);
const union = new A.DenseUnion([3, 5], [field('a', new A.Int8()), field('b', new A.Utf8())]);

const COLUMNS = [
  ['Int64', raw(new A.Int64(), BigInt64Array.of(9007199254740993n)), '9007199254740993'],
  ['Uint64', raw(new A.Uint64(), BigUint64Array.of(2n ** 64n - 1n)), '18446744073709551615'],
  ['Int8', built(new A.Int8(), null), '(null)'],
  ['Boolean', built(new A.Bool(), true), 'true'],
  ['Float16', raw(new A.Float16(), Uint16Array.of(0x57b7)), '123.4375'],
  ['Float32', raw(new A.Float32(), Float32Array.of(1.1)), '1.1'],
  ['Float64', raw(new A.Float64(), Float64Array.of(-0)), '-0'],
  ['Decimal128(38,2)', raw(new A.Decimal(2, 38), Uint32Array.of(0, 0, -1, -1)), '-184467440737095516.16'],
  ['String', built(new A.Utf8(), '\ufeffnull'), '\ufeffnull'],
  ['StringView', built(new A.Utf8View(), 'longer than twelve bytes'), 'longer than twelve bytes'],
  ['LargeBinary', built(new A.LargeBinary(), bytesOf('a')), 'YQ=='],
  ['Date32', raw(new A.DateDay(), Int32Array.of(13150)), '2006-01-02'],
  ['Time64(ns)', raw(new A.TimeNanosecond(), BigInt64Array.of(54245000000001n)), '15:04:05.000000001'],
  ['Timestamp(ns)', nanoseconds, '2006-01-02T15:04:05.999999999Z'],
  [
    'Timestamp(s, Asia/Tokyo)',
    raw(new A.TimestampSecond('Asia/Tokyo'), BigInt64Array.of(0n)),
    '1970-01-01T09:00:00+09:00',
  ],
  ['Duration(us)', raw(new A.DurationMicrosecond(), BigInt64Array.of(-5n)), '-5us'],
  [
    'MonthDayNanoInterval',
    raw(new A.IntervalMonthDayNano(), Int32Array.of(1, 2, 1, 0x200000)),
    '{"months":1,"days":2,"nanoseconds":9007199254740993}',
  ],
  [
    'List(Timestamp(ns))',
    A.makeData({ type: list, length: 1, valueOffsets: Int32Array.of(0, 1), child: nanoseconds }),
    '["2006-01-02T15:04:05.999999999Z"]',
  ],
  ['Struct(key: String not null, value: Int8)', built(entries, { key: 'a', value: null }), '{"key":"a","value":null}'],
  ['Map(String, Int8)', built(new A.Map_(field('entries', entries)), new Map([['a', 1]])), '[{"key":"a","value":1}]'],
  [
    'DenseUnion(a: Int8 = 3, b: String = 5)',
    A.makeData({
      type: union,
      typeIds: Int8Array.of(5),
      valueOffsets: Int32Array.of(0),
      children: [built(new A.Int8(), 1), built(new A.Utf8(), 'foo')],
    }),
    '[5,"foo"]',
  ],
  ['Dictionary(Int8, String)', built(new A.Dictionary(new A.Utf8(), new A.Int8()), 'foo'), 'foo'],
  [
    'UUID',
    built(new A.FixedSizeBinary(16), new Uint8Array(16).fill(171)),
    'abababab-abab-abab-abab-abababababab',
    'uuid',
  ],
  ['MAC', built(new A.Binary(), Uint8Array.of(8, 0, 43, 1, 2, 3)), '08:00:2b:01:02:03', 'mac'],
  ['Inet', built(new A.Binary(), bytesOf('10.0.0.1/8')), '10.0.0.1/8', 'inet'],
  [
    'JSON',
    built(new A.Binary(), bytesOf('{"b": 9007199254740993, "a": 1}')),
    '{"b": 9007199254740993, "a": 1}',
    'json',
  ],
];

function write(columns, format, batches = 1) {
  const fields = columns.map(([, data, , extension], index) => field(`c${index}`, data.type, extension));
  const children = columns.map(([, data]) => data);
  const data = A.makeData({ type: new A.Struct(fields), length: children[0].length, children });
  return A.tableToIPC(new A.Table(Array(batches).fill(new A.RecordBatch(new A.Schema(fields), data))), format);
}

describe.each(['file', 'stream'])('an Arrow %s', (format) => {
  const bytes = write(COLUMNS, format);

  test.each(COLUMNS.map(([type, , string], index) => [type, string, index]))('%s', (type, string, index) => {
    const { fields, rows } = openArrowFile(bytes, 'a.arrow');
    const cell = structuredClone(rows(0, 1)[0][index]);
    expect(fields[index].type.text).toBe(type);
    expect(answerValue(makeRoute({ from: 'arrow' }), fields[index].type, cell).answers[0].value).toBe(string);
  });

  test('a range of rows spans batches', () => {
    const file = openArrowFile(write([['', A.makeVector(Int8Array.of(1, 2, 3)).data[0]]], format, 3), 'a.arrow');
    expect(file.rowCount).toBe(9);
    expect(file.rows(2, 5).map(([{ text }]) => text)).toEqual(['3', '1', '2']);
    expect(file.rows(8, 50)).toHaveLength(1);
  });

  test('cut anywhere, it never passes for whole', () => {
    for (let length = 6; length < bytes.length; length += length > bytes.length - 400 ? 1 : 7) {
      let said: string | undefined;
      try {
        said = openArrowFile(bytes.subarray(0, length), 'a.arrow').note;
      } catch (error) {
        said = error.message;
      }
      expect(said, String(length)).toMatch(/^a.arrow .*cut short/);
    }
  });
});

test('a value that its type refuses is an error in its own cell', () => {
  const bad = ['', built(new A.Binary(), Uint8Array.of(255)), '', 'json'];
  const [row] = openArrowFile(write([bad, COLUMNS[0]], 'file'), 'a.arrow').rows(0, 1);
  expect(row).toMatchObject([{ error: 'The value is not UTF-8 text.' }, { text: '9007199254740993' }]);
});

test('another extension type is shown as what stores it, with a note', () => {
  const [column] = openArrowFile(write([['', built(new A.Binary(), null), '', 'geoarrow.wkb']], 'file'), 'a').fields;
  expect(column).toMatchObject({ type: { text: 'Binary' }, note: expect.stringContaining('geoarrow.wkb') });
});

test.each(['', 'id,name\n1,a\n', 'PAR1 and so on PAR1'])('%j is no Arrow', (text) => {
  expect(() => openArrowFile(bytesOf(text), 'a.csv')).toThrow('a.csv is not an Arrow IPC file');
});

/** What pyarrow 25 wrote for one column of three strings. */
const PACKED = {
  LZ4: '/////3AAAAAQAAAAAAAKAAwABgAFAAgACgAAAAABBAAMAAAACAAIAAAABAAIAAAABAAAAAEAAAAUAAAAEAAUAAgABgAHAAwAAAAQABAAAAAAAAEFEAAAABgAAAAEAAAAAAAAAAEAAABzAAAABAAEAAQAAAAAAAAA/////6gAAAAUAAAAAAAAAAwAGAAGAAUACAAMAAwAAAAAAwQAHAAAAGgAAAAAAAAAAAAAAAwAHAAQAAQACAAMAAwAAABYAAAAHAAAABQAAAADAAAAAAAAAAAAAAAEAAQABAAAAAMAAAAAAAAAAAAAABgAAAAAAAAAGAAAAAAAAAAnAAAAAAAAAEAAAAAAAAAAIwAAAAAAAAAAAAAAAQAAAAMAAAAAAAAAAQAAAAAAAAABAAAAAAAAAAQiTRhgQIIBAACABQAAAAAQAAAAAAAAAAQiTRhgQIIQAACAAAAAAFAAAABQAAAAUgAAAAAAAAAAUgAAAAAAAAAEIk0YYECCDAAAAC9hYgIAOFBiYWLDqQAAAAAAAAAAAP////8AAAAA',
  ZSTD: '/////3AAAAAQAAAAAAAKAAwABgAFAAgACgAAAAABBAAMAAAACAAIAAAABAAIAAAABAAAAAEAAAAUAAAAEAAUAAgABgAHAAwAAAAQABAAAAAAAAEFEAAAABgAAAAEAAAAAAAAAAEAAABzAAAABAAEAAQAAAAAAAAA/////7AAAAAUAAAAAAAAAAwAGAAGAAUACAAMAAwAAAAAAwQAHAAAAGAAAAAAAAAAAAAAAAwAHgAQAAQACAAMAAwAAABgAAAAJAAAABgAAAADAAAAAAAAAAAAAAAAAAYACAAHAAYAAAAAAAABAwAAAAAAAAAAAAAAEgAAAAAAAAAYAAAAAAAAACEAAAAAAAAAQAAAAAAAAAAbAAAAAAAAAAAAAAABAAAAAwAAAAAAAAABAAAAAAAAAAEAAAAAAAAAKLUv/SABCQAABQAAAAAAABAAAAAAAAAAKLUv/SAQgQAAAAAAAFAAAABQAAAAUgAAAAAAAAAAAABSAAAAAAAAACi1L/0gUlUAACBhYsOpAQAb6rAAAAAAAP////8AAAAA',
};

describe.each(Object.keys(PACKED))('a stream compressed with %s', (codec) => {
  const bytes = Uint8Array.from(Buffer.from(PACKED[codec], 'base64'));

  test('gives its rows', () => {
    expect(
      openArrowFile(bytes, 'a.arrows')
        .rows(0, 3)
        .map(([{ text }]) => text),
    ).toEqual(['ab'.repeat(40), null, 'é']);
  });

  test('is refused if it would unpack to more than the limit', () => {
    const lengthAt = Buffer.from(bytes).lastIndexOf(codec === 'LZ4' ? '04224d18' : '28b52ffd', undefined, 'hex') - 8;
    expect(() => openArrowFile(bytes.with(lengthAt + 4, 1), 'a.arrows')).toThrow(
      'Once unpacked, a.arrows is over the limit',
    );
  });

  test('gives rows or an input error whichever byte is damaged', () => {
    for (let at = 0; at < bytes.length; at++) {
      try {
        expect(openArrowFile(bytes.with(at, 0x7f), 'a.arrows').rows(0, 2).length).toBeLessThanOrEqual(2);
      } catch (error) {
        expect(error, `byte ${at}`).toBeInstanceOf(InputError);
      }
    }
  });
});

test('a stream without its end marker is read, with a warning', () => {
  const bytes = write([COLUMNS[0]], 'stream', 2);
  expect(openArrowFile(bytes, 'a.arrows')).toMatchObject({ rowCount: 2, note: undefined });
  expect(openArrowFile(bytes.subarray(0, -8), 'a.arrows')).toMatchObject({
    rowCount: 2,
    note: expect.stringContaining('no end marker'),
  });
});

test.each(['file', 'stream'])('a damaged byte in a %s gives rows or an input error, and nothing else', (format) => {
  const bytes = write([COLUMNS[9], ...COLUMNS.slice(17, 22)], format);
  for (let at = 0; at < bytes.length; at++) {
    try {
      expect(openArrowFile(bytes.with(at, 0x7f), 'a.arrow').rows(0, 2).length).toBeLessThanOrEqual(2);
    } catch (error) {
      expect(error, `byte ${at}`).toBeInstanceOf(InputError);
    }
  }
});
