import { fromUnscaled, largestDecimal } from '../../model/text/decimal';
import { sampleOf } from '../postgres/samples';
import type { Example } from '../source';
import { rangeOf, scalarJson } from './read-scalar';
import { readArrowValue, unlessRefused } from './read-value';
import { fromTwin, twinOf } from './twin';
import { type ArrowType, bitsOf, decoded, intervalParts, isNested, type Nested, type Part, type Scalar } from './types';

type Examples = Readonly<Record<string, string>>;

/** The everyday value comes first, then one that the page and the source spell differently, where there is one. */
function scalarExamples(type: Scalar): Examples {
  const counts = (texts: Examples): Examples =>
    Object.fromEntries(Object.entries(texts).map(([label, text]) => [label, fromTwin(type, text)]));
  switch (type.kind) {
    case 'null':
      return { Everyday: 'null' };
    case 'boolean':
      return { Everyday: 'true', False: 'false' };
    case 'int': {
      const [min, max] = rangeOf(bitsOf(type), type.name.startsWith('I'));
      return { Everyday: min ? '-123' : '123', Largest: String(max), Smallest: String(min) };
    }
    case 'float':
      return { Everyday: '123.45', 'A million': '1000000', Tiny: '0.00001', NaN: 'NaN', Infinity: 'Infinity' };
    case 'decimal':
      return {
        Everyday: sampleOf(twinOf(type)),
        Smallest: fromUnscaled(1n, type.scale),
        Largest: largestDecimal(type.precision, type.scale),
      };
    case 'string':
      return { Everyday: 'foo', Markup: 'a<b', Empty: '', 'Like a null': '(null)', 'With a NUL': 'a\0b' };
    case 'binary':
      return { Everyday: `0x${'61'.repeat(type.size ?? 1)}`, 'Not text': '0x00FF', Empty: '0x' };
    case 'date':
      return counts({ Everyday: '2006-01-02', '1965': '1965-03-01', 'Year 9999': '9999-12-31' });
    case 'time':
      return counts({ Everyday: '15:04:05.12', 'Whole seconds': '15:04:05', '24:00': '24:00:00' });
    case 'timestamp':
      return counts({
        Everyday: '2006-01-02 15:04:05.12',
        'Every digit': '2006-01-02 15:04:05.999999999',
        'Before 1900': '1850-06-15 05:30:45',
        'Year 9999': '9999-12-31 23:59:59',
      });
    case 'duration':
      return { Everyday: '12345', Negative: '-60000' };
    case 'interval': {
      const parts = intervalParts(type).map(([name], index) => `"${name}":${index + 1}`);
      return { Everyday: parts.length > 1 ? `{${parts}}` : '14' };
    }
    case 'uuid':
      return { Everyday: '123e4567-e89b-12d3-a456-426614174000' };
    case 'mac':
      return { Everyday: '01:23:45:67:89:ab', 'Eight bytes': '08:00:2b:01:02:03:04:05' };
    case 'inet':
      return { Everyday: '192.168.1.0/24', 'One host': '10.0.0.1', 'IPv4 in IPv6': '::ffff:1.2.3.4/128' };
    case 'json':
      return {
        Everyday: '{"key": "value"}',
        'Keys out of order': '{"b": 1.0, "a": 2}',
        'Id past 2^53': '{"id": 9007199254740993}',
      };
  }
}

/** A date or timestamp at each end of what the type can count, as JSON. Other types have none. */
export function farthestValues({ kind, name }: Scalar): string[] {
  if (kind !== 'date' && kind !== 'timestamp') return [];
  const [first, last] = rangeOf(name === 'Date32' ? 32 : 64);
  // Rules count whole microseconds, so they would take the very first nanoseconds for a time before the range.
  return [last, first + 1000n].map(String);
}

/** A value of the nested type, as JSON, that has `json` in one of its parts and everyday values in the others. */
export function holding(type: Nested, index: number, json: string): string {
  const valueAt = (part: Part, at: number): string => (at === index ? json : sampleJson(part.type));
  if (type.kind === 'union') return `[${type.parts[index]?.code},${json}]`;
  if (type.kind === 'list') {
    const [element] = type.parts;
    if (!type.size || !element) return `[${json}]`;
    // Nulls keep the example of a long list quick to convert.
    const filler = type.size > 16 && !element.notNull ? 'null' : sampleJson(element.type);
    return `[${json}${`,${filler}`.repeat(type.size - 1)}]`;
  }
  const object = `{${type.parts.map((part, at) => `${JSON.stringify(part.name)}:${valueAt(part, at)}`)}}`;
  return type.kind === 'map' ? `[${object}]` : object;
}

const samples = new WeakMap<ArrowType, string>();

/** An everyday value, as JSON. */
export function sampleJson(declared: ArrowType): string {
  const type = decoded(declared);
  if (!isNested(type)) return scalarJson(type, scalarExamples(type).Everyday ?? '');
  const [first] = type.parts;
  const sample = samples.get(type) ?? holding(type, 0, first ? sampleJson(first.type) : 'null');
  samples.set(type, sample);
  return sample;
}

function nestedExamples(type: Nested): Examples {
  const last = type.parts.length - 1;
  const inner = type.parts[last] && decoded(type.parts[last].type);
  const awkward = inner && !isNested(inner) ? Object.entries(scalarExamples(inner)).slice(1, 3) : [];
  const inside = (text: string): string =>
    holding(type, last, inner && !isNested(inner) ? scalarJson(inner, text) : '');
  return {
    Everyday: sampleJson(type),
    'A null inside': holding(type, last, 'null'),
    Empty: '[]',
    ...Object.fromEntries(awkward.map(([label, text]) => [`Inside: ${label}`, inside(text)])),
  };
}

/** An everyday value, then the awkward ones that the type takes. */
export function arrowExamples(declared: ArrowType): Example[] {
  const type = decoded(declared);
  const written = isNested(type)
    ? Object.entries(nestedExamples(type))
    : Object.entries(scalarExamples(type)).map(([label, text]) => [label, scalarJson(type, text)] as const);
  // An object lists a key such as "1965" first.
  const ordered = written.sort(([a], [b]) => Number(b === 'Everyday') - Number(a === 'Everyday'));
  return ordered
    .filter(([, text]) => unlessRefused(() => readArrowValue(type, text)))
    .map(([label, text]) => ({ label, text }));
}
