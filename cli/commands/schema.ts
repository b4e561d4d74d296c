import { listRoutes } from '../../lib/answers/routes';
import { InputError } from '../../lib/errors';
import { isSavedReview, writeSavedReview } from '../../lib/links/saved-review';
import type { Problem } from '../../lib/model/catalog';
import {
  type Audit,
  applyAudit,
  auditQuery,
  combineAudits,
  compareRoutes,
  destinationDdl,
  findPlace,
  gateVerdict,
  readAudit,
  reviewCatalog,
  reviewCsv,
  reviewJson,
  reviewMarkdown,
} from '../../lib/review';
import { choose } from '../../lib/suggest';
import { type ChoiceOptions, type Subject, subjectOf } from '../choices';
import { nameOf, readText } from '../input';
import { numberOf } from '../options';
import { saveOutput } from '../output';
import { COMPARISON_HEADER, comparisonRows, comparisonText, reviewText } from '../print-review';
import { json, type Report, tabular } from '../report';
import type { Streams } from '../terminal';

export interface SchemaOptions extends ChoiceOptions {
  readonly brief?: boolean;
  readonly saveReview?: string;
  readonly compare?: string;
  readonly sample?: string;
  readonly timeout?: string;
  readonly auditTable?: readonly string[];
  readonly auditResult?: readonly string[];
}

function comparisonFormats({ catalog, route, choices, problems }: Subject, across: string): Report['formats'] {
  const { tool, from, to, lead, settings } = route;
  const fixed = choose('comparison', across, ['tools', 'destinations']) === 'tools' ? { to } : { tool };
  const comparison = compareRoutes(
    catalog,
    listRoutes({ ...fixed, from, lead, settings: { [tool]: settings } }),
    choices,
  );
  return {
    table: () => comparisonText(comparison),
    json: () => json({ ...comparison, problems }),
    ...tabular(COMPARISON_HEADER, () => comparisonRows(comparison)),
  };
}

async function readAudits(
  paths: readonly string[],
  { catalog, route, choices }: Subject,
  streams: Streams,
): Promise<{ audit?: Audit; problems: Problem[] }> {
  let audit: Audit | undefined;
  const problems: Problem[] = [];
  for (const path of paths) {
    const reading = readAudit(await readText(path, streams), catalog, route, choices);
    audit = combineAudits(audit, reading.audit);
    problems.push(...reading.problems.map((problem) => ({ file: nameOf(path), ...problem })));
  }
  return { audit, problems };
}

export async function schemaCommand(
  paths: readonly string[],
  options: SchemaOptions,
  streams: Streams,
): Promise<Report> {
  if (!paths.length && !options.review)
    throw new InputError('Name the DDL files or a saved review, or - for standard input.');
  const subject = await subjectOf(paths, options, streams);
  const { catalog, route, choices } = subject;
  const audited = await readAudits(options.auditResult ?? [], subject, streams);
  const problems = [...subject.problems, ...audited.problems];
  const plain = reviewCatalog(catalog, route, choices);
  const review = audited.audit ? applyAudit(plain, audited.audit) : plain;
  if (options.saveReview !== undefined)
    await saveOutput(
      options.saveReview,
      { name: 'a saved review', matches: (content) => isSavedReview(content.toString()) },
      writeSavedReview(subject),
      [],
    );
  const nothingRead = !catalog.tables.length && problems.length > 0;
  const formats: Report['formats'] = {
    table: () => (nothingRead ? '' : reviewText(review, !!options.brief, !!options.edges)),
    json: () => reviewJson(review, problems),
    csv: () => reviewCsv(review),
    markdown: () => reviewMarkdown(review, problems),
    sql: () => destinationDdl(catalog, route, choices),
    audit: () =>
      auditQuery(catalog, route, choices, {
        samplePercent: numberOf('--sample', options.sample),
        timeoutSeconds: numberOf('--timeout', options.timeout),
        tables: options.auditTable?.map((name) => findPlace(catalog, name)),
      }),
  };
  return {
    verdict: gateVerdict(review, options.edges),
    problems,
    formats: options.compare === undefined ? formats : comparisonFormats(subject, options.compare),
  };
}
