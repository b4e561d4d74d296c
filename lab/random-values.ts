import fc from 'fast-check';
import { delimiterOf, printArray } from '../lib/model/text/array';
import { type BaseType, type PgType, underlying } from '../lib/model/types';
import { sampleOf } from '../lib/sources/postgres/samples';

type Texts = fc.Arbitrary<string>;

const pad = (n: number, width = 2): string => String(n).padStart(width, '0');
const int = (min: number, max: number): fc.Arbitrary<number> => fc.integer({ min, max });
const digits = (min: number, max: number): Texts =>
  fc.string({ unit: fc.constantFrom(...'0123456789999'), minLength: min, maxLength: max, size: 'max' });
const join = (...parts: (string | Texts)[]): Texts =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
const sign = fc.constantFrom('', '', '-');

const year = fc.oneof(
  int(1950, 2050),
  fc.constantFrom(1, 1899, 1900, 1969, 1970, 2106, 2149, 2262, 2299, 2300, 9999, 10000),
  int(1, 12000),
);
const monthDay = fc.oneof(
  fc.constantFrom('01-01', '12-31', '06-06', '06-07'),
  join(
    int(1, 12).map((n) => pad(n)),
    '-',
    int(1, 28).map((n) => pad(n)),
  ),
);
const day = join(
  year.map((n) => pad(n, 4)),
  '-',
  monthDay,
);
const two = (max: number): Texts => int(0, max).map((n) => pad(n));
const clock = fc.oneof(
  fc.constantFrom('00:00:00', '23:59:59.999999'),
  join(two(23), ':', two(59), ':', two(59), fc.oneof(fc.constant(''), join('.', digits(1, 6)))),
);
const era = fc.constantFrom('', '', '', '', '', '', ' BC');
const offset = fc.constantFrom('+00', '+03', '-05', '+05:30', '-11', '+00:19:32');
const infinite = (finite: Texts): Texts =>
  fc.oneof({ weight: 12, arbitrary: finite }, fc.constantFrom('infinity', '-infinity', '0001-06-01 BC'));
const special = fc.constantFrom('NaN', 'Infinity', '-Infinity', '0', '-0');
const double = fc.oneof(special, fc.double({ noNaN: true }).map(String), join(sign, digits(1, 8), '.', digits(1, 9)));
const single = fc.oneof(special, fc.float({ noNaN: true }).map(String), join(sign, digits(1, 8), '.', digits(1, 3)));
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...'ab <>&"\\\',{}é😀\n'), maxLength: 6 }),
  fc.constantFrom('NULL', '2024-05-01'),
);

const jsonNumber = fc.oneof(
  int(-1000, 1000).map(String),
  fc.bigInt({ min: 2n ** 52n, max: 2n ** 58n }).map(String),
  join(sign, int(1, 9).map(String), digits(0, 42)),
  join(sign, int(0, 99).map(String), '.', digits(1, 22)),
  join(int(1, 99).map(String), 'e', int(-330, 330).map(String)),
  fc.constantFrom('1e23', '9.999999999999999e22', '18014398509481990', '5e-324', '4e-324', '1.0', '-0', '1e999999'),
);
const jsonString = fc.oneof(
  text.map((value) => JSON.stringify(value)),
  fc.constantFrom('"12345678901234567890"', '"\\u0000"', '"\\ud800"'),
);
const { json } = fc.letrec<{ json: string; object: string }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(jsonNumber, jsonString, fc.constantFrom('null', 'true', 'false')),
    fc.array(tie('json'), { maxLength: 3 }).map((items) => `[${items.join(', ')}]`),
    tie('object'),
    tie('object'),
  ),
  object: fc
    .array(join(fc.constantFrom('"a"', '"b"', '"é"', '"a<"', '"zz"'), ': ', tie('json')), { maxLength: 3 })
    .map((members) => `{${members.join(', ')}}`),
}));

const coordinate = fc.oneof(
  int(-100, 100).map(String),
  join(sign, int(0, 95).map(String), '.', digits(1, 9)),
  fc.constantFrom('0.0078125', '1e-7', '1e22'),
);
const position = join(int(-5, 5).map(String), ' ', fc.oneof(int(-5, 5), int(-100, 100)).map(String));
const shape = fc.oneof(
  join('POINT(', position, ')'),
  join('LINESTRING(', position, ',', position, ')'),
  fc.tuple(position, position, position, position).map((ring) => `POLYGON((${[...ring, ring[0]].join(',')}))`),
  join('MULTIPOINT((', position, '),(', position, '))'),
  join('GEOMETRYCOLLECTION(POINT(', position, '))'),
  fc.constantFrom(
    'POINT EMPTY',
    'POLYGON EMPTY',
    'POINT M (1 2 3)',
    'LINESTRING Z (1 2 3,4 5 6)',
    'TRIANGLE((0 0,0 1,1 1,0 0))',
  ),
);

function numeric({ precision, scale = 0 }: BaseType): Texts {
  const whole = precision === undefined ? 45 : Math.max(0, precision - scale);
  const fraction = precision === undefined ? 45 : Math.max(0, scale);
  const some = (most: number): Texts =>
    fc.oneof(digits(0, Math.min(3, most)), digits(0, most), fc.constant('9'.repeat(most)));
  return fc.oneof(special, { weight: 8, arbitrary: join(sign, '0', some(whole), '.', some(fraction), '0') });
}

const GENERATORS: Readonly<Record<string, (type: BaseType) => Texts>> = {
  int2: () => int(-32768, 32767).map(String),
  int4: () => fc.integer().map(String),
  int8: () => fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(String),
  float4: () => single,
  float8: () => double,
  numeric,
  money: () => join(sign, digits(1, 9), '.', digits(2, 2)),
  text: () => text,
  varchar: () => text,
  bpchar: () => text,
  citext: () => text,
  char: () => fc.constantFrom('a', 'Z', '', '\\', '\\200'),
  bytea: () => fc.uint8Array({ maxLength: 6 }).map((bytes) => `\\x${Buffer.from(bytes).toString('hex')}`),
  uuid: () => fc.uuid(),
  date: () => infinite(join(day, era)),
  timestamp: () => infinite(join(day, ' ', clock, era)),
  timestamptz: () => infinite(join(day, ' ', clock, offset, era)),
  time: () => fc.oneof({ weight: 9, arbitrary: clock }, fc.constant('24:00:00')),
  timetz: () => fc.oneof({ weight: 9, arbitrary: join(clock, offset) }, fc.constantFrom('24:00:00+00', '19:00:00-05')),
  interval: () =>
    infinite(
      join(
        int(-30, 30).map(String),
        ' mons ',
        int(-40, 40).map(String),
        ' days ',
        sign,
        int(0, 1500).map(String),
        clock.map((c) => c.slice(2)),
      ),
    ),
  json: () => json,
  jsonb: () => json,
  hstore: () =>
    fc
      .array(
        join(
          text.map((key) => JSON.stringify(key)),
          '=>',
          fc.oneof(
            text.map((value) => JSON.stringify(value)),
            fc.constantFrom('NULL', '7'),
          ),
        ),
        { maxLength: 3 },
      )
      .map((pairs) => pairs.join(', ')),
  inet: () => fc.oneof(fc.ipV4(), fc.ipV6(), join(fc.ipV4(), '/', int(0, 32).map(String))),
  point: () =>
    fc.oneof({ weight: 9, arbitrary: join('(', coordinate, ',', coordinate, ')') }, fc.constant('(Infinity,1)')),
  geometry: () => join(fc.constantFrom('', 'SRID=4326;', 'SRID=3857;'), shape),
  geography: () => join(fc.constantFrom('', 'SRID=4269;'), shape),
};

function arbitraryOf(source: PgType): Texts {
  const type = underlying(source);
  if (type.kind !== 'array')
    return (type.kind === 'base' && GENERATORS[type.name]?.(type)) || fc.constant(sampleOf(type));
  const delimiter = delimiterOf(type.element);
  const row = fc
    .array(fc.option(arbitraryOf(type.element), { freq: 8 }), { maxLength: 3 })
    .map((items) => printArray(items, delimiter));
  return fc.oneof(
    { weight: 6, arbitrary: row },
    row.map((one) => `{${one}${delimiter}${one}}`),
  );
}

/** Seeded texts to type into a column of the type, many of them awkward. Postgres may refuse some. */
export function randomValues(type: PgType, count: number, seed: number): string[] {
  return fc.sample(arbitraryOf(type), { numRuns: count, seed });
}
