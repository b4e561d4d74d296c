import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chdbPython } from '../../destinations';
import type { Driver, Run, Stops } from '../../driver';
import { outputOf } from '../../programs';

const SERVE_CHDB = fileURLToPath(new URL('serve_chdb.py', import.meta.url));

const PARTLY = 'PeerDB’s own connectors ran, one table at a time and without its Temporal workflows.';
const PARTLY_CLICKHOUSE = `${PARTLY} ClickHouse was chdb, and read the Avro files from a folder instead of S3.`;

/** PeerDB wraps an error in a clause for each of its layers. The engine's own error, if there is one, comes last. */
function rootCause(message: string): string {
  return message
    .replace(/^.*?(?=ERROR: |DB::Exception: )/s, '')
    .replace(/:? \(?(?:in file\/uri|while executing|In scope).*/is, '');
}

async function runStep(program: string, step: 'snapshot' | 'changes', run: Run): Promise<Stops> {
  const { to, source, targetDatabase, schema, tables, settings, folder } = run;
  const clickhouse = to === 'clickhouse' ? [await chdbPython(), SERVE_CHDB, run.targetPath] : undefined;
  const input = JSON.stringify({ step, to, source, targetDatabase, clickhouse, schema, tables, settings, folder });
  const stops = JSON.parse(await outputOf(program, [], { input, cwd: folder })) as Stops;
  return Object.fromEntries(Object.entries(stops).map(([table, message]) => [table, rootCause(message)]));
}

/** PeerDB's connectors, in a program that is built elsewhere. docs/lab.md says what that program must do. */
export const driver: Driver = {
  destinations: ['clickhouse', 'postgres'],
  async install({ to, program: given }) {
    if (!given) throw new Error('PeerDB needs --program PATH. docs/lab.md says what that program must do.');
    const program = resolve(given);
    return {
      version: (await outputOf(program, ['--version'])).trim(),
      partly: to === 'clickhouse' ? PARTLY_CLICKHOUSE : PARTLY,
      start: (run) => ({
        snapshot: () => runStep(program, 'snapshot', run),
        changes: () => runStep(program, 'changes', run),
      }),
    };
  },
};
