import type { Reading } from '../model/reading';
import type { Cause } from './cause';

export const REFUSED: unique symbol = Symbol('refused');
export const UNKNOWN: unique symbol = Symbol('unknown');

/** A value on its way: text, NULL, or the end of the road. */
export type Result = string | null | typeof REFUSED | typeof UNKNOWN;

/** A witness too large to show or to keep. */
export interface LargeWitness {
  readonly describe: string;
  readonly make: () => string;
}

/** A value of the column's own type, modifiers included, as its source prints it. */
export type Witness = string | Reading | LargeWitness;

/** A SQL condition on a source column. It runs on Postgres 13 and later, and no value makes it raise an error. */
export interface Predicate {
  (column: string): string;
  /** Set where it is `own` for the values that meet none of `guards`. The audit runs each guard only once. */
  readonly guarded?: { readonly guards: readonly Predicate[]; readonly own: Predicate };
  /** Set where it asks whether some element of an array meets a test. The audit runs all such tests in one pass. */
  readonly some?: { readonly list: (column: string) => string; readonly test: Predicate };
}

export interface Rule extends Cause {
  /** `null` rules are a column's matter, not a type's. `any` rules hold for NULL too. */
  readonly on: 'value' | 'null' | 'any';
  /** Candidates; the first that gets past the earlier rules is shown. */
  readonly witnesses: readonly Witness[];
  /** True exactly for the values on which the rule is reported. Absent where SQL cannot tell. */
  readonly predicate?: Predicate;
  /** The value is refused or unknown, so no later step runs. */
  readonly halts?: boolean;
  /** It looks at the value, and not only at whether there is one. */
  readonly reads?: boolean;
}

/** The record of one value's run. */
export interface Trace {
  readonly reading: Reading;
  readonly reported: Rule[];
  /** A rule has replaced the value, so what later steps do to the substitute is not reported. */
  ended: boolean;
  /** Only the findings are wanted and no later rule reads the value, so it need not be printed. */
  unread?: boolean;
  /** The result is to be what the tool sends, so the steps of the load are left out. */
  readonly beforeLoad?: boolean;
}

/** A converter, or a part of one. */
export interface Step {
  readonly rules: readonly Rule[];
  /** The source values after which later rules report nothing. */
  readonly ends: readonly Predicate[];
  readonly run: (value: string | null, trace: Trace) => Result;
}

export const UNCHANGED: Step = { rules: [], ends: [], run: (value) => value };

export interface RuleSpec extends Cause {
  readonly witness: Witness | readonly Witness[];
  /** Tests the value as the earlier steps left it. Without it the rule holds for every value but NULL. */
  readonly when?: (value: string, reading: Reading) => boolean;
  /** `when` in SQL, on the source column. `chain` guards it against the values that earlier rules ended. */
  readonly predicate?: Predicate;
  /** The value afterwards; unchanged if absent. A constant (NULL, a substitute, REFUSED, UNKNOWN) ends the reporting. */
  readonly becomes?: Result | ((value: string, reading: Reading) => Result);
  /** Set where a function in `becomes` ends the reporting too. */
  readonly ends?: boolean;
}

/** Which values a rule is about, to spread into its spec. */
export type Condition = Pick<RuleSpec, 'witness' | 'when' | 'predicate' | 'digitLimit'>;

// Not `IS NULL`, which is also true of a composite whose fields are all NULL.
export const isNull: Predicate = (column) => `${column} IS NOT DISTINCT FROM NULL`;
export const isNotNull: Predicate = (column) => `${column} IS DISTINCT FROM NULL`;

/** Whether some element of an array meets a test. The array is the column, unless `list` makes one of it. */
export function someIn(test: Predicate, list = (column: string): string => column): Predicate {
  // In the select list, unnest leaves a composite whole.
  const sql: Predicate = (column) =>
    `EXISTS (SELECT FROM (SELECT unnest(${list(column)}) AS e) AS elements WHERE ${test('e')})`;
  return Object.assign(sql, { some: { list, test } });
}

/** Spelled out, since rules are made by the thousand and a spread costs many times more. */
function ruleOf(cause: Cause, { on, witnesses, predicate, halts, reads }: Omit<Rule, keyof Cause>): Rule {
  const { id, hazard, title, verdict, reach, prominent, message, general, fix, evidence, unconfirmed } = cause;
  return {
    id,
    hazard,
    title,
    verdict,
    reach,
    prominent,
    digitLimit: cause.digitLimit,
    varies: cause.varies,
    message,
    general,
    fix,
    evidence,
    unconfirmed,
    on,
    witnesses,
    predicate,
    halts,
    reads,
  };
}

function apply(rule: Rule, result: Result, ends: boolean, trace: Trace): Result {
  // A refusal is reported even of a substitute, or the answer would have no value and no reason.
  if ((!trace.ended || typeof result === 'symbol') && !trace.reported.includes(rule)) trace.reported.push(rule);
  trace.ended ||= ends;
  return result;
}

/** A rule about values other than NULL. */
export function rule(spec: RuleSpec): Step {
  const { witness, when, becomes, ends, predicate: given } = spec;
  const predicate = given ?? (when ? undefined : isNotNull);
  const self = ruleOf(spec, {
    on: 'value',
    witnesses: ([] as Witness[]).concat(witness),
    predicate,
    halts: typeof becomes === 'symbol',
    reads: when !== undefined || typeof becomes === 'function',
  });
  const final = ends ?? (becomes !== undefined && typeof becomes !== 'function');
  return {
    rules: [self],
    ends: final && predicate ? [predicate] : [],
    run(value, trace) {
      if (value === null || (when && !when(value, trace.reading))) return value;
      const result = typeof becomes === 'function' ? becomes(value, trace.reading) : becomes;
      return apply(self, result === undefined ? value : result, final, trace);
    },
  };
}

/** What NULL becomes. It also acts, unreported, on a NULL that an earlier rule put in a value's place. */
export function nullRule(spec: Cause & { readonly becomes: Result }): Step {
  const { becomes } = spec;
  const self = ruleOf(spec, {
    on: 'null',
    witnesses: [{ text: null }],
    predicate: isNull,
    halts: typeof becomes === 'symbol',
  });
  return {
    rules: [self],
    ends: [isNull],
    run: (value, trace) => (value === null ? apply(self, becomes, true, trace) : value),
  };
}

/** A rule that settles the whole column, NULLs included: its type is refused, or nothing is known of it. */
export function columnRule(cause: Cause, witness: Witness): Step {
  const always: Predicate = () => 'true';
  const self = ruleOf(cause, { on: 'any', witnesses: [witness], predicate: always, halts: true });
  const result = cause.verdict === 'fails' ? REFUSED : UNKNOWN;
  return { rules: [self], ends: [always], run: (_, trace) => apply(self, result, true, trace) };
}

/** A change of spelling that is no finding, such as `t` to `true`. NULL passes. */
export function print(spell: ((value: string, reading: Reading) => string) | undefined): Step {
  if (!spell) return UNCHANGED;
  return {
    rules: [],
    ends: [],
    run: (value, trace) => (value === null || trace.unread ? value : spell(value, trace.reading)),
  };
}

/** Keeps a step from a substitute that is not in the form it reads, such as an empty string for a shape. */
export function unlessReplaced(step: Step): Step {
  return { ...step, run: (value, trace) => (trace.ended ? value : step.run(value, trace)) };
}

/** For a spelling that only a recording of what is sent shows, since the load parses it. */
export function onlyBeforeLoad(step: Step): Step {
  return { ...step, run: (value, trace) => (trace.beforeLoad ? step.run(value, trace) : value) };
}

/** Marks a step as what the destination does with a value that the tool has sent. */
export function onLoad(step: Step): Step {
  if (step === UNCHANGED) return step;
  return { ...step, run: (value, trace) => (trace.beforeLoad ? value : step.run(value, trace)) };
}

/** The step with an inference named on each of its findings that has none, or on those that `picks` takes. */
export function assuming(step: Step, unconfirmed: string, picks = (_: Rule): boolean => true): Step {
  return reworded(step, (own) => (own.unconfirmed || !picks(own) ? own : { ...own, unconfirmed }));
}

/** The same step, whose findings are those that `change` makes of its own. */
export function reworded(step: Step, change: (own: Rule) => Rule): Step {
  const rules = step.rules.map(change);
  return {
    ...step,
    rules,
    run(value, trace) {
      const before = trace.reported.length;
      const result = step.run(value, trace);
      if (trace.reported.length === before) return result;
      for (const hit of trace.reported.splice(before)) {
        const twin = rules.find(({ id }) => id === hit.id) ?? hit;
        if (!trace.reported.includes(twin)) trace.reported.push(twin);
      }
      return result;
    },
  };
}

function guarded(predicate: Predicate, earlier: readonly Predicate[]): Predicate {
  if (!earlier.length) return predicate;
  // CASE, unlike AND, fixes the order, so a predicate never sees a value that an earlier rule took.
  const sql: Predicate = (column) =>
    `CASE ${earlier.map((ended) => `WHEN ${ended(column)} THEN false`).join(' ')} ELSE ${predicate(column)} END`;
  return Object.assign(sql, { guarded: { guards: earlier, own: predicate } });
}

/** The same step with other SQL. `change` is applied to each guard too, so the audit can still share them. */
export function withPredicates(step: Step, change: (predicate: Predicate) => Predicate): Step {
  const changed = (predicate: Predicate): Predicate => {
    const parts = predicate.guarded;
    return parts ? guarded(changed(parts.own), parts.guards.map(changed)) : change(predicate);
  };
  const rules = step.rules.map((own) => ({ ...own, predicate: own.predicate && changed(own.predicate) }));
  return { ...step, rules, ends: step.ends.map(changed) };
}

/** Steps in order. Falsy entries are skipped, so a step can be written as `condition && step`. */
export function chain(...entries: readonly (Step | false | undefined)[]): Step {
  const steps = entries.filter((entry): entry is Step => Boolean(entry) && entry !== UNCHANGED);
  if (steps.length < 2) return steps[0] ?? UNCHANGED;
  const rules: Rule[] = [];
  let ends: readonly Predicate[] = [];
  for (const step of steps) {
    const earlier = ends;
    for (const own of step.rules) {
      const relevant = own.on === 'null' ? earlier : earlier.filter((ended) => ended !== isNull);
      rules.push(own.predicate && relevant.length ? { ...own, predicate: guarded(own.predicate, relevant) } : own);
    }
    if (step.ends.length) ends = ends.concat(step.ends);
  }
  const lastReader = steps.findLastIndex((step) => step.rules.some(({ reads }) => reads));
  return {
    rules,
    ends,
    run(value, trace) {
      let current: Result = value;
      const { unread } = trace;
      let index = 0;
      for (const step of steps) {
        trace.unread = unread && index++ >= lastReader;
        current = step.run(current, trace);
        if (typeof current === 'symbol') break;
      }
      trace.unread = unread;
      return current;
    },
  };
}

export interface Conversion {
  readonly result: Result;
  /** The rules that the value triggered. Take predicates and witnesses from the step's own `rules`, by id. */
  readonly reported: readonly Rule[];
}

export function convert(step: Step, reading: Reading, { beforeLoad = false } = {}): Conversion {
  const trace: Trace = { reading, reported: [], ended: false, unread: false, beforeLoad };
  return { result: step.run(reading.text, trace), reported: trace.reported };
}

/** The rules that a value triggers, sparing the work of printing what arrives. */
export function rulesHitBy(step: Step, reading: Reading): readonly Rule[] {
  const trace: Trace = { reading, reported: [], ended: false, unread: true };
  step.run(reading.text, trace);
  return trace.reported;
}

export function isLarge(witness: Witness): witness is LargeWitness {
  return typeof witness === 'object' && 'make' in witness;
}

export function readingOf(witness: Witness): Reading {
  if (typeof witness === 'string') return { text: witness };
  return isLarge(witness) ? { text: witness.make() } : witness;
}

/** The first of a rule's witnesses that gets past the step's earlier rules. */
export function liveWitness(step: Step, { id, witnesses }: Rule): Witness | undefined {
  return witnesses.find(
    (witness) => isLarge(witness) || rulesHitBy(step, readingOf(witness)).some((hit) => hit.id === id),
  );
}

/**
 * The step's rules that some value can reach, each with the one witness that does. A destination's rule drops out here
 * when the tool never sends it such a value.
 */
export function liveRules(step: Step): Rule[] {
  const live: Rule[] = [];
  for (const candidate of step.rules) {
    const witness = liveWitness(step, candidate);
    if (witness === undefined) continue;
    live.push(candidate.witnesses.length === 1 ? candidate : { ...candidate, witnesses: [witness] });
  }
  return live;
}
