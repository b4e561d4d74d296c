// The route to Postgres: what the JDBC sink makes of a message. Values that keep their type go on to the column's own step.

import { amountOf } from '../../encodings/debezium';
import { plainValue } from '../../model/plain';
import { toHex } from '../../model/text/bytes';
import { formatClock } from '../../model/text/datetime';
import { roundToScale } from '../../model/text/decimal';
import { shortestFloat } from '../../model/text/float';
import { base, baseName } from '../../model/types';
import type { Context, Where } from '../../rules/context';
import type { Entry, Quirk, Spelling } from '../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { UPGRADE } from './connector';
import { BIT_AS_BOOLEAN, INFINITE_DATES, messageJson, TEXT_AS_BYTES } from './messages';
import { IN_3_6 } from './settings';
import { RAW_TEXT, scaleOf } from './types';
import { bytesOf, durationMicros, encode, hstoreObject, nativeWkb } from './values';

/** The text that the message's JSON string holds. */
const inMessage = (value: string, context: Context): string => JSON.parse(messageJson(value, context));

/** Values of another type than their column's, with the finding for that and what the column then holds. */
function converted(where: Where, finding: Quirk | false, print: Spelling['print']): Entry {
  return { ...where, quirks: [...(finding ? [finding] : []), { print, last: true }] };
}

const lengthOf = ({ type }: Context): number => (type.kind === 'base' ? type.length : undefined) ?? 0;

const BITS_PADDED: Quirk = {
  hazard: 'other-form',
  id: 'varbit-padded',
  types: 'varbit(2..)',
  verdict: 'lossy',
  title: 'A bit string is padded',
  message: 'The column is a {column}, so a shorter bit string gains leading zeros.',
  fix: { text: 'Declare the column as bit(n), or replicate a copy of it as text.' },
};

const DAYS_AS_HOURS: Quirk = {
  hazard: 'other-form',
  id: 'interval-as-hours',
  title: 'An interval’s days become hours',
  message: 'An interval is written as seconds, so 1 day arrives as 24:00:00.',
  fix: { text: 'Use justify_hours() where you need days.' },
};

const NATIVE_SHAPE: Quirk = {
  hazard: 'other-form',
  id: 'shape-as-geometry',
  title: 'A shape becomes a PostGIS geometry',
  message: 'The shape arrives as a PostGIS geometry, so the destination needs that extension.',
  fix: { text: 'Install PostGIS in the destination.' },
};

const DATES: readonly Entry[] = [
  { hazard: 'infinite-date', into: /^(?:date|timestamp\()/, becomes: UNKNOWN },
  { hazard: 'time-24', ...IN_3_6, into: /^time/, becomes: REFUSED, fix: UPGRADE },
];

export const SINK_QUIRKS: readonly Entry[] = [
  ...DATES,
  { into: /^text/, quirks: [INFINITE_DATES, { hazard: 'bytes-encoded' }, { print: inMessage }] },
  converted({ types: 'bit varbit', kinds: 'BOOLEAN' }, BIT_AS_BOOLEAN, encode),
  converted({ kinds: 'Bits' }, BITS_PADDED, (value, context) => value.padStart(lengthOf(context), '0')),
  converted(
    { kinds: RAW_TEXT, into: /^bytea/ },
    TEXT_AS_BYTES,
    (value, context) => `0x${toHex(bytesOf(value, context))}`,
  ),
  converted({ types: 'money', kinds: 'Decimal' }, false, (value, context) =>
    roundToScale(amountOf(value), scaleOf(context)),
  ),
  converted({ types: 'money numeric', kinds: 'FLOAT64' }, false, (value) => shortestFloat(Number(amountOf(value)), 64)),
  converted({ types: 'hstore', kinds: 'Json' }, { hazard: 'hstore-as-json' }, (value) => hstoreObject(value)),
  converted({ kinds: 'ZonedTime' }, false, (value, context) => inMessage(value, context).replace('Z', '+00')),
  converted({ kinds: 'MicroDuration' }, DAYS_AS_HOURS, (value) => formatClock(durationMicros(value))),
  converted({ types: 'box lseg path polygon', kinds: 'Geometry' }, NATIVE_SHAPE, (value, { type }) =>
    plainValue(base('geometry'), nativeWkb(value, baseName(type))),
  ),
];
