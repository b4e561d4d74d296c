import '../lib/tools/all';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { choicesOf } from '../cli/choices';
import { routeOf } from '../cli/options';
import { messageOf } from '../lib/errors';
import { deploymentPlan } from '../lib/plan';
import { type Deployment, deploymentOf } from '../lib/plan/deployment';
import { loadParser, readSchema } from '../lib/sources/postgres/ddl';
import { sqlName, sqlTable } from '../lib/sources/postgres/quote';
import { count } from '../lib/text';
import type { ConfigurationFile } from '../lib/tools/configuration';
import { withRun } from './attempt';
import { queryTarget } from './destinations';
import type { Driver, InstalledTool, Run, Stops } from './driver';
import { differencesIn } from './plan-arrivals';
import { psql, startPostgres } from './postgres';

interface Options {
  readonly to?: string;
  readonly set?: readonly string[];
  readonly leaveOut?: readonly string[];
  readonly override?: readonly string[];
  readonly program?: string;
}

/** Updates every row and deletes one in each table, without running triggers or checking foreign keys. */
function changesSql({ replicated }: Deployment): string {
  const statements = replicated.map(({ whole }) => {
    const table = sqlTable(whole);
    const column = sqlName(whole.columns.findLast(({ generated }) => !generated)?.name ?? '');
    return `UPDATE ${table} SET ${column} = ${column};
      DELETE FROM ${table} WHERE (tableoid, ctid) = (SELECT tableoid, ctid FROM ${table} LIMIT 1);`;
  });
  return ['SET session_replication_role = replica;', ...statements].join('\n');
}

async function runPlan(
  tool: InstalledTool,
  run: Run,
  deployment: Deployment,
  files: readonly ConfigurationFile[],
): Promise<string[]> {
  const textOf = (name: string): string => files.find((file) => file.name === name)?.text ?? '';
  for (const { name, text } of files) await writeFile(join(run.folder, name), text);
  await psql(run.source, textOf('source.sql').repeat(2));
  if (run.to === 'postgres') await psql(run.targetDatabase, `CREATE SCHEMA IF NOT EXISTS ${sqlName(run.schema)}`);
  const pipeline = await tool.startPlan?.(run);
  if (!pipeline) throw new Error('This driver cannot start its tool from a plan.');
  const stops: Stops[] = [];
  try {
    stops.push(await pipeline.snapshot());
    await psql(run.source, changesSql(deployment));
    stops.push(await (pipeline.changes?.() ?? pipeline.snapshot()));
  } finally {
    await pipeline.close?.();
  }
  const views = textOf('views.sql');
  if (/^CREATE/m.test(views))
    await queryTarget(run, `${run.to === 'clickhouse' ? `USE ${run.schema};` : ''}\n${views}`);
  const stopped = stops.flatMap((own) => Object.entries(own).map(([table, error]) => `${table} stopped: ${error}`));
  return [...stopped, ...(await differencesIn(run, deployment, views))];
}

async function provePlan(name: string, paths: readonly string[], options: Options): Promise<void> {
  const route = routeOf({ ...options, tool: name });
  const sources = await Promise.all(paths.map(async (path) => ({ name: path, text: await readFile(path, 'utf8') })));
  await loadParser();
  const { catalog, problems } = readSchema(sources);
  const input = { catalog, route, problems, choices: choicesOf(options, catalog, route) };
  const [{ files }, deployment] = [await deploymentPlan(input), await deploymentOf(input)];
  const { replicated, tables } = deployment;
  const [schema, another] = new Set(replicated.map(({ whole }) => whole.schema));
  if (schema === undefined || another) throw new Error('The lab needs a plan whose tables are all in one schema.');

  const { driver } = (await import(`./drivers/${route.tool}/index.ts`)) as { driver: Driver };
  const request = { to: route.to, settings: route.settings, program: options.program };
  const tool = await driver.install(request);
  const server = await startPostgres();
  try {
    const differences = await withRun({ server, tool, request }, async (run) => {
      for (const { text } of sources) await psql(run.source, text);
      return runPlan(tool, { ...run, schema, tables: replicated.map(({ whole }) => whole.name) }, deployment, files);
    });
    const columns = replicated.reduce((sum, { table }) => sum + table.columns.length, 0);
    const checked = `${replicated.length} of ${count(tables.length, 'table')}, ${count(columns, 'column')}`;
    console.log(
      [
        ...differences,
        `${name} ${tool.version} into ${route.to}: ${checked}, ${count(differences.length, 'difference')}`,
      ].join('\n'),
    );
    if (differences.length) process.exitCode = 1;
  } finally {
    await Promise.all([tool.close?.(), server.stop()]);
  }
}

await new Command('npx tsx lab/plan.ts')
  .description('Starts a real tool from a plan, and compares what arrives with the prediction.')
  .argument('<tool>')
  .argument('<files...>', 'SQL that creates the tables and gives each at least two rows')
  .option('--to <destination>')
  .option('--set <NAME=VALUE...>', 'settings of the tool')
  .option('--leave-out <name...>', 'tables or columns')
  .option('--override <TABLE.COLUMN:NAME=VALUE...>', 'settings of single columns')
  .option('--program <path>', 'the built program, for a tool that no package registry has')
  .action(provePlan)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = 2;
  });
