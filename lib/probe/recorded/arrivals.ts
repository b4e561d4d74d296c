import { destinationOf } from '../../destinations/registry';
import type { Arrival, MeasuredType, MeasuredValue, Recording } from '../../model/recording';
import type { Phase } from '../../tools/tool';

/** A recording made without the probe's second step has only the snapshot. */
export function phasesIn({ types }: Recording): Phase[] {
  return types.some(({ values }) => values.some(({ cdc }) => cdc)) ? ['snapshot', 'cdc'] : ['snapshot'];
}

/** Why a recording is only partly measured, if it is. */
export function unmeasuredPart({ partly, destination }: Recording): string | undefined {
  if (!destination.sent) return partly;
  const sentOnly = `${destinationOf(destination.id).name} did not run, so only what the tool sends to it was measured.`;
  return partly ? `${sentOnly} ${partly}` : sentOnly;
}

/** The type of the column in which a value arrived. */
export function columnOf({ column }: MeasuredType, arrival: Arrival): string | null {
  return 'value' in arrival ? (arrival.column ?? column) : null;
}

export function lacksColumn(arrival: Arrival | undefined): boolean {
  return arrival !== undefined && 'missing' in arrival && arrival.missing === 'column';
}

/**
 * What became of a value. Some tools create a column only for its first value, so a missing column means NULL, unless
 * the type never gets one.
 */
export function arrivalIn({ column, values }: MeasuredType, value: MeasuredValue, phase: Phase): Arrival | undefined {
  if (!lacksColumn(value[phase])) return value[phase];
  const isLeftOut = column === null && values.some((other) => other.source !== null && lacksColumn(other[phase]));
  return isLeftOut ? value[phase] : { value: null };
}

const LONGEST_SHOWN = 80;

/** A value inside a sentence. */
export function shown(text: string | null): string {
  if (!text) return text === null ? 'NULL' : 'an empty string';
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/** The end of a sentence about a value: "arrived as 0". */
export function describeArrival(arrival: Arrival, sent = false): string {
  if ('stopped' in arrival) return `stopped the pipeline (${arrival.stopped})`;
  if ('missing' in arrival) return `did not arrive, because its ${arrival.missing} is missing`;
  return `${sent ? 'was sent' : 'arrived'} as ${shown(arrival.value)}${arrival.elsewhere ? ` in ${arrival.elsewhere}` : ''}`;
}
