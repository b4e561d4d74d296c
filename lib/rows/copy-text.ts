import { unescapeCopy } from '../sources/postgres/values/escapes';
import type { Sheet } from './sheet';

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
export function addCopyRow(sheet: Sheet, text: string, line: number): void {
  const cells = text.split('\t').map((cell) => (cell === '\\N' ? null : unescapeCopy(cell)));
  if (cells.every((cell) => cell !== undefined)) sheet.row(cells, line);
  else sheet.problem(line, 'This row has backslash escapes that do not spell UTF-8 text.');
}
