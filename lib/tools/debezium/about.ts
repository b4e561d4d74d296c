import type { About } from '../about';

export const DEBEZIUM: About = {
  id: 'debezium',
  name: 'Debezium',
  destinations: { postgres: ['kafka', 'postgres'] },
  status: () => ({
    state: 'maintained',
    date: '2026-12-31',
    message: 'Debezium is an open-source project with regular releases. We model 3.7.1 and 3.6.1.',
    evidence: { kind: 'page', label: 'Debezium’s releases', url: 'https://debezium.io/releases/' },
    knownFrom: 'code of 2026-08-04 and 2026-08-22',
  }),
};
