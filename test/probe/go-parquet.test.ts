import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readParquet } from '../../lib/destinations/read-back/parquet-file';

test('a Parquet file from Arrow’s Go writer, whose root is marked as repeated, is read', async () => {
  // Artie wrote this file in the lab, from a table whose one row holds the integer 1.
  const bytes = readFileSync(new URL('fixtures/arrow-go.parquet', import.meta.url));
  const rows = await readParquet(bytes, 'arrow-go.parquet');
  expect(rows.map((row) => row.get('v'))).toEqual([{ type: 'INT64', text: '1' }]);
});
