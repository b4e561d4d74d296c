import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { listRoutes, makeRoute, routeName } from '../../lib/answers/routes';
import { answerValue } from '../../lib/answers/value-answer';
import {
  applyAudit,
  auditQuery,
  auditText,
  combineAudits,
  compareRoutes,
  countText,
  matchAudit,
  placeName,
  placesOf,
  readAudit,
  reviewCatalog,
  reviewCsv,
  reviewJson,
  reviewMarkdown,
} from '../../lib/review';
import { csvTable } from '../../lib/review/exports/escape';
import { startEngine } from '../../lib/sources/postgres/values/engine';
import { at, catalogOf, causeOf, HOSTILE, HOSTILE_NAMES, peerdb, whole } from './support';

const HEADER = [
  'schema_name',
  'table_name',
  'column_name',
  'finding',
  'rows',
  'rows_read',
  'sample_percent',
  'note',
  'check_id',
];
const TOAST = 'peerdb.unchanged-toast';
const NULLS = 'clickhouse.null-default';

/** As Postgres prints them in UTC. */
const VALUES = {
  integer: ['1', null, null],
  numeric: ['1.5', 'NaN', '9'.repeat(39), `0.${'1'.repeat(45)}`],
  'double precision': ['0.1', 'NaN', 'Infinity'],
  date: ['1965-03-01', 'infinity', '0044-03-15 BC', '9999-12-31'],
  timestamptz: [
    '2024-03-01 12:30:45.123456+00',
    '9999-12-31 23:59:59+00',
    '1899-12-31 23:30:00+00',
    '2299-12-31 23:30:00+00',
  ],
  time: ['12:00:00', '24:00:00'],
  interval: ['1 mon 2 days', '-00:00:01'],
  json: ['{"a": 1, "b": 2}', '{"a": 1, "a": "x:y"}', '{"s": "\\\\", "n": [1e999]}', '{"s": ":9007199254740993"}'],
  jsonb: ['{"a": 1}', '{"id": 9007199254740993}', 'null'],
  'text[]': ['{a}', '{a,NULL}', '{{a},{b}}', '[0:0]={a}'],
  'numeric[]': ['{1.5,NULL}', '{1,NaN}', `{${'9'.repeat(39)},0.${'1'.repeat(45)}}`, '{}'],
  'date[]': ['{2024-03-01,infinity}', '{1965-03-01,9999-12-31}', '{"0044-03-15 BC"}', '{2024-03-01}'],
  'jsonb[]': [
    '{1,"null"}',
    '{0.14285714285714285}',
    '{[0.12345678901234567891],9007199254740993}',
    `{1${'0'.repeat(309)}}`,
  ],
  hstore: ['"a"=>"b"', '"a"=>NULL'],
};
const TYPES = Object.keys(VALUES);
const ROWS = [0, 1, 2, 3];
const MIXED = `CREATE TABLE mixed (id int PRIMARY KEY, ${TYPES.map((type, n) => `c${n} ${type}`)});`;
const FAMILY = `
CREATE TABLE parent (id int PRIMARY KEY, n int); CREATE TABLE child (PRIMARY KEY (id)) INHERITS (parent);
CREATE TABLE parted (id int PRIMARY KEY, n int) PARTITION BY LIST (id);
CREATE TABLE one PARTITION OF parted FOR VALUES IN (1); CREATE TABLE rest PARTITION OF parted DEFAULT;`;

let db;
beforeAll(async () => {
  ({ db } = await startEngine(['hstore']));
  await db.exec(`SET search_path = public; ${MIXED} ${FAMILY} ${HOSTILE}
    INSERT INTO parent VALUES (1); INSERT INTO child VALUES (2), (3); INSERT INTO parted VALUES (1), (2), (3);
    INSERT INTO hostile (id, mood) VALUES (1, 'it''s');`);
  for (const row of ROWS) {
    const cells = TYPES.map((type) => (VALUES[type][row] ? `'${VALUES[type][row]}'` : 'NULL'));
    await db.exec(`INSERT INTO mixed VALUES (${row}, ${cells})`);
  }
});
afterAll(() => db.close());

const ranked = (schema, results, route = peerdb(), choices = {}) => {
  const catalog = catalogOf(schema);
  const audits = [results].flat().map((text) => readAudit(text, catalog, route, choices).audit);
  return applyAudit(reviewCatalog(catalog, route, choices), audits.reduce(combineAudits));
};

const countsOf = (review, id = NULLS) =>
  Object.fromEntries(placesOf(causeOf(review, id)).map((place) => [placeName(place), countText(place.count)]));
const countsIn = (...given) => countsOf(ranked(...given));
const problemsIn = (schema, text) => readAudit(text, catalogOf(schema), peerdb()).problems;

/** Creates tables in the database, and returns their DDL. */
async function create(ddl, rows = '') {
  await db.exec(`SET search_path = public; ${ddl}; ${rows}`);
  return ddl;
}

async function audit(text, route = peerdb(), choices = {}, options = {}) {
  await db.exec(
    "SET search_path = ''; SET TimeZone = 'Pacific/Kiritimati'; SET DateStyle = 'German'; SET IntervalStyle = iso_8601",
  );
  const results = await db.exec(whole(auditQuery(catalogOf(text), route, choices, options)), { rowMode: 'array' });
  const [result, ...others] = results.filter(({ fields }) => fields.length);
  expect(others).toEqual([]);
  expect(result.fields.map(({ name }) => name)).toEqual(HEADER);
  return csvTable(HEADER, result.rows);
}

describe('the query', () => {
  it.each(listRoutes().map((route) => [routeName(route), route]))(
    'counts what the converters report on %s',
    async (_, route) => {
      const catalog = catalogOf(MIXED);
      const { audit: counted, problems } = readAudit(await audit(MIXED, route), catalog, route);
      expect(problems).toEqual([]);
      const review = applyAudit(reviewCatalog(catalog, route), counted);
      const places = review.causes.flatMap((cause) => placesOf(cause).map((place) => ({ ...place, id: cause.id })));
      const checked = places.filter(({ count, column }) => count && column && column !== 'id');
      const reported = ({ column, id }) => {
        const n = Number(column.slice(1));
        const answersOf = (row) =>
          answerValue(route, catalog.tables[0].columns[n + 1].type, { text: VALUES[TYPES[n]][row] ?? null }).answers;
        return ROWS.filter((row) =>
          answersOf(row).some(({ leads, findings }) => leads && findings.some((own) => own.id === id)),
        ).length;
      };
      expect(checked.some(({ count }) => count.rows)).toBe(true);
      expect(checked.map((place) => [place.sourceType, place.id, place.count.rows])).toEqual(
        checked.map((place) => [place.sourceType, place.id, reported(place)]),
      );
    },
  );

  it('counts a child’s rows once, and partitions under their parent', async () => {
    const result = await audit(FAMILY);
    expect(countsIn(FAMILY, result)).toEqual({ 'child.n': '2 rows', 'parent.n': '1 row', 'parted.n': '3 rows' });
    const choices = { leftOut: [at('rest')] };
    const scoped = await audit(FAMILY, peerdb(), choices);
    expect(countsIn(FAMILY, scoped, peerdb(), choices)['parted.n']).toBe('1 row');
    expect(countsIn(FAMILY, scoped)['parted.n']).toBe('not audited');
  });

  it('reads the partitions of a table that the schema does not know to be partitioned', async () => {
    const schema = 'CREATE TABLE parted (id int PRIMARY KEY, n int)';
    expect(countsIn(schema, await audit(schema))).toEqual({ 'parted.n': '3 rows' });
  });

  it('carries hostile names there and back', async () => {
    const result = await audit(HOSTILE);
    expect(problemsIn(HOSTILE, result)).toEqual([]);
    const review = ranked(HOSTILE, result);
    expect(review.audit.complete).toBe(true);
    for (const name of HOSTILE_NAMES) expect(countsOf(review)[`hostile.${name}`]).toBe('1 row');
  });

  it('takes columns that are named like its own aliases', async () => {
    const names = 'e n j k m source audited inputs elements value_1 text_2 size spelled {n} %s $scan$ $sql$'.split(' ');
    const columns = names.map((name, n) => `"${name}" ${['int[]', 'json', 'text'][n % 3]}`);
    const schema = await create(
      `CREATE TABLE source (id int PRIMARY KEY, ${columns})`,
      'INSERT INTO source VALUES (1)',
    );
    for (const tool of ['peerdb', 'artie']) {
      const route = makeRoute({ tool, to: 'clickhouse' });
      expect(ranked(schema, await audit(schema, route), route).audit.complete).toBe(true);
    }
  });

  it.each(['numeric(9,2)', 'text'])('has room for 1,600 columns of %s', async (type) => {
    const columns = Array.from({ length: 1599 }, (_, n) => `c${n} ${type}`);
    const schema = await create(`CREATE TABLE wide (id int PRIMARY KEY, ${columns})`, 'INSERT INTO wide VALUES (1)');
    expect(auditText(causeOf(ranked(schema, await audit(schema)), NULLS))).toBe('1,599 values');
    await db.exec('DROP TABLE public.wide');
  });

  it('counts the values that Postgres stores out of line', async () => {
    const noise = (bytes) => `(SELECT string_agg(md5(g::text), '') FROM generate_series(1, ${bytes / 32}) AS g)`;
    const schema = await create(
      `CREATE TABLE docs (id int PRIMARY KEY, title text, summary text, body text);
       CREATE TABLE people (id int PRIMARY KEY, first_name text)`,
      `INSERT INTO people VALUES (1, 'Ada');
       INSERT INTO docs VALUES (1, ${noise(64)}, NULL, ${noise(6400)}), (2, 'compresses', NULL, repeat('a', 50000)),
         (3, 'a wide row', ${noise(1280)}, ${noise(1600)}), (4, ${noise(64)}, ${noise(3200)}, ${noise(6400)})`,
    );
    const { rows } = await db.query(
      "SELECT reltoastrelid::regclass::text AS name FROM pg_class WHERE relname = 'docs'",
    );
    const [{ stored }] = (await db.query(`SELECT count(DISTINCT chunk_id) AS stored FROM ${rows[0].name}`)).rows;
    const review = ranked(schema, await audit(schema));
    expect(countsOf(review, TOAST)).toEqual({
      'docs (body, summary, title)': `${stored} values (estimate)`,
      'people (first_name)': 'none today (estimate)',
    });
    expect(causeOf(review, TOAST).statements).toEqual(['ALTER TABLE public.docs REPLICA IDENTITY FULL;']);
  });

  it.each([
    ['is missing', 'ALTER TABLE guarded RENAME TO other', /does not exist/],
    ['lacks a column', 'ALTER TABLE guarded DROP n', /does not exist/],
    ['may not be read', 'SET ROLE reader', /permission denied/],
    [
      'has row-level security',
      'ALTER TABLE guarded ENABLE ROW LEVEL SECURITY; GRANT SELECT ON guarded TO reader; SET ROLE reader',
      /row-level security/,
    ],
  ])('says why a table that %s was not audited, and goes on', async (_, change, reason) => {
    const schema = await create(
      'CREATE TABLE guarded (id int PRIMARY KEY, n int); CREATE TABLE plain (id int PRIMARY KEY, n int)',
      `CREATE ROLE reader; GRANT SELECT ON plain TO reader; INSERT INTO guarded VALUES (1); ${change}`,
    );
    const review = ranked(schema, await audit(schema));
    await db.exec('RESET ROLE; DROP TABLE IF EXISTS public.guarded, public.other, public.plain; DROP ROLE reader');
    expect(countsOf(review)).toEqual({ 'guarded.n': 'not audited', 'plain.n': 'none today' });
    expect(auditText(causeOf(review, NULLS))).toBe('1 of 2 columns not audited, none found in the rest');
    expect(review.audit.notes).toEqual(['The audit is incomplete: 1 of 2 checks ran.', expect.stringMatching(reason)]);
  });

  it('audits in parts that add up', async () => {
    const part = (table) => audit(FAMILY, peerdb(), {}, { tables: [at(table)] });
    const [child, parted] = [await part('child'), await part('one')];
    const both = { 'child.n': '2 rows', 'parent.n': 'not audited', 'parted.n': '3 rows' };
    expect(countsIn(FAMILY, child)).toEqual({ ...both, 'parted.n': 'not audited' });
    expect(countsIn(FAMILY, [child, parted])).toEqual(both);
    expect(countsIn(FAMILY, child + parted)).toEqual(both);
    expect(problemsIn(FAMILY, child + parted)).toEqual([]);
  });

  it('proves nothing by a sample that read no rows, and little by one that did', async () => {
    const schema = await create('CREATE TABLE filled (id int PRIMARY KEY, n int)', 'INSERT INTO filled VALUES (1, 1)');
    const sample = (samplePercent) => audit(schema, peerdb(), {}, { samplePercent });
    expect(countsIn(schema, await sample(1e-9))).toEqual({ 'filled.n': 'not audited' });
    expect(countsIn(schema, await sample(99.9999999))).toEqual({ 'filled.n': 'none seen' });
    expect(countsIn(schema, [await audit(schema), await sample(99.9999999)])).toEqual({ 'filled.n': 'none today' });
  });

  it('keeps the results of many tables', async () => {
    const tables = Array.from({ length: 120 }, (_, n) => `CREATE TABLE many${n} (id int PRIMARY KEY, n int)`);
    const schema = await create(tables.join(';'));
    expect(ranked(schema, await audit(schema)).audit).toMatchObject({ complete: true, ran: 120 });
  });

  it('runs on a schema with nothing to count', async () => {
    const schema = 'CREATE TABLE t (id int PRIMARY KEY)';
    expect(problemsIn(schema, await audit(schema))).toEqual([]);
  });

  it('writes each test once, and stays under 300 kB for 1,700 columns', () => {
    const columns = TYPES.map((type, n) => `a_typical_column_${n} ${type}`);
    const tables = Array.from({ length: 115 }, (_, n) => `CREATE TABLE t${n} (id int PRIMARY KEY, ${columns});`);
    for (const route of listRoutes()) {
      const sql = whole(auditQuery(catalogOf(tables.join('')), route));
      const tests = sql.match(/(?<=^SET typeatlas\.test_\d+ = ).*/gm);
      expect(tests).toEqual([...new Set(tests)]);
      expect(sql.length).toBeLessThan(300_000);
    }
  });

  it.each([{ samplePercent: 0 }, { samplePercent: Number.NaN }, { timeoutSeconds: -1 }, { tables: [at('nowhere')] }])(
    'refuses %j',
    (options) =>
      expect(() => whole(auditQuery(catalogOf(FAMILY), peerdb(), {}, options))).toThrow(/must be|not replicated/),
  );
});

describe('the pasted result', () => {
  const SCHEMA = 'CREATE TABLE t (id int PRIMARY KEY, n int, price numeric NOT NULL, a int, b int, c int)';
  const NAN = 'peerdb.numeric-nan';
  let csv;
  beforeAll(async () => {
    await create(SCHEMA, "INSERT INTO t SELECT g, 1, 'NaN' FROM generate_series(1, 1204) AS g");
    csv = await audit(SCHEMA);
  });
  const everyCount = (review) =>
    review.causes.flatMap((cause) => placesOf(cause).map((place) => [cause.id, placeName(place), place.count?.rows]));
  const asPsqlTable = (text) => {
    const [header, ...rows] = text.match(/.+/g).map(
      (line) =>
        ` ${line
          .split(',')
          .map((cell) => cell.padEnd(32))
          .join(' | ')}`,
    );
    const rule = header.replace(/[^|]/g, '-').replaceAll('|', '+');
    return `${'BEGIN\nSET\nDO\nCOMMIT\n'.repeat(3000)}${[header, rule, ...rows].join('\n')}\n(${rows.length} rows)\n`;
  };

  it.each([
    ['CSV', (text) => text],
    ['TSV', (text) => text.replaceAll(',', '\t')],
    ['a spreadsheet’s CSV', (text) => text.replaceAll(',', ';').replaceAll('1204', '1.204').toUpperCase()],
    ['psql’s table', asPsqlTable],
  ])('ranks the review from %s', (_, save) => {
    expect(problemsIn(SCHEMA, save(csv))).toEqual([]);
    const review = ranked(SCHEMA, save(csv));
    expect(review.causes.slice(0, 2).map((cause) => [cause.id, auditText(cause)])).toEqual([
      [NULLS, '3,612 values'],
      [NAN, '1,204 rows'],
    ]);
    expect(countsOf(review)).toMatchObject({ 't.a': '1,204 rows', 't.n': 'none today' });
    expect(review.audit.complete).toBe(true);
  });

  it('gives no wrong count wherever it is cut, and says that it was', () => {
    const right = everyCount(ranked(SCHEMA, csv)).map(String);
    for (let end = csv.indexOf('\n'); end < csv.lastIndexOf('complete'); end++) {
      const cut = csv.slice(0, end);
      const counted = everyCount(ranked(SCHEMA, cut)).filter(([, , rows]) => rows !== undefined);
      expect(right).toEqual(expect.arrayContaining(counted.map(String)));
      expect(counted.length).toBeLessThan(cut.split('\n').length);
      expect(problemsIn(SCHEMA, cut)).not.toEqual([]);
    }
  });

  it('notices a row that is missing from the middle', () => {
    const text = csv.replace(/^public,t,n,.*\n/m, '');
    expect(countsIn(SCHEMA, text)['t.n']).toBe('not audited');
    expect(problemsIn(SCHEMA, text)).toMatchObject([{ message: expect.stringContaining('but this copy has') }]);
  });

  it('proves nothing of a column that is new or retyped', () => {
    const later = SCHEMA.replace('n int', 'n bigint, m int');
    expect(countsIn(later, csv)).toMatchObject({ 't.n': 'not audited', 't.m': 'not audited', 't.a': '1,204 rows' });
    expect(problemsIn(later, csv)).toEqual([]);
  });

  it.each([
    ['route', peerdb('bigquery'), {}],
    ['setting', peerdb('clickhouse', { PEERDB_NULLABLE: 'true' }), {}],
    ['scope', peerdb(), { leftOut: [at('t', 'n')] }],
  ])('proves nothing that the audit for another %s did not check', async (_, route, choices) => {
    const review = ranked(SCHEMA, await audit(SCHEMA, route, choices));
    expect(countsOf(review)['t.n']).toBe('not audited');
    expect(review.audit.complete).toBe(false);
  });

  it('stops proving a count when a setting changes its check', () => {
    const [catalog, route] = [catalogOf(SCHEMA), peerdb('bigquery')];
    const matched = matchAudit(readAudit(csv, catalog, peerdb()).audit, catalog, route);
    expect(applyAudit(reviewCatalog(catalog, route), matched).audit.complete).toBe(false);
  });

  it('takes the rows, but no zero, from a result of the first release', () => {
    const released = `schema_name,table_name,column_name,finding,rows\npublic,t,price,${NAN},1204\npublic,t,,(audited),1204\n`;
    const review = ranked(SCHEMA, released);
    expect([NAN, NULLS].map((id) => auditText(causeOf(review, id)))).toEqual(['1,204 rows', 'not audited']);
    expect(problemsIn(SCHEMA, released)).toEqual([]);
    expect(review.audit.notes.join()).toContain('proves no zero');
  });

  it.each([
    ['public,u,n,x,1', 'The schema has no table u.'],
    ['public,t,z,x,1', 'The schema has no column t.z.'],
    ['public,t,n,bigquery.null-array,1', 'is for another route'],
    [`public,t,n,${NULLS},many`, '"many" is not a count of rows.'],
    ['Total,,,,1204', 'This row has no table_name'],
    [`public,t,,${NULLS},1`, 'This row has no column_name.'],
  ])('names the line of the stray row %s', (row, message) => {
    const text = csv.replace('\n', `\n${row},1204,100,,c0000000\n`);
    expect(problemsIn(SCHEMA, text)[0]).toEqual({ line: 2, message: expect.stringContaining(message) });
  });

  it('does not call a result cut short because a row of totals was added', () => {
    expect(problemsIn(SCHEMA, `${csv}Total,,,,1204,,,,\n`)).toMatchObject([
      { message: expect.stringContaining('no table_name') },
    ]);
  });

  it('is refused without its header', () => {
    expect(() => readAudit('a,b\n1,2', catalogOf(SCHEMA), peerdb())).toThrow('no schema_name column');
  });

  it('says in every export what was not audited', () => {
    const review = ranked(SCHEMA.replace('n int', 'n int, doc jsonb NOT NULL'), csv);
    const [markdown, rows, json] = [reviewMarkdown(review), whole(reviewCsv(review)), whole(reviewJson(review))];
    for (const text of [markdown, rows, json]) expect(text).toContain('The audit is incomplete');
    expect(markdown).toMatch(/TOAST.*not audited/);
    expect(rows).toContain(`${TOAST}: not audited`);
    expect(JSON.parse(json).causes.find(({ id }) => id === TOAST).notAudited).toBe(true);
  });

  it('gives Compare routes the same decisions as the summary', () => {
    const catalog = catalogOf(SCHEMA);
    const [compared] = compareRoutes(catalog, [peerdb()], {}, readAudit(csv, catalog, peerdb()).audit).routes;
    expect(compared.summary).toEqual(ranked(SCHEMA, csv).summary);
    expect(compared.summary.decisions).toBeGreaterThan(reviewCatalog(catalog, peerdb()).summary.decisions);
  });
});
