import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { InstalledTool, Run, Stops } from '../../driver';
import { type Connection, psql } from '../../postgres';
import { outputOf, runProgram } from '../../programs';
import { rootCause } from './errors';

const PINNED_PROTOCOL = 'v1.27.16';

/** A sync spends most of its time waiting for its plugins to start and to end. */
const SYNCS_AT_ONCE = 12;

function urlOf({ user, password, host, port, database }: Connection, searchPath: string): string {
  return `postgres://${user}:${password}@${host}:${port}/${database}?sslmode=disable&search_path=${searchPath}`;
}

/** Local plugins need no login, and nothing is downloaded. */
function configuration(plugins: string, { source, targetDatabase, schema }: Run, table: string): string {
  const plugin = (kind: string, spec: object): string =>
    JSON.stringify({
      kind,
      spec: { name: kind, registry: 'local', path: join(plugins, `${kind}-postgresql`), ...spec },
    });
  return [
    plugin('source', {
      tables: [table],
      destinations: ['destination'],
      spec: { connection_string: urlOf(source, `${schema},public`) },
    }),
    plugin('destination', { spec: { connection_string: urlOf(targetDatabase, schema) } }),
  ].join('\n---\n');
}

/** The plugin's own error. The command line may see only that the plugin has hung up, and cancels the other one. */
function errorIn(log: string): string | undefined {
  const entries = log.split('\n').filter((line) => line.startsWith('{"'));
  const errors = entries.map((line) => (JSON.parse(line) as Record<string, string | undefined>)['grpc.error']);
  return /^panic: .*/m.exec(log)?.[0] ?? errors.find((error) => error && !error.includes('context canceled'));
}

/** The error of a sync that failed. Without telemetry, the command line also starts its plugins without Sentry. */
async function sync(program: string, run: Run, table: string): Promise<string | undefined> {
  const file = join(run.folder, `${table}.yml`);
  await writeFile(file, configuration(dirname(program), run, table));
  const flags = ['--telemetry-level=none', '--no-log-file', '--log-console', '--log-format=json', '--log-level=info'];
  const options = { cwd: run.folder, env: { HOME: run.folder }, timeout: 200_000 };
  const { status, stderr } = await runProgram(program, ['sync', file, ...flags], options);
  if (status === 0) return undefined;
  const error = errorIn(stderr);
  if (!error || error.includes('failed to init')) throw new Error(`CloudQuery did not run:\n${stderr}`);
  return rootCause(error);
}

/** One error ends a whole sync, so each table has its own. */
async function syncEach(program: string, run: Run): Promise<Stops> {
  const stops: Record<string, string> = {};
  const waiting = run.tables.values();
  const work = async (): Promise<void> => {
    for (const table of waiting) {
      const error = await sync(program, run, table);
      if (error) stops[table] = error;
    }
  };
  await Promise.all(Array.from({ length: SYNCS_AT_ONCE }, work));
  return stops;
}

/** The whole tool, into Postgres. `path` is its command line, and docs/lab.md says what lies beside it. */
export async function openCommandLine(path: string | undefined): Promise<InstalledTool> {
  if (!path) throw new Error('Into Postgres, --program must name CloudQuery’s command line.');
  const program = resolve(path);
  const protocol = /plugin-pb-go\t(\S+)/.exec(await outputOf('go', ['version', '-m', program]))?.[1];
  const replaced = `The whole tool ran, but its command line was built with plugin-pb-go ${protocol} in place of ${PINNED_PROTOCOL}.`;
  return {
    version: (await readFile(join(dirname(program), 'version.txt'), 'utf8')).trim(),
    partly: protocol === PINNED_PROTOCOL ? undefined : replaced,
    async start(run) {
      await psql(run.targetDatabase, `CREATE SCHEMA ${run.schema}`);
      return { snapshot: () => syncEach(program, run), changes: () => syncEach(program, run) };
    },
  };
}
