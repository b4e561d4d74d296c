import { expect, test } from 'vitest';
import { matrixRows, wholeMatrix } from '../../lib/answers/matrix';
import { searchMatrix } from '../../lib/answers/matrix-search';
import { listRoutes } from '../../lib/answers/routes';
import { SOURCE_IDS } from '../../lib/sources/registry';

const names = (search: string) => searchMatrix('postgres', search).rows.map(({ name }) => name);

test.each([
  ['int8', 'bigint'],
  ['SERIAL', 'integer'],
  ['timestamptz', 'timestamp with time zone'],
  ['pg_catalog.int4', 'integer'],
  ['decimal( 60 , 5 ) []', 'numeric(60,5)[]'],
  ['enum', 'any_enum'],
  ['network', 'inet'],
])('a search for %s leads with %s, once', (search, first) => {
  expect(names(search)[0]).toBe(first);
  expect(names(search).filter((name) => name === first)).toHaveLength(1);
});

test('a search says why a declaration is refused, or that a name is undeclared', () => {
  expect(searchMatrix('postgres', 'numeric(2000)')).toMatchObject({
    rows: [],
    remark: expect.stringMatching(/between 1 and 1000/),
  });
  expect(searchMatrix('postgres', 'intger')).toMatchObject({
    remark: expect.stringMatching(/nothing here declares/),
    suggestion: 'integer',
  });
});

test.each(SOURCE_IDS)('each row of %s has a name of its own, by which it is found', (from) => {
  const rows = matrixRows(from).map(({ name }) => name);
  expect(new Set(rows).size).toBe(rows.length);
  expect(rows.map((name) => searchMatrix(from, name).rows[0]?.name)).toEqual(rows);
});

test('the whole matrix has every type on every route, as JSON', () => {
  const { sources } = JSON.parse(JSON.stringify(wholeMatrix()));
  expect(sources.map(({ id }) => id)).toEqual(SOURCE_IDS);
  for (const { id, types } of sources) {
    expect(types.map(({ routes }) => routes.length)).toEqual(matrixRows(id).map(() => listRoutes({ from: id }).length));
  }
  const smallint = sources[0].types.find(({ sourceType }) => sourceType === 'smallint');
  expect(smallint.routes.find(({ tool, to }) => tool === 'peerdb' && to === 'clickhouse').answers[0].type).toBe(
    'Int16',
  );
});

test.each([
  ['jsonb timestamptz interval', ['jsonb', 'timestamp with time zone', 'interval']],
  ['json, jsonb', ['json', 'jsonb']],
  ['double precision and numeric(12, 3)[]', ['double precision', 'numeric(12,3)[]']],
  ['timestamp with time zone time', ['timestamp with time zone', 'time without time zone']],
  ['What happens to timestamps?', ['timestamp without time zone']],
  ['uuid enum', ['uuid', 'any_enum', 'integer_domain', 'text_domain', 'any_composite', 'any_enum[]']],
])('a search for %s gives those rows', (search, expected) => {
  expect(names(search)).toEqual(expected);
  expect(searchMatrix('postgres', search).remark).toBeUndefined();
});

test.each([
  ['postgres numeric to clickhouse peerdb', { tools: ['peerdb'], to: 'clickhouse', types: 'numeric' }],
  ['How does AWS DMS load jsonb into Redshift?', { tools: ['dms'], to: 'redshift', types: 'jsonb' }],
  ['PostgreSQL uuid -> SQL Server', { tools: [], to: 'sqlserver', types: 'uuid' }],
  ['postgres to postgres money', { tools: [], to: 'postgres', types: 'money' }],
  ['artie vs peerdb', { tools: ['artie', 'peerdb'], to: undefined, types: '' }],
])('the question "%s" names its route', (search, named) => {
  expect(searchMatrix('postgres', search)).toMatchObject({ named, remark: undefined });
});

test.each([
  ['timestampz', 'timestamptz'],
  ['jsonn', 'json'],
  ['numeric to clickhose', 'numeric to clickhouse'],
])('a search for %s suggests %s', (search, suggestion) => {
  expect(searchMatrix('postgres', search).suggestion).toBe(suggestion);
});

test.each(['Fivetran', 'fivetran numeric to snowflake', 'my tool is not listed'])(
  '%s asks for another tool',
  (search) => {
    expect(searchMatrix('postgres', search)).toMatchObject({ asksForOtherTool: true, remark: undefined });
  },
);

test('a refused declaration keeps its reason beside a destination too', () => {
  expect(searchMatrix('postgres', 'numeric(2000) to clickhouse')).toMatchObject({
    rows: [],
    remark: expect.stringMatching(/between 1 and 1000/),
  });
});
