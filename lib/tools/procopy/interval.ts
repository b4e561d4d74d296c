import { formatClock, type Interval } from '../../model/text/datetime';

/** As Postgres prints an interval whose parts all have one sign. */
export function printInterval({ months, days, micros }: Interval): string {
  const counts = { year: Math.trunc(months / 12), mon: months % 12, day: days };
  const parts = Object.entries(counts).flatMap(([unit, n]) => (n ? [`${n} ${unit}${n === 1 ? '' : 's'}`] : []));
  return [...parts, ...(micros || !parts.length ? [formatClock(micros)] : [])].join(' ');
}
