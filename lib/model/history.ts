import type { QualifiedName } from './types';

// What a migration did to the rows that were there before it ("old rows"). Two catalogs cannot show this.

/**
 * The ways in which old values change without a row change being sent, from mild to severe.
 *
 * - `trimmed`: spaces beyond a shorter length are cut.
 * - `reformatted`: the meaning stays and the text changes, as from `json` to `jsonb`.
 * - `converted`: a cast whose effect we do not know.
 * - `session-zone`: the cast depends on the session's time zone.
 * - `rounded`, `cut`: digits or other parts are lost.
 * - `relabelled`: an enum label was renamed.
 * - `unsent`: an UPDATE ran while the column had another name or the table was unlogged.
 * - `expression`: USING or SET EXPRESSION computed new values.
 */
export const REWRITES = [
  'trimmed',
  'reformatted',
  'converted',
  'session-zone',
  'rounded',
  'cut',
  'relabelled',
  'unsent',
  'expression',
] as const;
export type Rewrite = (typeof REWRITES)[number];

export function worseRewrite(a: Rewrite | undefined, b: Rewrite | undefined): Rewrite | undefined {
  return a && b && REWRITES.indexOf(a) > REWRITES.indexOf(b) ? a : (b ?? a);
}

/** What the old rows hold in one column of the source. */
export type OldValues =
  /** `unchanged`: what they held before. `computed`: a value for each row. `updated`: what an UPDATE set in all. */
  | { readonly kind: 'unchanged' | 'null' | 'computed' | 'updated' }
  /** One value in all rows. Its text is given where the default is a plain literal. */
  | { readonly kind: 'constant'; readonly text?: string }
  | { readonly kind: 'rewritten'; readonly how: Rewrite };

/** Values that often stand for "never" or "unknown": the infinities, NaN, and dates before 1970 or after 2099. */
export const SENTINEL = /^(?:-?[iI]nfinity$|NaN$|(?!19[7-9]|20)\d{4}-\d\d-\d\d(?:$| \d\d:))/;

export interface StatementPlace {
  readonly digest: string;
  readonly file: string;
  readonly line: number;
}

export interface ColumnHistory {
  /** Its name after the migration. */
  readonly name: string;
  /** The migration made it, even if an older column had this name. */
  readonly added?: boolean;
  readonly values: OldValues;
  /** An UPDATE set it in some rows. `values` is about the others. */
  readonly partlyUpdated?: boolean;
  /** An UPDATE sent every row with its final value, under the column's final name. */
  readonly resent?: boolean;
  /** Postgres still keeps the constant in its catalog (`attmissingval`), which a rewrite of the table clears. */
  readonly constantStored?: boolean;
  /** What its default would give a row, where that was set or dropped after the column was added. */
  readonly laterDefault?: OldValues;
  /** `values` already covers its changes of type. */
  readonly retyped?: boolean;
  /** An UPDATE sent this new name earlier, for another column or with another type. */
  readonly sentEarlier?: boolean;
  readonly statements?: readonly StatementPlace[];
}

/** Under its name after the migration. */
export interface TableHistory extends QualifiedName {
  /** The migration made it, even if an older table had this name. */
  readonly created?: boolean;
  /** `cascade`: the tables that refer to it were emptied too. */
  readonly truncated?: 'alone' | 'cascade';
  /** It could get rows while it was not a partition. */
  readonly filledAlone?: boolean;
  /** `SET LOGGED` ran, so it was unlogged before that. */
  readonly madeLogged?: boolean;
  /** Names of columns that an UPDATE sent, and that the table has neither before nor after. */
  readonly temporaryColumns?: readonly string[];
  /** Only those that the migration touched. */
  readonly columns: readonly ColumnHistory[];
  readonly statements?: readonly StatementPlace[];
}
