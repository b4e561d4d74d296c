import { utf8 } from '../../text';

/** How a cell was written, which decides whether it can be NULL. */
export const WRITTEN = {
  text: 0,
  null: 1,
  /** Nothing between two separators. */
  blank: 2,
  /** A word such as NULL, without quotes. */
  word: 3,
  /** A JSON string. Its text is kept without the quotes. */
  string: 4,
} as const;
export type Written = (typeof WRITTEN)[keyof typeof WRITTEN];

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A copy that does not keep the file's whole text in memory, and takes one byte for each character where it can. */
export const detached = (text: string): string => decoder.decode(utf8(text));

const BLOCK_BITS = 12;
const BLOCK_CELLS = 1 << BLOCK_BITS;

interface Block {
  text: string;
  readonly ends: Uint32Array;
  readonly written: Uint8Array;
}

/** One column of an export. Cells are joined in blocks, because a string for each would take several times the memory. */
export class CellStore {
  private readonly blocks: Block[] = [];
  private pending: string[] = [];
  length = 0;

  add(text: string, written: Written): void {
    const at = this.length++ % BLOCK_CELLS;
    if (at === 0) {
      this.finish();
      this.blocks.push({ text: '', ends: new Uint32Array(BLOCK_CELLS), written: new Uint8Array(BLOCK_CELLS) });
    }
    const block = this.blocks[this.blocks.length - 1] as Block;
    block.ends[at] = (at ? (block.ends[at - 1] as number) : 0) + text.length;
    block.written[at] = written;
    this.pending.push(text);
  }

  /** Call it after the last cell, before any is read. */
  finish(): void {
    const block = this.blocks.at(-1);
    if (block) block.text += detached(this.pending.join(''));
    this.pending = [];
  }

  textAt(row: number): string {
    const { text, ends } = this.blocks[row >> BLOCK_BITS] as Block;
    const at = row % BLOCK_CELLS;
    return text.slice(at ? ends[at - 1] : 0, ends[at]);
  }

  writtenAt(row: number): Written {
    return (this.blocks[row >> BLOCK_BITS] as Block).written[row % BLOCK_CELLS] as Written;
  }
}
