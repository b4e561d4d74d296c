// The query prints the schema as numbered statements of bare DDL, which the ordinary reader then takes. It reveals no
// defaults, checks or generating expressions: `0` stands for a constant one and `random()` for a volatile one.

/** The headings of the result. */
export const CATALOG_HEADER = ['typeatlas_row', 'total_rows', 'definition'] as const;

const isUsers = (catalog: string, oid: string): string =>
  `n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
  AND NOT EXISTS (SELECT FROM pg_depend e WHERE e.classid = '${catalog}'::regclass AND e.objid = ${oid} AND e.deptype = 'e')`;

/** `format_type` leaves out a schema that is on the user's search path. */
const typeName = (oid: string, modifier = 'NULL'): string =>
  `(SELECT CASE WHEN m.nspname <> 'pg_catalog' AND pg_type_is_visible(y.oid) THEN quote_ident(m.nspname) || '.' ELSE '' END
  || format_type(y.oid, ${modifier}) FROM pg_type y JOIN pg_namespace m ON m.oid = y.typnamespace WHERE y.oid = ${oid})`;

const RELATIONS = `SELECT c.oid, c.relkind, c.relpersistence, c.relreplident, c.relispartition, c.relhassubclass,
  format('%I.%I', n.nspname, c.relname) AS name FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p', 'c') AND ${isUsers('pg_class', 'c.oid')} AND ${isUsers('pg_type', 'c.reltype')}`;

const TYPES = `SELECT t.oid, t.typtype, t.typbasetype, t.typtypmod, t.typnotnull, format('%I.%I', n.nspname, t.typname) AS name
  FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace WHERE t.typtype IN ('e', 'd', 'r') AND ${isUsers('pg_type', 't.oid')}`;

const KEYS = `SELECT i.indexrelid, i.indrelid, i.indisreplident, r.name AS tab, x.relname,
  format('%s.%I', x.relnamespace::regnamespace, x.relname) AS name FROM pg_index i JOIN r ON r.oid = i.indrelid
  JOIN pg_class x ON x.oid = i.indexrelid
  WHERE i.indisunique AND i.indexprs IS NULL AND i.indpred IS NULL AND (i.indisvalid OR r.relkind = 'p')`;

const VALUE = `CASE WHEN a.attidentity <> '' THEN ' GENERATED ALWAYS AS IDENTITY'
  WHEN a.attgenerated = 's' THEN ' GENERATED ALWAYS AS (0) STORED' WHEN a.attgenerated <> '' THEN ' GENERATED ALWAYS AS (0) VIRTUAL'
  WHEN d.oid IS NULL OR pg_get_expr(d.adbin, d.adrelid) LIKE 'NULL::%' THEN ''
  WHEN EXISTS (SELECT FROM regexp_matches(d.adbin::text, 'funcid ([0-9]+)', 'g') f JOIN pg_proc p ON p.oid = f[1]::oid
  WHERE p.provolatile = 'v') THEN ' DEFAULT random()' ELSE ' DEFAULT 0' END`;

const NOT_NULL = `CASE WHEN NOT a.attnotnull THEN '' WHEN r.relhassubclass AND r.relkind = 'r' AND EXISTS (SELECT FROM pg_inherits h
  JOIN pg_attribute b ON b.attrelid = h.inhrelid AND b.attname = a.attname WHERE h.inhparent = r.oid AND NOT b.attnotnull)
  THEN ' NOT NULL NO INHERIT' ELSE ' NOT NULL' END`;

const COLUMNS = `SELECT string_agg(quote_ident(a.attname) || ' ' || ${typeName('a.atttypid', 'a.atttypmod')} || ${NOT_NULL} || ${VALUE},
  ', ' ORDER BY a.attnum) FROM pg_attribute a LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
  WHERE a.attrelid = r.oid AND a.attnum > 0 AND NOT a.attisdropped`;

/** Each gives a rank within its step and a statement. Postgres 13 has no `rngmultitypid`, hence `to_jsonb`. */
const STEPS = [
  `0, format('CREATE TYPE %s AS ENUM (%s)', name, (SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder)
  FROM pg_enum WHERE enumtypid = t.oid)) FROM t WHERE typtype = 'e'`,
  `0, concat('CREATE DOMAIN ', name, ' AS ', ${typeName('t.typbasetype', 't.typtypmod')}, CASE WHEN typnotnull THEN ' NOT NULL' END,
  (SELECT ' CHECK (true)' FROM pg_constraint WHERE contypid = t.oid AND contype = 'c' LIMIT 1)) FROM t WHERE typtype = 'd'`,
  `0, format('CREATE TYPE %s AS RANGE (subtype = %s%s)', name, ${typeName('g.rngsubtype')},
  ', multirange_type_name = ' || ${typeName("(to_jsonb(g) ->> 'rngmultitypid')::oid")}) FROM t JOIN pg_range g ON g.rngtypid = t.oid`,
  `0, format(CASE WHEN relkind = 'c' THEN 'CREATE TYPE %s AS (%s)' WHEN relpersistence = 'u' THEN 'CREATE UNLOGGED TABLE %s (%s)%s'
  ELSE 'CREATE TABLE %s (%s)%s' END, name, (${COLUMNS}), ' PARTITION BY ' || pg_get_partkeydef(r.oid)) FROM r`,
  `h.inhseqno, format(CASE WHEN r.relispartition THEN 'ALTER TABLE %2$s ATTACH PARTITION %1$s DEFAULT' ELSE 'ALTER TABLE %s INHERIT %s' END,
  r.name, p.name) FROM pg_inherits h JOIN r ON r.oid = h.inhrelid JOIN r p ON p.oid = h.inhparent`,
  `0, CASE WHEN o.oid IS NULL THEN pg_get_indexdef(k.indexrelid)
  ELSE format('ALTER TABLE ONLY %s ADD CONSTRAINT %I %s', k.tab, o.conname, pg_get_constraintdef(o.oid)) END
  FROM k LEFT JOIN pg_constraint o ON o.conindid = k.indexrelid AND o.contype IN ('p', 'u')`,
  `0, format('ALTER INDEX %s ATTACH PARTITION %s', p.name, k.name)
  FROM pg_inherits h JOIN k ON k.indexrelid = h.inhrelid JOIN k p ON p.indexrelid = h.inhparent`,
  `0, format('ALTER TABLE %s REPLICA IDENTITY %s', r.name, CASE WHEN relreplident = 'f' THEN 'FULL'
  WHEN relreplident = 'i' AND k.relname IS NOT NULL THEN 'USING INDEX ' || quote_ident(k.relname) ELSE 'NOTHING' END)
  FROM r LEFT JOIN k ON k.indrelid = r.oid AND k.indisreplident WHERE relkind <> 'c' AND relreplident <> 'd'`,
];

/** One read-only line for Postgres 13 and later. Its pasted result stands in for DDL. */
export const CATALOG_QUERY = `WITH r AS (${RELATIONS}), t AS (${TYPES}), k AS (${KEYS}),
  s (step, place, ddl) AS (${STEPS.map((step, i) => `SELECT ${i}, ${step}`).join(' UNION ALL ')})
  SELECT row_number() OVER (ORDER BY step, place, ddl) AS ${CATALOG_HEADER[0]}, count(*) OVER () AS ${CATALOG_HEADER[1]},
  ddl AS ${CATALOG_HEADER[2]} FROM s ORDER BY 1;`.replace(/\s+/g, ' ');
