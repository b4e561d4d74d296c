import { toScientific } from '../../model/text/decimal';
import { type Json, parseJson } from '../../model/text/json';
import type { ForeignType } from '../../model/types';
import { parseArrowType } from './parse-type';
import { readArrowValue, unlessRefused } from './read-value';
import { type ArrowType, foreignType, UNITS } from './types';

/** A type that holds all these values, if they are of one kind. */
function typeOfAll(nodes: readonly Json[]): string {
  const first = nodes.find(({ kind }) => kind !== 'null');
  if (first?.kind === 'array') return `List(${typeOfAll(nodes.flatMap(itemsOf))})`;
  if (first?.kind === 'object') return `Struct(${fieldsOf(nodes)})`;
  if (first?.kind === 'number')
    return nodes.some((node) => node.kind === 'number' && /[.e]/i.test(node.text)) ? 'Float64' : 'Int64';
  return first?.kind === 'boolean' ? 'Boolean' : 'String';
}

const itemsOf = (node: Json): readonly Json[] => (node.kind === 'array' ? node.items : []);

function fieldsOf(nodes: readonly Json[]): string {
  const fields = new Map<string, Json[]>();
  for (const [name, value] of nodes.flatMap((node) => (node.kind === 'object' ? node.members : []))) {
    if (!fields.get(name)?.push(value)) fields.set(name, [value]);
  }
  return [...fields].map(([name, values]) => `${JSON.stringify(name)}: ${typeOfAll(values)}`).join(', ');
}

/** The parameters that the value suggests, the likeliest first. */
function parametersFor(type: ArrowType, node: Json): readonly string[] {
  const text = node.kind === 'string' ? node.value : node.kind === 'number' ? node.text : '';
  const items = itemsOf(node);
  if ('unit' in type) return UNITS;
  if (type.kind === 'binary') return [String(text.length / 2 - 1)];
  if (type.kind === 'struct') return [fieldsOf([node])];
  if (type.kind === 'list') return [`${typeOfAll(items)}${type.size ? `, ${items.length}` : ''}`];
  if (type.kind === 'map' && node.kind === 'object')
    return [`String, ${typeOfAll(node.members.map(([, value]) => value))}`];
  if (type.kind === 'union' && items[0]?.kind === 'number') return [`${typeOfAll(items.slice(1))} = ${items[0].text}`];
  if (type.kind !== 'decimal' || !/^-?\d+\.\d+$/.test(text)) return [];
  const { digits, exponent } = toScientific(text);
  return [`${type.precision},${digits.length - 1 - exponent}`];
}

/** For a bare name such as `Timestamp` whose usual parameters refuse the value: the type of that name that takes it. */
export function fittedArrowType(declaration: string, typed: string): ForeignType | undefined {
  if (!/^\w+$/.test(declaration.trim())) return undefined;
  const usual = parseArrowType(declaration);
  const takes = (type: ArrowType | undefined): boolean => !!type && !!unlessRefused(() => readArrowValue(type, typed));
  if (takes(usual)) return undefined;
  const node = unlessRefused(() => parseJson(typed)) ?? { kind: 'string', value: typed };
  const fitted = parametersFor(usual, node)
    .map((parameters) => unlessRefused(() => parseArrowType(`${usual.name}(${parameters})`)))
    .find(takes);
  return fitted && foreignType(fitted);
}
