import { InputError } from '../errors';
import { plainPrinter } from '../model/plain';
import { jsonbText } from '../model/text/jsonb';
import { type BaseType, base } from '../model/types';
import { numbersIn, someNumber } from '../rules/go-json';
import { type Condition, chain, print, REFUSED, rule, type Step, UNCHANGED, withPredicates } from '../rules/rule';
import { formatType } from '../sources/postgres/format-type';
import { parseType } from '../sources/postgres/parse-type';
import { sampleOf } from '../sources/postgres/samples';
import { storeElements } from './columns/arrays';
import { FLOAT32, FLOAT64 } from './columns/floats';
import { holding } from './columns/holding';
import { document, refusesLoneSurrogate, whenKeyRepeats } from './columns/json';
import { fitDecimal, integer } from './columns/numbers';
import { limitedText, TEXT } from './columns/text';
import { daysBetween, time, timestamp } from './columns/times';
import type { Destination } from './destination';
import type { ColumnTypes } from './store';
import { type Column, taking } from './store';

/** Postgres counts time from the year 2000, and rounds ties away from it. */
const roundsFrom = 2000;
const range = daysBetween('4714-11-24 BC', '294276-12-31');

/** The range of a date column, which only the dates of another source can exceed. */
export const POSTGRES_DATES = daysBetween('4714-11-24 BC', '5874897-12-31');

/** An exponent of 100000 or more, or -20000 or less, which is about where a numeric ends. SQL reads the pattern too. */
const HUGE_EXPONENT = '[eE]([+]?0*[1-9][0-9]{5}|-0*([2-9][0-9]{4}|[1-9][0-9]{5}))';
const NUL_ESCAPE = /(?<!\\)(?:\\\\)*\\u0000/;

export const WHEN_NUL_ESCAPE: Condition = {
  witness: '{"a": "\\u0000"}',
  when: (value) => NUL_ESCAPE.test(value),
  predicate: (column) => `strpos(replace(${column}::text, repeat(chr(92), 2), ''), chr(92) || 'u0000') > 0`,
};

/** What a jsonb column refuses of a json value, even after a tool has written it again. */
export function jsonbRefusals({ evidence }: Destination): Step {
  const shared = { verdict: 'fails', reach: 'edge', becomes: REFUSED, fix: KEEP_AS_JSON, evidence } as const;
  return chain(
    rule({
      ...shared,
      id: 'postgres.jsonb-nul',
      title: 'A jsonb refuses \\u0000',
      message: 'The column is a jsonb, which refuses the escape \\u0000.',
      ...WHEN_NUL_ESCAPE,
    }),
    rule({
      ...shared,
      id: 'postgres.jsonb-huge-number',
      title: 'A jsonb refuses huge exponents',
      message: 'The column is a jsonb, which refuses a number beyond the range of a numeric.',
      witness: '{"n": 1e999999}',
      when: (value) => /\d[eE]/.test(value) && numbersIn(value).some((number) => number.match(HUGE_EXPONENT)),
      predicate: someNumber((spelled) => `${spelled} ~ '${HUGE_EXPONENT}'`),
    }),
  );
}

const KEEP_AS_JSON = { text: 'Create the destination column as json or text.' };

function jsonbColumn(column: Column<BaseType>): Step {
  const { destination, source } = column;
  const repeats = whenKeyRepeats(source);
  if (!repeats) return print(jsonbText);
  const shared = { reach: 'edge', fix: KEEP_AS_JSON, evidence: destination.evidence } as const;
  return chain(
    jsonbRefusals(destination),
    refusesLoneSurrogate(column),
    rule({
      ...shared,
      ...repeats,
      id: 'postgres.json-duplicate-key',
      hazard: 'json-duplicate-key',
      title: 'Repeated JSON keys are dropped',
      verdict: 'lossy',
      message: 'The column is a jsonb, which keeps only the last of two equal keys.',
    }),
    rule({
      ...shared,
      id: 'postgres.json-as-jsonb',
      title: 'A json becomes a jsonb',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'The column is a jsonb, so keys are sorted, and spaces and escapes are not kept.',
      witness: sampleOf(source),
      when: (value) => jsonbText(value) !== value,
      becomes: jsonbText,
    }),
  );
}

/** A numeric with a precision holds NaN, but no infinity. */
function numericColumn(column: Column<BaseType>): Step | undefined {
  const { destination, source, figures } = column;
  const [precision, scale = 0] = figures;
  if (precision === undefined) return UNCHANGED;
  if (precision > 1000 || Math.abs(scale) > 1000) return undefined;
  return chain(
    source.name === 'numeric' &&
      source.precision === undefined &&
      rule({
        id: 'postgres.decimal-infinity',
        hazard: 'numeric-infinity',
        title: 'Infinity is refused',
        verdict: 'fails',
        reach: 'edge',
        message: 'A numeric with a precision has no infinity, so the value is refused.',
        witness: 'Infinity',
        when: (value) => value.endsWith('Infinity'),
        predicate: (column) => `${column}::text IN ('Infinity', '-Infinity')`,
        becomes: REFUSED,
        fix: { text: 'Replace such values with NULL in the source.' },
        evidence: destination.evidence,
      }),
    exceptNaN(fitDecimal(column, { precision, scale }, 'rounded')),
  );
}

/** In SQL, NaN is greater than every number, so it must be kept from the step's predicates too. */
function exceptNaN(step: Step): Step {
  return {
    ...withPredicates(step, (predicate) => (column) => `(${column}::text <> 'NaN' AND ${predicate(column)})`),
    run: (value, trace) => (value === 'NaN' ? value : step.run(value, trace)),
  };
}

/** A varchar cuts the spaces past its length, and refuses anything else there. */
function varcharColumn(column: Column): Step {
  const [length] = column.figures;
  const within = (value: string): string => [...value].slice(0, length).join('');
  return chain(
    length !== undefined &&
      !column.handled?.includes('length') &&
      rule({
        id: 'postgres.spaces-cut',
        title: 'Spaces past the length are cut',
        verdict: 'lossy',
        reach: 'edge',
        message: `The column holds ${length} characters, and spaces after those are cut.`,
        general: 'Spaces after the length of a varchar are cut.',
        witness: holding(column.source, 'a'.padEnd(length + 1)) ?? [],
        when: (value) => value.length > length && /^ +$/.test(value.slice(within(value).length)),
        predicate: (source) => `substr(concat(${source}), ${length + 1}) ~ '^ +$'`,
        becomes: within,
        ends: true,
        fix: { text: 'Create the destination column as text.' },
        evidence: column.destination.evidence,
      }),
    limitedText('character')(column),
  );
}

/** A column of the value's own type, or of that type without a length or precision. */
function ownType({ type, source }: Column): Step | undefined {
  const unlimited = source.kind === 'base' ? base(source.name, { schema: source.schema }) : source;
  try {
    const held = formatType(parseType(type));
    return held === formatType(source) || held === formatType(unlimited) ? print(plainPrinter(source)) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function arrayColumn(column: Column): Step | undefined {
  const { type, source } = column;
  if (source.kind !== 'array') return undefined;
  const elements = storeElements(column, source, type.replace(/(?:\[\])+$/, ''));
  return elements.rules.length ? elements : print(plainPrinter(source));
}

export const POSTGRES_COLUMNS: ColumnTypes = {
  '.*\\[\\]': arrayColumn,
  'smallint|int2': integer(16),
  'integer|int|int4': integer(32),
  'bigint|int8': integer(64),
  'numeric|decimal': taking(/^(?:int[248]|oid|numeric)$/, numericColumn),
  'real|float4': FLOAT32,
  'double precision|float8': FLOAT64,
  text: TEXT,
  'varchar|character varying': varcharColumn,
  'time|time without time zone': time({ roundsFrom, holds24: true }),
  'timestamp|timestamp without time zone': timestamp({ range, roundsFrom }),
  'timestamptz|timestamp with time zone': timestamp({ range, roundsFrom, zoned: true }),
  json: document(() => UNCHANGED),
  jsonb: document(jsonbColumn),
  '.*': ownType,
};
