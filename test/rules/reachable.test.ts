import { expect, test } from 'vitest';
import { variantsOf } from '../../lib/answers/plans';
import { makeRoute } from '../../lib/answers/routes';
import { destinationOf } from '../../lib/destinations/registry';
import { isLarge, liveRules, readingOf, rulesHitBy } from '../../lib/rules/rule';
import { formatType } from '../../lib/sources/postgres/format-type';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { ONLY_TOOL, routesWithSettings } from '../support/plans';
import { TEST_TYPES } from '../support/values';

// A type lists only the rules that their witness reaches, so a wrong witness would hide its rule without a trace.

const overridden = ['Int256', 'UInt256'].map((value) => makeRoute({ settings: { destination_type: value } }));
const routes = [...routesWithSettings(), ...overridden.filter(({ tool }) => tool === (ONLY_TOOL ?? tool))];
const types = [...TEST_TYPES, ...['sparsevec(2000000)', 'geography(MultiCurve)'].map((text) => parseType(text))];

/** By id: the first place that declares each rule, and one plan for each that has a witness too large to run always. */
const declared = new Map();
const live = new Set();
const large = new Map();
for (const type of types) {
  for (const route of routes) {
    for (const { plan, rules } of [false, true].flatMap((notNull) => variantsOf(route, type, { notNull }))) {
      const where = `${formatType(type)}, ${route.tool} → ${route.to}`;
      for (const { id } of plan.step.rules) if (!declared.has(id)) declared.set(id, where);
      if (plan.step.rules.every(({ id }) => live.has(id))) continue;
      for (const { id, witnesses } of rules()) {
        live.add(id);
        if (isLarge(witnesses[0]) && !large.has(id)) large.set(id, { step: plan.step, witness: witnesses[0], where });
      }
    }
  }
}

test('each of a tool’s own rules is reached by its witness for some type and route', () => {
  // A destination's rule is rightly out of reach where the tool never sends such a value.
  const destinations = new Set(routes.map(({ to }) => to));
  const own = [...declared].filter(
    ([id]) => !destinations.has(id.split('.')[0]) && (!ONLY_TOOL || id.startsWith(ONLY_TOOL)),
  );
  expect(own.length).toBeGreaterThan(ONLY_TOOL ? 0 : 100);
  expect(own.filter(([id]) => !live.has(id))).toEqual([]);
});

test.each([
  ['NUMERIC(9,2)', 'numeric', 'bigquery'],
  ['DATE', 'date', 'bigquery'],
  ['TIME', 'time', 'bigquery'],
  ['JSON', 'json', 'bigquery'],
  ['GEOGRAPHY', 'geometry', 'bigquery'],
  ['TIMESTAMP_NTZ', 'timestamp', 'snowflake'],
  ['VARIANT', 'json', 'snowflake'],
  ['GEOGRAPHY', 'geometry', 'snowflake'],
  ['Decimal(9, 2)', 'numeric', 'clickhouse'],
  ['Date', 'date', 'clickhouse'],
  ['DateTime', 'timestamp', 'clickhouse'],
  ['DateTime64(3)', 'timestamp', 'clickhouse'],
  ['JSON', 'json', 'clickhouse'],
])('with no tool before it, each rule of a %s column is reached from %s', (column, source, to) => {
  const step = destinationOf(to).store(column, parseType(source));
  expect(step.rules.length).toBeGreaterThan(0);
  expect(liveRules(step).map(({ id }) => id)).toEqual(step.rules.map(({ id }) => id));
});

test.each([...large])('the large witness of %s triggers it', (id, { step, witness, where }) => {
  expect(
    rulesHitBy(step, readingOf(witness)).map((rule) => rule.id),
    where,
  ).toContain(id);
});
