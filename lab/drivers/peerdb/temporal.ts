import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { answersHttp, processesWith } from '../../processes';
import { freePort, LAB_HOME, outputOf } from '../../programs';

const VERSION = '1.7.0';

/** The server that runs PeerDB's workflows. */
export interface Temporal {
  readonly address: string;
  stop(): Promise<void>;
}

/** Installs Temporal's command line from conda-forge, once, and gives its path. */
export async function installTemporal(): Promise<string> {
  const folder = join(LAB_HOME, `temporal-${VERSION}`);
  const program = join(folder, 'bin', 'temporal');
  if (existsSync(program)) return program;
  console.error(`Installing Temporal in ${folder}`);
  const wanted = ['--channel', 'conda-forge', `temporalio-cli=${VERSION}`];
  await outputOf('micromamba', ['create', '--yes', '--prefix', folder, ...wanted]);
  return program;
}

/** Starts a development server that keeps its state in memory, without its web page and its check for new versions. */
export async function startTemporal(program: string): Promise<Temporal> {
  const [port, httpPort] = await Promise.all([freePort(), freePort()]);
  const server = processesWith({ TEMPORAL_VERSION_CHECK_DISABLED: 'true' });
  server.start(program, [
    'server',
    'start-dev',
    '--headless',
    '--ip=127.0.0.1',
    `--port=${port}`,
    `--http-port=${httpPort}`,
    '--search-attribute=MirrorName=Text',
    '--dynamic-config-value=frontend.enableServerVersionCheck=false',
  ]);
  await server.until(() => answersHttp(httpPort));
  return { address: `127.0.0.1:${port}`, stop: server.stop };
}
