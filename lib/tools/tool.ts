import type { TableDefinition } from '../destinations/destination';
import type { Table } from '../model/catalog';
import type { Publication } from '../model/publication';
import type { Reading } from '../model/reading';
import type { Recording } from '../model/recording';
import type { PgType, SourceType } from '../model/types';
import type { Cause, Evidence } from '../rules/cause';
import type { Step } from '../rules/rule';
import type { Sequence } from '../rules/sequence';
import type { About } from './about';
import type { ChangeRules } from './change-rules';
import type { Setup } from './configuration';
import type { SourceNeed, SourceStep } from './source-fixes';

export const BASES = ['implemented', 'documented'] as const;
/** `documented`: what the vendor's docs say. `implemented`: what the tool's code does at a named commit. */
export type Basis = (typeof BASES)[number];
export type Phase = 'snapshot' | 'cdc';

export type Settings = Readonly<Record<string, string>>;

/** A tool, its two ends and its settings. Plain data, so it travels in links and to the worker. */
export interface Route {
  readonly tool: string;
  readonly from: string;
  readonly to: string;
  /** Only those that differ from their defaults. */
  readonly settings: Settings;
  /** The basis that verdicts and exports follow where it has an answer. */
  readonly lead: Basis;
  /** Set where the tool is a user's recording. Another thread or session opens such a route with `openRoute`. */
  readonly recording?: Recording;
}

export interface Setting {
  readonly name: string;
  /** What it does, in a sentence. */
  readonly description: string;
  /** Absent for free text. */
  readonly choices?: readonly string[];
  /** Of a column's setting: the choices besides the default that a type allows, where not all do. */
  readonly choicesFor?: (type: SourceType) => readonly string[];
  /** Throws an InputError on free text that the setting cannot take. */
  readonly check?: (value: string) => void;
  readonly default: string;
  /** The types whose answers it can change; all if absent. For other types, a recording counts under any value of it. */
  readonly affects?: (type: PgType) => boolean;
  /** The destinations that it matters for; all if absent. */
  readonly to?: readonly string[];
  /** The source system that it matters for; all if absent. */
  readonly from?: string;
  /**
   * `type`: it changes matrix cells. `misfit`: only what becomes of a value of another type than its column's. `table`:
   * only tables and reviews. `column`: it is set for one column.
   */
  readonly scope: 'type' | 'misfit' | 'table' | 'column';
}

export interface PlanRequest {
  /** Undeclared only if it is among the tool's `ownTypes`: the others are answered before the tool is asked. */
  readonly type: SourceType;
  readonly from: string;
  readonly to: string;
  readonly basis: Basis;
  /** Set where the tool lists phases for this basis. */
  readonly phase?: Phase;
  /** Every setting, defaults and the column's own included. */
  readonly settings: Settings;
  readonly notNull: boolean;
  /** The column is part of the table's primary key. */
  readonly key: boolean;
  /** The column has a default. Only a tool that `usesDefaults` is told. */
  readonly hasDefault?: boolean;
}

export interface Labelled {
  readonly label: string;
  readonly text: string;
}

/** What a tool does with one kind of column, on one basis, in one phase. */
export interface Plan {
  /** As the destination accepts it; null where there is none. */
  readonly type: string | null;
  /** The vendor table's own cell. */
  readonly asPrinted?: string;
  /** The types on the way: `{ label: 'Arrow', text: 'Date32' }`. */
  readonly via?: readonly Labelled[];
  /** From the source's text to the value that the destination holds, as answers print it. */
  readonly step: Step;
  /** The source of the type first, then of the other steps. */
  readonly evidence: readonly Evidence[];
  /** The inference that the whole answer rests on, as a sentence. */
  readonly unconfirmed?: string;
  /** This basis says nothing of the type, so the other one leads and there is no disagreement. */
  readonly silent?: boolean;
  /**
   * Values whose outcome the docs state. Docs and code are compared on these, and on the examples of rules that cite
   * the docs. On other values the docs are silent, which is no disagreement.
   */
  readonly claims?: readonly string[];
  /** Remarks that are no findings. */
  readonly notes?: readonly string[];
  /** Harm that depends on the rows that came before. */
  readonly sequence?: Sequence;
  /** For a tool that gives a column another type when it meets certain values: the type that this value leads to. */
  readonly typeWith?: (value: string) => string;
  /** For a tool whose result depends on the table's other rows: whether they can turn `predicted` into `arrived`. */
  readonly amongOtherRows?: (predicted: string, arrived: string | null) => boolean;
  /** More to show beside an arrived value, such as its bytes. */
  readonly details?: (value: string, reading: Reading) => readonly Labelled[];
}

/** A finding about a table, or about some of its columns, that no single value causes. */
export interface TableFinding {
  readonly cause: Cause;
  readonly columns?: readonly string[];
  /**
   * Set on a finding about large values, which is decided for the whole table and changes no column's verdict: those of
   * `columns` that are not text.
   */
  readonly likelyColumns?: readonly string[];
  /** What the source table needs for the finding to go. `sourceSteps` turns any set of needs into statements. */
  readonly needs?: readonly SourceNeed[];
  /** The statements of `sql`, as data. */
  readonly steps?: readonly SourceStep[];
  /** Statements for the source that cure it in this table. A cause that has them comes once for a table. */
  readonly sql?: string;
  /** Set where it concerns that phase alone. */
  readonly phase?: Phase;
  /** A case that shows the harm. With `described`, `before` is no value but describes one. */
  readonly example?: {
    readonly before: string | null;
    readonly described?: true;
    readonly after?: { readonly value?: string | null; readonly refused?: true };
  };
}

export interface TableRequest {
  /** With only the columns that will be replicated. */
  readonly table: Table;
  /** With all of them. */
  readonly whole: Table;
  /** Its partitions at every level. They are replicated through it. */
  readonly partitions: readonly Table[];
  /** The leading destination type of each column of `table`. */
  readonly types: readonly (string | null)[];
  readonly from: string;
  readonly to: string;
  readonly settings: Settings;
  /** The settings of single columns, by name. */
  readonly overrides?: ReadonlyMap<string, Settings>;
  /** Those that the schema declares. The database may have others. */
  readonly publications?: readonly Publication[];
  /** Changes are replicated after the first copy. */
  readonly cdc: boolean;
}

/** One of the tool's own columns by its destination name, or a field of one: `['metadata', 'CHANGE_TYPE']`. */
export type OwnColumn = string | readonly [column: string, field: string];

/** A deleted row stays, and this column marks it: by being true, by not being NULL, or by holding one of some texts. */
export interface DeleteMark {
  readonly column: OwnColumn;
  readonly when: 'true' | 'not-null' | readonly string[];
}

/** How a destination table keeps the source's rows. `currentRowsSql` turns it into a query. */
export interface StoredRows {
  readonly updates:
    | 'replaced'
    | 'unknown'
    /**
     * Each change adds a version of the row. The current one has the greatest `newest`, compared in this order; the
     * list is empty where nothing orders them. With `final`, ClickHouse's FINAL picks it.
     */
    | { readonly newest: readonly OwnColumn[]; readonly final?: true }
    /** Each run adds a whole copy of the table. The current one has the greatest `copy`. */
    | { readonly copy: OwnColumn };
  /** `ignored`: the row stays, and nothing marks it. */
  readonly deletes: 'removed' | 'ignored' | 'unknown' | DeleteMark;
  /** Set where each row is one JSON value in this column. */
  readonly raw?: string;
}

export interface TablePlan {
  /** The source's columns in their order under their destination names, then the tool's own. */
  readonly definition: TableDefinition;
  /** The source columns by which the tool tells rows apart. */
  readonly identity: readonly string[];
  readonly rows: StoredRows;
  readonly findings: readonly TableFinding[];
  /** What the definition leaves out or assumes, where the tool's full DDL is not known. */
  readonly caveat?: string;
}

/** Something that holds for a whole route, and so is said once. */
export interface RouteNote {
  readonly id: string;
  /** A few words, for the head of a matrix column. */
  readonly title: string;
  readonly message: string;
  readonly evidence: Evidence;
  /** Takes the place of `message` in a review where some column has an override. */
  readonly withOverrides?: string;
  /** It concerns changes only, not the first copy. */
  readonly cdcOnly?: boolean;
}

export interface Tool extends About {
  /** What it is and how far we know it, in a sentence or two. */
  readonly summary: string;
  /** Absent where it has no docs, as a recording has none. It then has the `implemented` basis alone. */
  readonly page?: Evidence;
  /** Types of the vendor's own Postgres that its docs name, which therefore need no declaration. */
  readonly ownTypes?: readonly string[];
  /** Its source treats the first copy and later changes differently. */
  readonly phased?: boolean;
  /** What arrives can depend on whether the column has a default. */
  readonly usesDefaults?: boolean;
  readonly plan: (request: PlanRequest) => Plan;
  readonly table: (request: TableRequest) => TablePlan;
  readonly notes: (route: Pick<PlanRequest, 'from' | 'to' | 'settings'>) => readonly RouteNote[];
  /** Absent where nothing is known of how it follows schema changes. */
  readonly changes?: ChangeRules;
  /** Loads what a plan needs to set the tool up. Without it, the plan has a checklist. */
  readonly setup?: () => Promise<{ readonly setup: Setup }>;
}
