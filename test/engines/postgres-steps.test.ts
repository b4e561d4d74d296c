import { afterAll, expect, test } from 'vitest';
import { toJson } from '../../lib/encodings/postgres-json';
import { parseJson, printJson, sortedMembers } from '../../lib/model/text/json';
import { formatType } from '../../lib/sources/postgres/format-type';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { sampleOf } from '../../lib/sources/postgres/samples';
import { openPostgres } from '../../lib/sources/postgres/values';
import { hasOwnJsonForm } from '../../lib/tools/artie/values/arrays';
import { askValue } from '../artie/ask';
import { arrowValue } from '../cloudquery/ask';
import { asker } from '../support/ask';
import { openOracle } from '../support/postgres';
import { generateValues, TEST_TYPES } from '../support/values';

// The steps that a tool runs inside Postgres, and that store() therefore does not cover.

const [oracle, postgres, ask] = [await openOracle(), await openPostgres(), await asker('peerdb')];
afterAll(() => Promise.all([oracle.close(), postgres.close()]));

test.each([
  ['point', '(1,2)', 'POINT(1.000000 2.000000)'],
  ['date', '0044-03-15 BC', '-0043-03-15'],
  ['date', '0001-03-15 BC', '0000-03-15'],
  ['timetz', '01:00+03', '-2:00:00.000000'],
  ['timetz', '23:00-05', '28:00:00.000000'],
])('a %s column refuses what CDC sends for %s', async (type, typed, sent) => {
  await expect(postgres.read(parseType(type), sent)).rejects.toThrow(/invalid input|out of range/);
  expect((await ask.value('postgres', type, typed)).cdc.verdict).toBe('fails');
});

test('a negative zero that is staged as jsonb loses its sign', async () => {
  const { rows } = await oracle.query(`SELECT ('{"v": -0}'::jsonb ->> 'v')::float8::text AS v`);
  expect((await ask.value('postgres', 'float8', '-0')).cdc.value).toBe(rows[0].v);
});

test('array_to_json, by which Artie reads arrays, prints what we say', async () => {
  const compact = (json) => printJson(parseJson(json), { members: sortedMembers });
  for (const type of TEST_TYPES.filter((each) => each.kind === 'array' && !hasOwnJsonForm(each))) {
    const read = await postgres.readMany(type, [sampleOf(type), ...generateValues(type, 15)]);
    const texts = read.flatMap(({ text }) => text ?? []);
    const sql = `SELECT array_to_json(v::${formatType(type)})::text AS json FROM json_array_elements_text($1) AS v`;
    const { rows } = await oracle.query(sql, [texts]);
    expect(
      texts.map((text) => compact(toJson(type, text))),
      formatType(type),
    ).toEqual(rows.map(({ json }) => compact(json)));
  }
});

test.each([
  'LINESTRING(1 2, 3.5 4)',
  'MULTIPOINT(1 2, 3 4)',
  'GEOMETRYCOLLECTION(POINT(1 2), MULTIPOLYGON(((0 0, 0 1, 1 1, 0 0))))',
])('PostGIS writes the same GeoJSON for %s', async (wkt) => {
  const { rows } = await oracle.query(
    'SELECT $1::text::geometry::text AS hex, ST_AsGeoJSON($1::text::geometry) AS json',
    [wkt],
  );
  expect(JSON.parse(askValue('geometry', rows[0].hex, 'bigquery').value).geometry).toEqual(JSON.parse(rows[0].json));
});

test.each([
  ['MAC', '08:00:2b:01:02:03:04:05'],
  ['JSON', '{"a\\u0000":1}'],
])('CloudQuery’s column for a %s refuses %s', async (type, value) => {
  const { source } = arrowValue(type, value, 'postgres');
  await expect(postgres.read(parseType(source.type), value)).rejects.toThrow();
  expect(source.refused).toBe(true);
});

test.each([-2_440_589, -2_440_588, 2_145_042_905, 2_145_042_906])(
  'the Arrow day %d fits a date if we say so',
  async (day) => {
    const refused = await oracle.query(`SELECT (date '1970-01-01' + ${day})::text`).then(
      () => false,
      () => true,
    );
    expect(arrowValue('Date32', String(day), 'postgres').source.refused === true).toBe(refused);
  },
);
