import type { Arrival, MeasuredType, MeasuredValue, Recording } from '../../model/recording';
import type { Phase } from '../../tools/tool';

/** A recording made without the probe's second step has only the snapshot. */
export function phasesIn({ types }: Recording): Phase[] {
  return types.some(({ values }) => values.some(({ cdc }) => cdc)) ? ['snapshot', 'cdc'] : ['snapshot'];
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
export function describeArrival(arrival: Arrival): string {
  if ('stopped' in arrival) return `stopped the pipeline (${arrival.stopped})`;
  if ('missing' in arrival) return `did not arrive, because its ${arrival.missing} is missing`;
  return `arrived as ${shown(arrival.value)}${arrival.elsewhere ? ` in ${arrival.elsewhere}` : ''}`;
}
