import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { stripVTControlCharacters } from 'node:util';
import { withClickHouse } from '../../clickhouse/server';
import type { Run } from '../../driver';
import { urlOf } from '../../postgres';
import { environmentWith } from '../../programs';
import type { Installation } from './install';

/** Sling logs each step, and its progress within a step, so this much silence means that it is stuck. */
const LONGEST_SILENCE_MS = 10_000;

export interface Replicated {
  readonly log: string;
  /** Sling fell silent and was ended. */
  readonly hung: boolean;
}

/** Runs a replication file whose connections are named SOURCE and TARGET. */
export function replicate(sling: Installation, run: Run, file: string): Promise<Replicated> {
  const into = (target: string): Promise<Replicated> => runSling(sling, run, file, target);
  if (run.to === 'clickhouse')
    return withClickHouse(run.targetPath, (url) =>
      into(JSON.stringify({ type: 'clickhouse', http_url: `${url}/default` })),
    );
  return into(run.to === 'postgres' ? urlOf(run.targetDatabase) : `duckdb://${run.targetPath}`);
}

async function runSling({ program, env }: Installation, run: Run, file: string, target: string): Promise<Replicated> {
  // The check for a new version has no switch, so it is given a proxy on loopback that hangs up.
  const proxy = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const sling = spawn(program, ['run', '--replication', file], {
    cwd: run.folder,
    stdio: ['ignore', 'ignore', 'pipe'],
    env: environmentWith({
      ...env,
      HTTPS_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
      SLING_HOME_DIR: run.folder,
      SOURCE: urlOf(run.source),
      TARGET: target,
    }),
  });
  const watchdog = setTimeout(() => sling.kill('SIGKILL'), LONGEST_SILENCE_MS);
  let log = '';
  sling.stderr.setEncoding('utf8').on('data', (text: string) => {
    log += text;
    watchdog.refresh();
  });
  try {
    await once(sling, 'close');
    return { log: stripVTControlCharacters(log), hung: sling.killed };
  } finally {
    clearTimeout(watchdog);
    proxy.close();
  }
}
