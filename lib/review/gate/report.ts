import { routeName } from '../../answers/routes';
import { count } from '../../text';
import { statusLabel } from '../../tools/about';
import { REWRITES_NOT_CHECKED } from '../changes/exports';
import { placeName } from '../choices';
import { type Cell, csvLines, markdownCode, markdownText, terminalText } from '../exports/escape';
import { nameList, setupNotes } from '../exports/report-notes';
import type { Review } from '../model';
import { problemPlace } from '../unread';
import { countText } from '../wording';
import type { Gate, GateItem, GatePlace } from './gate';

// The gate's report: only what the saved review has not accepted, and how to accept it.

const MOST = { entries: 30, places: 12, decisions: 5 };

export interface GateReport {
  readonly gate: Gate;
  readonly review: Review;
  /** The saved review's path, as the command to accept should spell it. */
  readonly file: string;
}

/** An item or an unread statement, as the terminal and Markdown show it. */
interface Entry {
  readonly label: string;
  readonly where: string;
  readonly title: string;
  readonly id?: string;
  readonly details: readonly string[];
}

function placeText(place: GatePlace): string {
  const details = [place.sourceType, place.count && countText(place.count)].filter(Boolean).join(', ');
  return `${placeName(place)}${details && ` (${details})`}`;
}

function itemEntry({ verdict, blocks, places, title, id, message, fix }: GateItem, { failOn }: Gate): Entry {
  const passes = failOn !== undefined && !blocks;
  return {
    label: passes ? `${verdict} (passes)` : verdict,
    where: nameList(places.map(placeText), MOST.places),
    title,
    id,
    details: passes ? [] : [message, ...(fix ? [`Fix: ${fix}`] : [])],
  };
}

function entriesOf(gate: Gate): Entry[] {
  const unread = gate.unread.map((problem) => ({
    label: 'not read',
    where: problemPlace(problem),
    title: problem.message,
    id: problem.digest,
    details: [],
  }));
  return [...unread, ...gate.items.map((item) => itemEntry(item, gate))];
}

function headline({ gate: { passed, failOn, items, unread }, review, file }: GateReport): string {
  const route = routeName(review.route);
  if (passed) return `The gate passes on ${route}: nothing new since ${file} reaches ${failOn}.`;
  const open = unread.length + items.filter(({ blocks }) => blocks || !failOn).length;
  const summary = `${open ? count(open, 'item is', 'items are') : 'nothing is'} new since ${file}`;
  const incomplete = unread.length ? ' The check is incomplete, because part of the input could not be read.' : '';
  return `${failOn ? `The gate fails on ${route}` : route}: ${summary}.${incomplete}`;
}

function shellWord(word: string): string {
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function acceptFlags(file: string, id = 'all'): string {
  return `--accept '${id}=REASON' --save-review ${shellWord(file)}`;
}

/** The sentence that says how to accept, where something has to be. `code` marks up the flags. */
function howToAccept({ gate, file }: GateReport, code: (flags: string) => string): string[] {
  if (gate.passed || !entriesOf(gate).some(({ id }) => id)) return [];
  return [
    `To accept, run this command again with ${code(acceptFlags(file))} and commit that file. To accept one item, use its id in place of "all".`,
  ];
}

/** What was and was not checked, and the decisions that the result rests on. */
function footnotes({ gate, review: { choices, status, audit }, file }: GateReport): string[] {
  const accepted = [
    [new Set(choices.accepted.map(({ cause }) => cause)).size, 'finding'] as const,
    [choices.acceptedChanges.length, 'change'] as const,
    [choices.acceptedUnread.length, 'unread statement'] as const,
  ].flatMap(([n, what]) => (n ? [count(n, what)] : []));
  return [
    gate.harmlessChanges > 0 && `${count(gate.harmlessChanges, 'change does', 'changes do')} no harm to existing rows.`,
    !gate.rewritesChecked && REWRITES_NOT_CHECKED,
    ...(audit?.notes ?? []),
    `Route status: ${statusLabel(status)}.`,
    ...setupNotes(choices, MOST.decisions),
    accepted.length > 0 && `Accepted, with reasons in ${file}: ${accepted.join(', ')}.`,
  ].filter((note) => note !== false);
}

function moreEntries(entries: readonly Entry[]): string[] {
  const rest = entries.length - MOST.entries;
  return rest > 0 ? [`And ${count(rest, 'more item')}: the CSV and JSON reports list them all.`] : [];
}

export function gateText(report: GateReport): string {
  const entries = entriesOf(report.gate);
  const listed = entries
    .slice(0, MOST.entries)
    .flatMap(({ label, where, title, id, details }) => [
      `  ${label}: ${where}: ${title}${id ? ` [${id}]` : ''}`,
      ...details.map((detail) => `    ${detail}`),
    ]);
  return [
    headline(report),
    ...listed,
    ...moreEntries(entries),
    ...howToAccept(report, String),
    footnotes(report).join(' '),
  ]
    .map((line) => `${terminalText(line)}\n`)
    .join('');
}

export function gateMarkdown(report: GateReport): string {
  const entries = entriesOf(report.gate);
  const listed = entries.slice(0, MOST.entries).map(({ label, where, title, id, details }) => {
    const head = `- **${label}**: ${markdownText(`${where}: ${title}`)}${id ? ` (${markdownCode(id)})` : ''}`;
    return details.length ? `${head}. ${markdownText(details.join(' '))}` : head;
  });
  const blocks = [
    `**${markdownText(headline(report))}**`,
    listed.join('\n'),
    ...moreEntries(entries),
    ...howToAccept(report, markdownCode),
    markdownText(footnotes(report).join(' ')),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

const CSV_HEADER = 'schema table column source_type verdict findings messages kind blocks fix accept'.split(' ');

/** A row for each place of each item, and for each unread statement. The shared columns are named as in a review's CSV. */
export function gateCsv(report: GateReport): Generator<string> {
  const { gate, file } = report;
  const unread = gate.unread.map((problem): Cell[] => [
    ...[null, null, null, null, 'unknown', problem.digest, `${problemPlace(problem)}: ${problem.message}`],
    ...['unread', true, null, problem.digest && `Run again with ${acceptFlags(file, problem.digest)}`],
  ]);
  const items = gate.items.flatMap(({ kind, id, verdict, blocks, title, message, fix, places }) =>
    places.map(({ schema, table, column, sourceType, atRisk }): Cell[] => [
      ...[schema, table, column ?? atRisk?.join(', '), sourceType, verdict, id, `${title}. ${message}`],
      ...[kind, blocks, fix, `Run again with ${acceptFlags(file, id)}`],
    ]),
  );
  return csvLines(CSV_HEADER, [...unread, ...items], [headline(report), ...footnotes(report)]);
}
