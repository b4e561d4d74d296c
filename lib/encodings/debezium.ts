import { fromHex, toBase64 } from '../model/text/bytes';
import { formatClock, MICROS_PER_DAY, parseTimetz } from '../model/text/datetime';
import { parseHstore } from '../model/text/hstore';
import { inHashOrder } from './java-text';

// Debezium's semantic types for Kafka Connect, as its own connector, Airbyte's CDC and Artie's Reader write them.

/** `io.debezium.data.Bits`: the bits as one number, lowest byte first and without leading zero bytes, in base64. */
export function packBits(bits: string): string {
  if (!bits.includes('1')) return '';
  const hex = BigInt(`0b${bits}`).toString(16);
  return toBase64(fromHex(hex.length % 2 ? `0${hex}` : hex).reverse());
}

/** `io.debezium.time.ZonedTime`: a timetz's time of day in UTC, without the Z that follows it. */
export function timeInUtc(timetz: string): string {
  const { micros, offset } = parseTimetz(timetz);
  return formatClock((micros - offset + MICROS_PER_DAY) % MICROS_PER_DAY);
}

/** An hstore as a JSON object, whose keys are in the order of a Java map. */
export function hstoreJson(hstore: string, quote: (text: string) => string = JSON.stringify): string {
  const pairs = inHashOrder(parseHstore(hstore));
  return `{${pairs.map(({ key, value }) => `${quote(key)}:${value === null ? null : quote(value)}`)}}`;
}
