import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { type Manifest, measure, readManifest } from '../lib/probe/measure';
import { CDC_OFFSET, MANIFEST, PROBE_SCHEMA } from '../lib/probe/names';
import type { ProbeTable } from '../lib/probe/probe';
import { changesSql, setupSql } from '../lib/probe/source-sql';
import type { Phase } from '../lib/tools/tool';
import { readTarget, targetVersion } from './destinations';
import { type InstalledTool, PipelineStopped, type Request, type Run, type Stops } from './driver';
import type { Attempt, TableResult } from './isolate';
import { type Connection, psql, type Server } from './postgres';
import { LAB_HOME } from './programs';

export interface Lab {
  readonly server: Server;
  /** The destination's server, if it is MySQL. */
  readonly mysql?: Pick<Server, 'createDatabase'>;
  readonly tool: InstalledTool;
  readonly request: Request;
}

/** Gives `work` a new source database and an empty destination, and removes their files afterwards. */
export async function withRun<Result>(
  { server, mysql, request }: Lab,
  work: (run: Run) => Promise<Result>,
): Promise<Result> {
  const root = await mkdtemp(join(tmpdir(), 'typeatlas-run-'));
  try {
    const source = await server.createDatabase('source');
    const targetDatabase =
      request.to === 'postgres'
        ? await server.createDatabase('target')
        : ((await mysql?.createDatabase(PROBE_SCHEMA)) ?? { ...source, database: 'target' });
    const [folder, targetPath] = [join(root, 'tool'), join(root, `target.${request.to}`)];
    await mkdir(folder);
    return await work({ ...request, source, schema: PROBE_SCHEMA, tables: [], targetDatabase, targetPath, folder });
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}

export function destinationVersion(lab: Lab): Promise<string | undefined> {
  return withRun(lab, targetVersion);
}

/** The lab reads the manifest in the source, so it knows what was probed even when the pipeline has stopped. */
async function manifestIn(source: Connection): Promise<Manifest> {
  const csv = await psql(source, `SELECT id, v FROM ${PROBE_SCHEMA}.${MANIFEST}`);
  const rows = Papa.parse<Record<string, string>>(csv.trim(), { header: true }).data.map(
    (row) => new Map(Object.entries(row).map(([name, text]) => [name, { type: 'text', text }])),
  );
  return readManifest('postgres', [{ name: MANIFEST, rows }]);
}

/** Takes the values out of the tables for the first copy, and gives the SQL that inserts them as changes. */
async function holdBackValues(source: Connection, names: readonly string[]): Promise<string> {
  const forEach = (statement: (table: string, held: string) => string): string =>
    names.map((name) => statement(`${PROBE_SCHEMA}.${name}`, `held.${name}`)).join('\n');
  // An unlogged table is in no publication.
  await psql(
    source,
    `CREATE SCHEMA held; ${forEach((table, held) => `CREATE UNLOGGED TABLE ${held} AS TABLE ${table}; TRUNCATE ${table};`)}`,
  );
  return forEach(
    (table, held) => `INSERT INTO ${table} SELECT id + ${CDC_OFFSET}, v FROM ${held};
    INSERT INTO ${PROBE_SCHEMA}.${MANIFEST} SELECT id FROM ${table};`,
  );
}

/** A tool's error without what differs between machines and runs. */
function portable(message: string, { source, folder }: Run): string {
  return message
    .replaceAll(source.password, 'PASSWORD')
    .replaceAll(`:${source.port}`, ':PORT')
    .replaceAll(join(folder, '..'), '…')
    .replaceAll(LAB_HOME, '…')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, 200);
}

async function runPipeline(
  tool: InstalledTool,
  empty: Run,
  wanted: readonly ProbeTable[],
  changesOnly: boolean,
): ReturnType<Attempt> {
  const { source, to } = empty;
  await psql(source, setupSql(wanted));
  const created = await psql(source, `SELECT tablename FROM pg_tables WHERE schemaname = '${PROBE_SCHEMA}'`);
  const tables = wanted.filter(({ name }) => created.includes(name));
  const results = new Map<ProbeTable, TableResult>(tables.map((table) => [table, { measured: [] }]));
  if (!tables.length) return { results, followsChanges: false };
  const run = { ...empty, tables: tables.map(({ name }) => name) };
  const changes = changesOnly ? await holdBackValues(source, run.tables) : changesSql();
  const pipeline = await tool.start(run);

  /** Whether the pipeline can go on. */
  const measurePhase = async (phase: Phase, sync: () => Promise<Stops>): Promise<boolean> => {
    const stops = await sync().catch((error: unknown) => {
      if (error instanceof PipelineStopped) return error;
      throw error;
    });
    const stoppedAll = stops instanceof PipelineStopped;
    const arrived = stoppedAll ? [] : await (pipeline.arrived?.() ?? readTarget(run));
    const manifest = await manifestIn(source);
    for (const [table, result] of results) {
      if (result.stoppedIn) continue;
      const error = stoppedAll ? stops.message : stops[table.name];
      const stopped = error === undefined ? undefined : portable(error, run);
      if (phase === 'cdc' || !changesOnly) {
        result.measured.push(measure([table], { to, manifest, arrived, sent: tool.sent, phases: [phase], stopped }));
      }
      if (stopped !== undefined) Object.assign(result, { stoppedIn: phase, suspect: stoppedAll && tables.length > 1 });
    }
    return !stoppedAll;
  };

  try {
    const deliverChanges = pipeline.changes?.bind(pipeline);
    if ((await measurePhase('snapshot', () => pipeline.snapshot())) && deliverChanges) {
      await psql(source, changes);
      await measurePhase('cdc', deliverChanges);
    }
    return { results, followsChanges: deliverChanges !== undefined };
  } finally {
    await pipeline.close?.();
  }
}

/** Runs the real tool on some of the probe's tables. */
export function attemptIn(lab: Lab): Attempt {
  return (tables, changesOnly) => {
    console.error(
      `Running ${tables.length === 1 ? tables[0]?.name : `${tables.length} tables`}${changesOnly ? ', changes only' : ''}`,
    );
    return withRun(lab, (run) => runPipeline(lab.tool, run, tables, changesOnly));
  };
}
