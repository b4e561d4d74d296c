import { describe, expect, test } from 'vitest';
import { variantsOf } from '../../lib/answers/plans';
import { listRoutes } from '../../lib/answers/routes';
import { parseJson } from '../../lib/model/text/json';
import { convert, readingOf } from '../../lib/rules/rule';
import { severity, worst } from '../../lib/rules/verdict';
import { ARROW_TYPES, arrow } from './ask';

// What holds for Arrow types besides the checks of test/rules.

const routes = listRoutes({ from: 'arrow' });

describe.each(ARROW_TYPES)('%s', (declaration) => {
  const type = arrow.parseType(declaration);
  const variants = routes.flatMap((route) =>
    variantsOf(route, type).map((variant) => ({ ...variant, where: `${route.to} ${variant.basis}` })),
  );
  const witnesses = variants.flatMap(({ rules }) => rules().flatMap((rule) => rule.witnesses.map(readingOf)));
  const examples = arrow.examples(type).map(({ text }) => arrow.readValue(type, text));
  const readings = [...new Map([...examples, ...witnesses, { text: null }].map((each) => [each.text, each])).values()];

  test('its first example is an everyday one, and its rules have no SQL', () => {
    expect(arrow.examples(type)[0].label).toBe('Everyday');
    expect(variants.flatMap(({ rules }) => rules()).filter(({ on, predicate }) => on !== 'any' && predicate)).toEqual(
      [],
    );
  });

  test.runIf(/^(?:List|Struct|Map)/.test(declaration))('it arrives as a JSON array or object', () => {
    for (const { plan } of variants.filter(({ basis }) => basis === 'implemented')) {
      for (const reading of readings.filter(({ text }) => text !== null)) {
        const { result } = convert(plan.step, reading);
        if (typeof result === 'string') expect(parseJson(result).kind, result).toMatch(/array|object/);
      }
    }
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
