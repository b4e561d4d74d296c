import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setupSql } from '../../../lib/probe/source-sql';
import { quoteIdent } from '../../../lib/sources/postgres/quote';
import type { Pipeline, Run } from '../../driver';
import { type Connection, psql } from '../../postgres';
import { type Flow, type Services, startServices } from './flow';

/** The part of PeerDB's FlowConnectionConfigs that the lab reads. */
interface MirrorConfig {
  readonly flowJobName: string;
  readonly publicationName?: string;
  readonly tableMappings: readonly object[];
}

/** The lab adds this table to the mirror. Once a row of it has arrived, so have all the changes before that row. */
const MARKER = 'public.lab_marker';

/** Nothing here changes what arrives. By default PeerDB copies one table at a time, and syncs once a minute. */
const NO_WAITING = { snapshotNumTablesInParallel: 8, idleTimeoutSeconds: 1 };

const mappingOf = (table: string): object => ({ sourceTableIdentifier: table, destinationTableIdentifier: table });

async function createPeer(services: Services, name: string, postgresConfig: Connection): Promise<void> {
  const peer = { name, type: 'POSTGRES', postgresConfig };
  const { status, message } = await services.post<{ status: string; message: string }>('/v1/peers/create', { peer });
  if (status !== 'CREATED') throw new Error(`PeerDB refused the peer ${name}: ${message}`);
}

async function startMirror(flow: Flow, run: Run, config: MirrorConfig): Promise<Pipeline> {
  const { source, targetDatabase } = run;
  const { flowJobName, publicationName, tableMappings } = config;
  await psql(source, `CREATE TABLE ${MARKER} (id integer PRIMARY KEY)`);
  if (publicationName) await psql(source, `ALTER PUBLICATION ${quoteIdent(publicationName)} ADD TABLE ${MARKER}`);
  const services = await startServices(flow, run);
  const connectionConfigs = {
    ...config,
    ...NO_WAITING,
    sourceName: 'source',
    destinationName: 'target',
    tableMappings: [...tableMappings, mappingOf(MARKER)],
  };
  const isStreaming = async (): Promise<boolean> => {
    const status = await services.post<{ currentFlowState: string }>('/v1/mirrors/status', { flowJobName });
    return status.currentFlowState === 'STATUS_RUNNING';
  };
  // PeerDB applies a batch in one transaction, so the marker cannot arrive before the other rows of its batch.
  const hasMarker = async (): Promise<boolean> => (await psql(targetDatabase, `TABLE ${MARKER}`)).includes('1');
  return {
    async snapshot() {
      await createPeer(services, 'source', source);
      await createPeer(services, 'target', targetDatabase);
      await services.post('/v1/flows/cdc/create', { connectionConfigs });
      await services.until(isStreaming);
      return {};
    },
    async changes() {
      await psql(source, `INSERT INTO ${MARKER} VALUES (1)`);
      await services.until(hasMarker);
      return {};
    },
    close: services.stop,
  };
}

/** A mirror into Postgres, for which PeerDB's web form adds no columns of its own. */
export async function mirrorTables(flow: Flow, run: Run): Promise<Pipeline> {
  const { schema, tables, targetDatabase } = run;
  const { system = 'Q', ...env } = run.settings;
  // PeerDB creates neither schemas nor types, and with system=PG its tables name the source's own types.
  await psql(targetDatabase, system === 'PG' ? setupSql([]) : `CREATE SCHEMA ${quoteIdent(schema)}`);
  const tableMappings = tables.map((table) => mappingOf(`${schema}.${table}`));
  // Temporal still has the workflows of earlier runs, under their mirrors' names.
  const flowJobName = `lab_${randomBytes(4).toString('hex')}`;
  const config = { flowJobName, doInitialSnapshot: true, system, env, tableMappings };
  return startMirror(flow, run, config);
}

export async function mirrorFromPlan(flow: Flow, run: Run): Promise<Pipeline> {
  const request = JSON.parse(await readFile(join(run.folder, 'mirror.json'), 'utf8'));
  return startMirror(flow, run, request.connectionConfigs);
}
