import { describe, expect, test } from 'vitest';
import { allSettings } from '../../lib/answers/routes';
import { reviewRetype } from '../../lib/review';
import { artie } from '../../lib/tools/artie';
import { changesAfter } from '../review/support';
import { askType, on, route, typeNamed } from './ask';

const column = (name, type, more) => ({ name, type: typeNamed(type), declared: type, notNull: false, ...more });
const typeIn = (to, settings) => (each) => on('implemented', askType(each.declared, to, settings)).type;

function plan(to, columns, { settings, cdc = true, ...more } = {}) {
  const table = {
    schema: 'public',
    name: 'Orders',
    columns: [column('id', 'int', { notNull: true }), ...columns],
    primaryKey: ['id'],
    replicaIdentity: { kind: 'default' },
    uniqueKeys: [],
    ...more,
  };
  const types = table.columns.map(typeIn(to, settings));
  const request = { table, whole: table, partitions: [], types, from: 'postgres', to, cdc };
  return artie.table({ ...request, settings: allSettings(route(to, settings)) });
}

const names = ({ definition }) => definition.columns.map(({ name }) => name);
const causes = ({ findings }) => findings.map(({ cause, columns = [] }) => [cause.id, ...columns].join(' '));

describe('tables', () => {
  test('a schema’s name goes into Kafka’s topic too', () => {
    expect(causes(plan('snowflake', [], { schema: 'größe' }))).toEqual(['artie.topic-name']);
    expect(causes(plan('snowflake', [], { schema: 'a-b.c_1' }))).toEqual([]);
  });

  const awkward = ['1st Name', 'a#b', 'case', '_table', 'Straße'].map((name) => column(name, 'int'));

  test('names are escaped and recased', () => {
    expect(names(plan('postgres', awkward))).toEqual(['id', 'col_1st__name', 'a__b', 'case', '_table', 'straße']);
    expect(names(plan('snowflake', awkward))).toEqual(['ID', 'COL_1ST__NAME', 'A__B', 'COL_CASE', '_TABLE', 'STRAßE']);
    expect(names(plan('clickhouse', awkward))).toContain('col__table');
    expect(causes(plan('snowflake', awkward))).toEqual(['artie.column-renamed 1st Name a#b case']);
    const tables = ['snowflake', 'redshift', 'iceberg', 'bigquery'].map((to) => plan(to, []).definition.name);
    expect(tables).toEqual(['ORDERS', 'orders', 'orders', 'Orders']);
  });

  test('metadata columns are opt-in', () => {
    expect(names(plan('bigquery', []))).toEqual(['id']);
    const switches = artie.settings.filter(({ name }) => /^include|softDelete/.test(name));
    const settings = Object.fromEntries(switches.map(({ name }) => [name, 'true']));
    expect(plan('bigquery', [], { settings }).definition.columns.slice(1)).toEqual([
      { name: '__artie_delete', type: 'bool' },
      { name: '__artie_updated_at', type: 'timestamp' },
      { name: '__artie_db_updated_at', type: 'timestamp' },
      { name: '__artie_operation', type: 'string' },
      { name: '__artie_source_metadata', type: 'json' },
      { name: '__artie_full_source_table_name', type: 'string' },
    ]);
    expect(plan('clickhouse', []).definition.columns).toContainEqual({ name: '__artie_delete', type: 'UInt8' });
  });

  test('a history table has a suffix, the operation and no key', () => {
    const history = plan('postgres', [], { settings: { mode: 'history' } });
    expect(history.definition.name).toBe('Orders__history');
    expect(history.definition.primaryKey).toBeUndefined();
    expect(names(history)).toEqual(['id', '__artie_operation']);
  });

  test('a table needs a primary key, and a unique index is offered as one', () => {
    const [finding] = plan('snowflake', [], { primaryKey: [], uniqueKeys: [{ name: 'u', columns: ['id'] }] }).findings;
    expect(finding.cause.verdict).toBe('fails');
    expect(finding.sql).toBe('ALTER TABLE public."Orders" ADD PRIMARY KEY (id);');
  });

  test('unchanged large values are lost only where rows are appended', () => {
    const body = [column('body', 'text')];
    expect(causes(plan('snowflake', body))).toEqual([]);
    for (const to of ['clickhouse', 'parquet']) expect(causes(plan(to, body))).toEqual(['artie.unchanged-toast body']);
    expect(causes(plan('snowflake', body, { settings: { mode: 'history' } }))).toEqual(['artie.unchanged-toast body']);
    expect(causes(plan('clickhouse', body, { replicaIdentity: { kind: 'full' } }))).toEqual([]);
    expect(causes(plan('clickhouse', body, { cdc: false }))).toEqual([]);
  });
});

describe('schema changes', () => {
  const effect = (sql, to = 'snowflake', settings = {}) =>
    changesAfter('CREATE TABLE t (id int PRIMARY KEY, a int)', `ALTER TABLE t ${sql}`, route(to, settings))[0];

  test('an added column’s default is backfilled on a merge only', () => {
    const add = 'ADD b int NOT NULL DEFAULT 5';
    expect(effect(add)).toMatchObject({ verdict: 'exact', columns: [{ name: 'B', type: 'int' }] });
    expect(effect(add, 'clickhouse').oldRows).toBe('Old rows show 0, where Postgres has 5.');
    expect(effect('ADD b box').verdict).toBe('fails');
  });

  test('a dropped column stays unless dropDeletedColumns is on', () => {
    expect(effect('DROP a').columns).toHaveLength(1);
    expect(effect('DROP a', 'snowflake', { dropDeletedColumns: 'true' }).columns).toEqual([]);
  });

  test('a rename is an add and a drop, unless only the case changes', () => {
    expect(effect('RENAME a TO b')).toMatchObject({ verdict: 'lossy', columns: [{ name: 'A' }, { name: 'B' }] });
    expect(effect('RENAME a TO "A"')).toMatchObject({ ownVerdict: 'exact', columns: [{ name: 'A' }] });
  });

  test.each([
    ['int', 'bigint', 'snowflake', {}, 'exact', undefined],
    ['int', 'float8', 'snowflake', {}, 'fails', 'an error'],
    ['int', 'float8', 'snowflake', { skipBadIntegers: 'true' }, 'lossy', 'NULL'],
    ['int', 'float8', 'bigquery', {}, 'lossy', '1'],
    ['int', 'float8', 'clickhouse', {}, 'lossy', '1'],
    ['int', 'text', 'postgres', {}, 'fails', 'an error'],
    ['text', 'int', 'snowflake', {}, 'reshaped', undefined],
    ['numeric(10,2)', 'numeric(14,4)', 'snowflake', {}, 'fails', 'an error'],
    ['numeric(10,2)', 'numeric(12,4)', 'snowflake', {}, 'lossy', '0.12'],
    ['numeric(10,2)', 'numeric(8,2)', 'snowflake', {}, 'exact', undefined],
    ['numeric(10,2)', 'numeric(20,2)', 'postgres', {}, 'fails', 'an error'],
    ['time', 'interval', 'mysql', {}, 'unknown', undefined],
  ])('%s to %s in %s with %o', (before, after, to, settings, verdict, arrives) => {
    const result = reviewRetype(route(to, settings), typeNamed(before), typeNamed(after));
    expect([result.ownVerdict, result.example?.after]).toEqual([verdict, arrives]);
    expect(result.columns[0].type).toBe(typeIn(to)({ declared: before }));
  });
});
