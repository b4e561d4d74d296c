import type { Plan, PlanRequest, Tool } from '../tool';
import { ARTIE } from './about';
import { CHANGES } from './changes';
import { PAGE, SOURCE } from './evidence';
import { kindOf } from './kinds';
import { legTo } from './leg';
import { routeNotes } from './notes';
import { pagePlan, storedAs } from './page-plan';
import { SETTINGS } from './settings';
import { newColumnType, sourcePlan } from './source-plan';
import { tablePlan } from './tables';
import { targetOf } from './targets';

function plan({ type, to: id, basis, settings, key }: PlanRequest): Plan {
  if (type.kind === 'foreign') throw new Error('Artie takes Postgres types only.');
  const to = targetOf(id);
  const planned = (basis === 'documented' ? pagePlan : sourcePlan)(type, to, settings, key);
  const kind = planned.silent && kindOf(type, settings);
  const column = kind ? newColumnType(type, kind, to, settings, key) : planned.type;
  const stored = column === null ? undefined : storedAs(legTo(to, column, settings), type);
  if (!stored) return planned;
  return { ...planned, via: [...(planned.via ?? []), basis === 'documented' ? stored.page : stored.source] };
}

export const artie: Tool = {
  ...ARTIE,
  summary:
    'Streams changes and adds columns as they appear. Its source was read, not run; its page describes an older version.',
  page: PAGE,
  source: SOURCE,
  settings: SETTINGS,
  streams: true,
  plan,
  table: tablePlan,
  notes: routeNotes,
  changes: CHANGES,
};
