import { sameData } from '../../same-data';
import { count } from '../../text';
import { byPriority, tierOf } from '../causes';
import { placeKey, placeName, tableKey } from '../choices';
import { neededStatements } from '../large-values';
import type { AuditCoverage, FindingPlace, PlaceGroup, Review, ReviewCause, RowCount } from '../model';
import { countedLikelihood } from '../priorities/likelihood';
import { queryEffects } from '../priorities/query-effects';
import type { Audit } from './counts';

const MOST_FAILURES_NAMED = 10;
const ESTIMATES = 'Counts of large values are estimates from pg_column_size.';

/** The affected rows of one column. A sample that found some outranks a full scan that found none. */
function columnCount(audit: Audit, place: string, finding: string, sourceType?: string): RowCount | undefined {
  const [full, sampled] = [audit.full, audit.sampled].map((counts) => {
    const found = Object.entries(counts[place] ?? {}).find(([id, rows]) => {
      const check = audit.checks[id];
      const sameType = sourceType === undefined || check?.sourceType === sourceType;
      return check?.finding === finding && sameType && (rows > 0 || check.provesZero);
    });
    return found?.[1];
  });
  if (full !== undefined && (full > 0 || !sampled)) return { rows: full };
  return sampled === undefined ? undefined : { rows: sampled, sampled: true };
}

/** A row can be affected in several columns, so a sum over columns is a count of values. */
function sumOf(counts: readonly RowCount[]): RowCount {
  return {
    rows: counts.reduce((sum, { rows }) => sum + rows, 0),
    values: counts.length > 1 || counts.some(({ values }) => values) || undefined,
    sampled: counts.some(({ sampled }) => sampled) || undefined,
    estimate: counts.some(({ estimate }) => estimate) || undefined,
  };
}

/** A table's large values, with the columns that have the most first. It has none only if every column was counted. */
function countLargeValues(audit: Audit, site: FindingPlace, finding: string): { site: FindingPlace; count?: RowCount } {
  const { schema, table, atRisk = [] } = site;
  const columns = atRisk
    .map((column) => ({ column, count: columnCount(audit, placeKey({ schema, table, column }), finding) }))
    .sort((a, b) => (b.count?.rows ?? 0) - (a.count?.rows ?? 0));
  const counts = columns.flatMap((column) => column.count ?? []);
  const total = sumOf(counts);
  if (!total.rows && counts.length < columns.length) return { site };
  return {
    site: { ...site, atRisk: columns.map(({ column }) => column) },
    count: { ...total, values: true, estimate: true },
  };
}

function groupWithCounts(group: PlaceGroup, finding: string, audit: Audit): PlaceGroup {
  const counted = group.places.map((site) =>
    site.atRisk
      ? countLargeValues(audit, site, finding)
      : { site, count: columnCount(audit, placeKey(site), finding, group.sourceType) },
  );
  return { ...group, places: counted.map(({ site }) => site), counts: counted.map((own) => own.count) };
}

function causeWithCounts(cause: ReviewCause, audit: Audit): ReviewCause {
  const groups = cause.groups.map((group) => groupWithCounts(group, cause.id, audit));
  const counts = groups.flatMap((group) => group.counts?.filter((own) => own !== undefined) ?? []);
  if (!counts.length) return { ...cause, notAudited: true };
  const total = sumOf(counts);
  const provenTier = tierOf({ ...cause, reach: 'ordinary' });
  return {
    ...cause,
    groups,
    audit: { ...total, places: counts.length },
    likelihood: countedLikelihood(cause.likelihood, total, counts.length === cause.placeCount),
    tier: total.rows ? provenTier : cause.tier,
    statements: total.estimate ? neededStatements(groups) : cause.statements,
  };
}

/** How many of a column's checks have a count. */
function checksRun({ full, sampled, checks }: Audit, place: string): number {
  return Object.keys({ ...full[place], ...sampled[place] }).filter((id) => id in checks).length;
}

function coverageOf({ tables, causes }: Review, audit: Audit): AuditCoverage {
  const { expected, failures } = audit;
  let ran = 0;
  const failed: string[] = [];
  for (const { schema, name: table, columns } of tables) {
    const own = columns.reduce((sum, column) => sum + checksRun(audit, placeKey(column)), 0);
    const reason = failures[tableKey(schema, table)];
    if (!own && reason !== undefined)
      failed.push(`${placeName({ schema, table })} was not audited${reason && `: ${reason}`}.`);
    ran += own;
  }
  const complete = ran >= expected;
  const unnamed = failed.length - MOST_FAILURES_NAMED;
  const notes = [
    complete
      ? `The audit is complete: ${count(expected, 'check')} ran.`
      : `The audit is incomplete: ${ran.toLocaleString('en-US')} of ${count(expected, 'check')} ran.`,
    ...failed.slice(0, MOST_FAILURES_NAMED),
    unnamed > 0 && `The audit’s result names ${count(unnamed, 'more table')} that could not be read.`,
    ...(complete ? [] : audit.notes),
    causes.some((cause) => cause.audit?.sampled) && 'Some counts are from a sample, which can miss rare values.',
    causes.some((cause) => cause.audit?.estimate) && ESTIMATES,
  ];
  return { complete, ran, expected, notes: notes.filter((note) => note !== false) };
}

/**
 * Ranks a review by real counts. An edge finding that has rows moves up among the ordinary ones, and one without rows
 * stays. Verdicts do not change. An audit that was read for another route is ignored: pass it through `matchAudit`.
 */
export function applyAudit(review: Review, audit: Audit): Review {
  if (!sameData(audit.route, review.route)) return review;
  const causes = review.causes.map((cause) => causeWithCounts(cause, audit)).sort(byPriority);
  const decisions = causes.filter(({ tier, openCount }) => tier === 'decide' && openCount).length;
  const ranked: Review = { ...review, audited: true, causes, summary: { ...review.summary, decisions } };
  return { ...ranked, effects: queryEffects(ranked), audit: coverageOf(ranked, audit) };
}
