import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { listRoutes, routeName } from '../../lib/answers/routes';
import { answerValue } from '../../lib/answers/value-answer';
import {
  applyAudit,
  auditQuery,
  auditText,
  combineAudits,
  countText,
  placeName,
  placesOf,
  readAudit,
  reviewCatalog,
} from '../../lib/review';
import { csvTable } from '../../lib/review/escape';
import { startEngine } from '../../lib/sources/postgres/values/engine';
import { at, catalogOf, causeOf, HOSTILE, HOSTILE_NAMES, peerdb, whole } from './support';

const HEADER = ['schema_name', 'table_name', 'column_name', 'finding', 'rows'];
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
  jsonb: ['{"a": 1}', '{"id": 9007199254740993}', 'null'],
  'text[]': ['{a}', '{a,NULL}', '{{a},{b}}', '[0:0]={a}'],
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

async function audit(text, route = peerdb(), choices = {}, options = {}) {
  await db.exec(
    "SET search_path = ''; SET TimeZone = 'Pacific/Kiritimati'; SET DateStyle = 'German'; SET IntervalStyle = iso_8601",
  );
  const results = await db.exec(whole(auditQuery(catalogOf(text), route, choices, options)), { rowMode: 'array' });
  const [result, ...others] = results.filter(({ fields }) => fields.length);
  expect(others).toEqual([]);
  expect(result.fields.map(({ name }) => name)).toEqual(HEADER);
  return result.rows;
}

describe('the query', () => {
  it.each(listRoutes().map((route) => [routeName(route), route]))(
    'counts what the converters report on %s',
    async (_, route) => {
      const catalog = catalogOf(MIXED);
      const { audit: counted, problems } = readAudit(csvTable(HEADER, await audit(MIXED, route)), catalog, route);
      expect(problems).toEqual([]);
      const review = applyAudit(reviewCatalog(catalog, route), counted);
      const places = review.causes.flatMap((cause) => placesOf(cause).map((place) => ({ ...place, id: cause.id })));
      const checked = places.filter(({ count, column }) => count && column !== 'id');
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
    expect(await audit(FAMILY)).toEqual([
      ['public', 'child', 'n', NULLS, 2],
      ['public', 'parent', 'n', NULLS, 1],
      ['public', 'parted', 'n', NULLS, 3],
    ]);
    expect(await audit(FAMILY, peerdb(), { leftOut: [at('rest')] })).toContainEqual([
      'public',
      'parted',
      'n',
      NULLS,
      1,
    ]);
  });

  it('carries hostile names there and back', async () => {
    const rows = await audit(HOSTILE);
    expect(
      rows
        .filter((row) => row[3] === NULLS)
        .map((row) => row[2])
        .sort(),
    ).toEqual([...HOSTILE_NAMES].sort());
    expect(rows.filter((row) => row[2] === null)).toEqual([]);
    expect(readAudit(csvTable(HEADER, rows), catalogOf(HOSTILE), peerdb()).problems).toEqual([]);
  });

  it('has room for 1,600 columns', async () => {
    const text = `CREATE TABLE public.wide (id int PRIMARY KEY, ${Array.from({ length: 1599 }, (_, n) => `c${n} numeric(9,2)`)});`;
    await db.exec(`${text} INSERT INTO public.wide (id, c1598) VALUES (1, 'NaN')`);
    expect(await audit(text)).toHaveLength(1599);
  });

  it('marks a table that it cannot read, which then does not read as zero', async () => {
    const text = `${FAMILY} CREATE TABLE gone (id int PRIMARY KEY, n int);`;
    const rows = await audit(text);
    expect(rows).toContainEqual(['public', 'gone', null, '(not audited)', null]);
    expect(countsIn(text, csvTable(HEADER, rows))['gone.n']).toBe('not audited');
    const part = await audit(text, peerdb(), {}, { tables: [at('gone')] });
    expect(new Set(Object.values(countsIn(text, csvTable(HEADER, part))))).toEqual(new Set(['not audited']));
  });

  it('audits in parts that add up', async () => {
    const part = async (table) => csvTable(HEADER, await audit(FAMILY, peerdb(), {}, { tables: [at(table)] }));
    const [child, parted] = [await part('child'), await part('one')];
    expect(countsIn(FAMILY, child)).toEqual({
      'child.n': '2 rows',
      'parent.n': 'not audited',
      'parted.n': 'not audited',
    });
    const both = { 'child.n': '2 rows', 'parent.n': 'not audited', 'parted.n': '3 rows' };
    expect(countsIn(FAMILY, child, parted)).toEqual(both);
    expect(countsIn(FAMILY, child + parted)).toEqual(both);
  });

  it('marks a sample', async () => {
    const rows = await audit(FAMILY, peerdb(), {}, { samplePercent: 1e-9 });
    expect(new Set(Object.values(countsIn(FAMILY, csvTable(HEADER, rows))))).toEqual(new Set(['none seen']));
  });

  it('returns nothing for a schema with nothing to count', async () => {
    expect(await audit('CREATE TABLE t (id int PRIMARY KEY)')).toEqual([]);
  });

  it.each([{ samplePercent: 0 }, { samplePercent: Number.NaN }, { timeoutSeconds: -1 }, { tables: [at('nowhere')] }])(
    'refuses %j',
    (options) =>
      expect(() => whole(auditQuery(catalogOf(FAMILY), peerdb(), {}, options))).toThrow(/must be|not replicated/),
  );
});

function ranked(schema, ...results) {
  const catalog = catalogOf(schema);
  const counted = results.map((text) => readAudit(text, catalog, peerdb()).audit).reduce(combineAudits);
  return applyAudit(reviewCatalog(catalog, peerdb()), counted);
}

function countsIn(schema, ...results) {
  const places = placesOf(causeOf(ranked(schema, ...results), NULLS));
  return Object.fromEntries(places.map((place) => [placeName(place), countText(place.count)]));
}

describe('the pasted result', () => {
  const SCHEMA = 'CREATE TABLE t (id int PRIMARY KEY, n int, price numeric NOT NULL, body text NOT NULL)';
  const CSV = `${HEADER}\npublic,t,price,peerdb.numeric-nan,1204\n`;
  const PSQL = `${'BEGIN\nDO\nCOMMIT\n'.repeat(3000)}RESET
 schema_name | table_name | column_name |      finding       | rows
-------------+------------+-------------+--------------------+------
 public      | t          | price       | peerdb.numeric-nan | 1204
(1 row)
`;

  it.each([
    ['CSV', CSV],
    ['TSV', CSV.replaceAll(',', '\t')],
    ['a spreadsheet’s CSV', CSV.replaceAll(',', ';').replace('1204', '1.204').toUpperCase()],
    ['psql’s table', PSQL],
  ])('ranks the review from %s', (_, text) => {
    const review = ranked(SCHEMA, text);
    expect(review.causes.slice(0, 3).map((cause) => [cause.id, auditText(cause)])).toEqual([
      ['peerdb.numeric-nan', '1,204 rows'],
      ['peerdb.unchanged-toast', 'not audited'],
      [NULLS, 'none today'],
    ]);
    expect(review.causes).toHaveLength(reviewCatalog(catalogOf(SCHEMA), peerdb()).causes.length);
  });

  it('finds a name whose control characters psql has spelled out', () => {
    const text = `${HEADER}\npublic,hostile,\\x1B[31mred\\u009B0m,${NULLS},2`;
    expect(countsIn(HOSTILE, text)['hostile.\u001b[31mred\u009b0m']).toBe('2 rows');
  });

  it('reads a header alone as none today', () => {
    expect(countsIn(SCHEMA, `${HEADER}\n`)).toEqual({ 't.n': 'none today' });
  });

  it.each(['public,u,n,x,1', 'public,t,n,bigquery.null-array,1', `public,t,n,${NULLS},many`, 'public,t,n'])(
    'infers no zero beside the stray row %s',
    (row) => {
      expect(readAudit(CSV + row, catalogOf(SCHEMA), peerdb()).problems).toMatchObject([{ line: 3 }]);
      expect(countsIn(SCHEMA, CSV + row)).toEqual({ 't.n': 'not audited' });
    },
  );

  it.each([
    ['Total,,,,1204', 'This row has no table_name, so it is no part of the audit’s result.'],
    [`public,t,,${NULLS},1`, 'This row has no column_name.'],
  ])('names the empty cell in %s', (row, message) => {
    expect(readAudit(CSV + row, catalogOf(SCHEMA), peerdb()).problems).toEqual([{ line: 3, message }]);
  });

  it('infers no zero where psql counted more rows than were pasted', () => {
    const cut = PSQL.replace('(1 row)', '(2 rows)');
    expect(readAudit(cut, catalogOf(SCHEMA), peerdb()).problems).toEqual([
      { line: 9005, message: 'psql counted 2 rows, but 1 row could be read: paste the whole result.' },
    ]);
    expect(countsIn(SCHEMA, cut)).toEqual({ 't.n': 'not audited' });
  });

  it.each([
    [199, 'none today'],
    [200, 'not audited'],
  ])('reads what follows the last of %i rows as %s, since clients stop at round numbers', (rows, after) => {
    const tables = Array.from({ length: 201 }, (_, n) => `t${1000 + n}`);
    const schema = tables.map((name) => `CREATE TABLE ${name} (id int PRIMARY KEY, a int, b int);`).join('');
    const result = tables.slice(0, rows).map((name) => ['public', name, 'a', NULLS, 5]);
    const counts = countsIn(schema, csvTable(HEADER, result));
    const last = tables[rows - 1];
    expect([counts['t1000.b'], counts[`${last}.a`]]).toEqual(['none today', '5 rows']);
    expect([counts[`${last}.b`], counts['t1200.a']]).toEqual([after, after]);
  });

  it('holds no longer for a column that is new or retyped', () => {
    const { audit: counted } = readAudit(CSV, catalogOf(SCHEMA), peerdb());
    const later = reviewCatalog(catalogOf(SCHEMA.replace('n int', 'n bigint, m int')), peerdb());
    expect(auditText(causeOf(applyAudit(later, counted), NULLS))).toBe('not audited');
  });

  it('is refused without its header', () => {
    expect(() => readAudit('a,b\n1,2', catalogOf(SCHEMA), peerdb())).toThrow('no schema_name column');
  });
});
