import type { About } from '../about';
import { PAGE } from './evidence';
import { SETTINGS } from './settings';

export const PROCOPY: About = {
  id: 'procopy',
  name: 'procopy',
  destinations: { postgres: ['parquet', 'postgres'], oracle: ['postgres'] },
  settings: SETTINGS,
  status: () => ({
    state: 'unknown',
    date: '2026-12-31',
    message: 'procopy is part of Postgres Pro’s ProGate. We have seen no statement on its maintenance.',
    evidence: PAGE,
    knownFrom: 'docs for ProGate 1.1',
  }),
};
