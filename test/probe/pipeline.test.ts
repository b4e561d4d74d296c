import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { probeTables, probeType } from '../../lib/probe/probe';
import { effectOf } from '../../lib/probe/recorded/effect';
import { scratchFolder, typeatlas, typeatlasJson } from '../support/cli';
import { csvOf } from './support';

const db = new PGlite();
afterAll(() => db.close());
const { file } = scratchFolder();

async function printed(...argv) {
  const { status, stdout, stderr } = await typeatlas(argv);
  expect(status, stderr).toBe(0);
  return stdout;
}

const step = async (...flags) => db.exec(await printed('probe', ...flags));
const probeExists = async () => (await db.query(`SELECT to_regnamespace('typeatlas_probe') AS it`)).rows[0].it !== null;

/** Does what a user does after a sync, and gives the paths of the three files. */
async function measure(name, ...schema) {
  const query = (...flags) => printed('probe', '--to', 'postgres', '--step', ...flags);
  const columns = file(`${name}-columns.csv`, await csvOf(db, await query('columns', ...schema)));
  const valuesText = await csvOf(db, await query('values', '--columns', columns));
  const values = file(`${name}-values.csv`, valuesText);
  const text = await printed('record', columns, values, '--to', 'postgres', '--name', name);
  return { columns, values, valuesText, path: file(`${name}.json`, text), recording: JSON.parse(text) };
}

/** A careless tool: upper-case names, milliseconds, 0 for NULL, no point columns, no xid table, and deletes as flags. */
const CARELESS_COPY = `DO $$ DECLARE t record; BEGIN
  CREATE SCHEMA "DEST";
  FOR t IN SELECT tablename AS name, format_type(atttypid, atttypmod) AS type FROM pg_tables
    LEFT JOIN pg_attribute ON attrelid = format('%I.%I', schemaname, tablename)::regclass AND attname = 'v'
    WHERE schemaname = 'typeatlas_probe' AND tablename !~ '_xid$' LOOP
    EXECUTE format('CREATE TABLE "DEST".%I AS SELECT %s, false AS _deleted FROM typeatlas_probe.%I', upper('raw_' || t.name),
      CASE WHEN t.type IS NULL THEN '*'
        WHEN t.type = 'point' THEN 'id AS "ID"'
        WHEN t.type = 'integer' THEN 'id AS "ID", coalesce(v, 0) AS "V"'
        WHEN t.type = 'timestamp without time zone' THEN 'id AS "ID", date_trunc(''milliseconds'', v) AS "V"'
        WHEN t.type = 'uuid' THEN 'id AS "ID", v::text AS "V"'
        ELSE 'id AS "ID", v AS "V"' END, t.name);
  END LOOP; END $$`;

let careless;
let faithful;

beforeAll(async () => {
  await db.exec(
    'CREATE ROLE app; GRANT CREATE ON DATABASE postgres TO app; GRANT CREATE ON SCHEMA public TO app; SET ROLE app',
  );
  await step('--risky');
  await db.exec(CARELESS_COPY);
  careless = await measure('Careless', '--schema', 'dest');
  await step('--step', 'changes');
  await step('--step', 'changes');
  faithful = await measure('Faithful');
});

test('every table and value has an id of its own, and each risky value a table of its own', () => {
  const tables = probeTables({ risky: true });
  const ids = tables.flatMap(({ id, values = [] }) => [id, ...values.map((value) => value.id)]);
  expect(new Set(ids).size).toBe(ids.length);
  expect(tables.filter(({ risky, values = [] }) => risky && values.length > 1)).toEqual([]);
  const usual = probeTables().flatMap(({ values = [] }) => values.map(({ text }) => text));
  expect(usual.filter((text) => /NaN|nfinity| BC|24:00/.test(text))).toEqual([]);
});

describe('a pipeline that changes nothing', () => {
  test('every value is recorded as unchanged, in both phases', () => {
    const effects = faithful.recording.types.flatMap(({ type, column, values }) =>
      values.flatMap(({ source, snapshot, cdc }) =>
        [snapshot, cdc].map((arrival) => [
          type,
          source,
          effectOf({ to: 'postgres', type: probeType(type), source, column, arrival }),
        ]),
      ),
    );
    expect(effects.length).toBeGreaterThan(1000);
    // Arrays are read without their subscripts, and a JSON null in one reads as a NULL element.
    expect(
      effects.filter(
        ([, source, effect]) => effect !== (/^\[0:0\]|^\{"null"\}/.test(source) ? 'unclear' : 'unchanged'),
      ),
    ).toEqual([]);
  });

  test('its tables follow every change', () => {
    const outcomes = Object.entries(faithful.recording.tables).map(([name, { outcome }]) => [name, outcome]);
    expect(Object.fromEntries(outcomes)).toEqual({
      keyless: 'kept',
      keylessUpdate: 'replaced',
      columnNames: 'kept',
      collidingNames: 'kept',
      tableName: 'kept',
      update: 'replaced',
      unchangedLargeValue: 'kept',
      keyUpdate: 'old-row-removed',
      delete: 'removed',
      addColumn: 'filled',
      renameColumn: 'renamed',
      retypeColumn: 'kept',
    });
  });
});

describe('a careless pipeline, measured without the second step', () => {
  const ask = async (...argv) => (await typeatlasJson([...argv, '--recording', careless.path])).json;

  test.each([
    ['bigint', 'exact'],
    ['integer', 'exact'],
    ['uuid', 'reshaped'],
    ['timestamp', 'lossy'],
    ['point', 'lossy'],
    ['xid', 'fails'],
    ['hstore', 'unknown'],
    ['numeric(7,3)', 'unknown'],
  ])('%s is %s', async (type, verdict) => {
    expect((await ask('type', type)).verdict).toBe(verdict);
  });

  test('a measured value gets its measured result, and cites the recording', async () => {
    const { answers } = await ask('value', 'timestamp', '2024-03-05 14:07:09.123456');
    expect(answers).toMatchObject([{ value: '2024-03-05T14:07:09.123', verdict: 'lossy', evidenceLevel: 'measured' }]);
    expect(answers[0].evidence[0].kind).toBe('recorded');
  });

  test('any other value gets no result, but those of its neighbors', async () => {
    const { verdict, answers } = await ask('value', 'timestamp', '2001-01-01 00:00:00');
    expect([verdict, answers[0].value]).toEqual(['unknown', undefined]);
    expect(answers[0].findings[0].message).toMatch(/1965-03-01 05:30:45 arrived as .* arrived as 2024-03-05T14:07:09/);
  });

  test('a review counts NULL, and opens again from its saved file alone', async () => {
    const schema = file('schema.sql', 'CREATE TABLE t (id bigint PRIMARY KEY, n integer, m integer NOT NULL);');
    const saved = file('review.json');
    const first = await typeatlas([
      'schema',
      schema,
      '--recording',
      careless.path,
      '--save-review',
      saved,
      '--fail-on',
      'lossy',
    ]);
    expect(first).toMatchObject({ status: 1, stdout: expect.stringContaining('NULL becomes a value') });
    expect(await printed('schema', saved)).toBe(first.stdout);
    expect(await printed('schema', saved, '--format', 'audit')).toContain('num_nulls');
  });

  test('rows show the measured damage', async () => {
    const schema = file('rows.sql', 'CREATE TABLE t (n integer);');
    const rows = file('rows.jsonl', '{"n": null}\n{"n": 42}\n{"n": 43}\n');
    expect(await printed('rows', schema, rows, '--recording', careless.path)).toMatch(/NULL becomes a value/);
  });

  test('it says that it speaks for the first copy only', async () => {
    expect(careless.recording.types.flatMap(({ values }) => values.filter(({ cdc }) => cdc))).toEqual([]);
    expect(Object.keys(careless.recording.tables)).toEqual(['keyless', 'columnNames', 'collidingNames', 'tableName']);
    expect(await printed('type', 'text', '--recording', careless.path)).toContain('nothing about later changes');
  });

  test('compare lists where it differs from a known tool', async () => {
    expect(await printed('compare', careless.path, '--tool', 'peerdb')).toContain(
      'integer (Snapshot): NULL arrived as 0, but we predict NULL.',
    );
  });
});

describe('results that cannot be trusted', () => {
  const refusal = async (columns, values) => {
    const { status, stdout, stderr } = await typeatlas(['record', columns, values, '--to', 'postgres', '--name', 'x']);
    expect([status, stdout]).toEqual([2, '']);
    return stderr;
  };

  test.each([
    ['at the end of a line', (text) => text.replace(/[^\n]*\n$/, '')],
    ['inside the last number', (text) => text.trimEnd().slice(0, -1)],
    ['inside a cell', (text) => text.slice(0, text.indexOf(',x', 5000) + 4)],
    ['after its header', (text) => text.slice(0, text.indexOf('\n'))],
    ['in its long cells', (text) => text.replace(/(,x\w{200})\w+/, '$1')],
  ])('a result that is cut %s', async (_, cut) => {
    expect(await refusal(careless.columns, file('cut.csv', cut(careless.valuesText)))).toMatch(/cut short/);
  });

  test('swapped, foreign and mismatched files', async () => {
    expect(await refusal(careless.values, careless.columns)).toMatch(/not the result of the columns query/);
    expect(await refusal(careless.columns, file('users.csv', 'id,email\n1,a@example.com\n'))).toMatch(
      /not the result of the values/,
    );
    expect(await refusal(careless.columns, faithful.values)).toMatch(/not made from this list of columns/);
  });

  test('a list of columns that is out of date', async () => {
    const { rows } = await db.query(
      `SELECT tablename FROM pg_tables WHERE schemaname = 'DEST' AND tablename ~ 'ADD_COLUMN'`,
    );
    await db.exec(`ALTER TABLE "DEST"."${rows[0].tablename}" ADD added text`);
    const query = await printed('probe', '--to', 'postgres', '--step', 'values', '--columns', careless.columns);
    expect(await refusal(careless.columns, file('late.csv', await csvOf(db, query)))).toMatch(/changed since/);
  });

  test.each([
    [(text) => text.slice(0, 500), /cut short/],
    [(text) => text.replace('"version": 1', '"version": 2'), /newer typeatlas/],
    [(text) => text.replace('"date"', '"rows": [], "date"'), /field rows/],
    [() => '{"a": 1}', /not a recording/],
  ])('a damaged recording %#', async (damage, message) => {
    const path = file('damaged.json', damage(JSON.stringify(careless.recording, null, 1)));
    expect(await typeatlas(['type', 'text', '--recording', path])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

test('the guards protect everything outside the probe', async () => {
  await db.exec('DROP SCHEMA "DEST" CASCADE; CREATE TABLE public.mine (mood typeatlas_probe.any_enum)');
  await expect(step()).rejects.toThrow(/exists already/);
  await expect(step('--step', 'drop')).rejects.toThrow(/column mood of table mine depends/);
  expect((await db.query(`SELECT FROM pg_tables WHERE schemaname = 'typeatlas_probe'`)).rows.length).toBeGreaterThan(
    200,
  );

  await db.exec('ALTER TABLE mine DROP mood');
  await step('--step', 'drop');
  await expect(step()).rejects.toThrow(/other tables, such as mine/);
  expect(await probeExists()).toBe(false);
  await step('--allow-other-tables');
  expect(await probeExists()).toBe(true);
});
