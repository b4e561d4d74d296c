import { afterAll, expect, test } from 'vitest';
import { plainValue } from '../../lib/model/plain';
import { delimiterOf, printArray } from '../../lib/model/text/array';
import { parseJson, printJson } from '../../lib/model/text/json';
import { baseName, underlying } from '../../lib/model/types';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { openPostgres } from '../../lib/sources/postgres/values';
import { meansTheSame } from '../rules/meaning';
import { asker } from '../support/ask';
import { openOracle } from '../support/postgres';
import { DECLARED } from '../support/values';
import { arrivals, emittedTypes } from './predictions';

const [oracle, postgres, ask] = [await openOracle(), await openPostgres(), await asker('peerdb')];
afterAll(() => Promise.all([oracle.close(), postgres.close()]));

/** One of our values as text to insert into a column of the type. */
function input(column, value) {
  const type = underlying(column);
  if (value === null) return null;
  if (type.kind === 'array') {
    const json = /^jsonb?$/.test(baseName(type.element));
    const write = ({ items }) =>
      items[0]?.kind === 'array' && !json
        ? `{${items.map(write).join(delimiterOf(type.element))}}`
        : printArray(
            items.map((item) =>
              item.kind === 'null' ? null : json ? printJson(item) : input(type.element, item.value ?? item.text),
            ),
            delimiterOf(type.element),
          );
    return write(parseJson(value));
  }
  if (type.name === 'bytea') return value.replace('0x', '\\x');
  const [, year, rest] =
    (/^(?:date|timestamp)/.test(type.name) && type.kind === 'base' && /^(-\d+|0000)(.*)/.exec(value)) || [];
  return year ? `${String(1 - Number(year)).padStart(4, '0')}${rest} BC` : value;
}

test('it accepts every type that a tool asks for, unless we say that it fails', async () => {
  const types = [...emittedTypes('postgres')];
  const refused = [];
  for (const [type] of types)
    await oracle.exec(`CREATE TABLE accepts (v ${type}); DROP TABLE accepts`).catch(() => refused.push(type));
  expect(types.length).toBeGreaterThan(100);
  expect(refused).toContain('numeric(5,2046)');
  expect(types.filter(([type, fails]) => refused.includes(type) && !fails)).toEqual([]);
});

test('each value that we say arrives is stored as that value', async () => {
  const faults = [];
  let checked = 0;
  for (const [column, set] of await arrivals(postgres, 'postgres')) {
    const type = parseType(column, DECLARED);
    // PostGIS holds a line of one point, but reads it only as EWKB.
    const values = [...set].filter((value) => !value?.endsWith('LINESTRING (1 1)'));
    const stored = await postgres.readMany(
      type,
      values.map((value) => input(type, value)),
    );
    values.forEach((value, at) => {
      const { text, error } = stored[at];
      if (error || !meansTheSame(type, text && plainValue(type, text), value))
        faults.push(`${column}: ${value} gives ${error ?? text}`);
    });
    checked += values.length;
  }
  expect(faults.slice(0, 10)).toEqual([]);
  expect(checked).toBeGreaterThan(1500);
});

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
