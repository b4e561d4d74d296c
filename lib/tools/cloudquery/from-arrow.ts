import { type Json, parseJson, printJson } from '../../model/text/json';
import {
  chain,
  isLarge,
  liveRules,
  print,
  REFUSED,
  type Result,
  type Rule,
  readingOf,
  rule,
  type Step,
  type Trace,
  UNCHANGED,
  UNKNOWN,
} from '../../rules/rule';
import { holding, sampleJson } from '../../sources/arrow/examples';
import { scalarJson, scalarText } from '../../sources/arrow/read-scalar';
import { NULL, readArrowValue, unlessRefused } from '../../sources/arrow/read-value';
import { fromTwin, perDay, toTwin, twinOf } from '../../sources/arrow/twin';
import { type ArrowType, isNested, type Nested, type Scalar } from '../../sources/arrow/types';
import { contextOf, quirksStep } from '../mapping/parts';
import { storedAsText, writerRule } from './causes';
import { joinParts, nullInside, nullInto, type Written } from './containers';
import { arrowGo, FILES } from './evidence';
import { reencodedJson } from './json-values';
import { scalarStep } from './scalar-values';
import type { Slot } from './slots';

/** A rule whose witnesses are JSON texts. */
type Draft = Omit<Rule, 'witnesses'> & { readonly witnesses: readonly string[] };

/** A slot's steps. A nested value is parsed once, however deep it is, and handed down these. */
interface Writer {
  readonly slot: Slot;
  readonly onNull: Step;
  /** A scalar's converter, or the rules about a nested value as a whole. */
  readonly own: Step;
  readonly parts: readonly Writer[];
  /** Its own, and those of all that lies in it. */
  readonly rules: readonly Draft[];
}

const PART_OF_A_DAY = rule({
  id: 'cloudquery.date64-cut',
  title: 'A Date64 is cut to whole days',
  verdict: 'lossy',
  reach: 'edge',
  message: 'A Date64 that is not at midnight loses its milliseconds, toward 1970.',
  witness: '1136214245000',
  when: (value) => BigInt(value) % perDay('ms') !== 0n,
  fix: { text: 'Use a Timestamp for a time of day.' },
  evidence: arrowGo('numeric_generic.go'),
});

/** JSON given as text is encoded again as its array is built. Stored JSON is not, except on the way into Postgres. */
function builtJson({ form, to }: Slot, arrow: Scalar): Step {
  if (form === 'page') return UNCHANGED;
  const step = quirksStep('cloudquery', reencodedJson('arrow'), contextOf(to, twinOf(arrow)), FILES.json);
  if (to === 'postgres') return step;
  return { ...step, run: (value, trace) => ('stored' in trace.reading ? value : step.run(value, trace)) };
}

function scalarOf(slot: Slot, arrow: Scalar): Step {
  return chain(
    arrow.name === 'Date64' && PART_OF_A_DAY,
    print((text) => toTwin(arrow, text)),
    arrow.kind === 'json' && builtJson(slot, arrow),
    scalarStep(slot, arrow),
  );
}

function drafts({ rules }: Step, json: (text: string) => string = String): Draft[] {
  return rules.map((each) => ({
    ...each,
    predicate: undefined,
    witnesses: each.witnesses
      .filter((witness) => !isLarge(witness))
      .map((witness) => readingOf(witness).text)
      .map((text) => (text === null ? 'null' : json(text))),
  }));
}

/** Only values of the type stay as witnesses, so a rule about what Arrow cannot hold drops out. */
function withReadings(arrow: ArrowType, rules: readonly Draft[]): Rule[] {
  return rules.map((each) => ({
    ...each,
    witnesses: each.witnesses.flatMap((json) => unlessRefused(() => readArrowValue(arrow, json)) ?? []),
  }));
}

/** The rules that some value of a scalar reaches. Their twin's witnesses come first, then the type's own example. */
function scalarRules(step: Step, arrow: Scalar): Rule[] {
  const candidates = drafts(step, (text) => scalarJson(arrow, fromTwin(arrow, text))).map((each) => ({
    ...each,
    witnesses: [...each.witnesses, sampleJson(arrow)],
  }));
  return liveRules({ ...step, rules: withReadings(arrow, candidates) });
}

/** A part's own run: what ends the reporting for one element does not end it for the next. */
const within = (trace: Trace, text: string | null): Trace => ({ ...trace, reading: { ...trace.reading, text } });

const MAX_WITNESSES = 3;

/** Adds the parts' rules to those of the whole, one for each cause. */
function lifted(arrow: Nested, own: readonly Draft[], parts: readonly Writer[]): Draft[] {
  const byId = new Map(own.map((each) => [each.id, each]));
  parts.forEach(({ rules }, index) => {
    for (const each of rules.filter(({ on }) => on !== 'null' || !arrow.parts[index]?.notNull)) {
      const earlier = byId.get(each.id);
      const known = earlier?.witnesses ?? [];
      const added = each.witnesses.slice(0, MAX_WITNESSES - known.length).map((json) => holding(arrow, index, json));
      byId.set(each.id, { ...(earlier ?? each), on: 'value', witnesses: [...known, ...added] });
    }
  });
  return [...byId.values()];
}

function writerOf(slot: Slot, onNull: Step): Writer {
  const { arrow } = slot;
  if (!isNested(arrow)) {
    const own = scalarOf(slot, arrow);
    const rules = drafts({ ...own, rules: scalarRules(own, arrow) }, (text) => scalarJson(arrow, text));
    return { slot, onNull, own, parts: [], rules: [...drafts(onNull), ...rules] };
  }
  const parts: Writer[] = [];
  for (const part of slot.parts) parts.push(writerOf(part, nullInside(slot, part)));
  const own = slot.place === 'text' ? storedAsText(slot.to, undefined, [sampleJson(arrow)]) : UNCHANGED;
  return { slot, onNull, own, parts, rules: [...drafts(onNull), ...lifted(arrow, drafts(own), parts)] };
}

/** The values inside a canonical nested value, each with the index of its part. */
function childrenOf(arrow: Nested, node: Json): (readonly [part: number, node: Json])[] {
  const fields = (object: Json): [number, Json][] =>
    object.kind === 'object' ? object.members.map(([, value], at) => [at, value]) : [];
  if (node.kind !== 'array') return fields(node);
  if (arrow.kind === 'map') return node.items.flatMap(fields);
  if (arrow.kind === 'list') return node.items.map((item) => [0, item]);
  const [tag = NULL, value = NULL] = node.items;
  return [[arrow.parts.findIndex(({ code }) => `${code}` === printJson(tag)), value]];
}

// One stack frame for each level, so that the deepest value fits in a worker's stack.
function write({ slot, onNull, own, parts }: Writer, node: Json, trace: Trace): Result {
  const { arrow } = slot;
  if (node.kind === 'null') return onNull.run(null, within(trace, null));
  const text = isNested(arrow) ? '' : scalarText(arrow, node);
  const result = own.run(text, within(trace, text));
  if (!isNested(arrow)) return result;
  const written: Written[] = [];
  let halt: Result = null;
  for (const [index, child] of childrenOf(arrow, node)) {
    const part = parts[index];
    if (!part) continue;
    const value = write(part, child, trace);
    if (typeof value !== 'symbol') written.push({ slot: part.slot, part: arrow.parts[index], value });
    else if (halt !== REFUSED) halt = value;
  }
  return halt ?? joinParts(slot, written);
}

/** Whether nested lists are no array in Postgres: one is NULL or empty, two differ in length, or there are over six levels. */
function isRagged(slot: Slot, value: string): boolean {
  let level: readonly Json[] = [parseJson(value)];
  let depth = 0;
  for (let inner: Slot | undefined = slot; inner?.arrow.kind === 'list' && level.length; inner = inner.parts[0]) {
    const rows = level.map((node) => (node.kind === 'array' ? node.items : []));
    if (depth++ && (depth > 6 || rows.some(({ length }) => !length || length !== rows[0]?.length))) return true;
    level = rows.flat();
  }
  return false;
}

function raggedLists(slot: Slot, arrow: Nested): Step {
  if (slot.to !== 'postgres' || !slot.type.endsWith('[][]')) return UNCHANGED;
  return writerRule('postgres', {
    id: 'ragged-list',
    title: 'Uneven lists of lists do not fit',
    verdict: 'unknown',
    reach: 'ordinary',
    message:
      'A Postgres array needs rows of one length, so a list of uneven, empty or NULL lists is changed or refused.',
    witness: [holding(arrow, 0, 'null'), holding(arrow, 0, '[]'), sampleJson(arrow)],
    when: (value) => isRagged(slot, value),
    becomes: UNKNOWN,
    fix: { text: 'Give the column the type JSON before it reaches the destination.' },
  });
}

/** From an Arrow value's canonical text to what its column holds. */
export function arrowStep(slot: Slot): Step {
  const { arrow } = slot;
  if (!isNested(arrow)) {
    const step = chain(scalarOf(slot, arrow), nullInto(slot));
    return { rules: scalarRules(step, arrow), ends: [], run: step.run };
  }
  const writer = writerOf(slot, nullInto(slot));
  const ragged = raggedLists(slot, arrow);
  const run = (value: string | null, trace: Trace): Result => {
    if (ragged.run(value, trace) === UNKNOWN) return UNKNOWN;
    const result = write(writer, value === null ? NULL : parseJson(value), trace);
    // Each part has its own copy of a rule.
    const once = new Map(trace.reported.map((each) => [each.id, each]));
    trace.reported.splice(0, Infinity, ...once.values());
    return result;
  };
  return { rules: withReadings(arrow, [...drafts(ragged), ...writer.rules]), ends: [], run };
}
