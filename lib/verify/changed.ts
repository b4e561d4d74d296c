import { valueKey } from '../destinations/read-back/read';
import { InputError } from '../errors';
import type { VerifiedColumn, VerifiedTable, VerifySubject } from './table';

/** Rows that changed after a moment may still be on their way, so they are left out. */
export interface Cutoff {
  readonly column: VerifiedColumn;
  /** In UTC: `2026-03-01 12:00:00`. */
  readonly moment: string;
  /** Takes the column's text from either side. */
  readonly isLater: (text: string | null) => boolean;
}

const TIME = /^\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?(?: ?(?:Z|UTC|[+-]\d\d(?::?\d\d)?))?)?$/;

const inUtc = (text: string): string => valueKey({ scalar: 'timestamp', array: false }, text);

function checkedTime(text: string): string {
  const [day = '', clock = '00:00'] = /^(.{10})(?:.(.{5}))?/.exec(text)?.slice(1) ?? [];
  const date = new Date(`${day}T${clock}Z`);
  if (TIME.test(text) && date.getTime() && date.toISOString().startsWith(day)) return inUtc(text);
  throw new InputError(
    `"${text}" is not a time such as 2026-03-01 12:00:00+01. Without an offset, it is taken as UTC.`,
  );
}

/** Gives the cutoff of each table that has the column. Refuses a column that none of them has. */
export function cutoffsFor(
  { changed }: VerifySubject,
  tables: readonly VerifiedTable[],
): (table: VerifiedTable) => Cutoff | undefined {
  if (!changed) return () => undefined;
  const key = checkedTime(changed.after.trim());
  const columnIn = ({ columns }: VerifiedTable): VerifiedColumn | undefined =>
    columns.find(
      ({ name, kind, absent }) =>
        name === changed.column && kind.scalar.startsWith('timestamp') && !kind.array && !absent,
    );
  if (!tables.some(columnIn)) {
    const which = tables.length === 1 ? `${tables[0]?.name} has no` : 'No table has a';
    throw new InputError(`${which} replicated timestamp column "${changed.column}" that could say when a row changed.`);
  }
  const moment = key.includes('T') ? key.replace('T', ' ') : `${key} 00:00:00`;
  return (table) => {
    const column = columnIn(table);
    return column && { column, moment, isLater: (text) => text !== null && inUtc(text) > key };
  };
}
