import { genericType } from '../../model/types';
import type { Plan, PlanRequest, Tool } from '../tool';
import { ARTIE } from './about';
import { CHANGES } from './changes';
import { docsPlan, storedAs } from './docs-plan';
import { PAGE } from './evidence';
import { codePlan } from './mapping';
import { routeNotes } from './notes';
import { tablePlan } from './tables';

function plan(request: PlanRequest): Plan {
  const { to, basis, settings } = request;
  const type = genericType(request.type);
  const code = codePlan(request);
  const target = code.type === null ? undefined : { to, settings, column: code.type };
  const planned = basis === 'documented' ? docsPlan(type, target, code) : code;
  const stored = target && storedAs(target, type);
  if (!stored) return planned;
  return { ...planned, via: [...(planned.via ?? []), basis === 'documented' ? stored.page : stored.source] };
}

export const artie: Tool = {
  ...ARTIE,
  summary:
    'Streams changes and adds columns as they appear. Its code was read, and its snapshots were measured in Postgres, MySQL, ClickHouse and Parquet. For the other destinations, what it sends was recorded. Its docs describe an older version.',
  page: PAGE,
  plan,
  table: tablePlan,
  notes: routeNotes,
  changes: CHANGES,
};
