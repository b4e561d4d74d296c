// A cast cell is an object of a hundred bytes or more. Rows that must be kept are packed into bytes, which take a
// fraction of that and lie outside the JavaScript heap.

import type { Column } from '../model/catalog';
import { utf8 } from '../text';
import type { CastCell, CastColumn } from './cast';

/** A plain string stands for the commonest cell: one that Postgres prints exactly as the file has it. */
type PackedCell = CastCell | string;

function packCell(cell: CastCell): PackedCell {
  const isPlain = 'text' in cell && cell.text === cell.typed && cell.shown === undefined && cell.invalid === undefined;
  return isPlain ? (cell.text as string) : cell;
}

const unpackCell = (cell: PackedCell): CastCell => (typeof cell === 'string' ? { text: cell, typed: cell } : cell);

/** Each column keeps one batch unpacked, because cells are mostly read in the order of their rows. */
const unpacked = new WeakMap<Column, { readonly bytes: Uint8Array; readonly values: readonly CastCell[] }>();

function unpackingColumn(column: Column, index: Uint32Array, bytes: Uint8Array): CastColumn {
  return {
    column,
    index,
    get values() {
      let last = unpacked.get(column);
      if (last?.bytes !== bytes) {
        const cells: PackedCell[] = JSON.parse(new TextDecoder().decode(bytes));
        last = { bytes, values: cells.map(unpackCell) };
        unpacked.set(column, last);
      }
      return last.values;
    },
  };
}

/** The same column, whose values are unpacked when they are read. */
export function packColumn({ column, index, values }: CastColumn): CastColumn {
  return unpackingColumn(column, index, utf8(JSON.stringify(values.map(packCell))));
}
