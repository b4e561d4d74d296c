import { expect, it } from 'vitest';
import { listRoutes, makeRoute } from '../../lib/answers/routes';
import { compareRoutes, placeName } from '../../lib/review';
import { BILLING } from '../support/billing-schema';
import { catalogOf, peerdb } from './support';

const billing = catalogOf(BILLING);
const snowflake = compareRoutes(billing, listRoutes({ to: 'snowflake' }));
const toolIn = ({ routes }, tool) => routes.find(({ route }) => route.tool === tool);

it('does not let a tool win that stores numbers as text and does no CDC', () => {
  const cloudquery = toolIn(snowflake, 'cloudquery');
  expect(cloudquery.summary.verdicts.lossy).toBe(0);
  expect(cloudquery.numbersAsText).toBeGreaterThanOrEqual(BILLING.match(/ numeric/g).length);
  expect(cloudquery.caveats).toEqual(expect.arrayContaining(['does no CDC', expect.stringContaining('2023')]));
  expect(cloudquery.fit).toBe('conditions');
  expect(cloudquery.rank).toBeGreaterThan(toolIn(snowflake, 'artie').rank);
});

it('ranks what is assumed or deprecated last, and says so', () => {
  expect(toolIn(snowflake, 'rivery').fit).toBe('unknown');
  expect(toolIn(snowflake, 'peerdb')).toMatchObject({ fit: 'deprecated', rank: snowflake.routes.length });
  expect(snowflake.advice).toHaveLength(3);
  expect(snowflake.advice[2]).toMatch(/too little of .*Rivery.*PeerDB is deprecated/);
});

it('calls no route good while a column is unknown', () => {
  const columns = Array.from({ length: 20 }, (_, n) => `c${n} int NOT NULL`).join();
  const fitWith = (more) =>
    compareRoutes(catalogOf(`CREATE TABLE t (id int PRIMARY KEY, ${columns}${more})`), [peerdb()]).routes[0].fit;
  expect([fitWith(''), fitWith(', x undeclared NOT NULL')]).toEqual(['good', 'conditions']);
});

it('finds and reports the settings that help this schema, and no others', () => {
  const [compared] = compareRoutes(billing, [peerdb()]).routes;
  expect(compared.best.settings).toMatchObject({ PEERDB_NULLABLE: 'true' });
  expect(compared.best.summary.verdicts.lossy).toBeLessThan(compared.defaults.summary.verdicts.lossy);
  expect(compared.summary).toEqual(compared.defaults.summary);
  const [plain] = compareRoutes(catalogOf('CREATE TABLE t (id int PRIMARY KEY)'), [peerdb()]).routes;
  expect(plain.best.settings).toEqual({});
});

it('shows the defaults beside the settings that the user gave', () => {
  const catalog = catalogOf('CREATE TABLE t (id int PRIMARY KEY, n int)');
  const [compared] = compareRoutes(catalog, [peerdb('clickhouse', { PEERDB_NULLABLE: 'true' })]).routes;
  expect([compared.defaults, compared].map(({ summary }) => summary.verdicts.lossy)).toEqual([1, 0]);
});

it('names refused tables, and says how deletes and schema changes arrive', () => {
  const [compared] = compareRoutes(billing, [peerdb()]).routes;
  expect(compared.refusedTables.map(placeName).sort()).toEqual([
    'coupons_plans',
    'import_errors',
    'partman.maintenance_log',
    'schema_migrations',
  ]);
  expect(compared).toMatchObject({
    cdc: true,
    deletes: ['marked'],
    schemaChanges: { add: 'follows', rename: 'new column' },
  });
  expect(Object.values(compared.evidence).reduce((sum, n) => sum + n)).toBe(compared.summary.columns);
});

it('does not hold the lack of CDC against a tool where only a first copy is made', () => {
  const route = makeRoute({ tool: 'cloudquery', to: 'snowflake' });
  expect(compareRoutes(billing, [route], { snapshotOnly: true }).routes[0].caveats).not.toContain('does no CDC');
});
