import { PGlite } from '@electric-sql/pglite';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { reviewChanges } from '../../lib/review';
import { readSchemaPair } from '../../lib/sources/postgres/ddl';
import { attempt } from '../ddl/server';
import { peerdb, sqlFile } from './support';

// Generated migrations run in Postgres with rows in place. A trigger stands in for the change stream, and feeds a
// destination that knows columns by name. Every claim about old rows is then compared with both.

const RUNS = Number(process.env.TYPEATLAS_MIGRATIONS ?? 300);

const COLUMNS = 'id int PRIMARY KEY, a int NOT NULL, b numeric(8,2), c text, d timestamp, e size';
const SCHEMA = `
CREATE TYPE size AS ENUM ('s', 'm');
CREATE DOMAIN seven AS int DEFAULT 7;
CREATE TABLE t (${COLUMNS});
CREATE TABLE child (PRIMARY KEY (id)) INHERITS (t);
CREATE TABLE p (${COLUMNS}) PARTITION BY RANGE (id);
CREATE TABLE p1 PARTITION OF p FOR VALUES FROM (0) TO (2);
CREATE TABLE p2 PARTITION OF p DEFAULT;
CREATE TABLE u (${COLUMNS});`;
const TABLES = ['t', 'child', 'p', 'u'];

const SETUP = `
DROP SCHEMA IF EXISTS public CASCADE; CREATE SCHEMA public; TRUNCATE stream.sent; ${SCHEMA}
${TABLES.map(
  (
    table,
  ) => `INSERT INTO ${table} VALUES (1, 3, 1.25, '12345', '2024-03-05 14:07:09.75', 's'), (2, 4, 2.50, '7', '2024-07-01', 'm'),
    (3, 5, NULL, NULL, NULL, NULL);
  CREATE TRIGGER send AFTER UPDATE ON ${table} FOR EACH ROW EXECUTE FUNCTION stream.send('${table}');`,
).join('\n')}`;

const WORDS = {
  table: ['t', 't', 't', 'p', 'p', 'u', 'u'],
  any: ['t', 'ONLY t', 'child', 'p', 'p1', 'u'],
  column: ['a', 'a', 'b', 'c', 'd', 'e', 'x', 'x', 'x', 'y'],
  new: ['x', 'x', 'y', 'a', 'b'],
  type: [
    'int',
    'bigint',
    'numeric(8,0)',
    'numeric(10,3)',
    'float8',
    'text',
    'varchar(2)',
    'timestamp(0)',
    'date',
    'boolean',
  ],
  value: ['0', '5', '5', `'1'`, '1.6', 'NULL', 'true', `'m'`, '(2 + 3)'],
  definition: [
    ...[
      'int',
      'int',
      'text',
      'seven',
      'seven DEFAULT NULL',
      'serial',
      'float8 DEFAULT random()',
      'timestamp DEFAULT now()',
    ],
    ...[
      'int NOT NULL DEFAULT 5',
      'boolean NOT NULL DEFAULT true',
      `size DEFAULT 's'`,
      `text DEFAULT ''`,
      'numeric(8,2) DEFAULT 1.25',
      `timestamp DEFAULT '2200-12-31'`,
    ],
    ...[
      'int GENERATED ALWAYS AS (id * 2) STORED',
      'int GENERATED ALWAYS AS IDENTITY',
      '{type} DEFAULT {value}',
      '{type} DEFAULT {value}',
    ],
  ],
  where: ['', '', ' WHERE id = 1', ' WHERE {same} IS NULL'],
};
const STATEMENTS = [
  ...Array(4).fill('ALTER TABLE {own} ADD {new} {definition}'),
  ...Array(2).fill('ALTER TABLE {own} ALTER {same} TYPE {type}'),
  ...Array(2).fill('UPDATE {own} SET {same} = {value}{where}'),
  ...Array(2).fill('ALTER TABLE {own} RENAME {same} TO {new}'),
  'ALTER TABLE {own} ADD {new} {definition}, ALTER {same} TYPE {type}',
  'ALTER TABLE {own} DROP {same}',
  'ALTER TABLE {own} DROP a, ADD a {definition}',
  'ALTER TABLE {own} RENAME a TO z; ALTER TABLE {own} RENAME b TO a; ALTER TABLE {own} RENAME z TO b',
  'ALTER TABLE {own} ALTER {same} SET DEFAULT {value}',
  'ALTER TABLE {own} ALTER {same} DROP DEFAULT',
  'ALTER TABLE {own} ALTER {same} SET NOT NULL',
  'ALTER TABLE {own} ALTER {same} TYPE {cast} USING {same}::{cast}',
  'ALTER TABLE {own} ALTER {same} TYPE int USING {same} * 100',
  'ALTER TABLE {own} ALTER {same} TYPE int USING id',
  `ALTER TABLE {own} ALTER d TYPE timestamptz USING d AT TIME ZONE 'Asia/Tokyo'`,
  `ALTER TABLE {own} ALTER d TYPE timestamptz USING d AT TIME ZONE 'UTC'`,
  'UPDATE {own} SET {same} = {same}{where}',
  'ALTER TABLE {own} ADD filled int; UPDATE {own} SET filled = id{where}',
  'UPDATE ONLY {own} SET {same} = coalesce({same}, {value})',
  'UPDATE {any} SET {same} = {value}{where}',
  `ALTER TYPE size RENAME VALUE 's' TO 'small'`,
  'TRUNCATE {any}',
  'ALTER TABLE p DETACH PARTITION p1',
  `DROP TABLE u; CREATE TABLE u (${COLUMNS})`,
  'CREATE TABLE v (LIKE u INCLUDING ALL); ALTER TABLE u RENAME TO w; ALTER TABLE v RENAME TO u',
];

/** `{own}` is the table that a migration is mostly about. `{same}` and `{cast}` keep one word within a statement. */
function generate(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 200 });
  const pick = (items) => items[numbers.pop() % items.length];
  const own = pick(WORDS.table);
  return Array.from({ length: pick([3, 5, 8, 12]) }, () => {
    const fixed = { own, same: pick(WORDS.column), cast: pick(WORDS.type) };
    const fill = (text) => text.replace(/\{(\w+)\}/g, (_, name) => fixed[name] ?? fill(pick(WORDS[name])));
    return { sql: fill(pick(STATEMENTS)), undone: pick([0, 1, 2, 3, 4, 5, 6, 7]) === 0 };
  });
}

const db = await PGlite.create();
afterAll(() => db.close());
await db.exec(`SET timezone = 'UTC'; CREATE SCHEMA stream; CREATE TABLE stream.sent (n serial, name text, row jsonb);
  CREATE FUNCTION stream.send() RETURNS trigger LANGUAGE plpgsql AS
  $$ BEGIN INSERT INTO stream.sent (name, row) VALUES (TG_ARGV[0], to_jsonb(NEW)); RETURN NULL; END $$`);

/** Runs the statements that Postgres accepts, and gives their text. */
async function migrate(statements) {
  const script = [];
  for (const { sql, undone } of statements) {
    if (undone) await db.exec('BEGIN');
    const refusal = await attempt(db, sql);
    if (undone) await db.exec('ROLLBACK');
    if (!refusal) script.push(undone ? `BEGIN; ${sql}; ROLLBACK;` : `${sql};`);
  }
  return script.join('\n');
}

async function describeTable(name) {
  const [columns, rows] = await db.exec(`
    SELECT attrelid::int AS oid, attnum, attname AS name, attgenerated <> '' AS generated,
      (SELECT bool_and(l.atthasmissing) FROM pg_attribute l WHERE l.attname = a.attname AND l.attrelid IN
        (SELECT relid FROM pg_partition_tree(a.attrelid) WHERE isleaf UNION SELECT a.attrelid WHERE '${name}' <> 'p')) AS stored
    FROM pg_attribute a WHERE attrelid = '${name}'::regclass AND attnum > 0 AND NOT attisdropped;
    SELECT to_jsonb(r) AS row FROM ${name === 't' ? 'ONLY' : ''} ${name} r ORDER BY id`);
  return { name, oid: columns.rows[0].oid, columns: columns.rows, rows: rows.rows.map(({ row }) => row) };
}

async function describeTables() {
  const tables = [];
  for (const name of TABLES) tables.push(await describeTable(name));
  return tables;
}

/** A value without what only its type's way of printing adds. */
function plain(value) {
  if (value === null || value === undefined) return null;
  const text = String(value)
    .replace(/\+00(?::00)?$/, '')
    .replace(/(?<=\d)T/, ' ')
    .replace(/ 00:00:00$/, '');
  return /^-?[\d.]+$/.test(text) ? String(Number(text)) : text;
}

const SAYS_THEY_MATCH = /as in Postgres|they match Postgres|^Old rows keep their values\.|accepts this NOT NULL/;

function checkColumn({ before, after, sent, column, change, history }) {
  const { name } = column;
  const origin = before.columns.find(({ attnum }) => attnum === column.attnum);
  const untouched = after.rows.filter(({ id }) => !sent.some((row) => row.id === id));
  const claim = change?.sourceValues ?? { kind: 'unchanged' };
  const wasUpdated = history?.partlyUpdated || history?.values.kind === 'updated';
  const rows = wasUpdated ? untouched : after.rows;
  const values = rows.map((row) => plain(row[name]));

  if (origin?.name !== name)
    expect(change?.change).toMatch(origin ? new RegExp(`(from|column) ${origin.name}\\b`) : /^added|by a new/);
  if (claim.kind === 'unchanged') expect(values).toEqual(rows.map(({ id }) => plain(before.rows[id - 1][origin.name])));
  if (claim.kind === 'null') expect(values).toEqual(rows.map(() => null));
  if (claim.kind === 'constant') expect(values).toEqual(rows.map(() => plain(claim.text) ?? values[0] ?? 'not NULL'));
  if (claim.kind === 'computed') expect(new Set(values).size).toBe(rows.length);
  if (claim.kind === 'updated') expect(untouched).toEqual([]);
  if (history?.constantStored) expect(column.stored).toBe(true);

  // The stream leaves generated columns out, which is a finding of its own.
  if (column.generated || (change && !SAYS_THEY_MATCH.test(change.oldRows))) return claim.kind;
  const arrived = after.rows.map(({ id }) =>
    Object.assign({}, before.rows[id - 1], ...sent.filter((row) => row.id === id)),
  );
  expect(arrived.map((row) => plain(row[name]))).toEqual(after.rows.map((row) => plain(row[name])));
  return claim.kind;
}

test('every claim about old rows holds in Postgres', async () => {
  const seen = new Map();
  const tally = (kind) => seen.set(kind, (seen.get(kind) ?? 0) + 1);
  for (let seed = 1; seed <= RUNS; seed++) {
    await db.exec(SETUP);
    const old = await describeTables();
    const migration = await migrate(generate(seed));
    const stream = (await db.query('SELECT name, row FROM stream.sent ORDER BY n')).rows;
    const pair = readSchemaPair(sqlFile(SCHEMA), sqlFile(migration), { after: 'migration' });
    const { changes } = reviewChanges(pair, peerdb('bigquery'));
    for (const [at, after] of (await describeTables()).entries()) {
      const before = old[at];
      const own = changes.filter(({ table }) => table === after.name);
      let place = after.name;
      try {
        expect(pair.problems).toEqual([]);
        const rowsLeft = own.filter(({ kind }) => ['truncate', 'partition', 'replace-table'].includes(kind));
        expect(rowsLeft.length > 0).toBe(after.rows.length < before.rows.length);
        expect(own.some(({ kind }) => kind === 'replace-table')).toBe(after.oid !== before.oid);
        for (const { kind } of rowsLeft) tally(kind);
        if (rowsLeft.length) continue;
        const sent = stream.filter(({ name }) => name === after.name).map(({ row }) => row);
        const histories = pair.history.find(({ name }) => name === after.name)?.columns ?? [];
        for (const column of after.columns) {
          place = `${after.name}.${column.name}`;
          const [change, ...others] = own.filter((each) => each.column === column.name);
          expect(others).toEqual([]);
          const history = histories.find(({ name }) => name === column.name);
          tally(checkColumn({ before, after, sent, column, change, history }));
        }
      } catch (error) {
        error.message = `${place}, seed ${seed}:\n${migration}\n${error.message}`;
        throw error;
      }
    }
  }
  const kinds = [
    'unchanged',
    'null',
    'constant',
    'computed',
    'updated',
    'rewritten',
    'truncate',
    'partition',
    'replace-table',
  ];
  expect(kinds.filter((kind) => !(seen.get(kind) >= 2))).toEqual([]);
});
