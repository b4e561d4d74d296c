import type { RowsPreview } from '../../../lib/answers/rows';
import type { Job } from '../protocol';
import type { GridSource } from './grid-source';

/** Each kind of source is loaded on demand, because it needs libraries that the other does not. */
export async function openPreview(source: GridSource, job: Job): Promise<RowsPreview> {
  if ('file' in source) return (await (await import('../arrow')).openArrow(source, job)).preview;
  return (await import('./source')).previewPasted(source, job);
}
