import { DAMAGED, type RowsSummary } from '../../../lib/answers/rows';
import { columnWidths, type Sheet } from '../../rows/grid-cells';
import type { ArrowSource } from '../arrow';
import type { Job } from '../protocol';
import type { RowsSource } from './source';

export type SheetSource = RowsSource | ArrowSource;

/** Both count from 0. */
export interface CellPlace {
  readonly row: number;
  readonly column: number;
}

export interface InvalidCell extends CellPlace {
  readonly line?: number;
  readonly message: string;
}

/** All that the page holds of a sheet, beside the cells in view. */
export interface Overview<Source = SheetSource> {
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

function invalidCells({ preview, lines }: Sheet): InvalidCell[] {
  const found: InvalidCell[] = [];
  for (const row of preview.rowsWith({ states: ['invalid'] })) {
    for (const column of preview.summary.columns.keys()) {
      const cell = preview.stateAt(row, column) === 'invalid' && preview.cellAt(row, column);
      if (cell && 'error' in cell) found.push({ row, column, line: lines?.[row], message: cell.error.slice(0, 300) });
      if (found.length === LISTED) return found;
    }
  }
  return found;
}

export function overviewOf<Source>(source: Source, sheet: Sheet): Overview<Source> {
  return {
    source,
    summary: sheet.preview.summary,
    widths: columnWidths(sheet),
    damagedRows: sheet.preview.rowsWith({ states: DAMAGED }).length,
    invalid: invalidCells(sheet),
  };
}

/** Each kind of source has libraries that the other does without. */
export async function openSheet(source: SheetSource, job: Job): Promise<Sheet> {
  return 'file' in source
    ? (await import('../arrow')).openArrow(source, job)
    : (await import('./source')).openRows(source, job);
}
