import { base, type PgType, type RangeType } from '../../model/types';

const CORE = `bool int2 int4 int8 float4 float8 numeric money oid text varchar bpchar char name bytea bit varbit uuid
  json jsonb jsonpath xml date time timetz timestamp timestamptz interval inet cidr macaddr macaddr8
  point line lseg box path polygon circle tsvector tsquery pg_lsn pg_snapshot txid_snapshot xid xid8 cid tid
  regclass regcollation regconfig regdictionary regnamespace regoper regoperator regproc regprocedure regrole regtype
  int2vector oidvector aclitem refcursor`.split(/\s+/);

const RANGE_SUBTYPES = {
  int4: 'int4',
  int8: 'int8',
  num: 'numeric',
  ts: 'timestamp',
  tstz: 'timestamptz',
  date: 'date',
};

const RANGES = (['range', 'multirange'] as const).flatMap((kind) =>
  Object.entries(RANGE_SUBTYPES).map(
    ([prefix, subtype]): RangeType => ({ kind, schema: 'pg_catalog', name: prefix + kind, subtype: base(subtype) }),
  ),
);

/** Every type of `pg_catalog` that a column can have, by `typname`. */
export const BUILTINS: ReadonlyMap<string, PgType> = new Map<string, PgType>([
  ...CORE.map((name) => [name, base(name)] as const),
  ...RANGES.map((range) => [range.name, range] as const),
]);

/** The extension that brings each known type. */
export const EXTENSION_OF: ReadonlyMap<string, string> = new Map([
  ['hstore', 'hstore'],
  ['citext', 'citext'],
  ['ltree', 'ltree'],
  ['lquery', 'ltree'],
  ['ltxtquery', 'ltree'],
  ['geometry', 'postgis'],
  ['geography', 'postgis'],
  ['vector', 'vector'],
  ['halfvec', 'vector'],
  ['sparsevec', 'vector'],
]);

/** Names that stand for a NOT NULL integer column with a sequence. */
export const SERIALS: ReadonlyMap<string, string> = new Map([
  ['smallserial', 'int2'],
  ['serial2', 'int2'],
  ['serial', 'int4'],
  ['serial4', 'int4'],
  ['bigserial', 'int8'],
  ['serial8', 'int8'],
]);

/** The columns that every table has already. */
export const SYSTEM_COLUMNS: ReadonlySet<string> = new Set(['tableoid', 'xmin', 'cmin', 'xmax', 'cmax', 'ctid']);
