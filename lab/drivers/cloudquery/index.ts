import { type Connectors, openConnectors } from '../../connectors';
import type { Driver, InstalledTool } from '../../driver';
import { openCommandLine } from './command-line';
import { rootCause } from './errors';
import { PROTOCOLS, type Protocol, startMock } from './mocks';

const PARTLY = 'CloudQuery’s source and destination plugins ran one table at a time, without its command line.';

function intoMock(connectors: Connectors, protocol: Protocol): InstalledTool {
  return {
    version: connectors.version,
    partly: PARTLY,
    sent: true,
    async start(run) {
      const { url, sent, close } = await startMock(protocol, run.folder);
      return { snapshot: () => connectors.run('snapshot', run, url), arrived: async () => sent(), close };
    },
  };
}

const intoDuckDb = ({ version, run: sync }: Connectors): InstalledTool => ({
  version,
  partly: `${PARTLY} The DuckDB plugin did not download the two extensions that it already contains.`,
  start: (run) => ({ snapshot: () => sync('snapshot', run), changes: () => sync('changes', run) }),
});

/** ClickHouse 26.11 reports a sort key as `(id)`. The plugin takes that for a changed key, and stops a second sync. */
const intoClickHouse = ({ version, run: sync }: Connectors): InstalledTool => ({
  version,
  partly: `${PARTLY} ClickHouse was chdb, and read the driver’s blocks from files.`,
  start: (run) => ({ snapshot: () => sync('snapshot', run) }),
});

/** Changes come with a second full sync, in the default write mode. */
export const driver: Driver = {
  destinations: ['postgres', 'duckdb', 'clickhouse', ...Object.keys(PROTOCOLS)],
  async install(request) {
    const { to, program } = request;
    if (to === 'postgres') return openCommandLine(program);
    const connectors = await openConnectors(request, rootCause);
    const protocol = PROTOCOLS[to];
    if (protocol) return intoMock(connectors, protocol);
    return to === 'duckdb' ? intoDuckDb(connectors) : intoClickHouse(connectors);
  },
};
