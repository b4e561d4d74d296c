import { type Data, DataType, util } from 'apache-arrow';
import { InputError } from '../../../errors';
import { checkSize } from '../../../limits';
import { toHex } from '../../../model/text/bytes';
import { shortestFloat } from '../../../model/text/float';
import { type Json, parseJson } from '../../../model/text/json';
import { NULL, readingOfJson, type StoredReading } from '../read-value';
import { type ArrowType, bitsOf, intervalParts, isNested, type Nested, type Scalar } from '../types';

// The library's own getters pass timestamps through floats and drop a leading U+FEFF, so values come from the buffers.

/** What one value has taken so far, since a damaged offset can claim any length. */
interface Spent {
  bytes: number;
}

const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const number = (value: string | number | bigint): Json => ({ kind: 'number', text: String(value) });

function damaged(): never {
  throw new InputError('The value points outside its buffer, so the file is damaged.');
}

function spend(spent: Spent, bytes: number): void {
  spent.bytes += bytes;
  checkSize('valueBytes', spent.bytes, 'The value');
}

function slice(buffer: ArrayBufferView | undefined, start: number, length: number): Uint8Array {
  if (!buffer || !(start >= 0 && length >= 0 && start + length <= buffer.byteLength)) return damaged();
  return new Uint8Array(buffer.buffer, buffer.byteOffset + start, length);
}

function integerAt({ values }: Data, start: number, width: number, signed = true): bigint {
  const unsigned = slice(values, start, width).reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return signed ? BigInt.asIntN(8 * width, unsigned) : unsigned;
}

function span({ valueOffsets }: Data, index: number): readonly [start: number, length: number] {
  const start = Number(valueOffsets[index]);
  const length = Number(valueOffsets[index + 1]) - start;
  return length >= 0 ? [start, length] : damaged();
}

function bytesAt(data: Data, index: number): Uint8Array {
  const { type, values } = data;
  if (DataType.isFixedSizeBinary(type)) return slice(values, index * type.byteWidth, type.byteWidth);
  if (!DataType.isUtf8View(type) && !DataType.isBinaryView(type)) return slice(values, ...span(data, index));
  // A view is a length, then up to twelve bytes, or else a prefix, a buffer and an offset.
  const word = (at: number): number => Number(integerAt(data, 16 * index + at, 4));
  return word(0) <= 12
    ? slice(values, 16 * index + 4, word(0))
    : slice(data.variadicBuffers[word(8)], word(12), word(0));
}

function textAt(data: Data, index: number): string {
  const bytes = bytesAt(data, index);
  try {
    return decoder.decode(bytes);
  } catch {
    throw new InputError('The value is not UTF-8 text.');
  }
}

function scalarAt(type: Scalar, data: Data, index: number): Json {
  const fixed = (bits: number, signed = true): bigint => integerAt(data, (index * bits) / 8, bits / 8, signed);
  switch (type.kind) {
    case 'null':
      return NULL;
    case 'boolean':
      return { kind: 'boolean', text: String(((integerAt(data, index >> 3, 1) >> BigInt(index & 7)) & 1n) === 1n) };
    case 'int':
    case 'date':
    case 'time':
      return number(fixed(bitsOf(type), !type.name.startsWith('U')));
    case 'timestamp':
    case 'duration':
      return number(fixed(64));
    case 'decimal':
      return number(`${fixed(bitsOf(type))}e${-type.scale}`);
    case 'float': {
      const stored: number = data.values[index] ?? damaged();
      return number(shortestFloat(type.name === 'Float16' ? util.uint16ToFloat64(stored) : stored, 64));
    }
    case 'interval': {
      const parts = intervalParts(type);
      const start = index * parts.reduce((sum, [, bits]) => sum + bits / 8, 0);
      return { kind: 'array', items: parts.map(([, bits], at) => number(integerAt(data, start + 4 * at, bits / 8))) };
    }
    case 'json':
      return parseJson(textAt(data, index));
    case 'string':
    case 'inet':
      return { kind: 'string', value: textAt(data, index) };
    default:
      return { kind: 'string', value: `0x${toHex(bytesAt(data, index))}` };
  }
}

function nestedAt(type: Nested, data: Data, index: number, spent: Spent): Json {
  const part = (of: Data, at: number, row: number): Json =>
    nodeAt(type.parts[at]?.type ?? damaged(), of.children[at] ?? damaged(), row, spent);
  const fields = (of: Data, row: number): Json => ({
    kind: 'object',
    members: type.parts.map(({ name }, at) => [name, part(of, at, row)]),
  });
  if (type.kind === 'struct') return fields(data, index);
  if (type.kind === 'union') {
    const code = data.typeIds[index];
    const at = type.parts.findIndex((member) => member.code === code);
    const row = type.name === 'DenseUnion' ? data.valueOffsets[index] : index;
    return { kind: 'array', items: [number(code), part(data, at, row)] };
  }
  const [start, length] = type.size ? [index * type.size, type.size] : span(data, index);
  spend(spent, 8 * length);
  const item = (_: unknown, at: number): Json =>
    type.kind === 'map' ? fields(data.children[0] ?? damaged(), start + at) : part(data, 0, start + at);
  return { kind: 'array', items: Array.from({ length }, item) };
}

function nodeAt(type: ArrowType, data: Data, index: number, spent: Spent): Json {
  if (!(index >= 0 && index < data.length)) return damaged();
  if (type.kind !== 'union' && !data.getValid(index)) return NULL;
  if (isNested(type)) return nestedAt(type, data, index, spent);
  if (type.kind !== 'encoded') {
    if (/^(?:string|binary|json)$/.test(type.kind)) spend(spent, bytesAt(data, index).length);
    return scalarAt(type, data, index);
  }
  let key = Number(data.values[index]);
  for (const chunk of data.dictionary?.data ?? []) {
    if (key < chunk.length) return nodeAt(type.value, chunk, key, spent);
    key -= chunk.length;
  }
  return damaged();
}

/** One value of a column, as the file has it. */
export function readingAt(type: ArrowType, data: Data, index: number): StoredReading {
  const node = nodeAt(type, data, index, { bytes: 0 });
  if (type.kind === 'json' && data.getValid(index)) return { text: textAt(data, index), stored: true };
  return { ...readingOfJson(type, node), stored: true };
}
