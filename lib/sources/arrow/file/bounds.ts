// The library trusts every count in a file's metadata, so one damaged byte can make it loop until memory runs out.
// This walks the same flatbuffers first. The numbers are the fields' slots in Arrow's Message, Schema and File tables.

const [SCHEMA, DICTIONARY, BATCH] = [1, 2, 3];
const BLOCK_BYTES = 24;
const END_BYTES = 8;

/**
 * Throws a RangeError where an offset or a count leads outside the bytes. `footer` says that it is a file. Gives false
 * for a stream that stops after a whole message, with no end marker.
 */
export function checkBounds(bytes: Uint8Array, footer: boolean): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const int = (at: number): number => view.getInt32(at, true);
  const long = (at: number | undefined): number => (at === undefined ? 0 : Number(view.getBigInt64(at, true)));
  const follow = (at: number): number => at + int(at);
  // Tables may share their children, so all lists together are held to the size too.
  let budget = bytes.length;

  const slot = (table: number, index: number): number | undefined => {
    const layout = table - int(table);
    const offset = 4 + 2 * index < view.getInt16(layout, true) ? view.getInt16(layout + 4 + 2 * index, true) : 0;
    return offset ? table + offset : undefined;
  };
  const inside = (table: number, index: number, check: (child: number) => void): void => {
    const at = slot(table, index);
    if (at !== undefined) check(follow(at));
  };
  const list = (table: number, index: number, width: number, check?: (item: number) => void): void =>
    inside(table, index, (start) => {
      const count = int(start);
      budget -= count;
      if (count < 0 || budget < 0 || start + count * width > bytes.length) throw new RangeError('A list is too long.');
      for (let item = 0; check && item < count; item++) check(start + 4 + item * width);
    });

  const field = (item: number): void => {
    list(follow(item), 5, 4, field);
    list(follow(item), 6, 4);
  };
  const schema = (table: number): void => {
    list(table, 1, 4, field);
    list(table, 2, 4);
  };
  const batch = (table: number): void => {
    list(table, 1, 16);
    list(table, 2, 16);
    list(table, 4, 8);
  };
  /** Gives the start of the next message. */
  const message = (at: number, kinds: readonly number[]): number => {
    const start = at + (int(at) === -1 ? 8 : 4);
    const length = int(start - 4);
    const table = follow(start);
    const kind = bytes[slot(table, 1) ?? -1];
    if (!kinds.includes(kind ?? 0)) throw new RangeError('A message is out of place.');
    if (kind === SCHEMA) inside(table, 2, schema);
    if (kind === DICTIONARY) inside(table, 2, (header) => inside(header, 1, batch));
    if (kind === BATCH) inside(table, 2, batch);
    list(table, 4, 4);
    const body = long(slot(table, 3));
    if (length <= 0 || body < 0) throw new RangeError('A message is empty.');
    return start + length + body;
  };

  if (!footer) {
    let next = message(0, [SCHEMA]);
    while (next !== bytes.length) {
      if (next === bytes.length - END_BYTES && int(next) === -1 && int(next + 4) === 0) return true;
      next = message(next, [DICTIONARY, BATCH]);
    }
    return false;
  }
  const table = follow(bytes.length - 10 - int(bytes.length - 10));
  inside(table, 1, schema);
  for (const kind of [DICTIONARY, BATCH]) list(table, kind, BLOCK_BYTES, (block) => message(long(block), [kind]));
  list(table, 4, 4);
  return true;
}
