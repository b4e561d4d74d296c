import type { About, Status } from '../about';

const REPOSITORY = 'https://github.com/PeerDB-io/peerdb/blob/6b52fb6cd6db6226c2678e7a522799b317d9ca14';
const knownFrom = 'code of 2026-08-21';

const MAINTAINED: Status = {
  state: 'maintained',
  date: '2026-08-21',
  message: 'PeerDB maintains its ClickHouse and Postgres destinations.',
  evidence: { kind: 'page', label: 'PeerDB’s README', url: `${REPOSITORY}/README.md` },
  knownFrom,
};

const DEPRECATED: Status = {
  state: 'deprecated',
  date: '2026-07-06',
  message: 'This destination still ships and works, but PeerDB no longer maintains it.',
  evidence: {
    kind: 'page',
    label: 'PeerDB’s list of deprecated connectors',
    url: `${REPOSITORY}/docs/deprecated-connectors.md`,
  },
  knownFrom,
};

export const PEERDB: About = {
  id: 'peerdb',
  name: 'PeerDB',
  destinations: { postgres: ['clickhouse', 'snowflake', 'bigquery', 'postgres', 'elasticsearch'] },
  status: ({ to }) => (to === 'clickhouse' || to === 'postgres' ? MAINTAINED : DEPRECATED),
};
