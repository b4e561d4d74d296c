import { type Json, parseJson, someJson } from '../model/text/json';
import type { BaseType } from '../model/types';
import { longNumbers } from './go-json';
import { oncePerRow } from './once-per-row';
import type { Condition, Predicate } from './rule';

// Conditions on the keys and the nesting of a JSON document.

/** SQL for a document's first character, which tells its kind far more cheaply than a pattern would. */
export function firstCharacter(column: string): string {
  const [text, spaces] = [`${column}::text`, 'chr(32) || chr(9) || chr(10) || chr(13)'];
  return oncePerRow(`CASE WHEN ${text}::"char" > ' ' THEN ${text}::"char" ELSE ltrim(${text}, ${spaces})::"char" END`);
}

const only = (kind: string): string => `CASE WHEN json_typeof(j) = '${kind}' THEN j END`;

/** Postgres raises an error when it unescapes a NUL or half of a surrogate pair, so this respells those. */
export const readableJson = (column: string): string =>
  String.raw`regexp_replace(${column}::text, E'[\\\\]u(0000|[dD][89a-fA-F])', E'\\\\u0001\\1', 'g')::json`;

/** Whether `test` holds for some part `j` of a document, which lies inside `depth` objects and arrays. */
function someNode(test: string): Predicate {
  const children = `SELECT value FROM json_each(${only('object')}) UNION ALL SELECT value FROM json_array_elements(${only('array')})`;
  return (column) =>
    `EXISTS (WITH RECURSIVE nodes(j, depth) AS (SELECT ${readableJson(column)}, 0 UNION ALL ` +
    `SELECT child, depth + 1 FROM nodes, LATERAL (${children}) AS children(child)) SELECT FROM nodes WHERE ${test})`;
}

export function repeatsKey(node: Json): boolean {
  return node.kind === 'object' && new Map(node.members).size < node.members.length;
}

const occurrences = (text: string, character: string): string =>
  `(octet_length(${text}) - octet_length(replace(${text}, '${character}', '')))`;

/**
 * A test that spares nearly every row the walk. A cast to jsonb drops a repeated key, and its colon with it. The cast
 * is not tried on an escape that it may refuse or that spells a colon, nor on a number that it may not hold.
 */
function mayRepeatKey(column: string): string {
  const text = `${column}::text`;
  const hardToCast = `strpos(${text}, chr(92) || 'u') > 0 AND ${text} ~* '[^0-9]u(0000|003a|d[89a-f])'`;
  return (
    `CASE WHEN strpos(${text}, ',') = 0 THEN false ` +
    `WHEN array_to_string(${longNumbers(column)}, ' ') ~ '[eE]|[0-9]{255}' OR (${hardToCast}) THEN true ` +
    `ELSE ${occurrences(text, ':')} <> (SELECT ${occurrences('printed', ':')} FROM (SELECT ${text}::jsonb::text AS printed OFFSET 0) AS cast_once) END`
  );
}

/** The `json` documents that have a key twice in one object; undefined for `jsonb`, which cannot. */
export function whenKeyRepeats(source: BaseType): Condition | undefined {
  if (source.name !== 'json') return undefined;
  const keys = `json_object_keys(${only('object')})`;
  const repeats = someNode(`(SELECT count(*) <> count(DISTINCT k) FROM ${keys} AS k)`);
  return {
    witness: '{"a": 1, "a": 2}',
    when: (value) => someJson(parseJson(value), repeatsKey),
    predicate: (column) => `CASE WHEN ${mayRepeatKey(column)} THEN ${repeats(column)} ELSE false END`,
  };
}

/** The documents with more than `levels` of objects and arrays. */
export function whenDeeperThan(levels: number): Condition {
  const deep = someNode(`depth >= ${levels} AND json_typeof(j) IN ('object', 'array')`);
  return {
    witness: '['.repeat(levels + 1) + ']'.repeat(levels + 1),
    when: (value) =>
      value.length > 2 * levels &&
      someJson(parseJson(value), ({ kind }, depth) => depth >= levels && (kind === 'array' || kind === 'object')),
    // Counting brackets first spares nearly every row the walk.
    predicate: (column) =>
      `CASE WHEN octet_length(${column}::text) <= ${2 * levels} THEN false ` +
      `WHEN ${occurrences(`${column}::text`, '[')} + ${occurrences(`${column}::text`, '{')} > ${levels} THEN ${deep(column)} END`,
  };
}
