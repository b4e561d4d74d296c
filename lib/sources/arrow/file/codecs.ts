import { CompressionType, compressionRegistry } from 'apache-arrow';
import { decompress } from 'fzstd';
import { decompressBlock } from 'lz4js';
import { checkSize } from '../../../limits';

const LZ4_MAGIC = 0x184d2204;
const [CONTENT_SIZE, BLOCK_CHECKSUMS, STORED] = [0x08, 0x10, 2 ** 31];

/** The library's own walk over a frame's blocks trusts their lengths, and so takes a minute over a damaged one. */
function unpackLz4(frame: Uint8Array, into: Uint8Array): void {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  if (view.getUint32(0, true) !== LZ4_MAGIC) throw new RangeError('It is no LZ4 frame.');
  const flags = view.getUint8(4);
  let at = flags & CONTENT_SIZE ? 15 : 7;
  let filled = 0;
  for (let header = view.getUint32(at, true); header; header = view.getUint32(at, true)) {
    const [start, length] = [at + 4, header % STORED];
    if (start + length > frame.length || filled > into.length) throw new RangeError('A block is too long.');
    if (header >= STORED) into.set(frame.subarray(start, start + length), filled);
    filled = header >= STORED ? filled + length : decompressBlock(frame, into, start, length, filled);
    at = start + length + (flags & BLOCK_CHECKSUMS ? 4 : 0);
  }
  if (filled !== into.length) throw new RangeError('The frame has another length than it declares.');
}

/** Lets the library read one file's compressed buffers, which together are held to the limit for input. */
export function allowCompression(name: string): void {
  let total = 0;
  const codec = (
    unpack: (frame: Uint8Array, into: Uint8Array) => void,
  ): { decode: (frame: Uint8Array) => Uint8Array } => ({
    decode(frame) {
      // The library hands over a view of the frame alone; Arrow puts the unpacked length in the eight bytes before it.
      const length = Number(new DataView(frame.buffer).getBigInt64(frame.byteOffset - 8, true));
      total += length;
      checkSize('inputBytes', total, `Once unpacked, ${name}`);
      const into = new Uint8Array(length);
      unpack(frame, into);
      return into;
    },
  });
  compressionRegistry.set(CompressionType.LZ4_FRAME, codec(unpackLz4));
  compressionRegistry.set(CompressionType.ZSTD, codec(decompress));
}
