import { backticked } from '../../destinations/destination';
import type { Place } from '../../encodings/arrow-nested';
import type { Spelling } from '../../encodings/arrow-strings';
import type { Cause } from '../../rules/cause';
import type { Context } from '../../rules/context';
import type { Entry } from '../../rules/quirks';
import { REFUSED, type Step } from '../../rules/rule';
import { type ArrowType, decoded, intervalParts, isNested } from '../../sources/arrow/types';
import { quirksStep } from '../mapping/parts';
import type { Found } from '../mapping/type-table';
import { arrowContext, findColumnType, TEXT_TYPES } from './column-types';
import { type Target, targetOf, WRITE_FILES } from './evidence';

/** A place in the destination that takes one Arrow type: a column, or an element or field of one. */
export interface Slot extends Place {
  readonly to: Target;
  readonly parts: readonly Slot[];
  /** Why the destination has no type for it or for one of its parts, or why that type is not known. */
  readonly problem?: Pick<Cause, 'id' | 'title' | 'verdict' | 'message'>;
  /** Of a nested type of the destination's own: its value with nothing in it. */
  readonly empty?: string;
}

/** The `type` of a slot that is only a part of one value in the destination. */
const [INSIDE_JSON, INSIDE_TEXT] = ['inside JSON', 'inside text'];

function spelledSlot(to: Target, declared: ArrowType, spelling: Spelling, type: string): Slot {
  const arrow = decoded(declared);
  const isText = type === TEXT_TYPES[to];
  const inside = isText || type === INSIDE_TEXT ? INSIDE_TEXT : INSIDE_JSON;
  const parts: Slot[] = [];
  for (const part of isNested(arrow) ? arrow.parts : [])
    parts.push(spelledSlot(to, part.type, spelling === 'string' ? 'escaped' : spelling, inside));
  return { arrow, to, type, spelling, isText, parts };
}

/** How a plugin spells a value for a text column, if not as its string form. */
const TEXT_SPELLINGS: Partial<Record<Target, Spelling>> = { snowflake: 'json', elasticsearch: 'json' };
/** The same for a JSON column, if not as JSON. */
const JSON_SPELLINGS: Partial<Record<Target, Spelling>> = { duckdb: 'escaped' };

export function textSlot(to: Target, type: ArrowType, spelling = TEXT_SPELLINGS[to] ?? 'string'): Slot {
  return spelledSlot(to, type, spelling, TEXT_TYPES[to]);
}

/** The type as a column, element or field declares it. Only ClickHouse says there whether it takes NULL. */
export function declaredType({ to, type }: Slot, notNull: boolean | undefined): string {
  return to !== 'clickhouse' || notNull || /^(?:Array|Map|Tuple)\(/.test(type) ? type : `Nullable(${type})`;
}

/** Only a single letter, or letters and then digits, is sure to be no reserved word. */
const fieldName = (name: string): string => (/^[a-z](?:[a-z]*\d+)?$/i.test(name) ? name : backticked(name));

function partTypes(arrow: Slot['arrow'], parts: readonly Slot[]): string[] {
  if (!isNested(arrow)) return intervalParts(arrow).map(([name]) => `${name} INT64`);
  return parts.map((slot, index) => {
    const { name = '', notNull } = arrow.parts[index] ?? {};
    return `${arrow.kind === 'struct' ? `${fieldName(name)} ` : ''}${declaredType(slot, notNull)}`;
  });
}

function emptyValue(arrow: Slot['arrow'], parts: readonly Slot[]): string | undefined {
  if (arrow.kind !== 'struct') return isNested(arrow) ? '[]' : undefined;
  return `{${arrow.parts.map(({ name }, index) => `${JSON.stringify(name)}:${parts[index]?.empty ?? 'null'}`)}}`;
}

function problemOf({ cell, row }: Found, { name }: ArrowType): Slot['problem'] {
  const message = row.finding?.message?.replace('{name}', name);
  if (!message) return undefined;
  return cell === REFUSED
    ? { id: 'cloudquery.unsupported-type', title: 'The type is refused', verdict: 'fails', message }
    : { id: 'cloudquery.unsettled-nesting', title: 'This nesting is not settled', verdict: 'unknown', message };
}

/** A ClickHouse Map with keys of any other type becomes text. */
const MAP_KEYS = /^(?:String|U?Int\d+|FixedString\(\d+\)|UUID|Date32|DateTime)$/;

export function slotOf(to: Target, declared: ArrowType, where: Partial<Context> = {}): Slot {
  const found = findColumnType(to, declared, where);
  if (!found) return textSlot(to, declared);
  const arrow = decoded(declared);
  const cell = typeof found.cell === 'string' ? found.cell : '';
  if (isNested(arrow) && /^(?:json|variant)$/i.test(cell))
    return spelledSlot(to, arrow, JSON_SPELLINGS[to] ?? 'json', cell);
  const parts: Slot[] = [];
  for (const part of isNested(arrow) ? arrow.parts : [])
    parts.push(slotOf(to, part.type, { element: arrow.kind === 'list' }));
  const problems = [problemOf(found, declared), ...parts.map(({ problem }) => problem)].filter(Boolean);
  const problem = problems.find((each) => each?.verdict === 'fails') ?? problems[0];
  if (cell.startsWith('Map(') && !MAP_KEYS.test(parts[0]?.type ?? '')) return { ...textSlot(to, arrow), problem };
  const zone = 'zone' in arrow && arrow.zone && arrow.zone !== 'UTC' ? `, '${arrow.zone}'` : '';
  const type = cell.replace('{zone}', zone).replace('{parts}', () => partTypes(arrow, parts).join(', '));
  return { arrow, to, type, parts, problem, empty: emptyValue(arrow, parts) };
}

/** What the conditions of quirks and remarks see of a slot. */
export function contextIn({ to, arrow, type }: Slot, more?: Partial<Context>): Context {
  return arrowContext(to, arrow, { column: type, ...more });
}

/** Quirks as one step. Those that name no evidence cite the destination's plugin. */
export function stepFrom(quirks: readonly Entry[], context: Context): Step {
  return quirksStep('cloudquery', quirks, context, WRITE_FILES[targetOf(context.to)]);
}
