import { remember } from '../../remember';
import { replaceOncePerRow } from '../../rules/once-per-row';
import type { Predicate } from '../../rules/rule';

// The tests of one column repeat each other: they print the same value, unnest the same array and start with the same
// guards. Here each such part becomes an expression of its own, which is computed once for a row.

/** The kinds of shared expression. Each may use those before it. */
export const STAGES = ['text', 'shared', 'found', 'guard'] as const;
export type Stage = (typeof STAGES)[number];

/** Arranges for an expression to be computed ahead of the tests, and gives the name that they know it by. */
export type Share = (stage: Stage, expression: string) => string;

const ELEMENT = 'one_element';

/** A predicate's guards in order, and then its own test. */
function conditionsOf(predicate: Predicate): Predicate[] {
  const { guarded } = predicate;
  return guarded ? [...guarded.guards, ...conditionsOf(guarded.own)] : [predicate];
}

/** One pass over a list, which gives an array with a boolean for each test: whether some element meets it. */
function elementsSql(list: string, tests: readonly Predicate[]): string {
  const stages = new Map(STAGES.map((stage) => [stage, [] as string[]]));
  const share: Share = (stage, expression) => {
    const known = stages.get(stage) ?? [];
    if (!known.includes(expression)) known.push(expression);
    return `${stage}_${known.indexOf(expression) + 1}`;
  };
  const results = withSharedWork(tests, ELEMENT, share).map((test) => `bool_or(${test})`);
  // In the select list, unnest leaves a composite whole.
  let source = `SELECT unnest(${list}) AS ${ELEMENT}`;
  for (const [stage, expressions] of stages) {
    const named = expressions.map((expression, at) => `${expression} AS ${stage}_${at + 1}`);
    if (named.length) source = `SELECT *, ${named.join(', ')} FROM (${source}) AS elements OFFSET 0`;
  }
  return `CASE WHEN ${list} IS NOT NULL THEN (SELECT ARRAY[${results.join(', ')}] FROM (${source}) AS elements) END`;
}

/** Gives the SQL of each of these conditions, with the value's text, marked expressions and elements shared. */
function conditionWriter(
  conditions: readonly Predicate[],
  value: string,
  share: Share,
  castPrints: boolean,
): (own: Predicate) => string {
  const text = `${value}::text`;
  const sqlOf = (own: Predicate): string =>
    castPrints ? own(value).replaceAll(`concat(${value})`, `coalesce(${text}, '')`) : own(value);
  const distinct = new Set(conditions.map((own) => own.some?.list(value) ?? sqlOf(own)));
  const sharesText = [...distinct].join().split(text).length > 2;
  const withText = (sql: string): string => (sharesText ? sql.replaceAll(text, () => share('text', text)) : sql);
  const shorten = (sql: string): string =>
    // An expression about something in a subquery cannot leave it.
    withText(replaceOncePerRow(sql, (once) => (once.includes(value) ? share('shared', withText(once)) : once)));

  return (own) => {
    if (!own.some) return shorten(sqlOf(own));
    const list = own.some.list(value);
    const tests = new Map(
      conditions.flatMap(({ some }) => (some?.list(value) === list ? [[some.test(ELEMENT), some.test] as const] : [])),
    );
    const found = share('found', elementsSql(shorten(list), [...tests.values()]));
    return `${found}[${[...tests.keys()].indexOf(own.some.test(ELEMENT)) + 1}]`;
  };
}

const startsWith = (list: readonly string[], start: readonly string[]): boolean =>
  start.every((item, at) => list[at] === item);

/** A test whose guards are run once for all the tests, which then only ask which of them was the first to hold. */
function behindGuards(conditions: readonly string[], guardLists: readonly string[][], share: Share): string {
  const guards = conditions.slice(0, -1);
  const own = conditions.at(-1) ?? '';
  const ownList = guardLists.find((list) => startsWith(list, conditions));
  if (!ownList && !guards.length) return own;
  const list = ownList ?? guardLists.find((other) => startsWith(other, guards)) ?? guards;
  const cases = list.map((guard, at) => `WHEN ${guard} THEN ${at + 1}`);
  const first = share('guard', `CASE ${cases.join(' ')} ELSE ${list.length + 1} END`);
  return ownList ? `${first} = ${conditions.length}` : `CASE WHEN ${first} > ${guards.length} THEN ${own} END`;
}

/**
 * The SQL of each predicate on `value`. It is true for the same values, but may be NULL in place of false.
 * With `castPrints`, a cast of the value to text is how Postgres prints it.
 */
export function withSharedWork(
  predicates: readonly Predicate[],
  value: string,
  share: Share,
  { castPrints = false } = {},
): string[] {
  const conditions = predicates.map(conditionsOf);
  const write = remember(conditionWriter(conditions.flat(), value, share, castPrints));
  const written = conditions.map((own) => own.map(write));
  const longestFirst = written.map((own) => own.slice(0, -1)).sort((a, b) => b.length - a.length);
  return written.map((own) => behindGuards(own, longestFirst, share));
}
