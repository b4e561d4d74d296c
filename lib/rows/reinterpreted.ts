// Postgres reads 12,50 as $1,250.00, 1.005 as 1.01 and 3/4/65 as a day in 2065, all without a warning. These tests tell
// such a cell from one that Postgres only spells in its own way, as it prints true as t.

import type { Reading } from '../model/reading';
import { baseName, type SourceType, underlying } from '../model/types';

type SameValue = (typed: string, printed: string) => boolean;

const withoutOuterZeros = (digits: string): string => digits.slice(digits.search(/[1-9]/)).replace(/(?<!0)0+$/, '');

/** The numbers in a text, without those that are zero and without zeros that may be padding. */
const numbersIn = (text: string): string[] =>
  (text.match(/\d+/g) ?? []).filter((digits) => /[1-9]/.test(digits)).map(withoutOuterZeros);

const sameNumbers: SameValue = (typed, printed) => numbersIn(typed).join() === numbersIn(printed).join();

/** Commas count as separators of thousands only where they stand between groups of three digits. */
const plainNumber = (text: string): string => text.replace(/[$_\s]|,(?=\d{3}(?!\d))/g, '');

const digitsOf = (number: string): string => numbersIn(number.replace(/e.*|\./gi, '')).join();

const sameNumber: SameValue = (typed, printed) => {
  const [a, b] = [plainNumber(typed), plainNumber(printed)];
  // NaN and Infinity have no digits. A double cannot tell long decimals apart, so the digits are compared too.
  return !/\d/.test(a) || (Number(a) === Number(b) && digitsOf(a) === digitsOf(b));
};

const fractionOf = (text: string): number => Number(/:\d\d(\.\d+)/.exec(text)?.[1] ?? 0);

/** A time zone changes the hour and maybe the day, but not the instant. */
const sameInstant: SameValue = (typed, printed) =>
  /^\s*\d{4}-\d\d-\d\d/.test(typed) ? fractionOf(typed) === fractionOf(printed) : sameNumbers(typed, printed);

/** jsonb sorts the keys of an object. */
const sameMembers: SameValue = (typed, printed) => {
  const sorted = (text: string): string =>
    numbersIn(text.replace(/\\u\w{4}/g, ''))
      .sort()
      .join();
  return sorted(typed) === sorted(printed);
};

const TESTS: readonly (readonly [names: RegExp, isSame: SameValue])[] = [
  [/^(?:int[248]|numeric|float[48]|money)$/, sameNumber],
  [/^timestamptz$/, sameInstant],
  [/^jsonb$/, sameMembers],
  // Every spelling of these means one value.
  [/^(?:bool|uuid|bytea|bit|varbit|macaddr8?|geometry|geography)$/, () => true],
];

function testFor(type: SourceType): SameValue {
  if (type.kind === 'foreign') return sameNumbers;
  const inner = underlying(type);
  const test = TESTS.find(([names]) => names.test(baseName(inner) ?? ''))?.[1];
  return test ?? sameNumbers;
}

/** Gives a test for cells whose value in the source may not be what the file's author meant. */
export function reinterpretedTest(type: SourceType): (cell: Reading) => boolean {
  const isSame = testFor(type);
  return ({ typed, text, shown }) =>
    typed !== undefined && text !== null && typed !== text && !isSame(typed, shown ?? text);
}
