import { severity, VERDICTS, type Verdict } from '../../rules/verdict';
import { formatType } from '../../sources/postgres/format-type';
import { count } from '../../text';
import { type Finding, findingOf } from '../answer';
import type { CellState, ColumnChecker, Reinterpreted } from './column-checker';

export interface RowsCause {
  /** As in its first column. */
  readonly finding: Finding;
  readonly cells: number;
  /** Rows count from 0. */
  readonly columns: readonly { readonly name: string; readonly cells: number; readonly firstRow: number }[];
}

export type ReinterpretedColumn = Readonly<Reinterpreted> & { readonly name: string };

export interface RowsSummary {
  readonly rows: number;
  readonly verdict: Verdict;
  readonly cells: Readonly<Record<CellState, number>>;
  readonly columns: readonly { readonly name: string; readonly sourceType: string; readonly type: string | null }[];
  /** In order of harm. */
  readonly causes: readonly RowsCause[];
  readonly reinterpreted: readonly ReinterpretedColumn[];
}

export function summarize(checkers: readonly ColumnChecker[], rows: number): RowsSummary {
  const cells = { exact: 0, reshaped: 0, unknown: 0, lossy: 0, fails: 0, invalid: 0 };
  const causes = new Map<
    string,
    { finding: Finding; cells: number; columns: { name: string; cells: number; firstRow: number }[] }
  >();
  for (const { column, results } of checkers) {
    const { name } = column;
    for (const result of results.filter((own) => own.cells).sort((a, b) => a.firstRow - b.firstRow)) {
      cells[result.state] += result.cells;
      for (const cause of result.causes) {
        const key = `${cause.id} ${cause.verdict}`;
        const entry = causes.get(key) ?? { finding: findingOf(cause), cells: 0, columns: [] };
        causes.set(key, entry);
        entry.cells += result.cells;
        const place = entry.columns.at(-1);
        if (place?.name === name) place.cells += result.cells;
        else entry.columns.push({ name, cells: result.cells, firstRow: result.firstRow });
      }
    }
  }
  return {
    rows,
    verdict: VERDICTS.findLast((verdict) => cells[verdict] > 0) ?? 'exact',
    cells,
    columns: checkers.map(({ column, type }) => ({ name: column.name, sourceType: formatType(column.type), type })),
    causes: [...causes.values()].sort(
      (a, b) => severity(b.finding.verdict) - severity(a.finding.verdict) || b.cells - a.cells,
    ),
    reinterpreted: checkers.flatMap(({ column, reinterpreted }) => {
      const found = reinterpreted();
      return found ? [{ name: column.name, ...found }] : [];
    }),
  };
}

/** "Row 3, column price: 12,50 was read as $1,250.00." */
export function reinterpretedText({ name, firstRow, written, canonical, cells }: ReinterpretedColumn): string {
  const more =
    cells > 1
      ? ` ${count(cells - 1, 'more cell')} of this column ${cells > 2 ? 'differ' : 'differs'} from the file too.`
      : '';
  return `Row ${firstRow + 1}, column ${name}: ${written} was read as ${canonical}.${more}`;
}
