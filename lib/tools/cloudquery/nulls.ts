import { NULL_INTO_BIGQUERY_ARRAY } from '../../destinations/bigquery';
import { nullIntoClickHouse } from '../../destinations/clickhouse';
import { joinParts } from '../../encodings/arrow-nested';
import type { Converted } from '../../rules/arrow-values';
import type { Entry } from '../../rules/quirks';
import type { Step } from '../../rules/rule';
import { contextIn, type Slot, stepFrom } from './slots';

const KEEP_A_FLAG = { text: 'If NULL and empty differ in meaning, add a boolean column that says which.' };

const dropsNulls = ({ type }: Slot): boolean => type.startsWith('ARRAY<');

const inColumn = ({ empty }: Slot): Entry[] => [
  {
    hazard: 'null-value',
    id: 'null-as-text',
    to: ['string'],
    into: /^string$/,
    title: 'NULL is spelled (null)',
    verdict: 'reshaped',
    message: 'The string form of NULL is the text (null), though every destination stores a real NULL.',
    becomes: '(null)',
    fix: { text: 'Test for NULL before you take the string.' },
  },
  {
    hazard: 'null-value',
    id: 'null-as-json',
    into: /^variant$/,
    title: 'NULL becomes a JSON null',
    verdict: 'reshaped',
    message: 'NULL is staged as null in JSON, which a variant keeps as a value, so IS NULL is false for it.',
    becomes: 'null',
    onLoad: true,
    fix: { text: 'Test for it with IS_NULL_VALUE.' },
    unconfirmed: 'It is inferred from Snowflake’s docs on the JSON null, and was not run in Snowflake.',
  },
  { into: /^ARRAY</, step: NULL_INTO_BIGQUERY_ARRAY, onLoad: true },
  { into: /^Array\(/, step: ({ column, type }) => nullIntoClickHouse(column, type, KEEP_A_FLAG, true) },
  {
    hazard: 'null-value',
    id: 'null-container',
    into: /^(?:Map|Tuple)\(/,
    title: 'A NULL map or struct becomes an empty one',
    message: 'A Map or Tuple is not Nullable in ClickHouse, so NULL arrives as one with nothing in it.',
    becomes: empty,
    fix: KEEP_A_FLAG,
  },
];

const inPart = ({ empty }: Slot, whole: Slot): Entry[] => [
  {
    hazard: 'null-element',
    id: 'null-element-dropped',
    if: () => dropsNulls(whole),
    title: 'NULL elements are dropped',
    message: 'A BigQuery array has no NULL elements, so they are left out and the later ones move up.',
    becomes: null,
    fix: { text: 'Keep NULLs out of the arrays, or sync them as JSON.' },
  },
  {
    hazard: 'null-element',
    id: 'inner-null',
    into: /^ARRAY<|^(?:Array|Map|Tuple)\(/,
    title: 'An inner NULL becomes empty',
    message: 'An inner list, map or struct that cannot be NULL in the destination arrives with nothing in it.',
    becomes: empty,
    fix: { text: 'Sync the value as JSON if NULL and empty differ in meaning.' },
  },
];

/** What a slot makes of NULL. `whole` is the slot that it is a part of. */
export function nullStep(slot: Slot, whole?: Slot): Step {
  const context = contextIn(slot, { element: whole !== undefined });
  // The docs say nothing of NULL in a column.
  return stepFrom(whole ? inPart(slot, whole) : slot.spelling === 'page' ? [] : inColumn(slot), context);
}

/** A nested value from its converted parts, without the NULL elements that the plugin leaves out. */
export function joined(slot: Slot, parts: readonly Converted<Slot>[]): string | null {
  return joinParts(slot, dropsNulls(slot) ? parts.filter(({ value }) => value !== null) : parts);
}
