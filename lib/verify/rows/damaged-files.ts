import { InputError } from '../../errors';
import { excerpt } from '../../formats/row-sink';
import type { VerifiedTable } from '../table';
import type { CellDifference } from './compare-cell';
import { type ExportFile, unfinishedCell } from './export-file';
import type { RowDifference } from './tally';

const SAMPLE = 1000;

/**
 * A file that lacks its last line end may be cut within its last cell, or may only have been saved that way. It is
 * refused if nothing explains that cell and it is the start of the other side's value.
 */
export function checkEnd(file: ExportFile, side: 'source' | 'arrived', differences: readonly CellDifference[]): void {
  const ending = unfinishedCell(file);
  if (ending === undefined) return;
  const isCutCell = ({ source, arrived, predicted }: CellDifference): boolean => {
    const [own, other] = side === 'source' ? [source, arrived] : [arrived, predicted ?? source];
    const digits = (text?: string | null): string => (text ?? '').replace(/[T ]/g, '');
    return digits(own) === digits(ending) && digits(other).startsWith(digits(ending));
  };
  if (!differences.some((own) => !own.cause && isCutCell(own))) return;
  throw new InputError(`${file.name} ends in the middle of its last row, so it was cut short. Export it again.`);
}

const PRINTED_AS: readonly (readonly [kinds: RegExp, text: RegExp, what: string])[] = [
  [/^(?:integer|decimal|float)/, /^(?:[+-]?[\d.]+(?:e[+-]?\d+)?|NaN|-?Infinity)$/, 'a number'],
  [/^(?:date|timestamp)/, /^-?(?:\d{4,}-\d\d-\d\d|infinity)/, 'a date'],
];

/** A column of numbers or dates cannot hold other text, so such a difference comes from the export. */
export function respelledNotes(
  { name }: ExportFile,
  { columns }: VerifiedTable,
  differences: readonly RowDifference[],
): string[] {
  const unexplained = differences.filter(({ cause }) => cause === null).slice(0, SAMPLE);
  return columns.flatMap(({ name: column, arrivedKind }) => {
    const [, text, what] = PRINTED_AS.find(([kinds]) => !arrivedKind.array && kinds.test(arrivedKind.scalar)) ?? [];
    const odd = text && unexplained.find((own) => own.column === column && own.arrived && !text.test(own.arrived));
    return odd
      ? `In ${name}, ${column} has "${excerpt(odd.arrived ?? '')}", which is not ${what} as databases print it. If a spreadsheet saved the file, export it again.`
      : [];
  });
}
