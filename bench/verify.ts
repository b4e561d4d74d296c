import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { makeRoute } from '../lib/answers/routes';
import { openPostgres } from '../lib/sources/postgres/values';
import { verifyRows } from '../lib/verify';
import { commandUsage, type Row, race } from './measure';
import { ROWS_DDL, ROWS_TABLE, rowsCsv } from './rows-data';

const ROWS = 100_000;

/** The rows as ClickHouse exports them after PeerDB's first copy, in another order. */
const AS_IN_CLICKHOUSE = `SELECT id, reference, customer, trim_scale(total) AS total, paid::text, coalesce(born, '1970-01-01') AS born,
  to_char(placed_at AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US') AS placed_at, coalesce(note, '') AS note,
  translate(to_json(tags)::text, '"', '''') AS tags, details, 0 AS _peerdb_is_deleted, 0 AS _peerdb_version
FROM orders ORDER BY reference`;

/** Ten copies of the rows, each with another digit before its ids. */
function tenfold(csv: string): string {
  const start = csv.indexOf('\n');
  const copies = Array.from({ length: 10 }, (_, copy) => csv.slice(start, -1).replaceAll('\n', `\n${copy + 1}`));
  return `${csv.slice(0, start)}${copies.join('')}\n`;
}

function* growth(source: string, arrived: string): Generator<Row> {
  const folder = mkdtempSync(join(tmpdir(), 'typeatlas-'));
  const saved = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const timeOf = (a: string, b: string): number =>
    commandUsage(['verify', saved('orders.sql', ROWS_DDL), saved('a.csv', a), saved('b.csv', b), '--key', 'id']).ms;
  try {
    const [ours, beside] = [timeOf(tenfold(source), tenfold(arrived)), timeOf(source, arrived)];
    yield { what: 'verify on 1,000,000 rows in a 1 GB heap, beside 100,000', ours, beside, unit: 'ms', most: 12 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function* verify(): AsyncGenerator<Row> {
  const source = rowsCsv(ROWS);
  const blob = new Blob([source]);
  const [postgres, database] = [await openPostgres(), await PGlite.create()];
  await database.exec(ROWS_DDL);
  const load = (): Promise<unknown> =>
    database.query("COPY orders FROM '/dev/blob' WITH (FORMAT csv, HEADER)", [], { blob });
  await load();
  const exported = await database.query(`COPY (${AS_IN_CLICKHOUSE}) TO '/dev/blob' WITH (FORMAT csv, HEADER)`);
  const arrived = (await exported.blob?.text()) ?? '';

  const subject = { catalog: { from: 'postgres', tables: [ROWS_TABLE], types: [] }, route: makeRoute(), key: ['id'] };
  const files = { source: { name: 'source.csv', content: source }, arrived: { name: 'arrived.csv', content: arrived } };
  const compare = async (): Promise<void> => {
    const { unexplained, rows } = await verifyRows(subject, files, postgres);
    if (unexplained || rows.matched !== ROWS) throw new Error('The two exports should have no unexplained difference.');
  };
  const copy = (): Promise<unknown> => database.exec('TRUNCATE orders').then(load);
  yield {
    what: 'Verify two exports of 100,000 rows of 10 columns, beside PGlite’s COPY of one',
    ...(await race(compare, copy, 3)),
    most: 5,
  };
  await Promise.all([postgres.close(), database.close()]);
  yield* growth(source, arrived);
}
