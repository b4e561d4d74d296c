import { describe, expect, it } from 'vitest';
import { listRoutes, makeRoute, routeName } from '../../lib/answers/routes';
import {
  accept,
  applyOverrides,
  compareRoutes,
  findPlace,
  gateVerdict,
  placesOf,
  reviewCatalog,
  reviewJson,
  withdraw,
} from '../../lib/review';
import { hasShared, needsShared, readShared } from '../support/shared';
import { at, catalogOf, causeOf, peerdb, reviewOf, whereIs, whole } from './support';

const NULLS = 'clickhouse.null-default';
const SHOP = `
CREATE DOMAIN required AS int NOT NULL;
CREATE TABLE orders (id int PRIMARY KEY, quantity int, placed date, total numeric NOT NULL, tags text[], r required,
  doc jsonb, wide numeric(50,45), at timestamptz NOT NULL, token uuid, pause interval, bytes bytea);
CREATE TABLE lines (id int PRIMARY KEY, quantity int);`;
const EVENTS = `
CREATE TABLE events (id int, day int, note int, PRIMARY KEY (id, day)) PARTITION BY RANGE (day);
CREATE TABLE early PARTITION OF events FOR VALUES FROM (0) TO (10) PARTITION BY RANGE (id);
CREATE TABLE earliest PARTITION OF early DEFAULT;
CREATE TABLE late (note int NOT NULL, day int NOT NULL, id int NOT NULL);
ALTER TABLE events ATTACH PARTITION late DEFAULT;`;

describe('causes', () => {
  it('are one for all nullable columns, each with its own message', () => {
    const review = reviewOf(SHOP);
    const places = placesOf(causeOf(review, NULLS));
    expect(review.causes.filter(({ id }) => id === NULLS)).toHaveLength(1);
    expect(places.find(({ column }) => column === 'quantity').message).toMatch(/arrives as 0\./);
    expect(review.causes.find(({ id }) => id === 'clickhouse.null-default').message).toMatch(/each type’s default/);
    expect(places.find(({ column }) => column === 'token').message).toMatch(/all-zero UUID/);
    expect(whereIs(review, NULLS)).not.toContain('orders.r');
  });

  it('show both phases where they differ', () => {
    const review = reviewOf('CREATE TABLE t (id int PRIMARY KEY, d date NOT NULL)');
    expect(causeOf(review, 'peerdb.infinite-date').examples.map(({ phase, after }) => [phase, after.value])).toEqual([
      ['snapshot', '1970-01-01'],
      ['cdc', '1900-01-01'],
    ]);
  });

  it('keep a year-9999 "never" in view without counting it', () => {
    const review = reviewOf('CREATE TABLE t (id int PRIMARY KEY, ends timestamp NOT NULL)');
    expect(review.causes[0]).toMatchObject({ id: 'peerdb.after-2299', tier: 'watch' });
    expect([gateVerdict(review), gateVerdict(review, true)]).toEqual(['exact', 'lossy']);
  });

  it('tell apart types of one name from different schemas’ texts', () => {
    const text = (base) => `CREATE DOMAIN d AS ${base}; CREATE TABLE t (v d PRIMARY KEY)`;
    expect(['int2', 'int8'].map((base) => reviewOf(text(base)).tables[0].columns[0].type)).toEqual(['Int16', 'Int64']);
  });

  it('come at once for composites that nest each other twice', () => {
    const types = Array.from({ length: 60 }, (_, n) => `CREATE TYPE c${n + 1} AS (a c${n}, b c${n});`);
    const review = reviewOf(`CREATE TYPE c0 AS (a text); ${types.join('')} CREATE TABLE t (id int PRIMARY KEY, v c60)`);
    expect(whereIs(review, 'peerdb.unchanged-toast')).toEqual(['t (v)']);
  });
});

describe.each(listRoutes().map((route) => [routeName(route), route]))('%s', (_, route) => {
  const catalog = catalogOf(`${SHOP} CREATE TABLE keyless (n int); CREATE TABLE timed (at timestamptz PRIMARY KEY);`);
  const review = reviewCatalog(catalog, route);

  it('is plain data', () => {
    expect(structuredClone(review)).toEqual(review);
  });

  it('gates on the worst verdict of any table or column', () => {
    expect(gateVerdict(review)).toBe(review.summary.verdict);
    const all = review.causes.reduce((choices, cause) => accept(choices, cause, 'Known'), {});
    expect(gateVerdict(reviewCatalog(catalog, route, all), true)).toBe('exact');
  });

  it('offers only settings and overrides that cure', () => {
    const left = (tried, { key }) => tried.causes.find((cause) => cause.key === key)?.placeCount ?? 0;
    const failures = review.causes.filter((cause) => {
      const { setting, override } = cause.fix;
      const settings = setting && { [setting.name]: setting.value };
      const bySetting = setting && reviewCatalog(catalog, makeRoute({ ...route, settings }));
      const byOverride = override && reviewCatalog(catalog, route, applyOverrides({}, cause));
      return (
        (bySetting && left(bySetting, cause) > cause.placeCount - cause.curedCount) ||
        (byOverride && left(byOverride, cause) > placesOf(cause).filter(({ fix }) => !fix.override).length)
      );
    });
    expect(failures.map(({ key }) => key)).toEqual([]);
  });
});

describe('choices', () => {
  it('leave tables and columns out', () => {
    const review = reviewOf(SHOP, peerdb(), { leftOut: [at('orders'), at('lines', 'quantity')] });
    expect(review.causes).toEqual([]);
    expect(review.summary).toMatchObject({ tables: 1, columns: 1, leftOut: { tables: 1, columns: 1 } });
  });

  it('keep only what is picked', () => {
    const review = reviewOf(SHOP, peerdb(), { only: [at('orders', 'id'), at('orders', 'quantity')] });
    expect(whereIs(review, NULLS)).toEqual(['orders.quantity']);
  });

  it('drop what concerns CDC from a snapshot', () => {
    const review = reviewOf(SHOP, peerdb(), { snapshotOnly: true });
    expect(causeOf(review, 'peerdb.unchanged-toast')).toBeUndefined();
    expect(review.notes.map(({ id }) => id)).toEqual(['peerdb.nothing-nullable']);
  });

  it('override one column, and are ignored where the route has no such setting', () => {
    const choices = applyOverrides({}, causeOf(reviewOf(SHOP), NULLS), [at('lines', 'quantity')]);
    expect(reviewOf(SHOP, peerdb(), choices).tables.find(({ name }) => name === 'lines').columns[1].type).toBe(
      'Nullable(Int32)',
    );
    expect(reviewOf(SHOP, peerdb('snowflake'), choices)).toEqual(reviewOf(SHOP, peerdb('snowflake')));
  });

  it('accept a cause only in the places that it had', () => {
    const old = 'CREATE TABLE t (id int PRIMARY KEY, a int);';
    const cause = causeOf(reviewOf(old), NULLS);
    const choices = accept({}, cause, 'Zero is fine');
    expect(gateVerdict(reviewOf(old, peerdb(), choices))).toBe('exact');
    expect(gateVerdict(reviewOf(old, peerdb(), withdraw(choices, cause)))).toBe('lossy');
    const grown = reviewOf(`${old} ALTER TABLE t ADD b int;`, peerdb(), choices);
    expect(gateVerdict(grown)).toBe('lossy');
    expect(placesOf(causeOf(grown, NULLS)).map(({ accepted }) => accepted)).toEqual(['Zero is fine', undefined]);
  });

  it('find what a user names', () => {
    const catalog = catalogOf('CREATE TABLE a.t ("X.y" int); CREATE TABLE b.t (id int); CREATE TABLE orders (id int);');
    expect(findPlace(catalog, 'orders.id')).toEqual(at('orders', 'id'));
    expect(findPlace(catalog, 'a.t."X.y"')).toEqual({ schema: 'a', table: 't', column: 'X.y' });
    expect(() => findPlace(catalog, 't')).toThrow('could be a.t or b.t');
    expect(() => findPlace(catalog, 'ordres')).toThrow('Did you mean "orders"?');
  });
});

describe('partitions', () => {
  it('count once, under their parent', () => {
    const review = reviewOf(EVENTS);
    expect(review.summary).toMatchObject({ tables: 1, partitions: 3, columns: 3 });
    expect(whereIs(review, NULLS)).toEqual(['events.note']);
  });

  it('are listed in the JSON, each with its own columns', () => {
    const { tables } = JSON.parse(whole(reviewJson(reviewOf(EVENTS))));
    expect(tables.map(({ name }) => name).sort()).toEqual(['earliest', 'early', 'events', 'late']);
    const late = tables.find(({ name }) => name === 'late');
    expect(late.columns.map(({ name, notNull }) => `${name} ${notNull}`)).toEqual(['note true', 'day true', 'id true']);
  });

  it('stand alone when picked without their parent, and go when it is left out', () => {
    const { tables } = reviewOf(EVENTS, peerdb(), { only: [at('early')] });
    expect(tables.map(({ name, partitions }) => [name, partitions.length])).toEqual([['early', 1]]);
    expect(reviewOf(EVENTS, peerdb(), { leftOut: [at('events')] }).tables).toEqual([]);
  });
});

it('compares routes by the columns where they differ', () => {
  const catalog = catalogOf('CREATE TABLE t (id int PRIMARY KEY, a int, b int, c bool NOT NULL)');
  const { routes, partings, alike } = compareRoutes(catalog, [peerdb(), peerdb('bigquery')]);
  expect(routes.map(({ summary }) => summary.verdicts.lossy)).toEqual([2, 0]);
  expect(partings).toMatchObject([
    { cells: [{ verdict: 'lossy' }, { verdict: 'exact' }], places: [at('t', 'a'), at('t', 'b')] },
  ]);
  expect(alike).toBe(2);
});

describe.skipIf(!hasShared)(needsShared('Pagila into ClickHouse'), () => {
  it('has a handful of things to decide', () => {
    const { summary } = reviewOf(readShared('corpus/pagila.sql'));
    expect(summary.decisions).toBeGreaterThan(1);
    expect(summary.decisions).toBeLessThanOrEqual(6);
  });
});
