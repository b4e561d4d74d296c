import { hash32 } from '../../checksum';
import { InputError } from '../../errors';
import { currentRowsSql, whyNoCurrentRows } from '../../tools/current-rows';
import { type Cutoff, cutoffsFor } from '../changed';
import { heading, SIDE_COLUMN, type Side, type SideSql, sideSql } from '../sql';
import { type VerifiedTable, type VerifySubject, verifiedTables } from '../table';
import { effectSqls, type Measure, measureSql, measuresOf } from './measures';
import { checkRangeDigits, DEFAULT_RANGE_DIGITS, rangeSql } from './ranges';

export const TOTALS_HEADER = [SIDE_COLUMN, 'table_key', 'key_range', 'totals', 'result_rows'];
/** The range of the one row that every table has, even an empty table. Its totals hold the number of range digits. */
export const START = 'start';
/** Follows a range's id for its rows that changed after the cutoff. */
export const LATER = '_later';

export interface TotalsPlan {
  readonly table: VerifiedTable;
  /** It changes with the totals that are asked for, so a result cannot be read against other queries. */
  readonly id: string;
  readonly measures: readonly Measure[];
  readonly effectSqls: readonly string[];
  readonly cutoff?: Cutoff;
}

/** Of the tables that the destination has, as far as is known. */
export function totalsPlans(subject: VerifySubject, tables = verifiedTables(subject)): TotalsPlan[] {
  const source = sideSql('source', subject.route.to);
  const cutoffOf = cutoffsFor(subject, tables);
  const present = tables.filter(({ absent, plan }) => !absent && !plan.rows.raw);
  if (!present.length)
    throw new InputError('The destination has none of these tables with their columns, so there are no totals.');
  return present.map((table) => {
    const [measures, cutoff] = [measuresOf(table, source), cutoffOf(table)];
    const effects = effectSqls(measures);
    const asked = [
      table.name,
      rangeSql(table, source, 1),
      measures.map((own) => measureSql(own, source)),
      effects,
      cutoff?.column.name,
      cutoff?.moment,
    ];
    return { table, measures, cutoff, effectSqls: effects, id: `t${hash32(JSON.stringify(asked))}` };
  });
}

/** The destination's table under the names that it really has. */
function currentRows(table: VerifiedTable, sql: SideSql): string | undefined {
  const { plan, columns, route } = table;
  const definition = { ...plan.definition, columns: columns.map(({ arrivesAs }) => ({ name: arrivesAs, type: null })) };
  const select = columns.filter(({ absent }) => !absent).map(sql.column);
  return currentRowsSql({
    table: plan.table,
    plan: { ...plan, definition },
    to: route.to,
    from: sql.table(table),
    select,
  });
}

/** Why the destination's totals of this table include old versions and deleted rows, if they do. */
export function whyNotCurrent({ plan, route }: VerifiedTable): string | undefined {
  return whyNoCurrentRows({ table: plan.table, plan, to: route.to });
}

function laterSql({ column, moment }: Cutoff, table: VerifiedTable, sql: SideSql): string {
  const { scalar } = sql.side === 'source' ? column.kind : column.arrivedKind;
  if (!scalar.startsWith('timestamp'))
    throw new InputError(
      `${table.name}.${column.name} arrives as ${column.arrivedType}, so the totals cannot be limited by it.`,
    );
  return `CASE WHEN t.${sql.column(column)} > ${sql.timestamp(moment, scalar === 'timestamptz')} THEN '${LATER}' ELSE '' END`;
}

function selectTotals(
  { table, id, measures, effectSqls: effects, cutoff }: TotalsPlan,
  sql: SideSql,
  digits: number,
): string {
  const current = sql.side === 'destination' ? currentRows(table, sql) : undefined;
  const from = current ? `(${current.replaceAll('\n', ' ')})` : sql.table(table);
  const range = rangeSql(table, sql, digits);
  const grouped = cutoff ? sql.concat([range, laterSql(cutoff, table, sql)]) : range;
  const aggregates = [...measures.map((own) => measureSql(own, sql)), ...(sql.side === 'source' ? effects : [])];
  // Letters around the numbers keep spreadsheets from rounding them, and show a cell that was cut.
  const totals = [...aggregates.flatMap((own) => ["\n  'x'", `coalesce(${sql.text(own)}, '0')`]), "'z'"];
  return `SELECT '${id}' AS table_key, '${START}' AS key_range, 'x${digits}z' AS totals
UNION ALL SELECT '${id}' AS table_key, t.typeatlas_range AS key_range, ${sql.concat(totals).replace(/ +\n/g, '\n')} AS totals
FROM (SELECT t.*, ${grouped} AS typeatlas_range
  FROM ${from} AS t) AS t
GROUP BY t.typeatlas_range`;
}

/** One statement that scans each table once, and gives its row counts, NULL counts and sums for each range of the key. */
export function totalsQuery(subject: VerifySubject, side: Side, rangeDigits = DEFAULT_RANGE_DIGITS): string {
  checkRangeDigits(rangeDigits);
  const { to } = subject.route;
  const sql = sideSql(side, to);
  const selects = totalsPlans(subject).map((plan) => selectTotals(plan, sql, rangeDigits));
  return `${heading(side, to, `Totals of the ${side}: row counts, NULL counts and exact sums for ranges of each key.`)}SELECT '${side}' AS ${SIDE_COLUMN}, table_key, key_range, totals, count(*) OVER () AS result_rows
FROM (
${selects.join('\nUNION ALL ')}
) AS all_totals;
`;
}
