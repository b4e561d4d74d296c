import { gunzipSync } from 'fflate';
import { decompress } from 'fzstd';
import { parquetMetadata, parquetReadObjects, parquetSchema, type SchemaElement, type SchemaTree } from 'hyparquet';
import { InputError, messageOf } from '../../errors';
import { toHex } from '../../model/text/bytes';
import { dateFromDays, formatClock, isoDate, momentFromMicros, padSeconds } from '../../model/text/datetime';
import { fromUnscaled } from '../../model/text/decimal';
import { shortestFloat } from '../../model/text/float';
import type { ArrivedRow } from './arrived';

const NANOS = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n } as const;

/** The logical type, which older writers give only as a converted type. */
function annotationOf({ logical_type: logical, converted_type: converted, precision, scale }: SchemaElement): string {
  if (logical?.type === 'DECIMAL') return `DECIMAL(${logical.precision},${logical.scale})`;
  if (logical?.type === 'INTEGER') return `${logical.isSigned ? '' : 'U'}INT${logical.bitWidth}`;
  if (logical?.type === 'TIME' || logical?.type === 'TIMESTAMP') {
    return `${logical.type}(${logical.unit}${logical.isAdjustedToUTC ? ', UTC' : ''})`;
  }
  if (converted === 'DECIMAL') return `DECIMAL(${precision},${scale ?? 0})`;
  return (
    logical?.type ??
    converted
      ?.replace('UTF8', 'STRING')
      .replace(/^(TIME\w*)_(\w+)$/, '$1($2, UTC)')
      .replace('INT_', 'INT') ??
    ''
  );
}

/** The element of a list, which writers put one or two levels down. */
function listElement({ element, children: [repeated] }: SchemaTree): SchemaTree | undefined {
  if (annotationOf(element) !== 'LIST') return undefined;
  return repeated?.children.length === 1 ? repeated.children[0] : repeated;
}

/** The logical type, such as `TIMESTAMP(MICROS, UTC)`, or else the physical one. */
function typeOf(node: SchemaTree): string {
  const item = listElement(node);
  if (item) return `LIST<${typeOf(item)}>`;
  return annotationOf(node.element) || (node.element.type ?? 'STRUCT');
}

function timeText(nanos: bigint, withDate: boolean): string {
  const rest = ((nanos % 1000n) + 1000n) % 1000n;
  const micros = (nanos - rest) / 1000n;
  const moment = momentFromMicros(micros);
  const clock = padSeconds(withDate ? moment.clock : formatClock(micros), 6) + String(rest).padStart(3, '0');
  return withDate ? `${isoDate(moment)}T${clock}` : clock;
}

function bytesText(bytes: Uint8Array, annotation: string): string {
  if (/^(?:STRING|JSON|ENUM)$/.test(annotation)) return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  return annotation === 'UUID'
    ? toHex(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
    : `0x${toHex(bytes)}`;
}

function scalarText(value: Uint8Array | number | bigint | boolean, element: SchemaElement): string {
  const annotation = annotationOf(element);
  const scale = /^DECIMAL\(\d+,(\d+)/.exec(annotation)?.[1];
  if (scale !== undefined) {
    const unscaled =
      value instanceof Uint8Array ? BigInt.asIntN(8 * value.length, BigInt(`0x0${toHex(value)}`)) : value;
    return fromUnscaled(BigInt(unscaled), Number(scale));
  }
  if (value instanceof Uint8Array) return bytesText(value, annotation);
  if (element.type === 'INT96') return timeText(BigInt(value), true);
  const unit = /MILLIS|MICROS|NANOS/.exec(annotation)?.[0] as keyof typeof NANOS | undefined;
  if (unit) return timeText(BigInt(value) * NANOS[unit], annotation.startsWith('TIMESTAMP'));
  if (annotation === 'DATE') return isoDate(dateFromDays(Number(value)));
  if (annotation.startsWith('UINT')) return String(BigInt.asUintN(element.type === 'INT32' ? 32 : 64, BigInt(value)));
  return typeof value === 'number' ? shortestFloat(value, element.type === 'FLOAT' ? 32 : 64) : String(value);
}

type Printed = string | null | Printed[] | { [field: string]: Printed };

function printed(value: unknown, node: SchemaTree): Printed {
  if (value === null || value === undefined) return null;
  if (Array.isArray(value)) return value.map((item) => printed(item, listElement(node) ?? node));
  if (!node.children.length) return scalarText(value as Uint8Array | number | bigint | boolean, node.element);
  const fields = value as Record<string, unknown>;
  return Object.fromEntries(
    node.children.map((child) => [child.element.name, printed(fields[child.element.name], child)]),
  );
}

/** Without its annotation the library returns a value as it is stored, and not as a rounded number or Date. */
function unannotated(element: SchemaElement): SchemaElement {
  return annotationOf(element) === 'LIST'
    ? element
    : { ...element, converted_type: undefined, logical_type: undefined };
}

export interface ParquetBatch {
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  readonly rows: readonly (readonly (string | null)[])[];
  /** How much of the file has been read. */
  readonly fraction: number;
}

/** Arrow's Go writer marks the schema's root as repeated. That means nothing, but hyparquet would count it as a level. */
function withPlainRoot(element: SchemaElement, index: number): SchemaElement {
  return index ? element : { ...element, repetition_type: 'REQUIRED' };
}

/**
 * The first `mostRows` rows of a Parquet file, with every digit of its decimals and times, one row group at a time.
 * There is at least one batch.
 */
export async function* parquetBatches(
  bytes: Uint8Array,
  fileName: string,
  mostRows = Infinity,
): AsyncGenerator<ParquetBatch, undefined> {
  const file = new Uint8Array(bytes).buffer;
  try {
    const metadata = parquetMetadata(file);
    const nodes = parquetSchema(metadata).children;
    const columns = nodes.map((node) => ({ name: node.element.name, type: typeOf(node) }));
    const total = Math.min(Number(metadata.num_rows), mostRows);
    if (!total) yield { columns, rows: [], fraction: 1 };
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = Math.min(total, rowStart + Number(group.num_rows));
      if (rowEnd === rowStart) continue;
      const objects = await parquetReadObjects({
        file,
        rowStart,
        rowEnd,
        metadata: { ...metadata, schema: metadata.schema.map(unannotated).map(withPlainRoot) },
        utf8: false,
        parsers: { timestampFromNanoseconds: (nanos) => nanos },
        compressors: { GZIP: (input) => gunzipSync(input), ZSTD: (input) => decompress(input) },
      });
      const rows = objects.map((row) =>
        nodes.map((node) => {
          const value = printed(row[node.element.name], node);
          return value === null || typeof value === 'string' ? value : JSON.stringify(value);
        }),
      );
      yield { columns, rows, fraction: rowEnd / total };
      rowStart = rowEnd;
    }
  } catch (error) {
    throw new InputError(`${fileName} cannot be read as Parquet (${messageOf(error)}). Is the file cut short?`);
  }
}

export async function readParquet(bytes: Uint8Array, fileName: string): Promise<ArrivedRow[]> {
  const all: ArrivedRow[] = [];
  for await (const { columns, rows } of parquetBatches(bytes, fileName)) {
    for (const row of rows)
      all.push(new Map(columns.map(({ name, type }, at) => [name, { type, text: row[at] ?? null }])));
  }
  return all;
}
