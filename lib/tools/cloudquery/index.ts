import type { PlanRequest, RouteNote, Tool } from '../tool';
import { CLOUDQUERY } from './about';
import { CHANGES, MIGRATE_MODE } from './changes';
import { FILES, PAGE, PLUGIN_AGE, SOURCE } from './evidence';
import { plan } from './plan';
import { tablePlan } from './tables';

function notes({ from }: Pick<PlanRequest, 'from'>): RouteNote[] {
  if (from !== 'postgres') return [];
  return [
    { id: 'cloudquery.plugin-age', title: 'Source plugin of 2023', message: PLUGIN_AGE, evidence: FILES.toArrow },
  ];
}

export const cloudquery: Tool = {
  ...CLOUDQUERY,
  summary:
    'Syncs tables through Apache Arrow. Its destination plugins were read as of 2026, its Postgres source plugin as of 2023, when it was closed. They were measured in Postgres, DuckDB and ClickHouse.',
  page: PAGE,
  source: SOURCE,
  settings: [MIGRATE_MODE],
  plan,
  table: tablePlan,
  notes,
  changes: CHANGES,
};
