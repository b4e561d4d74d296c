import { fromHex, toHex } from '../model/text/bytes';
import type { Interval } from '../model/text/datetime';
import { fromUnscaled, toUnscaled } from '../model/text/decimal';
import type { Destination } from './destination';

export const parquet: Destination = {
  id: 'parquet',
  name: 'Parquet',
  evidence: {
    kind: 'docs',
    label: 'The Parquet format’s logical types',
    url: 'https://github.com/apache/parquet-format/blob/24102ed5c5/LogicalTypes.md',
  },
};

/** A DECIMAL in 16 bytes, as `0x…`: the value times 10^scale, big-endian, in two's complement. */
export function encodeDecimal(text: string, scale: number): string {
  return `0x${BigInt.asUintN(128, toUnscaled(text, scale)).toString(16).toUpperCase().padStart(32, '0')}`;
}

export function decodeDecimal(bytes: string, scale: number): string {
  return fromUnscaled(BigInt.asIntN(128, BigInt(bytes)), scale);
}

/** The first count that a field of an INTERVAL cannot hold. */
export const INTERVAL_FIELD_END = 2n ** 32n;

/** An INTERVAL in 12 bytes, as `0x…`: months, days and milliseconds, each unsigned and little-endian. */
export function encodeInterval({ months, days, micros }: Interval): string {
  const view = new DataView(new ArrayBuffer(12));
  for (const [at, field] of [months, days, Number(micros / 1000n)].entries()) view.setUint32(4 * at, field, true);
  return `0x${toHex(new Uint8Array(view.buffer))}`;
}

export function decodeInterval(bytes: string): Interval {
  const view = new DataView(fromHex(bytes.slice(2)).buffer);
  const field = (at: number): number => view.getUint32(4 * at, true);
  return { months: field(0), days: field(1), micros: BigInt(field(2)) * 1000n };
}
