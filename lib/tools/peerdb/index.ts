import type { Plan, PlanRequest, Tool } from '../tool';
import { PEERDB } from './about';
import { CHANGES } from './changes';
import { PAGE, SOURCE } from './evidence';
import { isTarget } from './kinds';
import { nativePlan } from './native-plan';
import { routeNotes } from './notes';
import { pagePlan } from './page-plan';
import { SETTINGS } from './settings';
import { sourcePlan } from './source-plan';
import { tablePlan } from './tables';

function plan(request: PlanRequest): Plan {
  const { type, to, basis, settings } = request;
  if (type.kind === 'foreign' || !isTarget(to)) throw new Error(`PeerDB has no route to ${to} for this type.`);
  if (basis === 'documented') return pagePlan(request, type, to);
  return to === 'postgres' && settings.system === 'PG' ? nativePlan(type, settings) : sourcePlan(request, type, to);
}

export const peerdb: Tool = {
  ...PEERDB,
  summary: 'Copies a snapshot, then streams changes. Its source was read, and PeerDB itself was not run.',
  page: PAGE,
  source: SOURCE,
  settings: SETTINGS,
  streams: true,
  phased: true,
  plan,
  table: tablePlan,
  notes: routeNotes,
  changes: CHANGES,
};
