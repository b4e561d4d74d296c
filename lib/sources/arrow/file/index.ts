import { type Field, type RecordBatch, RecordBatchReader } from 'apache-arrow';
import { InputError, messageOf } from '../../../errors';
import { checkSize } from '../../../limits';
import type { Reading } from '../../../model/reading';
import { toHex } from '../../../model/text/bytes';
import type { ForeignType } from '../../../model/types';
import { parseArrowType } from '../parse-type';
import { type ArrowType, foreignType } from '../types';
import { checkBounds } from './bounds';
import { allowCompression } from './codecs';
import { declarationOf, otherExtensions } from './types';
import { readingAt } from './values';

export interface ArrowField {
  readonly name: string;
  readonly type: ForeignType;
  readonly nullable: boolean;
  /** Set where the type shown is not quite the file's. */
  readonly note?: string;
}

/** A value, or why its own type refuses it. */
export type ArrowCell = Reading | { readonly error: string };

export interface ArrowFile {
  readonly fields: readonly ArrowField[];
  readonly rowCount: number;
  /** Set where rows may be missing. */
  readonly note?: string;
  /** The rows from `start` to before `end`, counted from 0, each with one cell for each field. */
  readonly rows: (start: number, end: number) => ArrowCell[][];
}

/** "ARROW1", at both ends of a file. */
const MAGIC = '4152524F5731';
/** A stream's messages open with these four bytes. */
const MESSAGE = 'FFFFFFFF';

function checkEnds(bytes: Uint8Array, name: string): void {
  const [head, tail] = [toHex(bytes.subarray(0, 6)), toHex(bytes.subarray(-8))];
  if (head !== MAGIC && !head.startsWith(MESSAGE))
    throw new InputError(`${name} is not an Arrow IPC file or stream (.arrow, .arrows, or .feather of version 2).`);
  if (bytes.length <= 16 || (head === MAGIC && !tail.endsWith(MAGIC)))
    throw new InputError(`${name} is cut short: the end of its Arrow data is missing.`);
}

function whyUnreadable(error: unknown): string {
  if (/^Unrecognized type/.test(messageOf(error)))
    return 'has a list view or run-end encoded column, which cannot be read from a file here. Cast it to a plain type.';
  return 'is damaged or cut short: it starts as Arrow data but cannot be read as such.';
}

function readBatches(bytes: Uint8Array, name: string): { fields: Field[]; batches: RecordBatch[]; closed: boolean } {
  try {
    const closed = checkBounds(bytes, toHex(bytes.subarray(0, 6)) === MAGIC);
    allowCompression(name);
    const reader = RecordBatchReader.from(bytes).open();
    return { fields: reader.schema.fields, batches: [...reader], closed };
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${name} ${whyUnreadable(error)}`);
  }
}

function typeOf(field: Field, file: string): ArrowType {
  try {
    return parseArrowType(declarationOf(field));
  } catch (error) {
    throw new InputError(`${file}, column "${field.name}": ${messageOf(error)}`);
  }
}

function cellAt(type: ArrowType, batch: RecordBatch, column: number, row: number): ArrowCell {
  const data = batch.data.children[column];
  try {
    return data ? readingAt(type, data, row) : { error: 'The file has no data for this column.' };
  } catch (error) {
    if (error instanceof InputError) return { error: error.message };
    throw error;
  }
}

/** Opens an Arrow IPC file or stream. Values are decoded only when their rows are asked for. */
export function openArrowFile(bytes: Uint8Array, name: string): ArrowFile {
  checkSize('inputBytes', bytes.length, name);
  checkEnds(bytes, name);
  const { fields, batches, closed } = readBatches(bytes, name);
  const columns = fields.map((field) => ({ field, type: typeOf(field, name) }));
  return {
    fields: columns.map(({ field, type }) => {
      const [other] = otherExtensions(field);
      const note =
        other && `The extension type ${other} is not CloudQuery’s, so it is shown as the type that stores it.`;
      return { name: field.name, type: foreignType(type), nullable: field.nullable, note };
    }),
    rowCount: batches.reduce((sum, { numRows }) => sum + numRows, 0),
    note: closed
      ? undefined
      : `${name} has no end marker, which a stream may leave out; if it was cut short between two batches, rows are missing.`,
    rows(start, end) {
      const rows: ArrowCell[][] = [];
      let first = 0;
      for (const batch of batches) {
        for (let row = Math.max(start - first, 0); row < Math.min(end - first, batch.numRows); row++)
          rows.push(columns.map(({ type }, column) => cellAt(type, batch, column, row)));
        first += batch.numRows;
      }
      return rows;
    },
  };
}
