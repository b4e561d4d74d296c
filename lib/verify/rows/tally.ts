import { type Finding, findingOf } from '../../answers/answer';
import type { Cause } from '../../rules/cause';
import { severity } from '../../rules/verdict';
import { ExactSum, sumOf } from '../exact-sum';

/** A changed cell, or without `column` a whole row. Values are text, and null is NULL. */
export interface RowDifference {
  readonly key: readonly (string | null)[];
  readonly row?: 'missing' | 'extra';
  readonly column?: string;
  readonly source?: string | null;
  readonly arrived?: string | null;
  /** Absent where the rules give no value. */
  readonly predicted?: string | null;
  /** A finding's id, or null where nothing explains the difference. */
  readonly cause: string | null;
  readonly note?: string;
}

export interface CauseCount {
  readonly id: string;
  /** A whole row counts as one. */
  readonly cells: number;
  /** Empty for a cause that is about whole rows. */
  readonly columns: readonly string[];
  readonly finding: Finding;
}

/** Why a plain sum over the destination's export differs from the source's. */
export interface SumGap {
  readonly column: string;
  readonly source: string;
  readonly arrived: string;
  /** They add up to `arrived` minus `source`. */
  readonly parts: readonly { readonly cause: string | null; readonly amount: string }[];
}

interface Group {
  cause?: Cause;
  cells: number;
  readonly columns: Set<string>;
  readonly listed: RowDifference[];
  readonly gaps: Map<string, ExactSum>;
}

/** Counts differences by cause, and keeps the first `mostListed` of each. */
export class Tally {
  private readonly groups = new Map<string | null, Group>();

  constructor(private readonly mostListed: number) {}

  private groupOf(cause: Cause | undefined): Group {
    const id = cause?.id ?? null;
    const group = this.groups.get(id) ?? { cause, cells: 0, columns: new Set(), listed: [], gaps: new Map() };
    this.groups.set(id, group);
    if (cause && group.cause && severity(cause.verdict) > severity(group.cause.verdict)) group.cause = cause;
    return group;
  }

  add(cause: Cause | undefined, difference: RowDifference): void {
    const group = this.groupOf(cause);
    if (difference.column !== undefined) group.columns.add(difference.column);
    if (group.cells++ < this.mostListed) group.listed.push(difference);
  }

  /** Notes that the cause turned `source` into `arrived` in a numeric column. */
  addGap(cause: Cause | undefined, column: string, source: string | null, arrived: string | null): void {
    const { gaps } = this.groupOf(cause);
    gaps.set(column, (gaps.get(column) ?? new ExactSum()).add(arrived).add(source, -1));
  }

  /** The unexplained first, then by harm. */
  private ordered(): Group[] {
    const harm = ({ cause }: Group): number => (cause ? severity(cause.verdict) : Number.MAX_SAFE_INTEGER);
    return [...this.groups.values()].sort((a, b) => harm(b) - harm(a) || b.cells - a.cells);
  }

  get unexplained(): number {
    return this.groups.get(null)?.cells ?? 0;
  }

  causes(): CauseCount[] {
    return this.ordered().flatMap(({ cause, cells, columns }) =>
      cause ? [{ id: cause.id, cells, columns: [...columns], finding: findingOf(cause) }] : [],
    );
  }

  differences(): RowDifference[] {
    return this.ordered().flatMap(({ listed }) => listed);
  }

  /** Undefined where no difference changes the column's sum. */
  sumGap(column: string, source: string): SumGap | undefined {
    const parts = this.ordered()
      .map(({ cause, gaps }) => ({ cause: cause?.id ?? null, amount: String(gaps.get(column) ?? 0) }))
      .filter(({ amount }) => amount !== '0');
    if (!parts.length) return undefined;
    return { column, source, arrived: sumOf([source, ...parts.map(({ amount }) => amount)]), parts };
  }
}
