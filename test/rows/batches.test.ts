import { afterAll, describe, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { previewBatches } from '../../lib/answers/rows';
import { readRows, rowBatches } from '../../lib/rows';
import { castFile, packBatches } from '../../lib/rows/cast-file';
import { openPostgres } from '../../lib/sources/postgres/values';
import { tableOf } from './tables';

const postgres = await openPostgres();
afterAll(() => postgres.close());

const table = tableOf('t', { id: 'int', note: 'text' });
const ids = Array.from({ length: 12_000 }, (_, at) => String(at + 1));
const lined = (line) => `${ids.map(line).join('\n')}\n`;
const batchesOf = (text) => [...rowBatches(text, table, { batchSize: 20_000 })];
const cellsOf = (batches, column) => batches.flatMap(({ columns }) => columns[column].cells);

describe('rows in batches', () => {
  test.each([
    ['CSV', `id,note\n${lined((id) => `${id},n${id}`)}`],
    ['COPY', `COPY t (id, note) FROM stdin;\n${lined((id) => `${id}\tn${id}`)}\\.\n`],
    ['one INSERT', `INSERT INTO t VALUES ${ids.map((id) => `(${id}, 'n${id}')`)};`],
    ['JSON Lines', lined((id) => `{"id": ${id}, "note": "n${id}"}`)],
    ['a JSON array', `[${ids.map((id) => `{"id": ${id}, "note": "n${id}"}`)}]`],
    ['psql', `  id   |  note\n-------+--------\n${lined((id) => ` ${id.padStart(5)} | n${id}`)}(12000 rows)\n`],
    ['psql, expanded', lined((id) => `-[ RECORD ${id} ]\nid   | ${id}\nnote | n${id}`)],
  ])('%s comes whole, in several', (_, text) => {
    const batches = batchesOf(text);
    expect(batches.length).toBeGreaterThan(2);
    expect(cellsOf(batches, 0)).toEqual(ids);
    expect(cellsOf(batches, 1)).toEqual(ids.map((id) => `n${id}`));
    expect(batches.flatMap(({ problems }) => problems)).toEqual([]);
  });

  test('quoted cells of many lines are read across the chunks of a CSV file', () => {
    const notes = [...ids.map((id) => `a\n"${id}"\nb`), 'line\n'.repeat(60_000), 'last'];
    const text = `id,note\n${notes.map((note) => `1,"${note.replaceAll('"', '""')}"\r\n`).join('')}`;
    const { columns, lines, problems } = readRows(text, table);
    expect(columns[1].cells).toEqual(notes);
    expect([problems, lines.at(-1)]).toEqual([[], 2 + 3 * 12_000 + 60_001]);
  });

  test('the last row can tell how the first writes NULL, and is noted once', () => {
    const batches = batchesOf(`id,note\n${lined((id) => `${id},NULL`)}NULL,x\n`);
    expect(cellsOf(batches, 1)).toEqual([...ids.map(() => null), 'x']);
    expect(batches.flatMap(({ notes }) => notes)).toMatchObject([{ line: 2 }]);
  });

  test.each([
    `${lined((id) => `{"id": ${id}}`)}{"note": "x"}`,
    `${lined((id) => `INSERT INTO t (id) VALUES (${id});`)}INSERT INTO t (note) VALUES ('x');`,
  ])('a column that only the last row names is in every batch (%#)', (text) => {
    expect(cellsOf(batchesOf(text), 1)).toEqual([...ids.map(() => null), 'x']);
  });
});

async function previewOf(columns, text, route = {}) {
  const own = tableOf('t', columns);
  const batches = await packBatches(castFile(postgres, own, text, { batchSize: 1 }).batches);
  return previewBatches(makeRoute(route), own, batches);
}

describe('a preview of packed batches', () => {
  test('counts rows and lines through all of them', async () => {
    const text = '{"d": "2000-01-01"}\n\n{"d": "1850-01-01"}\n{"d": "x"}\n{"d": "1851-01-01"}';
    const { summary, rowsWith, cellAt, lineAt, writtenAt } = await previewOf({ d: 'date' }, text);
    expect(summary.causes).toMatchObject([{ columns: [{ name: 'd', cells: 2, firstRow: 1 }] }]);
    expect(rowsWith({ states: ['lossy'] })).toEqual([1, 3]);
    expect([cellAt(3, 0).canonical, cellAt(0, 0).canonical, lineAt(3), writtenAt(2, 0)]).toEqual([
      '1851-01-01',
      '2000-01-01',
      5,
      'x',
    ]);
  });

  test('lets an earlier batch fix a field’s type', async () => {
    const text = '{"doc": {"a": true}}\n{"doc": {"a": 5}}';
    expect((await previewOf({ doc: 'jsonb' }, text, { to: 'elasticsearch' })).rowsWith({ states: ['fails'] })).toEqual([
      1,
    ]);
  });

  test.each([
    ['money', '12,50', '$1,250.00'],
    ['numeric(10,2)', '1.005', '1.01'],
    ['date', '3/4/65', '2065-03-04'],
    ['date', '2024-01-01 13:00', '2024-01-01'],
    ['timestamp', '2024-01-01 13:00+02', '2024-01-01 13:00:00'],
    ['timestamptz(0)', '2024-01-01 13:00:00.6Z', '2024-01-01 13:00:01+00'],
    ['real', '16777217', '1.6777216e+07'],
    ['numeric(4,1)[]', '{1.25}', '{1.3}'],
  ])('%s reads %s as %s, and says so', async (type, written, canonical) => {
    const { summary, cellAt } = await previewOf({ v: type }, JSON.stringify({ v: written }));
    expect(summary.reinterpreted).toEqual([{ name: 'v', cells: 1, firstRow: 0, written, canonical }]);
    expect(cellAt(0, 0)).toMatchObject({ written, canonical, reinterpreted: true });
  });

  test.each([
    ['boolean', 'true'],
    ['money', '1250.5'],
    ['numeric(10,2)', '80'],
    ['float8', '1.50e3'],
    ['timestamp', '2024-03-01T09:30'],
    ['timestamptz', '2024-03-01T09:30:00.500+01:00'],
    ['interval', '1 month'],
  ])('%s only spells %s in its own way', async (type, written) => {
    const { summary, cellAt } = await previewOf({ v: type }, JSON.stringify({ v: written }));
    expect([summary.reinterpreted, cellAt(0, 0).written]).toEqual([[], written]);
  });
});
