import { readConnectDecimal } from '../../encodings/kafka-connect';
import { fromBase64, fromHex, toHex } from '../../model/text/bytes';
import { dateFromDays, formatClock, isoDate, momentFromMicros } from '../../model/text/datetime';
import { parseGeometry, toEwkt } from '../../model/text/geometry';
import { type Json, parseJson } from '../../model/text/json';
import type { Context } from '../../rules/context';
import type { Labelled } from '../tool';
import { BINARY } from './settings';
import { RAW_TEXT, scaleOf } from './types';

export function countAsMicros(count: bigint, kind: string): bigint {
  if (kind.startsWith('Nano')) return (count + (count < 0n ? -500n : 500n)) / 1000n;
  return kind.startsWith('Micro') ? count : count * 1000n;
}

function decodeCount(count: bigint, kind: string): string | undefined {
  if (kind.endsWith('Date')) return isoDate(dateFromDays(Number(count)));
  const micros = countAsMicros(count, kind);
  if (!kind.endsWith('Timestamp')) return formatClock(micros);
  const moment = momentFromMicros(micros);
  return `${isoDate(moment)} ${moment.clock}`;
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
  if (json.kind === 'string') return json.value.startsWith('[L') ? undefined : decodeString(json.value, context);
  if (json.kind === 'number') return /Date|Time|Duration/.test(kind) ? decodeCount(BigInt(json.text), kind) : undefined;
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
  const text = decode(parseJson(value), context);
  return text === undefined ? [] : [{ label: 'Decoded', text }];
}
