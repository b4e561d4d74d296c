import type { About } from '../about';
import { SETTINGS } from './settings';

export const DATASTREAM: About = {
  id: 'datastream',
  name: 'Datastream',
  destinations: { postgres: ['bigquery'] },
  settings: SETTINGS,
  streams: true,
  status: () => ({
    state: 'maintained',
    date: '2026-10-09',
    message: 'Google hosts Datastream and supports Postgres 10 and later.',
    evidence: {
      kind: 'page',
      label: 'Datastream’s release notes',
      url: 'https://docs.cloud.google.com/feeds/datastream-release-notes.xml',
    },
    knownFrom: 'docs of 2026-10',
  }),
};
