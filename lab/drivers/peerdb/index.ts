import { openConnectors } from '../../connectors';
import type { Driver, Pipeline, Run } from '../../driver';

const PARTLY = 'PeerDB’s own connectors ran, one table at a time and without its Temporal workflows.';
const PARTLY_CLICKHOUSE = `${PARTLY} ClickHouse was chdb, and read the Avro files from a folder instead of S3.`;

/** PeerDB wraps an error in a clause for each of its layers. The engine's own error, if there is one, comes last. */
function rootCause(message: string): string {
  return message
    .replace(/^.*?(?=ERROR: |DB::Exception: )/s, '')
    .replace(/:? \(?(?:in file\/uri|while executing|In scope).*/is, '');
}

export const driver: Driver = {
  destinations: ['clickhouse', 'postgres'],
  async install(request) {
    const connectors = await openConnectors(request, rootCause);
    const start = (run: Run): Pipeline => ({
      snapshot: () => connectors.run('snapshot', run),
      changes: () => connectors.run('changes', run),
    });
    return {
      version: connectors.version,
      partly: request.to === 'clickhouse' ? PARTLY_CLICKHOUSE : PARTLY,
      start,
      // The program follows the mirror.json that it finds in the run's folder.
      startPlan: start,
    };
  },
};
