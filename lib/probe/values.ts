import { kindOfSource } from '../destinations/read-back/kinds';
import { delimiterOf, printArray } from '../model/text/array';
import { baseName, type PgType, underlying } from '../model/types';
import { hazardExamples } from '../rules/hazards';
import { examplesOf } from '../sources/postgres/examples';

/** `everyday` values decide a type's verdict. `risky` ones can stop a pipeline. */
export type ValueClass = 'everyday' | 'rare' | 'risky';

/** The labels of the examples that ordinary data contains. */
const EVERYDAY = new Set([
  'Everyday',
  'False',
  'Smallest',
  'Negative',
  'Past 2^53',
  '17 digits',
  'A million',
  '1965',
  'With an offset',
  'Whole seconds',
  'One month',
  'Not ASCII',
  'Empty',
  'IPv6',
  'With a mask',
  'Many decimals',
]);

/** Everyday values that use all of a type's precision, where its examples do not. */
const FULL_PRECISION: Readonly<Record<string, readonly string[]>> = {
  int2: ['32767'],
  int8: ['9223372036854775807'],
  float4: ['1234567.9'],
  money: ['$92,233,720,368,547,758.07'],
  timetz: ['23:59:59.999999-05'],
  json: ['{"name": "né", "tags": ["a", "b"], "price": 1.5, "paid": true, "note": null}'],
  jsonb: ['{"name": "né", "tags": ["a", "b"], "price": 1.5, "paid": true, "note": null}'],
};

function fullPrecision(type: PgType): readonly string[] {
  const inner = underlying(type);
  if (inner.kind === 'array') {
    return [printArray(everydayValues(inner.element), delimiterOf(inner.element))];
  }
  if (inner.kind !== 'base') return [];
  // A numeric without a precision counts as whole with 18 digits before the point, or 24 after it.
  if (inner.name === 'numeric' && !inner.precision) return ['123456789012345678', '0.333333333333333333333333'];
  if (/^(?:text|varchar|bpchar)$/.test(inner.name)) return ['abcdefghé'.repeat(40).slice(0, inner.length ?? 300)];
  return FULL_PRECISION[inner.name] ?? [];
}

function everydayValues(type: PgType): string[] {
  const isFloat = baseName(type)?.startsWith('float');
  const examples = examplesOf(type).filter(({ label }) => EVERYDAY.has(label) || (label === 'Largest' && !isFloat));
  return [...new Set([...examples.map(({ text }) => text), ...fullPrecision(type)])];
}

/** Whether some driver or destination is known to refuse values like this one. */
export function isRisky(type: PgType, text: string): boolean {
  const { scalar, array } = kindOfSource(type);
  if (array && /^\[|^\{\{|[{,;:]NULL[},;:]/.test(text)) return true;
  switch (scalar) {
    case 'decimal':
      return /NaN|Infinity/.test(text) || /[\d.]{29}/.test(text);
    case 'float4':
    case 'float8':
      return /NaN|Infinity|e\+?(?:3[89]|\d{3})/.test(text);
    case 'date':
    case 'timestamp':
    case 'timestamptz':
    case 'interval':
      return /infinity| BC|\d{5}/.test(text.replace(/\.\d+/g, ''));
    case 'time':
    case 'timetz':
      return text.includes('24:00:00');
    case 'json':
      return /\\u(?:0000|d[89a-f])|\de[+-]?\d{3}|\d{20}|\[{20}/i.test(text);
    case 'shape':
      return !text.startsWith('SRID=4326;POINT(');
    default:
      return baseName(type) === 'char' ? text.startsWith('\\') : /NaN|infinity/i.test(text) && scalar !== 'text';
  }
}

/** The values that probe a type, as a user would type them, each with its class. */
export function valuesOf(type: PgType): ReadonlyMap<string, ValueClass> {
  const values = new Map<string, ValueClass>(everydayValues(type).map((text) => [text, 'everyday']));
  for (const { text } of [...examplesOf(type), ...hazardExamples(type)]) {
    if (text !== null && !values.has(text)) values.set(text, isRisky(type, text) ? 'risky' : 'rare');
  }
  return values;
}
