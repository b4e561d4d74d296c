import type { Demonstration, Finding } from '../answers/answer';
import type { TypeAnswer } from '../answers/type-answer';
import type { QualifiedName } from '../model/types';
import type { Verdict } from '../rules/verdict';
import type { Status } from '../tools/about';
import type { SourceStep } from '../tools/source-fixes';
import type { Phase, Route, RouteNote, StoredRows } from '../tools/tool';
import type { AppliedChoices } from './applied-choices';
import type { Place } from './choices';
import type { Likelihood } from './priorities/likelihood';
import type { QueryEffect } from './priorities/query-effects';
import type { SensitiveColumn } from './priorities/sensitive';
import type { TypeFamily } from './priorities/type-family';

// A review is plain data. Columns that are alike share objects, and a structured clone keeps them shared.

export interface FindingPlace extends Place {
  /** Its position among all tables and columns. */
  readonly order: number;
  /** Of a column's source type. */
  readonly family?: TypeFamily;
  /** For a table's large values: the columns at risk, the likely ones first. */
  readonly atRisk?: readonly string[];
  /** Those of `atRisk` that are not text. An acceptance must name each of them. */
  readonly likelyColumns?: readonly string[];
  /** For a table's large values: the statements for the source that cure it. */
  readonly sql?: string;
}

export interface ReviewedColumn extends FindingPlace {
  readonly column: string;
  readonly notNull: boolean;
  /** Its name in the destination. */
  readonly arrivesAs: string;
  /** The leading destination type. */
  readonly type: string | null;
  /** It includes the table's findings that name this column. */
  readonly answer: TypeAnswer;
}

export interface ReviewedTableFinding extends Finding {
  readonly columns?: readonly string[];
  /** Statements for the source that cure it. */
  readonly sql?: string;
  /** The same statements as data. */
  readonly steps?: readonly SourceStep[];
}

export interface ReviewedPartition extends QualifiedName {
  readonly partitionOf: QualifiedName;
  readonly primaryKey: readonly string[];
  /** Only where their order or nullability is not that of the table. */
  readonly columns?: readonly { readonly name: string; readonly notNull: boolean }[];
}

export interface ReviewedTable extends QualifiedName {
  readonly order: number;
  /** Its name in the destination. */
  readonly arrivesAs: string;
  readonly primaryKey: readonly string[];
  /** How the destination keeps its updated and deleted rows. */
  readonly rows: StoredRows;
  /** The worst of its own ordinary findings and its columns' verdicts. */
  readonly verdict: Verdict;
  /** The tool or the destination refuses it as a whole. */
  readonly refused: boolean;
  readonly findings: readonly ReviewedTableFinding[];
  readonly columns: readonly ReviewedColumn[];
  /** At every level. They are replicated through it, and counted nowhere else. */
  readonly partitions: readonly ReviewedPartition[];
}

export interface CauseExample extends Demonstration {
  /** Only where the first copy and later changes differ. */
  readonly phase?: Phase;
  readonly sourceType?: string;
}

/** What an audit counted. */
export interface RowCount {
  readonly rows: number;
  /** `rows` is a sum over several columns, so it counts values: a row can be in it more than once. */
  readonly values?: true;
  readonly sampled?: true;
  /** It comes from the values' stored sizes, and is not exact. */
  readonly estimate?: true;
}

/** Places of one cause that have the same type, message and acceptance. `placesOf` lists them one by one. */
export interface PlaceGroup {
  /** Absent for whole tables. */
  readonly sourceType?: string;
  readonly message: string;
  readonly examples: readonly CauseExample[];
  /** Its `setting` and `override` were tried, and remove the finding in these places. */
  readonly fix: Finding['fix'];
  readonly places: readonly FindingPlace[];
  readonly likelihood: Likelihood;
  /** The reason, where they are accepted. */
  readonly accepted?: string;
  /** One for each place; undefined where it was not audited. */
  readonly counts?: readonly (RowCount | undefined)[];
}

/**
 * `decide`: ordinary, and unknown or worse; also an edge finding once an audit has found rows. `watch`: a milder or
 * rarer finding that is common enough to stay in view. `reshaped`: ordinary and recoverable. `edge`: the rest, folded away.
 */
export const TIERS = ['decide', 'watch', 'reshaped', 'edge'] as const;
export type Tier = (typeof TIERS)[number];

export interface CauseAudit extends RowCount {
  /** How many of the cause's places were counted. */
  readonly places: number;
}

/** `message`, `examples` and `fix` are those of the group with the clearest example. */
export interface ReviewCause extends Omit<Finding, 'example' | 'digitLimit'> {
  /** Unique in a review, where one id can be ordinary for some types and edge for others. */
  readonly key: string;
  readonly tier: Tier;
  /** That of its likeliest place. An audit's counts replace the guess. */
  readonly likelihood: Likelihood;
  readonly examples: readonly CauseExample[];
  /** The source-side fix, table by table. */
  readonly statements: readonly string[];
  readonly groups: readonly PlaceGroup[];
  readonly placeCount: number;
  /** The places that are not accepted. */
  readonly openCount: number;
  /** The places that `fix.setting` cures. */
  readonly curedCount: number;
  /** Its places are columns, not whole tables. */
  readonly onColumns: boolean;
  /** Absent where none of its places was audited. */
  readonly audit?: CauseAudit;
  /** The review has an audit, which counted none of this cause's places. */
  readonly notAudited?: true;
}

export interface Summary {
  /** Without partitions. */
  readonly tables: number;
  readonly partitions: number;
  readonly columns: number;
  readonly leftOut: { readonly tables: number; readonly columns: number };
  /** Columns by verdict. */
  readonly verdicts: Readonly<Record<Verdict, number>>;
  readonly refusedTables: number;
  /** Causes that need a decision and have a place that is not accepted. */
  readonly decisions: number;
  /** Causes that are accepted in all their places. */
  readonly accepted: number;
  /** The worst ordinary finding, accepted or not. */
  readonly verdict: Verdict;
}

/** How many of the audit's checks have a count. */
export interface AuditCoverage {
  readonly complete: boolean;
  readonly ran: number;
  readonly expected: number;
  /** Sentences that say so, and why some have none. */
  readonly notes: readonly string[];
}

export interface Review {
  readonly route: Route;
  /** Whether the vendor still maintains the route. */
  readonly status: Status;
  /** Changes are replicated after the first copy. */
  readonly cdc: boolean;
  /** An audit's counts are applied. */
  readonly audited?: true;
  readonly audit?: AuditCoverage;
  readonly summary: Summary;
  readonly choices: AppliedChoices;
  /** What goes wrong in queries, the likeliest and worst first. Accepted ones come last. */
  readonly effects: readonly QueryEffect[];
  /** The replicated columns whose names suggest credentials or personal data, credentials first. */
  readonly sensitive: readonly SensitiveColumn[];
  /** By tier, then the likeliest first, then the worst. */
  readonly causes: readonly ReviewCause[];
  readonly notes: readonly RouteNote[];
  readonly tables: readonly ReviewedTable[];
}

/** A change to the schema that the gate reports until it is accepted. */
export interface OpenChange extends Place {
  /** Its id for `--accept`. */
  readonly key: string;
  /** Of the change alone. The findings that it brings are in the review. */
  readonly verdict: Verdict;
  /** "renamed from total" */
  readonly change: string;
  readonly message: string;
  readonly fix?: string;
}
