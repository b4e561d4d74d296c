import { routeName } from '../../answers/routes';
import { InputError } from '../../errors';
import type { Catalog } from '../../model/catalog';
import { keyOf } from '../../model/types';
import { sqlString, sqlTable } from '../../sources/postgres/quote';
import { count } from '../../text';
import type { Route } from '../../tools/tool';
import { type Choices, type Place, placeName, tableKey } from '../choices';
import { jsonText, sqlComment } from '../exports/escape';
import { type CheckedTable, checkedTables, countChecks } from './checks';
import { createDefinitions, type Definitions } from './definitions';
import { resultSql, scanSql, startSql, TABLES_PER_PART } from './scan-sql';

export interface AuditOptions {
  /** Above 0 and up to 100: the share of each table's pages to read. */
  readonly samplePercent?: number;
  /** For each table; 0 for none. 600 if absent. */
  readonly timeoutSeconds?: number;
  /** Of the replicated tables, only these. */
  readonly tables?: readonly Place[];
  /** Sentences for the comment at the top, such as the decisions that the audit rests on. */
  readonly notes?: readonly string[];
}

const LONGEST_TIMEOUT = 2_147_483;
const LOCK_TIMEOUT_SECONDS = 2;

function sessionSettings(timeoutSeconds: number): { comment: string; values: Record<string, string | number> }[] {
  return [
    {
      comment: 'Skip a table that is locked, or that takes too long. The times are in milliseconds.',
      values: { lock_timeout: LOCK_TIMEOUT_SECONDS * 1000, statement_timeout: Math.ceil(timeoutSeconds * 1000) },
    },
    { comment: 'Skip a table if a policy would hide some of its rows.', values: { row_security: 'off' } },
    { comment: 'Compiling the tests would take longer than most scans.', values: { jit: 'off' } },
    {
      comment: 'The tests read values as Postgres prints them with these settings.',
      values: {
        TimeZone: "'UTC'",
        DateStyle: "'ISO, MDY'",
        IntervalStyle: 'postgres',
        extra_float_digits: 1,
        bytea_output: 'hex',
        standard_conforming_strings: 'on',
      },
    },
  ];
}

/**
 * Each table has its own transaction, so that locks do not pile up. ONLY is used just for a table with known children,
 * which are audited on their own: a table that is partitioned without our knowing would have no rows under ONLY.
 */
function tableSql(table: CheckedTable, part: number, hasChildren: boolean, { kindsOf }: Definitions): string {
  const { whole, skipped, columns, scope } = table;
  const leftOut = skipped.map((partition) => `${sqlString(sqlTable(partition))}::regclass`);
  const kinds = kindsOf(columns);
  const target = {
    schema: whole.schema,
    table: whole.name,
    only: hasChildren ? 'ONLY' : undefined,
    where: leftOut.length ? `WHERE source.tableoid NOT IN (${leftOut.join(', ')})` : undefined,
    scope: scope || undefined,
    part,
    columns: Object.fromEntries(columns.map(({ name }, at) => [name, kinds[at]])),
  };
  return `BEGIN READ ONLY;
SET LOCAL typeatlas.target = ${sqlString(jsonText(target))};
DO $$ BEGIN EXECUTE current_setting('typeatlas.scan'); END $$;
COMMIT;

`;
}

/** Naming a partition chooses the table that it is replicated through. */
function chosenTables(replicated: readonly CheckedTable[], names: readonly Place[]): CheckedTable[] {
  const owners = new Map(replicated.flatMap((own) => [own.whole, ...own.partitions].map((each) => [keyOf(each), own])));
  const wanted = new Set(
    names.map(({ schema, table }) => {
      const owner = owners.get(tableKey(schema, table));
      if (!owner) throw new InputError(`${placeName({ schema, table })} is not replicated, so it cannot be audited.`);
      return owner;
    }),
  );
  return replicated.filter((table) => wanted.has(table));
}

/** Read-only SQL that counts the rows that each finding affects, in pieces of about one table each. */
export function* auditQuery(
  catalog: Catalog,
  route: Route,
  choices: Choices = {},
  { samplePercent = 100, timeoutSeconds = 600, tables, notes = [] }: AuditOptions = {},
): Generator<string> {
  if (!(samplePercent > 0 && samplePercent <= 100))
    throw new InputError('The sample must be a percentage above 0 and up to 100.');
  if (!(timeoutSeconds >= 0 && timeoutSeconds <= LONGEST_TIMEOUT))
    throw new InputError(`The timeout must be from 0 (none) to ${count(LONGEST_TIMEOUT, 'second')}.`);
  const replicated = checkedTables(catalog, route, choices);
  const scanned = (tables ? chosenTables(replicated, tables) : replicated).filter((table) => countChecks([table]));
  if (tables && !scanned.length) throw new InputError('These tables have no finding that a query can count.');

  const parents = new Set(catalog.tables.flatMap(({ inherits = [] }) => inherits.map(keyOf)));
  const definitions = createDefinitions();
  const scans = scanned.map((table, at) =>
    tableSql(table, Math.floor(at / TABLES_PER_PART) + 1, parents.has(keyOf(table.whole)), definitions),
  );
  const parts = Math.ceil(scanned.length / TABLES_PER_PART);
  const checks = countChecks(scanned);
  const settings = sessionSettings(timeoutSeconds);
  const head = [
    `typeatlas audit for ${routeName(route)}: ${count(checks, 'check')} in ${count(scanned.length, 'table')}.`,
    'It counts the rows that each finding affects. Its result holds names and counts, and none of your data.',
    `It only reads, scans ${samplePercent < 100 ? `${samplePercent}% of ` : ''}each table once, and runs on Postgres 13 or later, a standby too.`,
    'Run all of it in one session, as in: psql --quiet --csv --file audit.sql > result.csv',
    'Keep every row of the result: a check that has no row reads “not audited”.',
    ...notes,
  ];

  yield `${head.map(sqlComment).join('\n')}\n\n`;
  for (const { comment, values } of settings) {
    const statements = Object.entries(values).map(([name, value]) => `SET ${name} = ${value};\n`);
    yield `${sqlComment(comment)}\n${statements.join('')}`;
  }
  yield `${startSql(parts)}\n${definitions.sql()}\n${scanSql(samplePercent)}\n`;
  yield '-- The tables, with the kind of each column. Each is read in a read-only transaction of its own.\n\n';
  yield* scans;
  const changed = [...settings.flatMap(({ values }) => Object.keys(values)), 'search_path'];
  yield `${changed.map((name) => `RESET ${name};\n`).join('')}\n`;
  yield resultSql(parts, checks, samplePercent);
}
