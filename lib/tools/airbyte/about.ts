import type { About } from '../about';
import { SOURCE } from './evidence';
import { SETTINGS } from './settings';

export const DESTINATIONS = ['snowflake', 'bigquery', 'clickhouse', 'postgres', 'redshift'];

export const AIRBYTE: About = {
  id: 'airbyte',
  name: 'Airbyte',
  destinations: { postgres: DESTINATIONS },
  source: SOURCE,
  settings: SETTINGS,
  streams: true,
  status: () => ({
    state: 'maintained',
    date: '2026-11-02',
    message: 'The Postgres source was rewritten in 3.8.0 (2026-06-02). We do not cover 3.7 and older.',
    evidence: SOURCE,
    knownFrom: 'code of 2026',
  }),
};
