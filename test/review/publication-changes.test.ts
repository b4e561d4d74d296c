import { expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { changesAfter, peerdb } from './support';

const SCHEMA = `CREATE SCHEMA shop;
CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL);
CREATE TABLE shop.u (id int PRIMARY KEY);
CREATE PUBLICATION pipe FOR TABLE t, TABLES IN SCHEMA shop;`;

const narrowed = (sql, choices, route = peerdb()) =>
  changesAfter(SCHEMA, sql, route, choices)
    .filter(({ kind }) => kind === 'publication' || kind === 'drop-table')
    .map(({ table, verdict, change }) => `${table} ${verdict}: ${change}`);

test.each([
  ['ALTER PUBLICATION pipe DROP TABLE t', { t: 'its changes' }],
  ['DROP PUBLICATION pipe', { t: 'its changes', u: 'its changes' }],
  ['ALTER PUBLICATION pipe RENAME TO other', { t: 'its changes', u: 'its changes' }],
  ['ALTER TABLE shop.u SET SCHEMA public', { u: 'its changes' }],
  ["ALTER PUBLICATION pipe SET (publish = 'insert, update, truncate')", { t: 'its deletes', u: 'its deletes' }],
  ['ALTER PUBLICATION pipe SET TABLE t (id), shop.u', { t: 'its column n' }],
  ['ALTER PUBLICATION pipe SET TABLE t WHERE (id > 0), shop.u', { t: 'its rows outside a new filter' }],
])('%s cuts off changes', (sql, lost) => {
  const expected = (verdict) =>
    Object.entries(lost).map(([table, what]) => `${table} ${verdict}: publication pipe no longer sends ${what}`);
  expect(narrowed(sql, { publication: 'pipe' }).sort()).toEqual(expected('lossy'));
  expect(narrowed(sql, {}).sort()).toEqual(expected('unknown'));
});

test.each([
  'ALTER TABLE t RENAME TO v; ALTER TABLE v RENAME n TO m',
  'ALTER TABLE t DROP n',
  'DROP PUBLICATION pipe; CREATE PUBLICATION pipe FOR ALL TABLES',
  'CREATE TABLE v (id int PRIMARY KEY); ALTER PUBLICATION pipe ADD TABLE v',
])('%s leaves every table published', (sql) => {
  expect(narrowed(sql, { publication: 'pipe' })).toEqual([]);
});

test('a publication does not matter for a table that is left out, a batch tool or another pipeline', () => {
  const sql = 'ALTER PUBLICATION pipe DROP TABLE t';
  expect(narrowed(sql, { leftOut: [{ schema: 'public', table: 't' }] })).toEqual([]);
  expect(narrowed(sql, {}, makeRoute({ tool: 'dlt' }))).toEqual([]);
  const both = `${SCHEMA} CREATE PUBLICATION ours FOR ALL TABLES;`;
  expect(changesAfter(both, sql, peerdb(), { publication: 'ours' })).toEqual([]);
});
