import { parquetBatches } from '../../destinations/read-back/parquet-file';
import { InputError } from '../../errors';
import { findHeader } from '../../formats/find-header';
import { locate, prepare, scanGrid } from '../../formats/grid';
import { isJson, jsonRecords } from '../../formats/json-records';
import { decodeFile } from '../../text';

/** An export of rows. Give a large one as bytes: each is then decoded only while it is being read. */
export interface ExportFile {
  readonly name: string;
  readonly content: string | Uint8Array;
}

const HEAD_BYTES = 2_000_000;
const TAIL_BYTES = 1000;
const LINE_FEED = 10;

/** Undefined for a text file. */
export function parquetIn({ content }: ExportFile): Uint8Array | undefined {
  return typeof content !== 'string' && String.fromCharCode(...content.subarray(0, 4)) === 'PAR1' ? content : undefined;
}

export function textOf({ name, content }: ExportFile): string {
  const text = typeof content === 'string' ? content : decodeFile(content, name);
  if (!/\S/.test(text)) throw new InputError(`${name} is empty. Export the rows again, with a header.`);
  return prepare(text);
}

/** The first lines of a text file. */
export function headOf(file: ExportFile): string {
  const { name, content } = file;
  if (typeof content === 'string' || content.length <= HEAD_BYTES) return textOf(file);
  return textOf({ name, content: content.subarray(0, content.lastIndexOf(LINE_FEED, HEAD_BYTES) + 1 || undefined) });
}

export function isSameContent({ content: a }: ExportFile, { content: b }: ExportFile): boolean {
  if (typeof a === 'string' || typeof b === 'string') return a === b;
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}

export function unreadRow(name: string, line: number, message: string): InputError {
  return new InputError(`${name}, line ${line}: ${message} If the file was cut short, export it again.`);
}

/** Puts the file's name before the message of a reader that does not know it. */
export function inFile<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError && !error.message.startsWith(name)
      ? new InputError(`${name}: ${error.message}`)
      : error;
  }
}

const holdsJson = (text: string, expected: readonly string[]): boolean =>
  isJson(text, false) || (isJson(text, true) && !findHeader(text, expected)?.known);

export type ExportLayout = { readonly format: 'json' } | ReturnType<typeof locate>;

export function layoutOf(text: string, expected: readonly string[]): ExportLayout {
  return holdsJson(text, expected) ? { format: 'json' } : locate(text, expected);
}

export interface FirstRow {
  readonly names: readonly string[];
  readonly cells: readonly (string | null)[];
}

/** The names and the first row of an export, as they are written. Both are empty if it has no header that we know. */
export async function firstRowOf(file: ExportFile, expected: readonly string[]): Promise<FirstRow> {
  const [name, parquet] = [file.name, parquetIn(file)];
  if (parquet) {
    const { value } = await parquetBatches(parquet, name, 1).next();
    return { names: value?.columns.map((column) => column.name) ?? [], cells: value?.rows[0] ?? [] };
  }
  const text = headOf(file);
  const layout = inFile(name, () => layoutOf(text, expected));
  if (layout.format === 'json') {
    const [record] = jsonRecords(text);
    return record && 'keys' in record ? { names: record.keys, cells: record.values } : { names: [], cells: [] };
  }
  if (!layout.known) return { names: [], cells: [] };
  let cells: (string | null)[] | undefined;
  const scan = scanGrid(text, layout, {
    header: () => undefined,
    problem: () => undefined,
    row(row) {
      cells ??= row;
    },
  });
  while (!cells && !scan.next().done);
  return { names: layout.names.map((each) => each.trim()), cells: cells ?? [] };
}

/** The last cell of a text that has no line end, quote or bracket after it. */
export function unfinishedCell(file: ExportFile): string | undefined {
  const tail = file.content.slice(-TAIL_BYTES);
  const text = typeof tail === 'string' ? tail : new TextDecoder().decode(tail);
  return parquetIn(file) || /[\n\r"})\]]$/.test(text) ? undefined : text.split(/[,;\t|\n]/).at(-1);
}
