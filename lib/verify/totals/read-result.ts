import { InputError } from '../../errors';
import type { SourceFile } from '../../model/catalog';
import { readResult } from '../../probe/queries';
import type { Side } from '../sql';
import { LATER, START, TOTALS_HEADER, type TotalsPlan } from './query';
import { isRangeId } from './ranges';

export interface TableTotals {
  /** Those with which the query split the key. */
  digits?: string;
  /** By the range's id: its measures, and in the source its effects after them. */
  readonly ranges: Map<string, readonly string[]>;
}

export function isTotalsResult(text: string): boolean {
  return /key_range\W+totals/i.test(text.slice(0, 2000));
}

/** Reads the result of `totalsQuery`, by the plan's id. With `skipsOthers`, it may have further tables. */
export function readTotals(
  file: SourceFile,
  side: Side,
  plans: readonly TotalsPlan[],
  skipsOthers: boolean,
): Map<string, TableTotals> {
  const byId = new Map(plans.map((plan) => [plan.id, plan]));
  const tables = new Map<string, TableTotals>();
  const changed = new InputError(`${file.name} has a row that is cut short or changed. Save the whole result again.`);
  const stale = new InputError(
    `${file.name} comes from a query for other tables, another route or other options. Use the same ones as when the query was written.`,
  );
  const rows = readResult(file, TOTALS_HEADER, 'totals');
  if (!rows.length) throw new InputError(`${file.name} has a header but no rows: it was cut short.`);
  for (const row of rows) {
    const [from = '', id = '', range = '', totals = ''] = row.map((cell) => cell.toLowerCase());
    if (from !== side) {
      if (from !== 'source' && from !== 'destination') throw changed;
      throw new InputError(
        `${file.name} has the totals of the ${from}. Give the source’s first, and the destination’s second.`,
      );
    }
    const plan = byId.get(id);
    if (!plan) {
      if (skipsOthers) continue;
      throw stale;
    }
    const table: TableTotals = tables.get(id) ?? { ranges: new Map() };
    tables.set(id, table);
    const values = /^x.*z$/.test(totals) ? totals.slice(1, -1).split('x') : [];
    const width = range === START ? 1 : plan.measures.length + (side === 'source' ? plan.effectSqls.length : 0);
    if (values.length !== width || !values.every((value) => /^-?\d*\.?\d+$/.test(value))) throw changed;
    if (range === START) table.digits = values[0];
    else if (table.ranges.has(range) || !isRangeId(range.replace(LATER, ''))) throw changed;
    else table.ranges.set(range, values);
  }
  if (!tables.size) throw stale;
  if ([...tables.values()].some(({ digits }) => !digits)) throw changed;
  return tables;
}
