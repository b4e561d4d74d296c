import { listRoutes } from '../../lib/answers/routes';
import { InputError } from '../../lib/errors';
import type { Problem } from '../../lib/model/catalog';
import {
  type Audit,
  applyAudit,
  auditQuery,
  checkGate,
  combineAudits,
  comparedAuditNotes,
  compareRoutes,
  destinationDdl,
  findPlace,
  type GateReport,
  gateCsv,
  gateMarkdown,
  gateText,
  gateVerdict,
  markAccepted,
  openProblems,
  type Review,
  readAudit,
  reportNotes,
  reviewCatalog,
  reviewCsv,
  reviewJson,
  reviewMarkdown,
  statusLine,
} from '../../lib/review';
import { worst } from '../../lib/rules/verdict';
import { choose } from '../../lib/suggest';
import type { ChoiceOptions } from '../choices';
import { nameOf, readText } from '../input';
import { failLevelOf, numberOf } from '../options';
import { COMPARISON_HEADER, comparisonRows, comparisonText } from '../print-comparison';
import { reviewText } from '../print-review';
import { json, type Output, type Report, tabular } from '../report';
import { saveReview } from '../save-review';
import { type Subject, subjectOf } from '../subject';
import type { Streams } from '../terminal';

export interface SchemaOptions extends ChoiceOptions {
  readonly brief?: boolean;
  readonly full?: boolean;
  readonly saveReview?: string;
  readonly compare?: string;
  readonly sample?: string;
  readonly timeout?: string;
  readonly auditTable?: readonly string[];
  readonly auditResult?: readonly string[];
}

function comparisonFormats(
  { catalog, route, choices, problems }: Subject,
  review: Review,
  { compare = '', full }: SchemaOptions,
  audit: Audit | undefined,
): Report['formats'] {
  const { tool, from, to, lead, settings } = route;
  const fixed = choose('comparison', compare, ['tools', 'destinations']) === 'tools' ? { to } : { tool };
  const comparison = compareRoutes(
    catalog,
    [
      ...(review.route.recording ? [review.route] : []),
      ...listRoutes({ ...fixed, from, lead, settings: { [tool]: settings } }),
    ],
    choices,
    audit,
  );
  const notes = [...reportNotes(review, problems), ...comparedAuditNotes(comparison)];
  return {
    table: () => comparisonText(comparison, notes, full),
    json: () => json({ ...comparison, problems: markAccepted(problems, choices), choices: review.choices }),
    ...tabular(COMPARISON_HEADER, () => comparisonRows(comparison), [...comparison.advice, ...notes]),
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

function reviewFormats(subject: Subject, review: Review, options: SchemaOptions): Report['formats'] {
  const { catalog, route, choices, problems } = subject;
  return {
    table: () => (subject.nothingRead && !catalog.tables.length ? '' : reviewText(review, problems, options)),
    json: () => reviewJson(review, problems),
    csv: () => reviewCsv(review, problems),
    markdown: () => reviewMarkdown(review, problems),
    sql: () => destinationDdl(catalog, route, choices, problems),
    audit: () =>
      auditQuery(catalog, route, choices, {
        samplePercent: numberOf('--sample', options.sample),
        timeoutSeconds: numberOf('--timeout', options.timeout),
        tables: options.auditTable?.map((name) => findPlace(catalog, name)),
        notes: [statusLine(review.status), ...reportNotes(review, problems)],
      }),
  };
}

/** What is new goes first, and with `short` nothing follows it. JSON always has the whole review. */
function gateFormats(
  report: GateReport,
  subject: Subject,
  whole: Report['formats'],
  short: boolean,
): Report['formats'] {
  function* followedBy(first: string, rest: Output = ''): Generator<string> {
    yield `${first}\n`;
    yield* typeof rest === 'string' ? [rest] : rest;
  }
  return {
    ...whole,
    table: () => (short ? gateText(report) : followedBy(gateText(report), whole.table?.())),
    markdown: () => (short ? gateMarkdown(report) : followedBy(gateMarkdown(report), whole.markdown?.())),
    json: () => reviewJson(report.review, subject.problems, { gate: report.gate }),
    ...(short && { csv: () => gateCsv(report) }),
  };
}

export interface Reviewed {
  /** As it is saved, without the problems of an audit's result. */
  readonly read: Subject;
  readonly subject: Subject;
  readonly audit?: Audit;
}

export async function readReview(
  paths: readonly string[],
  options: SchemaOptions,
  streams: Streams,
): Promise<Reviewed> {
  if (!paths.length && !options.review)
    throw new InputError(
      options.saveReview === undefined
        ? 'Name the DDL files or a saved review, or - for standard input.'
        : `Name the DDL files too: --save-review took ${options.saveReview} as the name of the file to write.`,
    );
  const read = await subjectOf(paths, options, streams);
  const { audit, problems } = await readAudits(options.auditResult ?? [], read, streams);
  return { read, subject: { ...read, problems: [...read.problems, ...problems] }, audit };
}

/** It also saves the review, where `--save-review` asks for that. */
export async function schemaReport({ read, subject, audit }: Reviewed, options: SchemaOptions): Promise<Report> {
  const failOn = failLevelOf(options);
  const { catalog, route, choices, baseline } = read;
  const plain = reviewCatalog(catalog, route, choices);
  const review = audit ? applyAudit(plain, audit) : plain;
  const whole =
    options.compare === undefined
      ? reviewFormats(subject, review, options)
      : comparisonFormats(subject, review, options, audit);
  const report = {
    verdict: gateVerdict(review, options.edges),
    problems: openProblems(subject.problems, choices),
    remarks: options.saveReview === undefined ? [] : await saveReview(options.saveReview, read, failOn),
    formats: whole,
  };
  if (!baseline) return report;

  const gate = checkGate(review, baseline, subject.problems, { failOn, edges: options.edges });
  const hasNews = baseline.hasDdl || baseline.changes.length + baseline.staleScope.length > 0;
  const short = baseline.hasDdl && failOn !== undefined && !options.full;
  const shown = hasNews && options.compare === undefined && !(subject.nothingRead && !catalog.tables.length);
  return {
    ...report,
    verdict: worst([report, gate]),
    unchecked: gate.items.find(({ blocks }) => blocks)?.message,
    formats: shown ? gateFormats({ gate, review, file: baseline.file }, subject, whole, short) : whole,
  };
}

export async function schemaCommand(
  paths: readonly string[],
  options: SchemaOptions,
  streams: Streams,
): Promise<Report> {
  return schemaReport(await readReview(paths, options, streams), options);
}
