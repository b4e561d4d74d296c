import { previewBatches, type RowsPreview } from '../../lib/answers/rows';
import { InputError } from '../../lib/errors';
import type { Catalog, Problem, Table } from '../../lib/model/catalog';
import {
  appliedChoices,
  findPlace,
  markAccepted,
  openProblems,
  placeName,
  reportNotes,
  rowsChoices,
  rowsVerdict,
  staleScopeText,
} from '../../lib/review';
import { type CastBatch, tablesFor } from '../../lib/rows';
import { castFile, packBatches } from '../../lib/rows/cast-file';
import { openPostgres } from '../../lib/sources/postgres/values';
import { count } from '../../lib/text';
import type { ChoiceOptions } from '../choices';
import { nameOf, readText } from '../input';
import { formatOf } from '../options';
import { type OutputKind, saveOutput } from '../output';
import { placeList } from '../print-review';
import { invalidCells, keepPrinted, rowsFormats, rowsRemarks } from '../print-rows';
import type { Report } from '../report';
import { subjectOf } from '../subject';
import type { Streams } from '../terminal';

export interface RowsOptions extends ChoiceOptions {
  readonly table?: string;
  readonly timeZone?: string;
  readonly all?: boolean;
  readonly parquet?: string;
}

function tableFor(text: string, catalog: Catalog, named: string | undefined, problems: readonly Problem[]): Table {
  const [first] = problems;
  if (!catalog.tables.length)
    throw new InputError(first ? `${first.file}:${first.line}: ${first.message}` : 'The schema has no table.');
  const place = named === undefined ? undefined : findPlace(catalog, named);
  const fitting = place
    ? catalog.tables.filter(({ schema, name }) => schema === place.schema && name === place.table)
    : tablesFor(text, catalog.tables);
  const [table, rival] = fitting;
  if (table && !rival) return table;
  const candidates = (table ? fitting : catalog.tables).map(({ schema, name }) => ({ schema, table: name }));
  throw new InputError(`Say which table the rows are for with --table: ${placeList(candidates)}.`);
}

const PARQUET: OutputKind = {
  name: 'a Parquet file',
  matches: (content) => content.toString('latin1', 0, 4) === 'PAR1',
};

/** Writes the file, and says what is not in it as it is in the source. */
async function saveParquet(path: string, batches: readonly CastBatch[], inputs: readonly string[]): Promise<string[]> {
  const { writeParquet } = await import('../../lib/tools/extras/parquet-file');
  const { bytes, rows, omitted, cells } = writeParquet(batches);
  await saveOutput(path, PARQUET, bytes, inputs);
  return [
    `Wrote ${count(rows, 'row')} to ${path}.`,
    ...omitted.map(({ name, reason }) => `${name} is left out: ${reason}`),
    ...cells.map(
      (own) =>
        `In ${own.column}, ${count(own.count, 'cell is', 'cells are')} ${own.written === 'null' ? 'NULL' : 'changed'}: ${own.reason}`,
    ),
  ];
}

export async function rowsCommand(
  [schemaPath = '', rowsPath = '']: readonly string[],
  options: RowsOptions,
  streams: Streams,
): Promise<Report> {
  const { catalog, route, choices, problems: unread, baseline } = await subjectOf([schemaPath], options, streams);
  if (options.parquet !== undefined && (route.tool !== 'procopy' || route.to !== 'parquet')) {
    throw new InputError('--parquet writes procopy’s layout: add --tool procopy.');
  }
  const text = await readText(rowsPath, streams);
  const table = tableFor(text, catalog, options.table, unread);
  const own = rowsChoices(catalog, table, choices);
  const postgres = await openPostgres();
  const { timeZone } = options;
  const { batches, log } = castFile(postgres, table, text, { tables: catalog.tables, timeZone, only: own.replicated });
  // The Parquet file needs every row. Otherwise, each batch is dropped as soon as it has been checked.
  let packed: CastBatch[] | undefined;
  let preview: RowsPreview;
  try {
    if (options.parquet !== undefined) packed = await packBatches(batches);
    const keep = packed ? undefined : keepPrinted(formatOf(options), options.all);
    preview = await previewBatches(route, table, packed ?? batches, { ...own, keep });
  } finally {
    await postgres.close();
  }
  const file = nameOf(rowsPath);
  const invalid = invalidCells(preview).map(({ row, column, error }) => ({
    file,
    line: preview.lineAt(row - 1) ?? 1,
    row,
    column,
    message: `Row ${row}, column ${column}: ${error}`,
  }));
  const problems = [
    ...unread,
    ...[...log.problems.map((problem) => ({ file, ...problem })), ...invalid].sort((a, b) => a.line - b.line),
  ];
  const name = placeName({ schema: table.schema, table: table.name });
  const applied = appliedChoices(catalog, route, choices);
  const stale = baseline?.staleScope.map(staleScopeText) ?? [];
  const notes = [
    ...stale,
    ...(own.replicated.size ? [] : [`${name} is not replicated, so its rows were not checked.`]),
    ...reportNotes({ choices: applied }, problems),
  ];
  const saved =
    options.parquet === undefined ? [] : await saveParquet(options.parquet, packed ?? [], [schemaPath, rowsPath]);
  return {
    verdict: rowsVerdict(preview.summary, own),
    unchecked: stale[0],
    problems: openProblems(problems, choices),
    remarks: [
      ...log.notes.map(({ line, message }) => `${file}:${line}: ${message}`),
      ...rowsRemarks(preview, file, log.problemCount),
      ...saved,
    ],
    formats: rowsFormats(preview, {
      route,
      name,
      problems: markAccepted(problems, choices),
      choices: applied,
      notes,
      all: options.all,
      isAccepted: own.isAccepted,
    }),
  };
}
