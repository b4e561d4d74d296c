import { InputError } from '../errors';
import type { Table } from '../model/catalog';
import { rowBatches } from '../rows';
import { quoteIdent, sqlString } from '../sources/postgres/quote';

/** More than this seldom fits in an address once packed, and packing it would hold up the page. */
const LONGEST_SHARED = 4_000_000;

function checkLength(length: number): void {
  if (length > LONGEST_SHARED)
    throw new InputError('These rows are too many for a link: share fewer, or send the file.');
}

/**
 * The text for a link. SQL may be a whole dump, with other tables' rows and passwords, so the table's own rows are
 * written anew. A cell that was no literal becomes a bare word, and so stays unread.
 */
export function sharedRows(text: string, table: Table, tables: readonly Table[] = []): string {
  const tuples: string[] = [];
  let names = '';
  let length = 0;
  for (const { format, lines, columns } of rowBatches(text, table, { tables })) {
    if (format !== 'sql') {
      checkLength(text.length);
      return text;
    }
    names = columns.map(({ column }) => quoteIdent(column.name)).join(', ');
    for (const row of lines.keys()) {
      const literals = columns.map(({ cells, unread }) => {
        const cell = cells[row] ?? null;
        return unread.has(row) ? 'unread' : cell === null ? 'NULL' : sqlString(cell);
      });
      const tuple = `(${literals.join(', ')})`;
      length += tuple.length;
      checkLength(length);
      tuples.push(tuple);
    }
  }
  const target = `${quoteIdent(table.schema)}.${quoteIdent(table.name)} (${names})`;
  return tuples.length ? `INSERT INTO ${target} VALUES\n${tuples.join(',\n')};\n` : `COPY ${target} FROM stdin;\n\\.\n`;
}
