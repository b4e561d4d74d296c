import { listOf } from '../rows/store';
import { count } from '../text';
import type { RowsVerification } from './rows';
import type { RowDifference } from './rows/tally';
import type { StructureVerification } from './structure';
import type { TotalGap, TotalsVerification } from './totals';

export const UNEXPLAINED = 'Unexplained';

/** `-1234567.5` gives `-1,234,567.5`, with every digit kept. */
export function amountText(amount: string, signed = false): string {
  const grouped = amount.replace(/\d+/, (digits) => BigInt(digits).toLocaleString('en-US'));
  return signed && !/^-|^0$/.test(amount) ? `+${grouped}` : grouped;
}

function outcome(unexplained: number, explained: number, noun: string, notCompared: readonly string[]): string {
  if (unexplained)
    return `${count(unexplained, `unexplained ${noun}`)}${explained ? `, and ${explained.toLocaleString('en-US')} with a known cause` : ''}.`;
  const among = notCompared.length ? ' in what was compared' : '';
  return explained
    ? `${count(explained, noun)}${among}, ${explained > 1 ? 'all ' : ''}with a known cause.`
    : `No differences${among}.`;
}

export function structureSummary({
  unexplained,
  differences,
  notCompared,
  compared,
}: StructureVerification): [outcome: string, scope: string] {
  return [
    outcome(unexplained, differences.length - unexplained, 'difference', notCompared),
    `Compared the names and types of ${count(compared.columns, 'column')} in ${count(compared.tables, 'table')}.`,
  ];
}

export function totalsSummary({
  unexplained,
  tables,
  notCompared,
}: TotalsVerification): [outcome: string, scope: string] {
  const total = (part: (table: (typeof tables)[number]) => number): number =>
    tables.reduce((sum, table) => sum + part(table), 0);
  const differing = total((table) => table.differing.length);
  const known = unexplained
    ? `${unexplained.toLocaleString('en-US')} of them by more than known causes account for`
    : 'only by what known causes account for';
  return [
    differing
      ? `The totals of ${count(differing, 'range')} differ, ${known}.`
      : outcome(0, 0, '', notCompared).replace('differences', 'totals differ'),
    `Compared ${count(
      total(({ ranges }) => ranges),
      'range',
    )} of ${count(tables.length, 'table')}, with ${count(
      total(({ rows }) => rows.source),
      'row',
    )} in the source and ${total(({ rows }) => rows.arrived).toLocaleString('en-US')} in the destination.`,
  ];
}

export function rowsSummary({
  unexplained,
  causes,
  notCompared,
  rows,
  compared,
  keyColumns,
  table,
}: RowsVerification): [outcome: string, scope: string] {
  return [
    outcome(
      unexplained,
      causes.reduce((sum, { cells }) => sum + cells, 0),
      'difference',
      notCompared,
    ),
    `Compared ${count(compared.length, 'column')} of ${table} by ${listOf(keyColumns)}: ${count(rows.source, 'row')} from the source and ${rows.arrived.toLocaleString('en-US')} from the destination, ${rows.matched.toLocaleString('en-US')} of them paired.`,
  ];
}

export function measureName({ measure, column }: TotalGap): string {
  if (measure === 'rows') return 'Rows';
  return measure === 'sum' ? `Sum of ${column}` : `NULLs in ${column}`;
}

export function keyText({ key }: RowDifference): string {
  return key.map((part) => part ?? 'NULL').join(', ');
}

export function rowText({ row, note }: RowDifference): string {
  return [row === 'missing' ? 'The row is missing.' : 'The row is extra.', note].filter(Boolean).join(' ');
}
