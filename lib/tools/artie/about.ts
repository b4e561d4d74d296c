import type { About } from '../about';
import { SOURCE } from './evidence';
import { SETTINGS } from './settings';

export const ARTIE: About = {
  id: 'artie',
  name: 'Artie',
  destinations: {
    postgres: [
      'snowflake',
      'bigquery',
      'redshift',
      'databricks',
      'clickhouse',
      'postgres',
      'sqlserver',
      'mysql',
      'iceberg',
      'motherduck',
      'parquet',
    ],
  },
  source: SOURCE,
  settings: SETTINGS,
  streams: true,
  status: () => ({
    state: 'uncertain',
    date: '2026-05-04',
    message:
      'Artie has announced no deprecation, but the newest public commits that we saw are from 2026-05-04 (Transfer) and 2025-01-03 (Reader).',
    evidence: { kind: 'source', label: 'Artie Transfer’s repository', url: 'https://github.com/artie-labs/transfer' },
    knownFrom: 'code of 2025-01-03 (Reader) and 2026-05-04 (Transfer)',
  }),
  extras: [{ screen: 'inference', title: 'How Artie infers types from JSON' }],
};
