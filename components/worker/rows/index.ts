import type { RowProblem, RowsFormat } from '../../../lib/rows';
import type { Job } from '../protocol';
import { LISTED, type Overview, overviewOf } from './overview';
import { openRows, type RowsSource } from './source';

export interface RowsResult extends Overview<RowsSource> {
  readonly format: RowsFormat;
  /** The first of `leftOut`. */
  readonly problems: readonly RowProblem[];
  readonly leftOut: number;
  readonly notes: readonly RowProblem[];
}

export async function handle(source: RowsSource, job: Job): Promise<RowsResult> {
  const sheet = await openRows(source, job);
  const { format, problems, notes } = sheet.reading;
  return {
    ...overviewOf(source, sheet),
    format,
    problems: problems.slice(0, LISTED),
    leftOut: problems.length,
    notes: notes.slice(0, LISTED),
  };
}
