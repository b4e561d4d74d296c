import type { QualifiedName } from '../model/types';
import { quoteIdent, sqlString } from '../sources/postgres/quote';

// The parts of source.sql that ask the real database. The schema that was reviewed may be out of date, and a statement
// may have failed on a lock, so nothing that could stop the application's writes is done on the schema's word alone.

/** A table's name as a string that `to_regclass` takes. */
export const tableString = ({ schema, name }: QualifiedName): string =>
  sqlString(`${quoteIdent(schema)}.${quoteIdent(name)}`);

/** Puts code in dollar quotes that no name in it can end. */
export function doBlock(code: string): string {
  let quote = '$$';
  for (let number = 1; code.includes(quote); number++) quote = `$plan${number}$`;
  return `DO ${quote} ${code} ${quote};`;
}

export const SERVER_CHECKS = doBlock(`BEGIN
  IF current_setting('server_version_num')::int < 130000 THEN
    RAISE WARNING 'This script needs Postgres 13 or later.';
  END IF;
  IF pg_is_in_recovery() THEN
    RAISE WARNING 'This server is a standby. Run this script on the primary.';
  END IF;
  IF current_setting('wal_level') <> 'logical' THEN
    RAISE WARNING 'wal_level is %. Set it to logical, which needs a restart.', current_setting('wal_level');
  END IF;
  IF (SELECT count(*) FROM pg_replication_slots) >= current_setting('max_replication_slots')::int THEN
    RAISE WARNING 'No replication slot is free. Drop an unused one, or raise max_replication_slots.';
  END IF;
  IF (SELECT count(*) FROM pg_stat_replication) + 2 > current_setting('max_wal_senders')::int THEN
    RAISE WARNING 'Fewer than two WAL senders are free. Raise max_wal_senders.';
  END IF;
  IF current_setting('max_slot_wal_keep_size', true) = '-1' THEN
    RAISE WARNING 'max_slot_wal_keep_size has no limit, so a stopped pipeline can fill the disk with WAL.';
  END IF;
END`);

const REPLICATION_CHECK = `
  IF NOT EXISTS (
    SELECT FROM pg_roles
    WHERE rolname = tool AND (rolsuper OR rolreplication) OR rolname = 'rds_replication' AND pg_has_role(tool, oid, 'member')
  ) THEN
    RAISE WARNING 'The role % may not replicate. Give it REPLICATION, or rds_replication on RDS.', tool;
  END IF;`;

/** Warns where the tool's role cannot read the tables or, with `cdc`, their changes. */
export function rightsCheck(tables: readonly QualifiedName[], cdc: boolean): string {
  return doBlock(`DECLARE
  tool name := current_user; -- Put the role that the tool connects as here, in single quotes.
  wanted text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = tool) THEN
    RAISE WARNING 'The role % does not exist.', tool;
    RETURN;
  END IF;${cdc ? REPLICATION_CHECK : ''}
  FOREACH wanted IN ARRAY ARRAY[${tables.map((table) => `\n    ${tableString(table)}`).join(',')}
  ]::text[] LOOP
    BEGIN
      IF NOT has_any_column_privilege(tool, wanted, 'SELECT')
        OR NOT has_schema_privilege(tool, (parse_ident(wanted))[1], 'USAGE') THEN
        RAISE WARNING 'The role % may not read %. Grant it SELECT, and USAGE on the schema.', tool, wanted;
      END IF;
    EXCEPTION WHEN OTHERS THEN
      RAISE WARNING '% could not be checked: %', wanted, SQLERRM;
    END;
  END LOOP;
END`);
}

/** Temporary functions, which say whether a statement is still needed and is safe. Each warns where it is not safe. */
export const GUARDS = `-- The table, if it exists and you may change it.
CREATE OR REPLACE FUNCTION pg_temp.own_table(wanted text) RETURNS regclass LANGUAGE plpgsql AS $$
DECLARE
  own regclass := (
    SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE n.nspname = (parse_ident(wanted))[1] AND c.relname = (parse_ident(wanted))[2]
      AND pg_has_role(c.relowner, 'USAGE') AND has_schema_privilege(n.oid, 'USAGE'));
BEGIN
  IF own IS NULL THEN
    RAISE WARNING '% was skipped: it does not exist, or you do not own it.', wanted;
  END IF;
  RETURN own;
END $$;

-- The index that is the table's replica identity, if it has one.
CREATE OR REPLACE FUNCTION pg_temp.identity_index(own regclass) RETURNS SETOF pg_index LANGUAGE sql AS $$
  SELECT i.* FROM pg_index i JOIN pg_class c ON c.oid = i.indrelid
  WHERE c.oid = own AND i.indisvalid AND i.indimmediate
    AND CASE c.relreplident WHEN 'd' THEN i.indisprimary WHEN 'i' THEN i.indisreplident END
$$;

CREATE OR REPLACE FUNCTION pg_temp.lacks_identity(own regclass) RETURNS boolean LANGUAGE sql AS $$
  SELECT relreplident <> 'f' AND NOT EXISTS (SELECT FROM pg_temp.identity_index(own)) FROM pg_class WHERE oid = own
$$;

-- From Postgres 18 on, a published table refuses updates if its replica identity has an unpublished generated column.
CREATE OR REPLACE FUNCTION pg_temp.generated_in_identity(own regclass, is_full boolean) RETURNS boolean LANGUAGE sql AS $$
  SELECT current_setting('server_version_num')::int >= 180000 AND EXISTS (
    SELECT FROM pg_attribute WHERE attrelid = own AND attgenerated <> '' AND NOT attisdropped
      AND (is_full OR EXISTS (SELECT FROM pg_temp.identity_index(own) WHERE attnum = ANY (indkey))))
$$;

CREATE OR REPLACE FUNCTION pg_temp.can_set_full(own regclass) RETURNS boolean LANGUAGE plpgsql STRICT AS $$
BEGIN
  IF (SELECT relreplident FROM pg_class WHERE oid = own) = 'f' THEN
    RETURN false;
  ELSIF EXISTS (
    SELECT FROM pg_publication_rel r WHERE to_jsonb(r) ->> 'prattrs' IS NOT NULL
      AND (r.prrelid = own OR r.prrelid IN (SELECT relid FROM pg_partition_ancestors(own)))
  ) THEN
    RAISE WARNING '% keeps its replica identity: a publication lists its columns, so FULL would stop its updates.', own;
  ELSIF pg_temp.generated_in_identity(own, true) THEN
    RAISE WARNING '% keeps its replica identity: it has a generated column, so FULL would stop its updates.', own;
  ELSE
    RETURN true;
  END IF;
  RETURN false;
END $$;

CREATE OR REPLACE FUNCTION pg_temp.can_publish(own regclass, target name) RETURNS boolean LANGUAGE plpgsql STRICT AS $$
DECLARE
  unfit regclass := (
    SELECT oid FROM pg_class
    WHERE oid IN (SELECT own UNION SELECT relid FROM pg_partition_tree(own)) AND relkind = 'r'
      AND (relpersistence <> 'p' OR pg_temp.lacks_identity(oid) OR pg_temp.generated_in_identity(oid, relreplident = 'f'))
    LIMIT 1);
BEGIN
  IF unfit IS NOT NULL THEN
    RAISE WARNING '% was not added to the publication: % is unlogged or has no usable replica identity.', own, unfit;
    RETURN false;
  END IF;
  RETURN EXISTS (
    SELECT FROM pg_publication p WHERE pubname = target AND NOT puballtables AND pg_has_role(pubowner, 'USAGE')
      AND NOT EXISTS (SELECT FROM pg_publication_rel WHERE prpubid = p.oid AND prrelid = own));
END $$;`;

export const DROP_GUARDS = `DROP FUNCTION pg_temp.own_table, pg_temp.identity_index, pg_temp.lacks_identity,
  pg_temp.generated_in_identity, pg_temp.can_set_full, pg_temp.can_publish;`;

/** Creates the publication, empty, unless it is there. One that is there keeps its options. */
export function createPublication(name: string): string {
  return doBlock(`DECLARE
  existing pg_publication := (SELECT p FROM pg_publication p WHERE pubname = '${name}');
BEGIN
  IF existing IS NULL AND NOT has_database_privilege(current_database(), 'CREATE') THEN
    RAISE WARNING 'Nothing is published: you need CREATE on this database.';
  ELSIF existing IS NULL THEN
    CREATE PUBLICATION ${name} WITH (publish_via_partition_root = true);
  ELSIF NOT pg_has_role(existing.pubowner, 'USAGE') THEN
    RAISE WARNING 'No table is added to the publication ${name}, because you do not own it.';
  ELSIF NOT (existing.pubviaroot AND existing.pubinsert AND existing.pubupdate AND existing.pubdelete) THEN
    RAISE WARNING 'The publication ${name} exists, but needs publish_via_partition_root = true and all changes.';
  END IF;
END`);
}

/** Tables are never taken out of the publication, since a running pipeline may read them. */
export function countCheck(name: string, tables: number): string {
  return doBlock(`DECLARE
  published bigint := (
    SELECT count(*) FROM pg_publication_rel JOIN pg_publication p ON p.oid = prpubid WHERE pubname = '${name}');
BEGIN
  IF published <> ${tables} THEN
    RAISE WARNING 'The publication ${name} lists % tables, and this plan has ${tables}.', published;
  END IF;
END`);
}
