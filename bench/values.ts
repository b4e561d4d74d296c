import { PGlite } from '@electric-sql/pglite';
import { keepPrinted } from '../cli/print-rows';
import { makeRoute } from '../lib/answers/routes';
import { previewBatches } from '../lib/answers/rows';
import { castFile } from '../lib/rows/cast-file';
import { openPostgres } from '../lib/sources/postgres/values';
import { inferenceWorkloads } from './inference';
import { type Row, race } from './measure';
import { ROWS_DDL, ROWS_TABLE, rowsCsv } from './rows-data';

export async function* rows(): AsyncGenerator<Row> {
  const csv = rowsCsv(100_000);
  const blob = new Blob([csv]);
  const [postgres, database] = [await openPostgres(), await PGlite.create()];
  await database.exec(ROWS_DDL);
  const copy = async (): Promise<void> => {
    await database.query(`COPY ${ROWS_TABLE.name} FROM '/dev/blob' WITH (FORMAT csv, HEADER)`, [], { blob });
    await database.exec(`TRUNCATE ${ROWS_TABLE.name}`);
  };
  const preview = async (): Promise<unknown> =>
    previewBatches(makeRoute(), ROWS_TABLE, castFile(postgres, ROWS_TABLE, csv).batches, {
      keep: keepPrinted('table'),
    });
  yield {
    what: 'Preview 100,000 rows of 10 columns, beside PGlite’s COPY',
    ...(await race(preview, copy, 3)),
    most: 3,
  };
  await Promise.all([postgres.close(), database.close()]);
}

export async function* inference(): AsyncGenerator<Row> {
  const { ours, baseline, description } = inferenceWorkloads();
  console.error(description);
  yield { what: 'Artie’s inference, beside JSON.parse and date-fns', ...(await race(ours, baseline, 3)), most: 0.5 };
}
