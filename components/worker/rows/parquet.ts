import { type ParquetFile, writeParquet } from '../../../lib/tools/extras/parquet-file';
import type { Job } from '../protocol';
import { castPasted, type RowsSource } from './source';

export async function handle(
  source: RowsSource,
  job: Job,
): Promise<Omit<ParquetFile, 'bytes'> & { readonly blob: Blob }> {
  const columns = await castPasted(source, job);
  job.progress({ label: 'Writing the file…' });
  const { bytes, ...account } = writeParquet(columns);
  return { ...account, blob: new Blob([bytes], { type: 'application/vnd.apache.parquet' }) };
}
