import { zipSync } from 'fflate';
import type { Problem } from '../../../lib/model/catalog';
import { deploymentPlan } from '../../../lib/plan';
import type { PlanSummary } from '../../../lib/plan/summary';
import { matchAudit } from '../../../lib/review';
import { utf8 } from '../../../lib/text';
import type { Job } from '../protocol';
import { type Exported, LONGEST_SHOWN } from './export';
import { auditOf, catalogOf, type Subject } from './subject';

export interface PlanResult {
  readonly summary: PlanSummary;
  readonly files: readonly Exported[];
  readonly archive: File;
}

export async function handle(
  request: Subject & { readonly problems?: readonly Problem[] },
  job: Job,
): Promise<PlanResult> {
  job.progress({ label: 'Writing the plan…' });
  const { route, choices, problems } = request;
  const catalog = catalogOf(request);
  const counts = auditOf(request);
  const audit = counts && matchAudit(counts, catalog, route, choices);
  const { summary, files } = await deploymentPlan({ catalog, route, choices, problems, audit });
  const zipped = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, utf8(text)])));
  return {
    summary,
    files: files.map(({ name, text }) => ({
      file: new File([text], name),
      start: text.slice(0, LONGEST_SHOWN),
      whole: text.length <= LONGEST_SHOWN,
    })),
    archive: new File([zipped], 'plan.zip', { type: 'application/zip' }),
  };
}
