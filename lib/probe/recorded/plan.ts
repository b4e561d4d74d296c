import type { Arrival, MeasuredType, Recording } from '../../model/recording';
import { baseName, type PgType } from '../../model/types';
import type { Cause, Evidence } from '../../rules/cause';
import {
  chain,
  columnRule,
  onLoad,
  type Predicate,
  REFUSED,
  type Result,
  type Rule,
  type Step,
  UNKNOWN,
} from '../../rules/rule';
import { formatType } from '../../sources/postgres/format-type';
import { sqlString } from '../../sources/postgres/quote';
import { sampleOf } from '../../sources/postgres/samples';
import type { Phase, Plan } from '../../tools/tool';
import { PROBE_DECLARED, probeType } from '../probe';
import { arrivalIn, columnOf, describeArrival, lacksColumn, shown } from './arrivals';
import { EFFECTS, type Effect, effectOf } from './effect';
import { nearest } from './nearest';

/** One measured value in one phase. */
interface Case {
  readonly source: string | null;
  readonly rare: boolean;
  readonly arrival: Arrival;
  readonly column: string | null;
  readonly effect: Effect;
  /** The arrival is what the tool sent. */
  readonly sent?: boolean;
}

/** The probe's enum and domains stand for any enum, and for any domain over the same type. */
function probedAs(type: PgType): string {
  if (type.kind === 'array') return `${probedAs(type.element)}[]`;
  if (type.kind === 'enum') return 'any_enum';
  const base = type.kind === 'domain' && formatType(type.base);
  const domain = PROBE_DECLARED.find((own) => own.kind === 'domain' && formatType(own.base) === base);
  return domain?.name ?? formatType(type);
}

function casesOf({ id: to, sent }: Recording['destination'], measured: MeasuredType, phase: Phase): Case[] {
  const type = probeType(measured.type);
  const cases = measured.values.flatMap((value) => {
    const { source, rare = false } = value;
    const arrival = arrivalIn(measured, value, phase);
    if (!arrival) return [];
    const column = columnOf(measured, arrival);
    return [{ source, rare, arrival, column, sent, effect: effectOf({ to, type, source, column, arrival }) }];
  });
  // Whatever their form, two values that arrive as one cannot both be recovered.
  const hasTwin = (own: Case): boolean =>
    cases.some((other) => other !== own && JSON.stringify(other.arrival) === JSON.stringify(own.arrival));
  return cases.map((own) => (own.effect === 'unclear' && hasTwin(own) ? { ...own, effect: 'changed' } : own));
}

function resultOf(arrival: Arrival): Result {
  if ('value' in arrival) return arrival.value;
  return lacksColumn(arrival) ? null : REFUSED;
}

const describeCase = ({ source, arrival, sent }: Case): string => `${shown(source)} ${describeArrival(arrival, sent)}`;

/** Values that are alone of their kind. A count of any other value would miss the values that resemble it. */
const SINGULAR = /^(?:NaN|-?Infinity|-?infinity|24:00:00|\{\}|)$/;

function predicateOf(cases: readonly Case[]): Predicate | undefined {
  const texts = cases.flatMap(({ source }) => source ?? []);
  if (!texts.every((text) => SINGULAR.test(text))) return undefined;
  return (column) => {
    const isListed =
      texts.length > 0 &&
      `num_nulls(${column}) = 0 AND format('%s', ${column}) IN (${texts.map(sqlString).join(', ')})`;
    return [isListed, texts.length < cases.length && `num_nulls(${column}) = 1`].filter(Boolean).join(' OR ');
  };
}

/** One rule for the cases that share an effect. */
function ruleFor(effect: keyof typeof EFFECTS, cases: readonly [Case, ...Case[]], evidence: Evidence): Rule {
  const { title, fix, ...wording } = EFFECTS[effect];
  const [first] = cases;
  const isNull = cases.every(({ source }) => source === null);
  const example = cases.find(({ source }) => source !== null) ?? first;
  const sql = predicateOf(cases);
  return {
    ...wording,
    id: `recording.${first.rare ? 'rare-' : ''}${effect}`,
    title: first.rare ? `${title} (rare values)` : title,
    reach: first.rare ? 'edge' : 'ordinary',
    message: `When measured, ${describeCase(example)}.`,
    fix: { text: fix },
    evidence,
    on: isNull ? 'null' : cases.some(({ source }) => source === null) ? 'any' : 'value',
    witnesses: [{ text: example.source }],
    predicate: sql && ((column) => `(${sql(column)})`),
    reads: true,
  };
}

function rulesByCase(cases: readonly Case[], evidence: Evidence): Map<Case, Rule> {
  const rules = new Map<Case, Rule>();
  for (const own of cases) {
    if (own.effect === 'unchanged' || rules.has(own)) continue;
    const alike = cases.filter((other) => other !== own && other.effect === own.effect && other.rare === own.rare);
    const rule = ruleFor(own.effect, [own, ...alike], evidence);
    for (const member of [own, ...alike]) rules.set(member, rule);
  }
  return rules;
}

function unmeasured(what: 'type' | 'value', evidence: Evidence): Cause {
  const message = `The recording does not hold this ${what}.`;
  return {
    id: `recording.unmeasured-${what}`,
    title: `The ${what} was not measured`,
    verdict: 'unknown',
    reach: what === 'type' ? 'ordinary' : 'edge',
    message,
    general: message,
    fix: { text: `Try the ${what} in a small table of your own.` },
    evidence,
  };
}

/** Gives the measured result for a measured value. For any other it gives none, and names the nearest ones. */
function lookUp(type: PgType, cases: readonly Case[], evidence: Evidence): Step {
  const rules = rulesByCase(cases, evidence);
  const bySource = new Map(cases.map((own) => [own.source, own]));
  const withValues = cases.filter((own): own is Case & { source: string } => own.source !== null);
  // Without a witness it is no finding about the type.
  const notMeasured: Rule = { ...unmeasured('value', evidence), on: 'value', witnesses: [], halts: true, reads: true };
  return {
    rules: [...new Set(rules.values()), notMeasured],
    ends: [],
    run(value, trace) {
      const found = bySource.get(value);
      const rule = found ? rules.get(found) : notMeasured;
      const describe = (): string =>
        found
          ? `When measured, ${describeCase(found)}.`
          : `This value was not measured. Of the nearest that were, ${nearest(type, value ?? '', withValues)
              .map(describeCase)
              .join(', and ')}.`;
      if (rule) trace.reported.push(trace.unread ? rule : { ...rule, message: describe() });
      return found ? resultOf(found.arrival) : UNKNOWN;
    },
  };
}

/** What a tool sends must not pass for what the destination stores. */
function unmeasuredLoad(type: PgType, evidence: Evidence): Step {
  const cause: Cause = {
    id: 'recording.unmeasured-load',
    title: 'What the destination stores was not measured',
    verdict: 'unknown',
    reach: 'ordinary',
    message: 'The recording holds what the tool sends, and not what the destination makes of it.',
    fix: { text: 'Run the probe into the real destination.' },
    evidence,
  };
  return onLoad(columnRule(cause, sampleOf(type)));
}

/** For `numeric(12,2)`, what the recording holds of the other numerics. */
function relativesOf({ types }: Recording, type: PgType): string {
  const name = baseName(type);
  const relatives = types.filter((other) => name && other.column && baseName(probeType(other.type)) === name);
  const arrivals = relatives.map((other) => `${other.type} arrived as ${other.column}`);
  return arrivals.length ? ` Of the nearest that were, ${arrivals.join(', ')}.` : '';
}

/** The first column type among the cases, and the others where the tool chose one by the value. */
function columnTypes(cases: readonly Case[]): Pick<Plan, 'type' | 'typeWith'> {
  const type = cases.find((own) => own.column)?.column ?? null;
  const others = cases.filter(({ column }) => column && column !== type);
  if (type === null || others.length === 0) return { type };
  return { type, typeWith: (value) => others.find(({ source }) => source === value)?.column ?? type };
}

export function recordedPlan(recording: Recording, type: PgType, phase: Phase, evidence: Evidence): Plan {
  const declaration = probedAs(type);
  const measured = recording.types.find((candidate) => candidate.type === declaration);
  const cases = measured ? casesOf(recording.destination, measured, phase) : [];
  const everyday = cases.filter(({ source, rare }) => source !== null && !rare);
  if (everyday.length) {
    const step = chain(lookUp(type, cases, evidence), recording.destination.sent && unmeasuredLoad(type, evidence));
    return { ...columnTypes([...everyday, ...cases]), step, evidence: [evidence] };
  }
  const assumed: Evidence = { kind: 'assumption', label: 'The recording does not hold this type' };
  const message = `${formatType(type)} was not probed${measured && phase === 'cdc' ? ' in CDC' : ''}.${relativesOf(recording, type)}`;
  return {
    type: null,
    step: columnRule({ ...unmeasured('type', assumed), message }, sampleOf(type)),
    evidence: [assumed],
  };
}
