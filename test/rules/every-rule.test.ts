import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { HAZARD_IDS } from '../../lib/rules/hazards';
import { convert, isLarge, REFUSED, readingOf, rulesHitBy, UNKNOWN } from '../../lib/rules/rule';
import { severity, worst } from '../../lib/rules/verdict';
import { formatType } from '../../lib/sources/postgres/format-type';
import { SOURCES } from '../../lib/sources/registry';
import { distinctPlans, routesWithSettings } from '../support/plans';
import { harnessOf } from './sources';

// Holds every rule of every tool, from every source, to its example, its SQL predicate and the meaning of its verdict.

const titles = new Map();
const show = (value) => JSON.stringify(typeof value === 'symbol' ? value.description : value)?.slice(0, 200);
const ids = (rules) => rules.map(({ id }) => id).join();
const some = (faults) => [...new Set(faults)].slice(0, 8);
/** In Kafka a value is JSON, so a string has quotes around it. */
const unquoted = (route, value) => (route?.to === 'kafka' && value?.[0] === '"' ? JSON.parse(value) : value);

const sources = SOURCES.map((source) => [source.id, harnessOf(source), routesWithSettings(source.id)]).filter(
  ([, , routes]) => routes.length,
);

describe.each(sources)('from %s', (_, harness, routes) => {
  beforeAll(() => harness.open?.());
  afterAll(() => harness.close?.());

  describe.each(harness.types.map((type) => [formatType(type), type]))('%s', (_name, type) => {
    let plans;
    let witnesses;
    let witnessesRead;
    let readings;

    beforeAll(async () => {
      const found = [...distinctPlans(routes, type), ...(harness.morePlans?.(type) ?? [])];
      const small = found.flatMap(({ rules }) =>
        rules().flatMap((rule) => rule.witnesses.filter((each) => !isLarge(each))),
      );
      witnesses = [...new Map(small.map(readingOf).map((reading) => [reading.text, reading])).values()];
      witnessesRead = await harness.readBack(type, witnesses);
      readings = [...witnessesRead, ...(await harness.otherValues(type)), { text: null }].filter(({ error }) => !error);
      plans = found.map((each) => ({
        ...each,
        conversions: readings.map((reading) => convert(each.plan.step, reading)),
      }));
    });

    afterAll(() => {
      plans = undefined;
    });

    test('each example is a value of the type, as the source prints it', () => {
      const printed = ({ text, error, invalid }) => error ?? { text, invalid: !!invalid };
      expect(witnessesRead.map(printed)).toEqual(witnesses.map(printed));
    });

    test('each rule is listed once, with a sentence, a fix and one title', () => {
      const faults = [];
      for (const { plan, where, rules } of plans) {
        if (new Set(rules().map(({ id }) => id)).size < rules().length)
          faults.push(`${where} repeats a rule: ${ids(rules())}`);
        if (!plan.evidence.length) faults.push(`${where} has no evidence`);
        for (const { id, hazard, title, message, fix, verdict } of rules()) {
          const fault = (what) => faults.push(`${where}: ${id} ${what}`);
          if (!titles.has(id)) titles.set(id, title);
          if (!/^[a-z0-9]+(?:[.-][a-z0-9]+)*$/.test(id)) fault('is not a valid id');
          if (!/^\S.*\. \S.*\.$/.test(`${message} ${fix.text}`))
            fault('needs a whole sentence as its message and as its fix');
          if (/\{(?:destination|column|arrives)\}/.test(message)) fault(`has a placeholder left: ${message}`);
          if (verdict === 'exact') fault('is exact, so it is no finding');
          if (hazard && !HAZARD_IDS.includes(hazard)) fault(`names ${hazard}, which is not in the catalogue`);
          if (title !== titles.get(id)) fault(`has two titles: "${title}" and "${titles.get(id)}"`);
        }
      }
      expect(some(faults)).toEqual([]);
    });

    test('a value’s outcome agrees with its verdict, and the type lists each of its findings', () => {
      const faults = [];
      for (const { plan, route, where, rules, notNull, conversions } of plans) {
        for (const [index, reading] of readings.entries()) {
          if (reading.text === null && notNull) continue;
          const { result, reported } = conversions[index];
          const verdict = worst(reported);
          const fault = (what) =>
            faults.push(`${where}: ${show(reading.text)} → ${show(result)} is ${verdict}: ${what}`);
          if ((result === REFUSED) !== (verdict === 'fails')) fault('a refusal, and only that, fails');
          if (ids(rulesHitBy(plan.step, reading)) !== ids(reported)) fault('its findings depend on printing it');
          if (result === UNKNOWN && severity(verdict) < severity('unknown')) fault('the outcome is unknown');
          if (verdict === 'exact' && !harness.isUnchanged(type, reading.text, unquoted(route, result)))
            fault('it changed');
          for (const { id } of reported) if (!rules().some((rule) => rule.id === id)) fault(`no example reaches ${id}`);
        }
      }
      expect(some(faults)).toEqual([]);
    });

    test.runIf(harness.evaluate)('each predicate is true exactly where the converter reports its rule', async () => {
      const checks = plans.flatMap((plan) =>
        plan.rules().flatMap(({ id, predicate }) => (predicate ? [{ plan, id, sql: predicate('"c"') }] : [])),
      );
      const hits = await harness.evaluate(type, [...new Set(checks.map(({ sql }) => sql))], readings);
      const faults = checks.flatMap(({ plan: { conversions, where, notNull }, id, sql }) => {
        const hit = hits.get(sql);
        return readings.flatMap(({ text }, index) => {
          const reported = conversions[index].reported.some((rule) => rule.id === id);
          if (hit[index] === reported || (text === null && notNull)) return [];
          return `${where}: ${id} is ${reported ? '' : 'not '}reported for ${show(text)}, unlike ${sql.slice(0, 300)}`;
        });
      });
      expect(some(faults)).toEqual([]);
    });
  });
});
