import type { Tool } from '../tool';
import { ARTIE } from './about';
import { CHANGES } from './changes';
import { docsPlan } from './docs-plan';
import { PAGE } from './evidence';
import { codePlan } from './mapping';
import { routeNotes } from './notes';
import { tablePlan } from './tables';

export const artie: Tool = {
  ...ARTIE,
  summary:
    'Streams changes and adds columns as they appear. Its code was read, and its snapshots were measured in Postgres, MySQL, ClickHouse and Parquet. For the other destinations, what it sends was recorded. Its docs describe an older version.',
  page: PAGE,
  plan: (request) => (request.basis === 'documented' ? docsPlan(request) : codePlan(request)),
  table: tablePlan,
  notes: routeNotes,
  changes: CHANGES,
};
