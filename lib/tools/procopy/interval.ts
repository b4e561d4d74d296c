import { formatClock, type Interval } from '../../model/text/datetime';
import { CUT_ASSUMED } from './evidence';

/** As Postgres prints an interval whose parts all have one sign. */
export function printInterval({ months, days, micros }: Interval): string {
  const counts = { year: Math.trunc(months / 12), mon: months % 12, day: days };
  const parts = Object.entries(counts).flatMap(([unit, n]) => (n ? [`${n} ${unit}${n === 1 ? '' : 's'}`] : []));
  return [...parts, ...(micros || !parts.length ? [formatClock(micros)] : [])].join(' ');
}

/** Both Parquet's INTERVAL and procopy's own structure end at milliseconds. */
export const MILLISECONDS_ONLY = {
  id: 'interval-milliseconds',
  title: 'Intervals keep only milliseconds',
  reach: 'ordinary',
  unconfirmed: CUT_ASSUMED,
} as const;
