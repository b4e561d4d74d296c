import { PGlite } from '@electric-sql/pglite';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { ROWS_DDL, ROWS_TABLE, rowsCsv } from '../../bench/rows-data';
import { type CastColumn, castRows, readRows } from '../../lib/rows';
import { canonicalTest } from '../../lib/rows/canonical';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { openPostgres } from '../../lib/sources/postgres/values';
import { tableOf } from './tables';

const postgres = await openPostgres();
afterAll(() => postgres.close());

const cellsOf = ({ values, index }: CastColumn) => Array.from(index, (at) => values[at]);
const failing = (part: string) => ({ error: expect.stringContaining(part) });

test('gives what COPY stores', async () => {
  const csv = rowsCsv(3000);
  const db = await PGlite.create();
  await db.exec(`set timezone = 'UTC'; ${ROWS_DDL}`);
  await db.query("copy orders from '/dev/blob' (format csv, header)", [], { blob: new Blob([csv]) });
  const printed = ROWS_TABLE.columns.map(({ name }) => `case when ${name} is not null then concat(${name}) end`);
  const { rows } = await db.query<string[]>(`select ${printed} from orders order by id`, [], { rowMode: 'array' });
  await db.close();
  const columns = await castRows(postgres, ROWS_TABLE, readRows(csv, ROWS_TABLE));
  expect(columns.map((column) => cellsOf(column).map((cell) => (cell && 'text' in cell ? cell.text : cell)))).toEqual(
    printed.map((_, at) => rows.map((row) => row[at])),
  );
});

test('a bad cell or type spoils nothing else', async () => {
  const table = tableOf('t', { id: 'int!', at: 'timestamptz', odd: 'nonesuch' });
  const rows = readRows(
    "insert into t values ('x', '2020-01-01 00:00:00+00', 'a'), (NULL, now(), 'b'), (3, NULL, NULL)",
    table,
  );
  const columns = await castRows(postgres, table, rows, { timeZone: 'Asia/Tokyo' });
  expect(columns.map(cellsOf)).toMatchObject([
    [failing('invalid input syntax'), failing('not-null'), { text: '3' }],
    [{ text: '2020-01-01 00:00:00+00', shown: '2020-01-01 09:00:00+09' }, failing('not a literal'), { text: null }],
    [failing('nonesuch'), failing('nonesuch'), { text: null }],
  ]);
  await expect(castRows(postgres, table, rows, { timeZone: 'Nowhere' })).rejects.toThrow('time zone');
});

test('reports progress to the end, and stops when told', async () => {
  const rows = readRows(rowsCsv(50), ROWS_TABLE);
  const steps: number[] = [];
  await castRows(postgres, ROWS_TABLE, rows, { onProgress: (done, total) => steps.push(done / total) });
  expect(steps).toEqual([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]);
  const controller = new AbortController();
  const stopping = castRows(postgres, ROWS_TABLE, rows, {
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await expect(stopping).rejects.toMatchObject({ name: 'AbortError' });
});

const NUMBER = /^-?[0159]{1,5}(\.[0159]{0,3})?$/;
const DATE = '(0000|1000|1900|2000|2023|2999)-(0[0-9]|1[0-3])-(00|01|19|28|29|30|31|32)';
const CLOCK = '(00|19|23|24):(00|59|60):(00|59|60)(\\.[019]{1,8})?';

test.each([
  ['smallint', /^-?[0139]{1,6}$/],
  ['integer', /^-?[029]{1,11}$/],
  ['bigint', /^-?[09]{16,20}$/],
  ['numeric', NUMBER],
  ['numeric(4,2)', NUMBER],
  ['numeric(3)', NUMBER],
  ['varchar(3)', /^[a é\0]{0,5}$/],
  ['uuid', /^[0-9a-fA]{8}(-[0-9a-f]{4}){3}-[0-9a-g]{12}$/],
  ['date', new RegExp(`^${DATE}$`)],
  ['time(0)', new RegExp(`^${CLOCK}$`)],
  ['timestamp(3)', new RegExp(`^${DATE} ${CLOCK}$`)],
  ['timestamptz', new RegExp(`^${DATE} ${CLOCK}\\+0[01]$`)],
])('%s text that skips Postgres is what Postgres prints', async (name, near) => {
  const type = parseType(name);
  const texts = fc
    .sample(fc.stringMatching(near), { seed: 5, numRuns: 4000 })
    .filter((text) => canonicalTest(type, 'UTC')?.(text));
  expect(texts.length).toBeGreaterThan(50);
  expect(await postgres.cast(type, texts)).toEqual(texts);
});
