import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { quoteIdent } from '../../../lib/sources/postgres/quote';
import { choose } from '../../../lib/suggest';
import { type Connectors, connectorProperties } from '../../../lib/tools/debezium/configuration';
import { RELEASES } from '../../../lib/tools/debezium/settings';
import type { Settings } from '../../../lib/tools/tool';
import {
  type Driver,
  type InstalledTool,
  type Pipeline,
  PipelineStopped,
  type Request,
  type Run,
  type Stops,
} from '../../driver';
import { psql } from '../../postgres';
import { type Runner, startRunner } from './runner';

/** What a Kafka Connect worker would provide, and no waiting or retrying. */
const ENGINE: Settings = {
  name: 'lab',
  'offset.storage': 'org.apache.kafka.connect.storage.MemoryOffsetBackingStore',
  'poll.interval.ms': '20',
  'errors.max.retries': '0',
};

function connected({ source: from, targetDatabase: to }: Run, { source, sink }: Connectors): Connectors {
  return {
    source: {
      ...ENGINE,
      ...source,
      'database.hostname': from.host,
      'database.port': String(from.port),
      'database.user': from.user,
      'database.password': from.password,
      'database.dbname': from.database,
    },
    sink: sink && {
      name: 'lab-sink',
      ...sink,
      'connection.url': `jdbc:postgresql://${to.host}:${to.port}/${to.database}`,
      'connection.username': to.user,
      'connection.password': to.password,
    },
  };
}

/** A topic's name has an underscore for each character that Kafka does not allow. */
const isTopicOf = (topic: string, table: string): boolean => topic.endsWith(`.${table.replace(/[^\w.-]/g, '_')}`);

async function startConnectors(runner: Runner, run: Run, connectors: Connectors): Promise<Pipeline> {
  await runner.send({ action: 'start', ...connected(run, connectors), file: run.targetPath });
  const sync = async (): Promise<Stops> => {
    const { stopped, errors = {} } = await runner.send({ action: 'sync' });
    if (stopped !== undefined) throw new PipelineStopped(stopped);
    const tableOf = (topic: string): string => run.tables.find((table) => isTopicOf(topic, table)) ?? topic;
    return Object.fromEntries(Object.entries(errors).map(([topic, error]) => [tableOf(topic), error]));
  };
  return {
    snapshot: sync,
    changes: sync,
    async close() {
      await runner.send({ action: 'stop' });
    },
  };
}

async function start(runner: Runner, run: Run): Promise<Pipeline> {
  const { to, schema, tables, settings, targetDatabase } = run;
  const { source, sink } = connectorProperties(to, settings);
  const patterns = tables.map((table) => `${schema}.${table}`.replace(/[^\w ]/g, '\\$&'));
  // The sink creates tables, but not their schema.
  if (sink) await psql(targetDatabase, `CREATE SCHEMA IF NOT EXISTS ${quoteIdent(schema)}`);
  return startConnectors(runner, run, {
    source: { ...source, 'topic.prefix': 'lab', 'table.include.list': patterns.join(',') },
    sink,
  });
}

async function startPlan(runner: Runner, run: Run): Promise<Pipeline> {
  const configIn = async (name: string): Promise<Settings> =>
    JSON.parse(await readFile(join(run.folder, name), 'utf8')).config;
  const sink = run.to === 'postgres' ? await configIn('sink-connector.json') : undefined;
  return startConnectors(runner, run, { source: await configIn('source-connector.json'), sink });
}

async function aboutSink(folder: string | undefined): Promise<string> {
  if (!folder)
    throw new Error('Give --program a folder with the JDBC sink’s jars and an about.txt that says what they are.');
  const about = await readFile(join(folder, 'about.txt'), 'utf8');
  return `${about.trim()} It was given each message directly, without Kafka.`;
}

async function install({ to, settings, program }: Request): Promise<InstalledTool> {
  const partly = to === 'postgres' ? await aboutSink(program) : undefined;
  const version = RELEASES[choose('release', settings.release ?? '3.7', Object.keys(RELEASES))] ?? '';
  const runner = await startRunner(version, program);
  return {
    version,
    partly,
    apart: /refcursor|colliding_names/,
    start: (run) => start(runner, run),
    startPlan: (run) => startPlan(runner, run),
    close: () => runner.close(),
  };
}

/** Debezium's Postgres connector with Kafka's JsonConverter, and its JDBC sink. */
export const driver: Driver = { destinations: ['kafka', 'postgres'], install };
