import { parquetBatches } from '../../destinations/read-back/parquet-file';
import { InputError } from '../../errors';
import { type locate, scanGrid } from '../../formats/grid';
import { jsonRecords, jsonString } from '../../formats/json-records';
import { linesOf } from '../../formats/lines';
import { excerpt, type RowSink, type Scan, widthProblem } from '../../formats/row-sink';
import { unescapeCopy } from '../../model/text/escapes';
import { count } from '../../text';
import type { VerifiedTable } from '../table';
import { CellStore, detached, WRITTEN } from './cell-store';
import { type ExportFile, inFile, layoutOf, parquetIn, textOf, unreadRow } from './export-file';

export interface ExportColumn {
  readonly name: string;
  readonly cells: CellStore;
  /** In a Parquet file, its type there. */
  readonly fileType?: string;
  /** The words such as NULL that it has without quotes, and '' if it has a blank cell. */
  readonly bare: Set<string>;
}

export interface ArrivedExport {
  readonly format: string;
  readonly columns: ExportColumn[];
  rows: number;
}

/** Awaited now and then, with the share of the work that is done. */
export type Pace = (fraction: number) => Promise<void>;

type Start = ReturnType<typeof locate>;

const MOST_COLUMNS = 2000;
const ROWS_A_STEP = 2000;
/** The second line of ClickHouse's formats `…WithNamesAndTypes`. */
const CLICKHOUSE_TYPE = /^(?:(?:U?Int|Float)\d+$|(?:String|UUID|Bool|Date|Date32|JSON)$|[A-Z]\w+\(.*\)$)/;

export const newColumn = (name: string, fileType?: string): ExportColumn => ({
  name: detached(name),
  fileType,
  cells: new CellStore(),
  bare: new Set(),
});

async function readParquetExport(name: string, bytes: Uint8Array, pace: Pace): Promise<ArrivedExport> {
  const read: ArrivedExport = { format: 'parquet', columns: [], rows: 0 };
  for await (const { columns, rows, fraction } of parquetBatches(bytes, name)) {
    if (!read.columns.length) read.columns.push(...columns.map((column) => newColumn(column.name, column.type)));
    read.columns.forEach(({ cells }, at) => {
      for (const { [at]: text = null } of rows) cells.add(text ?? '', text === null ? WRITTEN.null : WRITTEN.text);
    });
    read.rows += rows.length;
    await pace(fraction);
  }
  return read;
}

/** A key that an object lacks is NULL there, as BigQuery writes it. */
function* scanJson(text: string, name: string, read: ArrivedExport): Scan {
  const byName = new Map<string, ExportColumn>();
  const fill = ({ cells }: ExportColumn): void => {
    while (cells.length < read.rows) cells.add('', WRITTEN.null);
  };
  for (const record of jsonRecords(text)) {
    if ('message' in record) throw unreadRow(name, record.line, record.message);
    for (const [at, key] of record.keys.entries()) {
      const column = byName.get(key) ?? newColumn(key);
      if (!byName.has(key) && read.columns.push(column) > MOST_COLUMNS)
        throw new InputError(`${name} has over ${count(MOST_COLUMNS, 'key')}, so it is not the export of one table.`);
      byName.set(key, column);
      fill(column);
      if (column.cells.length > read.rows) throw unreadRow(name, record.line, `The key "${excerpt(key)}" comes twice.`);
      const raw = record.values[at] as string;
      if (raw.startsWith('"')) column.cells.add(jsonString(raw), WRITTEN.string);
      else column.cells.add(raw, raw === 'null' ? WRITTEN.null : WRITTEN.text);
    }
    read.rows++;
    yield;
  }
  read.columns.forEach(fill);
}

/** An array has the escapes of its own elements, and no others. In any other cell, a quote has a backslash before it. */
function unescaped(cell: string): string {
  if (!cell.includes('\\') || /^\[[[\],NUL]*'/.test(cell)) return cell;
  return unescapeCopy(cell.replace(/\\[\\0]/g, (own) => (own === '\\0' ? '\0' : own))) ?? cell;
}

/** ClickHouse's TabSeparated never quotes, and always escapes, whether or not this file happens to show it. */
function* scanTabSeparated(text: string, { line: first }: Start, skipsHeader: boolean, sink: RowSink): Scan {
  for (const { text: row, number } of linesOf(text, first)) {
    if (!row || (skipsHeader && number === first.number)) continue;
    yield sink.row(
      row.split('\t').map((cell) => (cell === '\\N' ? null : unescaped(cell))),
      number,
    );
  }
}

/** An export without a header has the destination's columns in their order, with or without the tool's own. */
function namesByPosition({ names: cells }: Start, name: string, table: VerifiedTable): string[] {
  const names = table.columns.filter(({ absent }) => !absent).map(({ arrivesAs }) => arrivesAs);
  const fitting = [names, [...names, ...table.ownColumns]].find(({ length }) => length === cells.length);
  if (fitting && cells.some((cell) => !/^\s*[\p{L}_][\p{L}\d_ ]*$/u.test(cell))) return fitting;
  throw new InputError(
    `${name} starts with "${excerpt(cells.join(', '))}", which names no column of ${table.name}. Export that table, with a header.`,
  );
}

function scanDelimited(text: string, name: string, start: Start, table: VerifiedTable, read: ArrivedExport): Scan {
  const byPosition = start.known ? undefined : namesByPosition(start, name, table);
  const isClickHouse = table.route.to === 'clickhouse';
  const tabSeparated = isClickHouse && start.delimiter === '\t' && !start.line.text.startsWith('"');
  const absent = tabSeparated || start.format === 'copy' ? WRITTEN.null : WRITTEN.blank;
  const { columns } = read;
  columns.push(...(byPosition ?? start.names).map((each) => newColumn(each.trim())));
  const sink: RowSink = {
    header: () => undefined,
    problem(line, message) {
      throw unreadRow(name, line, message);
    },
    row(cells, line, markers) {
      if (cells.length !== columns.length) sink.problem(line, widthProblem(cells.length, columns.length));
      if (cells.every((cell) => cell === null)) return;
      if (isClickHouse && !read.rows && cells.every((cell) => CLICKHOUSE_TYPE.test(cell ?? ''))) return;
      for (let at = 0; at < columns.length; at++) {
        const [column, cell] = [columns[at] as ExportColumn, cells[at] ?? null];
        // Snowflake's default for NULL is written with two backslashes by some of its clients.
        const isWord = markers?.includes(at) || (cell === '\\\\N' && table.route.to === 'snowflake');
        const written = cell === null ? absent : isWord ? WRITTEN.word : WRITTEN.text;
        if (written >= WRITTEN.blank) column.bare.add(cell ?? '');
        column.cells.add(cell ?? '', written);
      }
      read.rows++;
    },
  };
  return tabSeparated ? scanTabSeparated(text, start, !byPosition, sink) : scanGrid(text, start, sink, byPosition);
}

async function readTextExport(name: string, text: string, table: VerifiedTable, pace: Pace): Promise<ArrivedExport> {
  const expected = [...table.columns.flatMap((column) => [column.name, column.arrivesAs]), ...table.ownColumns];
  const layout = inFile(name, () => layoutOf(text, expected));
  const read: ArrivedExport = { format: layout.format, columns: [], rows: 0 };
  const scan = layout.format === 'json' ? scanJson(text, name, read) : scanDelimited(text, name, layout, table, read);
  let lines = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  for (let paused = 0; !inFile(name, () => scan.next().done); ) {
    if (read.rows < paused + ROWS_A_STEP) continue;
    paused = read.rows;
    await pace(Math.min(1, read.rows / lines));
  }
  return read;
}

/** Reads the whole export of the destination's table, in any of the formats that its clients write. */
export async function readArrived(file: ExportFile, table: VerifiedTable, pace: Pace): Promise<ArrivedExport> {
  const parquet = parquetIn(file);
  const read = await (parquet
    ? readParquetExport(file.name, parquet, pace)
    : readTextExport(file.name, textOf(file), table, pace));
  for (const { cells } of read.columns) cells.finish();
  return read;
}
