import { InputError } from '../../errors';
import { listOf } from '../../rows/store';
import { matchNames } from '../names';
import type { VerifiedColumn, VerifiedTable } from '../table';
import { arrivedColumn, nullStyleOf } from './arrived-column';
import { type ColumnComparer, columnComparer } from './compare-cell';
import { type ArrivedExport, type ExportColumn, newColumn } from './read-arrived';
import type { SourceExport } from './read-source';

function pairColumns(table: VerifiedTable, { columns }: ArrivedExport): (ExportColumn | undefined)[] {
  const names = columns.map(({ name }) => name);
  const wanted = [...table.columns.map(({ arrivesAs }) => arrivesAs), ...table.ownColumns];
  const places = matchNames(wanted, names);
  // A view may have given a renamed column its name back.
  const restored = matchNames(
    table.columns.map(({ name }) => name),
    names.map((name, at) => (places.includes(at) ? '' : name)),
  );
  return table.columns.map((_, at) => columns[places[at] ?? restored[at] ?? -1]);
}

interface Pairing {
  readonly comparers: readonly ColumnComparer[];
  readonly notCompared: string[];
  readonly notes: string[];
}

/** The columns that both exports have. Refuses exports that lack one of `needed`. */
export function pairFiles(
  table: VerifiedTable,
  source: SourceExport,
  name: string,
  read: ArrivedExport,
  needed: readonly VerifiedColumn[],
): Pairing {
  // JSON without rows names no columns.
  const isBare = !read.rows && !read.columns.length;
  const exported = isBare ? table.columns.map(() => newColumn('')) : pairColumns(table, read);
  const lacking = [
    [source.name, table.columns.filter((column) => !source.columns.includes(column.name))],
    [name, table.columns.filter((_, at) => !exported[at])],
  ] as const;
  for (const [file, columns] of lacking) {
    const column = needed.find((own) => columns.includes(own));
    if (column)
      throw new InputError(
        `${file} has no column ${file === name ? column.arrivesAs : column.name}, which is needed to compare the rows of ${table.name}. Is it an export of that table?`,
      );
  }
  const pairs = table.columns.flatMap((column, at) => {
    const own = exported[at];
    return own && source.columns.includes(column.name) ? [[column, own] as const] : [];
  });
  if (pairs.length === table.key.length && lacking[0][1].length !== lacking[1][1].length)
    throw new InputError(
      `The two exports of ${table.name} share none of its columns but the key. Are both of that table?`,
    );
  const style = nullStyleOf(pairs, read.format);
  const comparers = pairs.map((pair) => columnComparer(table, pair[0], arrivedColumn(table.route.to, pair, style)));
  const notCompared = lacking
    .filter(([, columns]) => columns.length)
    .map(
      ([file, columns]) =>
        `${file} has no ${listOf(columns.map((column) => column.name))}, so ${columns.length > 1 ? 'these columns were' : 'this column was'} not compared.`,
    );
  if (style.blankIsEither && style.hasBlanks)
    notCompared.push(`${name} prints NULL and the empty string alike, so they were not told apart.`);
  const word = style.words.size || style.hasBlanks ? undefined : pairs.flatMap(([, { bare }]) => [...bare])[0];
  return {
    comparers,
    notCompared,
    notes: word ? [`In ${name}, the bare word ${word} can be NULL or text, and was taken for whichever fits.`] : [],
  };
}
