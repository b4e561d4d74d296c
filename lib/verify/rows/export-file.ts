import { parquetBatches } from '../../destinations/read-back/parquet-file';
import { InputError } from '../../errors';
import { findHeader } from '../../formats/find-header';
import { locate, prepare, scanGrid } from '../../formats/grid';
import { isJson, jsonRecords } from '../../formats/json-records';
import { decodeFile } from '../../text';

/** An export of rows: its text, or the bytes of a Parquet file. */
export interface ExportFile {
  readonly name: string;
  readonly content: string | Uint8Array;
}

export function exportFile(name: string, bytes: Uint8Array): ExportFile {
  const isParquet = String.fromCharCode(...bytes.subarray(0, 4)) === 'PAR1';
  return { name, content: isParquet ? bytes : decodeFile(bytes, name) };
}

export function textOf(name: string, content: string): string {
  if (!/\S/.test(content)) throw new InputError(`${name} is empty. Export the rows again, with a header.`);
  return prepare(content);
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

/** The names and the first row of an export, as they are written. */
export async function firstRowOf({ name, content }: ExportFile, expected: readonly string[]): Promise<FirstRow> {
  if (typeof content !== 'string') {
    const { value } = await parquetBatches(content, name, 1).next();
    return { names: value?.columns.map((column) => column.name) ?? [], cells: value?.rows[0] ?? [] };
  }
  const text = textOf(name, content);
  const layout = inFile(name, () => layoutOf(text, expected));
  if (layout.format === 'json') {
    const [record] = jsonRecords(text);
    return record && 'keys' in record ? { names: record.keys, cells: record.values } : { names: [], cells: [] };
  }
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
export function unfinishedCell({ content }: ExportFile): string | undefined {
  if (typeof content !== 'string' || /[\n\r"})\]]/.test(content.slice(-1))) return undefined;
  return content.slice(Math.max(...[',', ';', '\t', '|', '\n'].map((mark) => content.lastIndexOf(mark))) + 1);
}
