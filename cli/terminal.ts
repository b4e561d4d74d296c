import type { Writable } from 'node:stream';
import { terminalText } from '../lib/review/exports/escape';

export interface Streams {
  readonly stdin: AsyncIterable<Uint8Array>;
  readonly stdout: Writable;
  readonly stderr: Writable;
}

const CHUNK = 1 << 16;

/** Writes as fast as the reader reads, so that a large report is never held whole. */
export async function write(stream: Writable, pieces: string | Iterable<string>): Promise<void> {
  let pending = '';
  const flush = (): Promise<unknown> => new Promise((done) => stream.write(pending, done));
  for (const piece of typeof pieces === 'string' ? [pieces] : pieces) {
    pending += piece;
    if (pending.length < CHUNK) continue;
    await flush();
    pending = '';
    if (stream.destroyed) return;
  }
  if (pending) await flush();
}

/** Lines of text, each made safe for a terminal. Anything that is no string is left out. */
export function lines(...all: readonly (string | false | undefined)[]): string {
  return all.flatMap((line) => (typeof line === 'string' ? [`${terminalText(line).trimEnd()}\n`] : [])).join('');
}

/** A longer cell pushes the rest of its row along, and not the whole column. */
const WIDEST = 44;

/** Rows in aligned columns. */
export function* aligned(rows: readonly (readonly string[])[], indent = ''): Generator<string> {
  const cells = rows.map((row) => row.map(terminalText));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach(({ length }, at) => {
      widths[at] = Math.max(widths[at] ?? 0, Math.min(length, WIDEST));
    });
  }
  for (const row of cells)
    yield `${(indent + row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ')).trimEnd()}\n`;
}
