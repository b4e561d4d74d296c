import { describe, expect, test } from 'vitest';
import { variantsOf } from '../../lib/answers/plans';
import { listRoutes } from '../../lib/answers/routes';
import { parseJson } from '../../lib/model/text/json';
import { convert, REFUSED, readingOf, rulesHitBy, UNKNOWN } from '../../lib/rules/rule';
import { severity, worst } from '../../lib/rules/verdict';
import { ARROW_TYPES, arrow } from './ask';

// Holds every rule on an Arrow type to its witness and to the meaning of its verdict.

const routes = listRoutes({ from: 'arrow' });
const titles = new Map();
const idsOf = (rules) => rules.map(({ id }) => id);

describe.each(ARROW_TYPES)('%s', (declaration) => {
  const type = arrow.parseType(declaration);
  const variants = routes.flatMap((route) =>
    variantsOf(route, type).map((variant) => ({ ...variant, where: `${route.to} ${variant.basis}` })),
  );
  const witnesses = variants.flatMap(({ rules }) => rules().flatMap((rule) => rule.witnesses.map(readingOf)));
  const examples = arrow.examples(type).map(({ text }) => arrow.readValue(type, text));
  const readings = [...new Map([...examples, ...witnesses, { text: null }].map((each) => [each.text, each])).values()];

  test('its examples and witnesses read back as themselves', () => {
    expect(arrow.examples(type)[0].label).toBe('Everyday');
    for (const { text, shown } of readings) expect(arrow.readValue(type, shown ?? text ?? 'null').text).toBe(text);
  });

  test('each rule is listed once, with a sentence, a fix, one title and no SQL', () => {
    for (const { rules, where } of variants) {
      expect(new Set(idsOf(rules())).size, where).toBe(rules().length);
      for (const { id, title, message, fix, predicate, on } of rules()) {
        expect(`${message} ${fix.text}`, id).toMatch(/^\S.*\. \S.*\.$/);
        expect(title, id).toBe(titles.get(id) ?? title);
        titles.set(id, title);
        if (on !== 'any') expect(predicate, id).toBeUndefined();
      }
    }
  });

  test('a value’s outcome agrees with its verdict, and the type lists each of its findings', () => {
    const faults = [];
    for (const { plan, rules, where } of variants) {
      for (const reading of readings) {
        const { result, reported } = convert(plan.step, reading);
        const verdict = worst(reported);
        const fault = (what) => faults.push(`${where}: ${reading.text} → ${String(result)} is ${verdict}: ${what}`);
        if ((result === REFUSED) !== (verdict === 'fails')) fault('a refusal, and only that, fails');
        if (result === UNKNOWN && severity(verdict) < severity('unknown')) fault('the outcome is unknown');
        if (verdict === 'exact' && (result === null) !== (reading.text === null)) fault('NULL changed');
        if (idsOf(rulesHitBy(plan.step, reading)).join() !== idsOf(reported).join()) fault('printing matters');
        for (const { id } of reported) if (!idsOf(rules()).includes(id)) fault(`no witness reaches ${id}`);
        if (/^(?:List|Struct|Map)/.test(declaration) && where.endsWith('implemented') && reading.text !== null)
          if (typeof result === 'string') expect(parseJson(result).kind, result).toMatch(/array|object/);
      }
    }
    expect(faults).toEqual([]);
  });

  test('values that arrive with no loss stay apart', () => {
    for (const { plan, where } of variants.filter(({ basis }) => basis === 'implemented')) {
      const kept = readings
        .filter(({ text }) => text !== null && !declaration.includes('JSON'))
        .map((reading) => convert(plan.step, reading))
        .filter(({ reported }) => severity(worst(reported)) <= severity('reshaped'))
        .map(({ result }) => result);
      expect([...new Set(kept)], where).toEqual(kept);
    }
  });
});
