import type { Rewrite } from '../../model/history';
import { type BaseType, baseName, type CompositeType, type PgType, underlying } from '../../model/types';
import { formatType } from './format-type';

// What Postgres does to stored values when a column changes type. A value that the new type refuses stops the
// migration, so only the values that it accepts matter here.

const INTEGER_DIGITS: Readonly<Record<string, number>> = { int2: 5, int4: 10, int8: 19 };
/** How many decimal digits each float keeps. */
const FLOAT_DIGITS: Readonly<Record<string, number>> = { float4: 6, float8: 15 };
const TEXTS = new Set(['text', 'varchar', 'bpchar', 'citext']);
const TIMES = new Set(['timestamp', 'timestamptz', 'time', 'timetz', 'interval']);

const isInteger = ({ name }: BaseType): boolean => Object.hasOwn(INTEGER_DIGITS, name);
const isFloat = ({ name }: BaseType): boolean => Object.hasOwn(FLOAT_DIGITS, name);
const isNumber = (type: BaseType): boolean => isInteger(type) || isFloat(type) || type.name === 'numeric';
const isBits = ({ name }: BaseType): boolean => name === 'bit' || name === 'varbit';
const digitsOf = (type: BaseType): number => INTEGER_DIGITS[type.name] ?? type.precision ?? Infinity;
const scaleOf = (type: BaseType): number => (isInteger(type) ? 0 : (type.scale ?? Infinity));
const lengthOf = ({ length }: BaseType): number => length ?? Infinity;
const fractionOf = ({ name, precision = 6 }: BaseType): number => (name === 'date' ? 0 : precision);

function numberRewrite(before: BaseType, after: BaseType): Rewrite | undefined {
  if (isFloat(before)) return after.name === 'float8' ? undefined : 'rounded';
  const keeps = isFloat(after)
    ? digitsOf(before) <= (FLOAT_DIGITS[after.name] ?? 0)
    : scaleOf(after) >= scaleOf(before);
  return keeps ? undefined : 'rounded';
}

/** The most characters that a value of this type prints as. */
function printedLength(type: BaseType): number {
  if (TEXTS.has(type.name)) return lengthOf(type);
  if (isInteger(type)) return digitsOf(type) + 1;
  return type.name === 'uuid' ? 36 : Infinity;
}

function textRewrite(before: PgType, after: BaseType, explicit: boolean): Rewrite | undefined {
  const labels = before.kind === 'enum' && before.labels.map(({ length }) => length);
  const longest = labels ? Math.max(0, ...labels) : before.kind === 'base' ? printedLength(before) : Infinity;
  const shortens = longest > lengthOf(after);
  if (shortens && explicit) return 'cut';
  // The cast of an inet always prints its mask.
  if (after.name === 'bpchar' || /^(?:bpchar|inet)$/.test(baseName(before) ?? '')) return 'reformatted';
  return shortens && before.kind === 'base' && TEXTS.has(before.name) ? 'trimmed' : undefined;
}

function timeRewrite(before: BaseType, after: BaseType): Rewrite | undefined {
  const hasDate = ({ name }: BaseType): boolean => name === 'date' || name.startsWith('timestamp');
  if (after.name === 'date' || hasDate(before) !== hasDate(after)) return 'cut';
  if (after.fields !== undefined && after.fields !== before.fields) return 'cut';
  if (fractionOf(after) < fractionOf(before)) return 'rounded';
  if (before.name === after.name || (before.name === 'date' && after.name === 'timestamp')) return undefined;
  if (hasDate(before) || after.name === 'timetz') return 'session-zone';
  return before.name === 'time' ? 'converted' : 'cut';
}

/** Reading a text as another type. */
function parseRewrite(after: BaseType): Rewrite | undefined {
  if (after.name === 'json') return undefined;
  // These two cut a longer text without an error.
  if (after.name === 'name' || after.name === 'char') return 'cut';
  if (isFloat(after) || /^(?:money|vector|halfvec)$/.test(after.name) || after.precision !== undefined)
    return 'rounded';
  return after.name === 'date' || TIMES.has(after.name) ? 'converted' : 'reformatted';
}

function baseRewrite(before: BaseType, after: BaseType, explicit: boolean): Rewrite | undefined {
  const isTime = ({ name }: BaseType): boolean => name === 'date' || TIMES.has(name);
  if (isNumber(before) && isNumber(after)) return numberRewrite(before, after);
  if (isTime(before) && isTime(after)) return timeRewrite(before, after);
  if (isBits(after) && lengthOf(before) > lengthOf(after) && (isBits(before) || TEXTS.has(before.name)))
    return explicit ? 'cut' : 'converted';
  if (TEXTS.has(before.name)) return parseRewrite(after);
  if (before.name === 'jsonb' && after.name === 'json') return undefined;
  if (before.name === 'json' && after.name === 'jsonb') return 'reformatted';
  if (before.name === 'bool' && isInteger(after)) return 'reformatted';
  return isInteger(before) && after.name === 'bool' ? 'cut' : 'converted';
}

function fieldsText({ fields }: CompositeType): string {
  return JSON.stringify(fields.map(({ name, type }) => [name, formatType(type)]));
}

/**
 * How a cast changes the values that it accepts; undefined if it keeps them all. An `explicit` cast, as in USING, cuts
 * a text that is too long, where the assignment cast refuses it.
 */
export function castRewrite(from: PgType, to: PgType, explicit = false): Rewrite | undefined {
  const [before, after] = [underlying(from), underlying(to)];
  if (before.kind === 'array' && after.kind === 'array') return castRewrite(before.element, after.element, explicit);
  if (before.kind === 'enum' && after.kind === 'enum')
    return before.labels.every((label) => after.labels.includes(label)) ? undefined : 'converted';
  if (before.kind === 'composite' && after.kind === 'composite')
    return fieldsText(before) === fieldsText(after) ? undefined : 'converted';
  if (formatType(before) === formatType(after)) return undefined;
  if (after.kind === 'base' && TEXTS.has(after.name)) return textRewrite(before, after, explicit);
  if (before.kind !== 'base') return 'converted';
  if (after.kind === 'enum' && TEXTS.has(before.name)) return undefined;
  return after.kind === 'base' ? baseRewrite(before, after, explicit) : 'converted';
}

/** Whether every value of `narrow` is a value of `wide`, which is of the same family: `integer` and `bigint`. */
export function isNarrower(narrowType: PgType, wideType: PgType): boolean {
  const [narrow, wide] = [underlying(narrowType), underlying(wideType)];
  if (narrow.kind === 'array' && wide.kind === 'array') return isNarrower(narrow.element, wide.element);
  if (narrow.kind !== 'base' || wide.kind !== 'base') return false;
  if (isInteger(narrow) && isInteger(wide)) return digitsOf(narrow) <= digitsOf(wide);
  if (isFloat(narrow) && isFloat(wide)) return wide.name === 'float8';
  if (narrow.name === 'varchar' && wide.name === 'text') return true;
  if (narrow.name !== wide.name) return false;
  if (TEXTS.has(wide.name)) return lengthOf(narrow) <= lengthOf(wide);
  if (TIMES.has(wide.name)) return wide.fields === narrow.fields && fractionOf(narrow) <= fractionOf(wide);
  // A numeric without a precision is left out: destinations give it a size of their own.
  if (wide.name !== 'numeric' || wide.precision === undefined) return false;
  return scaleOf(narrow) <= scaleOf(wide) && digitsOf(narrow) - scaleOf(narrow) <= digitsOf(wide) - scaleOf(wide);
}
