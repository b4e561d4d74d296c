import { InputError } from '../../errors';
import { listOf } from '../../rows/store';
import { matchNames } from '../names';
import { SIDE_COLUMN } from '../sql';
import type { VerifiedTable } from '../table';
import { type ExportFile, type FirstRow, firstRowOf } from './export-file';

/** How many of the names are columns of the table on either side. */
function hits(names: readonly string[], { columns }: VerifiedTable): number {
  const [own, arrived] = [columns.map(({ name }) => name), columns.map(({ arrivesAs }) => arrivesAs)];
  return Math.max(...[own, arrived].map((wanted) => matchNames(wanted, names).filter((at) => at !== undefined).length));
}

/** The tables that have the most of these names, and of those the ones with the fewest other columns. */
function bestFits(names: readonly string[], tables: readonly VerifiedTable[]): VerifiedTable[] {
  const scores = tables.map((table) => {
    const found = hits(names, table);
    return found && found + 1 / (2 + table.columns.length);
  });
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return best ? tables.filter((_, at) => scores[at] === best) : [];
}

function markedSide({ names, cells }: FirstRow): string | undefined {
  return cells[names.findIndex((name) => name.toLowerCase() === SIDE_COLUMN)]?.replaceAll('"', '');
}

/** Names that the destination has and the source has not: the tool's own columns, and columns that it renames. */
function destinationNames({ names }: FirstRow, table: VerifiedTable): string[] {
  const own = new Set(table.plan.whole.columns.map(({ name }) => name.toLowerCase()));
  const added = new Set(
    [...table.ownColumns, ...table.columns.map(({ arrivesAs }) => arrivesAs)].map((name) => name.toLowerCase()),
  );
  return names.filter(
    (name) => !own.has(name.toLowerCase()) && (added.has(name.toLowerCase()) || name.startsWith('_')),
  );
}

function checkOrder(
  table: VerifiedTable,
  files: readonly [ExportFile, ExportFile],
  [first, second]: readonly [FirstRow, FirstRow],
): void {
  const order = 'Give the export from Postgres first, and the export from the destination second.';
  if (markedSide(first) === 'destination')
    throw new InputError(`${files[0].name} was exported from the destination. ${order}`);
  if (markedSide(second) === 'source') throw new InputError(`${files[1].name} was exported from the source. ${order}`);
  const changed = table.columns.filter(({ name, arrivesAs }) => name !== arrivesAs);
  const isRenamed =
    changed.length > 0 &&
    changed.every(({ name, arrivesAs }) => first.names.includes(arrivesAs) && second.names.includes(name));
  const telling = isRenamed ? changed.map(({ arrivesAs }) => arrivesAs) : destinationNames(first, table);
  if (telling.length) {
    throw new InputError(
      `The files seem to be swapped: ${files[0].name} has ${listOf(telling)}, as the destination’s table does. ${order}`,
    );
  }
}

function checkFit(
  table: VerifiedTable,
  all: readonly VerifiedTable[],
  { name }: ExportFile,
  { names }: FirstRow,
): void {
  const found = hits(names, table);
  const [rival] = bestFits(names, all);
  if (rival && hits(names, rival) > found)
    throw new InputError(`${name} is not an export of ${table.name}: its columns are those of ${rival.name}.`);
  const known = [
    ...table.plan.whole.columns.map((own) => own.name),
    ...table.columns.map(({ arrivesAs }) => arrivesAs),
    ...table.ownColumns,
    SIDE_COLUMN,
  ];
  const matched = new Set(matchNames(known, names));
  const strangers = names.filter((own, at) => own && !matched.has(at) && !own.startsWith('_'));
  const others = table.columns.length - table.key.length;
  if (found > 0 && strangers.length && 2 * (found - table.key.length) <= others && found < table.columns.length) {
    throw new InputError(
      `${name} is not an export of ${table.name}: it has ${listOf(strangers)}, and only ${found} of that table’s ${table.columns.length} columns.`,
    );
  }
}

/**
 * The table, among `chosen`, of which these are the exports. Refuses swapped files and exports of another table, which
 * may be any of `all`.
 */
export async function tableOfFiles(
  chosen: readonly VerifiedTable[],
  all: readonly VerifiedTable[],
  source: ExportFile,
  arrived: ExportFile,
): Promise<VerifiedTable> {
  const expected = all.flatMap(({ columns }) => columns.flatMap(({ name, arrivesAs }) => [name, arrivesAs]));
  const rows = [await firstRowOf(source, expected), await firstRowOf(arrived, expected)] as const;
  const fitting = chosen.length === 1 ? chosen : bestFits(rows[0].names, chosen);
  const [table, rival] = fitting;
  if (!table || rival) {
    const names = listOf((table ? fitting : chosen).map(({ name }) => name));
    throw new InputError(
      `The columns of ${source.name} fit ${table ? 'several tables' : 'no table'}. Say which table it is (--table): ${names}.`,
    );
  }
  checkOrder(table, [source, arrived], rows);
  checkFit(table, all, source, rows[0]);
  checkFit(table, all, arrived, rows[1]);
  return table;
}
