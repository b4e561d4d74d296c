import { changesCsv, changesMarkdown } from '../../../lib/review/changes/exports';
import type { Job } from '../protocol';
import { type Comparison, compare } from './pair';

interface ChangesExport extends Comparison {
  readonly format: 'md' | 'csv';
}

export async function handle(request: ChangesExport, job: Job): Promise<File> {
  const { reports } = await compare(request, job);
  if (request.format === 'csv') return new File([changesCsv(reports)], 'schema-changes.csv', { type: 'text/csv' });
  return new File([changesMarkdown(reports)], 'schema-changes.md', { type: 'text/markdown' });
}
