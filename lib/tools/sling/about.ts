import type { About } from '../about';
import { FILES, VERSION } from './evidence';
import { SETTINGS } from './settings';

export const DESTINATIONS = ['duckdb', 'postgres', 'parquet', 'snowflake', 'bigquery', 'clickhouse'];

export const SLING: About = {
  id: 'sling',
  name: 'Sling',
  destinations: { postgres: DESTINATIONS },
  source: FILES.types,
  settings: SETTINGS,
  status: () => ({
    state: 'maintained',
    date: '2026-10-01',
    message: `Version 1.6.5 came out in October 2026. We model ${VERSION}, the last whose Linux program is on PyPI, and later versions may differ.`,
    evidence: { kind: 'page', label: 'Sling’s releases on PyPI', url: 'https://pypi.org/project/sling/#history' },
    knownFrom: `code and recordings of ${VERSION}, of 2025-06-27`,
  }),
};
