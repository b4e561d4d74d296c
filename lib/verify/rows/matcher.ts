import { InputError } from '../../errors';
import { excerpt } from '../../formats/row-sink';
import type { Reading } from '../../model/reading';
import type { Cause } from '../../rules/cause';
import type { Cutoff } from '../changed';
import { ExactSum } from '../exact-sum';
import type { VerifiedTable } from '../table';
import type { CellDifference, ColumnComparer } from './compare-cell';
import type { ArrivedExport } from './read-arrived';
import type { SumGap, Tally } from './tally';
import { type Versions, versionsIn } from './versions';

type SourceRow = readonly Reading[];

const NUMERIC = /^(?:integer|decimal|float)/;
const [OPEN, MATCHED, LEFT_OUT] = [0, 1, 2];

/** Pairs the source's rows with the arrived rows by key, and tallies how they differ. */
export class RowMatcher {
  readonly counts = { source: 0, matched: 0, leftOut: 0 };
  readonly versions: Versions;
  /** The differences in the last row of each file. */
  readonly inLastRow: Record<'source' | 'arrived', readonly CellDifference[]> = { source: [], arrived: [] };
  /** The last arrived row of each key. `earlier` leads from a row to the one before it with the same key, or to -1. */
  private readonly lastRow = new Map<string, number>();
  private readonly earlier: Int32Array;
  /** What became of each key, kept at its last row. */
  private readonly state: Uint8Array;
  private readonly isPaired: Uint8Array;
  /** The source's keys that no arrived row has as they are. */
  private readonly absentKeys = new Set<string>();
  /** Rows whose key the tool damages. They wait until the rows that own such a key have been paired. */
  private readonly rekeyed: { readonly row: SourceRow; readonly last: number }[] = [];
  private readonly keyPlaces: readonly number[];
  private readonly cutoffPlace: number;
  private readonly sums: readonly { readonly at: number; readonly comparer: ColumnComparer; readonly sum: ExactSum }[];

  constructor(
    private readonly table: VerifiedTable,
    private readonly comparers: readonly ColumnComparer[],
    private readonly read: ArrivedExport,
    private readonly tally: Tally,
    private readonly cutoff?: Cutoff,
  ) {
    this.keyPlaces = table.key.map((own) => comparers.findIndex(({ column }) => column === own));
    this.cutoffPlace = comparers.findIndex(({ column }) => column === cutoff?.column);
    this.earlier = new Int32Array(read.rows);
    this.state = new Uint8Array(read.rows);
    this.isPaired = new Uint8Array(read.rows);
    this.versions = versionsIn(table, read, (a, b) =>
      comparers.every(({ arrived }) => arrived.textAt(a) === arrived.textAt(b)),
    );
    this.sums = comparers.flatMap((comparer, at) => {
      const { kind, arrivedKind } = comparer.column;
      const isNumber =
        !kind.array && NUMERIC.test(kind.scalar) && (NUMERIC.test(arrivedKind.scalar) || arrivedKind.scalar === 'text');
      return isNumber && !this.keyPlaces.includes(at) ? [{ at, comparer, sum: new ExactSum() }] : [];
    });
  }

  private mapKey<Part>(part: (comparer: ColumnComparer, at: number) => Part): Part[] {
    return this.keyPlaces.map((at) => part(this.comparers[at] as ColumnComparer, at));
  }

  private rowsOf(last: number): number[] {
    const rows: number[] = [];
    for (let row = last; row >= 0; row = this.earlier[row] as number) rows.push(row);
    return rows;
  }

  /** Call it for every arrived row, before any row of the source. */
  index(row: number): void {
    const key = this.mapKey((comparer) => comparer.keyAt(row)).join('\0');
    this.earlier[row] = this.lastRow.get(key) ?? -1;
    this.lastRow.set(key, row);
  }

  /** The arrived rows under a key that the rules predict for this row, in either phase. */
  private findPredicted(row: SourceRow): number | undefined {
    const parts = this.mapKey((comparer, at) => {
      const cell = row[at] as Reading;
      const keys = comparer.predictedKeys(cell).map(({ key }) => key);
      return keys.length ? keys : [comparer.keyOf(cell)];
    });
    const inPhase = (phase: number): number | undefined =>
      this.lastRow.get(parts.map((keys) => keys.at(phase)).join('\0'));
    return inPhase(0) ?? inPhase(-1);
  }

  /** `place` names the row's file and line. */
  addSource(row: SourceRow, place: () => string): void {
    this.counts.source++;
    this.inLastRow.source = [];
    const key = this.mapKey((comparer, at) => comparer.keyOf(row[at] as Reading)).join('\0');
    const last = this.lastRow.get(key) ?? this.findPredicted(row);
    // A key that is only reshaped still belongs to one row.
    const isExact =
      last !== undefined &&
      this.mapKey((comparer, at) => comparer.compare(row[at] as Reading, last, row)).every(
        (found) => !found || found.cause?.verdict === 'reshaped',
      );
    const text = isExact ? '' : this.keyText(row).join('\0');
    if (isExact ? this.state[last] !== OPEN : this.absentKeys.has(text)) {
      throw new InputError(
        `${place()}: the key (${excerpt(this.keyText(row).join(', '))}) comes a second time, so it does not tell the rows of ${this.table.name} apart. Is this the export from Postgres?`,
      );
    }
    if (!isExact) this.absentKeys.add(text);
    if (this.cutoff?.isLater(row[this.cutoffPlace]?.text ?? null)) {
      this.counts.leftOut++;
      if (last !== undefined) this.state[last] = LEFT_OUT;
      return;
    }
    for (const { at, sum } of this.sums) sum.add(row[at]?.text);
    if (last === undefined) this.addMissing(row);
    else if (isExact) this.pair(row, last);
    else this.rekeyed.push({ row, last });
  }

  private keyText(row: SourceRow): (string | null)[] {
    return this.mapKey((_, at) => row[at]?.text ?? null);
  }

  private differences(source: SourceRow, row: number): CellDifference[] {
    const found: CellDifference[] = [];
    for (let at = 0; at < source.length; at++) {
      const difference = this.comparers[at]?.compare(source[at] as Reading, row, source);
      if (difference) found.push(difference);
    }
    return found;
  }

  /** Of the rows that can be the current one for a key, the one that is most like the source's. */
  private bestRow(source: SourceRow, last: number): { row: number; found: CellDifference[]; cost: number } | undefined {
    const rows = this.rowsOf(last);
    const kept = this.versions.causesOf(rows);
    let best: ReturnType<RowMatcher['bestRow']>;
    rows.forEach((row, at) => {
      if (kept[at] || this.isPaired[row] || best?.cost === 0) return;
      const found = this.differences(source, row);
      const cost = found.reduce((sum, { cause }) => sum + (cause ? 1 : source.length), 0);
      if (!best || cost < best.cost) best = { row, found, cost };
    });
    return best;
  }

  private pair(source: SourceRow, last: number): void {
    const best = this.bestRow(source, last);
    const wasTaken = this.state[last] === MATCHED;
    this.state[last] = MATCHED;
    if (!best) {
      const merged = this.table.plan.findings.find(({ cause }) => cause.id === 'table.key-merges')?.cause;
      const isDeleted = this.versions.causesOf(this.rowsOf(last)).includes(this.versions.deleted);
      const note = isDeleted ? 'The destination has marked it as deleted.' : 'Only an earlier copy has it.';
      if (wasTaken) this.addMissing(source, merged, 'Another row arrives under the same key.');
      else this.addMissing(source, undefined, note);
      return;
    }
    this.isPaired[best.row] = 1;
    this.counts.matched++;
    if (!best.found.length) return;
    this.inLastRow.source = best.found;
    if (best.row === this.read.rows - 1) this.inLastRow.arrived = best.found;
    const key = this.keyText(source);
    for (const { column, source: before, arrived, predicted, cause } of best.found) {
      this.tally.add(cause, { key, column, source: before, arrived, predicted, cause: cause?.id ?? null });
      if (this.sums.some(({ comparer }) => comparer.column.name === column))
        this.tally.addGap(cause, column, before, arrived);
    }
  }

  private refusalOf(row: SourceRow): Cause | undefined {
    const rules = this.comparers.flatMap((comparer, at) => comparer.refusal(row[at] as Reading) ?? []);
    // A refusal of the whole column did not come true if any row has arrived.
    return rules.find(({ on }) => on !== 'any' || !this.read.rows);
  }

  private addMissing(row: SourceRow, known?: Cause, note?: string): void {
    const cause = note ? known : this.refusalOf(row);
    this.tally.add(cause, { key: this.keyText(row), row: 'missing', cause: cause?.id ?? null, note });
    for (const { at, comparer } of this.sums)
      this.tally.addGap(cause, comparer.column.name, row[at]?.text ?? null, null);
  }

  private addExtra(row: number, cause: Cause | undefined, note?: string): void {
    const valueIn = ({ arrived }: ColumnComparer): string | null => {
      const text = arrived.textAt(row);
      return text === null ? null : arrived.spell(text);
    };
    this.tally.add(cause, {
      key: this.mapKey(valueIn),
      row: 'extra',
      cause: cause?.id ?? null,
      note: cause ? undefined : note,
    });
    for (const { comparer } of this.sums) this.tally.addGap(cause, comparer.column.name, null, valueIn(comparer));
  }

  private addUnpaired(last: number): void {
    const { unordered, deleted } = this.versions;
    const rows = this.rowsOf(last).reverse();
    const inSource = this.state[last] === MATCHED;
    const changed = this.comparers[this.cutoffPlace]?.arrived;
    if (!inSource && changed && rows.some((row) => this.cutoff?.isLater(changed.textAt(row)))) {
      this.counts.leftOut++;
      return;
    }
    const kept = this.versions.causesOf(rows);
    const superseded = inSource || kept.includes(deleted) ? unordered : undefined;
    const staysAfterDelete =
      this.table.plan.rows.deletes === 'ignored'
        ? 'The tool does not follow deletes, so it may have been deleted in the source.'
        : undefined;
    rows.forEach((row, at) => {
      if (!this.isPaired[row])
        this.addExtra(row, kept[at] ?? superseded, inSource ? 'Its key comes more than once.' : staysAfterDelete);
    });
  }

  /** Call it after the source's last row. It yields now and then. */
  *finish(): Generator<void> {
    const waiting = this.rekeyed
      .filter(({ last }) => this.state[last] !== LEFT_OUT)
      .map((own) => ({ ...own, cost: this.bestRow(own.row, own.last)?.cost ?? 0 }));
    this.counts.leftOut += this.rekeyed.length - waiting.length;
    for (const { row, last } of waiting.sort((a, b) => a.cost - b.cost)) yield this.pair(row, last);
    for (const last of this.lastRow.values()) {
      if (this.state[last] !== LEFT_OUT && !(this.isPaired[last] && this.earlier[last] === -1))
        yield this.addUnpaired(last);
    }
  }

  sumGaps(): SumGap[] {
    return this.sums.flatMap(({ comparer, sum }) => this.tally.sumGap(comparer.column.name, String(sum)) ?? []);
  }
}
