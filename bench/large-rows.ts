import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { peakMemory, type Row } from './measure';
import { ROWS_DDL, rowsCsv } from './rows-data';

const FILE_MB = 148;

export async function* largeRows(): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), 'typeatlas-'));
  try {
    const [schema, rows] = [join(folder, 'orders.sql'), join(folder, 'orders.csv')];
    writeFileSync(schema, ROWS_DDL);
    // The block is far longer than a batch, so repeating it gives no batch more equal values.
    const block = Buffer.from(rowsCsv(100_000));
    const body = block.subarray(block.indexOf('\n') + 1);
    writeFileSync(rows, block);
    for (let size = block.length; size < FILE_MB * 2 ** 20; size += body.length) appendFileSync(rows, body);
    // The command fails if it outgrows the heap. Postgres's own memory comes on top of that.
    const what = `rows on over ${FILE_MB} MB of CSV: peak resident memory with Postgres, beside its heap limit`;
    yield { what, ours: peakMemory(['rows', schema, rows]), beside: 1024, unit: 'MB', most: 1.5 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
