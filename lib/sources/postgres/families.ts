import { base, type DeclaredType, type PgType } from '../../model/types';

/** A domain without constraints. */
export function modelDomain(name: string, over: PgType): DeclaredType {
  return { kind: 'domain', schema: 'public', name, base: over, notNull: false, checked: false };
}

/** Stand-ins for what a schema declares, so that the matrix can show each kind. */
export const MODEL_TYPES: readonly DeclaredType[] = [
  { kind: 'enum', schema: 'public', name: 'any_enum', labels: ['low', 'medium', 'high'] },
  modelDomain('integer_domain', base('int4')),
  modelDomain('text_domain', base('text')),
  {
    kind: 'composite',
    schema: 'public',
    name: 'any_composite',
    fields: [
      { name: 'street', type: base('text') },
      { name: 'zip', type: base('int4') },
    ],
  },
  { kind: 'range', schema: 'public', name: 'custom_range', subtype: base('float8') },
];

const family = (name: string, types: string): { name: string; types: string[] } => ({
  name,
  types: types.split(/\s+/),
});

/** The rows of the matrix: every built-in type, the common extensions, and the declarations at which a rule changes. */
export const FAMILIES: readonly { readonly name: string; readonly types: readonly string[] }[] = [
  family(
    'Numbers',
    'int2 int4 int8 float4 float8 numeric numeric(10,2) numeric(30,25) numeric(50,10) numeric(100) money',
  ),
  family('Dates and times', 'date timestamp timestamptz time timetz interval'),
  family('Text', 'text varchar varchar(255) char(10) "char" name citext'),
  family('Booleans, bytes and UUIDs', 'bool bytea bit(1) bit(8) varbit uuid'),
  family('Documents', 'json jsonb hstore xml jsonpath'),
  family(
    'Enums, domains and composites',
    MODEL_TYPES.filter(({ kind }) => kind !== 'range')
      .map(({ name }) => name)
      .join(' '),
  ),
  family(
    'Arrays',
    `int2[] int4[] int8[] float4[] float8[] numeric[] numeric(10,2)[] bool[] text[] varchar[] uuid[] date[] timestamp[]
    timestamptz[] time[] interval[] json[] jsonb[] bytea[] inet[] any_enum[] any_composite[]`,
  ),
  family('Network', 'inet cidr macaddr macaddr8'),
  family('PostGIS', 'geometry geometry(Point,4326) geometry(Polygon,3857) geography'),
  family('Geometric', 'point line lseg box path polygon circle'),
  family('Vectors', 'vector halfvec sparsevec'),
  family(
    'Ranges',
    `int4range int8range numrange daterange tsrange tstzrange custom_range
    int4multirange int8multirange nummultirange datemultirange tsmultirange tstzmultirange`,
  ),
  family('Search and trees', 'tsvector tsquery ltree lquery ltxtquery'),
  family(
    'System',
    `oid pg_lsn pg_snapshot txid_snapshot xid xid8 cid tid regclass regcollation regconfig regdictionary regnamespace
    regoper regoperator regproc regprocedure regrole regtype int2vector oidvector aclitem refcursor`,
  ),
];
