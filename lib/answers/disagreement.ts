import { destinationOf } from '../destinations/registry';
import type { Reading } from '../model/reading';
import type { SourceType } from '../model/types';
import { convert, isLarge, readingOf, UNKNOWN } from '../rules/rule';
import type { Phase } from '../tools/tool';
import { type Outcome, outcomeOf } from './answer';
import type { Variant } from './plans';
import { shapeText } from './shape-text';

/** One point on which a tool's docs (`page`) and its code (`source`) differ. */
export type Disagreement =
  | { readonly about: 'type'; readonly page: string | null; readonly source: string | null }
  | { readonly about: 'step'; readonly label: string; readonly page: string; readonly source: string }
  | {
      readonly about: 'value';
      readonly value: string | null;
      /** Of a shape, which Postgres prints as hex: the same value as WKT. */
      readonly readable?: string;
      readonly page: Outcome;
      readonly source: Outcome;
      readonly phase?: Phase;
    };

export function sameType(to: string, a: string | null, b: string | null): boolean {
  if (a === null || b === null || a === b) return a === b;
  const key = (type: string): string => (destinationOf(to).typeKey?.(type) ?? type).replaceAll(' ', '').toLowerCase();
  return key(a) === key(b);
}

/** The values whose outcome the docs state. */
function claimsOf({ plan, rules }: Variant): Reading[] {
  const witnesses = rules()
    .filter(({ evidence, on }) => evidence.kind === 'page' && on !== 'any')
    .flatMap((rule) => rule.witnesses);
  return [...witnesses, ...(plan.claims ?? [])].filter((witness) => !isLarge(witness)).map(readingOf);
}

/** Computed from the rules. Docs that give no type are compared only on the steps that they name. */
export function disagreements(to: string, type: SourceType, variants: readonly Variant[]): Disagreement[] {
  const docs = variants.find(({ basis }) => basis === 'documented');
  const source = variants.filter(({ basis, plan }) => basis === 'implemented' && !plan.silent);
  const [first] = source;
  if (!docs || !first) return [];
  const found: Disagreement[] = [];
  if (!docs.plan.silent && !sameType(to, docs.plan.type, first.plan.type))
    found.push({ about: 'type', page: docs.plan.type, source: first.plan.type });
  for (const { label, text } of docs.plan.via ?? []) {
    const other = first.plan.via?.find((step) => step.label === label);
    if (other && other.text !== text) found.push({ about: 'step', label, page: text, source: other.text });
  }
  if (docs.plan.silent) return found;
  const seen = new Set<string | null>();
  for (const reading of claimsOf(docs)) {
    const value = reading.typed ?? reading.text;
    const promised = convert(docs.plan.step, reading).result;
    if (promised === UNKNOWN || seen.has(value)) continue;
    seen.add(value);
    const results = source.map(({ plan }) => convert(plan.step, reading).result);
    const alike = results.every((result) => result === results[0]);
    results.slice(0, alike ? 1 : undefined).forEach((result, index) => {
      if (result === promised || result === UNKNOWN) return;
      found.push({
        about: 'value',
        value,
        readable: shapeText(type, reading),
        page: outcomeOf(promised),
        source: outcomeOf(result),
        phase: alike ? undefined : source[index]?.phase,
      });
    });
  }
  return found;
}
