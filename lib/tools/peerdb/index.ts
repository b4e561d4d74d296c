import { genericType } from '../../model/types';
import type { Plan, PlanRequest, Tool } from '../tool';
import { PEERDB } from './about';
import { CHANGES } from './changes';
import { PAGE, SOURCE } from './evidence';
import { planFromCode } from './from-code';
import { planFromDocs } from './from-docs';
import { nativePlan } from './native-plan';
import { routeNotes } from './notes';
import { SETTINGS } from './settings';
import { tablePlan } from './tables';

function plan(request: PlanRequest): Plan {
  const { type, to, basis, settings } = request;
  if (basis === 'documented') return planFromDocs(request);
  return to === 'postgres' && settings.system === 'PG'
    ? nativePlan(genericType(type), settings)
    : planFromCode(request);
}

export const peerdb: Tool = {
  ...PEERDB,
  summary:
    'Copies a snapshot, then streams changes. We read its code, ran it into Postgres, and ran its connectors for the other destinations.',
  page: PAGE,
  source: SOURCE,
  settings: SETTINGS,
  streams: true,
  phased: true,
  plan,
  table: tablePlan,
  notes: routeNotes,
  changes: CHANGES,
  setup: () => import('./configuration'),
};
