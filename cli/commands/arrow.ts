import { arrowBatches, arrowTable } from '../../lib/answers/arrow-rows';
import { previewBatches } from '../../lib/answers/rows';
import { incompleteNotes } from '../../lib/review/exports/report-notes';
import { openArrowFile } from '../../lib/sources/arrow/file';
import { nameOf, readBytes } from '../input';
import { type CommonOptions, formatOf, routeOf } from '../options';
import { invalidCells, keepPrinted, rowsFormats, rowsRemarks } from '../print-rows';
import type { Report } from '../report';
import { aligned, type Streams } from '../terminal';

export async function arrowCommand(
  [path = '']: readonly string[],
  options: CommonOptions & { readonly all?: boolean },
  streams: Streams,
): Promise<Report> {
  const route = routeOf({ ...options, from: 'arrow' });
  const file = nameOf(path);
  const opened = openArrowFile(await readBytes(path, streams), file);
  const table = arrowTable(opened, file);
  const keep = keepPrinted(formatOf(options), options.all);
  const preview = await previewBatches(route, table, arrowBatches(opened, table), { keep });
  const problems = invalidCells(preview).map(({ row, column, error }) => ({
    file,
    line: row,
    message: `Row ${row}, column ${column}: ${error}`,
  }));
  const formats = rowsFormats(preview, {
    route,
    name: file,
    problems,
    notes: incompleteNotes(problems),
    all: options.all,
  });
  return {
    verdict: preview.summary.verdict,
    problems,
    remarks: [
      rowsRemarks(preview, file),
      opened.note ?? [],
      ...opened.fields.map(({ name, note }) => (note ? `${name}: ${note}` : [])),
    ].flat(),
    formats: {
      ...formats,
      *table() {
        yield* aligned(
          preview.summary.columns.map(({ name, sourceType, type }) => [name, sourceType, `→ ${type ?? 'no type'}`]),
        );
        yield '\n';
        yield* formats.table?.() ?? [];
      },
    },
  };
}
