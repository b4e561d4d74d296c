// Kafka Connect's Decimal, as its JsonConverter prints it.

import { fromBase64, fromHex, toBase64, toHex } from '../model/text/bytes';
import { fromUnscaled } from '../model/text/decimal';

/** The unscaled value in the fewest bytes of two's complement, highest first, in base64. */
export function connectDecimal(unscaled: bigint): string {
  const bits = (unscaled < 0n ? ~unscaled : unscaled).toString(2).length;
  const bytes = Math.floor(bits / 8) + 1;
  const hex = BigInt.asUintN(8 * bytes, unscaled).toString(16);
  return toBase64(fromHex(hex.padStart(2 * bytes, '0')));
}

export function readConnectDecimal(base64: string, scale: number): string {
  const bytes = fromBase64(base64);
  return fromUnscaled(BigInt.asIntN(8 * bytes.length, BigInt(`0x${toHex(bytes)}`)), scale);
}

/** With `decimal.format=NUMERIC`. As in Java's `BigDecimal.toString`, a number below 0.000001 has an exponent. */
export function javaDecimal(unscaled: bigint, scale: number): string {
  const digits = String(unscaled < 0n ? -unscaled : unscaled);
  const exponent = digits.length - 1 - scale;
  return exponent >= -6 ? fromUnscaled(unscaled, scale) : `${fromUnscaled(unscaled, digits.length - 1)}E${exponent}`;
}
