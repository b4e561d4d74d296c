import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decodeFile } from '../lib/text';
import { generateDump } from './generate';
import { peakMemory, type Row, race } from './measure';
import { analyse } from './schemas';

export async function* largeDump(): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), 'typeatlas-'));
  try {
    for (const form of ['copy', 'insert'] as const) {
      const path = join(folder, `${form}.sql`);
      writeFileSync(path, generateDump(100 * 2 ** 20, form));
      const read = (): string => decodeFile(readFileSync(path), path);
      const what = `A 100 MB dump with rows as ${form.toUpperCase()}`;
      yield {
        what: `${what}, beside reading and decoding it`,
        ...(await race(() => analyse(read()), read, 5)),
        most: 5,
      };
      yield {
        what: `${what}: peak memory, beside 1 GB`,
        ours: peakMemory(['schema', path, '--brief']),
        beside: 1024,
        unit: 'MB',
        most: 1,
      };
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
