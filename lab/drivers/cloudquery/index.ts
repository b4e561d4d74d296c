import { openConnectors } from '../../connectors';
import type { Driver } from '../../driver';

const PARTLY = 'CloudQuery’s source and destination plugins ran one table at a time, without its command line.';

/** An engine's own error, if there is one, comes last. */
function rootCause(message: string): string {
  return message.replace(/^.*?(?=ERROR: |DB::Exception: |\b(?:Conversion|Invalid Input) Error: )/s, '');
}

/** Changes come with a second full sync, in the default write mode. */
export const driver: Driver = {
  destinations: ['postgres', 'duckdb', 'clickhouse'],
  async install(request) {
    const connectors = await openConnectors(request, rootCause);
    const chdb = request.to === 'clickhouse' ? ' ClickHouse was chdb, and read the driver’s blocks from files.' : '';
    return {
      version: connectors.version,
      partly: PARTLY + chdb,
      start: (run) => ({
        snapshot: () => connectors.run('snapshot', run),
        // ClickHouse 26.11 reports a sort key as `(id)`. The plugin takes that for a changed key, and stops a second sync.
        changes: request.to === 'clickhouse' ? undefined : () => connectors.run('changes', run),
      }),
    };
  },
};
