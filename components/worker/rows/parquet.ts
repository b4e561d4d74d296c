import { type ParquetFile, writeParquet } from '../../../lib/tools/extras/parquet-file';
import type { Job } from '../protocol';
import type { RowsSource } from './grid-source';
import { castPasted } from './source';

export async function handle(
  source: RowsSource,
  job: Job,
): Promise<Omit<ParquetFile, 'bytes'> & { readonly blob: Blob }> {
  const { batches } = await castPasted(source, job);
  job.progress({ label: 'Writing the file…' });
  const { bytes, ...account } = writeParquet(batches);
  return { ...account, blob: new Blob([bytes], { type: 'application/vnd.apache.parquet' }) };
}
