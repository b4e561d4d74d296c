import type { About } from '../about';
import { PAGES } from './evidence';
import { SETTINGS } from './settings';

export const DMS: About = {
  id: 'dms',
  name: 'AWS DMS',
  destinations: { postgres: ['redshift', 'parquet'] },
  settings: SETTINGS,
  streams: true,
  status: () => ({
    state: 'maintained',
    date: '2025-05-15',
    message: 'The default engine is 3.5.4, which ends on 2027-03-31. Engine 3.6.1 is to replace it.',
    evidence: PAGES.releases,
    knownFrom: 'docs for engine 3.6.1, partly of 2023-06',
  }),
};
