import type { About, Status } from '../about';
import { SOURCE } from './evidence';
import { SETTINGS } from './settings';

const REPOSITORY = 'https://github.com/cloudquery/cloudquery';
export const DATABASES = ['snowflake', 'bigquery', 'clickhouse', 'postgres', 'elasticsearch', 'duckdb'];

const FROM_ARROW: Status = {
  state: 'maintained',
  date: '2026-08-22',
  message: 'CloudQuery maintains its destination plugins in public.',
  evidence: { kind: 'source', label: 'CloudQuery’s repository', url: REPOSITORY },
  knownFrom: 'code of 2026-08-22',
};

const FROM_POSTGRES: Status = {
  ...FROM_ARROW,
  message: `${FROM_ARROW.message} Its Postgres source plugin became a paid, closed plugin on 2023-11-03, and may have changed since.`,
  evidence: {
    kind: 'source',
    label: 'The commit that closed the Postgres plugin',
    url: `${REPOSITORY}/commit/3946650`,
  },
  knownFrom: 'code of 2023-11 (Postgres plugin) and 2026-08-22',
};

export const CLOUDQUERY: About = {
  id: 'cloudquery',
  name: 'CloudQuery',
  destinations: { postgres: [...DATABASES, 'string'], arrow: ['string', ...DATABASES] },
  source: SOURCE,
  settings: SETTINGS,
  status: ({ from }) => (from === 'postgres' ? FROM_POSTGRES : FROM_ARROW),
  extras: [{ screen: 'arrow', title: 'Check an Arrow file' }],
};
