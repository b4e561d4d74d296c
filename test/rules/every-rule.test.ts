import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { plainValue } from '../../lib/model/plain';
import { convert, isLarge, REFUSED, readingOf, rulesHitBy, UNKNOWN } from '../../lib/rules/rule';
import { severity, worst } from '../../lib/rules/verdict';
import { formatType } from '../../lib/sources/postgres/format-type';
import { sampleOf } from '../../lib/sources/postgres/samples';
import { openPostgres } from '../../lib/sources/postgres/values';
import { distinctPlans, routesWithSettings } from '../support/plans';
import { openOracle } from '../support/postgres';
import { generateValues, TEST_TYPES } from '../support/values';
import { meansTheSame } from './meaning';

// Holds every rule of every tool to its witness, to its SQL predicate, and to the meaning of the verdicts.

const routes = routesWithSettings();
const titles = new Map();
let postgres;
let oracle;

beforeAll(async () => {
  postgres = await openPostgres();
  oracle = await openOracle();
});
afterAll(() => Promise.all([postgres.close(), oracle.close()]));

const show = (value) => JSON.stringify(typeof value === 'symbol' ? value.description : value)?.slice(0, 200);
const ids = (rules) => rules.map(({ id }) => id).join();
const some = (faults) => [...new Set(faults)].slice(0, 8);

describe.each(TEST_TYPES.map((type) => [formatType(type), type]))('%s', (name, type) => {
  let plans;
  let witnesses;
  let read;
  let readings;

  beforeAll(async () => {
    plans = distinctPlans(routes, type);
    const small = plans.flatMap(({ rules }) =>
      rules().flatMap((rule) => rule.witnesses.filter((each) => !isLarge(each))),
    );
    witnesses = [
      ...new Map([sampleOf(type), ...small].map(readingOf).map((reading) => [reading.text, reading])).values(),
    ];
    read = await postgres.readMany(type, [
      ...witnesses.map(({ text, typed }) => typed ?? text),
      ...generateValues(type),
      null,
    ]);
    readings = read.filter((reading) => !reading.error);
  });

  test('each witness is a value of the type, as Postgres prints it', () => {
    const actual = read
      .slice(0, witnesses.length)
      .map(({ text, error, invalid }) => error ?? { text, invalid: !!invalid });
    expect(actual).toEqual(witnesses.map(({ text, invalid }) => ({ text, invalid: !!invalid })));
  });

  test('each rule has a sentence, a fix and one title', () => {
    for (const { plan, where, rules } of plans) {
      expect(new Set(rules().map(({ id }) => id)).size, `${where}: ${ids(rules())}`).toBe(rules().length);
      expect(plan.evidence.length, where).toBeGreaterThan(0);
      for (const { id, title, message, fix, verdict } of rules()) {
        expect(id).toMatch(/^[a-z0-9]+(?:[.-][a-z0-9]+)*$/);
        expect(`${message} ${fix.text}`, id).toMatch(/^\S.*\. \S.*\.$/);
        expect(verdict, id).not.toBe('exact');
        if (!titles.has(id)) titles.set(id, title);
        expect(title, id).toBe(titles.get(id));
      }
    }
  });

  test('a value’s outcome agrees with its verdict, and the type lists each of its findings', () => {
    const faults = [];
    for (const { plan, where, rules, notNull } of plans) {
      for (const reading of readings.filter(({ text }) => text !== null || !notNull)) {
        const { result, reported } = convert(plan.step, reading);
        const verdict = worst(reported);
        const fault = (what) => faults.push(`${where}: ${show(reading.text)} → ${show(result)} is ${verdict}: ${what}`);
        if ((result === REFUSED) !== (verdict === 'fails')) fault('a refusal, and only that, fails');
        if (ids(rulesHitBy(plan.step, reading)) !== ids(reported)) fault('its findings depend on printing it');
        if (result === UNKNOWN && severity(verdict) < severity('unknown')) fault('the outcome is unknown');
        if (verdict === 'exact' && !meansTheSame(type, reading.text && plainValue(type, reading.text), result))
          fault('it changed');
        for (const { id } of reported) if (!rules().some((rule) => rule.id === id)) fault(`no witness reaches ${id}`);
      }
    }
    expect(some(faults)).toEqual([]);
  });

  test('each predicate is true exactly where the converter reports its rule', async () => {
    const checks = plans.flatMap((plan) => {
      const reports = readings.map((reading) => convert(plan.plan.step, reading).reported);
      return plan
        .rules()
        .flatMap((rule) => (rule.predicate ? [{ ...plan, rule, reports, sql: rule.predicate('"c"') }] : []));
    });
    const distinct = [...new Set(checks.map(({ sql }) => sql))];
    const { rows } = await oracle.query(
      `SELECT ARRAY[${distinct.map((sql) => `coalesce(${sql}, false)`)}]::bool[] AS hits
       FROM (SELECT v::${name} AS c, n FROM json_array_elements_text($1) WITH ORDINALITY AS given(v, n) OFFSET 0) AS typed ORDER BY n`,
      [readings.map(({ text }) => text)],
    );
    const faults = checks.flatMap(({ rule, reports, sql, where, notNull }) =>
      readings.flatMap(({ text }, index) => {
        const reported = reports[index].some(({ id }) => id === rule.id);
        const agree = rows[index].hits[distinct.indexOf(sql)] === reported || (text === null && notNull);
        return agree
          ? []
          : [
              `${where}: ${rule.id} is ${reported ? '' : 'not '}reported for ${show(text)}, unlike ${sql.slice(0, 300)}`,
            ];
      }),
    );
    expect(some(faults)).toEqual([]);
  });
});
