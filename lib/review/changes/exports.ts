import { routeName } from '../../answers/routes';
import { count } from '../../text';
import { placeName } from '../choices';
import { csvLines, markdownCode, markdownTable, markdownText } from '../exports/escape';
import { setupNotes } from '../exports/report-notes';
import type { ChangeReport, SchemaChange } from './changes';

const columnsText = ({ columns }: SchemaChange): string =>
  columns.map(({ name, type }) => `${name} ${type ?? '(type not known)'}`).join(', ');

export const REWRITES_NOT_CHECKED =
  'Two schemas were compared, so rewrites could not be checked: a USING clause, a TRUNCATE or a column that was dropped and added again does not show. A Postgres migration shows them.';

export const incompleteText = (unread: number): string =>
  `This report is incomplete: the input had ${count(unread, 'problem')}, so changes may be missing or shown wrongly.`;

/** What a reader must know before trusting a report. */
export function changeWarnings({ unread, rewritesChecked }: ChangeReport): string[] {
  return [...(unread ? [incompleteText(unread)] : []), ...(rewritesChecked ? [] : [REWRITES_NOT_CHECKED])];
}

/** One row for each change on each route, after a row of the kind `incomplete` if something was not read. */
export function changesCsv(reports: readonly ChangeReport[]): string {
  const header =
    'tool destination schema table column kind change verdict effect old_rows destination_columns findings fix note unconfirmed';
  const incomplete = reports
    .filter(({ unread }) => unread)
    .map(({ route, unread }) => [
      ...[route.tool, route.to, null, null, null, 'incomplete', null, 'unknown', incompleteText(unread)],
      ...Array.from({ length: 6 }, () => null),
    ]);
  const rows = reports.flatMap(({ route, changes }) =>
    changes.map((own) => [
      ...[route.tool, route.to, own.schema, own.table, own.column, own.kind, own.change, own.verdict, own.effect],
      ...[own.oldRows, columnsText(own) || null, own.findings.map(({ message }) => message).join(' ') || null],
      ...[own.fix, own.note, own.unconfirmed],
    ]),
  );
  const notes = new Set(reports.flatMap(({ choices }) => setupNotes(choices)));
  return [...csvLines(header.split(' '), [...incomplete, ...rows], [...notes])].join('');
}

function section(report: ChangeReport): string {
  const { route, verdict, changes, unread } = report;
  const warnings = [...changeWarnings(report), ...setupNotes(report.choices)].map(
    (note) => `\n\n> ${markdownText(note)}`,
  );
  const title = `## Schema changes: ${markdownText(routeName(route))}${warnings.join('')}`;
  if (!changes.length && unread) return `${title}\n\nNo change was found in the part that was read.\n`;
  if (!changes.length) return `${title}\n\nNothing that is replicated changes.\n`;
  const rows = changes.map((own) => {
    const remarks = [own.effect, ...own.findings.map(({ message }) => message), own.note];
    const doubt = own.unconfirmed && `Unconfirmed: ${own.unconfirmed}`;
    const texts = [own.change, [...remarks, doubt].filter(Boolean).join(' '), own.oldRows, own.fix ?? ''];
    return [own.verdict, markdownCode(placeName(own)), ...texts.map(markdownText)];
  });
  const table = markdownTable(['Verdict', 'Where', 'Change', 'What happens', 'Old rows', 'Fix'], rows, String);
  return `${title}\n\n${count(changes.length, 'change')}; the worst is **${verdict}**.\n\n${table}\n`;
}

export function changesMarkdown(reports: readonly ChangeReport[]): string {
  return reports.map(section).join('\n');
}
