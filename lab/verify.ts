import '../lib/tools/all';
import { deepStrictEqual } from 'node:assert';
import { mkdir, writeFile } from 'node:fs/promises';
import { Command } from 'commander';
import { makeRoute } from '../lib/answers/routes';
import { messageOf } from '../lib/errors';
import { loadParser, readSchema } from '../lib/sources/postgres/ddl';
import { openPostgres } from '../lib/sources/postgres/values';
import {
  readStructure,
  rowsQueries,
  structureQuery,
  totalsQuery,
  type VerifySubject,
  verifyRows,
  verifyStructure,
  verifyTotals,
} from '../lib/verify';
import { rowsSummary, structureSummary, totalsSummary } from '../lib/verify/wording';
import { type Lab, withRun } from './attempt';
import { queryTarget } from './destinations';
import type { Driver, Run } from './driver';
import { type Connection, psql, startPostgres } from './postgres';
import { DAMAGE, TRIAL_DDL, TRIAL_SCHEMA, trialRows } from './verify-trial';

interface Options {
  readonly to: string;
  readonly rows: string;
  readonly seed: string;
  readonly program?: string;
  readonly save?: boolean;
}

const FIXTURES = new URL('../test/fixtures/verify/', import.meta.url);

/** psql's own CSV prints NULL and the empty string alike. */
const copyFrom = (database: Connection, sql: string): Promise<string> =>
  psql(database, `COPY (${sql.replace(/;\s*$/, '')}) TO STDOUT WITH (FORMAT csv, HEADER)`);

const exportTarget = (run: Run, sql: string): Promise<string> =>
  run.to === 'postgres' ? copyFrom(run.targetDatabase, sql) : queryTarget(run, sql);

/** Runs all three steps, expects exactly these unexplained differences, and gives the two exports. */
async function check(subject: VerifySubject, run: Run, expected: readonly string[]): Promise<[string, string]> {
  const listed = readStructure({ name: 'structure', text: await exportTarget(run, structureQuery(subject)) });
  const structure = verifyStructure(subject, listed);
  const totals = verifyTotals(subject, {
    source: { name: 'source', text: await copyFrom(run.source, totalsQuery(subject, 'source')) },
    arrived: { name: 'arrived', text: await exportTarget(run, totalsQuery(subject, 'destination')) },
  });
  const source = await copyFrom(run.source, rowsQueries(subject, 'source')[0]?.sql ?? '');
  const arrived = await exportTarget(run, rowsQueries(subject, 'destination')[0]?.sql ?? '');
  const files = { source: { name: 'source', content: source }, arrived: { name: 'arrived', content: arrived } };
  const postgres = await openPostgres();
  const rows = await verifyRows(subject, files, postgres).finally(() => postgres.close());

  for (const summary of [structureSummary(structure), totalsSummary(totals), rowsSummary(rows)])
    console.log(`  ${summary.join(' ')}`);
  for (const { id, cells } of rows.causes) console.log(`  ${id}: ${cells}`);
  const unexplained = rows.differences.filter(({ cause }) => cause === null);
  const found = unexplained.map(({ key, column, row }) => `${key} ${column ?? row}`);
  deepStrictEqual(
    found.toSorted(),
    expected.toSorted(),
    `Other differences than expected, such as ${JSON.stringify(unexplained.slice(0, 15))}`,
  );
  deepStrictEqual(
    structure.differences.filter(({ cause }) => cause === null),
    [],
  );
  deepStrictEqual(
    totals.unexplained > 0,
    expected.length > 0,
    `The totals disagree: ${JSON.stringify(totals.tables[0]?.gaps)}`,
  );
  return [source, arrived];
}

async function trial(name: string, { tool }: Lab, empty: Run, options: Options): Promise<void> {
  const run = { ...empty, schema: TRIAL_SCHEMA, tables: ['orders'] };
  await loadParser();
  const { catalog } = readSchema([{ name: 'trial.sql', text: TRIAL_DDL }]);
  const subject = { catalog, route: makeRoute({ tool: name, to: run.to }), schema: TRIAL_SCHEMA };
  await psql(run.source, TRIAL_DDL + trialRows(Number(options.rows), Number(options.seed)));
  const pipeline = await tool.start(run);
  deepStrictEqual(await pipeline.snapshot().finally(() => pipeline.close?.()), {});

  console.log(`As ${name} ${tool.version} replicated it:`);
  const [source, arrived] = await check(subject, run, []);
  for (const [sql] of DAMAGE) await queryTarget(run, sql);
  console.log('After the damage:');
  const [, damaged] = await check(
    subject,
    run,
    DAMAGE.flatMap(([, ...differences]) => differences),
  );
  if (!options.save) return;
  const folder = new URL(`${name}-${run.to}/`, FIXTURES);
  await mkdir(folder, { recursive: true });
  for (const [file, text] of Object.entries({ source, arrived, damaged }))
    await writeFile(new URL(`${file}.csv`, folder), text);
}

async function runTrial(name: string, options: Options): Promise<void> {
  const { driver } = (await import(`./drivers/${name}/index.ts`)) as { driver: Driver };
  const request = { to: options.to, settings: {}, program: options.program };
  const tool = await driver.install(request);
  const server = await startPostgres();
  const lab = { server, tool, request };
  await withRun(lab, (run) => trial(name, lab, run, options)).finally(() =>
    Promise.all([tool.close?.(), server.stop()]),
  );
}

await new Command('npx tsx lab/verify.ts')
  .description(
    'Replicates generated rows with a real tool and verifies them, then damages some and expects exactly those.',
  )
  .argument('<tool>', 'a tool that has a driver')
  .option('--to <destination>', 'duckdb or postgres', 'duckdb')
  .option('--rows <number>', 'how many rows, at least 10', '20000')
  .option('--seed <number>', 'a whole number from 1, for other rows', '1')
  .option('--program <path>', 'the built program, for a tool that no package registry has')
  .option('--save', 'keep the exports as fixtures for the tests')
  .action(runTrial)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = 1;
  });
