import { InputError } from '../../errors';
import { checkSize } from '../../limits';
import type { Reading } from '../../model/reading';
import {
  clockMicros,
  dateFromDays,
  epochDays,
  epochMicros,
  formatClock,
  isoDate,
  momentFromMicros,
} from '../../model/text/datetime';
import { integerDigits, isSpecial, plainDigits, roundToScale } from '../../model/text/decimal';
import { shortestFloat } from '../../model/text/float';
import { parseJson } from '../../model/text/json';
import type { ForeignType, PgType } from '../../model/types';
import { sampleOf } from '../postgres/samples';
import type { Example, Source } from '../source';
import { type Classed, classRivery, type Kind, riveryName } from './types';

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,3})?$/i;
const MAX_SCALAR = 2100;

function readDecimal(typed: string, model: PgType): string | undefined {
  if (isSpecial(typed)) return typed;
  if (!NUMBER.test(typed)) return undefined;
  const { precision = undefined, scale = 0 } = model.kind === 'base' ? model : {};
  if (precision === undefined) return plainDigits(typed);
  const text = roundToScale(plainDigits(typed), scale);
  return integerDigits(text) <= precision - scale ? text : undefined;
}

function readDate(typed: string): string | undefined {
  if (!/^(?!0000)\d{4}-\d\d-\d\d$/.test(typed)) return undefined;
  const days = epochDays({ year: Number(typed.slice(0, 4)), monthDay: typed.slice(5) });
  return isoDate(dateFromDays(days)) === typed ? typed : undefined;
}

function readTime(typed: string): string | undefined {
  return /^(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,6})?)?$/.test(typed)
    ? formatClock(clockMicros(typed))
    : undefined;
}

function readTimestamp(typed: string): string | undefined {
  const [, date = '', clock = '00:00', zone] =
    /^(.{10})(?:[ T]([\d:.]+) ?(Z|[+-][01]\d(?::[0-5]\d)?)?)?$/.exec(typed) ?? [];
  if (!readDate(date) || !readTime(clock)) return undefined;
  const local = epochMicros({ year: Number(date.slice(0, 4)), monthDay: date.slice(5), clock });
  const moment = momentFromMicros(local - (zone && zone !== 'Z' ? clockMicros(zone) : 0n));
  return readDate(isoDate(moment)) && `${isoDate(moment)}T${moment.clock}${zone ? 'Z' : ''}`;
}

function isJson(typed: string): boolean {
  try {
    JSON.parse(typed);
  } catch {
    return false;
  }
  // This one enforces the limit on nesting.
  return Boolean(parseJson(typed));
}

interface Form {
  readonly read: (typed: string, model: PgType) => string | undefined;
  /** By label, the everyday one first. */
  readonly examples: Readonly<Record<string, string>>;
}

const FORMS: Readonly<Record<Kind, Form>> = {
  STRING: { read: (typed) => typed, examples: { Everyday: 'abc', Empty: '' } },
  INTEGER: {
    read: (typed) =>
      /^[+-]?\d+$/.test(typed) && BigInt.asIntN(64, BigInt(typed)) === BigInt(typed)
        ? String(BigInt(typed))
        : undefined,
    examples: { Everyday: '42', 'Past 2^53': '9007199254740993' },
  },
  FLOAT: {
    read: (typed) =>
      isSpecial(typed) || (NUMBER.test(typed) && Number.isFinite(Number(typed)))
        ? shortestFloat(Number(typed), 64)
        : undefined,
    examples: { Everyday: '1.1', NaN: 'NaN' },
  },
  BOOLEAN: {
    read: (typed) => (/^(?:t|true|1)$/i.test(typed) ? 'true' : /^(?:f|false|0)$/i.test(typed) ? 'false' : undefined),
    examples: { Everyday: 'true' },
  },
  TIMESTAMP: {
    read: readTimestamp,
    examples: { Everyday: '2024-03-05T14:07:09.123456', 'With an offset': '2024-03-05T14:07:09+03:00' },
  },
  DATE: { read: readDate, examples: { Everyday: '2024-03-05' } },
  TIME: { read: readTime, examples: { Everyday: '14:07:09.123456' } },
  RECORD: { read: (typed) => (isJson(typed) ? typed : undefined), examples: { Everyday: '{"b": 1, "a": [2]}' } },
  SHORTDECIMAL: {
    read: readDecimal,
    examples: { Everyday: '1234.5', 'Ten places': '0.1234567895', '30 digits': '9'.repeat(30) },
  },
  LONGDECIMAL: { read: readDecimal, examples: { Everyday: '0.123456789012', '39 places': `0.${'3'.repeat(39)}` } },
};

function examples({ kind, model }: Classed): Example[] {
  if (model.kind === 'base' && model.precision !== undefined) return [{ label: 'Everyday', text: sampleOf(model) }];
  return Object.entries(FORMS[kind].examples).map(([label, text]) => ({ label, text }));
}

export function everydayValue(classed: Classed): string {
  return examples(classed)[0]?.text ?? '';
}

function readValue({ text: name }: ForeignType, typed: string): Reading {
  checkSize('valueBytes', typed.length, 'The value');
  const classed = classRivery(name);
  const { kind, model } = classed;
  const isText = kind === 'STRING' || kind === 'RECORD';
  const text =
    isText || typed.length <= MAX_SCALAR ? FORMS[kind].read(isText ? typed : typed.trim(), model) : undefined;
  if (text !== undefined) return { text, typed };
  throw new InputError(
    `"${typed.slice(0, 60)}" is not a value of ${name}, or is out of its range: write it like ${everydayValue(classed)}.`,
  );
}

export const rivery: Source<ForeignType> = {
  id: 'rivery',
  name: 'Rivery',
  features: [],
  parseType: (declaration) => ({ kind: 'foreign', system: 'rivery', text: riveryName(declaration) }),
  readValue,
  examples: ({ text }) => examples(classRivery(text)),
  families: [
    { name: 'Numbers', types: ['INTEGER', 'FLOAT', 'SHORTDECIMAL', 'LONGDECIMAL', 'DECIMAL(20,9)', 'DECIMAL(20,10)'] },
    { name: 'Dates and times', types: ['TIMESTAMP', 'DATE', 'TIME'] },
    { name: 'Others', types: ['STRING', 'BOOLEAN', 'RECORD'] },
    { name: 'A type that Rivery lacks', types: ['GEOGRAPHY'] },
  ],
};
