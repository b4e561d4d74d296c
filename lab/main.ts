import '../lib/tools/all';
import { readdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { Command } from 'commander';
import { splitPair } from '../cli/options';
import { messageOf } from '../lib/errors';
import type { Recording } from '../lib/model/recording';
import { type ProbeTable, probeTables, probeType, valueTable } from '../lib/probe/probe';
import { recordingOf } from '../lib/probe/record';
import { printRecording } from '../lib/probe/recording-file';
import { choose } from '../lib/suggest';
import { fileNameOf, RECORDINGS, writeIndex } from '../scripts/recordings';
import { attemptIn, destinationVersion, type Lab } from './attempt';
import type { Driver } from './driver';
import { freshTables, reportFresh } from './fresh';
import { measureAll } from './isolate';
import { startMysql } from './mysql';
import { startPostgres } from './postgres';

interface Options {
  readonly to?: string;
  readonly set?: readonly string[];
  readonly program?: string;
  readonly only?: string;
  readonly fresh?: string;
  readonly count: string;
}

const DRIVERS = readdirSync(new URL('drivers', import.meta.url));

/** A tool that cannot copy one integer is set up wrongly, and nothing that it does then is a measurement. */
async function checkSetup(lab: Lab): Promise<void> {
  const control = valueTable(probeType('integer'), 'control', [{ text: '1', rare: false }]);
  const { results } = await attemptIn(lab)([control], false);
  const failed = results
    .get(control)
    ?.measured.flatMap(({ values }) => values)
    .find(({ arrival }) => !('value' in arrival));
  if (failed)
    throw new Error(`The tool did not copy a plain table (${failed.phase}): ${JSON.stringify(failed.arrival)}`);
}

async function recordTool(name: string, tables: readonly ProbeTable[], options: Options): Promise<Recording> {
  const { driver } = (await import(`./drivers/${name}/index.ts`)) as { driver: Driver };
  const to = choose(`destination of ${name}`, options.to ?? driver.destinations[0] ?? '', driver.destinations);
  const settings = Object.fromEntries((options.set ?? []).toSorted().map((text) => splitPair('--set', text)));
  const request = { to, settings, program: options.program };
  const tool = await driver.install(request);
  const server = await startPostgres();
  let mysql: Awaited<ReturnType<typeof startMysql>> | undefined;
  const stopServers = (): Promise<unknown> => Promise.all([server.stop(), mysql?.stop()]);
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => stopServers().finally(() => process.exit(130)));
  try {
    if (to === 'mysql') mysql = await startMysql();
    const lab = { server, mysql, tool, request };
    await checkSetup(lab);
    const about = {
      tool: { name, version: tool.version, settings },
      destination: { id: to, version: await destinationVersion(lab), sent: tool.sent },
      date: new Date().toISOString().slice(0, 10),
      partly: tool.partly,
    };
    // What becomes of changed rows and columns shows only in a destination that runs.
    const measurable = tables
      .filter((table) => !(tool.sent && table.kind === 'test' && table.changes.length))
      .filter(({ name }) => !tool.without?.test(name));
    return recordingOf(about, await measureAll(attemptIn(lab), measurable, tool.apart));
  } finally {
    await Promise.all([tool.close?.(), stopServers()]);
  }
}

async function runLab(given: string, options: Options): Promise<void> {
  const name = choose('driver', given, DRIVERS);
  const fresh = options.fresh === undefined ? undefined : { seed: Number(options.fresh), count: Number(options.count) };
  const all = fresh ? freshTables(name, fresh) : probeTables({ risky: true });
  const tables = all.filter((table) => new RegExp(options.only ?? '').test(table.name));
  if (!tables.length) throw new Error(`No table's name matches ${options.only}.`);
  const recording = await recordTool(name, tables, options);
  if (fresh) return reportFresh(recording, fresh, options.only === undefined);
  if (options.only !== undefined) return console.log(printRecording(recording));
  await writeFile(new URL(fileNameOf(recording), RECORDINGS), printRecording(recording));
  await writeIndex();
  console.error(`Wrote recordings/${fileNameOf(recording)}`);
}

await new Command('npm run lab --')
  .description('Runs a real tool on the probe, and writes what it did to recordings/.')
  .argument('<tool>', DRIVERS.join(', '))
  .option('--to <destination>', 'the destination (default: the driver’s first)')
  .option('--set <NAME=VALUE...>', 'settings of the tool')
  .option('--program <path>', 'the built program, for a tool that no package registry has')
  .option('--only <pattern>', 'run only the tables whose names match, and print the result without saving it')
  .option('--fresh <seed>', 'record generated values in place of the probe, and report how many the rules predict')
  .option('--count <number>', 'with --fresh, the most values for each type', '10')
  .action(runLab)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = 2;
  });
