import { packCatalog, unpackCatalog } from '../../../lib/links/catalog';
import type { Catalog } from '../../../lib/model/catalog';
import {
  type AuditCounts,
  applyAudit,
  type Choices,
  matchAudit,
  type Review,
  reviewCatalog,
} from '../../../lib/review';
import { sourceHas } from '../../../lib/sources/registry';
import type { Route } from '../../../lib/tools/tool';

/** What a request about a schema carries. The large parts are JSON, which is cheap to send and to compare. */
export interface Subject {
  /** A packed catalog. */
  readonly catalog: string;
  readonly route: Route;
  readonly choices: Choices;
  readonly audit?: string;
}

// Reviews are cached by the identity of tables, so the catalog that was read is the one to review.
let last: { readonly json: string; readonly catalog: Catalog } | undefined;

export function keepCatalog(catalog: Catalog): string {
  last = { json: JSON.stringify(packCatalog(catalog)), catalog };
  return last.json;
}

export function catalogOf({ catalog: json }: Subject): Catalog {
  if (last?.json !== json) last = { json, catalog: unpackCatalog(JSON.parse(json)) };
  return last.catalog;
}

/** The counts alone, which `matchAudit` ties to a route. */
export function packAudit({ full, sampled, failures, notes }: AuditCounts): string {
  return JSON.stringify({ full, sampled, failures, notes });
}

/** A tab that was open during an upgrade may hold counts in another form, which prove nothing. */
export function auditOf({ audit, route }: Subject): AuditCounts | undefined {
  return audit?.startsWith('{') && sourceHas(route.from, 'audit') ? JSON.parse(audit) : undefined;
}

export function reviewOf(subject: Subject): Review {
  const { route, choices } = subject;
  const catalog = catalogOf(subject);
  const review = reviewCatalog(catalog, route, choices);
  const counts = auditOf(subject);
  return counts ? applyAudit(review, matchAudit(counts, catalog, route, choices)) : review;
}
