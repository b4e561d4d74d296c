import { type Json, parseJson, printJson } from '../model/text/json';
import { farthestValues, holding, sampleJson } from '../sources/arrow/examples';
import { scalarJson, scalarText } from '../sources/arrow/read-scalar';
import { NULL, readArrowValue, unlessRefused } from '../sources/arrow/read-value';
import { fromTwin } from '../sources/arrow/twin';
import { type ArrowType, isNested, type Nested, type Part, type Scalar } from '../sources/arrow/types';
import { chain, isLarge, liveRules, REFUSED, type Result, type Rule, readingOf, type Step, type Trace } from './rule';

// Lifts the steps for an Arrow value's parts to the whole value, as `eachElement` does for a Postgres array.

/** An Arrow type with whatever a tool knows about it, and the same for each of its parts. */
interface Tree<Node> {
  readonly arrow: Scalar | Nested;
  readonly parts: readonly Node[];
}

/** One value inside a nested value, after its own step. */
export interface Converted<Node> {
  readonly node: Node;
  readonly part?: Part;
  readonly value: string | null;
}

export interface ArrowSteps<Node> {
  /** Takes the Arrow value's text. Its rules give their examples in the text of the type's twin. */
  scalar(node: Node, arrow: Scalar): Step;
  /** Rules about every value of a nested type, at any depth. They are not given the value. */
  nested(node: Node): Step;
  onNull(node: Node, parent?: Node): Step;
  join(node: Node, parts: readonly Converted<Node>[]): string | null;
  /** Rules that read the outermost nested value. They come first, and their examples are JSON. */
  readonly outermost: Step;
}

/** A rule whose examples are JSON texts. */
type Draft = Omit<Rule, 'witnesses'> & { readonly witnesses: readonly string[] };

/** A nested value is parsed once, however deep it is, and handed down a tree of these. */
interface Converter<Node> {
  readonly node: Node;
  readonly onNull: Step;
  readonly own: Step;
  readonly parts: readonly Converter<Node>[];
  /** Its own, and those of all its parts. */
  readonly rules: readonly Draft[];
}

function drafts(rules: readonly Rule[], json: (text: string) => string = String): Draft[] {
  return rules.map((each) => ({
    ...each,
    predicate: undefined,
    witnesses: each.witnesses
      .filter((witness) => !isLarge(witness))
      .map((witness) => readingOf(witness).text)
      .map((text) => (text === null ? 'null' : json(text))),
  }));
}

/** Only values of the type stay as examples, so a rule about what Arrow cannot hold drops out. */
function withReadings(arrow: ArrowType, rules: readonly Draft[]): Rule[] {
  return rules.map((each) => ({
    ...each,
    witnesses: each.witnesses.flatMap((json) => unlessRefused(() => readArrowValue(arrow, json)) ?? []),
  }));
}

/** The rules that some value of a scalar reaches. Their twin's examples are tried first, then the type's own. */
function scalarRules(step: Step, arrow: Scalar): Rule[] {
  const candidates = drafts(step.rules, (text) => scalarJson(arrow, fromTwin(arrow, text))).map((each) => ({
    ...each,
    witnesses: [...each.witnesses, sampleJson(arrow), ...farthestValues(arrow)],
  }));
  return liveRules({ ...step, rules: withReadings(arrow, candidates) });
}

const MAX_WITNESSES = 3;

/** Adds the parts' rules to those of the whole, one for each cause. */
function lifted(arrow: Nested, own: Step, parts: readonly { readonly rules: readonly Draft[] }[]): Draft[] {
  const byId = new Map<string, Draft>(
    drafts(own.rules).map((each) => [each.id, { ...each, witnesses: [sampleJson(arrow)] }]),
  );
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

function converterOf<Node extends Tree<Node>>(steps: ArrowSteps<Node>, node: Node, parent?: Node): Converter<Node> {
  const { arrow } = node;
  const onNull = steps.onNull(node, parent);
  const parts: Converter<Node>[] = [];
  for (const part of node.parts) parts.push(converterOf(steps, part, node));
  const own = isNested(arrow) ? steps.nested(node) : steps.scalar(node, arrow);
  const rules = isNested(arrow)
    ? lifted(arrow, own, parts)
    : drafts(scalarRules(own, arrow), (text) => scalarJson(arrow, text));
  return { node, onNull, own, parts, rules: [...drafts(onNull.rules), ...rules] };
}

/** The values inside a canonical nested value, each with the index of its part. */
function childrenOf(arrow: Nested, json: Json): (readonly [part: number, json: Json])[] {
  const fields = (object: Json): [number, Json][] =>
    object.kind === 'object' ? object.members.map(([, value], at) => [at, value]) : [];
  if (json.kind !== 'array') return fields(json);
  if (arrow.kind === 'map') return json.items.flatMap(fields);
  if (arrow.kind === 'list') return json.items.map((item) => [0, item]);
  const [tag = NULL, value = NULL] = json.items;
  return [[arrow.parts.findIndex(({ code }) => `${code}` === printJson(tag)), value]];
}

/** Each part has its own run, so what ends the reporting for one element does not end it for the next. */
const within = (trace: Trace, text: string | null): Trace => ({ ...trace, reading: { ...trace.reading, text } });

// One stack frame for each level, so that the deepest value fits in a worker's stack.
function convertJson<Node extends Tree<Node>>(
  steps: ArrowSteps<Node>,
  { node, onNull, own, parts }: Converter<Node>,
  json: Json,
  trace: Trace,
): Result {
  const { arrow } = node;
  if (json.kind === 'null') return onNull.run(null, within(trace, null));
  const text = isNested(arrow) ? '' : scalarText(arrow, json);
  const result = own.run(text, within(trace, text));
  if (!isNested(arrow)) return result;
  const converted: Converted<Node>[] = [];
  let halt: Result = null;
  for (const [index, child] of childrenOf(arrow, json)) {
    const part = parts[index];
    if (!part) continue;
    const value = convertJson(steps, part, child, trace);
    if (typeof value !== 'symbol') converted.push({ node: part.node, part: arrow.parts[index], value });
    else if (halt !== REFUSED) halt = value;
  }
  return halt ?? steps.join(node, converted);
}

/** The step for a whole Arrow value, in its canonical text. Its rules have no SQL. */
export function eachPart<Node extends Tree<Node>>(root: Node, steps: ArrowSteps<Node>): Step {
  const { arrow } = root;
  if (!isNested(arrow)) {
    const step = chain(steps.scalar(root, arrow), steps.onNull(root));
    return { rules: scalarRules(step, arrow), ends: [], run: step.run };
  }
  const converter = converterOf(steps, root);
  const run = (value: string | null, trace: Trace): Result => {
    const checked = steps.outermost.run(value, trace);
    if (typeof checked === 'symbol') return checked;
    const result = convertJson(steps, converter, value === null ? NULL : parseJson(value), trace);
    // Each part has its own copy of a rule.
    const once = new Map(trace.reported.map((each) => [each.id, each]));
    trace.reported.splice(0, Infinity, ...once.values());
    return result;
  };
  return { rules: withReadings(arrow, [...drafts(steps.outermost.rules), ...converter.rules]), ends: [], run };
}
