import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { openConnectors, readSent } from '../../connectors';
import type { Driver } from '../../driver';
import { rootCause } from './errors';
import { installWhole } from './whole';

const PARTLY =
  'Reader’s snapshot code and Transfer’s loading code ran one table at a time, with no Kafka between them.';

/** The destinations that run, each with what else is not as in a real pipeline. */
const STORED: Readonly<Record<string, string>> = {
  postgres: '',
  clickhouse:
    'ClickHouse was chdb, and read the driver’s blocks from files. includeArtieUpdatedAt was on, as Artie’s table needs.',
  mysql: '',
  parquet: 'The files were not uploaded.',
};

/** The destinations that cannot run, each with the place where the values were taken. */
const SENT: Readonly<Record<string, string>> = {
  snowflake: 'The values are those in the CSV file that it stages.',
  bigquery:
    'The values are those that it sends to the Storage Write API. viant/bigquery was v0.3.4 and not the pinned v0.5.2-0.20260310151010; it is linked, but a mock took the SQL in its place.',
  redshift:
    'The values are those in the CSV file that it uploads, where an empty field for a SUPER column stands for NULL.',
  databricks: 'The values are those in the CSV file that it stages.',
  sqlserver: 'The values are those that its SQL Server driver encodes for bulk copy, decoded again.',
  iceberg: 'The values are those in the CSV file that it uploads for Spark.',
  motherduck:
    'The values are those that it posts to its loading service. That service’s client, ducktape/api, was v0.1.5 and not the pinned v0.2.4.',
};

/** The open-source Reader takes only snapshots of Postgres, so no changes are measured. */
export const driver: Driver = {
  destinations: Object.keys({ ...STORED, ...SENT }),
  async install(request) {
    if (request.program && (await stat(request.program)).isDirectory()) {
      if (request.to !== 'postgres' || Object.keys(request.settings).length)
        throw new Error('The whole of Artie is run only into Postgres, with its default settings.');
      return installWhole(resolve(request.program));
    }
    const connectors = await openConnectors(request, rootCause);
    const sent = request.to in SENT || undefined;
    return {
      version: connectors.version,
      partly: `${PARTLY} ${STORED[request.to] ?? SENT[request.to]}`.trim(),
      sent,
      // Kafka refuses this table's topic, so without Kafka it would pass for stored.
      without: sent ? undefined : /Odd Name/,
      start: (run) => ({ snapshot: () => connectors.run('snapshot', run), arrived: sent && (() => readSent(run)) }),
    };
  },
};
