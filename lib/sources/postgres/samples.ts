import { delimiterOf, printArray } from '../../model/text/array';
import { cutSeconds } from '../../model/text/datetime';
import { fromUnscaled } from '../../model/text/decimal';
import { type Geometry, type Position, printEwkb } from '../../model/text/geometry';
import type { BaseType, CompositeType, PgType, RangeType } from '../../model/types';

const FIXED: Readonly<Record<string, string>> = {
  bool: 't',
  int2: '42',
  int4: '42',
  int8: '42',
  float4: '1.1',
  float8: '1.1',
  money: '$1,234.50',
  oid: '16384',
  char: 'a',
  bytea: '\\x00ff6162',
  uuid: 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11',
  json: '{"b": 1, "a": 2}',
  jsonb: '{"a": 2, "b": 1}',
  jsonpath: '$."a"',
  xml: '<a>1</a>',
  date: '2024-03-05',
  inet: '192.168.1.5',
  cidr: '10.0.0.0/8',
  macaddr: '08:00:2b:01:02:03',
  macaddr8: '08:00:2b:01:02:03:04:05',
  point: '(1,2)',
  line: '{1,-1,0}',
  lseg: '[(1,2),(3,4)]',
  box: '(3,4),(1,2)',
  path: '[(1,2),(3,4)]',
  polygon: '((0,0),(0,1),(1,1))',
  circle: '<(1,2),3>',
  tsvector: "'cat':2 'fat':1",
  tsquery: "'fat' & 'cat'",
  pg_lsn: '16/B374D848',
  pg_snapshot: '10:20:10,14',
  txid_snapshot: '10:20:10,14',
  xid: '731',
  xid8: '731',
  cid: '1',
  tid: '(0,1)',
  regclass: 'pg_class',
  regcollation: '"C"',
  regconfig: 'english',
  regdictionary: 'simple',
  regnamespace: 'public',
  regoper: '||/',
  regoperator: '+(integer,integer)',
  regproc: 'now',
  regprocedure: 'now()',
  regrole: 'pg_monitor',
  regtype: 'integer',
  int2vector: '1 2',
  oidvector: '1 2',
  aclitem: 'pg_monitor=r/pg_monitor',
  hstore: '"a"=>"1"',
  ltree: 'top.science',
  lquery: '*.science.*',
  ltxtquery: 'top & science',
};

const TIMES: Readonly<Record<string, string>> = {
  time: '14:07:09.123456',
  timetz: '14:07:09.123456+03',
  timestamp: '2024-03-05 14:07:09.123456',
  timestamptz: '2024-03-05 14:07:09.123456+00',
};

function intervalSample({ fields = 'second', precision = 6 }: BaseType): string {
  const byLastField: Readonly<Record<string, string>> = {
    year: '1 year',
    month: '1 year 2 mons',
    day: '1 year 2 mons 3 days',
    hour: '1 year 2 mons 3 days 04:00:00',
    minute: '1 year 2 mons 3 days 04:05:00',
  };
  return byLastField[fields.split(' ').at(-1) ?? ''] ?? cutSeconds('1 year 2 mons 3 days 04:05:06.123456', precision);
}

function numericSample({ precision = 6, scale = 2 }: BaseType): string {
  const unscaled = '123450'.slice(0, Math.min(precision, Math.max(scale, 0) + 4));
  return fromUnscaled(BigInt(unscaled.padEnd(Math.min(precision, scale + 4), '0')), scale);
}

/** A shape that the declaration allows, along these points (a ring, where it needs one). */
export function geometrySample(
  type: BaseType,
  points: readonly Position[] = [
    [1, 2],
    [3, 2],
    [3, 4],
  ],
): Geometry {
  const [, declared = 'GEOMETRY', z, m] = /^(.*?)(Z)?(M)?$/.exec(type.shape?.toUpperCase() ?? 'GEOMETRY') ?? [];
  const head = { hasZ: z !== undefined, hasM: m !== undefined, srid: 0, runs: [], parts: [] };
  const run = points.map((point) => [...point, ...(z ? [5] : []), ...(m ? [6] : [])]);
  const build = (shape: string): Geometry => {
    if (shape === 'POINT') return { ...head, shape, runs: [run.slice(0, 1)] };
    if (shape === 'LINESTRING' || shape === 'CIRCULARSTRING') return { ...head, shape, runs: [run] };
    if (shape === 'POLYGON') return { ...head, shape, runs: [[...run, ...run.slice(0, 1)]] };
    if (shape === 'GEOMETRYCOLLECTION') return { ...head, shape, parts: [build('POINT')] };
    // Other curves, and surfaces, are left empty.
    return { ...head, shape, parts: /^MULTI(POINT|LINESTRING|POLYGON)$/.test(shape) ? [build(shape.slice(5))] : [] };
  };
  const srid = type.srid ?? (type.name === 'geography' ? 4326 : 0);
  return { ...build(declared === 'GEOMETRY' ? 'POINT' : declared), srid };
}

function baseSample(type: BaseType): string {
  const { name, length } = type;
  const time = TIMES[name];
  if (time) return cutSeconds(time, type.precision ?? 6);
  switch (name) {
    case 'numeric':
      return numericSample(type);
    case 'interval':
      return intervalSample(type);
    case 'bpchar':
      return 'abc'.slice(0, length).padEnd(length ?? 0);
    case 'bit':
      return '101'.slice(0, length).padEnd(length ?? 0, '0');
    case 'varbit':
      return '101'.slice(0, length);
    case 'vector':
    case 'halfvec':
      return `[${Array.from({ length: length ?? 3 }, (_, i) => (i % 3) + 0.5).join(',')}]`;
    case 'sparsevec':
      return `{1:1.5}/${length ?? 3}`;
    case 'geometry':
    case 'geography':
      return printEwkb(geometrySample(type));
    default:
      return FIXED[name] ?? 'abc'.slice(0, length);
  }
}

/** A field of a composite or a bound of a range, quoted as Postgres does. */
function field(text: string, special: RegExp): string {
  return text === '' || special.test(text) ? `"${text.replace(/["\\]/g, '$&$&')}"` : text;
}

function rangeSample({ kind, subtype }: RangeType): string {
  const range = `[${field(sampleOf(subtype), /[\s"\\,()[\]]/)},)`;
  return kind === 'range' ? range : `{${range}}`;
}

const LONGEST_FIELD = 1000;
const composites = new WeakMap<CompositeType, string>();

/** Quotes double at each level of nesting, so a field that has grown long is left NULL. */
function compositeSample(type: CompositeType): string {
  const spell = (text: string): string => (text.length > LONGEST_FIELD ? '' : field(text, /[\s"\\,()]/));
  const sample = composites.get(type) ?? `(${type.fields.map((member) => spell(sampleOf(member.type))).join(',')})`;
  composites.set(type, sample);
  return sample;
}

/** An everyday value of the type, as Postgres prints it in UTC. */
export function sampleOf(type: PgType): string {
  switch (type.kind) {
    case 'base':
      return baseSample(type);
    case 'array':
      return printArray([sampleOf(type.element)], delimiterOf(type.element));
    case 'domain':
      return sampleOf(type.base);
    case 'enum':
      return type.labels[0] ?? '';
    case 'composite':
      return compositeSample(type);
    case 'range':
    case 'multirange':
      return rangeSample(type);
    case 'unknown':
      return 'abc';
  }
}
