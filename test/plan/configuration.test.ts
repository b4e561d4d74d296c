import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { listRoutes, makeRoute } from '../../lib/answers/routes';
import { yamlText } from '../../lib/formats/yaml';
import { routeOfRecording } from '../../lib/probe/recorded/tool';
import { readRecording } from '../../lib/probe/recording-file';
import { at, HOSTILE, HOSTILE_NAMES, peerdb } from '../review/support';
import { planOf } from './support';

// The lab starts the real tools from these files. These tests cover the names and choices that Pagila does not have.

const SHOP = `CREATE SCHEMA billing;
CREATE TABLE users (id int PRIMARY KEY, age int, total numeric, password text);
CREATE TABLE billing.invoices (id int PRIMARY KEY);
CREATE TABLE keyless (n int);`;
const WITHOUT_PASSWORD = { leftOut: [at('users', 'password')] };
const WITHOUT_HOSTILE = { leftOut: HOSTILE_NAMES.map((name) => at('hostile', name)) };

describe('PeerDB', () => {
  const mirrorOf = async (...given) => JSON.parse((await planOf(...given)).file('mirror.json')).connectionConfigs;

  test('the mirror has the settings, scope and overrides, and only tables that are published', async () => {
    const overrides = [
      { ...at('users', 'total'), settings: { destination_type: 'Decimal(38, 2)' } },
      { ...at('users', 'age'), settings: { nullable_enabled: 'true' } },
      { ...at('users', 'password'), settings: { nullable_enabled: 'true' } },
    ];
    const route = peerdb('clickhouse', { engine: 'MergeTree', PEERDB_CLICKHOUSE_BINARY_FORMAT: 'hex' });
    const mirror = await mirrorOf(SHOP, route, { ...WITHOUT_PASSWORD, overrides });
    expect(mirror.env).toMatchObject({ PEERDB_CLICKHOUSE_BINARY_FORMAT: 'hex', PEERDB_NULLABLE: 'false' });
    const engine = 'CH_ENGINE_MERGE_TREE';
    expect(mirror.tableMappings).toHaveLength(2);
    expect(mirror.tableMappings).toContainEqual({
      sourceTableIdentifier: 'billing.invoices',
      destinationTableIdentifier: 'billing_invoices',
      engine,
    });
    expect(mirror.tableMappings).toContainEqual({
      sourceTableIdentifier: 'public.users',
      destinationTableIdentifier: 'users',
      exclude: ['password'],
      columns: [
        { sourceName: 'total', destinationType: 'Decimal(38,2)' },
        { sourceName: 'age', nullableEnabled: true },
      ],
      engine,
    });
  });

  test('a snapshot needs no publication', async () => {
    const mirror = await mirrorOf(SHOP, peerdb('postgres'), { snapshotOnly: true });
    expect([mirror.initialSnapshotOnly, mirror.publicationName, mirror.tableMappings.length]).toEqual([
      true,
      undefined,
      3,
    ]);
  });
});

describe('Debezium', () => {
  const sourceOf = async (schema, choices) =>
    JSON.parse((await planOf(schema, makeRoute({ tool: 'debezium' }), choices)).file('source-connector.json')).config;

  test('it never creates a publication, and reads partitions through their table', async () => {
    expect(await sourceOf(SHOP, WITHOUT_PASSWORD)).toMatchObject({
      'publication.autocreate.mode': 'disabled',
      'publish.via.partition.root': 'true',
      'table.include.list': expect.not.stringContaining('keyless'),
      'column.exclude.list': 'public\\.users\\.password',
    });
  });

  test('each pattern matches one name', async () => {
    const patterns = (await sourceOf(HOSTILE, WITHOUT_HOSTILE))['column.exclude.list'].split(',');
    const matches = patterns.map((pattern) =>
      HOSTILE_NAMES.filter((name) => new RegExp(`^${pattern}$`).test(`public.hostile.${name}`)),
    );
    expect(matches).toEqual(HOSTILE_NAMES.map((name) => [name]));
  });

  test('a left-out table whose name differs only in case is not matched', async () => {
    const config = await sourceOf(`${SHOP} CREATE TABLE "Users" (id int PRIMARY KEY)`, { only: [at('users')] });
    expect(config['table.include.list']).toBe('(?-i)public\\.users');
  });
});

test('dlt’s script has users’ names only in one-line strings', async () => {
  const script = (await planOf(HOSTILE, makeRoute({ tool: 'dlt' }), WITHOUT_HOSTILE)).file('pipeline.py');
  expect(JSON.parse(/^ +"hostile": (.*),$/m.exec(script)[1])).toEqual(HOSTILE_NAMES);
  expect(script).not.toMatch(/[^\P{Cc}\n]/u);
});

test('Sling’s streams have the keys and columns, and no name that it would take for a pattern', async () => {
  const route = makeRoute({ tool: 'sling', settings: { mode: 'incremental' } });
  const { file, conditions } = await planOf(`${SHOP} CREATE TABLE "a*" (id int PRIMARY KEY)`, route, WITHOUT_PASSWORD);
  expect(file('replication.yaml')).toContain(`  "\\"public\\".\\"users\\"":
    object: "public.users"
    primary_key:
      - "id"
    select:
      - "-password"
`);
  expect(file('replication.yaml')).not.toContain('a*');
  expect(conditions[0]).toMatchObject({ places: ['a*'], blocks: true });
});

test('Sling cannot leave a column out of a table that has a quote in another column’s name', async () => {
  const schema = 'CREATE TABLE users (id int, "a""b" int, password text)';
  const route = makeRoute({ tool: 'sling' });
  expect((await planOf(schema, route)).file('replication.yaml')).toContain('users');
  expect((await planOf(schema, route, WITHOUT_PASSWORD)).summary.readiness).toBe('blocked');
});

test('YAML quotes whatever could be read as something else', () => {
  expect(yamlText({ no: 'yes', 'a: b': ['x\n# y\u0085', { n: 1, m: [] }], gone: undefined })).toBe(
    '"no": "yes"\n"a: b":\n  - "x\\n# y\\u0085"\n  - "n": 1\n    "m": []\n',
  );
});

test.each(listRoutes())('$tool into $to says of its configuration whether it was run', async (route) => {
  const { summary } = await planOf(SHOP, route);
  const [, configuration] = summary.sections.find(({ title }) => title === 'Steps').items;
  const canRun = /peerdb|debezium|dlt|sling/.test(route.tool) && !/snowflake|bigquery|elasticsearch/.test(route.to);
  if (!canRun) expect(configuration.text).toContain('not run');
  expect(configuration.text).toMatch(/not run|We ran/);
});

test('other tools and recordings get a checklist', async () => {
  const route = makeRoute({ tool: 'artie', settings: { softDelete: 'true' } });
  expect((await planOf(SHOP, route, WITHOUT_PASSWORD)).file('checklist.md')).toMatch(
    /not run.*Set `softDelete` to `true`.*`users`.*Leave out `password`/s,
  );
  const recorded = routeOfRecording(readRecording(readFileSync('recordings/debezium-kafka.json', 'utf8'), 'recording'));
  expect((await planOf(SHOP, recorded)).file('checklist.md')).toContain('settings that were measured');
});
