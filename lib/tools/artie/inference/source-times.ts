import { jsonString } from '../../../formats/json-records';
import { base } from '../../../model/types';
import type { Cause } from '../../../rules/cause';
import { UNKNOWN } from '../../../rules/rule';
import { stepInto } from '../mapping';
import type { TargetColumn } from '../targets';
import { RESPELLED, TIME_CUT, ZONE_NAME } from './causes';
import { type Lander, refusal, through, UNTRACED } from './landing';
import { instantOf, readForColumn } from './layouts';

type TimeKind = 'date' | 'time' | 'timestamp_ntz' | 'timestamp_tz';

/** The digits of a timestamp's second that arrive, where they are not 6. */
const DIGITS: Partial<Record<string, number>> = { snowflake: 9, sqlserver: 7, parquet: 3, clickhouse: 0 };

/** Only a column of the optional schema is temporal today, and its strings must fit a layout exactly. */
export function timeLander(kind: TimeKind, target: TargetColumn): Lander {
  const refused = refusal(kind, target);
  const zoned = kind === 'timestamp_tz';
  const step = stepInto(target, base(kind === 'date' ? kind : zoned ? 'timestamptz' : 'timestamp'));
  const digits = kind === 'time' ? (target.to === 'parquet' ? 3 : 6) : (DIGITS[target.to] ?? 6);
  return (raw) => {
    if (!raw.startsWith('"')) return /^[-\d]/.test(raw) && kind.startsWith('timestamp') ? UNTRACED : refused;
    const text = jsonString(raw);
    const fields = readForColumn(text);
    if (!fields || (kind === 'time' ? fields.hour : fields.year) === undefined) return refused;
    const { zone = 'Z' } = fields;
    // Only ANSIC, of the layouts without a zone, is among those of an instant.
    if (zoned && !fields.zone && !fields.weekday) return refused;
    const isUtc = /^(?:Z|UTC|GMT|[+-][0:]+)$/.test(zone);
    if (zoned && !isUtc && !/^[+-]\d\d:?\d\d$/.test(zone)) return { result: UNKNOWN, causes: [ZONE_NAME] };
    const { day, clock, fraction } = instantOf(fields, zoned);
    const significant = fraction.replace(/0+$/, '');
    const kept = kind === 'date' ? '' : significant.slice(0, digits).replace(/0+$/, '');
    const time = `${clock}${kept && `.${kept}`}`;
    const dropsPart = kind === 'date' ? clock !== '00:00:00' : kind === 'time' && day !== '';
    const lost: Cause[] = kept !== significant || dropsPart || (!zoned && !isUtc) ? [TIME_CUT] : [];
    const sent = kind === 'date' ? day : `${day} ${time}${zoned ? '+00' : ''}`;
    const landing = kind === 'time' ? { result: time, causes: lost } : through(step, sent, ...lost);
    return landing.causes.length || landing.result === text ? landing : { ...landing, causes: [RESPELLED] };
  };
}
