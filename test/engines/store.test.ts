import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { variantsOf } from '../../lib/answers/plans';
import { listRoutes } from '../../lib/answers/routes';
import { isTextColumn } from '../../lib/destinations/columns/text';
import { destinationOf } from '../../lib/destinations/registry';
import { isTextual, underlying } from '../../lib/model/types';
import { convert, isLarge, liveRules, REFUSED, readingOf, UNKNOWN } from '../../lib/rules/rule';
import { worst } from '../../lib/rules/verdict';
import { formatType } from '../../lib/sources/postgres/format-type';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { sampleOf } from '../../lib/sources/postgres/samples';
import { parseSourceType } from '../../lib/sources/registry';
import { ARROW_TYPES } from '../cloudquery/ask';
import { routesWithSettings } from '../support/plans';
import { generateValues, TEST_TYPES } from '../support/values';
import { ENGINES, isSameValue, openDatabase } from './engines';

// Holds each destination's store() to the real engine, for every column type that any tool creates there. A new tool
// is covered as soon as it is registered.

/** Columns that change or refuse values, whether or not a tool creates them yet: the column, then its sources. */
const NARROW_COLUMNS = {
  postgres: `smallint: int8, numeric | integer: numeric(12,2) | numeric(10,2): numeric, int8 | real: float8
    | double precision: int8, numeric | varchar(2): text | time(2): time | timestamp(3): timestamp, timestamptz
    | timestamptz(0): timestamp, date | timestamp: date | jsonb: json | smallint[]: int4[]`,
  duckdb: `TINYINT: int4 | UBIGINT: int8, numeric(20,0) | HUGEINT: numeric(39,0) | DECIMAL: numeric, int8
    | DECIMAL(38,9): numeric | FLOAT: float8 | DOUBLE: int8, numeric | TIMESTAMP: date, timestamptz | TIMESTAMP_S: timestamp
    | TIMESTAMP_MS: timestamp | TIMESTAMP_NS: timestamp | TIMESTAMPTZ: timestamp | TIMETZ: timetz | JSON: json
    | SMALLINT[]: int4[] | DECIMAL(10,2)[]: numeric[] | DATE[]: date[]`,
  clickhouse: `Int16: int4 | UInt32: int8 | Decimal(76, 38): numeric | Decimal(18, 2): numeric(30,10) | Float32: float8
    | Date: date | Date32: date | DateTime: timestamp | DateTime64(3): timestamp | DateTime64(6, 'UTC'): timestamptz, date
    | DateTime64(9): timestamp | Time64(3): time | JSON: json | Nullable(Int8): int2 | Array(Nullable(Int16)): int4[]`,
};

/** Each column type that a tool creates, with the source type, and whether we say that the destination refuses it. */
function createdColumns(to) {
  const others = listRoutes({ from: 'arrow', to }).map((route) => [
    route,
    ARROW_TYPES.map((name) => parseSourceType('arrow', name)),
  ]);
  // MotherDuck hosts DuckDB.
  const routes = [to, ...(to === 'duckdb' ? ['motherduck'] : [])].flatMap((id) =>
    routesWithSettings('postgres', { to: id }),
  );
  return [...routes.map((route) => [route, TEST_TYPES]), ...others].flatMap(([route, types]) =>
    types.flatMap((type) =>
      variantsOf(route, type).flatMap(({ plan }) => {
        const refused = plan.step.rules.some(({ on, verdict }) => on === 'any' && verdict === 'fails');
        return plan.type === null ? [] : [{ column: plan.type, type, refused }];
      }),
    ),
  );
}

function narrowColumns(to) {
  return NARROW_COLUMNS[to].split('|').flatMap((entry) => {
    const [column, sources] = entry.trim().split(': ');
    return sources.split(', ').map((source) => ({ column, type: parseType(source) }));
  });
}

let database;
beforeAll(async () => {
  database = await openDatabase();
});
afterAll(() => database.db.close());

/** A text column holds whatever text a tool makes, so there is nothing to compare unless the source is text too. */
function convertsToText({ column, type }) {
  const inner = underlying(type);
  // The tool also writes the JSON text of an array itself.
  if (inner.kind === 'array' && /^jsonb?$/i.test(column)) return true;
  const element = column.replace(/^Array\((.*)\)$|\[\]$/, '$1');
  return isTextColumn(element) && !isTextual(inner.kind === 'array' && element !== column ? inner.element : inner);
}

async function valuesFor(step, type, count) {
  const witnesses = liveRules(step).flatMap((rule) => rule.witnesses.filter((each) => !isLarge(each)));
  const typed = [
    sampleOf(type),
    ...witnesses.map((each) => readingOf(each).text),
    ...generateValues(type, count),
    null,
  ];
  const read = await database.insert(formatType(type), typed);
  return [...new Set(read.filter(({ error }) => !error).map(({ text }) => text))];
}

describe.each(Object.keys(ENGINES))('a real %s', (to) => {
  const { store } = destinationOf(to);
  const created = createdColumns(to);
  const narrow = narrowColumns(to);
  let engine;
  beforeAll(async () => {
    engine = await ENGINES[to](database);
  });
  afterAll(() => engine.close());

  /** Sends the engine what store() takes, and lists where it does not end up with what store() returns. */
  async function disagreements({ column, type }, count) {
    const step = store(column, type);
    const cases = (await valuesFor(step, type, count))
      .map((text) => ({ text, ours: convert(step, { text }).result }))
      .filter(({ text, ours }) => ours !== UNKNOWN && !engine.skips?.(column, text ?? ''));
    expect(cases.length).toBeGreaterThan(1);
    const results = await engine.store(
      column,
      type,
      cases.map(({ text }) => text),
    );
    return cases.flatMap(({ text, ours }, at) => {
      const { held, error } = results[at];
      // ClickHouse turns quoted text that a Nullable column cannot take into NULL, or keeps a decimal that fits
      // the column's bytes. Those findings say so.
      const warned = convert(step, { text }).reported.some(({ unconfirmed }) => unconfirmed?.includes('stores NULL'));
      if (warned && [held].flat().includes(null)) return [];
      if (warned && column.startsWith('Nullable(Decimal') && held && isSameValue(column, text, held)) return [];
      if (ours === REFUSED ? error : !error && isSameValue(column, ours, held)) return [];
      return `${formatType(type)} ${text} into ${column}: we say ${String(ours)}, it gives ${error?.slice(0, 90) ?? JSON.stringify(held)}`;
    });
  }

  test('creates every column type that a tool asks for, unless we say that it fails', async () => {
    const accepted = [...new Set(created.filter(({ refused }) => !refused).map(({ column }) => column))];
    expect(await engine.refusedTypes([...accepted, 'no_such_type'])).toEqual(['no_such_type']);
  });

  test('holds what store() says, in the columns that tools create', async () => {
    const isKnown = ({ column, type }) =>
      worst(convert(store(column, type), { text: sampleOf(type) }).reported) !== 'unknown';
    const usable = created.filter(
      ({ column, type, refused }) => type.kind !== 'foreign' && !refused && !convertsToText({ column, type }),
    );
    const pairs = new Map(usable.map((pair) => [`${pair.column.toLowerCase()} ${formatType(pair.type)}`, pair]));
    const faults = [];
    for (const pair of [...pairs.values()].filter(isKnown)) faults.push(...(await disagreements(pair, 8)).slice(0, 2));
    expect(faults.slice(0, 40)).toEqual([]);
  });

  test.each(narrow.map((pair) => [formatType(pair.type), pair.column, pair]))(
    'holds what store() says of %s in %s',
    async (_name, _column, pair) => {
      expect((await disagreements(pair, 80)).slice(0, 5)).toEqual([]);
    },
  );

  test('each predicate of those columns is true exactly where its rule is reported', async () => {
    const faults = [];
    for (const { column, type } of narrow) {
      const step = store(column, type);
      const texts = await valuesFor(step, type, 40);
      for (const { id, predicate } of step.rules.filter((rule) => rule.predicate)) {
        const { rows } = await database.db.query(
          `SELECT coalesce(${predicate('c')}, false) AS hit
           FROM (SELECT v::${formatType(type)} AS c, n FROM json_array_elements_text($1) WITH ORDINALITY AS given(v, n) OFFSET 0) AS typed ORDER BY n`,
          [texts],
        );
        const wrong = texts.find(
          (text, at) => rows[at].hit !== convert(step, { text }).reported.some((rule) => rule.id === id),
        );
        if (wrong !== undefined) faults.push(`${column}: ${id} on ${wrong}`);
      }
    }
    expect(faults).toEqual([]);
  });
});
