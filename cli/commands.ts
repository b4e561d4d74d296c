import { TOOLS } from '../lib/tools/registry';
import type { Report } from './report';
import type { Streams } from './terminal';

/** A flag's help text, or a flag that may be given several times and collects its values in a list. */
type Flag = string | { readonly help: string; readonly repeatable: true };
type Flags = Readonly<Record<string, Flag>>;

const repeatable = (help: string): Flag => ({ help, repeatable: true });

/** The options come from the flags that the command declares, so each command knows their shape. */
type Handler = (args: readonly string[], options: never, streams: Streams) => Report | Promise<Report>;

export interface CommandSpec {
  readonly usage: string;
  readonly summary: string;
  readonly flags?: Flags;
  /** Each command loads only what it needs. */
  readonly load: () => Promise<Handler>;
}

export const COMMON_FLAGS: Flags = {
  '--tool <tool>': `${TOOLS.map(({ id }) => id).join(', ')} (default: the first)`,
  '--to <destination>': 'such as clickhouse, snowflake, bigquery or postgres: see `routes`',
  '--from <source>': 'postgres (default), oracle, arrow or rivery',
  '--basis <basis>': 'what verdicts follow: implemented (the tool’s code; default) or documented (its docs)',
  '--set <NAME=VALUE>': repeatable('a setting of the tool: see `routes`'),
  '--format <format>': 'table (default), json, csv or markdown; for `schema` also sql and audit',
  '--fail-on <verdict>': 'exit with 1 at reshaped, unknown, lossy or fails, or worse',
  '--edges': 'findings about rare values count for --fail-on too, and a review lists them',
};

const SNAPSHOT: Flags = { '--snapshot-only': 'only the first copy is made, with no CDC' };
const TIME_ZONE: Flags = { '--time-zone <zone>': 'the session’s time zone (default: UTC)' };
const ALL_CELLS: Flags = { '--all': 'list every cell, and not only the damaged ones' };

const RECORDING: Flags = { '--recording <file>': 'a measured pipeline, in place of --tool and --to: see `record`' };

const COLUMN: Flags = {
  ...RECORDING,
  '--not-null': 'the column is NOT NULL',
  '--schema <file>': repeatable('DDL that declares the type'),
  ...SNAPSHOT,
};

const OVERRIDES: Flags = {
  ...RECORDING,
  '--review <file>': 'take the route, scope, overrides and acceptances from a saved review',
  '--override <TABLE.COLUMN:NAME=VALUE>': repeatable('a setting of one column'),
  ...SNAPSHOT,
};

const SCOPE: Flags = {
  '--only <name>': repeatable('replicate only this table or table.column; * matches any characters'),
  '--leave-out <name>': repeatable('do not replicate this table or table.column; * matches any characters'),
  '--leave-out-likely <kind>': repeatable(
    'leave out the columns that look like `credentials`, or like `personal` data',
  ),
  '--publication <name>': 'replicate what this CREATE PUBLICATION in the input publishes',
};

/** What a review and a plan rest on. */
const DECISIONS: Flags = {
  ...SCOPE,
  ...OVERRIDES,
  '--accept <FINDING=REASON>': repeatable(
    'accept a finding, change or unread statement by its id, or `all` that there are now',
  ),
  '--save-review <file>': 'save the schema with its route and choices',
  '--audit-result <file>': repeatable('rank the review by what an audit returned'),
};

export const COMMANDS: readonly CommandSpec[] = [
  {
    usage: 'type <type>',
    summary: 'what a route makes of one type',
    flags: COLUMN,
    load: async () => (await import('./commands/type')).typeCommand,
  },
  {
    usage: 'value <type> [value]',
    summary: 'what arrives for one value; put -- before one that looks like an option',
    flags: {
      '--null': 'NULL, in place of a value',
      '--value-file <file>': 'take the value from a file, or - for standard input',
      '--raw': 'take the value as it is, even if it looks like a SQL literal',
      ...TIME_ZONE,
      ...COLUMN,
    },
    load: async () => (await import('./commands/value')).valueCommand,
  },
  {
    usage: 'schema [files...]',
    summary: 'review DDL files or a folder of migrations (- for standard input), or a saved review',
    flags: {
      '--brief': 'the findings alone, without the list of columns',
      ...DECISIONS,
      '--full': 'the long form: every finding in full and every column, also after what the gate reports',
      '--compare <across>': 'compare `tools` for the destination, or `destinations` for the tool',
      '--sample <percent>': 'the audit reads only this share of each table',
      '--timeout <seconds>': 'the audit’s limit for each table (default: 600; 0 for none)',
      '--audit-table <name>': repeatable('audit only this table'),
    },
    load: async () => (await import('./commands/schema')).schemaCommand,
  },
  {
    usage: 'plan [files...]',
    summary: 'write the files that deploy a review: plan.md, source.sql, the tool’s configuration and views.sql',
    flags: {
      '--out <folder>': 'where to write them',
      '--replace-edited': 'also replace files of an earlier plan that you have edited, and keep a copy of each',
      ...DECISIONS,
    },
    load: async () => (await import('./commands/plan')).planCommand,
  },
  {
    usage: 'rows <schema-file> <rows-file>',
    summary: 'CSV, TSV, JSON Lines, psql output, COPY or INSERTs against a table',
    flags: {
      '--table <name>': 'the table, where the rows do not tell',
      '--parquet <file>': 'with --tool procopy, also write the rows as Parquet',
      ...ALL_CELLS,
      ...TIME_ZONE,
      ...OVERRIDES,
    },
    load: async () => (await import('./commands/rows')).rowsCommand,
  },
  {
    usage: 'diff <old-file> <new-file>',
    summary: 'what a second schema, or a migration, does to the destination',
    flags: { '--new-is <kind>': '`schema` or `migration`, where its statements do not tell', ...SCOPE, ...OVERRIDES },
    load: async () => (await import('./commands/diff')).diffCommand,
  },
  {
    usage: 'verify <schema-file> [source-file] [arrived-file]',
    summary:
      'explain how the destination differs from Postgres: print the queries, or read the structure’s result, or compare two totals or two exports of rows',
    flags: {
      '--table <name>': 'only this table',
      '--step <step>': 'print only the queries of structure, totals or rows',
      '--side <side>': 'print only the queries for the source or the destination',
      '--to-schema <name>': 'the destination’s schema, database or dataset, where it is not the predicted one',
      '--columns <file>': 'take the destination’s names and types from the result of the structure query',
      '--key <column>': repeatable('a column that tells rows apart, where the table has no key'),
      '--changed-column <column>': 'the timestamp that says when a row last changed',
      '--changed-after <time>': 'leave out the rows that changed after this time',
      '--range-digits <number>': 'how finely the totals split each key: 1 to 4 (default: 2)',
      '--all': 'list every difference, and not only the first of each cause',
      ...TIME_ZONE,
      ...SCOPE,
      ...OVERRIDES,
    },
    load: async () => (await import('./commands/verify')).verifyCommand,
  },
  {
    usage: 'infer <file>',
    summary: 'Artie’s inference on JSON or JSON Lines',
    flags: {
      '--schema <file>': 'the optional schema: {"column": "kind"}, or a Debezium envelope',
      '--all': 'list every value that does not fit, not only the worst 20 of a column',
    },
    load: async () => (await import('./commands/infer')).inferCommand,
  },
  {
    usage: 'conflict <type> <other-type>',
    summary: 'Rivery’s winner when a column changes type',
    load: async () => (await import('./commands/conflict')).conflictCommand,
  },
  {
    usage: 'arrow <file>',
    summary: 'an Arrow IPC file through CloudQuery',
    flags: ALL_CELLS,
    load: async () => (await import('./commands/arrow')).arrowCommand,
  },
  {
    usage: 'probe',
    summary: 'print the SQL that measures what a real pipeline does',
    flags: {
      '--step <step>':
        'for the source: setup (default), changes or drop; for the destination (--to): columns or values',
      '--risky': 'setup includes the values that can stop a pipeline',
      '--allow-other-tables': 'setup runs even in a database that has other tables',
      '--schema <name>': 'for the columns query: the schema or dataset into which the tool has put the tables',
      '--columns <file>': 'for the values query: the result of the columns query',
    },
    load: async () => (await import('./commands/probe')).probeCommand,
  },
  {
    usage: 'record <files...>',
    summary: 'print a recording, from the results of the probe’s two queries or from Parquet or Kafka files',
    flags: {
      '--name <name>': 'the tool that was measured; state its settings with --set',
      '--tool-version <version>': 'its version',
      '--destination-version <version>': 'the version of the destination',
      '--partly <reason>': 'why it is only partly measured, where the whole pipeline did not run',
    },
    load: async () => (await import('./commands/record')).recordCommand,
  },
  {
    usage: 'compare <recording>',
    summary: 'list where a recording differs from our prediction for a tool (--tool; default: the one that it names)',
    load: async () => (await import('./commands/compare')).compareCommand,
  },
  {
    usage: 'routes',
    summary: 'list the routes, and the settings of one',
    load: async () => (await import('./commands/routes')).routesCommand,
  },
  {
    usage: 'catalog-query',
    summary: 'print a query whose result can stand in for DDL',
    async load() {
      const { CATALOG_QUERY } = await import('../lib/sources/postgres/ddl/input/catalog-query');
      return () => ({ verdict: 'exact', formats: { table: () => `${CATALOG_QUERY}\n` } });
    },
  },
];
