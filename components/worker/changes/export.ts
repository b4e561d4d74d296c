import { changesCsv, changesMarkdown } from '../../../lib/review/changes/exports';
import { count } from '../../../lib/text';
import type { Job } from '../protocol';
import { type Comparison, compare } from './pair';

interface ChangesExport extends Comparison {
  readonly format: 'md' | 'csv';
}

export async function handle(request: ChangesExport, job: Job): Promise<File> {
  const { reading, reports } = await compare(request, job);
  if (request.format === 'csv') return new File([changesCsv(reports)], 'schema-changes.csv', { type: 'text/csv' });
  const { unread } = reading.pair;
  const warning = unread ? `The schemas had ${count(unread, 'problem')}, so this may be incomplete.\n\n` : '';
  return new File([warning, changesMarkdown(reports)], 'schema-changes.md', { type: 'text/markdown' });
}
