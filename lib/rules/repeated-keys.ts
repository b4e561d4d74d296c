import { parseJson, printJson, someJson, sortedMembers } from '../model/text/json';
import type { PgType } from '../model/types';
import { sqlString } from '../sources/postgres/quote';
import { repeatsKey } from './json-structure';
import { type Condition, isNotNull, type Predicate, type Step, withPredicates } from './rule';
import { matchesType } from './type-pattern';

// A tool that decodes a json keeps only the last of two equal keys, so nothing later sees what the first one held.

function withoutRepeats(text: string): string {
  const json = parseJson(text);
  return someJson(json, repeatsKey) ? printJson(json, { members: sortedMembers }) : text;
}

const replaced = (text: string, pattern: string, replacement: string): string =>
  `regexp_replace(${text}, ${sqlString(pattern)}, ${sqlString(replacement)}, 'g')`;

/**
 * A cast to jsonb drops the repeats, but it refuses some escapes and respells numbers. So during the cast such an escape
 * is hidden behind \u0001, and a number is a string that starts with \u0002.
 */
function withoutRepeatsSql(column: string): string {
  const plainQuotes = `replace(replace(${column}::text, repeat(chr(92), 2), chr(92) || 'u005c'), chr(92) || '"', chr(92) || 'u0022')`;
  const escapesHidden = replaced(plainQuotes, String.raw`\\u(000[012]|[dD][89a-fA-F])`, String.raw`\\u0001\1`);
  const quoted = replaced('part', '-?[0-9][0-9.eE+-]*', String.raw`"\\u0002\&"`);
  const cast =
    `(SELECT string_agg(CASE WHEN place % 2 = 1 THEN ${quoted} ELSE part END, '"' ORDER BY place)::jsonb::text ` +
    `FROM unnest(string_to_array(${escapesHidden}, '"')) WITH ORDINALITY AS parts (part, place))`;
  const numbersBack = replaced(cast, String.raw`"\\u0002([^"]*)"`, String.raw`\1`);
  return `${replaced(numbersBack, String.raw`\\u0001`, String.raw`\\u`)}::json`;
}

/** The repeats are dropped only in the rows that meet the predicate with them, which spares nearly every row. */
function onKeptMembers(predicate: Predicate): Predicate {
  if (predicate === isNotNull) return predicate;
  return (column) =>
    `CASE WHEN ${predicate(column)} THEN (SELECT ${predicate('kept')} ` +
    `FROM (SELECT ${withoutRepeatsSql(column)} AS kept OFFSET 0) AS decoded) ELSE false END`;
}

/** Narrows a condition on what a document holds to the members that are kept. Only a json can repeat a key. */
export function whenKept(type: PgType, condition: Condition): Condition {
  if (!matchesType('json json[]', type)) return condition;
  const { when, predicate } = condition;
  return {
    ...condition,
    when: when && ((value, reading) => when(value, reading) && when(withoutRepeats(value), reading)),
    predicate: predicate && onKeptMembers(predicate),
  };
}

/** The same for a column's checks. A document that they leave alone is passed on with its repeats. */
export function checkingKept(type: PgType, step: Step): Step {
  if (!matchesType('json', type) || !step.rules.some(({ reads }) => reads)) return step;
  return {
    ...withPredicates(step, onKeptMembers),
    run(value, trace) {
      const kept = value === null ? null : withoutRepeats(value);
      const result = step.run(kept, trace);
      return result === kept ? value : result;
    },
  };
}
