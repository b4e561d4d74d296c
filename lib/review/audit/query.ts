import { routeName } from '../../answers/routes';
import { InputError } from '../../errors';
import type { Catalog } from '../../model/catalog';
import { keyOf } from '../../model/types';
import { sqlName, sqlString, sqlTable } from '../../sources/postgres/quote';
import { count } from '../../text';
import type { Route } from '../../tools/tool';
import { type Choices, type Place, placeName, tableKey } from '../choices';
import { sqlComment } from '../escape';
import type { PlannedTable } from '../plan';
import { auditedTables, checksOf, MARKS } from './checks';

export interface AuditOptions {
  /** Above 0 and up to 100: the share of each table's pages to read. */
  readonly samplePercent?: number;
  /** For each table; 0 for none. 600 if absent. */
  readonly timeoutSeconds?: number;
  /** Of the replicated tables, only these. */
  readonly tables?: readonly Place[];
}

const LONGEST_TIMEOUT = 2_147_483;

/** The predicates read values as Postgres prints them with these. */
const SESSION = {
  TimeZone: "'UTC'",
  DateStyle: "'ISO, MDY'",
  IntervalStyle: 'postgres',
  extra_float_digits: '1',
  bytea_output: 'hex',
  standard_conforming_strings: 'on',
  // An error, where a policy would hide rows from the count.
  row_security: 'off',
  // Compiling thousands of predicates takes longer than most scans.
  jit: 'off',
};

const START = `DO $$ BEGIN
  PERFORM set_config('typeatlas.audit', '', false), set_config('search_path', concat_ws(', ', 'pg_catalog',
    (SELECT string_agg(DISTINCT extnamespace::regnamespace::text, ', ') FROM pg_catalog.pg_extension)), false);
END $$;`;

function dollarQuoted(body: string): string {
  let tag = '$audit$';
  for (let n = 0; body.includes(tag); n++) tag = `$audit${n}$`;
  return tag + body + tag;
}

function sourceOf({ whole, skipped }: PlannedTable, sample: number | undefined): string {
  // ONLY, since an inheritance child is a table of its own; a partitioned table has no rows but its partitions'.
  const from = `${whole.partitionKey ? '' : 'ONLY '}${sqlTable(whole)} AS audited`;
  const others = skipped.map((partition) => `${sqlString(sqlTable(partition))}::regclass`);
  return (
    from +
    (sample ? ` TABLESAMPLE SYSTEM (${sample})` : '') +
    (others.length ? ` WHERE audited.tableoid NOT IN (${others.join(', ')})` : '')
  );
}

/**
 * One transaction a table, so that locks do not pile up. The counts go into an array, which unlike a select list has
 * no limit of 1,664 entries, and from there into a session setting, which a standby allows.
 */
function scanOf(planned: PlannedTable, number: number, sample: number | undefined): string {
  const counts = planned.profiles.flatMap((profile, at) => {
    const name = planned.table.columns[at]?.name ?? '';
    const [label, column] = [sqlString(name), `audited.${sqlName(name)}`];
    return checksOf(profile).map(
      ({ id, predicate }) => `    [${label}, ${sqlString(id)}, count(*) FILTER (WHERE ${predicate(column)})::text]`,
    );
  });
  const body = ` BEGIN
  PERFORM set_config('typeatlas.audit', current_setting('typeatlas.audit') || ',' || jsonb_build_array(${number}, count(*), jsonb_path_query_array(to_jsonb(ARRAY[
${counts.join(',\n')}
  ]), 'strict $[*] ? (@[2] != "0")'))::text, false)
  FROM ${sourceOf(planned, sample)};
EXCEPTION WHEN OTHERS THEN RAISE WARNING '% was not audited: %', ${sqlString(sqlTable(planned.whole))}, SQLERRM;
END `;
  return `BEGIN READ ONLY;\nDO ${dollarQuoted(body)};\nCOMMIT;\n\n`;
}

/** `mark` is what a finished table's own row says, where each has one. */
function resultOf(tables: readonly PlannedTable[], mark: string | undefined): string {
  const names = tables.map(({ whole }, at) => `  (${at}, ${sqlString(whole.schema)}, ${sqlString(whole.name)})`);
  const own = mark
    ? `CASE WHEN scan IS NULL THEN '${MARKS.unfinished}' ELSE '${mark}' END, (scan ->> 1)::bigint FROM scans`
    : `'${MARKS.missed}', NULL FROM scans WHERE scan IS NULL`;
  return `WITH tables (number, schema_name, table_name) AS (${names.length ? `VALUES\n${names.join(',\n')}\n` : "SELECT 0, '', '' WHERE false"}), scans AS (
  SELECT schema_name, table_name, scan FROM tables
  LEFT JOIN jsonb_array_elements(('[null' || coalesce(current_setting('typeatlas.audit', true), '') || ']')::jsonb) AS done (scan)
    ON (scan ->> 0)::int = number
)
SELECT schema_name, table_name, hit ->> 0 AS column_name, hit ->> 1 AS finding, (hit ->> 2)::bigint AS rows
FROM scans, jsonb_array_elements(scan -> 2) AS hits (hit)
UNION ALL
SELECT schema_name, table_name, NULL, ${own}
ORDER BY 1, 2, 3 NULLS LAST, 4;
`;
}

function chosen(planned: readonly PlannedTable[], tables: readonly Place[]): PlannedTable[] {
  const owners = new Map(planned.flatMap((own) => [own.whole, ...own.partitions].map((each) => [keyOf(each), own])));
  const wanted = new Set(
    tables.map(({ schema, table }) => {
      const owner = owners.get(tableKey(schema, table));
      if (!owner) throw new InputError(`${placeName({ schema, table })} is not replicated, so it cannot be audited.`);
      return owner;
    }),
  );
  return planned.filter((table) => wanted.has(table));
}

/** Read-only SQL that counts the rows that each finding affects, in pieces of a table each. */
export function* auditQuery(
  catalog: Catalog,
  route: Route,
  choices: Choices = {},
  { samplePercent = 100, timeoutSeconds = 600, tables }: AuditOptions = {},
): Generator<string> {
  if (!(samplePercent > 0 && samplePercent <= 100))
    throw new InputError('The sample must be a percentage above 0 and up to 100.');
  if (!(timeoutSeconds >= 0 && timeoutSeconds <= LONGEST_TIMEOUT))
    throw new InputError(`The timeout must be from 0 (none) to ${count(LONGEST_TIMEOUT, 'second')}.`);
  const sample = samplePercent < 100 ? samplePercent : undefined;
  const planned = auditedTables(catalog, route, choices);
  const covered = tables ? chosen(planned, tables) : planned;
  const partial = covered.reduce((n, { partitions }) => n + 1 + partitions.length, 0) < catalog.tables.length;
  const scanned = covered.filter(({ profiles }) => profiles.some((profile) => checksOf(profile).length));
  const mark = sample ? MARKS.sampled : partial ? MARKS.audited : undefined;
  if (mark && !scanned.length) throw new InputError('These tables have no finding that a query can count.');
  const settings = Object.entries({ ...SESSION, statement_timeout: Math.ceil(timeoutSeconds * 1000) });
  const head = [
    `typeatlas audit for ${routeName(route)}: counts the rows that each finding affects in ${count(scanned.length, 'table')}.`,
    `It only reads, scans ${sample ? `${sample}% of ` : ''}each table once, and runs on Postgres 13 or later, a standby too.`,
    'Run all of it in one session, as in: psql --quiet --csv --file audit.sql > result.csv',
    mark
      ? `A row marked ${mark} says that its table was read, and how many rows: keep those in the result.`
      : `A table that cannot be read gets a row marked ${MARKS.missed}.`,
  ];
  yield `${head.map(sqlComment).join('\n')}\n\n`;
  yield `${settings.map(([name, value]) => `SET ${name} = ${value};\n`).join('')}${START}\n\n`;
  for (const [number, table] of scanned.entries()) yield scanOf(table, number, sample);
  yield `${[...settings.map(([name]) => name), 'search_path'].map((name) => `RESET ${name};\n`).join('')}\n`;
  yield resultOf(scanned, mark);
}
