import type { RowProblem, RowsFormat } from '../../../lib/rows';
import type { Job } from '../protocol';
import type { RowsSource } from './grid-source';
import { LISTED, type Overview, overviewOf } from './overview';
import { castPasted, previewPasted } from './source';

export interface RowsResult extends Overview<RowsSource> {
  readonly format: RowsFormat;
  /** The first of `leftOut`. */
  readonly problems: readonly RowProblem[];
  readonly leftOut: number;
  readonly notes: readonly RowProblem[];
}

export async function handle(source: RowsSource, job: Job): Promise<RowsResult> {
  const preview = await previewPasted(source, job);
  const { format = 'csv', problems, problemCount, notes } = (await castPasted(source, job)).log;
  return {
    ...overviewOf(source, preview),
    format,
    problems: problems.slice(0, LISTED),
    leftOut: problemCount,
    notes: notes.toSorted((a, b) => a.line - b.line).slice(0, LISTED),
  };
}
