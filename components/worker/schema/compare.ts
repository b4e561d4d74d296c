import { listRoutes } from '../../../lib/answers/routes';
import { type Comparison, compareRoutes } from '../../../lib/review';
import type { Job } from '../protocol';
import { auditOf, catalogOf, type Subject } from './subject';

export type Across = 'tools' | 'destinations';

export async function handle(request: Subject & { readonly across: Across }, job: Job): Promise<Comparison> {
  const { tool, from, to, lead, settings } = request.route;
  const fixed = request.across === 'tools' ? { to } : { tool };
  job.progress({ label: 'Comparing…' });
  const routes = listRoutes({ ...fixed, from, lead, settings: { [tool]: settings } });
  return compareRoutes(catalogOf(request), routes, request.choices, auditOf(request));
}
