import { openConnectors } from '../../connectors';
import type { Driver } from '../../driver';

const PARTLY =
  'Reader’s snapshot code and Transfer’s loading code ran one table at a time, with no Kafka between them.';

const ALSO: Readonly<Record<string, string>> = {
  clickhouse:
    ' ClickHouse was chdb, and read the driver’s blocks from files. includeArtieUpdatedAt was on, as Artie’s table needs.',
  parquet: ' The files were not uploaded.',
};

/** Artie wraps an error in a clause for each of its layers. */
function rootCause(message: string): string {
  return message.replace(/^(?:(?:failed|cannot|unable) to [^:]*: )+/, '');
}

/** The open-source Reader takes only snapshots of Postgres, so no changes are measured. */
export const driver: Driver = {
  destinations: ['postgres', 'clickhouse', 'parquet'],
  async install(request) {
    const connectors = await openConnectors(request, rootCause);
    return {
      version: connectors.version,
      partly: PARTLY + (ALSO[request.to] ?? ''),
      start: (run) => ({ snapshot: () => connectors.run('snapshot', run) }),
    };
  },
};
