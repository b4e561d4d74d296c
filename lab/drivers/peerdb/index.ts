import { leadingPlans } from '../../../lib/answers/plans';
import { makeRoute } from '../../../lib/answers/routes';
import { probeTables } from '../../../lib/probe/probe';
import { convert, REFUSED, UNKNOWN } from '../../../lib/rules/rule';
import { openPostgres } from '../../../lib/sources/postgres/values';
import type { Plan } from '../../../lib/tools/tool';
import { type Connectors, openConnectors } from '../../connectors';
import type { Driver, InstalledTool, Pipeline, Request, Run } from '../../driver';
import { avroPython } from './avro';
import { startDocumentSink } from './elasticsearch';
import { rootCause } from './errors';
import { openFlow } from './flow';
import { mirrorFromPlan, mirrorTables } from './mirror';
import { readStaged } from './staged';

const CONNECTORS_ONLY = 'PeerDB’s own connectors ran, one table at a time and without its Temporal workflows.';
const WITH_CHDB = 'ClickHouse was chdb, and read the Avro files from a folder instead of S3.';

/** A stop halts the whole mirror, and finding its cause takes many runs. So the rules say which tables to run alone. */
async function likelyToStop({ to, settings }: Request): Promise<RegExp> {
  const route = makeRoute({ tool: 'peerdb', to, settings });
  const postgres = await openPostgres();
  const names = ['retype_column'];
  for (const table of probeTables({ risky: true })) {
    if (table.kind !== 'values') continue;
    const typed = table.values.map(({ text }) => text);
    const readings = (await postgres.readMany(table.type, typed)).filter((reading) => 'text' in reading);
    const mayRefuse = ({ step }: Plan): boolean =>
      readings.some((value) => [REFUSED, UNKNOWN].some((outcome) => convert(step, value).result === outcome));
    if (leadingPlans(route, table.type, {}).some(mayRefuse)) names.push(table.name);
  }
  await postgres.close();
  return new RegExp(names.join('|'));
}

async function installWholeTool(request: Request): Promise<InstalledTool> {
  const apart = await likelyToStop(request);
  const flow = await openFlow(request.program);
  return {
    version: flow.version,
    apart,
    start: (run) => mirrorTables(flow, run),
    startPlan: (run) => mirrorFromPlan(flow, run),
    close: flow.temporal.stop,
  };
}

function pipelineOf(connectors: Connectors, run: Run): Pipeline {
  return { snapshot: () => connectors.run('snapshot', run), changes: () => connectors.run('changes', run) };
}

async function intoDocumentSink(connectors: Connectors, run: Run): Promise<Pipeline> {
  const { url, arrived, close } = await startDocumentSink();
  return { ...pipelineOf(connectors, { ...run, targetPath: url }), arrived: async () => arrived(), close };
}

async function installConnectors(request: Request): Promise<InstalledTool> {
  const connectors = await openConnectors(request, rootCause);
  const { version } = connectors;
  if (request.to === 'clickhouse') {
    const start = (run: Run): Pipeline => pipelineOf(connectors, run);
    // The program follows the mirror.json that it finds in the run's folder.
    return { version, partly: `${CONNECTORS_ONLY} ${WITH_CHDB}`, start, startPlan: start };
  }
  const sending = { version, partly: CONNECTORS_ONLY, sent: true } as const;
  if (request.to === 'elasticsearch') return { ...sending, start: (run) => intoDocumentSink(connectors, run) };
  await avroPython();
  return { ...sending, start: (run) => ({ ...pipelineOf(connectors, run), arrived: () => readStaged(run) }) };
}

export const driver: Driver = {
  destinations: ['clickhouse', 'postgres', 'snowflake', 'bigquery', 'elasticsearch'],
  install: (request) => (request.to === 'postgres' ? installWholeTool(request) : installConnectors(request)),
};
