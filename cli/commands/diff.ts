import { routeName } from '../../lib/answers/routes';
import { InputError } from '../../lib/errors';
import { type Catalog, hasColumn, type Problem, type SchemaPair } from '../../lib/model/catalog';
import { keyOf } from '../../lib/model/types';
import {
  changesCsv,
  changesMarkdown,
  changeWarnings,
  placeName,
  reviewChanges,
  type SchemaChange,
} from '../../lib/review';
import { setupNotes } from '../../lib/review/exports/report-notes';
import { loadParser, readSchemaPair } from '../../lib/sources/postgres/ddl';
import { choose } from '../../lib/suggest';
import { count } from '../../lib/text';
import { type ChoiceOptions, choicesOf, savedReviewOf } from '../choices';
import { readDdl, readSources, type Sources } from '../input';
import { routeOf } from '../options';
import { findingLines } from '../print-answers';
import { json, type Report } from '../report';
import { lines, type Streams } from '../terminal';

export interface DiffOptions extends ChoiceOptions {
  readonly newIs?: string;
}

async function readPair(
  before: Sources,
  after: Sources,
  from: string,
  newIs?: string,
): Promise<SchemaPair & { problems: readonly Problem[] }> {
  const [unread] = [...before.problems, ...after.problems];
  if (unread) throw new InputError(unread.message);
  if (from !== 'postgres') {
    const [old, fresh] = [await readDdl(before, from), await readDdl(after, from)];
    return { before: old.catalog, after: fresh.catalog, renames: [], problems: [...old.problems, ...fresh.problems] };
  }
  await loadParser();
  return readSchemaPair(before.files, after.files, {
    after: newIs === undefined ? undefined : choose('kind of file', newIs, ['schema', 'migration']),
  });
}

/** The flags may name a table or a column from before or after the change. */
function bothCatalogs({ before, after }: SchemaPair): Catalog {
  const tables = new Map(before.tables.map((table) => [keyOf(table), table]));
  for (const table of after.tables) {
    const gone = tables.get(keyOf(table))?.columns.filter(({ name }) => !hasColumn(table, name)) ?? [];
    tables.set(keyOf(table), { ...table, columns: [...table.columns, ...gone] });
  }
  return { ...after, tables: [...tables.values()] };
}

function changeText(change: SchemaChange): string {
  const { verdict, effect, oldRows, example, unconfirmed, note, fix, findings, statement } = change;
  return (
    lines(
      '',
      `${verdict}: ${placeName(change)}: ${change.change}`,
      statement && `  At ${statement.file}:${statement.line}`,
      `  ${effect}`,
      `  ${oldRows}`,
      example && `  ${example.before} → ${example.after}`,
      note && `  Note: ${note}`,
      unconfirmed && `  Unconfirmed: ${unconfirmed}`,
      fix && `  Fix: ${fix}`,
    ) + findings.map((finding) => findingLines(finding, '  ')).join('')
  );
}

export async function diffCommand(
  [oldPath = '', newPath = '']: readonly string[],
  options: DiffOptions,
  streams: Streams,
): Promise<Report> {
  const saved = await savedReviewOf(options, streams);
  const route = routeOf(options, saved?.route);
  const pair = await readPair(
    await readSources([oldPath], streams),
    await readSources([newPath], streams),
    route.from,
    options.newIs,
  );
  const { problems } = pair;
  const report = reviewChanges(pair, route, choicesOf(options, bothCatalogs(pair), route, saved?.choices));
  return {
    verdict: report.verdict,
    problems,
    formats: {
      table: () => [
        lines(
          `${routeName(route)}: ${count(report.changes.length, 'change')}`,
          ...changeWarnings(report),
          ...setupNotes(report.choices),
        ),
        ...report.changes.map(changeText),
      ],
      json: () => json({ ...report, problems }),
      csv: () => changesCsv([report]),
      markdown: () => changesMarkdown([report]),
    },
  };
}
