import { packCatalog, unpackCatalog } from '../../../lib/links/catalog';
import type { Catalog } from '../../../lib/model/catalog';
import { type Audit, applyAudit, type Choices, type Review, reviewCatalog } from '../../../lib/review';
import type { Route } from '../../../lib/tools/tool';

/** What a request about a schema carries. The large parts are JSON, which is cheap to send and to compare. */
export interface Subject {
  /** A packed catalog. */
  readonly catalog: string;
  readonly route: Route;
  readonly choices: Choices;
  readonly audit?: string;
}

type Checked = Audit['tables'][number]['columns'][number]['checked'];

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

/** Many columns share one list of checks, which is written once. */
export function packAudit(audit: Audit): string {
  const lists = new Map<Checked, number>();
  const body = JSON.stringify(audit, (name, value) => {
    if (name !== 'checked') return value;
    if (!lists.has(value)) lists.set(value, lists.size);
    return lists.get(value);
  });
  return `[${JSON.stringify([...lists.keys()])},${body}]`;
}

export function auditOf({ audit }: Subject): Audit | undefined {
  if (!audit) return undefined;
  const [lists, packed]: [Checked[], Audit] = JSON.parse(audit);
  const tables = packed.tables.map((table) => ({
    ...table,
    columns: table.columns.map((column) => ({ ...column, checked: lists[Number(column.checked)] ?? [] })),
  }));
  return { ...packed, tables };
}

export function reviewOf(subject: Subject): Review {
  const review = reviewCatalog(catalogOf(subject), subject.route, subject.choices);
  const audit = auditOf(subject);
  return audit ? applyAudit(review, audit) : review;
}
