import { modifiersOf } from '../../model/types';
import type { Join } from '../../rules/arrays';
import type { Cause, Evidence } from '../../rules/cause';
import { applies, type Context, resolve, type Varying, type Where } from '../../rules/context';
import type { REFUSED, UNKNOWN } from '../../rules/rule';

/** For a cell: the tool creates no column for the type, and goes on without it. */
export const LEFT_OUT: unique symbol = Symbol('left out');

export type NoColumn = typeof REFUSED | typeof UNKNOWN | typeof LEFT_OUT;

/**
 * A destination's type, in which `{precision}`, `{scale}` and `{length}` stand for the declared figures and `{element}`
 * for the type of an array's elements. What a function returns gets no figures, since it may hold a name that a user
 * chose. Undefined leaves the choice to a later row.
 */
export type Cell = Varying<string | NoColumn | undefined>;

/**
 * A row gives the tool's own name for some types, or their type in the destination, or both. The first row that
 * applies decides each of the two, so exceptions come first. A type that no row covers is unknown.
 */
export interface TypeRow extends Where {
  /** The tool's own name for the type, which other rows and quirks can select with `kinds`. */
  readonly kind?: string;
  /** One cell for all destinations, or one for each in the order of the mapping's `destinations`. */
  readonly column?: Cell | readonly Cell[];
  /**
   * For arrays whose elements are converted one by one: how they are joined again. Without it an array travels as
   * Postgres's text. `flat` and `nested` make a JSON array.
   */
  readonly elements?: 'flat' | 'nested' | ((element: Context) => Join);
  /** The evidence, if it is not the mapping's. */
  readonly at?: Varying<Evidence>;
  /** Where there is no column: what the vendor's docs print in its place. */
  readonly asPrinted?: string;
  /** Where there is no column: replaces parts of the finding. The id follows the tool's. */
  readonly finding?: Partial<Pick<Cause, 'id' | 'title' | 'message' | 'fix' | 'unconfirmed'>>;
}

export interface TypeTable {
  /** The destinations' ids, in the order of the cells of a row. */
  readonly destinations: readonly string[];
  readonly types: readonly TypeRow[];
}

export interface Found {
  /** The row that named the kind, if one did. */
  readonly kindRow?: TypeRow;
  readonly row: TypeRow;
  readonly cell: string | NoColumn;
}

const isList = (column: TypeRow['column']): column is readonly Cell[] => Array.isArray(column);

function cellOf({ column }: TypeRow, { destinations }: TypeTable, context: Context): Cell {
  if (!isList(column)) return column;
  if (column.length !== destinations.length)
    throw new Error(`A row needs a cell for each of ${destinations.join(', ')}.`);
  return column[destinations.indexOf(context.to)];
}

function withFigures(cell: string, { type }: Context): string {
  return cell.replace(/\{(precision|scale|length)\}/g, (_, name: 'precision' | 'scale' | 'length') => {
    const figure = modifiersOf(type)[name];
    if (figure === undefined) throw new Error(`The row for ${cell} also matches a type that declares no ${name}.`);
    return String(figure);
  });
}

export function lookUp(table: TypeTable, start: Context): Found | undefined {
  const kindRow = table.types.find((row) => row.kind !== undefined && applies(row, start));
  const context = { ...start, kind: kindRow?.kind };
  for (const row of table.types) {
    if (row.column === undefined || (row.kind !== undefined && row !== kindRow) || !applies(row, context)) continue;
    // An element can be a domain over an array, whose own elements are not followed.
    if (row.elements && context.element) continue;
    const given = cellOf(row, table, context);
    const cell = typeof given === 'string' ? withFigures(given, context) : resolve(given, context);
    if (cell !== undefined) return { kindRow, row, cell };
  }
  return undefined;
}
