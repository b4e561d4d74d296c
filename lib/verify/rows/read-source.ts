import { kindOf } from '../../destinations/read-back/kinds';
import { parquetBatches } from '../../destinations/read-back/parquet-file';
import { InputError } from '../../errors';
import { lineCounter } from '../../formats/lines';
import { excerpt } from '../../formats/row-sink';
import type { Column, Table } from '../../model/catalog';
import type { Reading } from '../../model/reading';
import { base, genericType, isTextual, undeclaredIn } from '../../model/types';
import { type CastColumn, castRows, rowBatches } from '../../rows';
import type { Postgres } from '../../sources/postgres/values';
import { matchNames } from '../names';
import type { VerifiedTable } from '../table';
import { type ExportFile, inFile, parquetIn, textOf, unreadRow } from './export-file';

/** The export of the source's table, whose cells Postgres has yet to read. */
export interface SourceExport {
  readonly name: string;
  readonly text: string;
  /** The table's columns that the file has. */
  readonly columns: readonly string[];
  /** The file's other columns. */
  readonly extra: readonly string[];
}

export interface SourceBatch {
  /** Each has the cells of the columns that were asked for. */
  readonly rows: readonly (readonly Reading[])[];
  readonly lines: readonly number[];
  readonly notes: readonly string[];
  /** How much of the file has been read. */
  readonly fraction: number;
}

const BATCH_CHARACTERS = 1_000_000;

/** Parquet's rows as JSON Lines, which the reader of rows takes. */
async function parquetAsJson(name: string, bytes: Uint8Array, { columns: known }: VerifiedTable): Promise<string> {
  const lines: string[] = [];
  for await (const { columns, rows } of parquetBatches(bytes, name)) {
    const places = matchNames(
      columns.map((column) => column.name),
      known.map((column) => column.name),
    );
    const printers = columns.map(({ name: key, type }, at) => {
      const { scalar, array } = kindOf('parquet', type);
      const isDocument = array || known[places[at] ?? -1]?.kind.scalar === 'json';
      return (text: string | null): string => {
        const value = text === null || isDocument ? String(text).replace(/\r?\n/g, ' ') : JSON.stringify(text);
        return `${JSON.stringify(key)}:${scalar === 'bytes' ? value.replaceAll('"0x', '"\\\\x') : value}`;
      };
    });
    lines.push(rows.map((row) => `{${printers.map((print, at) => print(row[at] ?? null))}}\n`).join(''));
  }
  return lines.join('') || '[]';
}

export async function openSource(file: ExportFile, table: VerifiedTable): Promise<SourceExport> {
  const [name, parquet] = [file.name, parquetIn(file)];
  const text = parquet ? await parquetAsJson(name, parquet, table) : textOf(file);
  const { whole, partitions } = table.plan;
  const first = inFile(
    name,
    () => rowBatches(text, whole, { tables: [whole, ...partitions], batchSize: 1 }).next().value,
  );
  const columns: readonly { readonly column: Column }[] = first?.columns ?? [];
  return { name, text, columns: columns.map(({ column }) => column.name), extra: first?.extra ?? [] };
}

/** Postgres cannot read a type that nothing declares, so such a value is taken as it is written. */
const readable = (column: Column): Column => ({
  ...column,
  type: undeclaredIn(column.type) ? base('text') : column.type,
});

/** The source's rows as Postgres reads them. A row or a cell that it cannot read stops the comparison. */
export async function* sourceBatches(
  { name, text, extra }: SourceExport,
  table: VerifiedTable,
  wanted: readonly string[],
  postgres: Postgres,
  options: { readonly timeZone?: string; readonly signal?: AbortSignal },
): AsyncGenerator<SourceBatch> {
  const { whole, partitions } = table.plan;
  const columns = whole.columns.map(readable);
  const ignored = extra.map((own): Column => ({ name: own, type: base('text'), notNull: false }));
  const inFileOrder: Table = { ...whole, columns: [...columns, ...ignored] };
  const toCast: Table = { ...whole, columns: wanted.flatMap((own) => columns.filter((column) => column.name === own)) };
  const lineCount = lineCounter(text)(text.length);
  const batches = rowBatches(text, inFileOrder, { tables: [inFileOrder, ...partitions], batchSize: BATCH_CHARACTERS });
  const next = (): ReturnType<typeof batches.next> => inFile(name, () => batches.next());

  for (let batch = next(); !batch.done; batch = next()) {
    const { lines, problems, notes } = batch.value;
    if (problems[0]) throw unreadRow(name, problems[0].line, problems[0].message);
    const cast = await castRows(postgres, toCast, batch.value, options);
    const cellAt = ({ column, values, index }: CastColumn, row: number): Reading => {
      const cell = values[index[row] as number] as CastColumn['values'][number];
      if (!('error' in cell)) return cell;
      // Some clients print the empty string as they print NULL, which this column cannot hold.
      if (cell.typed === undefined && column.notNull && isTextual(genericType(column.type))) return { text: '' };
      throw new InputError(
        `${name}, line ${lines[row]}: Postgres cannot hold ${excerpt(cell.typed ?? 'NULL')} in ${table.name}.${column.name} (${cell.error}). ` +
          'Is the file cut short, or not the export of this table in Postgres? The source’s export comes first.',
      );
    };
    yield {
      rows: lines.map((_, row) => cast.map((column) => cellAt(column, row))),
      lines,
      notes: notes
        .filter(({ message }) => !message.startsWith('The rows have no values'))
        .map(({ message }) => `${name}: ${message}`),
      fraction: (lines.at(-1) ?? lineCount) / lineCount,
    };
  }
}
