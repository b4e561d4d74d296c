import { NULL_INTO_BIGQUERY_ARRAY } from '../../destinations/bigquery';
import { nullIntoClickHouse } from '../../destinations/clickhouse';
import { goString } from '../../encodings/go-json';
import { compareBytes, parseJson, printJson } from '../../model/text/json';
import { base } from '../../model/types';
import { nullRule, type Step, UNCHANGED } from '../../rules/rule';
import { isNested, type Part } from '../../sources/arrow/types';
import { WRITE_FILES } from './evidence';
import { isBare, type Slot } from './slots';

// How converted parts are put together, for Postgres arrays and Arrow's nested types alike.

type Value = string | null;

const quote = ({ form }: Slot, text: string): string => (form === 'escaped' ? goString(text) : JSON.stringify(text));

/** A part's value as it stands in the JSON around it. */
function embedded(part: Slot, value: Value): string {
  if (value === null) return part.form === 'page' ? '(null)' : 'null';
  if (!isBare(part) || /^[+-]?(?:NaN|Inf)/.test(value)) return quote(part, value);
  return part.type === 'jsonb' ? printJson(parseJson(value)) : value;
}

const dropsNulls = ({ to, form }: Slot): boolean => to === 'bigquery' && form === 'native';

export function joinList(list: Slot, element: Slot, values: readonly Value[]): string {
  const items = values.filter((value) => value !== null || !dropsNulls(list)).map((value) => embedded(element, value));
  if (list.form !== 'page') return `[${items.join(',')}]`;
  // The page's examples pad a list that stands alone, and not one inside a struct.
  return list.place === 'text' && items.length ? `[ ${items.join(', ')} ]` : `[${items.join(', ')}]`;
}

/** A converted part of a nested Arrow value. */
export interface Written {
  readonly slot: Slot;
  readonly part?: Part;
  readonly value: Value;
}

/** Go writes a struct through a map, which sorts its keys. */
function joinFields({ form }: Slot, fields: readonly Written[]): string {
  const nameOf = ({ part }: Written): string => part?.name ?? '';
  const ordered =
    form === 'page' || form === 'native' ? fields : fields.toSorted((a, b) => compareBytes(nameOf(a), nameOf(b)));
  const key = form === 'string' || form === 'escaped' ? goString : JSON.stringify;
  const space = form === 'page' ? ' ' : '';
  const members = ordered.map((field) => `${key(nameOf(field))}:${space}${embedded(field.slot, field.value)}`);
  return `{${members.join(`,${space}`)}}`;
}

/** A map's parts are its keys and values by turns. */
export function joinParts(slot: Slot, parts: readonly Written[]): Value {
  const { kind } = slot.arrow;
  const [first] = parts;
  if (kind === 'struct') return joinFields(slot, parts);
  if (!first) return '[]';
  if (kind === 'list')
    return joinList(
      slot,
      first.slot,
      parts.map(({ value }) => value),
    );
  if (kind === 'map') {
    const entry = (_: unknown, at: number): string => joinFields(slot, parts.slice(2 * at, 2 * at + 2));
    return `[${Array.from({ length: parts.length / 2 }, entry).join(',')}]`;
  }
  const member = embedded(first.slot, first.value);
  if (slot.form !== 'page') return `[${first.part?.code},${member}]`;
  return slot.place === 'text' ? first.value : member;
}

/** What becomes of a NULL in a part of a slot. */
export function nullInside(whole: Slot, part: Slot): Step {
  const shared = { verdict: 'lossy', reach: 'edge', evidence: WRITE_FILES[whole.to] } as const;
  if (whole.arrow.kind === 'list' && dropsNulls(whole)) {
    return nullRule({
      ...shared,
      id: 'cloudquery.null-element-dropped',
      title: 'NULL elements are dropped',
      message: 'A BigQuery array has no NULL elements, so they are left out and the later ones move up.',
      becomes: null,
      fix: { text: 'Keep NULLs out of the arrays, or sync them as JSON.' },
    });
  }
  if (nullInto(part) === UNCHANGED) return UNCHANGED;
  return nullRule({
    ...shared,
    id: 'cloudquery.inner-null',
    title: 'An inner NULL becomes empty',
    message: 'An inner list, map or struct that cannot be NULL in the destination arrives with nothing in it.',
    becomes: emptyValue(part),
    fix: { text: 'Sync the value as JSON if NULL and empty differ in meaning.' },
  });
}

const emptyValues = new WeakMap<Slot, string>();

/** The default of a slot that takes no NULL. Each level of a deep struct asks for it, so it is kept. */
function emptyValue(slot: Slot): string {
  const { arrow, parts, form } = slot;
  if (form !== 'native' || !isNested(arrow)) return 'null';
  if (arrow.kind !== 'struct') return '[]';
  let text = emptyValues.get(slot);
  if (text) return text;
  const members: string[] = [];
  for (const part of parts) members.push(`${JSON.stringify(arrow.parts[members.length]?.name)}:${emptyValue(part)}`);
  text = `{${members}}`;
  emptyValues.set(slot, text);
  return text;
}

/** What the slot makes of NULL. */
export function nullInto(slot: Slot): Step {
  const { to, arrow, form, type } = slot;
  if (to === 'string' && form === 'string') {
    return nullRule({
      id: 'cloudquery.null-as-text',
      title: 'NULL is spelled (null)',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'The string form of NULL is the text (null), though every destination stores a real NULL.',
      becomes: '(null)',
      fix: { text: 'Test for NULL before you take the string.' },
      evidence: WRITE_FILES.string,
    });
  }
  if (form !== 'native' || !isNested(arrow)) return UNCHANGED;
  if (to === 'bigquery' && arrow.kind === 'list') return NULL_INTO_BIGQUERY_ARRAY;
  if (to !== 'clickhouse') return UNCHANGED;
  const fix = { text: 'If NULL and empty differ in meaning, add a boolean column that says which.' };
  if (arrow.kind === 'list') return nullIntoClickHouse(type, base('text'), fix, true);
  return nullRule({
    id: 'cloudquery.null-container',
    title: 'A NULL map or struct becomes an empty one',
    verdict: 'lossy',
    reach: 'ordinary',
    message: 'A Map or Tuple is not Nullable in ClickHouse, so NULL arrives as one with nothing in it.',
    becomes: emptyValue(slot),
    fix,
    evidence: WRITE_FILES.clickhouse,
  });
}
