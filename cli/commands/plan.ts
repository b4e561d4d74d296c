import { join } from 'node:path';
import { InputError } from '../../lib/errors';
import { deploymentPlan } from '../../lib/plan';
import { READINESS_LABELS } from '../../lib/plan/readiness';
import { choose } from '../../lib/suggest';
import { formatOf } from '../options';
import { savePlan } from '../plan-folder';
import { json, type Report } from '../report';
import { lines, type Streams } from '../terminal';
import { readReview, type SchemaOptions, schemaReport } from './schema';

export interface PlanOptions extends SchemaOptions {
  readonly out?: string;
  readonly replaceEdited?: boolean;
}

const CONDITIONS_SHOWN = 10;

export async function planCommand(paths: readonly string[], options: PlanOptions, streams: Streams): Promise<Report> {
  const { out, replaceEdited } = options;
  if (!out) throw new InputError('Name the folder for the plan’s files with --out.');
  choose('format of a plan', formatOf(options), ['table', 'json', 'markdown']);
  const reviewed = await readReview(paths, options, streams);
  const { subject, audit } = reviewed;
  if (!subject.catalog.tables.length) {
    const report = await schemaReport(reviewed, options);
    if (!report.problems?.length) throw new InputError('The input has no tables, so no plan was written.');
    const nothing = (): string => '';
    return {
      ...report,
      formats: { table: nothing, json: nothing, markdown: nothing },
      remarks: ['No plan was written.'],
    };
  }

  const { summary, conditions, files } = await deploymentPlan({ ...subject, audit });
  const inputs = [paths, options.review ?? [], options.auditResult ?? []].flat();
  const remarks = await savePlan(out, files, { inputs, replaceEdited });
  const report = await schemaReport(reviewed, options);
  const written = files.map(({ name }) => join(out, name));
  const more = conditions.length - CONDITIONS_SHOWN;
  return {
    ...report,
    remarks: [...(report.remarks ?? []), ...remarks],
    formats: {
      table: () =>
        lines(
          summary.title,
          `${READINESS_LABELS[summary.readiness]}. ${summary.opening}`,
          ...conditions.slice(0, CONDITIONS_SHOWN).map(({ title }, at) => `  ${at + 1}. ${title}`),
          more > 0 && `  and ${more} more`,
          `Wrote ${written.join(', ')}.`,
        ),
      json: () => json({ ...summary, conditions, files: written }),
      markdown: () => files[0]?.text ?? '',
    },
  };
}
