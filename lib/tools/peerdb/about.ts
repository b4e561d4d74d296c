import type { Evidence } from '../../rules/cause';
import type { About, Status } from '../about';
import { CLICKPIPES_SETTINGS } from './clickpipes-settings';
import { CODE, SOURCE } from './evidence';
import { SETTINGS } from './settings';

const knownFrom = 'code of 2026-08-21';

const MAINTAINED: Status = {
  state: 'maintained',
  date: '2026-08-21',
  message:
    'PeerDB maintains its ClickHouse and Postgres destinations. ClickPipes is its route into ClickHouse, as a hosted service.',
  evidence: { kind: 'page', label: 'PeerDB’s README', url: `${CODE}/README.md` },
  knownFrom,
};

const DEPRECATED: Status = {
  state: 'deprecated',
  date: '2026-07-06',
  message: 'This destination still ships and works, but PeerDB no longer maintains it.',
  evidence: {
    kind: 'page',
    label: 'PeerDB’s list of deprecated connectors',
    url: `${CODE}/docs/deprecated-connectors.md`,
  },
  knownFrom,
};

export const PEERDB: About = {
  id: 'peerdb',
  name: 'PeerDB',
  destinations: { postgres: ['clickhouse', 'snowflake', 'bigquery', 'postgres', 'elasticsearch'] },
  source: SOURCE,
  settings: SETTINGS,
  streams: true,
  status: ({ to }) => (to === 'clickhouse' || to === 'postgres' ? MAINTAINED : DEPRECATED),
};

export const CLICKPIPES_FAQ: Evidence = {
  kind: 'page',
  label: 'ClickPipes for Postgres: questions and answers',
  url: 'https://github.com/ClickHouse/ClickHouse/blob/12df9b6/docs/integrations/clickpipes/postgres/faq.mdx',
};

export const CLICKPIPES: About = {
  ...PEERDB,
  id: 'clickpipes',
  name: 'ClickPipes',
  sameAs: 'peerdb',
  destinations: { postgres: ['clickhouse'] },
  settings: CLICKPIPES_SETTINGS,
  status: () => ({
    ...MAINTAINED,
    message: 'ClickPipes for Postgres is PeerDB, hosted by ClickHouse. It has been generally available since 2025-05.',
    evidence: CLICKPIPES_FAQ,
    knownFrom: `docs and PeerDB’s ${knownFrom}`,
  }),
};
