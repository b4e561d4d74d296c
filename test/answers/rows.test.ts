import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listRoutes, makeRoute } from '../../lib/answers/routes';
import { DAMAGED, previewRows } from '../../lib/answers/rows';
import { answerValue } from '../../lib/answers/value-answer';
import { sharedRows } from '../../lib/links/shared-rows';
import { castRows, readRows } from '../../lib/rows';
import { loadParser, readSchema } from '../../lib/sources/postgres/ddl';
import { openPostgres } from '../../lib/sources/postgres/values';
import { examplesOf } from '../../lib/sources/registry';

let postgres;
beforeAll(async () => {
  await loadParser();
  postgres = await openPostgres();
});
afterAll(() => postgres.close());

const tableOf = (columns) => readSchema([{ name: 'ddl', text: `CREATE TABLE t (${columns});` }]).catalog.tables[0];

async function preview(columns, text, route = {}, options = {}) {
  const table = tableOf(columns);
  return previewRows(makeRoute(route), table, await castRows(postgres, table, readRows(text, table)), options);
}

describe('a preview', () => {
  // ClickHouse's Date32 starts in 1900, and its columns hold no NULL unless PEERDB_NULLABLE is set.
  const COLUMNS = 'id int PRIMARY KEY, name text, born date';
  const CSV = 'id,name,born\n1,a,2000-01-01\n2,,1850-01-01\n3,"",1850-01-01\nx,b,2000-01-01\n5,c,\n';

  test('counts cells by state and by cause, and finds their rows', async () => {
    const { summary, rowsWith, cellAt } = await preview(COLUMNS, CSV);
    expect(summary.cells).toEqual({ exact: 10, reshaped: 0, unknown: 0, lossy: 4, fails: 0, invalid: 1 });
    expect(summary.causes.map(({ finding, columns }) => [columns, rowsWith(finding)])).toEqual([
      [
        [
          { name: 'name', cells: 1, firstRow: 1 },
          { name: 'born', cells: 1, firstRow: 4 },
        ],
        [1, 4],
      ],
      [[{ name: 'born', cells: 2, firstRow: 1 }], [1, 2]],
    ]);
    expect(rowsWith({ states: DAMAGED })).toEqual([1, 2, 3, 4]);
    expect(rowsWith({ states: ['invalid'] })).toEqual([3]);
    expect(cellAt(3, 0)).toEqual({ error: 'invalid input syntax for type integer: "x"' });
    expect(() => cellAt(5, 0)).toThrow(RangeError);
  });

  test('follows the route’s settings and a column’s own', async () => {
    const settings = { PEERDB_NULLABLE: 'true' };
    expect((await preview(COLUMNS, CSV, { settings })).summary.cells.lossy).toBe(2);
    const { stateAt } = await preview(COLUMNS, CSV, {}, { overrides: new Map([['name', settings]]) });
    expect([stateAt(1, 1), stateAt(4, 2)]).toEqual(['exact', 'lossy']);
  });

  test('refuses a document by the rows before it, where the first value fixes a field’s type', async () => {
    const rows = '{"doc": {"a": true}}\n{"doc": {"a": 5}}\n{"doc": {"a": false}}';
    const { rowsWith, cellAt } = await preview('doc jsonb', rows, { to: 'elasticsearch' });
    expect(rowsWith({ states: ['fails'] })).toEqual([1]);
    expect(cellAt(1, 0).answers[0]).toMatchObject({ refused: true, verdict: 'fails' });
  });

  test('of a header alone has no rows', async () => {
    const { summary, rowsWith } = await preview(COLUMNS, 'id,name,born\n');
    expect([summary.rows, summary.causes, rowsWith({ states: DAMAGED })]).toEqual([0, [], []]);
  });

  test('stops when it is cancelled', async () => {
    const controller = new AbortController();
    let done = 0;
    const onProgress = () => controller.abort(new Error(`stopped after ${++done}`));
    await expect(preview(COLUMNS, CSV, {}, { signal: controller.signal, onProgress })).rejects.toThrow('after 1');
    expect(done).toBe(1);
  });

  test('marks and counts each cell as the answer for that one value has it, on every route', async () => {
    const types = 'int8,numeric,numeric(50,10),float8,text,bytea,date,timetz,timestamptz,interval,jsonb,int4[],money';
    for (const declaration of types.split(/,(?!\d)/)) {
      const table = tableOf(`v ${declaration}`);
      const [column] = table.columns;
      const cells = [null, ...examplesOf(column.type).map(({ text }) => text)];
      const [cast] = await castRows(postgres, table, { lines: cells, columns: [{ column, cells, unread: new Map() }] });
      for (const route of listRoutes().filter(({ to }) => to !== 'elasticsearch')) {
        const { stateAt, summary, rowsWith } = await previewRows(route, table, [cast]);
        const alone = Array.from(cast.index, (at) => answerValue(route, column.type, cast.values[at]));
        const where = `${declaration} by ${route.tool} into ${route.to}`;
        expect(
          cells.map((_, row) => stateAt(row, 0)),
          where,
        ).toEqual(alone.map(({ verdict }) => verdict));
        const expected = alone.flatMap(({ answers }, row) =>
          answers
            .filter(({ leads }) => leads)
            .flatMap(({ findings }) => findings.map(({ id, verdict }) => `${row} ${id} ${verdict}`)),
        );
        const counted = summary.causes.flatMap(({ finding }) =>
          rowsWith(finding).map((row) => `${row} ${finding.id} ${finding.verdict}`),
        );
        expect(counted.sort(), where).toEqual([...new Set(expected)].sort());
        expect(
          summary.causes.reduce((sum, cause) => sum + cause.cells, 0),
          where,
        ).toBe(counted.length);
      }
    }
  });
});

describe('rows in a link', () => {
  const table = () => tableOf('id int, "The note" text');
  const shared = (text) => sharedRows(text, table());

  test('are one table’s alone, and read back as they were', () => {
    const text = shared(
      [
        "CREATE ROLE app PASSWORD 'hunter2';",
        'COPY users (name) FROM stdin;\nsecret\n\\.',
        'COPY t (id, "The note") FROM stdin;\n1\tit\'s\\na \\\\ b\n2\t\\N\n3\t\n\\.',
        "INSERT INTO t VALUES (4, decrypt('key'));",
      ].join('\n'),
    );
    expect(text).not.toMatch(/hunter2|secret|key/);
    const [id, note] = readRows(text, table()).columns;
    expect(id.cells).toEqual(['1', '2', '3', '4']);
    expect(note.cells).toEqual(["it's\na \\ b", null, '', null]);
    expect([...note.unread.keys()]).toEqual([3]);
  });

  test('may be none, and may not be too many', () => {
    expect(readRows(shared('COPY t (id) FROM stdin;\n\\.\n'), table()).lines).toEqual([]);
    const long = 'x'.repeat(4_000_001);
    expect(() => shared(`id,The note\n1,${long}`)).toThrow('too many for a link');
    expect(() => shared(`INSERT INTO t VALUES (1, '${long}');`)).toThrow('too many for a link');
  });
});
