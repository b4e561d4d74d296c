import { isChatter, type Line, linesOf } from './lines';
import { isRule } from './psql-aligned';
import { withoutPadding } from './psql-cells';
import { addBareRow, type RowSink, type Scan } from './row-sink';

const RECORD = /^(?:[-+\u2500-\u257f]{1,2}\[ RECORD \d+ \])/;
const FIELD = /^([^|│║]*)[|│║](.?)(.*)$/s;

export function isRecordStart(line: string): boolean {
  return RECORD.test(line);
}

interface Fields {
  readonly line: number;
  readonly names: string[];
  readonly cells: string[];
}

/** The records of psql's `\x` output. */
export function* recordsOf(lines: Iterable<Line>): Generator<Fields> {
  let record: Fields | undefined;
  let framed = false;
  for (const { text, number } of lines) {
    const starts = isRecordStart(text);
    const [, name, margin, rest] = FIELD.exec(framed ? text.trimEnd().slice(1, -1) : text) ?? [];
    if (
      starts ||
      name === undefined ||
      rest === undefined ||
      isChatter(text) ||
      (isRule(text) && !/^[ |│║]/.test(text))
    ) {
      if (record && (starts || text.trim())) {
        yield finished(record);
        record = undefined;
      }
      if (starts) {
        record = { line: number, names: [], cells: [] };
        framed = text[2] === '[';
      }
    } else if (record && name.trim()) {
      record.names.push(name.trim());
      record.cells.push(rest);
    } else if (record?.cells.length) {
      // Only a line that is followed by another of the same field ends in a mark.
      const before = (record.cells.pop() as string).slice(0, -1);
      record.cells.push(margin === '.' || margin === '…' ? before + rest : `${withoutPadding(before)}\n${rest}`);
    }
  }
  if (record) yield finished(record);
}

function finished(record: Fields): Fields {
  return { ...record, cells: record.cells.map(withoutPadding) };
}

/** Records that share no name with the first belong to another query. */
export function* scanExpanded(text: string, from: Line, sink: RowSink): Scan {
  let header: Set<string> | undefined;
  for (const { line, names, cells } of recordsOf(linesOf(text, from))) {
    if (!header) sink.header(names, line);
    header ??= new Set(names);
    if (names.some((name) => header?.has(name))) addBareRow(sink, cells, line);
    yield;
  }
}
