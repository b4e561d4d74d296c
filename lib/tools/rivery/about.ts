import type { About } from '../about';

const DESTINATIONS = ['bigquery', 'snowflake', 'redshift', 'postgres'];

export const RIVERY: About = {
  id: 'rivery',
  name: 'Rivery',
  destinations: { postgres: DESTINATIONS, rivery: DESTINATIONS },
  settings: [],
  streams: true,
  status: () => ({
    state: 'maintained',
    date: '2026-10-03',
    message: 'Rivery is now part of Boomi, and is sold as Boomi Data Integration.',
    evidence: { kind: 'page', label: 'Rivery’s own repository', url: 'https://github.com/RiveryIO/bdi-plugin' },
    knownFrom: 'undated docs',
  }),
  extras: [{ screen: 'conflict', title: 'Which type wins when a column changes' }],
};
