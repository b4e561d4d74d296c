import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../lib/errors';
import { PACKED_CATALOG, packCatalog, unpackCatalog } from '../../lib/links/catalog';
import { isSavedReview, readSavedReview, writeSavedReview } from '../../lib/links/saved-review';
import { gateVerdict, reviewCatalog } from '../../lib/review';
import { hasShared, needsShared, readShared } from '../support/shared';
import { at, catalogOf, HOSTILE, peerdb } from './support';

const FIXTURE = readFileSync(new URL('../fixtures/review-format-1.json', import.meta.url), 'utf8');
const travelled = (catalog) => unpackCatalog(PACKED_CATALOG.parse(JSON.parse(JSON.stringify(packCatalog(catalog)))));

describe('a packed catalog', () => {
  it('comes back as it was', () => {
    const catalog = catalogOf(`${HOSTILE}
      CREATE TYPE pair AS (a int[], b interval day to second(3)); CREATE DOMAIN d AS pair[] NOT NULL CHECK (true);
      CREATE UNLOGGED TABLE t (a d, b geometry(PointZ, 4326), c numeric(5,-2) DEFAULT random(), e ext.hstore, f tsrange,
        g int NOT NULL UNIQUE, h int GENERATED ALWAYS AS (g) STORED, i mystery(3), j geography(Polygon));
      ALTER TABLE t REPLICA IDENTITY USING INDEX t_g_key; CREATE TABLE u () INHERITS (t);
      CREATE TABLE p (id int) PARTITION BY LIST (id); CREATE TABLE q PARTITION OF p DEFAULT;
      CREATE PUBLICATION pub FOR TABLE p (id) WHERE (id > 0) WITH (publish = 'insert');`);
    expect(travelled(catalog)).toEqual(catalog);
  });

  it.skipIf(!hasShared).each(['pagila', 'every-type', 'migrations'])(needsShared('keeps %s'), (name) => {
    const catalog = catalogOf(readShared(`corpus/${name}.sql`));
    expect(travelled(catalog)).toEqual(catalog);
  });

  const INT = ['base', 'int4', [], '', ''];
  const forged = (types, table = {}) => ({
    from: 'postgres',
    types,
    declared: [],
    tables: [{ schema: 's', name: 't', columns: [['c', 0, 0]], ...table }],
  });
  const tower = (levels, level) => [INT, ...Array.from({ length: levels }, (_, n) => level(n))];

  it.each([
    ['a base name', forged([['base', 'int); DROP TABLE x; --', [], '', '']])],
    ['a length', forged([['base', 'varchar', ['1); DROP'], '', '']])],
    ['a shape', forged([['base', 'geometry', ['Point); DROP'], '', '']])],
    ['an interval’s fields', forged([['base', 'interval', [], '', 'day; DROP']])],
    ['a modifier', forged([['unknown', 's', 'u', ['1); DROP']]])],
    ['a foreign type', forged([['foreign', 'NUMBER']])],
    ['a type that holds itself', forged([['array', 0]])],
    ['a missing type', forged([])],
    ['a missing key column', forged([INT], { key: ['x'] })],
    ['a partition of itself', forged([INT], { partitionKey: [], partitionOf: ['s', 't'] })],
    ['deep nesting', forged(tower(1001, (n) => ['domain', 's', `d${n}`, n, false, false]))],
    [
      'doubling',
      forged(
        tower(40, (n) => [
          'composite',
          's',
          `c${n}`,
          [
            ['a', n],
            ['b', n],
          ],
        ]),
      ),
    ],
  ])('is refused with %s forged', (_, packed) => {
    expect(() => unpackCatalog(PACKED_CATALOG.parse(packed))).toThrow(InputError);
  });
});

describe('a saved review', () => {
  it.each([
    ['in a code fence', `\n\`\`\`json\n${FIXTURE}\`\`\`\n`],
    ['as Windows saves it', `\ufeff${FIXTURE.replaceAll('\n', '\r\n')}`],
  ])('opens %s', (_, text) => {
    expect(isSavedReview(text)).toBe(true);
    expect(readSavedReview(text)).toEqual(readSavedReview(FIXTURE));
  });

  it('of format 1 always opens', () => {
    const { route, choices, catalog } = readSavedReview(FIXTURE);
    expect(route).toEqual(peerdb('clickhouse', { PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING: 'true' }));
    expect(catalog.tables.map(({ name }) => name).sort()).toEqual(['events', 'events_rest', 'orders', 'scratch']);
    const review = reviewCatalog(catalog, route, choices);
    expect(review.tables.find(({ name }) => name === 'orders').columns[2].type).toBe('Nullable(Int32)');
    expect([review.summary.verdict, gateVerdict(review)]).toEqual(['lossy', 'reshaped']);
  });

  it('comes back as it was, also reformatted or with Windows line ends', () => {
    const saved = {
      route: peerdb('bigquery'),
      choices: { leftOut: [at('hostile', 'a"b')] },
      catalog: catalogOf(HOSTILE),
    };
    const text = writeSavedReview(saved);
    for (const form of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`, JSON.stringify(JSON.parse(text), null, 4)])
      expect(readSavedReview(form)).toEqual(saved);
  });

  it.each([
    [FIXTURE.slice(0, -40), 'cut short'],
    [FIXTURE.replace('"int4"', '"int8"'), 'no longer matches its checksum'],
    [FIXTURE.replace('"reason"', '"why"'), 'at "choices.accepted.0.reason"'],
    [FIXTURE.replace('"format": 1', '"format": 3'), 'newer typeatlas'],
    [FIXTURE.replace('"clickhouse"', '"clickhose"'), 'Did you mean "clickhouse"'],
    ['{"a": 1}', 'not a review'],
    ['CREATE TABLE t ()', 'not a review'],
  ])('says what is wrong with damaged file %#', (text, message) => {
    expect(() => readSavedReview(text)).toThrow(message);
  });

  it('opens or gives a clear error after any small edit', () => {
    const edit = fc.tuple(fc.nat(FIXTURE.length), fc.nat(5), fc.string({ maxLength: 3 }));
    const property = fc.property(edit, ([start, length, text]) => {
      try {
        const { catalog, route, choices } = readSavedReview(
          FIXTURE.slice(0, start) + text + FIXTURE.slice(start + length),
        );
        reviewCatalog(catalog, route, choices);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 1000 });
  });
});

it('opens a review of format 2 whole', () => {
  const text = readFileSync(new URL('../fixtures/review-format-2.json', import.meta.url), 'utf8');
  const { route, choices, catalog, problems, openChanges, digests } = readSavedReview(text);
  const stored = JSON.parse(text);
  expect({ route, choices, openChanges, digests }).toEqual({
    route: stored.route,
    choices: stored.choices,
    openChanges: stored.input.openChanges,
    digests: stored.input.digests,
  });
  expect(problems).toMatchObject([{ file: '1.sql', line: 6 }]);
  const { tables } = reviewCatalog(catalog, route, choices);
  expect(tables.map(({ name, columns }) => [name, ...columns.map(({ column }) => column)])).toEqual([
    ['invoices', 'id', 'total', 'discount', 'memo'],
    ['users', 'id', 'display_name', 'years'],
  ]);
  expect(tables[0].columns.slice(1, 3).map(({ type }) => type)).toEqual(['String', 'Nullable(Int32)']);
});
