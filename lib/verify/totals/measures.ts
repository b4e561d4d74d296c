import { NUMBER } from '../../destinations/read-back/read';
import { sameNumber } from '../../model/text/decimal';
import type { Cause } from '../../rules/cause';
import { convert, isLarge, REFUSED, type Rule, readingOf, type Step } from '../../rules/rule';
import { finite, type SideSql } from '../sql';
import type { VerifiedColumn, VerifiedTable } from '../table';

/** What one finding does to a total. Both are aggregates over the source's table. */
export interface Effect {
  readonly cause: Cause;
  readonly cellsSql: string;
  /** The signed amount by which the destination's total differs. */
  readonly amountSql: string;
}

/** One total that both sides work out for each range. */
export interface Measure {
  readonly what: 'rows' | 'nulls' | 'sum';
  readonly column?: VerifiedColumn;
  /** For each phase. A table's rows may have come in either. */
  readonly effects: readonly (readonly Effect[])[];
}

const EXACT = /^(?:integer|decimal)$/;

/** Sums of floats depend on their order, so only integers and decimals are added up. */
export function hasExactSum({ kind, arrivedKind }: VerifiedColumn): boolean {
  return !kind.array && !arrivedKind.array && EXACT.test(kind.scalar) && EXACT.test(arrivedKind.scalar);
}

function scaleOf({ arrivedType, arrivedKind }: VerifiedColumn): number | undefined {
  const scale = /,\s*(\d+)\)/.exec(arrivedType ?? '')?.[1];
  if (scale !== undefined) return Number(scale);
  if (/^(?:BIG)?NUMERIC$/.test(arrivedType ?? '')) return arrivedType === 'NUMERIC' ? 9 : 38;
  return arrivedKind.scalar === 'integer' ? 0 : undefined;
}

/** The rule that drops the digits for which the column has no place, and the function that does the same in Postgres. */
function roundingOf(
  step: Step,
  scale: number | undefined,
): { id?: string; sql: (value: string) => string } | undefined {
  if (scale === undefined) return undefined;
  const { result, reported } = convert(step, { text: `1.${'0'.repeat(scale)}9` });
  if (typeof result !== 'string' || !NUMBER.test(result) || reported.length !== 1) return undefined;
  const name = sameNumber(result, '1') ? 'trunc' : 'round';
  return { id: reported[0]?.id, sql: (value) => `${name}(${value}, ${scale})` };
}

type Effects = Record<Measure['what'], Effect[]>;

/** What a rule makes of its example shows its effect. A wrong guess explains nothing, since totals must match exactly. */
function effectsOf(column: VerifiedColumn, step: Step, rules: readonly Rule[], value: string): Effects {
  const effects: Effects = { rows: [], nulls: [], sum: [] };
  const summed = hasExactSum(column);
  const rounding = summed && column.kind.scalar === 'decimal' ? roundingOf(step, scaleOf(column)) : undefined;
  for (const cause of rules) {
    const [witness] = cause.witnesses;
    if (!cause.predicate || cause.verdict === 'unknown' || witness === undefined || isLarge(witness)) continue;
    const reading = readingOf(witness);
    const { result, reported } = convert(step, reading);
    if (reported.at(-1)?.id !== cause.id) continue;
    const filter = `FILTER (WHERE ${cause.predicate(value)})`;
    const cellsSql = `count(*) ${filter}`;
    const add = (what: Measure['what'], amountSql: string): number =>
      effects[what].push({ cause, cellsSql, amountSql });
    const isZero = typeof result === 'string' && NUMBER.test(result) && sameNumber(result, '0');
    if (result === REFUSED && cause.on !== 'any') add('rows', `-${cellsSql}`);
    if (result === null && reading.text !== null) add('nulls', cellsSql);
    if (typeof result === 'string' && reading.text === null) add('nulls', `-${cellsSql}`);
    if (!summed || reading.text === null) continue;
    if (cause.id === rounding?.id) add('sum', `sum(${rounding.sql(finite(value))} - ${value}) ${filter}`);
    else if (result === null || isZero) add('sum', `-sum(${finite(value)}) ${filter}`);
  }
  return effects;
}

/** The totals of a table, in the order in which its queries give them. `source` writes the source's SQL. */
export function measuresOf({ columns }: VerifiedTable, source: SideSql): Measure[] {
  const present = columns
    .filter(({ absent }) => !absent)
    .map((column) => {
      const value = `t.${source.column(column)}`;
      return {
        column,
        phases: column.phases().map(({ plan, rules }) =>
          effectsOf(
            column,
            plan.step,
            rules().filter(({ on }) => on !== 'null' || !column.notNull),
            value,
          ),
        ),
      };
    });
  const refusals = [0, -1].map((phase) => present.flatMap(({ phases }) => phases.at(phase)?.rows ?? []));
  return [
    { what: 'rows', effects: refusals },
    ...present.flatMap(({ column, phases }) =>
      (hasExactSum(column) ? (['nulls', 'sum'] as const) : (['nulls'] as const)).map((what) => ({
        what,
        column,
        effects: phases.map((effects) => effects[what]),
      })),
    ),
  ];
}

export function measureSql({ what, column }: Measure, sql: SideSql): string {
  if (!column) return 'count(*)';
  const value = `t.${sql.column(column)}`;
  return what === 'sum' ? sql.sum(value, scaleOf(column) ?? 38) : `count(*) - count(${value})`;
}

/** The further aggregates of the source's query, each once. */
export function effectSqls(measures: readonly Measure[]): string[] {
  return [
    ...new Set(measures.flatMap(({ effects }) => effects.flat()).flatMap((own) => [own.cellsSql, own.amountSql])),
  ];
}
