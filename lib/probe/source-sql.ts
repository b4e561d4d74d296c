import type { DeclaredType } from '../model/types';
import { EXTENSION_OF } from '../sources/postgres/builtins';
import { formatType } from '../sources/postgres/format-type';
import { quoteIdent, sqlString } from '../sources/postgres/quote';
import { CDC_OFFSET, MANIFEST, PROBE_SCHEMA, VERSION_ID } from './names';
import { PROBE_DECLARED, type ProbeTable, RISKY_SUFFIX, type ValueTable } from './probe';
import { TABLE_TESTS, type TableTest } from './table-tests';

const qualified = (name: string): string => `${PROBE_SCHEMA}.${quoteIdent(name)}`;
const manifest = qualified(MANIFEST);

/** The probe's own tables, as rows of `pg_tables`. */
const OWN_TABLES = `pg_tables WHERE schemaname = '${PROBE_SCHEMA}' AND tablename ~ '^probe_[0-9]{9}_'`;

/** The manifest keeps a text in hexadecimal between two x's, which no tool takes for a date or a number. */
const wrapped = (text: string): string => `'x' || encode(convert_to(${text}, 'UTF8'), 'hex') || 'x'`;

function statements(test: TableTest, step: 'setup' | 'changes'): string {
  const noted = `INSERT INTO ${manifest} VALUES (${test.id + (step === 'setup' ? 0 : CDC_OFFSET)})`;
  return [...test[step], noted].map((sql) => `  ${sql.replace('%t', qualified(test.name))};`).join('\n');
}

function declaration(type: DeclaredType): string {
  const name = qualified(type.name);
  if (type.kind === 'domain') return `CREATE DOMAIN ${name} AS ${formatType(type.base)};`;
  if (type.kind === 'enum') return `CREATE TYPE ${name} AS ENUM (${type.labels.map(sqlString).join(', ')});`;
  if (type.kind !== 'composite') return `CREATE TYPE ${name} AS RANGE (subtype = ${formatType(type.subtype)});`;
  const fields = type.fields.map((field) => `${quoteIdent(field.name)} ${formatType(field.type)}`);
  return `CREATE TYPE ${name} AS (${fields.join(', ')});`;
}

function listed({ name, type, values }: ValueTable): string {
  const ids = values.map(({ id }) => id).join(', ');
  const texts = values.map(({ text }) => (text === null ? 'NULL' : sqlString(text))).join(', ');
  return `    ('${name}', ${sqlString(formatType(type))}, ARRAY[${ids}],\n      ARRAY[${texts}]::text[])`;
}

/** It skips a type or a value that the server refuses, and notes the others in the manifest as the server prints them. */
function valueTablesSql(tables: readonly ValueTable[]): string {
  if (!tables.length) return '';
  return `  FOR item IN SELECT * FROM (VALUES
${tables.map(listed).join(',\n')}
  ) AS list (name, declaration, ids, texts) LOOP
    BEGIN
      EXECUTE format('CREATE TABLE ${PROBE_SCHEMA}.%I (id integer PRIMARY KEY, v %s)', item.name, item.declaration);
    EXCEPTION WHEN undefined_object THEN
      skipped := array_append(skipped, item.declaration);
      CONTINUE;
    END;
    FOR place IN 1 .. cardinality(item.ids) LOOP
      BEGIN
        EXECUTE format('INSERT INTO ${PROBE_SCHEMA}.%I VALUES (%s, %L) RETURNING format(''%%s'', v)',
          item.name, item.ids[place], item.texts[place]) INTO printed;
        INSERT INTO ${manifest}
        VALUES (item.ids[place], CASE WHEN printed <> item.texts[place] THEN ${wrapped('printed')} END);
      EXCEPTION WHEN data_exception OR feature_not_supported OR syntax_error_or_access_rule_violation
        OR program_limit_exceeded OR invalid_schema_name OR internal_error THEN
        skipped := array_append(skipped, format('%L as %s', left(item.texts[place], 40), item.declaration));
      END;
    END LOOP;
  END LOOP;`;
}

const OTHER_TABLES_GUARD = `  SELECT c.oid::regclass::text INTO other_table
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
    AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')
  LIMIT 1;
  IF other_table IS NOT NULL THEN
    RAISE EXCEPTION 'This database has other tables, such as %. The probe could stall a pipeline that replicates all its tables.', other_table
      USING HINT = 'Use an empty scratch database, or write the probe again with --allow-other-tables.';
  END IF;
`;

/** The first step. It is one statement, so that nothing is created if a guard stops it, whatever client runs it. */
export function setupSql(tables: readonly ProbeTable[], { allowOtherTables = false } = {}): string {
  const extensions = [...new Set(EXTENSION_OF.values())].map(sqlString).join(', ');
  return `-- The typeatlas probe, step 1: creates the schema ${PROBE_SCHEMA} and touches nothing else.
-- Run it on a scratch database, then let your tool copy every table of that schema.
DO $probe$
DECLARE
  other_table text;
  item record;
  printed text;
  skipped text[] := '{}';
BEGIN
  IF to_regnamespace('${PROBE_SCHEMA}') IS NOT NULL THEN
    RAISE EXCEPTION 'The schema ${PROBE_SCHEMA} exists already.' USING HINT = 'Remove it with: typeatlas probe --step drop';
  END IF;
${allowOtherTables ? '' : OTHER_TABLES_GUARD}
  CREATE SCHEMA ${PROBE_SCHEMA};
  -- These settings end with the transaction.
  PERFORM set_config('search_path', concat_ws(', ', '${PROBE_SCHEMA}', string_agg(extnamespace::regnamespace::text, ', ')), true)
  FROM pg_extension WHERE extname IN (${extensions});
  SET LOCAL TimeZone = 'UTC';
  SET LOCAL DateStyle = 'ISO';
  SET LOCAL IntervalStyle = 'postgres';
  SET LOCAL bytea_output = 'hex';
  SET LOCAL extra_float_digits = 1;
  SET LOCAL lc_monetary = 'C';

${PROBE_DECLARED.map((type) => `  ${declaration(type)}`).join('\n')}
  CREATE TABLE ${manifest} (id integer PRIMARY KEY, v text);
  INSERT INTO ${manifest} VALUES (${VERSION_ID}, ${wrapped(`split_part(current_setting('server_version'), ' ', 1)`)});

${valueTablesSql(tables.filter((table) => table.kind === 'values'))}

${tables.flatMap((table) => (table.kind === 'test' ? [statements(table, 'setup')] : [])).join('\n\n')}

  IF cardinality(skipped) > 0 THEN
    RAISE NOTICE 'Not probed, because this server does not take them: %',
      (SELECT string_agg(DISTINCT name, '; ') FROM unnest(skipped) AS name);
  END IF;
END
$probe$;
`;
}

function insertAgain(risky: boolean): string {
  return `DO $probe$
DECLARE
  name text;
BEGIN
  FOR name IN SELECT tablename FROM ${OWN_TABLES}
    AND tablename <> '${MANIFEST}' AND tablename ${risky ? '~' : '!~'} '${RISKY_SUFFIX}$'
    AND EXISTS (SELECT FROM pg_attribute WHERE attrelid = to_regclass(format('%I.%I', schemaname, tablename)) AND attname = 'v')
    ORDER BY tablename
  LOOP
    EXECUTE format('WITH copied AS (
        INSERT INTO ${PROBE_SCHEMA}.%1$I SELECT id + ${CDC_OFFSET}, v FROM ${PROBE_SCHEMA}.%1$I WHERE id < ${CDC_OFFSET}
        ON CONFLICT DO NOTHING RETURNING id)
      INSERT INTO ${manifest} SELECT id FROM copied', name);
  END LOOP;
END
$probe$;
`;
}

function changeOnce(test: TableTest): string {
  return `DO $probe$ BEGIN
  IF (SELECT count(*) FROM ${manifest} WHERE id IN (${test.id}, ${test.id + CDC_OFFSET})) <> 1 THEN RETURN; END IF;
${statements(test, 'changes')}
END $probe$;
`;
}

/** The second step. It changes whichever tables the first step made, and does nothing when it is run again. */
export function changesSql(): string {
  return [
    `-- The typeatlas probe, step 2: changes for CDC. Run it once the first copy is complete.
-- Each statement should commit by itself, so that one that stops the pipeline does not hide the earlier ones.`,
    insertAgain(false),
    ...TABLE_TESTS.filter(({ changes }) => changes.length).map(changeOnce),
    insertAgain(true),
  ].join('\n');
}

/** Without CASCADE, Postgres itself refuses if anything else depends on the probe, and then nothing is dropped. */
export function dropSql(): string {
  return `-- Removes the typeatlas probe. Stop the pipeline first, and drop its replication slot if it leaves one.
DO $probe$
DECLARE
  tables text := (SELECT string_agg(format('%I.%I', schemaname, tablename), ', ') FROM ${OWN_TABLES});
  dependents text;
BEGIN
  IF to_regnamespace('${PROBE_SCHEMA}') IS NULL THEN RETURN; END IF;
  IF tables IS NOT NULL THEN EXECUTE 'DROP TABLE ' || tables; END IF;
  DROP TYPE IF EXISTS ${PROBE_DECLARED.map(({ name }) => qualified(name)).join(', ')};
  DROP SCHEMA ${PROBE_SCHEMA};
EXCEPTION WHEN dependent_objects_still_exist THEN
  GET STACKED DIAGNOSTICS dependents = PG_EXCEPTION_DETAIL;
  RAISE EXCEPTION 'The probe was not removed, because something else depends on it: %', dependents
    USING HINT = 'Drop or change those objects, then run this again.';
END
$probe$;
`;
}
