import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadParser, readSchemaPair } from '../../lib/sources/postgres/ddl';
import { CATALOG_QUERY } from '../../lib/sources/postgres/ddl/input/catalog-query';
import { HISTORIES } from './histories';
import { read, summarize } from './server';

beforeAll(() => loadParser());

/** What psql and pg_dump 15 printed for a server that had run shop.sql. */
const fixture = (name) => readFileSync(new URL(`../fixtures/ddl/${name}`, import.meta.url), 'utf8');
const tablesOf = (text) => {
  const { catalog, problems } = read(text);
  expect(problems).toEqual([]);
  return summarize(catalog).tables;
};

describe("psql's descriptions", () => {
  test.each(['shop-described.txt', 'shop-described-framed.txt', 'shop-described-unaligned.txt'])('%s', (name) => {
    const expected = tablesOf(fixture('shop.sql'));
    expect(tablesOf(fixture(name))).toEqual(expected);
    expect(tablesOf(fixture(name).replaceAll('\n', '\r\n'))).toEqual(expected);
  });

  test('of Postgres 9.6, with an enum pasted beside it and a migration after it', () => {
    const text = `db=> CREATE TYPE mood AS ENUM (\n'ok');\nCREATE TYPE\ndb=> \\d t
            Table "public.t"
 Column |  Type   |                   Modifiers
--------+---------+------------------------------------------------
 id     | integer | not null default nextval('t_id_seq'::regclass)
 m      | mood    | default 'a very long label that psql cut sh
Indexes:
    "t_pkey" PRIMARY KEY, btree (id)
Inherits: app.base
`;
    expect(tablesOf(text)).toMatchObject([
      {
        name: 't',
        columns: ['id integer not null volatile', 'm mood constant'],
        primaryKey: ['id'],
        parents: ['app.base'],
      },
    ]);
    const { after } = readSchemaPair([{ name: 'a', text }], [{ name: 'b', text: 'ALTER TABLE t DROP id' }]);
    expect(after.tables).toMatchObject([{ primaryKey: [], columns: [{ type: { labels: ['ok'] } }] }]);
  });
});

describe('a column list', () => {
  test.each([
    'id bigint not null\nuser numeric(10, 2)\ncomment text[]',
    '  id bigint NOT NULL,\r\n\r\n  "user" numeric(10,2), -- who\r\n  comment text[],\r\n',
    'id bigint not null, "user" numeric(10,2), comment text[];',
    '(\nid bigint not null,\n"user" numeric(10,2),\ncomment text[]\n)',
    'column_name\tdata_type\nid\tbigint\tNOT NULL\nuser\tnumeric(10,2)\ncomment\ttext[]',
    'Columns:\nid: bigint not null\nuser: numeric(10,2)\ncomment:\u00a0text[]',
    ' column_name | data_type\n-----+-----\n id | bigint not null\n user | numeric(10,2)\n comment | text[]\n(3 rows)',
    'name,type\nid,bigint not null\nuser,"numeric(10,2)"\ncomment,text[]',
  ])('%j', (text) => {
    expect(tablesOf(text)).toMatchObject([
      { name: 'pasted_columns', columns: ['id bigint not null', 'user numeric(10,2)', 'comment text[]'] },
    ]);
  });

  test('keeps its key, and a bad line spoils no other', () => {
    const { catalog, problems } = read('name text\nlonely\nn varchar(\nPRIMARY KEY (name)');
    expect(summarize(catalog).tables).toMatchObject([{ columns: ['name text not null'], primaryKey: ['name'] }]);
    expect(problems.map(({ line }) => line)).toEqual([2, 3]);
  });

  test('is not seen in prose', () => {
    expect(read('hello world')).toMatchObject({ catalog: { tables: [] }, problems: [{ line: 1 }] });
  });
});

describe("the catalog query's result", () => {
  const rows = [...fixture('shop-catalog.txt').matchAll(/^ *(\d+) \| +(\d+) \| (.*)/gm)].map((match) => match.slice(1));
  const HEADER = ['typeatlas_row', 'total_rows', 'definition'];
  const joined = (lines, separator) => lines.map((cells) => cells.join(separator)).join('\n');

  test.each([
    ['tabs, in another order', joined([HEADER, ...rows.toReversed()], '\t')],
    ['unaligned', `${joined([HEADER, ...rows], '|')}\n(${rows.length} rows)\n`],
    ['without headings', joined(rows, '|')],
    ['below the query', `db=# ${CATALOG_QUERY}\n${fixture('shop-catalog.txt')}`],
  ])('%s', (_, text) => {
    expect(read(text)).toEqual(read(fixture('shop.sql')));
  });

  test('that is cut short says so, as does the query itself', () => {
    expect(read(joined([HEADER, ...rows.slice(0, 5)], '\t')).problems[0].message).toContain(
      `Only 5 of the ${rows.length} rows`,
    );
    expect(read(CATALOG_QUERY).problems[0].message).toContain('paste its result');
  });
});

test('damaged input gives a catalog or problems that lie within it', () => {
  const samples = [
    ...['shop.sql', 'shop-dump.sql', 'shop-described.txt', 'shop-described-framed.txt', 'shop-catalog.txt'].map(
      fixture,
    ),
    ...Object.values(HISTORIES),
    'id int primary key\nname varchar(20),\n"a b" numeric(3,1)[]',
  ];
  const junk = fc.constantFrom(
    ...[
      "'",
      '"',
      '$$',
      '$a$',
      '(',
      ')',
      ';',
      ',',
      '\\',
      '\n',
      '\r',
      '\t',
      '|',
      '/*',
      '--',
      "E'",
      '\0',
      '\ud800',
      '😀',
      ' ',
      '',
    ],
    ...['\n\\.\n', 'COPY t FROM stdin;\n', 'BEGIN ATOMIC ', '__proto__', '\nCREATE TABLE ', '-- migrate:down\n', '```'],
  );
  const edits = fc.array(fc.tuple(fc.nat(1000), fc.nat(40), junk), { minLength: 1, maxLength: 8 });
  const property = fc.property(fc.constantFrom(...samples), fc.noBias(edits), (sample, changes) => {
    let text = sample;
    for (const [place, cut, insert] of changes) {
      const at = Math.floor((text.length * place) / 1000);
      text = text.slice(0, at) + insert + text.slice(at + cut);
    }
    const { catalog, problems } = read(text);
    expect(catalog.tables.length + catalog.types.length + problems.length).toBeGreaterThan(0);
    for (const { line, message } of problems) {
      expect(line).toBeGreaterThan(0);
      expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
      expect(message).not.toMatch(/undefined|Cannot read/);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
