import type { Column } from '../model/catalog';
import type { Evidence } from '../rules/cause';
import type { RouteCondition } from '../rules/context';
import type { Verdict } from '../rules/verdict';
import type { Settings } from './tool';

// What a tool declares about schema changes. lib/review/changes works out verdicts, old rows and wording from it.

/** One behaviour. In a list, the first rule whose conditions all hold applies; if none does, the answer is unknown. */
export interface ChangeRule<Action extends string> extends RouteCondition {
  readonly does: Action | 'unknown';
  /** Only for such a source column. */
  readonly column?: (column: Column, settings: Settings) => boolean;
  /** It can depend on the destination. */
  readonly evidence: Evidence | ((to: string) => Evidence);
  /** A sentence to add to the usual wording. */
  readonly note?: string;
  /** Replaces the usual advice. */
  readonly fix?: string;
  readonly unconfirmed?: string;
}

/** `stops`: the pipeline fails. `recreates`: the destination's table is dropped and loaded again. */
export type Interruption = 'stops' | 'recreates';

export interface ChangeActions {
  /**
   * Which rows a run sends. `changed`: only new and changed ones, which is assumed of a tool that streams. The others
   * send all rows, and the destination's are then `replaced`, `merged` by key, or kept beside the `appended` copy.
   */
  readonly rows: 'changed' | 'replaced' | 'merged' | 'appended';
  readonly addColumn: 'adds' | 'ignores' | Interruption;
  /**
   * What old rows get in an added column; without a rule, nothing. `stored-default` is the constant that Postgres keeps
   * for them, and `current-default` is the column's default when the tool first sees it.
   */
  readonly backfill: 'nothing' | 'stored-default' | 'current-default';
  readonly dropColumn: 'keeps' | 'drops' | Interruption;
  /** A tool that `renames` sees the statements themselves. Any other knows a column only by its name. */
  readonly renameColumn: 'drop-and-add' | 'renames' | Interruption;
  /** Asked only if the new type maps to another destination type. `adds-column`: new values get a column of their own. */
  readonly retypeColumn: 'keeps' | 'alters' | 'adds-column' | Interruption;
  /** Asked only if the destination's column refuses NULL. */
  readonly dropNotNull: 'keeps' | 'alters' | Interruption;
  /** Without a rule, it is harmless. */
  readonly setNotNull: Interruption;
  /** Asked only if the destination's column is an enum too. */
  readonly addEnumLabel: 'ignores' | 'alters';
  /** The tool `keeps` matching rows by the old key, or `follows` the new one and leaves the table as it is. */
  readonly changeKey: 'keeps' | 'follows' | Interruption;
  /** An UPDATE gives rows another key. The tool `moves` them, `copies` them and keeps the old rows, or `ignores` it. */
  readonly updateKey: 'moves' | 'copies' | 'ignores';
  readonly truncate: 'ignores' | 'empties' | 'stops';
  /** Without a rule, a tool that streams is taken to keep the table. */
  readonly dropTable: 'keeps' | 'drops' | 'stops';
  /** `keeps-name`: rows go on arriving in the old table. `new-table`: they arrive under the new name. */
  readonly renameTable: 'renames' | 'keeps-name' | 'new-table' | 'stops';
  /** Another table takes the name. The tool `ignores` it, or `continues` with it in the old destination table. */
  readonly replaceTable: 'ignores' | 'continues' | Interruption;
}

export interface DestinationColumn {
  readonly name: string;
  readonly type: string | null;
}

export interface ChangeRequest {
  readonly to: string;
  readonly settings: Settings;
  /** The destination type that a new table would give a column. */
  readonly typeOf: (column: Column) => string | null;
}

/** What a change in the source does to a destination table that already exists. */
export interface ChangeEffect {
  readonly id: string;
  readonly verdict: Verdict;
  /** What the tool does to the table. */
  readonly effect: string;
  /** What the rows that were already there show afterwards. */
  readonly oldRows: string;
  /** The destination's columns that stand for this one afterwards. */
  readonly columns: readonly DestinationColumn[];
  readonly fix?: string;
  /** A value that shows the harm. */
  readonly example?: { readonly before: string; readonly after: string };
  readonly evidence: Evidence;
  readonly unconfirmed?: string;
}

/** What becomes of values of a new type in the destination column of the old one. */
export type Fit = Pick<ChangeEffect, 'verdict' | 'effect' | 'example'>;

export type ChangeRules = { readonly [Event in keyof ChangeActions]?: readonly ChangeRule<ChangeActions[Event]>[] } & {
  /** For a tool that names or types an added column differently from one in a new table. */
  readonly addedAs?: (column: Column, request: ChangeRequest) => DestinationColumn;
  /** For a tool that `keeps` a retyped column and is known to treat values that do not fit in its own way. */
  readonly fit?: (before: Column, after: Column, request: ChangeRequest) => Fit | undefined;
  /** Without `fit`: a value of the new type that stops the load, if any. `beyond` is one that does not fit. */
  readonly refusedValue?: (beyond: string, before: Column, after: Column, request: ChangeRequest) => string | undefined;
  /** Replaces `retypeColumn`, for a tool with its own rules about which type wins. */
  readonly retype?: (before: Column, after: Column, request: ChangeRequest) => ChangeEffect;
};
