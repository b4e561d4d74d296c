import { listRoutes } from '../../../lib/answers/routes';
import { type Comparison, compareRoutes } from '../../../lib/review';
import type { Settings } from '../../../lib/tools/tool';
import { loadRoutes } from '../load';
import type { Job } from '../protocol';
import { auditOf, catalogOf, type Subject } from './subject';

export type Across = 'tools' | 'destinations';

interface Request extends Subject {
  readonly across: Across;
  /** The tools to compare with the review's own; all if absent. */
  readonly tools?: readonly string[];
  /** The settings of the other tools. */
  readonly toolSettings?: Readonly<Record<string, Settings>>;
}

export async function handle(request: Request, job: Job): Promise<Comparison> {
  const { tool, from, to, lead, settings } = request.route;
  const fixed = request.across === 'tools' ? { to, tools: request.tools && [tool, ...request.tools] } : { tool };
  job.progress({ label: 'Comparing…' });
  const routes = listRoutes({ ...fixed, from, lead, settings: { ...request.toolSettings, [tool]: settings } });
  if (request.route.recording) routes.unshift(request.route);
  return compareRoutes(catalogOf(request), await loadRoutes(routes), request.choices, auditOf(request));
}
