import { _default, base64, boolean, optional, type output, strictObject, string } from 'zod/mini';
import { makeRoute } from '../answers/routes';
import { InputError } from '../errors';
import type { Table } from '../model/catalog';
import type { RowsReading } from '../rows';
import { quoteIdent, sqlString } from '../sources/postgres/quote';
import { PACKED_CATALOG, unpackCatalog } from './catalog';
import { ROUTE } from './choices';
import { checkState } from './fragment';

const ROWS = strictObject({
  text: _default(string(), ''),
  /** The sender's table, which stands in for any schema of the reader's. */
  catalog: optional(PACKED_CATALOG),
  /** Take the table from `ddl`, even where the Schema screen has tables. */
  own: _default(boolean(), false),
  ddl: _default(string(), ''),
  /** The key of the user's choice. Without it, the rows tell. */
  table: optional(string()),
  route: optional(ROUTE),
  timeZone: _default(string(), 'UTC'),
});

const ARROW = strictObject({
  name: optional(string()),
  /** Absent for a file that is too large to keep. */
  bytes: optional(base64()),
  route: optional(ROUTE),
});

export type RowsState = output<typeof ROWS>;
export type ArrowState = output<typeof ARROW>;

export const ROWS_DEFAULTS: RowsState = ROWS.parse({});

export function readRowsState(data: unknown): RowsState {
  const state = checkState(ROWS, data);
  if (state.catalog) unpackCatalog(state.catalog);
  return { ...state, route: state.route && makeRoute(state.route) };
}

export function readArrowState(data: unknown): ArrowState {
  const state = checkState(ARROW, data);
  return { ...state, route: state.route && makeRoute({ ...state.route, from: 'arrow' }) };
}

/** More than this seldom fits in an address once packed, and packing it would hold up the page. */
const LONGEST_SHARED = 4_000_000;

/**
 * The text for a link. SQL may be a whole dump, with other tables' rows and passwords, so the table's own rows are
 * written anew. A cell that was no literal becomes a bare word, and so stays unread.
 */
export function sharedRows(text: string, table: Table, { format, lines, columns }: RowsReading): string {
  const tooLong = new InputError('These rows are too many for a link: share fewer, or send the file.');
  if (format !== 'sql') {
    if (text.length > LONGEST_SHARED) throw tooLong;
    return text;
  }
  const names = columns.map(({ column }) => quoteIdent(column.name)).join(', ');
  const name = `${quoteIdent(table.schema)}.${quoteIdent(table.name)}`;
  if (!lines.length) return `COPY ${name} (${names}) FROM stdin;\n\\.\n`;
  let length = 0;
  const rows = lines.map((_, row) => {
    const literals = columns.map(({ cells, unread }) => {
      const cell = cells[row] ?? null;
      return unread.has(row) ? 'unread' : cell === null ? 'NULL' : sqlString(cell);
    });
    const tuple = `(${literals.join(', ')})`;
    length += tuple.length;
    if (length > LONGEST_SHARED) throw tooLong;
    return tuple;
  });
  return `INSERT INTO ${name} (${names}) VALUES\n${rows.join(',\n')};\n`;
}
