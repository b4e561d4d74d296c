import { InputError } from '../../../lib/errors';
import type { Problem, SourceFile } from '../../../lib/model/catalog';
import { combineAudits, readAudit } from '../../../lib/review';
import { auditOf, catalogOf, packAudit, type Subject } from './subject';

interface Result {
  /** The subject's counts with the new ones. Absent where no part could be read. */
  readonly audit?: string;
  readonly problems: readonly Problem[];
}

const MOST_PROBLEMS = 1000;

export async function handle(request: Subject & { readonly parts: readonly SourceFile[] }): Promise<Result> {
  const earlier = auditOf(request);
  let audit = earlier;
  let problems: Problem[] = [];
  for (const { name: file, text } of request.parts) {
    try {
      const reading = readAudit(text, catalogOf(request), request.route, request.choices);
      audit = combineAudits(audit, reading.audit);
      problems = problems.concat(reading.problems.map((problem) => ({ file, ...problem })));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push({ file, line: 1, message: error.message });
    }
  }
  return {
    audit: audit && audit !== earlier ? packAudit(audit) : undefined,
    problems: problems.slice(0, MOST_PROBLEMS),
  };
}
