import { InputError } from '../../../../errors';
import { type Grid, readGrid } from '../../../../formats/grid';
import { count } from '../../../../text';
import type { Reader } from '../reader';
import { parseStatements } from '../script/parser';
import { CATALOG_HEADER } from './catalog-query';
import { plainSpaces, runParsed } from './run-sql';

const HEADING = new RegExp(String.raw`(?<!AS )\b${CATALOG_HEADER[0].replace('_', '[_ ]')}\b`, 'i');
const FIRST_ROW = /^\s*"?1"?([|,;\t])"?\d+"?\1"?CREATE /;
const UNALIGNED_ROW = /^(\d+\|\d+\|)((?:CREATE|ALTER) .*)/gm;
const BATCH = 100;

/** `start` is the opening of a text. The result may have been copied without its headings. */
export function isCatalogResult(start: string): boolean {
  return HEADING.test(start) || FIRST_ROW.test(start);
}

export function isCatalogQuery(start: string): boolean {
  return start.includes(`AS ${CATALOG_HEADER[0]},`);
}

/** A spreadsheet may add separators of thousands, or decimals. */
const numberIn = (cell: string | null | undefined): number => Number(cell?.replace(/[.,]0{1,2}$|\D/g, '') ?? '');

function readRows(reader: Reader, { header, rows, lines, headerLine, problems }: Grid, shift: number): void {
  const names = header.map((name) => name.trim().toLowerCase().replace(' ', '_'));
  const [row = -1, total = -1, definition = -1] = CATALOG_HEADER.map((name) => names.indexOf(name));
  if (Math.min(row, total, definition) < 0) {
    throw new InputError(`The catalog query's result needs all its columns: ${CATALOG_HEADER.join(', ')}.`);
  }
  for (const { line, message } of problems) reader.report(line - shift, message);
  const byNumber = new Map<number, { text: string; line: number }>();
  let expected = 0;
  for (const [i, cells] of rows.entries()) {
    const text = plainSpaces(cells[definition] ?? '').trim();
    if (!text || !numberIn(cells[row])) continue;
    byNumber.set(numberIn(cells[row]), { text, line: (lines[i] ?? 1) - shift });
    expected = Math.max(expected, numberIn(cells[total]));
  }
  if (byNumber.size < expected) {
    const part = `${byNumber.size.toLocaleString('en-US')} of the ${count(expected, 'row')}`;
    const message = `Only ${part} of the catalog query's result are here, so tables or keys are missing: export them all.`;
    reader.report(Math.max(1, headerLine - shift), message);
  }
  const statements = [...byNumber]
    .sort(([a], [b]) => a - b)
    .map(([, statement]) => ({ ...statement, start: 0, depth: 0, mayBeBroken: false }));
  for (let at = 0; at < statements.length; at += BATCH) {
    const batch = statements.slice(at, at + BATCH);
    for (const [i, parsed] of parseStatements(batch).entries()) runParsed(reader, batch[i]?.line ?? 1, parsed);
  }
}

export function readCatalogResult(reader: Reader, text: string): void {
  const separator = FIRST_ROW.exec(text)?.[1];
  const headed = separator ? `${CATALOG_HEADER.join(separator)}\n${text}` : text;
  // Without alignment, psql does not mark a bar within a cell.
  const quoted = headed.replace(UNALIGNED_ROW, (_, numbers: string, sql: string) =>
    `${numbers}"${sql.replaceAll('"', '""')}"`.replace(/\|(\d+)\|/, ',$1,'),
  );
  try {
    readRows(
      reader,
      readGrid(quoted.replace(CATALOG_HEADER.join('|'), CATALOG_HEADER.join()), { expected: CATALOG_HEADER }),
      separator ? 1 : 0,
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    reader.report(1, error.message);
  }
}
