import { InputError } from '../../errors';
import { checkSize } from '../../limits';
import type { Reading } from '../../model/reading';
import { type Json, parseJson, printJson } from '../../model/text/json';
import { readScalar, scalarJson } from './read-scalar';
import { type ArrowType, decoded, isNested, type Nested, type Part } from './types';

export const NULL: Json = { kind: 'null' };

/** A value out of a file. Its JSON is stored already, so no builder encodes it again. */
export interface StoredReading extends Reading {
  readonly stored: true;
}

/** What an attempt gives, unless the input is refused. */
export function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The member of a union that a value names by code or by name, else the first scalar member that takes it. */
function memberOf({ parts }: Nested, node: Json): readonly [Part | undefined, Json] {
  const [tag, value] = node.kind === 'array' && node.items.length === 2 ? node.items : [];
  if (tag?.kind === 'number' && value) return [parts.find(({ code }) => String(code) === tag.text), value];
  const [only] = node.kind === 'object' && node.members.length === 1 ? node.members : [];
  if (only) return [parts.find(({ name, code }) => name === only[0] || String(code) === only[0]), only[1]];
  const readings = parts.map(({ type }) =>
    isNested(decoded(type)) ? undefined : unlessRefused(() => canonical(type, node, [])),
  );
  const spelledAlike = readings.indexOf(printJson(node));
  return [parts[spelledAlike < 0 ? readings.findIndex(Boolean) : spelledAlike], node];
}

/** A map's entries as objects, from those, from pairs or from one object. */
function entriesOf(node: Json): readonly Json[] | undefined {
  const entry = (key: Json = NULL, value: Json = NULL): Json => ({
    kind: 'object',
    members: Object.entries({ key, value }),
  });
  if (node.kind === 'object') return node.members.map(([key, value]) => entry({ kind: 'string', value: key }, value));
  if (node.kind !== 'array') return undefined;
  return node.items.map((item) => (item.kind === 'array' && item.items.length === 2 ? entry(...item.items) : item));
}

const placeOf = (path: readonly string[]): string => (path.length ? ` at ${path.join('').slice(-80)}` : '');

/** A part of a value: its type, its step in the path, the text that goes before it, and its value. */
type Child = readonly [part: Part, step: string, before: string, node: Json];

/** The parts of a nested value in order, and the text that closes it. */
function childrenOf(type: Nested, node: Json, path: readonly string[]): readonly [Child[], end: string] {
  const refuse = (wanted: string): never => {
    throw new InputError(`${type.name} takes ${wanted}${placeOf(path)}.`);
  };
  const fields = (object: Json, step: string, opening: string): Child[] => {
    if (object.kind !== 'object') return refuse('a JSON object');
    const given = new Map(object.members);
    if (given.size < object.members.length) refuse('each field once');
    const children = type.parts.map((part, at): Child => {
      const value = given.get(part.name) ?? NULL;
      given.delete(part.name);
      return [part, `${step}.${part.name}`, `${at ? ',' : opening}${JSON.stringify(part.name)}:`, value];
    });
    for (const stray of given.keys()) refuse(`no field named "${stray.slice(0, 60)}"`);
    return children;
  };
  if (type.kind === 'struct') return [fields(node, '', '{'), type.parts.length ? '}' : '{}'];
  if (type.kind === 'map') {
    const entries = entriesOf(node) ?? refuse('a JSON object, or an array of {"key": …, "value": …}');
    return [entries.flatMap((entry, at) => fields(entry, `[${at}]`, at ? '},{' : '[{')), entries.length ? '}]' : '[]'];
  }
  if (type.kind === 'union') {
    const [member, value] = memberOf(type, node);
    if (!member) return refuse(`[code, value] with a code of ${type.parts.map(({ code }) => code).join(' or ')}`);
    return [[[member, `.${member.name}`, `[${member.code},`, value]], ']'];
  }
  const [element] = type.parts;
  if (node.kind !== 'array' || !element) return refuse('a JSON array');
  if (type.size !== undefined && node.items.length !== type.size)
    refuse(`${type.size} elements, not ${node.items.length}`);
  return [node.items.map((item, at) => [element, `[${at}]`, at ? ',' : '[', item]), node.items.length ? ']' : '[]'];
}

// One stack frame for each level, so that the deepest value fits in a worker's stack.
function canonical(declared: ArrowType, node: Json, path: string[]): string {
  const type = decoded(declared);
  if (node.kind === 'null') return 'null';
  if (!isNested(type))
    return scalarJson(
      type,
      readScalar(type, node, () => placeOf(path)),
    );
  const [children, end] = childrenOf(type, node, path);
  let text = '';
  for (const [part, step, before, value] of children) {
    path.push(step);
    if (part.notNull && value.kind === 'null') throw new InputError(`${type.name} takes no null${placeOf(path)}.`);
    const inner = canonical(part.type, value, path);
    path.pop();
    if (type.kind === 'union' && inner === 'null') return inner;
    text += before + inner;
  }
  return text + end;
}

/** `text` is canonical JSON, except that a scalar has no quotes around it; `shown` has them. */
export function readingOfJson(declared: ArrowType, node: Json): Reading {
  const type = decoded(declared);
  if (node.kind === 'null') return { text: null };
  if (isNested(type)) {
    const text = canonical(type, node, []);
    return { text: text === 'null' ? null : text };
  }
  const text = readScalar(type, node, () => '');
  const shown = scalarJson(type, text);
  return shown === text ? { text } : { text, shown };
}

/** A value written as JSON. A scalar may also stand bare, without its quotes. */
export function readArrowValue(declared: ArrowType, typed: string): Reading {
  checkSize('valueBytes', typed.length, 'The value');
  const type = decoded(declared);
  if (type.kind === 'json') return { text: parseJson(typed).kind === 'null' ? null : typed };
  const structured = type.kind === 'interval' || (isNested(type) && (type.kind !== 'union' || /^\s*[[{]/.test(typed)));
  const parsed = structured ? parseJson(typed) : unlessRefused(() => parseJson(typed));
  const asTyped = !parsed || (type.kind === 'string' && parsed.kind !== 'string' && parsed.kind !== 'null');
  return readingOfJson(type, asTyped ? { kind: 'string', value: typed } : parsed);
}
