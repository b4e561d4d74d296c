import { type PgType, underlying } from '../model/types';
import { rememberByText } from '../remember';
import { BUILTINS, EXTENSION_OF } from '../sources/postgres/builtins';

/**
 * Postgres types, separated by spaces. Each is one of:
 * - a `pg_type` name, such as `int4`, `bpchar` or `tstzrange` (`char` is the one-byte `"char"`);
 * - `numeric()`, declared without a precision or length, or `numeric(1..38)`, `numeric(39..)` or `bit(1)`, with one;
 * - `enum`, `composite`, `range`, `multirange`, `domain`, `array`, or `unknown` for a vendor's own type;
 * - `*`, any type that is not an array;
 * - any of these followed by `[]`, for an array of it.
 *
 * A domain matches `domain` and whatever its base type matches.
 */
export type TypePattern = string;

export const TEXTS = 'text varchar bpchar';
export const INTEGERS = 'int2 int4 int8';
export const FLOATS = 'float4 float8';
export const TIMESTAMPS = 'timestamp timestamptz';
export const DATES = `date ${TIMESTAMPS}`;
export const JSONS = 'json jsonb';
export const POSTGIS = 'geometry geography';
export const GEOMETRIC = 'point line lseg box path polygon circle';
export const VECTORS = 'vector halfvec sparsevec';
export const RANGES = 'int4range int8range numrange daterange tsrange tstzrange';

export const arraysOf = (types: TypePattern): TypePattern => types.replace(/\S+/g, '$&[]');

type Test = (type: PgType) => boolean;

const KINDS: ReadonlySet<string> = new Set(['enum', 'composite', 'range', 'multirange', 'array', 'unknown']);

function sizeTest(range: string | undefined): (size: number | undefined) => boolean {
  if (range === undefined) return () => true;
  if (range === '') return (size) => size === undefined;
  const [low, high = low] = range.split('..');
  return (size) => size !== undefined && size >= Number(low) && (high === '' || size <= Number(high));
}

function compile(word: string): Test {
  if (word.endsWith('[]')) {
    const test = compile(word.slice(0, -2));
    return (declared) => {
      const type = underlying(declared);
      return type.kind === 'array' && test(type.element);
    };
  }
  if (word === 'domain') return ({ kind }) => kind === 'domain';
  if (word === '*') return (type) => underlying(type).kind !== 'array';
  if (KINDS.has(word)) return (type) => underlying(type).kind === word;
  const [, name = '', range] = /^(\w+)(?:\((\d*|\d+\.\.\d*)\))?$/.exec(word) ?? [];
  if (!BUILTINS.has(name) && !EXTENSION_OF.has(name)) throw new Error(`"${word}" is not a type pattern.`);
  const fits = sizeTest(range);
  return (declared) => {
    const type = underlying(declared);
    if (type.kind === 'base') return type.name === name && fits(type.precision ?? type.length);
    return 'subtype' in type && type.name === name && type.schema === 'pg_catalog';
  };
}

const testsOf = rememberByText((pattern) => pattern.trim().split(/\s+/).map(compile));

export function matchesType(pattern: TypePattern, type: PgType): boolean {
  return testsOf(pattern).some((test) => test(type));
}
