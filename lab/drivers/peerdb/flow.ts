import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { networkInterfaces } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { PipelineStopped, type Run } from '../../driver';
import { type Connection, psql } from '../../postgres';
import { answersHttp, type Processes, processesWith } from '../../processes';
import { freePort, outputOf } from '../../programs';
import { rootCause } from './errors';
import { installTemporal, startTemporal, type Temporal } from './temporal';

/** PeerDB's own `flow` program, and what it needs in order to run. */
export interface Flow {
  readonly program: string;
  /** The commit that it was built from. */
  readonly version: string;
  /** The SQL that creates the tables of its catalog database. */
  readonly migrations: string;
  readonly temporal: Temporal;
}

/** PeerDB's API and its two workers. The first error that they report stops the pipeline, though PeerDB would retry. */
export interface Services extends Omit<Processes, 'start'> {
  post<Answer>(path: string, body: object): Promise<Answer>;
}

async function migrationsIn(checkout: string): Promise<string> {
  const folder = join(checkout, 'nexus', 'catalog', 'migrations');
  const names = (await readdir(folder)).sort(new Intl.Collator('en', { numeric: true }).compare);
  return (await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8')))).join(';\n');
}

/** `path` is the program in the `flow` folder of the git checkout from which it was built. This starts Temporal. */
export async function openFlow(path: string | undefined): Promise<Flow> {
  const program = resolve(path ?? '');
  const checkout = dirname(dirname(program));
  if (!path || !existsSync(program) || !existsSync(join(checkout, 'nexus')))
    throw new Error('Into Postgres, --program must name PeerDB’s flow program, in the flow folder of its checkout.');
  const temporalProgram = await installTemporal();
  if (Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal)))
    throw new Error(
      'PeerDB’s API listens on every network interface, without a password. Run the lab where there is only loopback, as docs/lab.md shows.',
    );
  const version = (await outputOf('git', ['-C', checkout, 'rev-parse', '--short=7', 'HEAD'])).trim();
  return { program, version, migrations: await migrationsIn(checkout), temporal: await startTemporal(temporalProgram) };
}

/** Gives the variables that tell PeerDB where its catalog is. */
async function createCatalog(server: Connection, migrations: string): Promise<Record<string, string>> {
  const catalog = { ...server, database: 'catalog' };
  await psql(server, 'DROP DATABASE IF EXISTS catalog WITH (FORCE); CREATE DATABASE catalog TEMPLATE template0;');
  await psql(catalog, migrations);
  return Object.fromEntries(
    Object.entries(catalog).map(([name, value]) => [`PEERDB_CATALOG_${name.toUpperCase()}`, String(value)]),
  );
}

/** The error in a line of a worker's log: one that PeerDB shows its users, or a panic. */
function errorIn(line: string): string | undefined {
  if (line.startsWith('panic: ')) return line;
  if (!line.startsWith('{') || !line.includes('"level":"ERROR"')) return undefined;
  const entry = JSON.parse(line) as Partial<Record<'msg' | 'flowErrorType' | 'PanicError', string>>;
  if (entry.PanicError) return `panic: ${entry.PanicError}`;
  return entry.flowErrorType === 'error' ? entry.msg : undefined;
}

/** A reader is canceled when its writer fails, whose own error follows. A timeout comes from a busy machine. */
const PASSING = /(?:context canceled|i\/o timeout)$/;

function stopIn(line: string): PipelineStopped | undefined {
  const error = errorIn(line);
  return error && !PASSING.test(error) ? new PipelineStopped(rootCause(error)) : undefined;
}

export async function startServices(flow: Flow, { source, folder }: Run): Promise<Services> {
  const { start, until, stop } = processesWith({
    ...(await createCatalog(source, flow.migrations)),
    TMPDIR: folder,
    TEMPORAL_HOST_PORT: flow.temporal.address,
    // This names the task queues, so no worker takes up the workflows that earlier runs have left in Temporal.
    PEERDB_DEPLOYMENT_UID: randomUUID(),
    // Otherwise a workflow fails when a busy machine keeps it waiting for a second.
    TEMPORAL_DEBUG: 'true',
    ENABLE_OTEL_METRICS: 'false',
    ENABLE_OTEL_TRACES: 'false',
  });
  const [grpcPort, httpPort] = await Promise.all([freePort(), freePort()]);
  start(flow.program, ['worker'], stopIn);
  start(flow.program, ['snapshot-worker'], stopIn);
  start(flow.program, ['api', `--port=${grpcPort}`, `--gateway-port=${httpPort}`]);
  await until(() => answersHttp(httpPort)).catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  return {
    until,
    stop,
    async post<Answer>(path: string, body: object) {
      const request = { method: 'POST', body: JSON.stringify(body) };
      const response = await fetch(`http://127.0.0.1:${httpPort}${path}`, request);
      const answer = (await response.json()) as Answer & { message: string };
      if (response.ok) return answer;
      const isRefusal = answer.message.includes('invalid mirror');
      throw isRefusal ? new PipelineStopped(rootCause(answer.message)) : new Error(`${path}: ${answer.message}`);
    },
  };
}
