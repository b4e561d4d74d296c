import { ARROW } from '../../sources/arrow';
import type { PlanRequest, RouteNote, Tool } from '../tool';
import { FILES, PAGE, PLUGIN_AGE, SOURCE, TYPE_FILES } from './evidence';
import { plan } from './plan';
import { tablePlan } from './tables';

const DATABASES = Object.keys(TYPE_FILES);

function notes({ from }: Pick<PlanRequest, 'from'>): RouteNote[] {
  if (from !== 'postgres') return [];
  return [
    { id: 'cloudquery.plugin-age', title: 'Source plugin of 2023', message: PLUGIN_AGE, evidence: FILES.toArrow },
  ];
}

export const cloudquery: Tool = {
  id: 'cloudquery',
  name: 'CloudQuery',
  summary:
    'Syncs tables through Apache Arrow. Its destination plugins were read as of 2026, its Postgres source plugin as of 2023, when it was closed; none was run.',
  page: PAGE,
  source: SOURCE,
  destinations: { postgres: [...DATABASES, 'string'], arrow: ['string', ...DATABASES] },
  systems: [ARROW],
  settings: [],
  plan,
  table: tablePlan,
  notes,
};
