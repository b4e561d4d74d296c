import { PGlite } from '@electric-sql/pglite';
import { makeRoute } from '../lib/answers/routes';
import { auditQuery } from '../lib/review';
import { readSchema } from '../lib/sources/postgres/ddl';
import { type Row, race } from './measure';

const ROWS = 30_000;

/** Everyday values of the types whose checks cost most, as SQL on the row's number `n`. */
export const COSTLY_TYPES: Readonly<Record<string, string>> = {
  jsonb: `jsonb_build_object('id', n, 'token', md5(n::text), 'price', n % 1000 / 4.0::float8, 'tags', ARRAY['a', 'b'])`,
  json: `json_build_object('id', n, 'token', md5(n::text), 'price', n % 1000 / 4.0::float8, 'tags', ARRAY['a', 'b'])`,
  text: 'repeat(md5(n::text), 3)',
  numeric: 'n * 1.25',
  'double precision': 'n / 7.0',
  timestamptz: `timestamptz '2024-01-01' + n * interval '1 minute'`,
  'bigint[]': 'ARRAY[n, n + 1, n + 2]',
  'numeric[]': 'ARRAY[n * 1.5, 2]',
  'text[]': `ARRAY['a', md5(n::text)]`,
};

function auditSql(ddl: string): string {
  return [...auditQuery(readSchema([{ name: 'schema.sql', text: ddl }]).catalog, makeRoute())].join('');
}

/** Tables whose columns take the costly types in turn. */
function manyTables(tables: number, width: number): string {
  const types = Object.keys(COSTLY_TYPES);
  const columns = Array.from({ length: width - 1 }, (_, at) => `column_number_${at} ${types[at % types.length]}`);
  return Array.from({ length: tables }, (_, at) => `CREATE TABLE table_${at} (id int PRIMARY KEY, ${columns});`).join(
    '',
  );
}

export async function* audit(): AsyncGenerator<Row> {
  const database = await PGlite.create();
  const all = Object.entries(COSTLY_TYPES);
  for (const columns of [...all.map((column) => [column]), all]) {
    const what = columns === all ? 'one column of each of these types' : `a ${columns[0]?.[0]} column`;
    const ddl = `CREATE TABLE public.t (id int PRIMARY KEY, ${columns.map(([type], at) => `v${at} ${type}`)});`;
    const values = columns.map(([, value]) => value);
    await database.exec(`${ddl} INSERT INTO public.t SELECT n, ${values} FROM generate_series(1, ${ROWS}) AS n`);
    const sql = auditSql(ddl);
    const copy = (): Promise<unknown> => database.exec("COPY public.t TO '/dev/null'");
    yield { what: `Audit ${what}, beside COPY`, ...(await race(() => database.exec(sql), copy, 3)), most: 5 };
    await database.exec('DROP TABLE public.t');
  }

  await database.exec(manyTables(1000, 4));
  const [many, few] = [auditSql(manyTables(1000, 4)), auditSql(manyTables(100, 4))];
  const times = await race(
    () => database.exec(many),
    () => database.exec(few),
    3,
  );
  yield { what: 'Audit 1,000 tables, beside 100', ...times, most: 12 };
  await database.close();

  const size = Buffer.byteLength(auditSql(manyTables(140, 12))) / 1000;
  yield { what: 'The audit’s SQL for 1,680 columns, beside its limit', ours: size, beside: 300, unit: 'kB', most: 1 };
}
