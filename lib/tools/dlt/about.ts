import type { About } from '../about';
import { FILES, VERSION } from './evidence';
import { SETTINGS } from './settings';

export const DESTINATIONS = ['duckdb', 'postgres', 'parquet', 'snowflake', 'bigquery', 'clickhouse'];

export const DLT: About = {
  id: 'dlt',
  name: 'dlt',
  destinations: { postgres: DESTINATIONS },
  source: FILES.source,
  settings: SETTINGS,
  status: () => ({
    state: 'maintained',
    date: '2026-10-01',
    message: `Version ${VERSION} came out in October 2026.`,
    evidence: { kind: 'page', label: 'dlt’s releases on PyPI', url: 'https://pypi.org/project/dlt/#history' },
    knownFrom: `code and recordings of ${VERSION}, with SQLAlchemy 2.1 and psycopg2`,
  }),
};
