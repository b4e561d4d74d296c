import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packCatalog, unpackCatalog } from '../../lib/links/catalog';
import { reviewChanges } from '../../lib/review';
import { readSchema, readSince } from '../../lib/sources/postgres/ddl';
import { peerdb } from '../review/support';

const files = (...texts) => texts.map((text, at) => ({ name: `file ${at}`, text }));
const digests = (...texts) => readSchema(files(...texts), { digests: true }).digests;

/** As a saved review gives it back. */
function saved(...texts) {
  const reading = readSchema(files(...texts), { digests: true });
  return { digests: reading.digests, catalog: unpackCatalog(JSON.parse(JSON.stringify(packCatalog(reading.catalog)))) };
}

function since(baseline, ...texts) {
  const pair = readSince(files(...texts), baseline);
  const { changes } = reviewChanges(pair, peerdb());
  return { ...pair, changes, summary: changes.map(({ kind, verdict }) => `${kind} ${verdict}`).join('; ') };
}

const CREATE = 'CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL, d numeric(10,2), e text[]);';
const RENAME = 'ALTER TABLE t RENAME n TO m;';
const REWRITE = 'ALTER TABLE t ALTER m TYPE int USING m * 100;';
const DUMP = readFileSync('test/fixtures/ddl/shop-dump.sql', 'utf8');

describe('a digest', () => {
  test('ignores comments, layout, letter case and line ends, also in a DO block', () => {
    expect(
      digests(`-- why\r\nalter  table T /* now */\r\n add c text default 'a\r\nb'; DO $$ BEGIN -- x\r\nNULL; END $$`),
    ).toEqual(digests(`ALTER TABLE t ADD c text DEFAULT 'a\nb';`, 'DO $$BEGIN NULL;END$$;'));
  });

  test('tells strings, quoted names and repeats apart', () => {
    const statements = [`SET a = 'x'`, `SET a = 'X'`, `SET a = 'x -- y'`, `SET "A" = 'x'`, `SET a = 'x'`];
    expect(new Set(digests(...statements.map((text) => `UPDATE t ${text}`))).size).toBe(5);
  });

  test('stays as saved reviews have it', () => {
    expect(digests(CREATE)).toEqual(['c382d3b97aff']);
  });

  test('is on each problem, and differs for a repeat', () => {
    const { problems } = readSchema(files(CREATE, 'SELEC 1; SELEC 1;', 'CREATE TABLE u AS TABLE t'), { digests: true });
    expect(new Set(problems.map(({ digest }) => digest?.length && digest)).size).toBe(3);
  });
});

describe('the changes since a review', () => {
  test.each([
    ['nothing new', [CREATE, RENAME], '', true],
    ['a new last file', [CREATE, RENAME, REWRITE], 'retype lossy', true],
    ['a new file among the old', [CREATE, 'TRUNCATE t', RENAME], 'truncate lossy', true],
    ['only the new file', [REWRITE], 'retype lossy', true],
    ['a new view', [CREATE, 'CREATE VIEW v AS SELECT 1', RENAME], '', true],
    ['a squashed history', [CREATE.replace('n int', 'm int')], '', false],
    ['an edited history', [CREATE.replace('10,2', '10,0'), RENAME], 'retype lossy', false],
  ])('%s', (_, texts, summary, rewritesChecked) => {
    expect(since(saved(CREATE, RENAME), ...texts)).toMatchObject({ summary, rewritesChecked, problems: [] });
  });

  test('a new file among the old runs after them, as it does in the real database', () => {
    const old = 'UPDATE t SET n = n';
    const early = 'ALTER TABLE t ALTER n TYPE int USING -n';
    expect(since(saved(CREATE, old), CREATE, early, old).summary).toBe('retype lossy');
  });

  test.each([[[CREATE]], [[]]])('several new files are also given one by one, after %j', (old) => {
    const other = 'CREATE TABLE other (id int PRIMARY KEY);';
    const added = ['ALTER TABLE t ADD x int NOT NULL DEFAULT 0', 'ALTER TABLE t RENAME x TO y'];
    const { summary, steps } = since(saved(CREATE + other), ...old.map((text) => text + other), ...added);
    expect(summary).toBe('add exact');
    expect(steps.map((step) => reviewChanges(step, peerdb()).verdict)).toEqual(['exact', 'lossy']);
    expect(steps.map(({ after }) => after.tables.length)).toEqual([1, 1]);
  });

  test('a TRUNCATE under a condition that we cannot know is not read', () => {
    const block = 'DO $$ BEGIN IF random() < 0.5 THEN TRUNCATE t; END IF; END $$';
    expect(since(saved(CREATE), CREATE, block).problems).toHaveLength(1);
  });

  test('an empty file is a problem, and not a migration that changes nothing', () => {
    expect(since(saved(CREATE), '\n').problems).toHaveLength(1);
  });

  test('without digests, the catalogs are compared and renames are still found', () => {
    const { catalog } = saved(CREATE);
    expect(since({ catalog }, CREATE, RENAME)).toMatchObject({ summary: 'rename lossy', rewritesChecked: false });
  });

  test('a dump never shows rewrites, but a migration after it does', () => {
    const baseline = saved(DUMP);
    const { schema, name } = baseline.catalog.tables.find(
      ({ partitionOf, partitionKey }) => !partitionOf && !partitionKey,
    );
    expect(since(baseline, DUMP)).toMatchObject({ summary: '', rewritesChecked: false });
    for (const texts of [[DUMP], []]) {
      const result = since(baseline, ...texts, `TRUNCATE ONLY "${schema}"."${name}"`);
      expect(result).toMatchObject({ summary: 'truncate lossy', rewritesChecked: true, after: baseline.catalog });
    }
  });

  test('a repeated statement is a new change with a new key, however the files are given', () => {
    const first = since(saved(CREATE), CREATE, 'TRUNCATE t');
    const baseline = { catalog: first.after, digests: first.digests };
    const keys = [since(baseline, CREATE, 'TRUNCATE t', 'TRUNCATE t'), since(baseline, 'truncate t;')].map(
      ({ changes }) => changes[0].key,
    );
    expect(keys[0]).toBe(keys[1]);
    expect(keys[0]).not.toBe(first.changes[0].key);
  });

  test('a table that is dropped and made again in a new file is replaced', () => {
    expect(since(saved(CREATE), `DROP TABLE IF EXISTS t; ${CREATE}`).summary).toBe('replace-table lossy');
  });
});

describe('only the new file, on a saved catalog', () => {
  test.each([
    ['t_key', []],
    ['idx_16390_primary', []],
    ['PK_t', []],
    ['t_n_fkey', ['id']],
    ['fk_key_owner', ['id']],
    ['monkey_positive', ['id']],
  ])('dropping the constraint %s leaves the primary key %j', (name, key) => {
    const { after } = since(saved(CREATE), `ALTER TABLE t DROP CONSTRAINT "${name}"`);
    expect(after.tables[0].primaryKey).toEqual(key);
  });

  test('does not read the call of a function that an earlier file may have declared', () => {
    const messages = (sql) => since(saved(CREATE), `${RENAME} ${sql}`).problems.map(({ message }) => message);
    expect(messages('SELECT fix()')).toEqual([expect.stringContaining('give the earlier migrations')]);
    expect(messages("SELECT setval('s', 1), pg_sleep(1); SELECT max(id) FROM t")).toEqual([]);
  });
});
