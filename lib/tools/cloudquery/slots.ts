import { backticked } from '../../destinations/destination';
import type { Spelling } from '../../encodings/arrow-strings';
import { type ArrowType, decoded, isNested, type Nested, type Scalar } from '../../sources/arrow/types';
import { ownType, scalarType, TEXT_TYPES } from './column-types';
import type { Database, Target } from './evidence';

/** `native`: the value has a type of the destination's own. */
export type Form = 'native' | Spelling;

/** A place in the destination that takes one Arrow type: a column, or a part of one. */
export interface Slot {
  readonly arrow: Scalar | Nested;
  readonly to: Target;
  /** Empty inside JSON or text. */
  readonly type: string;
  readonly form: Form;
  /** `text`: it is of the destination's text type. `in-text`: it lies inside such a slot. */
  readonly place: 'own' | 'text' | 'in-text';
  readonly parts: readonly Slot[];
}

function spelled(to: Target, declared: ArrowType, form: Form, place: Slot['place'], type = ''): Slot {
  const arrow = decoded(declared);
  const parts: Slot[] = [];
  for (const part of isNested(arrow) ? arrow.parts : [])
    parts.push(spelled(to, part.type, form === 'string' ? 'escaped' : form, place === 'own' ? place : 'in-text'));
  return { arrow, to, type, form, place, parts };
}

export function textSlot(to: Target, type: ArrowType): Slot {
  // These two are sent rows as JSON.
  const form = to === 'snowflake' || to === 'elasticsearch' ? 'json' : 'string';
  return spelled(to, type, form, 'text', TEXT_TYPES[to]);
}

export function pageSlot({ to, arrow, type }: Slot): Slot {
  return spelled(to, arrow, 'page', 'text', type);
}

/** The type as a column, element or field declares it. Only ClickHouse says there whether it takes NULL. */
export function declaredType({ to, type }: Slot, notNull: boolean | undefined): string {
  return to !== 'clickhouse' || notNull || /^(?:Array|Map|Tuple)\(/.test(type) ? type : `Nullable(${type})`;
}

/** Only a single letter, or letters and then digits, is sure to be no reserved word. */
const fieldName = (name: string): string => (/^[a-z](?:[a-z]*\d+)?$/i.test(name) ? name : backticked(name));

const CLICKHOUSE_KEYS = /^(?:String|U?Int\d+|FixedString\(\d+\)|UUID|Date32|DateTime)$/;

function nestedSlot(to: Database, arrow: Nested): Slot {
  const own = ownType(to, arrow);
  if (to === 'snowflake' && (arrow.name === 'List' || arrow.name === 'FixedSizeList'))
    return spelled(to, arrow, 'json', 'own', 'array');
  if (!own && (to === 'snowflake' || arrow.kind !== 'list')) return textSlot(to, arrow);
  if (own && /^(?:json|variant)$/i.test(own))
    return spelled(to, arrow, to === 'duckdb' ? 'escaped' : 'json', 'own', own);
  const parts: Slot[] = [];
  for (const part of arrow.parts) parts.push(slotOf(to, part.type));
  if (own === 'Map' && !CLICKHOUSE_KEYS.test(parts[0]?.type ?? '')) return textSlot(to, arrow);
  const inside = parts
    .map((slot, index) => {
      const part = arrow.parts[index];
      return `${part && arrow.kind === 'struct' ? `${fieldName(part.name)} ` : ''}${declaredType(slot, part?.notNull)}`;
    })
    .join(', ');
  const types = {
    bigquery: `${own ?? 'ARRAY'}<${inside}>`,
    clickhouse: `${own ?? 'Array'}(${inside})`,
    elasticsearch: own ?? inside,
  };
  const type = to === 'bigquery' || to === 'clickhouse' || to === 'elasticsearch' ? types[to] : `${inside}[]`;
  return { arrow, to, type, form: 'native', place: 'own', parts };
}

export function slotOf(to: Target, arrow: ArrowType): Slot {
  if (to === 'string' || arrow.kind === 'encoded') return textSlot(to, arrow);
  if (isNested(arrow)) return nestedSlot(to, arrow);
  const type = scalarType(to, arrow);
  return type ? { arrow, to, type, form: 'native', place: 'own', parts: [] } : textSlot(to, arrow);
}

/** Whether the slot's value stands unquoted in the JSON of the slot around it. */
export function isBare({ arrow, form, place }: Slot): boolean {
  if (place === 'text') return false;
  if (isNested(arrow) || /^(?:boolean|int|float|json|interval)$/.test(arrow.kind)) return true;
  return form === 'native' && (arrow.kind === 'decimal' || arrow.kind === 'duration');
}
