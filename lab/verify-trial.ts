// The table that the trial of verification replicates, and the damage that it then does to the destination.

export const TRIAL_SCHEMA = 'trial';

export const TRIAL_DDL = `CREATE SCHEMA ${TRIAL_SCHEMA};
CREATE TABLE ${TRIAL_SCHEMA}.orders (
  id bigint PRIMARY KEY, reference uuid NOT NULL, quantity integer, total numeric(12,2), rate numeric, ratio float8,
  paid boolean, note text, due date, placed_at timestamptz NOT NULL, receipt bytea, details jsonb
);`;

/** Rows that vary with the seed, with NULLs, awkward text and values that tools are known to change. */
export function trialRows(rows: number, seed: number): string {
  return `SELECT setseed(1.0 / ${seed});
INSERT INTO ${TRIAL_SCHEMA}.orders
SELECT n * 7, md5(random()::text)::uuid, nullif((random() * 9)::int, 0), round((random() * 1e6)::numeric, 2) + 1,
  round(random()::numeric, 12), random() * 10 ^ (n % 40 - 20), random() < 0.5,
  (ARRAY[NULL, '', 'NULL', 'plain', E'two\\nlines', 'a "quote", a comma', 'é 陽菜 \\'])[n % 7 + 1],
  CASE WHEN n % 25 = 0 THEN 'infinity' ELSE date '1960-01-01' + (random() * 30000)::int END,
  timestamptz '2026-01-01' + random() * interval '300 days', decode(md5(n::text), 'hex'),
  jsonb_build_object('items', n % 9, 'tags', ARRAY['a', md5(random()::text)])
FROM generate_series(1, ${rows}) AS n;`;
}

const TABLE = `${TRIAL_SCHEMA}.orders`;

/** Each statement, with the differences that it must cause: the key, then the column or what became of the row. */
export const DAMAGE: readonly (readonly [sql: string, ...differences: string[]])[] = [
  [`UPDATE ${TABLE} SET total = total + 0.01 WHERE id = 7`, '7 total'],
  [`UPDATE ${TABLE} SET rate = rate + 0.000000002 WHERE id = 14`, '14 rate'],
  [`UPDATE ${TABLE} SET due = '9999-12-31' WHERE id = 21`, '21 due'],
  [`UPDATE ${TABLE} SET paid = NOT paid WHERE id = 28`, '28 paid'],
  [`UPDATE ${TABLE} SET placed_at = placed_at + INTERVAL '1 microsecond' WHERE id = 35`, '35 placed_at'],
  [`UPDATE ${TABLE} SET details = '{}' WHERE id = 42`, '42 details'],
  [`UPDATE ${TABLE} SET note = '' WHERE id = 49`, '49 note'],
  [`UPDATE ${TABLE} SET note = NULL WHERE id = 56`, '56 note'],
  [`DELETE FROM ${TABLE} WHERE id = 63`, '63 missing'],
  [`UPDATE ${TABLE} SET id = 71 WHERE id = 70`, '70 missing', '71 extra'],
];
