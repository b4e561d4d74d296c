import { delimiterOf, printArray } from '../../model/text/array';
import { fromUnscaled, largestDecimal } from '../../model/text/decimal';
import { toEwkt } from '../../model/text/geometry';
import { type ArrayType, type BaseType, type PgType, underlying } from '../../model/types';
import type { Example } from '../source';
import { geometrySample, sampleOf } from './samples';

type Examples = Readonly<Record<string, string>>;

const FLOAT: Examples = { NaN: 'NaN', Infinity: 'Infinity', 'Negative zero': '-0', 'A million': '1000000' };

const TIMESTAMP: Examples = {
  'Year 9999': '9999-12-31 23:59:59',
  Infinity: 'infinity',
  '1965': '1965-03-01 05:30:45',
  'Before 1900': '1850-06-15 05:30:45',
  BC: '0044-03-15 12:00:00 BC',
  'Year 12024': '12024-03-01 00:00:00',
};

const JSON_VALUES: Examples = {
  'Id past 2^53': '{"id": 9007199254740993}',
  'Long fraction': '{"rate": 0.12345678901234567891}',
  'Repeated key': '{"a": 1, "a": 2}',
  Markup: '{"html": "<b>&</b>"}',
  'JSON null': 'null',
  'Mixed array': '[123, "text"]',
};

const AWKWARD: Readonly<Record<string, Examples>> = {
  bool: { False: 'f' },
  int2: { Smallest: '-32768' },
  int4: { Largest: '2147483647' },
  int8: { 'Past 2^53': '9007199254740993', Smallest: '-9223372036854775808' },
  float4: { ...FLOAT, Largest: '3.4028235e+38' },
  float8: { ...FLOAT, '17 digits': '0.30000000000000004', Huge: '1e+300' },
  money: { Negative: '-$1,234.56' },
  char: { 'Above 127': '\\303' },
  bytea: { Empty: '\\x', Text: '\\x616263' },
  date: {
    '1965': '1965-03-01',
    'Year 9999': '9999-12-31',
    Infinity: 'infinity',
    'Before 1900': '1850-06-15',
    BC: '0044-03-15 BC',
    'Year 12024': '12024-03-01',
  },
  timestamp: TIMESTAMP,
  timestamptz: { 'With an offset': '2024-03-05 14:07:09-05', ...TIMESTAMP },
  time: { '24:00': '24:00:00', 'Whole seconds': '15:04:05' },
  timetz: {
    'Next day in UTC': '23:00:00-05',
    'Previous day in UTC': '01:00:00+03',
    'Half-hour offset': '12:00:00+05:30',
  },
  interval: { 'One month': '1 mon', Negative: '-1 days -02:00:00', Zero: '00:00:00', 'Many hours': '2000:00:00' },
  json: JSON_VALUES,
  jsonb: JSON_VALUES,
  hstore: { 'NULL value': '"a"=>NULL', 'Empty key': '""=>1', 'Repeated key': '"a"=>"1", "a"=>"2"' },
  inet: { 'With a mask': '192.168.1.5/24', IPv6: '2001:db8::1' },
  point: { 'Many decimals': '(2.29448131,48.85837009)', 'Off the globe': '(100,200)' },
};

const SHAPES: Examples = {
  'With an SRID': 'SRID=4326;POINT(2.2945 48.8584)',
  'Self-crossing polygon': 'POLYGON((0 0, 2 2, 2 0, 0 2, 0 0))',
  // PostGIS refuses this line as WKT, but takes it as EWKB.
  'One-point line': '010200000001000000000000000000F03F000000000000F03F',
  '3D': 'POINT Z (1 2 3)',
};

function numericExamples({ precision, scale = 0 }: BaseType): Examples {
  if (precision === undefined) {
    return {
      '39 nines': '9'.repeat(39),
      'Long fraction': `0.${'1234567890'.repeat(4)}`,
      NaN: 'NaN',
      Infinity: 'Infinity',
    };
  }
  return {
    Largest: largestDecimal(precision, scale),
    Smallest: fromUnscaled(1n, scale),
    Negative: fromUnscaled(-1n, scale),
    NaN: 'NaN',
  };
}

function baseExamples(type: BaseType): Examples {
  const { name, length = Infinity } = type;
  if (name === 'numeric') return numericExamples(type);
  if (/^(?:text|varchar|bpchar|citext)$/.test(name)) {
    const texts = {
      Empty: '',
      Backslash: 'a\\b',
      'Not ASCII': 'né😀',
      'Like a date': '2024-05-01',
      'Like JSON': '{"a":1}',
    };
    return Object.fromEntries(Object.entries(texts).filter(([, text]) => text.length <= length));
  }
  if (name !== 'geometry' && name !== 'geography') return AWKWARD[name] ?? {};
  const everyday = { Everyday: toEwkt(geometrySample(type)) };
  if (type.shape) return everyday;
  const planar = { 'Web Mercator': 'SRID=3857;POINT(1000000 6000000)', Curve: 'CIRCULARSTRING(0 0, 1 1, 2 0)' };
  return { ...everyday, ...SHAPES, ...(name === 'geometry' && planar) };
}

function arrayExamples(type: ArrayType): Examples {
  const delimiter = delimiterOf(type.element);
  const row = sampleOf(type);
  const awkward = examplesOf(type.element).slice(1, 3);
  return {
    'NULL element': printArray([sampleOf(type.element), null], delimiter),
    Nested: `{${row}${delimiter}${row}}`,
    Empty: '{}',
    'From subscript 0': `[0:0]=${row}`,
    ...Object.fromEntries(awkward.map(({ label, text }) => [`Element: ${label}`, printArray([text], delimiter)])),
  };
}

function awkwardOf(type: PgType): Examples {
  if (type.kind === 'base') return baseExamples(type);
  if (type.kind === 'array') return arrayExamples(type);
  return type.kind === 'range' ? { Empty: 'empty', Unbounded: '(,)' } : {};
}

/** An everyday value, then the ones that pipelines get wrong. Postgres accepts them all for the type. */
export function examplesOf(type: PgType): Example[] {
  const { Everyday = sampleOf(type), ...awkward } = awkwardOf(underlying(type));
  return [{ label: 'Everyday', text: Everyday }, ...Object.entries(awkward).map(([label, text]) => ({ label, text }))];
}
