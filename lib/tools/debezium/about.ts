import type { About } from '../about';
import { CONNECTOR } from './evidence';
import { SETTINGS } from './settings';

export const DEBEZIUM: About = {
  id: 'debezium',
  name: 'Debezium',
  destinations: { postgres: ['kafka', 'postgres'] },
  source: CONNECTOR,
  settings: SETTINGS,
  streams: true,
  status: () => ({
    state: 'maintained',
    date: '2026-12-31',
    message: 'Its newest release that we know of is 3.7.1. The setting release chooses between that and 3.6.1.',
    evidence: { kind: 'page', label: 'Debezium’s repository', url: 'https://github.com/debezium/debezium' },
    knownFrom: 'code of 2026-08-04 and 2026-08-22',
  }),
};
