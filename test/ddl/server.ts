import { PGlite } from '@electric-sql/pglite';
import { citext } from '@electric-sql/pglite/contrib/citext';
import { cube } from '@electric-sql/pglite/contrib/cube';
import { hstore } from '@electric-sql/pglite/contrib/hstore';
import { lo } from '@electric-sql/pglite/contrib/lo';
import { readSchema } from '../../lib/sources/postgres/ddl';
import { CATALOG_QUERY } from '../../lib/sources/postgres/ddl/input/catalog-query';
import { formatName, formatType } from '../../lib/sources/postgres/format-type';

export const startServer = (extensions = {}) =>
  PGlite.create({ extensions: { citext, cube, hstore, lo, ...extensions } });

export const read = (text, name = 'schema.sql') => readSchema([{ name, text }]);

const USERS = "n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'";
const NOT_EXTENSION = (oid) => `NOT EXISTS (SELECT FROM pg_depend WHERE objid = ${oid} AND deptype = 'e')`;
const names = (numbers, count = 32) => `ARRAY(SELECT attname::text FROM unnest(${numbers}) WITH ORDINALITY k (num, at)
  JOIN pg_attribute ON attrelid = c.oid AND attnum = num WHERE at <= ${count} ORDER BY at)`;
const KEY = names('i.indkey::int2[]', 'i.indnkeyatts');

const TABLES = `SELECT c.oid::regclass::text AS name, c.relpersistence = 'u' AS unlogged,
  ARRAY(SELECT concat_ws(' ', attname, format_type(atttypid, atttypmod), CASE WHEN attnotnull THEN 'not null' END,
      CASE WHEN attgenerated = 's' THEN 'stored' WHEN attgenerated = 'v' THEN 'virtual'
        WHEN attidentity <> '' OR pg_get_expr(adbin, adrelid) ~ 'nextval|random|clock_' THEN 'volatile'
        WHEN pg_get_expr(adbin, adrelid) !~ '^NULL' THEN 'constant' END)
    FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
    WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum) AS columns,
  coalesce((SELECT ${KEY} FROM pg_index i WHERE indrelid = c.oid AND indisprimary), '{}') AS "primaryKey",
  ARRAY(SELECT x.relname || ': ' || array_to_string(${KEY}, ',') FROM pg_index i JOIN pg_class x ON x.oid = indexrelid
    WHERE indrelid = c.oid AND indisunique AND indimmediate AND NOT indisprimary AND indpred IS NULL AND indexprs IS NULL
    ORDER BY x.relname) AS "uniqueKeys",
  CASE relreplident WHEN 'd' THEN 'default' WHEN 'f' THEN 'full' WHEN 'n' THEN 'nothing' ELSE coalesce(
    (SELECT array_to_string(${KEY}, ',') FROM pg_index i WHERE indrelid = c.oid AND indisreplident), 'nothing') END AS identity,
  (SELECT ${names('partattrs::int2[]')} FROM pg_partitioned_table WHERE partrelid = c.oid) AS "partitionKey",
  relispartition AS "isPartition",
  ARRAY(SELECT inhparent::regclass::text FROM pg_inherits WHERE inhrelid = c.oid ORDER BY inhseqno) AS parents
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind IN ('r', 'p') AND ${USERS} AND ${NOT_EXTENSION('c.oid')} ORDER BY nspname, relname`;

const TYPES = `SELECT format_type(t.oid, NULL) || ' ' || CASE typtype
    WHEN 'e' THEN 'enum ' || array_to_string(ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder), ',')
    WHEN 'd' THEN format('domain %s %s %s', format_type(typbasetype, typtypmod), typnotnull::text,
      EXISTS (SELECT FROM pg_constraint WHERE contypid = t.oid AND contype = 'c')::text)
    WHEN 'r' THEN (SELECT 'range ' || format_type(rngsubtype, NULL) FROM pg_range WHERE rngtypid = t.oid)
    WHEN 'm' THEN (SELECT 'multirange ' || format_type(rngsubtype, NULL) FROM pg_range WHERE rngmultitypid = t.oid)
    ELSE 'composite ' || array_to_string(ARRAY(SELECT attname || ' ' || format_type(atttypid, atttypmod) FROM pg_attribute
      WHERE attrelid = typrelid AND attnum > 0 AND NOT attisdropped ORDER BY attnum), ',') END AS line
  FROM pg_type t JOIN pg_namespace n ON n.oid = typnamespace LEFT JOIN pg_class c ON c.oid = typrelid
  WHERE ${USERS} AND ${NOT_EXTENSION('t.oid')} AND (typtype IN ('e', 'd', 'r', 'm') OR relkind = 'c') ORDER BY nspname, typname`;

/** What the server holds, read from its own catalogs, in the form of `summarize`. */
export async function serverSummary(db) {
  await db.exec('DISCARD TEMP; SET search_path = public');
  return { tables: (await db.query(TABLES)).rows, types: (await db.query(TYPES)).rows.map(({ line }) => line) };
}

function typeDetails(type) {
  if (type.kind === 'enum') return type.labels.join();
  if (type.kind === 'domain') return `${formatType(type.base)} ${type.notNull} ${type.checked}`;
  if (type.kind === 'composite') return type.fields.map((field) => `${field.name} ${formatType(field.type)}`).join();
  return formatType(type.subtype);
}

export function summarize({ tables, types }) {
  const tableNames = new Set(tables.map(formatName));
  return {
    tables: tables.map((table) => ({
      name: formatName(table),
      unlogged: table.unlogged ?? false,
      columns: table.columns.map((c) =>
        [c.name, formatType(c.type), c.notNull && 'not null', c.generated ?? c.default].filter(Boolean).join(' '),
      ),
      primaryKey: table.primaryKey,
      uniqueKeys: table.uniqueKeys.map(({ name, columns }) => `${name}: ${columns}`),
      identity: table.replicaIdentity.columns?.join() ?? table.replicaIdentity.kind,
      partitionKey: table.partitionKey ?? null,
      isPartition: table.partitionOf !== undefined,
      parents: (table.partitionOf ? [table.partitionOf] : (table.inherits ?? [])).map(formatName),
    })),
    types: types
      .filter((type) => !tableNames.has(formatName(type)))
      .map((type) => `${formatType(type)} ${type.kind} ${typeDetails(type)}`),
  };
}

export async function reset(db) {
  await db.exec('ROLLBACK');
  await db.exec('RESET ALL; DISCARD TEMP');
  const { rows } = await db.query(`SELECT quote_ident(nspname) AS name FROM pg_namespace n WHERE ${USERS}`);
  await db.exec(`${rows.map(({ name }) => `DROP SCHEMA ${name} CASCADE;`).join('')} CREATE SCHEMA public`);
}

/** The catalog query's result as CSV. */
export async function catalogCsv(db) {
  const { rows, fields } = await db.query(CATALOG_QUERY, [], { rowMode: 'array' });
  const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;
  return [fields.map(({ name }) => name).join(), ...rows.map((row) => row.map(quoted).join())].join('\n');
}

/**
 * Runs a statement and gives the server's refusal, if any. PGlite loses some stack with each error that reaches the
 * client, so errors are caught inside the server, where that is possible.
 */
export async function attempt(db, sql) {
  if (sql.startsWith('BEGIN')) {
    return db.exec(sql).then(
      () => undefined,
      (error) => db.exec('ROLLBACK').then(() => error.message),
    );
  }
  const [, { rows }] =
    await db.exec(`DO $run$ BEGIN EXECUTE $sql$${sql}$sql$; PERFORM set_config('test.refusal', '', false);
    EXCEPTION WHEN others THEN PERFORM set_config('test.refusal', SQLERRM, false); END $run$; SHOW test.refusal`);
  return rows[0]['test.refusal'] || undefined;
}
