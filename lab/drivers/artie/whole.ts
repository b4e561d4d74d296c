import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { quoteIdent } from '../../../lib/sources/postgres/quote';
import type { InstalledTool, Run, Stops } from '../../driver';
import { type Connection, psql } from '../../postgres';
import { environmentWith, runProgram } from '../../programs';
import { rootCause } from './errors';
import { startKafka } from './kafka';

// An error ends Reader and blocks Transfer, so each table has a process of each to itself.

const TABLES_AT_ONCE = 24;
const MOST_TICKS = 60;

/** One table on its way. */
interface Copy {
  readonly run: Run;
  readonly table: string;
  readonly programs: string;
  readonly broker: string;
  readonly topicPrefix: string;
}

const postgresAt = ({ user, ...rest }: Connection): object => ({ ...rest, username: user, disableSSL: true });

/** Both programs read YAML, of which JSON is a part. Without settings for them, they send no metrics or error reports. */
async function configFile({ run, topicPrefix }: Copy, program: string, config: object): Promise<string> {
  const file = join(run.folder, `${program}-${topicPrefix}.yaml`);
  await writeFile(file, JSON.stringify(config));
  return file;
}

/** The `err` of a line of their logs, which Go has quoted. */
function errorIn(line: string): string {
  const quoted = / err=("(?:[^"\\]|\\.)*")/.exec(line)?.[1];
  return rootCause(quoted ? JSON.parse(quoted) : line);
}

/** Gives Reader's error, if it had one. */
async function runReader(copy: Copy): Promise<string | undefined> {
  const { run, table, programs, broker, topicPrefix } = copy;
  const file = await configFile(copy, 'reader', {
    source: 'postgresql',
    postgresql: { ...postgresAt(run.source), tables: [{ schema: run.schema, name: table }] },
    destination: 'kafka',
    kafka: { bootstrapServers: broker, topicPrefix, disableTLS: true },
  });
  const { status, stderr } = await runProgram(join(programs, 'reader'), ['--config', file]);
  if (status === 0) return undefined;
  const line = /^panic: .*|ERR.* Failed to snapshot .*/m.exec(stderr)?.[0];
  if (!line) throw new Error(`Reader failed:\n${stderr.slice(-4000)}`);
  return errorIn(line);
}

/** Runs Transfer until its first error, which it gives, or until it has flushed rows and then had none to flush. */
async function runTransfer(copy: Copy): Promise<string | undefined> {
  const { run, table, programs, broker, topicPrefix } = copy;
  const topic = {
    topic: `${topicPrefix}.${run.schema}.${table}`,
    db: run.targetDatabase.database,
    schema: run.schema,
    cdcFormat: 'debezium.relational',
    cdcKeyFormat: 'org.apache.kafka.connect.json.JsonConverter',
  };
  const file = await configFile(copy, 'transfer', {
    outputSource: 'postgres',
    postgres: postgresAt(run.targetDatabase),
    flushIntervalSeconds: 5,
    kafka: { bootstrapServer: broker, groupID: topicPrefix, disableTLS: true, topicConfigs: [topic] },
  });
  const transfer = spawn(join(programs, 'transfer'), ['--config', file], {
    env: environmentWith(),
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let [last, ticks, lastTick] = ['', 0, MOST_TICKS];
  try {
    for await (last of createInterface({ input: transfer.stderr })) {
      if (/Failed to process message|An error occurred, retrying|Recovered from panic/.test(last)) return errorIn(last);
      // The tick that follows a flush is skipped as too early, and the one after it flushes any rows that were left.
      if (last.includes('Flush success')) lastTick = ticks + 3;
      if (last.includes('Flushing via pool') && ++ticks === lastTick) break;
    }
    if (ticks === lastTick && ticks < MOST_TICKS) return undefined;
    throw new Error(`Transfer did not load ${table}. Its log ends with: ${last}`);
  } finally {
    transfer.kill('SIGKILL');
  }
}

async function snapshot(run: Run, programs: string, broker: string): Promise<Stops> {
  // Transfer creates tables, but not their schema.
  await psql(run.targetDatabase, `CREATE SCHEMA ${quoteIdent(run.schema)}`);
  const stops: Record<string, string> = {};
  const waiting = run.tables.values();
  const copyTables = async (): Promise<void> => {
    for (const table of waiting) {
      const copy = { run, table, programs, broker, topicPrefix: randomUUID() };
      const error = (await runReader(copy)) ?? (await runTransfer(copy));
      if (error !== undefined) stops[table] = error;
    }
  };
  await Promise.all(Array.from({ length: TABLES_AT_ONCE }, copyTables));
  return stops;
}

/** Reader and Transfer as they are shipped, with Kafka between them. docs/lab.md says what the folder holds. */
export async function installWhole(programs: string): Promise<InstalledTool> {
  const [version = '', ...partly] = (await readFile(join(programs, 'about.txt'), 'utf8')).trim().split('\n');
  const broker = await startKafka();
  return {
    version,
    partly: partly.join(' ') || undefined,
    start: (run) => ({ snapshot: () => snapshot(run, programs, broker.address) }),
    close: () => broker.stop(),
  };
}
