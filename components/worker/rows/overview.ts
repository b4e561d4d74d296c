import { DAMAGED, type RowsPreview, type RowsSummary } from '../../../lib/answers/rows';
import { columnWidths } from '../../rows/grid-cells';
import type { GridSource } from './grid-source';

/** Both count from 0. */
export interface CellPlace {
  readonly row: number;
  readonly column: number;
}

export interface InvalidCell extends CellPlace {
  readonly line?: number;
  readonly message: string;
}

/** All that the page holds of a grid, beside the cells in view. */
export interface Overview<Source = GridSource> {
  /** What to ask for its cells with. */
  readonly source: Source;
  readonly summary: RowsSummary;
  readonly widths: readonly number[];
  readonly damagedRows: number;
  /** The first few. */
  readonly invalid: readonly InvalidCell[];
}

/** A list of places goes no further than this. */
export const LISTED = 100;

function invalidCells(preview: RowsPreview): InvalidCell[] {
  const found: InvalidCell[] = [];
  for (const row of preview.findRows({ states: ['invalid'] })) {
    for (const column of preview.summary.columns.keys()) {
      const cell = preview.stateAt(row, column) === 'invalid' && preview.cellAt(row, column);
      if (cell && 'error' in cell)
        found.push({ row, column, line: preview.lineAt(row), message: cell.error.slice(0, 300) });
      if (found.length === LISTED) return found;
    }
  }
  return found;
}

export function overviewOf<Source>(source: Source, preview: RowsPreview): Overview<Source> {
  const invalid = invalidCells(preview);
  const damagedRows = preview.findRows({ states: DAMAGED }).length;
  return { source, summary: preview.summary, widths: columnWidths(preview, invalid), damagedRows, invalid };
}
