import { type Finding, findingOf } from '../../answers/answer';
import { InputError } from '../../errors';
import type { SourceFile } from '../../model/catalog';
import { listOf } from '../../rows/store';
import type { Cause } from '../../rules/cause';
import { severity } from '../../rules/verdict';
import { count } from '../../text';
import { minus, sumOf } from '../exact-sum';
import { type VerifySubject, verifiedTables } from '../table';
import { hasExactSum, type Measure } from './measures';
import { LATER, type TotalsPlan, totalsPlans, whyNotCurrent } from './query';
import { inOrder, rangeName } from './ranges';
import { readTotals, type TableTotals } from './read-result';

/** A total that differs. Numbers are text, so that they keep every digit. */
export interface TotalGap {
  readonly measure: Measure['what'];
  readonly column?: string;
  readonly source: string;
  readonly arrived: string;
  /** What known causes account for. With `remainder`, they add up to `arrived` minus `source`. */
  readonly explained: readonly { readonly cause: string; readonly amount: string; readonly cells: number }[];
  readonly remainder: string;
}

export interface RangeDifference {
  readonly id: string;
  readonly name: string;
  readonly unexplained: boolean;
  readonly gaps: readonly TotalGap[];
}

export interface TableTotalsResult {
  readonly table: string;
  readonly rows: { readonly source: number; readonly arrived: number };
  /** How many ranges were compared. */
  readonly ranges: number;
  /** The ranges that differ, the unexplained first. */
  readonly differing: readonly RangeDifference[];
  /** The ids of the ranges whose totals cannot be compared, because changes are still on their way. */
  readonly lagging: readonly string[];
  /** Over the whole table, the totals that differ in some range. */
  readonly gaps: readonly TotalGap[];
}

export interface TotalsVerification {
  /** How many ranges differ by more than known causes account for. */
  readonly unexplained: number;
  readonly causes: readonly { readonly id: string; readonly cells: number; readonly finding: Finding }[];
  readonly tables: readonly TableTotalsResult[];
  /** What was not compared, as sentences. */
  readonly notCompared: readonly string[];
  readonly notes: readonly string[];
}

const LIMITS_OF_TOTALS =
  'Totals cover row counts, NULL counts and the sums of integers and decimals. A changed text, date or float shows only when rows are compared.';

const sizeOf = (amount: string): number => Math.abs(Number(amount));

function gapOf(plan: TotalsPlan, at: number, source: readonly string[], arrived: readonly string[]): TotalGap {
  const { what, column, effects } = plan.measures[at] as Measure;
  const [before, after] = [sumOf([source[at] ?? '0']), sumOf([arrived[at] ?? '0'])];
  const totalFor = (sql: string): string => sumOf([source[plan.measures.length + plan.effectSqls.indexOf(sql)] ?? '0']);
  const gap = minus(after, before);
  // Of no cause at all and the causes of each phase, the account that leaves the least over.
  const accounts = [[], ...effects].map((phase) => {
    const explained = phase
      .map(({ cause, amountSql, cellsSql }) => ({
        cause: cause.id,
        amount: totalFor(amountSql),
        cells: Number(totalFor(cellsSql)),
      }))
      .filter(({ amount }) => amount !== '0');
    return { explained, remainder: minus(gap, sumOf(explained.map(({ amount }) => amount))) };
  });
  const best = accounts.reduce((a, b) => (sizeOf(b.remainder) < sizeOf(a.remainder) ? b : a));
  return { measure: what, column: column?.name, source: before, arrived: after, ...best };
}

const differs = ({ source, arrived }: TotalGap): boolean => source !== arrived;

function addUp(gaps: readonly TotalGap[]): TotalGap {
  const parts = gaps.flatMap(({ explained }) => explained);
  const total = (field: 'source' | 'arrived' | 'remainder'): string => sumOf(gaps.map((gap) => gap[field]));
  const explained = [...new Set(parts.map(({ cause }) => cause))].map((cause) => {
    const own = parts.filter((part) => part.cause === cause);
    return {
      cause,
      amount: sumOf(own.map(({ amount }) => amount)),
      cells: own.reduce((sum, { cells }) => sum + cells, 0),
    };
  });
  return {
    ...(gaps[0] as TotalGap),
    source: total('source'),
    arrived: total('arrived'),
    explained,
    remainder: total('remainder'),
  };
}

function compareTable(plan: TotalsPlan, source: TableTotals, arrived: TableTotals): TableTotalsResult {
  const rowsIn = ({ ranges }: TableTotals, id: string): number => Number(ranges.get(id)?.[0] ?? 0);
  /** A row that changed late in the source still has its earlier time in the destination, and is counted there. */
  const isLagging = (id: string): boolean => {
    const surplus = rowsIn(arrived, id) - rowsIn(source, id);
    return surplus > 0 && surplus <= rowsIn(source, id + LATER) - rowsIn(arrived, id + LATER);
  };
  const ids = inOrder(new Set([...source.ranges.keys(), ...arrived.ranges.keys()].filter((id) => !id.endsWith(LATER))));
  const compared = ids
    .filter((id) => !isLagging(id))
    .map((id) => ({
      id,
      all: plan.measures.map((_, at) => gapOf(plan, at, source.ranges.get(id) ?? [], arrived.ranges.get(id) ?? [])),
    }));
  const differing = compared
    .filter(({ all }) => all.some(differs))
    .map(({ id, all }) => ({
      id,
      name: rangeName(plan.table, id),
      unexplained: all.some(({ remainder }) => remainder !== '0'),
      gaps: all.filter(differs),
    }));
  const rowsOf = (totals: TableTotals): number => compared.reduce((sum, { id }) => sum + rowsIn(totals, id), 0);
  return {
    table: plan.table.name,
    rows: { source: rowsOf(source), arrived: rowsOf(arrived) },
    ranges: compared.length,
    differing: differing.sort((a, b) => Number(b.unexplained) - Number(a.unexplained)),
    lagging: ids.filter(isLagging),
    gaps: plan.measures
      .map((_, at) => compared.map(({ all }) => all[at] as TotalGap))
      .filter((gaps) => gaps.some(differs))
      .map(addUp),
  };
}

function causesIn(plans: readonly TotalsPlan[], tables: readonly TableTotalsResult[]): TotalsVerification['causes'] {
  const known = new Map<string, Cause>(
    plans.flatMap(({ measures }) =>
      measures.flatMap(({ effects }) => effects.flat().map(({ cause }) => [cause.id, cause] as const)),
    ),
  );
  // A cause that changes both the NULL count and the sum of a column counts its cells once.
  const cells = new Map<string, Map<string, number>>();
  for (const { table, gaps } of tables) {
    for (const { column, explained } of gaps) {
      for (const part of explained) {
        const places = cells.get(part.cause) ?? new Map<string, number>();
        const place = `${table}\0${column}`;
        cells.set(part.cause, places.set(place, Math.max(places.get(place) ?? 0, part.cells)));
      }
    }
  }
  return [...cells]
    .map(([id, places]) => ({
      id,
      cells: [...places.values()].reduce((a, b) => a + b),
      finding: findingOf(known.get(id) as Cause),
    }))
    .sort((a, b) => severity(b.finding.verdict) - severity(a.finding.verdict) || b.cells - a.cells);
}

function notesOn({ table, cutoff }: TotalsPlan, { changed }: VerifySubject): string[] {
  const unsummed = table.columns.filter(
    (own) => /^(?:integer|decimal)$/.test(own.kind.scalar) && !own.kind.array && !hasExactSum(own),
  );
  const reason = whyNotCurrent(table);
  return [
    reason && `${table.name}: ${reason} Its totals include old versions.`,
    unsummed.length > 0 &&
      `${table.name}: ${listOf(unsummed.map(({ name }) => name))} cannot be summed exactly in the destination.`,
    changed && !cutoff && `${table.name} has no timestamp ${changed.column}, so all its rows were counted.`,
  ].filter((note) => typeof note === 'string');
}

/** Compares the results of the two `totalsQuery`, which must have been written for the same subject. */
export function verifyTotals(
  subject: VerifySubject,
  files: { readonly source: SourceFile; readonly arrived: SourceFile },
): TotalsVerification {
  const all = verifiedTables(subject);
  const plans = totalsPlans(subject, all);
  const isOne = subject.table !== undefined;
  const [source, arrived] = [
    readTotals(files.source, 'source', plans, isOne),
    readTotals(files.arrived, 'destination', plans, isOne),
  ];
  const paired = plans.filter(({ id }) => source.has(id) && arrived.has(id));
  if (!paired.length || paired.some(({ id }) => source.get(id)?.digits !== arrived.get(id)?.digits))
    throw new InputError(
      `${files.source.name} and ${files.arrived.name} are not the results of one pair of queries. Write and run both again.`,
    );
  const tables = paired.map((plan) =>
    compareTable(plan, source.get(plan.id) as TableTotals, arrived.get(plan.id) as TableTotals),
  );

  const summed = new Set(paired.map(({ table }) => table));
  const skipped = all.filter((table) => !summed.has(table)).map(({ name }) => name);
  const absent = paired.flatMap(({ table }) =>
    table.columns.filter((own) => own.absent).map(({ name }) => `${table.name}.${name}`),
  );
  return {
    unexplained: tables.reduce(
      (sum, { differing }) => sum + differing.filter(({ unexplained }) => unexplained).length,
      0,
    ),
    causes: causesIn(paired, tables),
    tables,
    notCompared: [
      ...(skipped.length ? [`There are no totals from both sides for ${listOf(skipped)}.`] : []),
      ...(absent.length ? [`The destination lacks ${listOf(absent)}.`] : []),
      ...tables
        .filter(({ lagging }) => lagging.length)
        .map(
          ({ table, lagging }) =>
            `${table}: in ${count(lagging.length, 'range')}, late changes have not arrived yet. Compare the rows there, or try again later.`,
        ),
      ...tables
        .filter(({ ranges, lagging }) => !ranges && !lagging.length && subject.changed)
        .map(({ table }) => `${table} has no rows from before that time.`),
    ],
    notes: [LIMITS_OF_TOTALS, ...paired.flatMap((plan) => notesOn(plan, subject))],
  };
}
