import { readConnectDecimal } from '../../encodings/kafka-connect';
import { fromBase64, fromHex, toHex } from '../../model/text/bytes';
import { formatClock, isoDate, momentFromMicros } from '../../model/text/datetime';
import { parseGeometry, toEwkt } from '../../model/text/geometry';
import { type Json, parseJson } from '../../model/text/json';
import { underlying } from '../../model/types';
import type { Context } from '../../rules/context';
import { DATES, matchesType } from '../../rules/type-pattern';
import type { Labelled } from '../tool';
import { BINARY } from './settings';
import { COUNTS, RAW_TEXT, scaleOf, unitOf } from './types';

/** Nanoseconds are rounded to the nearest microsecond. */
function decodeCount(count: bigint, context: Context): string {
  const micros = (count * unitOf(context).nanos + (count < 0n ? -500n : 500n)) / 1000n;
  if (!matchesType(DATES, context.type)) return formatClock(micros);
  const moment = momentFromMicros(micros);
  return context.kind === 'Date' ? isoDate(moment) : `${isoDate(moment)} ${moment.clock}`;
}

function decodeString(text: string, context: Context): string | undefined {
  const { kind, settings } = context;
  if (kind === 'Decimal') return readConnectDecimal(text, scaleOf(context));
  if (kind === 'Bits') return BigInt(`0x0${toHex(fromBase64(text).reverse())}`).toString(2);
  if (kind !== 'BYTES' && kind !== RAW_TEXT) return undefined;
  const bytes = settings[BINARY] === 'hex' ? fromHex(text) : fromBase64(text.replaceAll('-', '+').replaceAll('_', '/'));
  return kind === 'BYTES' ? `0x${toHex(bytes)}` : new TextDecoder().decode(bytes);
}

function decode(json: Json, context: Context): string | undefined {
  const { kind = '' } = context;
  // Java's label for a row of a nested array starts with [L.
  if (json.kind === 'string') return json.value.startsWith('[L') ? undefined : decodeString(json.value, context);
  if (json.kind === 'number' && COUNTS.split(' ').includes(kind)) return decodeCount(BigInt(json.text), context);
  if (json.kind === 'array') {
    const items = json.items.map((item) => decode(item, context));
    return items.some(Boolean) ? `[${items.map((item) => item ?? 'null').join(', ')}]` : undefined;
  }
  if (json.kind !== 'object') return undefined;
  const { scale, value, wkb } = Object.fromEntries(json.members);
  if (kind.startsWith('Geo') && wkb?.kind === 'string') return toEwkt(parseGeometry(toHex(fromBase64(wkb.value))));
  const isDecimal = scale?.kind === 'number' && value?.kind === 'string';
  return isDecimal ? readConnectDecimal(value.value, Number(scale.text)) : undefined;
}

/** What a consumer gets when it decodes the base64 or the count in a message. */
export function decoded(value: string, context: Context): Labelled[] {
  const type = context.type.kind === 'array' ? underlying(context.type.element) : context.type;
  const text = decode(parseJson(value), { ...context, type });
  return text === undefined ? [] : [{ label: 'Decoded', text }];
}
