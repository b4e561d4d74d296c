import { sqlComment } from '../../review/exports/escape';
import { heading, SIDE_COLUMN, type Side, type SideSql, sideSql } from '../sql';
import { type VerifiedTable, type VerifySubject, verifiedTables } from '../table';
import type { TotalsVerification } from '../totals';
import { inRangesSql } from '../totals/ranges';

const PSQL_ADVICE =
  'psql prints NULL and the empty string alike, so there use COPY (…) TO STDOUT WITH (FORMAT csv, HEADER).';

/** The tool's own columns that tell current rows from old and deleted ones. */
function bookkeeping({ plan: { rows } }: VerifiedTable): string[][] {
  const { updates, deletes } = rows;
  const ordering = typeof updates === 'string' ? [] : 'copy' in updates ? [updates.copy] : updates.newest;
  return [...ordering, ...(typeof deletes === 'string' ? [] : [deletes.column])].map((own) => [own].flat());
}

function selectList(table: VerifiedTable, sql: SideSql): string[] {
  const isSource = sql.side === 'source';
  // A recording does not say what the tool calls its own columns.
  if (!isSource && table.route.recording) return ['t.*'];
  const values = table.columns
    .filter(({ absent }) => !absent)
    .map((column) => {
      const [name, type] = [sql.column(column), isSource ? '' : column.arrivedType];
      return `${type === null ? `t.${name}` : sql.asText(`t.${name}`, type)} AS ${name}`;
    });
  const own = bookkeeping(table).map((path) => `t.${path.map(sql.quote).join('.')} AS ${sql.quote(path.join('_'))}`);
  return isSource ? values : [...values, ...own];
}

function selectRows(table: VerifiedTable, sql: SideSql, ranges: readonly string[]): string {
  if (!table.key.length) return `${sqlComment(`${table.name} has no key, so its rows cannot be compared.`)}\n`;
  const condition = inRangesSql(table, sql, ranges);
  const from = condition ? `(SELECT * FROM ${sql.table(table)} AS t\n  WHERE ${condition})` : sql.table(table);
  const what = `The rows of ${table.name} in the ${sql.side}${condition ? ', in the ranges whose totals differ' : ''}.`;
  const columns = [...selectList(table, sql), `'${sql.side}' AS ${SIDE_COLUMN}`];
  return `${heading(sql.side, table.route.to, what, ...(sql.side === 'source' || table.route.to === 'postgres' ? [PSQL_ADVICE] : []))}SELECT\n  ${columns.join(',\n  ')}\nFROM ${from} AS t;\n`;
}

/**
 * One query for each table, which exports its rows with every digit. The destination's includes old versions and
 * deleted rows. With `totals`, they cover only the ranges that differ, and there is none if no range does.
 */
export function rowsQueries(
  subject: VerifySubject,
  side: Side,
  totals?: TotalsVerification,
): { readonly table: string; readonly sql: string }[] {
  const sql = sideSql(side, subject.route.to);
  const wanted = new Map(
    totals?.tables.map(({ table, differing, lagging }) => [table, [...differing.map(({ id }) => id), ...lagging]]),
  );
  return verifiedTables(subject)
    .filter(({ name, absent }) => !absent && (!totals || wanted.get(name)?.length))
    .map((table) => ({ table: table.name, sql: selectRows(table, sql, wanted.get(table.name) ?? []) }));
}
