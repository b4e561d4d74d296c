import { quotedEnd } from '../model/text/array';
import { sameNumber } from '../model/text/decimal';
import { sqlString } from '../sources/postgres/quote';
import { oncePerRow } from './once-per-row';
import { type Condition, type Predicate, someIn } from './rule';

// What happens to JSON whose numbers are read as 64-bit floats, as Go's decoder reads them.

export const overflows = (number: string): boolean => !Number.isFinite(Number(number));

/** Whether a finite trip through a 64-bit float and its shortest digits gives another number. */
export function changedByDouble(text: string): boolean {
  const double = Number(text);
  return Number.isFinite(double) && !sameNumber(text, String(double));
}

/** Whether a 64-bit float changes a number, or cannot hold it at all. */
export const lostAsDouble = (text: string): boolean => changedByDouble(text) || overflows(text);

const significant = (number: string): string => `length(btrim(replace(abs(${number})::text, '.', ''), '0'))`;

/** Halfway from the largest double to 2^1024: from here on a number reads as infinite. */
export const DOUBLE_OVERFLOW_SQL = '2::numeric ^ 1024 - 2::numeric ^ 970';

/**
 * `changedByDouble` for a finite SQL numeric. A double keeps any 15 digits and never 18, which settles most numbers
 * cheaply. Postgres never prints a number that lies halfway between two doubles, as Go does (1e23), so the last
 * branches compare lengths and try the next shorter numbers.
 */
export function changedByDoubleSql(n: string): string {
  const printed = `${n}::float8::text::numeric`;
  const shorter = `trunc(abs(${n}), ${significant(n)} - length(trunc(abs(${n}))::text) - 1)`;
  const unit = `10::numeric ^ (length(trunc(abs(${n}))::text) - ${significant(n)} + 1)`;
  return [
    `CASE WHEN abs(${n}) < 1e9 AND scale(${n}) <= 6 OR ${n} = 0 OR abs(${n}) >= ${DOUBLE_OVERFLOW_SQL} THEN false`,
    `WHEN abs(${n}) < 2.5e-324 OR abs(${n}) >= 1e17 AND ${n} % 10 <> 0 THEN true`,
    `WHEN abs(${n}) < 9e15 THEN ${n} <> ${printed}`,
    `WHEN ${significant(n)} < ${significant(printed)} THEN false`,
    `WHEN ${n} <> ${printed} THEN true`,
    `WHEN abs(${n}) > 1e45 THEN false`,
    `ELSE abs(${n})::float8 IN (${shorter}::float8, (${shorter} + ${unit})::float8) END`,
  ].join(' ');
}

/** The numbers in a JSON text, as spelled. */
export function numbersIn(json: string): string[] {
  const numbers: string[] = [];
  for (let at = 0; at < json.length; at++) {
    const character = json.charAt(at);
    if (character === '"') {
      at = quotedEnd(json, at) - 1;
    } else if (character === '-' || (character >= '0' && character <= '9')) {
      const start = at;
      while (/[\d.eE+-]/.test(json.charAt(at + 1))) at++;
      numbers.push(json.slice(start, at + 1));
    }
  }
  return numbers;
}

/** A number of up to 15 digits and no exponent always survives as a 64-bit float. */
const LONG_NUMBER = '-?([0-9.]{16}|[0-9.]+[eE])';

/** The same as a path in a jsonb, which also finds some shorter numbers. */
const LONG_IN_JSONB =
  'strict $.** ? (@.type() == "number" && (@.abs() >= 1e15 || @ != @.floor() && (@.abs() >= 1e9 || @ * 1e6 != (@ * 1e6).floor())))';

const hasExponent = (text: string): string => `strpos(${text}, 'e') + strpos(${text}, 'E') > 0`;

/** Leaves out short numbers, and those that are spelled as Postgres prints a 64-bit float, as computed values are. */
const unlessDoubles = (spellings: string): string =>
  `(SELECT array_agg(spelled) FROM (${spellings}) AS numbers WHERE CASE ` +
  `WHEN octet_length(spelled) > 24 OR ${hasExponent('spelled')} THEN true ` +
  `ELSE octet_length(spelled) >= 16 AND spelled <> spelled::float8::text END)`;

/**
 * The spellings of the numbers in a document that a 64-bit float may not keep, or NULL if there are none, as in nearly
 * every row. A json is scanned as text, since a cast to jsonb can raise an error. Without its escapes, every other part
 * between quotes is a string.
 */
export function longNumbers(column: string): string {
  const unescaped = `replace(replace(${column}::text, repeat(chr(92), 2), ''), chr(92) || '"', '')`;
  const inJsonb = `SELECT jsonb_path_query(${column}::jsonb, '${LONG_IN_JSONB}')::text AS spelled`;
  const inText =
    `SELECT (regexp_matches(part, '-?[0-9][0-9.eE+-]*', 'g'))[1] AS spelled ` +
    `FROM unnest(string_to_array(${unescaped}, '"')) WITH ORDINALITY AS parts (part, place) ` +
    `WHERE place % 2 = 1 AND (octet_length(part) >= 16 OR ${hasExponent('part')})`;
  return oncePerRow(
    `CASE WHEN pg_typeof(${column}) = 'jsonb'::regtype ` +
      `THEN CASE WHEN ${column}::jsonb @? '${LONG_IN_JSONB}' THEN ${unlessDoubles(inJsonb)} END ` +
      `WHEN ${column}::text ~ '(^|[:,[])[[:space:]]*${LONG_NUMBER}' THEN ${unlessDoubles(inText)} END`,
  );
}

/** The value of a JSON number. An exponent that is too long for a numeric is shortened first. */
function numberSpelled(spelled: string): string {
  const shortened = String.raw`regexp_replace(${spelled}, '([eE][+-]?)0*[1-9][0-9]{4,}$', E'\\19999')`;
  return oncePerRow(
    `CASE WHEN octet_length(${spelled}) > 5000 THEN 1e5000 ` +
      `WHEN ${hasExponent(spelled)} THEN ${shortened}::numeric ELSE ${spelled}::numeric END`,
  );
}

/**
 * Whether some number in a json or jsonb column passes `test`, which gets its spelling and its value. Numbers that a
 * 64-bit float keeps may be skipped.
 */
export function someNumber(test: (spelled: string, value: string) => string): Predicate {
  return someIn((spelled) => test(spelled, numberSpelled(spelled)), longNumbers);
}

/** SQL for whether a JSON number is spelled as an integer. */
export const isIntegerSql = (spelled: string): string =>
  `(strpos(${spelled}, '.') = 0 AND NOT ${hasExponent(spelled)})`;

export const isInteger = (text: string): boolean => !/[.eE]/.test(text);

function whenDigitsLost(integers: boolean): { when: (json: string) => boolean; predicate: Predicate } {
  return {
    // Up to 15 digits always survive, so most documents need no scan.
    when: (json) =>
      /[\d.]{16}|\d[eE]/.test(json) &&
      numbersIn(json).some((text) => isInteger(text) === integers && changedByDouble(text)),
    predicate: someNumber(
      (spelled, n) => `${integers ? '' : 'NOT '}${isIntegerSql(spelled)} AND ${changedByDoubleSql(n)}`,
    ),
  };
}

/** The JSON documents with an integer that a 64-bit float changes, to spread into a rule. */
export const WHEN_BIG_INTEGER = { ...whenDigitsLost(true), witness: '{"id": 9007199254740993}' };

/** The same for any other number. */
export const WHEN_LONG_FRACTION = { ...whenDigitsLost(false), witness: '{"rate": 0.12345678901234567891}' };

/** The documents with a number that is too large for a 64-bit float. */
export const WHEN_HUGE_NUMBER = {
  witness: `{"n": 1${'0'.repeat(309)}}`,
  when: (json: string): boolean => /\d[eE]|\d{300}/.test(json) && numbersIn(json).some(overflows),
  predicate: someNumber((_, n) => `abs(${n}) >= ${DOUBLE_OVERFLOW_SQL}`),
} satisfies Condition;

/** An escaped backslash or a whole surrogate pair. JavaScript and Postgres read the pattern alike. */
const SOUND_ESCAPE = String.raw`[\\][\\]|[\\]u[dD][89abAB]..[\\]u[dD][c-fC-F]..`;
const SURROGATE = String.raw`[\\]u[dD][89a-fA-F]`;

/** The `json` documents with an escape for half of a surrogate pair. */
export const WHEN_LONE_SURROGATE: Condition = {
  witness: String.raw`{"cut": "\ud83d"}`,
  when: (json) => /\\u[dD]/.test(json) && new RegExp(SURROGATE).test(json.replace(new RegExp(SOUND_ESCAPE, 'g'), ' ')),
  predicate: (column) =>
    `CASE WHEN strpos(${column}::text, chr(92) || 'u') = 0 THEN false ` +
    `ELSE regexp_replace(${column}::text, ${sqlString(SOUND_ESCAPE)}, ' ', 'g') ~ ${sqlString(SURROGATE)} END`,
};
