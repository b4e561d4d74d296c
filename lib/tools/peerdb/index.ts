import { rowsFor } from '../../rules/context';
import type { Plan, PlanRequest, RouteNote, Tool } from '../tool';
import { PEERDB } from './about';
import { CHANGES } from './changes';
import { PAGE } from './evidence';
import { planFromCode } from './from-code';
import { planFromDocs } from './from-docs';
import { NOTES } from './notes';
import { tablePlan } from './tables';
import { planWithSystemPg } from './type-system-pg';

function plan(request: PlanRequest): Plan {
  if (request.basis === 'documented') return planFromDocs(request);
  return request.to === 'postgres' && request.settings.system === 'PG'
    ? planWithSystemPg(request)
    : planFromCode(request);
}

export const peerdb: Tool = {
  ...PEERDB,
  summary:
    'Copies a snapshot, then streams changes. We read its code, ran it into Postgres, and ran its connectors for the other destinations.',
  page: PAGE,
  phased: true,
  plan,
  table: tablePlan,
  notes: (route) => rowsFor<RouteNote>(route, NOTES),
  changes: CHANGES,
  setup: () => import('./configuration'),
};
