import { unescapeCopy } from '../model/text/escapes';
import type { RowSink } from './row-sink';

const NULL_CELL = /(?:^|\t)\\N(?:\t|$)/m;

/** Whether tab-separated text is in COPY's own format, with `\N` and escapes, and not a spreadsheet's. */
export function isCopyText(text: string): boolean {
  if (text.startsWith('"') || !(NULL_CELL.test(text) || text.includes('\\\\'))) return false;
  for (let at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', at + 2)) {
    if (!'\\Nbfnrtv.'.includes(text.charAt(at + 1))) return false;
  }
  return true;
}

/** One line of COPY's text format. */
export function addCopyRow(sink: RowSink, text: string, line: number): void {
  const cells = text.split('\t').map((cell) => (cell === '\\N' ? null : unescapeCopy(cell)));
  if (cells.every((cell) => cell !== undefined)) sink.row(cells, line);
  else sink.problem(line, 'This row has backslash escapes that do not spell UTF-8 text.');
}
