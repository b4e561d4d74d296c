import { Float64, Int32, Table, tableToIPC, vectorFromArray } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { bodyHeight, columnsInView, edgesOf, ROW_HEIGHT, revealing, scrollRatio } from '../../components/rows/geometry';
import { gridCell } from '../../components/rows/grid-cells';
import { keepLast } from '../../components/worker/rows/memo';
import { arrowBatches, arrowTable } from '../../lib/answers/arrow-rows';
import { makeRoute } from '../../lib/answers/routes';
import { previewBatches, previewRows } from '../../lib/answers/rows';
import { openArrowFile } from '../../lib/sources/arrow/file';
import { parseType } from '../../lib/sources/postgres/parse-type';

const textOf = (shown) =>
  typeof shown === 'string' ? shown : shown.map(({ kind, text }) => (kind === 'changed' ? `[${text}]` : text)).join('');

async function cellOf(declaration, text, route) {
  const column = { name: 'v', type: parseType(declaration), notNull: false };
  const table = { columns: [column], primaryKey: [] };
  const preview = await previewRows(makeRoute(route), table, [
    { column, values: [{ text }], index: Uint32Array.of(0) },
  ]);
  const { before, after } = gridCell(preview, 0, 0);
  return [before, ...after.map(({ shown }) => shown)].map(textOf);
}

describe('a cell of the grid', () => {
  test('has one line where nothing changes, and keeps NULL apart from the empty string', async () => {
    expect(await cellOf('text', 'a', {})).toEqual(['a']);
    expect(await cellOf('text', '', {})).toEqual(['']);
    expect((await cellOf('text', null, {})).slice(0, 2)).toEqual(['NULL', '']);
  });

  test('starts near the change in a long value', async () => {
    // Snowflake keeps 20 decimals.
    const [before, after] = await cellOf('numeric', '1234567890.123456789012345678901234', { to: 'snowflake' });
    expect([before, after]).toEqual(['…901234567890[1234]', '…901234567890']);
  });

  test('stays small for a large value', async () => {
    expect((await cellOf('text', '😀'.repeat(100_000), {})).join().length).toBeLessThan(500);
  });
});

test('an Arrow file’s rows are previewed across its batches, with docs and code where they part', async () => {
  const batch = (ids, flows) =>
    new Table({ id: vectorFromArray(ids, new Int32()), flow: vectorFromArray(flows, new Float64()) });
  const file = openArrowFile(tableToIPC(batch([1, 2], [0.5, 1]).concat(batch([3], [null])), 'stream'), 'a.arrows');
  const table = arrowTable(file, 'a.arrows');
  const preview = await previewBatches(makeRoute({ from: 'arrow' }), table, arrowBatches(file, table));
  expect(preview.summary.columns.map(({ sourceType }) => sourceType)).toEqual(['Int32', 'Float64']);
  expect([0, 1, 2].map((row) => preview.cellAt(row, 0).answers[0].value)).toEqual(['1', '2', '3']);
  // Arrow's Go library prints NULL as (null).
  expect(gridCell(preview, 2, 1).after.map(({ label, shown }) => [label, textOf(shown)])).toEqual([
    ['its code', '(null)'],
    ['its docs', 'NULL'],
  ]);
});

describe('the grid’s geometry', () => {
  test.each([100, 100_000, 20_000_000])('brings the last of %i rows into view within a browser’s limit', (rows) => {
    expect(bodyHeight(rows)).toBeLessThan(17_000_000);
    expect((bodyHeight(rows) - 500) * scrollRatio(rows, 500) + 500).toBeCloseTo(rows * ROW_HEIGHT, 2);
  });

  test('finds the columns in view, and scrolls no further than it must', () => {
    const edges = edgesOf([100, 50, 200, 100]);
    expect([0, 100, 160].map((left) => columnsInView(edges, left, 150))).toEqual([
      [0, 2],
      [1, 3],
      [2, 3],
    ]);
    expect(columnsInView(edges, 0, 900)).toEqual([0, 4]);
    expect([0, 120, 400].map((offset) => revealing([150, 350], offset, 300))).toEqual([50, 120, 150]);
  });
});

test('a stage keeps its last result through a failure', async () => {
  const stage = keepLast();
  await stage(['a'], () => 1);
  await expect(stage(['b'], () => Promise.reject(new Error('cancelled')))).rejects.toThrow('cancelled');
  expect([await stage(['a'], () => 2), await stage(['b'], () => 3)]).toEqual([1, 3]);
});
