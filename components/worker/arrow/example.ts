import {
  Bool,
  Decimal,
  Field,
  Float64,
  Int32,
  List,
  makeData,
  makeVector,
  Table,
  TimestampNanosecond,
  tableToIPC,
  Uint64,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';

/** 128 bits for each number, the low half first. */
function decimals(unscaled: readonly bigint[]): Uint32Array {
  return new Uint32Array(BigInt64Array.from(unscaled.flatMap((number) => [number, number >> 64n])).buffer);
}

/** A small IPC file of meter readings, with values on which the page, the source and the destinations part. */
export async function handle(_: null): Promise<Uint8Array<ArrayBuffer>> {
  const length = 5;
  const nanoseconds = [1714554000000000000n, 1714554060123456789n, 1714554120500000000n, 1714554180000001000n, -1n];
  const table = new Table({
    meter: vectorFromArray(['north', 'south', '', null, 'Zürich'], new Utf8()),
    pulses: vectorFromArray([12n, 4096n, 0n, 2n ** 53n + 1n, 2n ** 64n - 1n], new Uint64()),
    read_at: makeVector(
      makeData({ type: new TimestampNanosecond('UTC'), length, data: BigInt64Array.from(nanoseconds) }),
    ),
    price: makeVector(
      makeData({ type: new Decimal(2, 10, 128), length, data: decimals([1999n, 250n, 0n, -705n, 9999999999n]) }),
    ),
    flow: vectorFromArray([0.25, 1e21, null, Number.NaN, 1234567.5], new Float64()),
    sealed: vectorFromArray([true, false, true, null, true], new Bool()),
    alarms: vectorFromArray([[1, 2], [], null, [3, null], [7]], new List(new Field('item', new Int32(), true))),
  });
  return Uint8Array.from(tableToIPC(table, 'file'));
}
