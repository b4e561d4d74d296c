import { isTextColumn } from '../../destinations/columns/text';
import type { Destination } from '../../destinations/destination';
import { isBare, plainPrinter } from '../../model/plain';
import type { ArrayType } from '../../model/types';
import { eachElement, flatJson, type Join, nestedJson, postgresArray } from '../../rules/arrays';
import { type Context, resolve } from '../../rules/context';
import type { HazardId } from '../../rules/hazards';
import {
  AWKWARD_HAZARDS,
  type Chosen,
  type Entry,
  isQuirk,
  type Selection,
  select,
  withUnknown,
} from '../../rules/quirks';
import { chain, isNull, print, type Step, UNCHANGED } from '../../rules/rule';
import { unlessChangedFirst } from '../silence';
import type { Mapping } from './mapping';
import { type Surroundings, stepOf } from './steps';
import type { TypeRow } from './type-table';

/** A column whose type in the destination has been chosen. */
export interface TypedColumn {
  readonly mapping: Mapping;
  readonly destination: Destination;
  readonly context: Context;
  /** The type in the table's DDL. */
  readonly final: string;
  /** Of an array whose elements are converted one by one. */
  readonly elements?: { readonly context: Context; readonly join: NonNullable<TypeRow['elements']> };
}

/** The quirks of an array settle it as a whole, so its elements are not converted. */
const skipsElements = ({ entries, complete }: Selection): boolean => complete && !entries.some(({ joined }) => joined);

/** The entries of a list that apply. `required` are the hazards that are unknown without a quirk, whatever the tool. */
function chosen(mapping: Mapping, list: readonly Entry[] = [], context: Context, required: HazardId[] = []): Selection {
  const selection = select(list, context, mapping.at);
  const unknown = mapping.otherValues === 'unknown' ? AWKWARD_HAZARDS : skipsElements(selection) ? [] : required;
  if (!unknown.length) return selection;
  const { label, url } = resolve(mapping.at, context);
  return withUnknown(selection, unknown, context, { kind: 'assumption', label: `Not stated in ${label}`, url });
}

/** What the destination's column does with a value other than NULL. */
function stored({ mapping, destination, context }: TypedColumn): Step {
  const sent = resolve(mapping.sent, context);
  const step = destination.store(context.column, context.type, {
    ...sent,
    handled: [...(sent?.handled ?? []), 'null'],
  });
  if (mapping.otherValues === 'sent') return step;
  return unlessChangedFirst(step, 'We don’t know whether the tool changes such a value before it sends it.');
}

/** The part of a step that is about NULL. */
function nullPart(step: Step): Step {
  const rules = step.rules.filter(({ on }) => on === 'null').map((own) => ({ ...own, predicate: isNull }));
  if (!rules.length) return UNCHANGED;
  return { rules, ends: [isNull], run: (value, trace) => (value === null ? step.run(null, trace) : value) };
}

function surroundings({ mapping, destination, context, final }: TypedColumn): Surroundings {
  const whole = { ...context, column: final };
  const { entries, complete } = select(mapping.nullQuirks ?? [], whole, mapping.at);
  const ownNulls = complete ? UNCHANGED : nullPart(destination.store(final, context.type));
  const measured = destination.evidence.kind === 'engine';
  const unconfirmed = measured ? undefined : `The refusal is inferred from how ${destination.name} treats NOT NULL.`;
  return {
    owner: mapping.tool,
    nulls: stepOf(entries, whole, { owner: mapping.tool, nulls: UNCHANGED }, ownNulls),
    refusesNull: mapping.refusesNull?.(whole) ? { unconfirmed } : undefined,
  };
}

const actsOnWholeArray = (entry: Chosen): boolean => isQuirk(entry) && entry.wholeArray === true;

/** Converts each element and joins them. The destination's step follows, unless it has nothing left to do. */
function elementsStep(column: TypedColumn, type: ArrayType, around: Surroundings): [convert: Step, store: Step] {
  const { mapping, elements } = column;
  if (!elements) return [UNCHANGED, stored(column)];
  const { context, join } = elements;
  const { entries, complete } = chosen(mapping, mapping.quirks, context);
  const intoText = isTextColumn(column.context.column);
  // Only then are the elements still Postgres's text, which the destination's step can take as an array.
  const asSource = !complete && !intoText && typeof join === 'string';
  const joiner = (): Join => {
    if (typeof join === 'function') return join(context);
    if (asSource) return postgresArray(type, join === 'nested');
    return (join === 'flat' ? flatJson : nestedJson)(isBare(context.type) && !isTextColumn(context.column));
  };
  const each = stepOf(
    entries.filter((entry) => !actsOnWholeArray(entry)),
    context,
    { owner: around.owner, nulls: UNCHANGED },
    complete || asSource ? UNCHANGED : print(plainPrinter(context.type)),
  );
  return [
    chain(
      stepOf(entries.filter(actsOnWholeArray), context, { ...around, within: type }),
      eachElement(type, each, joiner()),
    ),
    asSource || intoText ? stored(column) : UNCHANGED,
  ];
}

function arrayStep(column: TypedColumn, type: ArrayType, around: Surroundings): Step {
  const { mapping, context, elements } = column;
  // Joining the elements drops the subscripts and perhaps the nesting, which must not pass as exact.
  const lost: HazardId[] = elements?.join === 'nested' ? ['array-bounds'] : ['array-flattened', 'array-bounds'];
  const selection = chosen(mapping, mapping.arrayQuirks, context, elements ? lost : []);
  const { entries, complete } = selection;
  if (skipsElements(selection)) return stepOf(entries, context, around);
  const before = entries.filter(({ joined }) => !joined);
  const after = entries.filter(({ joined }) => joined);
  const [convert, store] = elementsStep(column, type, around);
  return stepOf([...before, { step: convert }, ...after], context, around, complete ? UNCHANGED : store);
}

/** From Postgres's text of a value to what the destination holds. */
export function columnStep(column: TypedColumn): Step {
  const { mapping, context } = column;
  const around = surroundings(column);
  if (context.type.kind === 'array') return chain(arrayStep(column, context.type, around), around.nulls);
  const { entries, complete } = chosen(mapping, mapping.quirks, context);
  return chain(stepOf(entries, context, around, complete ? UNCHANGED : stored(column)), around.nulls);
}
